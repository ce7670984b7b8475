//! `inarow completions` and `inarow man`, both made from the definitions of the commands.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

pub fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if a write fails, so it never gets the real stdout.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "inarow", &mut script);
    io::stdout().write_all(&script)
}

/// One page, with a section for each command and its options.
pub fn man() -> io::Result<()> {
    let root = Cli::command().disable_help_subcommand(true);
    let (whole, mut page) = (Man::new(root.clone()).section("6"), Vec::new());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in root.get_subcommands() {
        let commands = if command.has_subcommands() {
            command.get_subcommands().collect()
        } else {
            vec![command]
        };
        for leaf in commands {
            let parent = if command.has_subcommands() {
                format!("{} ", command.get_name())
            } else {
                String::new()
            };
            let (part, mut text) = (Man::new(leaf.clone().disable_help_flag(true)), Vec::new());
            part.render_description_section(&mut text)?;
            part.render_options_section(&mut text)?;
            writeln!(page, ".SS \"inarow {parent}{}\"", leaf.get_name())?;
            for line in
                String::from_utf8_lossy(&text).lines().filter(|line| !line.starts_with(".SH"))
            {
                writeln!(page, "{line}")?;
            }
        }
    }
    whole.render_extra_section(&mut page)?;
    whole.render_version_section(&mut page)?;
    io::stdout().write_all(&page)
}

//! `inarow completions` and `inarow man`, both made from the definitions of the commands.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(mut root: Command, shell: Shell) -> io::Result<()> {
    // The generator panics if a write fails, so it never gets the real stdout.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "inarow", &mut script);
    io::stdout().write_all(&script)
}

/// Prints one page, with a section for each command and its options.
pub fn man(root: Command) -> io::Result<()> {
    let root = root.disable_help_subcommand(true);
    let whole = Man::new(root.clone()).section("6");
    let mut page = Vec::new();
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in root.get_subcommands() {
        let name = command.get_name();
        if !command.has_subcommands() {
            write_section(name, command, &mut page)?;
        }
        for subcommand in command.get_subcommands() {
            write_section(&format!("{name} {}", subcommand.get_name()), subcommand, &mut page)?;
        }
    }
    whole.render_extra_section(&mut page)?;
    whole.render_version_section(&mut page)?;
    io::stdout().write_all(&page)
}

/// Writes a command's description and options under one heading, in place of their own two.
fn write_section(name: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone().disable_help_flag(true));
    let mut roff = Vec::new();
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    writeln!(page, ".SS \"inarow {name}\"")?;
    for line in roff.split_inclusive(|&byte| byte == b'\n') {
        if !line.starts_with(b".SH") {
            page.extend(line);
        }
    }
    Ok(())
}

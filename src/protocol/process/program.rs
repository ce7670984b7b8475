//! What a seat's command stands for: a file to run, its arguments, and a folder to run it in.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// A program and its arguments, as a seat names them.
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<PathBuf>,
    /// Whether it runs in the folder of its file, and not in the current one.
    runs_beside_its_file: bool,
}

impl Program {
    /// Splits `command` into words as a shell does, and runs no shell. `expand` resolves a `~`.
    pub fn of_command(command: &str, expand: impl Fn(&str) -> PathBuf) -> Program {
        // With a quote left open, the text can only be a file's name.
        let words = shell_words::split(command).unwrap_or_else(|_| vec![command.to_owned()]);
        let mut words = words.iter().map(|word| expand(word));
        let path = words.next().unwrap_or_default();
        Program { path, arguments: words.collect(), runs_beside_its_file: false }
    }

    /// If the whole of `text` names a file, that file, run in its own folder, where engines look
    /// for their settings and weights. Any other text is a command.
    pub fn of_engine(text: &str, expand: impl Fn(&str) -> PathBuf) -> Program {
        let path = expand(text);
        if locate(&path).is_none() {
            return Program::of_command(text, expand);
        }
        Program { path, arguments: Vec::new(), runs_beside_its_file: true }
    }

    /// The file to run, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there is a file to run.
    pub fn exists(&self) -> bool {
        locate(&self.path).is_some()
    }

    /// The command that starts the program, if there is a file to run.
    pub fn command(&self) -> Option<Command> {
        let file = locate(&self.path)?;
        let mut command = Command::new(&file);
        command.args(&self.arguments);
        if self.runs_beside_its_file {
            command.current_dir(file.parent()?);
        }
        Some(command)
    }
}

/// The full path of a program. A bare name is looked for on the search path.
fn locate(program: &Path) -> Option<PathBuf> {
    let is_bare_name = program.components().count() == 1;
    let folders = if is_bare_name { search_path() } else { vec![PathBuf::new()] };
    for folder in folders {
        let as_named = folder.join(program);
        let mut with_suffix = as_named.clone();
        with_suffix.as_mut_os_string().push(env::consts::EXE_SUFFIX);
        if let Some(found) = [with_suffix, as_named].into_iter().find(|path| path.is_file()) {
            return std::path::absolute(found).ok();
        }
    }
    None
}

/// The folders in which the system looks for a program.
fn search_path() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // Windows also looks beside the program that asks.
    if cfg!(windows)
        && let Ok(own) = env::current_exe()
    {
        folders.insert(0, own.with_file_name(""));
    }
    folders
}

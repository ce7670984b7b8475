//! Who plays one side.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use crate::{
    engine::{Level, Skill},
    protocol::Program,
    text::{capitalised, excerpt},
};

/// The kind of player on one side, as flags, settings and records name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Human,
    Computer(Skill),
    /// A person on another machine. Only a record can name one.
    Friend,
    /// An outside Gomocup engine, by its path or its command.
    Engine(String),
    /// A program that speaks the bot protocol, by its command.
    Bot(String),
}

impl Seat {
    /// Whether this is a person at this keyboard.
    pub fn is_here(&self) -> bool {
        *self == Seat::Human
    }

    pub fn skill(&self) -> Option<Skill> {
        match *self {
            Seat::Computer(level) => Some(level),
            Seat::Human | Seat::Friend | Seat::Engine(_) | Seat::Bot(_) => None,
        }
    }

    /// Whether a program plays this seat.
    pub fn is_computer(&self) -> bool {
        match self {
            Seat::Human | Seat::Friend => false,
            Seat::Computer(_) | Seat::Engine(_) | Seat::Bot(_) => true,
        }
    }

    /// Whether another program is started for this seat. The user must have
    /// [allowed](super::AllowedPrograms) that program.
    pub fn starts_program(&self) -> bool {
        match self {
            Seat::Human | Seat::Friend | Seat::Computer(_) => false,
            Seat::Engine(_) | Seat::Bot(_) => true,
        }
    }

    /// The other program that is started for this seat. `expand` resolves a `~`.
    pub fn program(&self, expand: impl Fn(&str) -> PathBuf) -> Option<Program> {
        match self {
            Seat::Human | Seat::Friend | Seat::Computer(_) => None,
            Seat::Engine(text) => Some(Program::of_engine(text, expand)),
            Seat::Bot(command) => Some(Program::of_command(command, expand)),
        }
    }

    /// Reads the name of a level, a bot or an outside engine.
    pub fn parse_computer(text: &str) -> Result<Seat, String> {
        match Seat::parse_program(text)? {
            Some(seat) => Ok(seat),
            None => text
                .parse()
                .map(Seat::Computer)
                .map_err(|why| why + ", bot:COMMAND, or engine:PATH"),
        }
    }

    /// Reads a seat that starts a program, such as `engine:PATH`. Any other text gives `None`.
    fn parse_program(text: &str) -> Result<Option<Seat>, String> {
        let Some((kind, command)) = text.trim().split_once(':') else { return Ok(None) };
        let command = command.trim();
        let seat = match kind.to_ascii_lowercase().as_str() {
            "engine" if command.is_empty() => {
                return Err("write the program's path after \"engine:\"".to_owned());
            }
            "engine" => Seat::Engine(command.to_owned()),
            "bot" => match shell_words::split(command).as_deref() {
                Ok([]) => return Err("write the bot's command after \"bot:\"".to_owned()),
                Ok(_) => Seat::Bot(command.to_owned()),
                Err(_) => return Err("the bot's command has a quote that is not closed".to_owned()),
            },
            _ => return Ok(None),
        };
        if command.contains(char::is_control) {
            return Err("a path or a command may hold no control character".to_owned());
        }
        Ok(Some(seat))
    }

    /// Reads a seat as a record names it.
    pub fn recorded(text: &str) -> Result<Seat, String> {
        if text == "friend" { Ok(Seat::Friend) } else { text.parse() }
    }

    /// Whether a record of format 1 can name this seat.
    pub fn fits_format_1(&self) -> bool {
        matches!(self, Seat::Human | Seat::Computer(Skill::Level(_)))
    }

    /// Whether a record or a menu memory of format 2 can name this seat.
    pub fn fits_format_2(&self) -> bool {
        !matches!(self, Seat::Bot(_))
    }

    /// What to expect from this player, in a sentence.
    pub fn summary(&self) -> &'static str {
        match self {
            Seat::Human => "A person at this keyboard.",
            Seat::Computer(level) => level.summary(),
            Seat::Friend => "A friend on another machine.",
            Seat::Engine(_) => "The outside engine that your settings name.",
            Seat::Bot(_) => "The bot that your settings name.",
        }
    }

    /// What a screen calls a player without a name.
    pub fn title(&self) -> String {
        match self {
            Seat::Human => "You".to_owned(),
            Seat::Computer(level) => level.title(),
            Seat::Friend => "Friend".to_owned(),
            Seat::Engine(command) | Seat::Bot(command) => {
                let file = program_file(command);
                let name = file.file_stem().unwrap_or_default().to_string_lossy();
                capitalised(&excerpt(name.trim_start_matches("pbrain-")))
            }
        }
    }

    /// The names of the folders on the way to a program's file, as far as its command says.
    pub fn folders(&self) -> Vec<String> {
        let (Seat::Engine(command) | Seat::Bot(command)) = self else { return Vec::new() };
        let file = program_file(command);
        let folders = file.ancestors().skip(1).filter_map(Path::file_name);
        let mut names: Vec<String> = folders.map(|name| excerpt(&name.to_string_lossy())).collect();
        names.reverse();
        names
    }
}

/// The file that tells a command from others: `class/ada.py` for `python3 -u class/ada.py 3`.
/// That is the last word that looks like a path, or else the first word.
fn program_file(command: &str) -> PathBuf {
    let words = shell_words::split(command).unwrap_or_default();
    let is_path = |word: &&String| {
        let extension = Path::new(word).extension().unwrap_or_default().to_string_lossy();
        let has_extension = extension.starts_with(char::is_alphabetic);
        !word.starts_with('-') && (has_extension || word.contains(std::path::is_separator))
    };
    words.iter().rfind(is_path).or(words.first()).map_or(command, String::as_str).into()
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human => f.pad("human"),
            Seat::Computer(level) => level.fmt(f),
            Seat::Friend => f.pad("friend"),
            Seat::Engine(path) => f.pad(&format!("engine:{path}")),
            Seat::Bot(command) => f.pad(&format!("bot:{command}")),
        }
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Seat, String> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Seat::Human);
        }
        if let Some(seat) = Seat::parse_program(text)? {
            return Ok(seat);
        }
        let refusal = |_| {
            format!(
                "\"{}\" is not a seat: choose human, {}, rival, rival:1 to rival:10, bot:COMMAND, or engine:PATH",
                excerpt(text),
                Level::list()
            )
        };
        text.parse().map(Seat::Computer).map_err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_called_after_its_own_file_and_not_its_interpreter() {
        let titles = [
            ("bot:python3 -u class/ada.py 0.5", "Ada"),
            ("bot:./grace --depth 3", "Grace"),
            ("bot:java -jar 'my bot.jar'", "My bot"),
            ("bot:alan", "Alan"),
            ("engine:~/engines/pbrain-rapfi.exe", "Rapfi"),
            ("engine:/my engines/pbrain-embryo", "Embryo"),
        ];
        for (seat, title) in titles {
            assert_eq!(seat.parse::<Seat>().unwrap().title(), title);
        }
    }
}

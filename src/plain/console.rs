use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use super::input::read_line;
use crate::{engine::Halt, text};

/// Why a conversation ended before its game did.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the player quit")]
    Quit,
    #[error("the input ended before the game did")]
    InputEnded,
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Standard input and output, as questions and answers.
pub struct Console {
    ascii: bool,
    /// Whether a terminal ends the line of each answer on the screen.
    echoes: bool,
}

impl Console {
    pub fn new(ascii: bool) -> Console {
        Console { ascii, echoes: io::stdin().is_terminal() && io::stdout().is_terminal() }
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        self.write(format!("{line}\n"))
    }

    /// Asks until `read` accepts the answer, and says each time why it did not.
    /// The word `quit` answers every question.
    pub fn ask<T>(
        &self,
        question: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            self.write(format!("{question} "))?;
            let line = read_line(&mut io::stdin().lock())?;
            if line.is_none() || !self.echoes {
                self.say("")?;
            }
            let answer = match line.ok_or(Stop::InputEnded)? {
                Ok(line) if matches!(line.to_lowercase().as_str(), "quit" | "q") => {
                    return Err(Stop::Quit);
                }
                Ok(line) => read(&line),
                Err(bad) => Err(format!("Sorry, {bad}")),
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.say(format!("{reason}."))?,
            }
        }
    }

    /// Asks for one of two words, or its first letter. The first word is `true`.
    pub fn choose(&self, question: &str, [first, second]: [&str; 2]) -> Result<bool, Stop> {
        self.ask(question, |answer| {
            let is = |word: &str| [word, &word[..1]].contains(&answer.to_lowercase().as_str());
            if is(first) || is(second) {
                Ok(is(first))
            } else {
                Err(format!("Please answer {} or {}", &first[..1], &second[..1]))
            }
        })
    }

    fn write(&self, mut text: String) -> io::Result<()> {
        if self.ascii {
            text = text.chars().map(text::ascii).collect();
        }
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes())?;
        output.flush()
    }
}

pub fn warn(message: impl Display) {
    to_stderr(&format!("inarow: {message}"));
}

/// Unlike `eprintln!`, this does not panic once the terminal is gone.
pub fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable(line));
}

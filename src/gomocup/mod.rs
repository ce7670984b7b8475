//! `master` as a brain in the Gomocup protocol, for gomoku interfaces and
//! tournament managers: <https://plastovicka.github.io/protocl2en.htm>.

mod limits;
mod stones;
#[cfg(test)]
mod tests;

use std::{
    io::{self, BufRead, Write},
    time::Instant,
};

use self::{
    limits::Limits,
    stones::{OURS, Stones, THEIRS},
};
use crate::{plain::read_line, text::excerpt};

/// Answers commands until `END`, or the end of the input.
pub fn serve(input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    let mut brain = Brain::default();
    while let Some(line) = read_line(input)? {
        let reply = match line {
            Ok(line) if line.eq_ignore_ascii_case("END") => break,
            Ok(line) => brain.hear(&line),
            Err(bad) => brain.hear(&format!("({bad})")),
        };
        if let Some(reply) = reply {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Brain {
    stones: Option<Stones>,
    limits: Limits,
    /// Between `BOARD` and `DONE`: the stones listed so far, or the first fault.
    listing: Option<Result<Stones, String>>,
}

impl Brain {
    /// The reply to one line, if it gets one. A refused command changes nothing.
    fn hear(&mut self, line: &str) -> Option<String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let reply = match (word.to_ascii_uppercase().as_str(), self.listing.take()) {
            ("", listing) => {
                self.listing = listing;
                return None;
            }
            ("DONE", Some(listing)) => listing.and_then(|stones| self.move_on(stones)),
            (_, Some(listing)) => {
                self.listing = Some(listing.and_then(|stones| stones.with_listed(line)));
                return None;
            }
            ("BOARD", _) => {
                self.listing = Some(self.stones().map(Stones::cleared));
                return None;
            }
            ("INFO", _) => {
                self.limits.note(rest);
                return None;
            }
            ("START", _) => self.start(Stones::of_size(&format!("{rest},{rest}"))),
            ("RECTSTART", _) => self.start(Stones::of_size(rest)),
            ("RESTART", _) => self.start(self.stones().map(Stones::cleared)),
            ("BEGIN", _) => self.stones().and_then(|stones| self.move_on(stones)),
            ("TURN", _) => self
                .stones()
                .and_then(|stones| stones.with(rest, THEIRS))
                .and_then(|stones| self.move_on(stones)),
            ("TAKEBACK", _) => self
                .stones()
                .and_then(|stones| stones.without(rest))
                .map(|stones| self.keep(stones)),
            ("ABOUT", _) => {
                Ok(format!("name=\"inarow\", version=\"{}\"", env!("CARGO_PKG_VERSION")))
            }
            _ => return Some(format!("UNKNOWN no such command: {}", excerpt(line))),
        };
        Some(reply.unwrap_or_else(|why| format!("ERROR {why}")))
    }

    fn stones(&self) -> Result<Stones, String> {
        self.stones.clone().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn start(&mut self, stones: Result<Stones, String>) -> Result<String, String> {
        let reply = self.keep(stones?);
        self.limits.restart();
        Ok(reply)
    }

    fn keep(&mut self, stones: Stones) -> String {
        self.stones = Some(stones);
        "OK".to_owned()
    }

    fn move_on(&mut self, stones: Stones) -> Result<String, String> {
        let asked = Instant::now();
        let place = stones.best_move(self.limits.effort()?)?;
        self.keep(stones.with(&place, OURS)?);
        self.limits.spend(asked.elapsed());
        Ok(place)
    }
}

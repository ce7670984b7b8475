//! What each command means.

use std::time::Duration;

use super::{
    allowance::Allowance,
    stones::{OURS, Stones, THEIRS},
};
use crate::{
    engine::{Engine, Level, Limits, SharedEngine},
    game::Cell,
    tasks::{Task, Workers},
    text::excerpt,
};

#[derive(Default)]
pub struct Brain {
    game: Option<(Stones, SharedEngine)>,
    allowance: Allowance,
    listing: Option<Listing>,
}

/// What has come since `BOARD` or `YXBOARD`, until `DONE`.
struct Listing {
    /// The stones so far, or the first fault.
    stones: Result<Stones, String>,
    wants_move: bool,
}

pub enum Reply {
    Silence,
    Line(String),
    /// The brain is to move among these stones.
    Move(Stones),
    Exit,
}

/// The first word of a line in capitals, and the rest.
pub fn command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

impl Brain {
    /// A refused command changes nothing.
    pub fn hear(&mut self, line: &str) -> Reply {
        self.obey(line).unwrap_or_else(|why| Reply::Line(format!("ERROR {why}")))
    }

    fn obey(&mut self, line: &str) -> Result<Reply, String> {
        let (word, rest) = command(line);
        match word.as_str() {
            "END" => return Ok(Reply::Exit),
            "INFO" => {
                let rule = self.allowance.rule();
                self.allowance.note(rest);
                // What was proved under one rule may be false under another.
                if let Some((stones, _)) = self.game.take_if(|_| rule != self.allowance.rule()) {
                    self.seat(stones);
                }
            }
            "" => {}
            _ if self.listing.is_some() => return self.list(line, word == "DONE"),
            "BOARD" | "YXBOARD" => {
                let stones = self.stones().map(Stones::cleared);
                self.listing = Some(Listing { stones, wants_move: word == "BOARD" });
            }
            // Yixin-Board gives both sides, and its places have the second of them first.
            "START" => {
                let (height, width) = rest.split_once(char::is_whitespace).unwrap_or((rest, rest));
                return Ok(self.start(Stones::of_size(&format!("{width},{height}"))?));
            }
            "RECTSTART" => return Ok(self.start(Stones::of_size(rest)?)),
            "RESTART" => return Ok(self.start(self.stones()?.cleared())),
            "BEGIN" => return self.to_move(self.stones()?),
            "TURN" => return self.to_move(self.stones()?.with(rest, THEIRS)?),
            "TAKEBACK" => {
                self.keep(self.stones()?.without(rest)?);
                return Ok(Reply::Line("OK".to_owned()));
            }
            "ABOUT" => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(Reply::Line(format!("name=\"inarow\", version=\"{version}\"")));
            }
            // Yixin-Board sends these unasked, and expects nothing back.
            "YXSTOP" | "YXSHOWINFO" | "YXSHOWFORBID" | "YXHASHCLEAR" | "YXBLOCKRESET"
            | "YXBLOCKPATHRESET" => {}
            _ => return Ok(Reply::Line(format!("UNKNOWN no such command: {}", excerpt(line)))),
        }
        Ok(Reply::Silence)
    }

    pub fn time_for_move(&self) -> Duration {
        self.allowance.time()
    }

    pub fn search(&self, stones: &Stones, workers: &Workers) -> Task<Option<Cell>> {
        let position = stones.position();
        let engine = self.game.as_ref().map(|(_, engine)| engine.clone());
        let (time, bytes) = (self.allowance.time(), self.allowance.table_bytes());
        workers.spawn(move |cancel| {
            let timed = Limits::timed(time, cancel);
            let limits = Limits { bytes: timed.bytes.min(bytes), ..timed };
            let choose = |engine: &mut Engine| {
                engine.choose(Level::Master, &position, rand::random(), &limits)
            };
            Some(engine.and_then(|engine| engine.with(choose)))
        })
    }

    /// The reply once the search has found `cell`.
    pub fn moved(&mut self, mut stones: Stones, cell: Option<Cell>, spent: Duration) -> String {
        let Some(cell) = cell else { return "ERROR the board is full".to_owned() };
        let place = stones.put(cell, OURS);
        self.keep(stones);
        self.allowance.spend(spent);
        place
    }

    fn list(&mut self, line: &str, is_done: bool) -> Result<Reply, String> {
        match self.listing.take() {
            Some(Listing { stones, wants_move: true }) if is_done => return self.to_move(stones?),
            Some(Listing { stones, .. }) if is_done => self.keep(stones?),
            Some(Listing { stones, wants_move }) => {
                let stones = stones.and_then(|stones| stones.with_listed(line));
                self.listing = Some(Listing { stones, wants_move });
            }
            None => {}
        }
        Ok(Reply::Silence)
    }

    fn stones(&self) -> Result<Stones, String> {
        let (stones, _) = self.game.as_ref().ok_or("there is no board yet: send START first")?;
        Ok(stones.clone())
    }

    fn start(&mut self, stones: Stones) -> Reply {
        self.seat(stones);
        self.allowance.restart();
        Reply::Line("OK".to_owned())
    }

    fn seat(&mut self, stones: Stones) {
        let stones = stones.under(self.allowance.rule());
        let engine = SharedEngine::new(stones.position().board());
        self.game = Some((stones, engine));
    }

    fn keep(&mut self, stones: Stones) {
        self.game = self.game.take().map(|(_, engine)| (stones, engine));
    }

    fn to_move(&self, stones: Stones) -> Result<Reply, String> {
        self.allowance.check().map(|()| Reply::Move(stones.under(self.allowance.rule())))
    }
}

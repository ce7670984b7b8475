//! What each command means.

use std::time::Duration;

use super::{
    allowance::Allowance,
    stones::{OURS, Stones, THEIRS},
    turn::{Request, Turn},
};
use crate::{
    engine::SharedEngine,
    tasks::{Task, Workers},
    text::excerpt,
};

#[derive(Default)]
pub struct Brain {
    game: Option<(Stones, SharedEngine)>,
    allowance: Allowance,
    listing: Option<Listing>,
}

/// What has come since `BOARD`, `YXBOARD` or `SWAP2BOARD`, until `DONE`.
struct Listing {
    /// The stones so far, or the first fault.
    stones: Result<Stones, String>,
    /// `None` for `YXBOARD`, which only sets the board.
    request: Option<Request>,
}

pub enum Reply {
    Silence,
    Line(String),
    Move(Turn),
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
            "BOARD" | "YXBOARD" | "SWAP2BOARD" => {
                let stones = self.stones().map(Stones::cleared);
                let request = match word.as_str() {
                    "BOARD" => Some(Request::Move),
                    "SWAP2BOARD" => Some(Request::Swap2),
                    _ => None,
                };
                self.listing = Some(Listing { stones, request });
            }
            // Yixin-Board gives both sides, and its places have the second of them first.
            "START" => {
                let (height, width) = rest.split_once(char::is_whitespace).unwrap_or((rest, rest));
                return Ok(self.start(Stones::of_size(&format!("{width},{height}"))?));
            }
            "RECTSTART" => return Ok(self.start(Stones::of_size(rest)?)),
            "RESTART" => return Ok(self.start(self.stones()?.cleared())),
            "BEGIN" => return self.turn(self.stones()?, Request::Move),
            "TURN" => return self.turn(self.stones()?.with(rest, THEIRS)?, Request::Move),
            "YXNBEST" => {
                let count = rest.parse().ok().filter(|&count| count > 0);
                let count = count.ok_or("YXNBEST takes the number of moves to rank, from 1")?;
                return self.turn(self.stones()?, Request::Best(count));
            }
            "YXSWAP2STEP1" => return self.turn(self.stones()?.cleared(), Request::YixinSwap2(1)),
            "YXSWAP2STEP2" => return self.turn(self.stones()?, Request::YixinSwap2(2)),
            "YXSWAP2STEP3" => return self.turn(self.stones()?, Request::YixinSwap2(3)),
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

    pub fn search(&self, turn: Turn, workers: &Workers) -> Task<(Stones, String)> {
        let engine = self.game.as_ref().map(|(_, engine)| engine.clone());
        let engine = engine.unwrap_or_else(|| SharedEngine::new(turn.stones.position().board()));
        let allowance = self.allowance.clone();
        workers.spawn(move |cancel| {
            let limits = allowance.limits(cancel);
            Some(engine.with(|engine| turn.answer(engine, &limits)))
        })
    }

    /// Takes the stones as a search has left them.
    pub fn moved(&mut self, stones: Stones, spent: Duration) {
        self.keep(stones);
        self.allowance.spend(spent);
    }

    fn list(&mut self, line: &str, is_done: bool) -> Result<Reply, String> {
        let Some(listing) = self.listing.take() else { return Ok(Reply::Silence) };
        match listing {
            Listing { stones, request: Some(request) } if is_done => {
                return self.turn(stones?, request);
            }
            Listing { stones, .. } if is_done => self.keep(stones?),
            Listing { stones, request } => {
                let stones = stones.and_then(|stones| match request == Some(Request::Swap2) {
                    true => {
                        let owner = [OURS, THEIRS][stones.position().ply() % 2];
                        stones.with(line, owner)
                    }
                    false => stones.with_listed(line),
                });
                self.listing = Some(Listing { stones, request });
            }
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

    fn turn(&self, stones: Stones, request: Request) -> Result<Reply, String> {
        self.allowance.check()?;
        match (request, stones.position().ply()) {
            (Request::Swap2, count) if ![0, 3, 5].contains(&count) => {
                Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}"))
            }
            (Request::YixinSwap2(step @ 2..), count) if count != 2 * step - 1 => {
                Err(format!("YXSWAP2STEP{step} takes {} stones, not {count}", 2 * step - 1))
            }
            _ => Ok(Reply::Move(Turn { stones: stones.under(self.allowance.rule()), request })),
        }
    }
}

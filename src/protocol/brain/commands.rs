//! What each command means. Those that start with `YX` are Yixin-Board's extensions.

use std::time::{Duration, Instant};

use super::{
    info::Info,
    request::{RequestKind, SearchRequest},
    stones::{Owner, Stones},
    thinking::message,
};
use crate::{
    engine::{Limits, Observer, SharedEngine},
    game::{Position, Rule},
    protocol::coordinates::x_and_y,
    tasks::{Task, Workers},
    text::excerpt,
};

/// All that the brain keeps from one command to the next.
#[derive(Default)]
pub struct Brain {
    /// The game, once `START` has given its board.
    game: Option<BrainGame>,
    info: Info,
    stone_list: Option<StoneList>,
}

struct BrainGame {
    stones: Stones,
    engine: SharedEngine,
}

/// The stones that come one a line after `BOARD`, `YXBOARD` or `SWAP2BOARD`, until `DONE`.
struct StoneList {
    /// The stones so far, or the first fault.
    stones: Result<Stones, String>,
    /// What `DONE` will ask for. It is `None` for `YXBOARD`, which only sets the board.
    request: Option<RequestKind>,
}

pub enum Reply {
    Nothing,
    Line(String),
    /// The reply is the result of this search, which the caller must run.
    Search(SearchRequest),
    Exit,
}

/// What comes from a search.
pub enum SearchNews {
    /// A `MESSAGE` line.
    Thinking(String),
    /// The stones after the answer, and the reply.
    Answer(Stones, String),
}

/// The first word of a line in capitals, and the rest of the line.
pub fn split_command(line: &str) -> (String, &str) {
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (command.to_ascii_uppercase(), rest.trim())
}

impl Brain {
    /// Carries out one line from the manager. A refused command changes nothing.
    pub fn handle(&mut self, line: &str) -> Reply {
        let (command, rest) = split_command(line);
        if command.starts_with("YX") {
            self.change_info(|info| info.is_from_yixin = true);
        }
        let result = match command.as_str() {
            "" => return Reply::Nothing,
            "END" => return Reply::Exit,
            "INFO" => {
                self.change_info(|info| info.set(rest));
                return Reply::Nothing;
            }
            command => match self.stone_list.take() {
                Some(list) if command == "DONE" => self.finish_stone_list(list),
                Some(list) => {
                    self.stone_list = Some(list.with_line(line));
                    return Reply::Nothing;
                }
                None => self.execute(command, rest, line),
            },
        };
        result.unwrap_or_else(|why| Reply::Line(format!("ERROR {why}")))
    }

    /// Carries out `line`, which has been split into `command` and the `rest`.
    fn execute(&mut self, command: &str, rest: &str, line: &str) -> Result<Reply, String> {
        let ok = || Reply::Line("OK".to_owned());
        Ok(match command {
            "START" => {
                // Yixin-Board gives both sides here, and its coordinates have the second first.
                let (height, width) = rest.split_once(char::is_whitespace).unwrap_or((rest, rest));
                self.start_game(Stones::of_size(&format!("{width},{height}"))?);
                ok()
            }
            "RECTSTART" => {
                self.start_game(Stones::of_size(rest)?);
                ok()
            }
            "RESTART" => {
                self.start_game(self.stones()?.cleared());
                ok()
            }
            "TAKEBACK" => {
                self.set_stones(self.stones()?.without(rest)?);
                ok()
            }
            "BOARD" => self.begin_stone_list(Some(RequestKind::Move)),
            "SWAP2BOARD" => self.begin_stone_list(Some(RequestKind::Swap2)),
            "YXBOARD" => self.begin_stone_list(None),
            "BEGIN" => self.request(self.stones()?, RequestKind::Move)?,
            "TURN" => {
                self.request(self.stones()?.with(rest, Owner::Opponent)?, RequestKind::Move)?
            }
            "YXNBEST" => {
                let count = rest.parse().ok().filter(|&count| count > 0);
                let count = count.ok_or("YXNBEST takes the number of moves to rank, from 1")?;
                self.request(self.stones()?, RequestKind::BestMoves(count))?
            }
            "YXSWAP2STEP1" => self.request(self.stones()?.cleared(), RequestKind::YixinSwap2(1))?,
            "YXSWAP2STEP2" => self.request(self.stones()?, RequestKind::YixinSwap2(2))?,
            "YXSWAP2STEP3" => self.request(self.stones()?, RequestKind::YixinSwap2(3))?,
            "ABOUT" => {
                let version = env!("CARGO_PKG_VERSION");
                Reply::Line(format!("name=\"inarow\", version=\"{version}\""))
            }
            "YXSHOWFORBID" if self.info.rule() == Rule::Renju => {
                Reply::Line(forbidden_points(&self.stones()?.position_as_it_stands()))
            }
            // Yixin-Board sends these commands unasked, and expects nothing back.
            "YXSTOP" | "YXSHOWINFO" | "YXSHOWFORBID" | "YXHASHCLEAR" | "YXBLOCKRESET"
            | "YXBLOCKPATHRESET" => Reply::Nothing,
            _ => Reply::Line(format!("UNKNOWN no such command: {}", excerpt(line))),
        })
    }

    pub fn time_for_move(&self) -> Duration {
        self.info.time_for_move()
    }

    /// Starts the search for `request`.
    pub fn start_search(&self, request: SearchRequest, workers: &Workers) -> Task<SearchNews> {
        let engine = match &self.game {
            Some(game) => game.engine.clone(),
            None => SharedEngine::new(request.stones.position().board()),
        };
        let info = self.info.clone();
        workers.stream(move |reporter| {
            let began = Instant::now();
            let board = request.stones.position().board();
            let thoughts = reporter.clone();
            let observer = Observer::new(move |thought| {
                thoughts.send(SearchNews::Thinking(message(&thought, board, began.elapsed())));
            });
            let limits = Limits { observer: Some(observer), ..info.limits(&reporter.cancel) };
            let (stones, reply) = engine.with(|engine| request.answer(engine, &limits));
            reporter.send(SearchNews::Answer(stones, reply));
        })
    }

    /// Takes the stones as a search has left them, and charges the search's time to the clock.
    pub fn finish_search(&mut self, stones: Stones, spent: Duration) {
        self.set_stones(stones);
        self.info.spend(spent);
    }

    fn change_info(&mut self, change: impl FnOnce(&mut Info)) {
        let old_rule = self.info.rule();
        change(&mut self.info);
        // What the engine has proved under one rule may be false under another.
        if self.info.rule() != old_rule
            && let Some(BrainGame { stones, .. }) = self.game.take()
        {
            self.set_stones_with_new_engine(stones);
        }
    }

    fn begin_stone_list(&mut self, request: Option<RequestKind>) -> Reply {
        self.stone_list = Some(StoneList { stones: self.stones().map(Stones::cleared), request });
        Reply::Nothing
    }

    fn finish_stone_list(&mut self, list: StoneList) -> Result<Reply, String> {
        let stones = list.stones?.for_brain();
        match list.request {
            Some(kind) => self.request(stones, kind),
            None => {
                self.set_stones(stones);
                Ok(Reply::Nothing)
            }
        }
    }

    /// A copy of the stones on the board.
    fn stones(&self) -> Result<Stones, String> {
        let game = self.game.as_ref().ok_or("there is no board yet: send START first")?;
        Ok(game.stones.clone())
    }

    fn start_game(&mut self, stones: Stones) {
        self.set_stones_with_new_engine(stones);
        self.info.reset_clock();
    }

    fn set_stones_with_new_engine(&mut self, stones: Stones) {
        let stones = stones.with_rule(self.info.rule());
        let engine = SharedEngine::new(stones.position().board());
        self.game = Some(BrainGame { stones, engine });
    }

    fn set_stones(&mut self, stones: Stones) {
        if let Some(game) = &mut self.game {
            game.stones = stones;
        }
    }

    /// Asks for a search, unless the `INFO` values or the number of stones rule it out.
    fn request(&self, stones: Stones, kind: RequestKind) -> Result<Reply, String> {
        self.info.check()?;
        kind.check_stone_count(stones.position().ply())?;
        Ok(Reply::Search(SearchRequest { stones: stones.with_rule(self.info.rule()), kind }))
    }
}

/// The reply to `YXSHOWFORBID`: two digits for each coordinate of each point, and a full stop.
fn forbidden_points(position: &Position) -> String {
    let point = |(cell, _)| {
        let (x, y) = x_and_y(position.board(), cell);
        format!("{x:02}{y:02}")
    };
    format!("FORBID {}.", String::from_iter(position.forbidden_points().into_iter().map(point)))
}

impl StoneList {
    fn with_line(self, line: &str) -> StoneList {
        let stones = self.stones.and_then(|stones| {
            if self.request == Some(RequestKind::Swap2) {
                // `SWAP2BOARD` names no owners. Its stones alternate, and the first is ours.
                let owner =
                    if stones.position().ply() % 2 == 0 { Owner::Brain } else { Owner::Opponent };
                stones.with(line, owner)
            } else {
                stones.with_listed(line)
            }
        });
        StoneList { stones, request: self.request }
    }
}

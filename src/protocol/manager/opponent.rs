//! Another program as an opponent: the manager's side of the Gomocup protocol.

mod process;

use std::{
    path::PathBuf,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use self::process::Process;
pub use self::process::locate;
use crate::{
    engine::Cancel,
    game::{Board, Cell, Coords, Mark, Rule},
    text::{excerpt, excerpt_of, pair},
};

/// How long an engine may take to start.
const STARTUP: Duration = Duration::from_secs(10);
/// How late a move may be before the engine forfeits.
const GRACE: Duration = Duration::from_secs(1);
/// How long an engine has to leave by itself.
const FAREWELL: Duration = Duration::from_millis(100);
/// How often a wait looks at its cancel switch.
const GLANCE: Duration = Duration::from_millis(20);
/// The least time from a move to the next command. Some engines print their move
/// just before they listen again, and drop what comes between.
const BREATH: Duration = Duration::from_millis(15);
const MEMORY: usize = 256 << 20;
/// The protocol's `time_left` for a game without a clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;
/// A glance that takes longer than this means that this program was stopped meanwhile.
const STALL: Duration = Duration::from_secs(1);

/// The time that an engine is given.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub for_move: Duration,
    /// What is on its clock, if the game has one.
    pub for_game: Option<Duration>,
}

/// An outside engine, for one game. It is started when it is first asked to move.
pub struct Outsider {
    path: PathBuf,
    board: Board,
    threads: usize,
    /// The running program, and the moves that it knows of.
    running: Option<(Process, Vec<Cell>)>,
    answered: Instant,
}

impl Outsider {
    pub fn new(path: PathBuf, board: Board, threads: usize) -> Outsider {
        Outsider { path, board, threads, running: None, answered: Instant::now() }
    }

    /// Its move after `moves`, within `time`, or why there is none.
    /// An engine that fails, or is cancelled in mid-thought, is ended.
    pub fn choose(
        &mut self,
        moves: &[Cell],
        time: Allowance,
        cancel: &Cancel,
    ) -> Result<Cell, String> {
        let (process, known) = match self.running.take() {
            Some(running) => running,
            None => (self.start(cancel)?, Vec::new()),
        };
        std::thread::sleep(BREATH.saturating_sub(self.answered.elapsed()));
        process.say(format_args!("INFO timeout_turn {}", time.for_move.as_millis().max(1)));
        process.say(format_args!(
            "INFO time_left {}",
            time.for_game.map_or(UNLIMITED_MS, |left| left.as_millis())
        ));
        match moves.split_last() {
            None if known.is_empty() => process.say("BEGIN"),
            Some((&last, before)) if before == known => {
                process.say(format_args!("TURN {}", place(self.board, last)));
            }
            _ => {
                process.say("BOARD");
                for (ply, &cell) in moves.iter().enumerate() {
                    let owner = if Mark::at_ply(ply) == Mark::at_ply(moves.len()) { 1 } else { 2 };
                    process.say(format_args!("{},{owner}", place(self.board, cell)));
                }
                process.say("DONE");
            }
        }
        let is_move = |line: &str| {
            // An engine may ask leave to play its move, and tournaments always give it.
            if let Some(place) = after_word(line, "SUGGEST") {
                process.say(format_args!("PLAY {place}"));
            }
            pair::<i64>(line).is_some()
        };
        let answer = answer(&process, time.for_move + GRACE, cancel, is_move)?;
        let cell =
            pair(&answer).and_then(|(col, row)| self.board.cell_at(Coords::new(0, row, col)));
        let cell = cell.ok_or(format!("its move {} is off the board", excerpt(&answer)))?;
        if moves.contains(&cell) {
            return Err(format!("its move {} is taken", excerpt(&answer)));
        }
        self.running = Some((process, [moves, &[cell]].concat()));
        self.answered = Instant::now();
        Ok(cell)
    }

    fn start(&self, cancel: &Cancel) -> Result<Process, String> {
        let process = Process::start(&self.path)
            .map_err(|error| format!("{} could not be started: {error}", self.path.display()))?;
        let (width, height) = (self.board.cols(), self.board.rows());
        let start = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        process.say(&start);
        let is_unknown = |line: &str| after_word(line, "UNKNOWN").is_some();
        let is_answer = |line: &str| line.eq_ignore_ascii_case("OK") || is_unknown(line);
        if is_unknown(&answer(&process, STARTUP, cancel, is_answer)?) {
            let advice = if width == height { "" } else { ", so it needs a square board" };
            return Err(format!("it does not know \"{start}\"{advice}"));
        }
        let rule = usize::from(self.board.rule() == Rule::Exact);
        let facts = [
            ("timeout_match", 0),
            ("max_memory", MEMORY),
            ("rule", rule),
            ("thread_num", self.threads),
        ];
        facts.iter().for_each(|(key, value)| process.say(format_args!("INFO {key} {value}")));
        Ok(process)
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        if let Some((process, _)) = &self.running {
            process.say("END");
            let _ = answer(process, FAREWELL, &Cancel::new(), |_| false);
        }
    }
}

/// The first line that `is_answer`. Engines print much else, which is passed over.
fn answer(
    process: &Process,
    patience: Duration,
    cancel: &Cancel,
    is_answer: impl Fn(&str) -> bool,
) -> Result<String, String> {
    let (mut waited, mut last) = (Duration::ZERO, Instant::now());
    while waited < patience && !cancel.is_cancelled() {
        let heard = process.hear(GLANCE);
        let glance = std::mem::replace(&mut last, Instant::now()).elapsed();
        if glance < STALL {
            waited += glance;
        }
        match heard {
            Ok(line) if is_answer(&line) => return Ok(line),
            Ok(line) if line.starts_with("ERROR") => {
                return Err(format!("it said \"{}\"", excerpt_of(&line, 80)));
            }
            Err(RecvTimeoutError::Disconnected) => return Err("it has stopped running".to_owned()),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(format!("it gave no answer within {:.1} s", patience.as_secs_f64()))
}

/// The rest of `line`, if its first word is `word` in any case.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then_some(rest.trim())
}

/// A cell as the protocol writes it: `x,y`, counted from 0.
pub fn place(board: Board, cell: Cell) -> String {
    let at = board.coords(cell);
    format!("{},{}", at.col, at.row)
}

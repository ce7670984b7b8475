//! Asks an external engine for its moves, and holds it to the protocol and the clock.

use std::{
    path::PathBuf,
    sync::mpsc::RecvTimeoutError,
    thread,
    time::{Duration, Instant},
};

use super::process::Process;
use crate::{
    engine::Cancel,
    game::{Board, Cell, Mark},
    protocol::{
        coordinates::{cell_at, format_cell},
        rule::rule_number,
    },
    text::{excerpt, excerpt_of, pair},
};

/// How long an engine may take to start.
const START_TIMEOUT: Duration = Duration::from_secs(10);
/// How late a move may be before the engine forfeits.
const GRACE: Duration = Duration::from_secs(1);
/// How long an engine has to exit by itself after `END`.
const EXIT_TIMEOUT: Duration = Duration::from_millis(100);
/// How often a wait checks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A poll that takes longer than this means that inarow itself was stopped meanwhile, so that
/// time is not charged to the engine.
const LONGEST_POLL: Duration = Duration::from_secs(1);
/// The least time from a move to the next command. Some engines print their move
/// just before they listen again, and drop what comes between.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(15);
/// The memory that an engine is allowed, in bytes.
const MAX_MEMORY: usize = 256 << 20;
/// The protocol's `time_left` for a game without a clock.
const UNLIMITED_MS: u128 = i32::MAX as u128;

/// The time that an engine is given.
#[derive(Clone, Copy)]
pub struct TimeLimits {
    pub for_move: Duration,
    /// What is on the engine's clock, if the game has a clock.
    pub for_game: Option<Duration>,
}

/// An external engine, for one game. Its program is started when it is first asked to move.
pub struct GomocupEngine {
    path: PathBuf,
    board: Board,
    threads: usize,
    /// The running program, and the moves that it knows of.
    running: Option<(Process, Vec<Cell>)>,
    last_move_at: Instant,
}

impl GomocupEngine {
    pub fn new(path: PathBuf, board: Board, threads: usize) -> GomocupEngine {
        GomocupEngine { path, board, threads, running: None, last_move_at: Instant::now() }
    }

    /// The engine's move after `moves`, within `time`, or the reason why there is none.
    /// An engine that fails, or is cancelled while it thinks, is killed.
    pub fn choose(
        &mut self,
        moves: &[Cell],
        time: TimeLimits,
        cancel: &Cancel,
    ) -> Result<Cell, String> {
        let (process, known_moves) = match self.running.take() {
            Some(running) => running,
            None => (self.start(cancel)?, Vec::new()),
        };
        thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(self.last_move_at.elapsed()));
        let time_left = time.for_game.map_or(UNLIMITED_MS, |left| left.as_millis());
        process.send(format_args!("INFO timeout_turn {}", time.for_move.as_millis().max(1)));
        process.send(format_args!("INFO time_left {time_left}"));
        self.ask_for_move(&process, &known_moves, moves);

        let answer = await_answer(&process, time.for_move + GRACE, cancel, |line| {
            // An engine may ask leave to play its move, and tournaments always give it.
            if let Some(suggestion) = after_word(line, "SUGGEST") {
                process.send(format_args!("PLAY {suggestion}"));
            }
            pair::<i64>(line).is_some()
        })?;
        let Some(cell) = pair::<i64>(&answer).and_then(|(x, y)| cell_at(self.board, x, y)) else {
            return Err(format!("its move {} is off the board", excerpt(&answer)));
        };
        if moves.contains(&cell) {
            return Err(format!("its move {} is taken", excerpt(&answer)));
        }
        self.running = Some((process, [moves, &[cell]].concat()));
        self.last_move_at = Instant::now();
        Ok(cell)
    }

    /// Sends only the last of `moves` if the engine knows the rest, and otherwise the whole board.
    fn ask_for_move(&self, process: &Process, known_moves: &[Cell], moves: &[Cell]) {
        match moves.split_last() {
            None if known_moves.is_empty() => process.send("BEGIN"),
            Some((&last, before)) if before == known_moves => {
                process.send(format_args!("TURN {}", format_cell(self.board, last)));
            }
            _ => {
                process.send("BOARD");
                let engine_mark = Mark::at_ply(moves.len());
                for (ply, &cell) in moves.iter().enumerate() {
                    let owner = if Mark::at_ply(ply) == engine_mark { 1 } else { 2 };
                    process.send(format_args!("{},{owner}", format_cell(self.board, cell)));
                }
                process.send("DONE");
            }
        }
    }

    /// Starts the program, and tells it the board, the rule and its limits.
    fn start(&self, cancel: &Cancel) -> Result<Process, String> {
        let process = Process::start(&self.path)
            .map_err(|error| format!("{} could not be started: {error}", self.path.display()))?;
        let width = self.board.cols();
        let height = self.board.rows();
        let start = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        process.send(&start);
        let is_unknown = |line: &str| after_word(line, "UNKNOWN").is_some();
        let is_answer = |line: &str| line.eq_ignore_ascii_case("OK") || is_unknown(line);
        if is_unknown(&await_answer(&process, START_TIMEOUT, cancel, is_answer)?) {
            let advice = if width == height { "" } else { ", so it needs a square board" };
            return Err(format!("it does not know \"{start}\"{advice}"));
        }
        // A game's setup refuses to seat an engine under a rule that the protocol lacks.
        let rule = rule_number(self.board.rule()).unwrap_or_default();
        process.send("INFO timeout_match 0");
        process.send(format_args!("INFO max_memory {MAX_MEMORY}"));
        process.send(format_args!("INFO rule {rule}"));
        process.send(format_args!("INFO thread_num {}", self.threads));
        Ok(process)
    }
}

impl Drop for GomocupEngine {
    fn drop(&mut self) {
        if let Some((process, _)) = &self.running {
            process.send("END");
            let _ = await_answer(process, EXIT_TIMEOUT, &Cancel::new(), |_| false);
        }
    }
}

/// The first line for which `is_answer` is true. Engines print much else, which is ignored.
fn await_answer(
    process: &Process,
    timeout: Duration,
    cancel: &Cancel,
    is_answer: impl Fn(&str) -> bool,
) -> Result<String, String> {
    let mut waited = Duration::ZERO;
    let mut last_poll = Instant::now();
    while waited < timeout && !cancel.is_cancelled() {
        let received = process.receive(POLL_INTERVAL);
        let now = Instant::now();
        if now - last_poll < LONGEST_POLL {
            waited += now - last_poll;
        }
        last_poll = now;
        match received {
            Ok(line) if is_answer(&line) => return Ok(line),
            Ok(line) if line.starts_with("ERROR") => {
                return Err(format!("it said \"{}\"", excerpt_of(&line, 80)));
            }
            Err(RecvTimeoutError::Disconnected) => return Err("it has stopped running".to_owned()),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(format!("it gave no answer within {:.1} s", timeout.as_secs_f64()))
}

/// The rest of `line`, if its first word is `word` in any letter case.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then_some(rest.trim())
}

//! The manager's side of the Gomocup protocol: asks another engine for its moves, and holds it to
//! the protocol and the clock.

use std::{
    thread,
    time::{Duration, Instant},
};

use super::{
    Forfeit,
    coordinates::{cell_at, format_cell},
    process::{Log, Patience, Process, Program},
    rule::rule_number,
};
use crate::{
    engine::Cancel,
    game::{Board, Cell, Mark},
    text::{excerpt, excerpt_of, pair},
};

/// How long an engine may take to start.
const START_TIMEOUT: Duration = Duration::from_secs(10);
/// How long an engine has to exit by itself after `END`.
const EXIT_TIMEOUT: Duration = Duration::from_millis(100);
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
    program: Program,
    log: Log,
    board: Board,
    threads: usize,
    /// The running program, and the moves that it knows of.
    running: Option<(Process, Vec<Cell>)>,
    last_move_at: Instant,
}

impl GomocupEngine {
    pub fn new(program: Program, log: Log, board: Board, threads: usize) -> GomocupEngine {
        GomocupEngine { program, log, board, threads, running: None, last_move_at: Instant::now() }
    }

    /// The engine's move after `moves`, within `time`, or the reason why there is none.
    /// An engine that fails, or is cancelled while it thinks, is killed.
    pub fn choose(
        &mut self,
        moves: &[Cell],
        time: TimeLimits,
        cancel: &Cancel,
    ) -> Result<Cell, Forfeit> {
        let (mut process, known_moves) = match self.running.take() {
            Some(running) => running,
            None => (self.start(cancel)?, Vec::new()),
        };
        thread::sleep(PAUSE_AFTER_MOVE.saturating_sub(self.last_move_at.elapsed()));
        process.begin_exchange();
        let time_left = time.for_game.map_or(UNLIMITED_MS, |left| left.as_millis());
        process.send(format_args!("INFO timeout_turn {}", time.for_move.as_millis().max(1)));
        process.send(format_args!("INFO time_left {time_left}"));
        self.ask_for_move(&mut process, &known_moves, moves);

        let patience = Patience::for_move(time.for_move, cancel);
        let (process, answer) =
            await_answer(process, patience, |line| pair::<i64>(line).is_some())?;
        let Some(cell) = pair::<i64>(&answer).and_then(|(x, y)| cell_at(self.board, x, y)) else {
            return Err(process.forfeit(format!("its move {} is off the board", excerpt(&answer))));
        };
        if moves.contains(&cell) {
            return Err(process.forfeit(format!("its move {} is taken", excerpt(&answer))));
        }
        self.running = Some((process, [moves, &[cell]].concat()));
        self.last_move_at = Instant::now();
        Ok(cell)
    }

    /// Sends only the last of `moves` if the engine knows the rest, and otherwise the whole board.
    fn ask_for_move(&self, process: &mut Process, known_moves: &[Cell], moves: &[Cell]) {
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
    fn start(&self, cancel: &Cancel) -> Result<Process, Forfeit> {
        let mut process = Process::start(&self.program, "\r\n", &self.log)?;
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
        let patience = Patience::new(START_TIMEOUT, cancel);
        let (mut process, answer) = await_answer(process, patience, is_answer)?;
        if is_unknown(&answer) {
            let advice = if width == height { "" } else { ", so it needs a square board" };
            return Err(process.forfeit(format!("it does not know \"{start}\"{advice}")));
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
        if let Some((process, _)) = &mut self.running {
            process.send("END");
            let cancel = Cancel::new();
            let mut patience = Patience::new(EXIT_TIMEOUT, &cancel);
            while process.receive(&mut patience).is_ok() {}
        }
    }
}

/// The first line for which `is_answer` is true. Engines print much else, which is ignored.
fn await_answer(
    mut process: Process,
    mut patience: Patience,
    is_answer: impl Fn(&str) -> bool,
) -> Result<(Process, String), Forfeit> {
    loop {
        match process.receive(&mut patience) {
            Ok(line) if is_answer(&line) => return Ok((process, line)),
            Ok(line) if line.starts_with("ERROR") => {
                return Err(process.forfeit(format!("it said \"{}\"", excerpt_of(&line, 80))));
            }
            // An engine may ask leave to play its move, and tournaments always give it.
            Ok(line) => {
                if let Some(suggestion) = after_word(&line, "SUGGEST") {
                    process.send(format_args!("PLAY {suggestion}"));
                }
            }
            Err(silence) => return Err(process.forfeit_for_silence(silence)),
        }
    }
}

/// The rest of `line`, if its first word is `word` in any letter case.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then_some(rest.trim())
}

//! Another program as an opponent: the manager's side of the Gomocup protocol.

mod process;

use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use self::process::Process;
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

/// An outside engine, for one game. It is started when it is first asked to move.
pub struct Outsider {
    path: String,
    board: Board,
    threads: usize,
    /// The running program, and the moves that it knows of.
    running: Option<(Process, Vec<Cell>)>,
    answered: Instant,
}

impl Outsider {
    pub fn new(path: &str, board: Board, threads: usize) -> Outsider {
        Outsider { path: path.to_owned(), board, threads, running: None, answered: Instant::now() }
    }

    /// Its move after `moves`, within `time`, or why there is none. The move may be illegal.
    /// An engine that fails, or is cancelled in mid-thought, is ended.
    pub fn choose(
        &mut self,
        moves: &[Cell],
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Cell, String> {
        let (process, known) = match self.running.take() {
            Some(running) => running,
            None => (self.start(cancel)?, Vec::new()),
        };
        std::thread::sleep(BREATH.saturating_sub(self.answered.elapsed()));
        process.say(format_args!("INFO timeout_turn {}", time.as_millis().max(1)));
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
        let answer = answer(&process, time + GRACE, cancel, |line| pair::<i64>(line).is_some())?;
        let cell =
            pair(&answer).and_then(|(col, row)| self.board.cell_at(Coords::new(0, row, col)));
        let cell = cell.ok_or(format!("its move {} is off the board", excerpt(&answer)))?;
        self.running = Some((process, [moves, &[cell]].concat()));
        self.answered = Instant::now();
        Ok(cell)
    }

    fn start(&self, cancel: &Cancel) -> Result<Process, String> {
        let process = Process::start(&self.path)
            .map_err(|error| format!("{} could not be started: {error}", self.path))?;
        match (self.board.cols(), self.board.rows()) {
            (width, height) if width == height => process.say(format_args!("START {width}")),
            (width, height) => process.say(format_args!("RECTSTART {width},{height}")),
        }
        answer(&process, STARTUP, cancel, |line| line.eq_ignore_ascii_case("OK"))?;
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
    let deadline = Instant::now() + patience;
    while Instant::now() < deadline && !cancel.is_cancelled() {
        match process.hear(GLANCE) {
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

/// A cell as the protocol writes it: `x,y`, counted from 0.
pub fn place(board: Board, cell: Cell) -> String {
    let at = board.coords(cell);
    format!("{},{}", at.col, at.row)
}

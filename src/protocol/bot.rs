//! The bot protocol: a position goes out on one line, and a move comes back on one line.
//!
//! `docs/bots.md` describes it for the authors of bots.

use std::time::Duration;

use super::{
    Forfeit, ForfeitKind,
    process::{Log, Patience, Process, Program, Silence},
};
use crate::{
    engine::Cancel,
    game::{Cell, Position},
    text::excerpt,
};

const COUNT_FROM_1: &str = "Rows, columns and cells are counted from 1.";
const MOVES_ONLY: &str = "A line that is not a move must start with #, or go to stderr.";
/// How long a second answer is waited for, after a first that names a taken cell.
const SECOND_ANSWER: Duration = Duration::from_millis(20);

/// A bot, whose program is started when it is asked to move and is not running.
pub struct Bot {
    program: Program,
    log: Log,
    /// The process that gave the last answer.
    running: Option<Process>,
}

impl Bot {
    pub fn new(program: Program, log: Log) -> Bot {
        Bot { program, log, running: None }
    }

    /// The bot's move, within `time`. A bot that fails, or is cancelled while it thinks, is killed.
    pub fn choose(
        &mut self,
        position: &Position,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Cell, Forfeit> {
        let board = position.board();
        let question =
            format!("{board} {} {position} {}", position.side(), time.as_millis().max(1));
        let (mut process, answer) = self.ask(&question, time, cancel)?;
        match board.parse_cell(&answer) {
            Ok(cell) if position.mark(cell).is_none() => {
                self.running = Some(process);
                Ok(cell)
            }
            // What looks like a taken cell may be left over from the question before.
            Ok(_) => match process.receive(&mut Patience::new(SECOND_ANSWER, cancel)) {
                Ok(next) if board.parse_cell(&next).is_ok() => Err(out_of_step(process)),
                _ => {
                    let forfeit =
                        process.forfeit(format!("its move {} is taken", excerpt(&answer)));
                    Err(Forfeit { answer: Some(answer), ..forfeit })
                }
            },
            Err(error) => {
                let advice = if answer.contains(char::is_alphabetic) {
                    Some(MOVES_ONLY)
                } else {
                    answer.split([',', ' ']).any(|number| number == "0").then_some(COUNT_FROM_1)
                };
                Err(Forfeit {
                    advice,
                    ..process.forfeit(format!("its answer is not a move: {error}"))
                })
            }
        }
    }

    /// The answer to `question`, and the process that gave it.
    fn ask(
        &mut self,
        question: &str,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<(Process, String), Forfeit> {
        let has_answered = self.running.is_some();
        let mut process = match self.running.take() {
            Some(process) => process,
            None => Process::start(&self.program, "\n", &self.log)?,
        };
        if has_answered && process.waiting_lines().any(|line| !is_remark(&line)) {
            return Err(out_of_step(process));
        }
        process.begin_exchange();
        process.send(question);
        let mut patience = Patience::for_move(time, cancel);
        loop {
            match process.receive(&mut patience) {
                Ok(line) if is_remark(&line) => {}
                Ok(answer) => return Ok((process, answer)),
                // A bot may answer once and exit. One that has crashed is not asked again.
                Err(Silence::Ended(Some(status))) if has_answered && status.success() => {
                    drop(process);
                    return self.ask(question, time, cancel);
                }
                Err(silence) => return Err(process.forfeit_for_silence(silence)),
            }
        }
    }
}

fn is_remark(line: &str) -> bool {
    line.starts_with('#')
}

fn out_of_step(process: Process) -> Forfeit {
    Forfeit {
        kind: ForfeitKind::OutOfStep,
        advice: Some("Print one line for each move. Any other must start with #, or go to stderr."),
        ..process.forfeit("it printed another line after its move".to_owned())
    }
}

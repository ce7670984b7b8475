//! Another program, as a child process that exchanges lines with inarow and never outlives it.
//!
//! Nothing that the program does can block inarow or fill its memory: each pipe has a thread,
//! every wait has an end, and only so much output is held.

mod lines;
mod log;
mod patience;
mod program;
mod watchdog;

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    iter,
    process::{Child, ChildStderr, ChildStdin, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use self::{
    lines::{LastLines, Lines},
    watchdog::Watchdog,
};
pub use self::{log::Log, patience::Patience, program::Program};
use super::{Exchange, Forfeit, ForfeitKind};

/// How many pieces of output may wait unread before the program blocks.
const BACKLOG: usize = 64;
/// How often a wait looks at the time, and at whether the program still runs.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a program that is ending has to exit, and its last output to arrive.
const ENDING: Duration = Duration::from_millis(200);

const NAME_THE_PROGRAM: &str =
    "Write ./ada for a program in this folder, and \"python3 ada.py\" for a script.";
const END_THE_LINE: &str = "Did it end its answer with a newline, and flush its output?";
const FLUSH: &str =
    "Did it flush its output? Or is it in an endless loop, or reading past its one line?";

/// Why a program gave no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It has exited, or has closed its output and so has no exit status yet.
    Ended(Option<ExitStatus>),
    /// It was waited for this long.
    Late(Duration),
}

/// A running program.
pub struct Process {
    child: Child,
    watchdog: Watchdog,
    /// When the program was first seen to have exited. A child of its own may still hold the pipes.
    exited_at: Option<Instant>,
    line_end: &'static str,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    lines: Lines,
    sent: LastLines,
    received: LastLines,
    stderr: Arc<Mutex<LastLines>>,
    stderr_reader: JoinHandle<()>,
    log: Log,
}

impl Process {
    /// Starts `program`. Each line that it is sent will end in `line_end`.
    pub fn start(program: &Program, line_end: &'static str, log: &Log) -> Result<Process, Forfeit> {
        Process::spawn(program, line_end, log).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::PermissionDenied => "the file is not executable".to_owned(),
                _ => error.to_string(),
            };
            let path = program.path().display();
            Forfeit {
                advice: Some(NAME_THE_PROGRAM),
                ..format!("its program {path} could not be started: {cause}").into()
            }
        })
    }

    fn spawn(program: &Program, line_end: &'static str, log: &Log) -> io::Result<Process> {
        let mut command =
            program.command().ok_or_else(|| io::Error::other("there is no such file"))?;
        let (stdin, stdout, stderr) = (Stdio::piped(), Stdio::piped(), Stdio::piped());
        let watchdog = Watchdog::over(command.stdin(stdin).stdout(stdout).stderr(stderr));
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three pipes were asked for");
        };

        let (input, to_write) = mpsc::channel();
        thread::Builder::new().spawn(move || write_lines(to_write, stdin))?;
        let (pieces, output) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new()
            .spawn(move || read_pieces(stdout, |piece| pieces.send(piece.to_vec()).is_ok()))?;
        let last_of_stderr = Arc::default();
        let stderr_reader = thread::Builder::new().spawn({
            let (last, log) = (Arc::downgrade(&last_of_stderr), log.clone());
            move || read_stderr(stderr, &last, &log)
        })?;
        Ok(Process {
            child,
            watchdog,
            exited_at: None,
            line_end,
            input,
            output,
            lines: Lines::default(),
            sent: LastLines::default(),
            received: LastLines::default(),
            stderr: last_of_stderr,
            stderr_reader,
            log: log.clone(),
        })
    }

    /// Forgets what was sent and received so far, so that a forfeit tells of one question only.
    pub fn begin_exchange(&mut self) {
        self.sent = LastLines::default();
        self.received = LastLines::default();
    }

    /// Queues a line for the program. If it has gone, [`receive`](Process::receive) says so.
    pub fn send(&mut self, line: impl Display) {
        let line = line.to_string();
        self.log.sent(&line);
        let _ = self.input.send(format!("{line}{}", self.line_end));
        self.sent.push(line);
    }

    /// The program's next line that is not blank, trimmed.
    pub fn receive(&mut self, patience: &mut Patience) -> Result<String, Silence> {
        while !patience.has_run_out() {
            if let Some(line) = self.next_line() {
                return Ok(line);
            }
            match self.output.recv_timeout(POLL_INTERVAL) {
                Ok(piece) => self.lines.push(&piece),
                Err(RecvTimeoutError::Timeout) if !self.is_long_gone() => {}
                Err(_) => {
                    self.lines.end_line();
                    return self.next_line().ok_or_else(|| Silence::Ended(self.exit_status()));
                }
            }
        }
        Err(Silence::Late(patience.allowed()))
    }

    /// The lines that have arrived and have not been received, with no wait for more.
    pub fn waiting_lines(&mut self) -> impl Iterator<Item = String> {
        for piece in self.output.try_iter().take(BACKLOG) {
            self.lines.push(&piece);
        }
        iter::from_fn(|| self.next_line())
    }

    /// Ends a program that gave no answer, and says why it loses.
    pub fn forfeit_for_silence(mut self, silence: Silence) -> Forfeit {
        let advice = if self.lines.is_within_line() { END_THE_LINE } else { FLUSH };
        self.lines.end_line();
        self.next_line();
        let forfeit = match silence {
            Silence::Ended(Some(status)) => {
                self.forfeit(format!("it has stopped running ({status})"))
            }
            Silence::Ended(None) => self.forfeit("it has closed its output".to_owned()),
            Silence::Late(waited) => {
                let reason = format!("it gave no answer within {:.1} s", waited.as_secs_f64());
                Forfeit { kind: ForfeitKind::Late, advice: Some(advice), ..self.forfeit(reason) }
            }
        };
        Forfeit { answer: None, ..forfeit }
    }

    /// Ends a program that loses for its last line, and gathers what its author needs to mend it.
    pub fn forfeit(mut self, reason: String) -> Forfeit {
        self.kill();
        wait_until(|| self.stderr_reader.is_finished());
        let stderr = self.stderr.lock().unwrap_or_else(PoisonError::into_inner).take();
        let exchange = Exchange { sent: self.sent.take(), received: self.received.take(), stderr };
        let answer = exchange.received.last().cloned();
        Forfeit { answer, exchange: Some(Box::new(exchange)), ..reason.into() }
    }

    fn next_line(&mut self) -> Option<String> {
        let line = self.lines.pop()?.trim().to_owned();
        self.log.received(&line);
        self.received.push(line.clone());
        Some(line)
    }

    /// Whether the program exited so long ago that all of its output must have arrived.
    fn is_long_gone(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
            && self.exited_at.get_or_insert_with(Instant::now).elapsed() >= ENDING
    }

    /// How the program ended, which is known a moment after its output has closed.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        wait_until(|| !matches!(self.child.try_wait(), Ok(None)));
        self.child.try_wait().ok().flatten()
    }

    fn kill(&mut self) {
        let _ = self.child.kill();
        self.watchdog.kill_group();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if self.log.is_kept() {
            wait_until(|| self.stderr_reader.is_finished());
        }
    }
}

/// Waits for something that happens as a program ends, but no longer than [`ENDING`].
fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() && start.elapsed() < ENDING {
        thread::sleep(Duration::from_micros(100));
    }
}

fn write_lines(lines: Receiver<String>, mut stdin: ChildStdin) -> io::Result<()> {
    for line in lines {
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Hands `take` each piece of output as it arrives, until the pipe ends or `take` returns false.
fn read_pieces(pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut pipe = BufReader::new(pipe);
    while let Ok(piece) = pipe.fill_buf()
        && !piece.is_empty()
        && take(piece)
    {
        let length = piece.len();
        pipe.consume(length);
    }
}

/// Logs the lines of `stderr` and keeps the last of them, for as long as the process is held.
fn read_stderr(stderr: ChildStderr, last: &Weak<Mutex<LastLines>>, log: &Log) {
    let keep = |lines: &mut Lines| {
        let Some(last) = last.upgrade() else { return false };
        while let Some(line) = lines.pop() {
            log.stderr(&line);
            last.lock().unwrap_or_else(PoisonError::into_inner).push(line);
        }
        true
    };
    let mut lines = Lines::default();
    read_pieces(stderr, |piece| {
        lines.push(piece);
        keep(&mut lines)
    });
    lines.end_line();
    keep(&mut lines);
}

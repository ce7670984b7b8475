//! The keyboard, signals and job control of Unix.

use std::{
    io,
    os::fd::{AsFd, BorrowedFd},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use nix::sys::{
    select::{FdSet, select},
    time::{TimeVal, TimeValLike},
};
use rustix::{
    io::Errno,
    process::{self, Signal},
};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

use super::decode::Decoder;
use crate::{
    tasks::InboxSender,
    tui::events::{TerminalEvent, without_bounce},
};

/// The pause between checks while the process is in the background. It is long enough for a
/// signal that was sent together with SIGCONT to arrive.
const BACKGROUND_PAUSE: Duration = Duration::from_millis(100);

/// Stops and resumes the process as a job of the user's shell.
pub struct JobControl {
    has_quit_signal: Arc<AtomicBool>,
}

impl JobControl {
    /// Turns signals into events.
    pub fn watch(post: InboxSender<TerminalEvent>) -> io::Result<JobControl> {
        let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
        let mut signals = signal_hook::iterator::Signals::new(caught)?;
        let job = JobControl { has_quit_signal: Arc::default() };
        let has_quit_signal = job.has_quit_signal.clone();
        thread::spawn(move || {
            for signal in signals.forever() {
                let event = match signal {
                    SIGCONT => TerminalEvent::Continued,
                    SIGTSTP => TerminalEvent::Stop,
                    SIGWINCH => TerminalEvent::Wake,
                    _ => {
                        has_quit_signal.store(true, Ordering::Relaxed);
                        TerminalEvent::Quit
                    }
                };
                if !post.send(event) {
                    break;
                }
            }
        });
        Ok(job)
    }

    /// Does what Ctrl-Z would in cooked mode. [`TerminalEvent::Stop`] follows.
    pub fn suspend(&self) -> io::Result<()> {
        Ok(process::kill_current_process_group(Signal::TSTP)?)
    }

    /// Stops the process, and returns true once it has been continued. If there is no shell
    /// that could continue the process, it returns false without stopping.
    pub fn stop(&self) -> io::Result<bool> {
        let has_shell = process::getsid(None)? != process::getpgrp();
        if has_shell {
            signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
        }
        Ok(has_shell)
    }

    /// Stays stopped until the job is in the foreground, and then returns true. Returns false
    /// if a signal to quit comes first.
    pub fn await_foreground(&self) -> io::Result<bool> {
        while !is_in_foreground() {
            thread::sleep(BACKGROUND_PAUSE);
            if self.has_quit_signal.load(Ordering::Relaxed) {
                return Ok(false);
            }
            self.stop()?;
        }
        Ok(true)
    }
}

/// Whether the process may use the terminal. Using it from the background would stop the process.
pub fn is_in_foreground() -> bool {
    match rustix::termios::tcgetpgrp(io::stdin()) {
        Ok(foreground_group) => foreground_group == process::getpgrp(),
        Err(_) => true,
    }
}

/// Reads the keyboard and the mouse until the terminal closes.
pub fn read_input(post: &InboxSender<TerminalEvent>) -> io::Result<()> {
    let stdin = io::stdin();
    let mut decoder = Decoder::default();
    let mut bytes = [0; 4096];
    loop {
        let events = match read_within(stdin.as_fd(), &mut bytes, decoder.timeout()) {
            Ok(None) => decoder.time_out(),
            Ok(Some(0)) | Err(Errno::IO) => return Ok(()),
            Ok(Some(count)) => decoder.feed(&bytes[..count]),
            Err(Errno::INTR | Errno::AGAIN) => continue,
            Err(errno) => return Err(errno.into()),
        };
        for event in without_bounce(events) {
            if !post.send(event) {
                return Ok(());
            }
        }
    }
}

/// Reads into `bytes`, and returns how many came, or `None` if `timeout` passed first. In the
/// background it reads nothing, and asks for another try with [`Errno::AGAIN`].
fn read_within(
    input: BorrowedFd<'_>,
    bytes: &mut [u8],
    timeout: Option<Duration>,
) -> Result<Option<usize>, Errno> {
    if !await_input(input, timeout)? {
        return Ok(None);
    }
    if !is_in_foreground() {
        thread::sleep(BACKGROUND_PAUSE);
        return Err(Errno::AGAIN);
    }
    rustix::io::read(input, bytes).map(Some)
}

/// Returns true if input came within `timeout`. On macOS `poll` does not work for `/dev/tty`,
/// but `select` does.
fn await_input(input: BorrowedFd<'_>, timeout: Option<Duration>) -> Result<bool, Errno> {
    let mut readable = FdSet::new();
    readable.insert(input);
    let mut timeout = timeout.map(|gap| TimeVal::milliseconds(gap.as_millis() as i64));
    match select(None, &mut readable, None, None, &mut timeout) {
        Ok(count) => Ok(count > 0),
        Err(errno) => Err(Errno::from_raw_os_error(errno as i32)),
    }
}

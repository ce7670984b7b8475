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
    tasks::Post,
    tui::events::{Event, without_bounce},
};

/// Long enough for a signal that was sent with SIGCONT to arrive.
const MOMENT: Duration = Duration::from_millis(100);

pub struct Job {
    is_told_to_quit: Arc<AtomicBool>,
}

impl Job {
    /// Turns signals into events.
    pub fn watch(post: Post<Event>) -> io::Result<Job> {
        let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
        let mut signals = signal_hook::iterator::Signals::new(caught)?;
        let job = Job { is_told_to_quit: Arc::default() };
        let is_told_to_quit = job.is_told_to_quit.clone();
        thread::spawn(move || {
            signals.forever().all(|signal| {
                post.send(match signal {
                    SIGCONT => Event::Continued,
                    SIGTSTP => Event::Stop,
                    SIGWINCH => Event::Wake,
                    _ => {
                        is_told_to_quit.store(true, Ordering::Relaxed);
                        Event::Quit
                    }
                })
            })
        });
        Ok(job)
    }

    /// Does what Ctrl-Z would in cooked mode. [`Event::Stop`] follows.
    pub fn suspend(&self) -> io::Result<()> {
        Ok(process::kill_current_process_group(Signal::TSTP)?)
    }

    /// Returns when the process is let go on. With no shell to do that, it does not stop, and says so.
    pub fn stop(&self) -> io::Result<bool> {
        match process::getsid(None)? == process::getpgrp() {
            true => Ok(false),
            false => signal_hook::low_level::emulate_default_handler(SIGTSTP).map(|()| true),
        }
    }

    /// Stays stopped until the job is in the foreground, and says so, or is told to quit.
    pub fn await_foreground(&self) -> io::Result<bool> {
        while !is_in_foreground() {
            thread::sleep(MOMENT);
            if self.is_told_to_quit.load(Ordering::Relaxed) {
                return Ok(false);
            }
            self.stop()?;
        }
        Ok(true)
    }
}

/// Using the terminal from the background would stop the process.
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).map_or(true, |group| group == process::getpgrp())
}

/// Reads the keyboard and the mouse until the terminal closes.
pub fn read_input(post: &Post<Event>) -> io::Result<()> {
    let (stdin, mut decoder, mut bytes) = (io::stdin(), Decoder::default(), [0; 4096]);
    loop {
        let events = match await_input(stdin.as_fd(), decoder.patience()) {
            Ok(false) => decoder.silence(),
            Ok(_) if !is_in_foreground() => {
                thread::sleep(MOMENT);
                continue;
            }
            ready => match ready.and_then(|_| rustix::io::read(&stdin, &mut bytes)) {
                Ok(0) | Err(Errno::IO) => return Ok(()),
                Err(Errno::INTR | Errno::AGAIN) => continue,
                count => decoder.feed(&bytes[..count?]),
            },
        };
        if !without_bounce(events).into_iter().all(|event| post.send(event)) {
            return Ok(());
        }
    }
}

/// Says whether input came in time. On macOS `poll` does not work for `/dev/tty`, but `select` does.
fn await_input(input: BorrowedFd<'_>, patience: Option<Duration>) -> Result<bool, Errno> {
    let mut readable = FdSet::new();
    readable.insert(input);
    let mut timeout = patience.map(|gap| TimeVal::milliseconds(gap.as_millis() as i64));
    match select(None, &mut readable, None, None, &mut timeout) {
        Ok(count) => Ok(count > 0),
        Err(errno) => Err(Errno::from_raw_os_error(errno as i32)),
    }
}

//! Takes the terminal, and gives it back as it was however the program ends.

#[cfg(unix)]
mod decode;
mod paint;
// It is built everywhere, so that a change on Unix cannot break it unnoticed.
#[cfg_attr(unix, allow(dead_code))]
mod portable;
#[cfg(unix)]
mod unix;

use std::{
    io::{self, Write},
    thread,
};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    style::Print,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

#[cfg(not(unix))]
use self::portable as system;
#[cfg(unix)]
use self::unix as system;
use super::events::Event;
use crate::tasks::Inbox;

/// No real window is larger. One that claims to be is drawn within this.
const LARGEST: Size = Size::new(600, 200);
/// Another program may have left the keypad and the arrows in application mode.
const NUMERIC_KEYPAD: &str = "\x1b>\x1b[?1l";
/// Drags are wanted, but every move of the pointer would wake the program.
const NO_HOVER: &str = "\x1b[?1003l\x1b[?1002h";

pub struct Terminal {
    job: system::Job,
    mouse: bool,
    /// What the screen shows, while the program has the terminal.
    shown: Option<Buffer>,
}

impl Terminal {
    /// From now on, input and signals come to `inbox`.
    pub fn open(mouse: bool, inbox: &Inbox<Event>) -> io::Result<Terminal> {
        // Signals are caught first, so that none can leave the terminal half set up.
        let job = system::Job::watch(inbox.post())?;
        let mut terminal = Terminal { job, mouse, shown: None };
        terminal.reclaim()?;
        let post = inbox.post();
        thread::spawn(move || {
            post.send(system::read_input(&post).map_or_else(Event::Failed, |()| Event::Quit))
        });
        Ok(terminal)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let Some(shown) = &mut self.shown else { return Ok(()) };
        let (width, height) = terminal::size()?;
        let mut next =
            Buffer::empty(Rect::new(0, 0, width.min(LARGEST.width), height.min(LARGEST.height)));
        let mut output = io::stdout().lock();
        if shown.area != next.area {
            crossterm::queue!(output, Clear(ClearType::All))?;
            *shown = next.clone();
        }
        render(&mut next);
        output.write_all(paint::changes(shown, &next).as_bytes())?;
        *shown = next;
        output.flush()
    }

    /// Sets every mode afresh, and makes the next frame a full redraw.
    pub fn reclaim(&mut self) -> io::Result<()> {
        self.shown = self.job.await_foreground()?.then(Buffer::default);
        if self.shown.is_none() {
            return Ok(());
        }
        // crossterm skips `enable` while it believes that raw mode is on, but a
        // shell may have changed the mode while the program was stopped.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Print(NUMERIC_KEYPAD))?;
        // The old Windows console has no bracketed paste, and the game runs without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let is_wanted = std::mem::take(&mut self.mouse);
        self.take_mouse(is_wanted)
    }

    pub fn take_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, is_wanted), is_wanted, &self.shown) {
            (false, true, Some(_)) => execute!(
                io::stdout(),
                EnableMouseCapture,
                Print(if cfg!(unix) { NO_HOVER } else { "" })
            ),
            (true, false, Some(_)) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    pub fn ring(&self) -> io::Result<()> {
        execute!(io::stdout(), Print('\x07'))
    }

    /// For Ctrl-Z, which stops the whole job.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.release();
        self.job.suspend()
    }

    /// Hands the terminal to the shell. [`Event::Continued`] follows after `fg`.
    pub fn stop(&mut self) -> io::Result<()> {
        self.release();
        if self.job.stop()? { Ok(()) } else { self.reclaim() }
    }

    fn release(&mut self) {
        if self.shown.take().is_some() && system::is_in_foreground() {
            restore();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}

/// Every step is tried, whether or not the one before it worked.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

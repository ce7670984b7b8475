//! Takes the terminal, and gives it back as it was however the program ends.

#[cfg(unix)]
mod decode;
mod paint;
// This module is built on every platform, so that a change on Unix cannot break it unnoticed.
#[cfg_attr(unix, allow(dead_code))]
mod portable;
#[cfg(unix)]
mod unix;

use std::{
    io::{self, Write},
    thread,
};

use crossterm::{
    clipboard::CopyToClipboard,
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
use super::events::TerminalEvent;
use crate::tasks::Inbox;

/// No real window is larger. A window that claims to be larger is drawn at this size.
const LARGEST_WINDOW: Size = Size::new(600, 200);
/// Takes the keypad and the arrows out of application mode, where another program may have
/// left them.
const NUMERIC_KEYPAD: &str = "\x1b>\x1b[?1l";
/// Asks for the pointer's moves only during a drag, since each move wakes the program.
const NO_HOVER: &str = "\x1b[?1003l\x1b[?1002h";

pub struct Terminal {
    job: system::JobControl,
    wants_mouse: bool,
    /// What the screen shows. It is `None` while the program does not have the terminal.
    shown: Option<Buffer>,
}

impl Terminal {
    /// Takes the terminal, and sends its input and the signals to `inbox`.
    pub fn open(mouse: bool, inbox: &Inbox<TerminalEvent>) -> io::Result<Terminal> {
        // Signals are caught first, so that none can leave the terminal half set up.
        let job = system::JobControl::watch(inbox.post())?;
        let mut terminal = Terminal { job, wants_mouse: mouse, shown: None };
        terminal.reclaim()?;
        let post = inbox.post();
        thread::spawn(move || {
            let last_event = match system::read_input(&post) {
                Ok(()) => TerminalEvent::Quit,
                Err(error) => TerminalEvent::Failed(error),
            };
            post.send(last_event);
        });
        Ok(terminal)
    }

    /// Lets `render` fill a frame, and prints what differs from the frame before.
    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let Some(shown) = &mut self.shown else { return Ok(()) };
        let (width, height) = terminal::size()?;
        let mut next = Buffer::empty(Rect::new(
            0,
            0,
            width.min(LARGEST_WINDOW.width),
            height.min(LARGEST_WINDOW.height),
        ));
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
        if !self.job.await_foreground()? {
            self.shown = None;
            return Ok(());
        }
        self.shown = Some(Buffer::default());
        // crossterm skips `enable` while it believes that raw mode is on, but a
        // shell may have changed the mode while the program was stopped.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Print(NUMERIC_KEYPAD))?;
        // The old Windows console has no bracketed paste, and the game runs without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.wants_mouse {
            capture_mouse()?;
        }
        Ok(())
    }

    /// Turns the capture of the mouse on or off.
    pub fn set_mouse_capture(&mut self, is_wanted: bool) -> io::Result<()> {
        let has_changed = self.wants_mouse != is_wanted;
        self.wants_mouse = is_wanted;
        if !has_changed || self.shown.is_none() {
            return Ok(());
        }
        if is_wanted { capture_mouse() } else { execute!(io::stdout(), DisableMouseCapture) }
    }

    pub fn ring(&self) -> io::Result<()> {
        execute!(io::stdout(), Print('\x07'))
    }

    /// Asks the terminal to put `text` on the clipboard. Not every terminal does, and none says.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Handles Ctrl-Z, which stops every process of the shell's job.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.release();
        self.job.suspend()
    }

    /// Stops this process, and hands the terminal to the shell.
    /// [`TerminalEvent::Continued`] follows after `fg`.
    pub fn stop(&mut self) -> io::Result<()> {
        self.release();
        let has_stopped = self.job.stop()?;
        if has_stopped { Ok(()) } else { self.reclaim() }
    }

    fn release(&mut self) {
        let had_terminal = self.shown.take().is_some();
        if had_terminal && system::is_in_foreground() {
            restore();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}

fn capture_mouse() -> io::Result<()> {
    execute!(io::stdout(), EnableMouseCapture, Print(if cfg!(unix) { NO_HOVER } else { "" }))
}

/// Puts the terminal's modes back. Every step is tried, whether or not the one before it worked.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

//! Everything that wakes the loop, gathered into one channel.

use std::{io, thread, time::Duration};

use crossterm::event::{
    self, Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::{
    keys::{Code, Key},
    tasks::{Inbox, Post},
};

#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Event {
    /// With the character that it types, in its own case.
    Key(Key, Option<char>),
    Paste(String),
    Click(Position),
    /// The window has a new size, or a worker has a result.
    Wake,
    Suspend,
    /// The process was stopped and has been let go on.
    Continued,
    Quit,
    Failed(io::Error),
}

/// Reads the keyboard and the mouse on a thread of their own.
pub fn watch_input(sender: Post<Event>) {
    thread::spawn(move || {
        loop {
            let events = match read_burst() {
                Ok(burst) => burst.into_iter().filter_map(translate).collect(),
                Err(error) => {
                    sender.send(Event::Failed(error));
                    return;
                }
            };
            if Vec::into_iter(events).any(|event| !sender.send(event)) {
                return;
            }
        }
    });
}

/// Waits for input. A second Enter that comes with the first, before a frame
/// could be seen, is dropped: it would act on a screen the player never saw.
fn read_burst() -> io::Result<Vec<Raw>> {
    let confirms = |event: &Raw| matches!(event, Raw::Key(key) if matches!(key.code, KeyCode::Enter | KeyCode::Char(' ')));
    let mut burst = vec![event::read()?];
    while burst.last().is_some_and(confirms) && event::poll(Duration::from_micros(200))? {
        burst.push(event::read()?);
        burst.dedup();
    }
    Ok(burst)
}

/// Key releases, key repeats and mouse motion mean nothing here.
fn translate(raw: Raw) -> Option<Event> {
    match raw {
        Raw::Key(key) if key.kind == KeyEventKind::Press => Some(match key_of(key)? {
            Key::INTERRUPT => Event::Quit,
            Key::SUSPEND => Event::Suspend,
            own => Event::Key(own, own.character().and(key.code.as_char())),
        }),
        Raw::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Event::Click(Position::new(mouse.column, mouse.row)))
        }
        Raw::Paste(text) => Some(Event::Paste(text)),
        Raw::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

fn key_of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    let code = match code {
        KeyCode::Char(c) => Code::Char(c),
        KeyCode::F(number) => Code::F(number),
        KeyCode::Tab if modifiers.contains(KeyModifiers::SHIFT) => Code::BackTab,
        KeyCode::Tab => Code::Tab,
        KeyCode::BackTab => Code::BackTab,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Insert => Code::Insert,
        KeyCode::Delete => Code::Delete,
        KeyCode::Backspace => Code::Backspace,
        _ => return None,
    };
    let [ctrl, alt] = [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| modifiers.contains(it));
    Some(Key::new(code, ctrl, alt))
}

/// Turns signals, and the closing of the terminal, into events.
#[cfg(unix)]
pub fn watch_process(inbox: &Inbox<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let (on_signal, on_hangup) = (inbox.post(), inbox.post());
    thread::spawn(move || {
        let event = |signal| if signal == SIGCONT { Event::Continued } else { Event::Quit };
        signals.forever().all(|signal| on_signal.send(event(signal)))
    });
    // A closed terminal need not send SIGHUP, and crossterm's read then spins
    // without returning. Polling for no event at all sleeps until the hang-up.
    thread::spawn(move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            on_hangup.send(Event::Quit);
        }
    });
    Ok(())
}

/// Windows ends a console's programs when the console closes.
#[cfg(not(unix))]
pub fn watch_process(_: &Inbox<Event>) -> io::Result<()> {
    Ok(())
}

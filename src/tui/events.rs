//! Everything that wakes the loop, gathered into one channel.

use std::{io, sync::mpsc::Sender, thread, time::Duration};

use crossterm::event::{self, Event as Raw, KeyCode, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::store::Key;

#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Event {
    Key(Key),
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
pub fn watch_input(sender: &Sender<Event>) {
    let sender = sender.clone();
    thread::spawn(move || {
        loop {
            let events = match read_burst() {
                Ok(burst) => burst.into_iter().filter_map(translate).collect(),
                Err(error) => return drop(sender.send(Event::Failed(error))),
            };
            if Vec::into_iter(events).any(|event| sender.send(event).is_err()) {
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

/// Pastes, key releases, key repeats and mouse motion mean nothing here.
fn translate(raw: Raw) -> Option<Event> {
    match raw {
        Raw::Key(key) if key.kind == KeyEventKind::Press => Some(match Key::from(key) {
            Key::INTERRUPT => Event::Quit,
            Key::SUSPEND => Event::Suspend,
            key => Event::Key(key),
        }),
        Raw::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Event::Click(Position::new(mouse.column, mouse.row)))
        }
        Raw::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

/// Turns signals, and the closing of the terminal, into events.
#[cfg(unix)]
pub fn watch_process(sender: &Sender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let (on_signal, on_hangup) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        let event = |signal| if signal == SIGCONT { Event::Continued } else { Event::Quit };
        signals.forever().try_for_each(|signal| on_signal.send(event(signal)).map_err(drop))
    });
    // A closed terminal need not send SIGHUP, and crossterm's read then spins
    // without returning. Polling for no event at all sleeps until the hang-up.
    thread::spawn(move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = on_hangup.send(Event::Quit);
        }
    });
    Ok(())
}

/// Windows ends a console's programs when the console closes.
#[cfg(not(unix))]
pub fn watch_process(_: &Sender<Event>) -> io::Result<()> {
    Ok(())
}

//! Everything that wakes the loop.

use std::io;

use ratatui::layout::Position;

use crate::{
    keys::{Key, KeyCode},
    text::with_unix_line_ends,
};

#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum TerminalEvent {
    /// A key, with the character that it types, in upper or lower case as it was typed.
    Key(Key, Option<char>),
    Paste(String),
    Click(Position),
    /// The pointer has moved with its button down.
    Drag(Position),
    /// The window has a new size, a task has a result, or a deadline has come.
    Wake,
    /// Ctrl-Z.
    Suspend,
    /// The process has been told to stop.
    Stop,
    /// The process was stopped and has been let go on.
    Continued,
    Quit,
    Failed(io::Error),
}

impl TerminalEvent {
    pub fn pasted(text: String) -> TerminalEvent {
        TerminalEvent::Paste(with_unix_line_ends(text.into()).into_owned())
    }

    pub fn pressed(code: KeyCode, ctrl: bool, alt: bool) -> TerminalEvent {
        match (Key::new(code, ctrl, alt), code) {
            (Key::INTERRUPT, _) => TerminalEvent::Quit,
            (Key::SUSPEND, _) => TerminalEvent::Suspend,
            (key, KeyCode::Char(c)) => TerminalEvent::Key(key, key.character().and(Some(c))),
            (key, _) => TerminalEvent::Key(key, None),
        }
    }
}

/// Drops a second Enter that came with the first, before a frame could be seen:
/// it would act on a screen that the player never saw.
pub fn without_bounce(mut burst: Vec<TerminalEvent>) -> Vec<TerminalEvent> {
    let confirming = [KeyCode::Enter, KeyCode::Char(' ')].map(|code| Key::new(code, false, false));
    burst.dedup_by(|event, previous| match (event, previous) {
        (TerminalEvent::Key(key, _), TerminalEvent::Key(previous, _)) => {
            key == previous && confirming.contains(key)
        }
        _ => false,
    });
    burst
}

//! The keyboard on systems other than Unix, through crossterm. Windows has no job
//! control, and ends a console's programs when the console closes.

use std::{io, time::Duration};

use crossterm::event::{
    self, Event as RawEvent, KeyCode as RawKeyCode, KeyEvent, KeyEventKind, KeyModifiers,
    MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::{
    keys::{Key, KeyCode},
    tasks::InboxSender,
    tui::events::{TerminalEvent, without_bounce},
};

/// Keys that come closer together than this were not typed one by one.
const BURST_GAP: Duration = Duration::from_millis(2);
/// A long paste comes in pieces, at most this far apart.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// Stands in for the job control of Unix. The program is never stopped, and is always in
/// the foreground.
pub struct JobControl(InboxSender<TerminalEvent>);

impl JobControl {
    pub fn watch(post: InboxSender<TerminalEvent>) -> io::Result<JobControl> {
        Ok(JobControl(post))
    }

    pub fn suspend(&self) -> io::Result<()> {
        self.0.send(TerminalEvent::Continued);
        Ok(())
    }

    /// Returns false, since the process cannot be stopped.
    pub fn stop(&self) -> io::Result<bool> {
        Ok(false)
    }

    /// Returns true at once, since the process is in the foreground.
    pub fn await_foreground(&self) -> io::Result<bool> {
        Ok(true)
    }
}

/// Whether the process may use the terminal, which is always so here.
pub fn is_in_foreground() -> bool {
    true
}

/// Reads the keyboard and the mouse until the inbox is dropped.
pub fn read_input(post: &InboxSender<TerminalEvent>) -> io::Result<()> {
    loop {
        let next = |timeout| if event::poll(timeout)? { event::read().map(Some) } else { Ok(None) };
        for event in read_burst(event::read()?, next)? {
            if !post.send(event) {
                return Ok(());
            }
        }
    }
}

/// `first` and the events that come with it. `next` returns an event if one comes within a timeout.
///
/// The Windows console does not mark a paste, but presses its keys one after another.
/// Nobody types that fast, so such keys are taken for a paste, and never for commands.
fn read_burst(
    first: RawEvent,
    mut next: impl FnMut(Duration) -> io::Result<Option<RawEvent>>,
) -> io::Result<Vec<TerminalEvent>> {
    let mut events = Vec::new();
    let mut text = String::new();
    let mut has_visible_character = false;
    let mut is_paste = false;
    let mut received = Some(first);
    while let Some(raw) = received {
        if let Some(event) = translate(raw) {
            if let Some(c) = pasted_character(&event) {
                has_visible_character |= !c.is_whitespace();
                // A paste has at least two characters, and is not all white space.
                is_paste = has_visible_character && !text.is_empty();
                text.push(c);
            }
            events.push(event);
        }
        received = next(if is_paste { PASTE_GAP } else { BURST_GAP })?;
    }
    if is_paste {
        events.retain(|event| pasted_character(event).is_none());
        events.push(TerminalEvent::Paste(text));
    }
    Ok(without_bounce(events))
}

/// The character that `event` stands for if it is part of a paste.
fn pasted_character(event: &TerminalEvent) -> Option<char> {
    let TerminalEvent::Key(key, typed) = event else { return None };
    let is = |code| *key == Key::new(code, false, false);
    if is(KeyCode::Enter) {
        Some('\n')
    } else if is(KeyCode::Tab) {
        Some(' ')
    } else {
        *typed
    }
}

fn translate(raw: RawEvent) -> Option<TerminalEvent> {
    match raw {
        RawEvent::Key(key) if key.kind == KeyEventKind::Press => translate_key(key),
        RawEvent::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(TerminalEvent::Click(at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(TerminalEvent::Drag(at)),
                _ => None,
            }
        }
        RawEvent::Paste(text) => Some(TerminalEvent::pasted(text)),
        RawEvent::Resize(..) => Some(TerminalEvent::Wake),
        _ => None,
    }
}

fn translate_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<TerminalEvent> {
    let code = match code {
        RawKeyCode::Char(c) => KeyCode::Char(c),
        RawKeyCode::F(number) => KeyCode::F(number),
        RawKeyCode::Tab if modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
        RawKeyCode::Tab => KeyCode::Tab,
        RawKeyCode::BackTab => KeyCode::BackTab,
        RawKeyCode::Up => KeyCode::Up,
        RawKeyCode::Down => KeyCode::Down,
        RawKeyCode::Left => KeyCode::Left,
        RawKeyCode::Right => KeyCode::Right,
        RawKeyCode::Enter => KeyCode::Enter,
        RawKeyCode::Esc => KeyCode::Esc,
        RawKeyCode::Home => KeyCode::Home,
        RawKeyCode::End => KeyCode::End,
        RawKeyCode::PageUp => KeyCode::PageUp,
        RawKeyCode::PageDown => KeyCode::PageDown,
        RawKeyCode::Insert => KeyCode::Insert,
        RawKeyCode::Delete => KeyCode::Delete,
        RawKeyCode::Backspace => KeyCode::Backspace,
        _ => return None,
    };
    let ctrl = modifiers.contains(KeyModifiers::CONTROL);
    let alt = modifiers.contains(KeyModifiers::ALT);
    // Windows reports AltGr as Ctrl and Alt. No layout needs AltGr for a plain letter or digit.
    let is_alt_gr = ctrl && alt && matches!(code, KeyCode::Char(c) if !c.is_ascii_alphanumeric());
    Some(TerminalEvent::pressed(code, ctrl && !is_alt_gr, alt && !is_alt_gr))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A press and its release, as the Windows console gives them.
    fn stroke(code: RawKeyCode, modifiers: KeyModifiers) -> [RawEvent; 2] {
        [KeyEventKind::Press, KeyEventKind::Release]
            .map(|kind| RawEvent::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }

    /// What is read of `text`, if its keys come so many milliseconds apart.
    fn read(text: &str, gap: impl Fn(usize) -> u64, modifiers: KeyModifiers) -> String {
        let code = |c| if c == '\r' { RawKeyCode::Enter } else { RawKeyCode::Char(c) };
        let strokes = text
            .chars()
            .enumerate()
            .flat_map(|(index, c)| [gap(index), 0].into_iter().zip(stroke(code(c), modifiers)));
        let mut raws = strokes.peekable();
        let mut names = Vec::new();
        while let Some((_, first)) = raws.next() {
            let next = |timeout| {
                Ok(raws
                    .next_if(|&(gap, _)| Duration::from_millis(gap) <= timeout)
                    .map(|(_, raw)| raw))
            };
            names.extend(read_burst(first, next).unwrap().into_iter().map(|event| match event {
                TerminalEvent::Key(_, Some(typed)) => typed.to_string(),
                TerminalEvent::Key(key, None) => key.to_string(),
                other => format!("{other:?}"),
            }));
        }
        names.join(" ")
    }

    #[test]
    fn a_paste_is_never_read_as_commands_and_fast_typing_is_never_a_paste() {
        let plain = KeyModifiers::NONE;
        assert_eq!(read("1,1\rq\r", |_| 0, plain), "Paste(\"1,1\\nq\\n\")");
        assert_eq!(read("gyq", |index| if index == 2 { 50 } else { 0 }, plain), "Paste(\"gyq\")");
        assert_eq!(read("1,1\rq", |_| 15, plain), "1 , 1 enter q");
        assert_eq!(read("\r\r", |_| 0, plain), "enter");
    }

    #[test]
    fn alt_gr_types_its_character_and_ctrl_alt_stays_a_key() {
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(read("#[ąk", |_| 200, both), "# [ ą ctrl-alt-k");
        assert_eq!(read("c", |_| 200, KeyModifiers::CONTROL), "Quit");
    }
}

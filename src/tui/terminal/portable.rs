//! The keyboard on systems other than Unix, through crossterm. Windows has no job
//! control, and ends a console's programs when the console closes.

use std::{io, time::Duration};

use crossterm::event::{
    self, Event as RawEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton,
    MouseEventKind,
};
use ratatui::layout::Position;

use crate::{
    keys::{Code, Key},
    tasks::Post,
    tui::events::{Event, without_bounce},
};

/// Keys that come closer together than this were not typed one by one.
const BURST_GAP: Duration = Duration::from_millis(2);
/// A long paste comes in pieces, at most this far apart.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// Stands in for the job control of Unix. The program is never stopped, and is always in
/// the foreground.
pub struct JobControl(Post<Event>);

impl JobControl {
    pub fn watch(post: Post<Event>) -> io::Result<JobControl> {
        Ok(JobControl(post))
    }

    pub fn suspend(&self) -> io::Result<()> {
        self.0.send(Event::Continued);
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
pub fn read_input(post: &Post<Event>) -> io::Result<()> {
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
) -> io::Result<Vec<Event>> {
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
                text.push(if c.is_whitespace() { ' ' } else { c });
            }
            events.push(event);
        }
        received = next(if is_paste { PASTE_GAP } else { BURST_GAP })?;
    }
    if is_paste {
        events.retain(|event| pasted_character(event).is_none());
        events.push(Event::Paste(text));
    }
    Ok(without_bounce(events))
}

/// The character that `event` stands for if it is part of a paste.
fn pasted_character(event: &Event) -> Option<char> {
    let Event::Key(key, typed) = event else { return None };
    let is_white_space =
        [Code::Enter, Code::Tab].map(|code| Key::new(code, false, false)).contains(key);
    if is_white_space { Some(' ') } else { *typed }
}

fn translate(raw: RawEvent) -> Option<Event> {
    match raw {
        RawEvent::Key(key) if key.kind == KeyEventKind::Press => translate_key(key),
        RawEvent::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Event::Click(at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Event::Drag(at)),
                _ => None,
            }
        }
        RawEvent::Paste(text) => Some(Event::Paste(text)),
        RawEvent::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

fn translate_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Event> {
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
    let ctrl = modifiers.contains(KeyModifiers::CONTROL);
    let alt = modifiers.contains(KeyModifiers::ALT);
    // Windows reports AltGr as Ctrl and Alt. No layout needs AltGr for a plain letter or digit.
    let is_alt_gr = ctrl && alt && matches!(code, Code::Char(c) if !c.is_ascii_alphanumeric());
    Some(Event::pressed(code, ctrl && !is_alt_gr, alt && !is_alt_gr))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A press and its release, as the Windows console gives them.
    fn stroke(code: KeyCode, modifiers: KeyModifiers) -> [RawEvent; 2] {
        [KeyEventKind::Press, KeyEventKind::Release]
            .map(|kind| RawEvent::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }

    /// What is read of `text`, if its keys come so many milliseconds apart.
    fn read(text: &str, gap: impl Fn(usize) -> u64, modifiers: KeyModifiers) -> String {
        let code = |c| if c == '\r' { KeyCode::Enter } else { KeyCode::Char(c) };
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
                Event::Key(_, Some(typed)) => typed.to_string(),
                Event::Key(key, None) => key.to_string(),
                other => format!("{other:?}"),
            }));
        }
        names.join(" ")
    }

    #[test]
    fn a_paste_is_never_read_as_commands_and_fast_typing_is_never_a_paste() {
        let plain = KeyModifiers::NONE;
        assert_eq!(read("1,1\rq\r", |_| 0, plain), "Paste(\"1,1 q \")");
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

//! The keyboard where there is no Unix, through crossterm. Windows has no job
//! control, and ends a console's programs when the console closes.

use std::{io, time::Duration};

use crossterm::event::{
    self, Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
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

pub struct Job(Post<Event>);

impl Job {
    pub fn watch(post: Post<Event>) -> io::Result<Job> {
        Ok(Job(post))
    }

    pub fn suspend(&self) -> io::Result<()> {
        self.0.send(Event::Continued);
        Ok(())
    }

    pub fn stop(&self) -> io::Result<bool> {
        Ok(false)
    }

    pub fn await_foreground(&self) -> io::Result<bool> {
        Ok(true)
    }
}

pub fn is_in_foreground() -> bool {
    true
}

pub fn read_input(post: &Post<Event>) -> io::Result<()> {
    loop {
        let next =
            |patience| if event::poll(patience)? { event::read().map(Some) } else { Ok(None) };
        if !read_burst(event::read()?, next)?.into_iter().all(|event| post.send(event)) {
            return Ok(());
        }
    }
}

/// `first` and the events that come with it. `next` gives one if it comes in time.
///
/// The Windows console does not mark a paste, but presses its keys one after another.
/// Nobody types that fast, so such keys are taken for a paste, and never for commands.
fn read_burst(
    first: Raw,
    mut next: impl FnMut(Duration) -> io::Result<Option<Raw>>,
) -> io::Result<Vec<Event>> {
    let (mut events, mut text, mut keys) = (Vec::new(), String::new(), 0);
    let (mut raw, mut has_character) = (Some(first), false);
    let mut is_paste = false;
    while let Some(event) = raw.map(translate) {
        if let Some(typed) = event.as_ref().and_then(typed_by) {
            has_character |= !typed.is_whitespace();
            keys += 1;
            is_paste = has_character && keys > 1;
            text.push(if typed.is_whitespace() { ' ' } else { typed });
        }
        events.extend(event);
        raw = next(if is_paste { PASTE_GAP } else { BURST_GAP })?;
    }
    if is_paste {
        events.retain(|event| typed_by(event).is_none());
        events.push(Event::Paste(text));
    }
    Ok(without_bounce(events))
}

/// The character of a text that would come as `event`.
fn typed_by(event: &Event) -> Option<char> {
    let Event::Key(key, typed) = event else { return None };
    let is_blank = [Code::Enter, Code::Tab].map(|code| Key::new(code, false, false)).contains(key);
    typed.or(is_blank.then_some(' '))
}

fn translate(raw: Raw) -> Option<Event> {
    match raw {
        Raw::Key(key) if key.kind == KeyEventKind::Press => pressed(key),
        Raw::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Event::Click(at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Event::Drag(at)),
                _ => None,
            }
        }
        Raw::Paste(text) => Some(Event::Paste(text)),
        Raw::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

fn pressed(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Event> {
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
    // Windows reports AltGr as Ctrl and Alt. No layout needs it for a plain letter or digit.
    let is_alt_gr = ctrl && alt && matches!(code, Code::Char(c) if !c.is_ascii_alphanumeric());
    Some(Event::pressed(code, ctrl && !is_alt_gr, alt && !is_alt_gr))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A press and its release, as the Windows console gives them.
    fn stroke(code: KeyCode, modifiers: KeyModifiers) -> [Raw; 2] {
        [KeyEventKind::Press, KeyEventKind::Release]
            .map(|kind| Raw::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }

    /// What is read of `text`, if its keys come so many milliseconds apart.
    fn read(text: &str, gap: impl Fn(usize) -> u64, modifiers: KeyModifiers) -> String {
        let code = |c| if c == '\r' { KeyCode::Enter } else { KeyCode::Char(c) };
        let strokes = text
            .chars()
            .enumerate()
            .flat_map(|(index, c)| [gap(index), 0].into_iter().zip(stroke(code(c), modifiers)));
        let (mut raws, mut names) = (strokes.peekable(), Vec::new());
        while let Some((_, first)) = raws.next() {
            let next = |patience| {
                Ok(raws
                    .next_if(|&(gap, _)| Duration::from_millis(gap) <= patience)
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

//! The keyboard where there is no Unix, through crossterm. Windows has no job
//! control, and ends a console's programs when the console closes.

use std::{io, time::Duration};

use crossterm::event::{
    self, Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::{
    keys::Code,
    tasks::Post,
    tui::events::{Event, without_bounce},
};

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
        let mut burst = Vec::from_iter(translate(event::read()?));
        while event::poll(Duration::from_micros(200))? {
            burst.extend(translate(event::read()?));
        }
        if !without_bounce(burst).into_iter().all(|event| post.send(event)) {
            return Ok(());
        }
    }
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
    Some(Event::pressed(code, ctrl, alt))
}

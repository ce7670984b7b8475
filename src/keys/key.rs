//! A key with its modifiers: its name in the settings, and its label on the screen.

use std::{fmt, str::FromStr};

use crate::text::excerpt;

/// Each named key: its code, its name in the settings and its label on screen.
const NAMED: [(KeyCode, &str, &str); 16] = [
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::BackTab, "shift-tab", "Shift-Tab"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pageup", "PgUp"),
    (KeyCode::PageDown, "pagedown", "PgDn"),
    (KeyCode::Insert, "insert", "Ins"),
    (KeyCode::Delete, "delete", "Del"),
    (KeyCode::Backspace, "backspace", "Backspace"),
];

/// A key without its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    F(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Tab,
    BackTab,
    Esc,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    Backspace,
}

/// A key that can be bound. Letters have no case, so Caps Lock changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    ctrl: bool,
    alt: bool,
}

impl Key {
    pub const INTERRUPT: Key = Key { code: KeyCode::Char('c'), ctrl: true, alt: false };
    pub const SUSPEND: Key = Key { code: KeyCode::Char('z'), ctrl: true, alt: false };
    /// What some terminals send for Backspace.
    pub const OLD_ERASE: Key = Key { code: KeyCode::Char('h'), ctrl: true, alt: false };
    /// What erases a line of text, as in a shell. Outside a text it can be bound.
    pub const CLEAR: Key = Key { code: KeyCode::Char('u'), ctrl: true, alt: false };
    pub const ERASE: Key = Key { code: KeyCode::Backspace, ctrl: false, alt: false };

    pub fn new(code: KeyCode, ctrl: bool, alt: bool) -> Key {
        let code = if let KeyCode::Char(c) = code { caseless(c) } else { code };
        Key { code, ctrl, alt }
    }

    /// The character that this key types.
    pub fn character(self) -> Option<char> {
        match self.code {
            KeyCode::Char(c) if !self.ctrl && !self.alt => Some(c),
            _ => None,
        }
    }

    /// The reason why this key cannot be bound, or `None` if it can be.
    pub fn reserved_for(self) -> Option<&'static str> {
        match self {
            Key::INTERRUPT => Some("always quits"),
            Key::SUSPEND => Some("always suspends"),
            Key::ERASE | Key { code: KeyCode::Char('0'..='9' | ','), ctrl: false, alt: false } => {
                Some("is needed to type a move")
            }
            Key { code: KeyCode::Char('i' | 'm' | '['), ctrl: true, .. } => {
                Some("reaches a program as Tab, Enter or Esc")
            }
            _ => None,
        }
    }

    /// The key as a screen shows it.
    pub fn label(self) -> String {
        let ctrl = if self.ctrl { "Ctrl-" } else { "" };
        let alt = if self.alt { "Alt-" } else { "" };
        let (_, label) = self.code.name_and_label();
        format!("{ctrl}{alt}{label}")
    }
}

impl KeyCode {
    /// The key's name in the settings, and its label on a screen.
    fn name_and_label(self) -> (String, String) {
        if let Some((_, name, label)) = NAMED.into_iter().find(|&(code, ..)| code == self) {
            return (name.to_owned(), label.to_owned());
        }
        match self {
            KeyCode::F(number) => (format!("f{number}"), format!("F{number}")),
            KeyCode::Char(c) => (c.to_string(), c.to_string()),
            _ => Default::default(),
        }
    }

    /// The key that the settings call `name`, which must be in lower case.
    fn from_name(name: &str) -> Option<KeyCode> {
        if let Some((code, ..)) = NAMED.into_iter().find(|&(_, other, _)| other == name) {
            return Some(code);
        }
        if let Ok(c) = name.parse::<char>()
            && !c.is_control()
        {
            return Some(caseless(c));
        }
        (1..=12).find(|number| name == format!("f{number}")).map(KeyCode::F)
    }
}

fn caseless(c: char) -> KeyCode {
    KeyCode::Char(c.to_lowercase().next().unwrap_or(c))
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Key, String> {
        let lower = text.to_lowercase().replace("shift+", "shift-");
        let mut rest = lower.as_str();
        let mut ctrl = false;
        let mut alt = false;
        while let Some((modifier, after)) = rest.split_once(['-', '+']) {
            match modifier {
                "ctrl" => ctrl = true,
                "alt" => alt = true,
                _ => break,
            }
            rest = after;
        }
        let code = KeyCode::from_name(rest).ok_or_else(|| {
            format!(
                "\"{}\" is not a key: write one character, or a name such as enter, f5 or ctrl-r",
                excerpt(text)
            )
        })?;
        Ok(Key { code, ctrl, alt })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if self.ctrl { "ctrl-" } else { "" };
        let alt = if self.alt { "alt-" } else { "" };
        let (name, _) = self.code.name_and_label();
        write!(f, "{ctrl}{alt}{name}")
    }
}

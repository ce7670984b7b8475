use std::{fmt, str::FromStr};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::text::excerpt;

/// Each named key: its code, its name in the config and its label on screen.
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
    pub const ERASE: Key = Key { code: KeyCode::Backspace, ctrl: false, alt: false };

    /// The character that this key types.
    pub fn character(self) -> Option<char> {
        self.code.as_char().filter(|_| !self.ctrl && !self.alt)
    }

    /// Why this key cannot be bound, if it cannot.
    pub fn reserved_for(self) -> Option<&'static str> {
        match self {
            Key::INTERRUPT => Some("always quits"),
            Key::SUSPEND => Some("always suspends"),
            _ if self == Key::ERASE || matches!(self.character(), Some('0'..='9' | ',')) => {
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
        let name = match (self.named(), self.code) {
            (Some((.., label)), _) => label.to_owned(),
            (None, code) => code.to_string(),
        };
        format!(
            "{}{}{name}",
            if self.ctrl { "Ctrl-" } else { "" },
            if self.alt { "Alt-" } else { "" }
        )
    }

    fn named(self) -> Option<(KeyCode, &'static str, &'static str)> {
        NAMED.into_iter().find(|&(code, ..)| code == self.code)
    }
}

fn caseless(c: char) -> KeyCode {
    KeyCode::Char(c.to_lowercase().next().unwrap_or(c))
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Key {
        let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
        let alt = event.modifiers.contains(KeyModifiers::ALT);
        let code = match event.code {
            KeyCode::Char(c) => caseless(c),
            KeyCode::Tab if event.modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
            code => code,
        };
        Key { code, ctrl, alt }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Key, String> {
        let lower = text.to_lowercase().replace("shift+", "shift-");
        let (mut rest, mut ctrl, mut alt) = (lower.as_str(), false, false);
        while let Some((modifier, after)) = rest.split_once(['-', '+']) {
            match modifier {
                "ctrl" => ctrl = true,
                "alt" => alt = true,
                _ => break,
            }
            rest = after;
        }
        let named = NAMED.into_iter().find(|&(_, name, _)| name == rest).map(|(code, ..)| code);
        let single = rest.parse::<char>().ok().filter(|c| !c.is_control()).map(caseless);
        let function = (1..=12).find(|n| rest == format!("f{n}")).map(KeyCode::F);
        let code = named.or(single).or(function).ok_or_else(|| {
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
        f.write_str(if self.ctrl { "ctrl-" } else { "" })?;
        f.write_str(if self.alt { "alt-" } else { "" })?;
        match self.named() {
            Some((_, name, _)) => f.write_str(name),
            None => f.write_str(&self.code.to_string().to_lowercase()),
        }
    }
}

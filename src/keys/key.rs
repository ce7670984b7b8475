use std::{fmt, str::FromStr};

use crate::text::excerpt;

/// Each named key: its code, its name in the config and its label on screen.
const NAMED: [(Code, &str, &str); 16] = [
    (Code::Up, "up", "↑"),
    (Code::Down, "down", "↓"),
    (Code::Left, "left", "←"),
    (Code::Right, "right", "→"),
    (Code::Enter, "enter", "Enter"),
    (Code::Char(' '), "space", "Space"),
    (Code::Tab, "tab", "Tab"),
    (Code::BackTab, "shift-tab", "Shift-Tab"),
    (Code::Esc, "esc", "Esc"),
    (Code::Home, "home", "Home"),
    (Code::End, "end", "End"),
    (Code::PageUp, "pageup", "PgUp"),
    (Code::PageDown, "pagedown", "PgDn"),
    (Code::Insert, "insert", "Ins"),
    (Code::Delete, "delete", "Del"),
    (Code::Backspace, "backspace", "Backspace"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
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
    code: Code,
    ctrl: bool,
    alt: bool,
}

impl Key {
    pub const INTERRUPT: Key = Key { code: Code::Char('c'), ctrl: true, alt: false };
    pub const SUSPEND: Key = Key { code: Code::Char('z'), ctrl: true, alt: false };
    /// What some terminals send for Backspace.
    pub const OLD_ERASE: Key = Key { code: Code::Char('h'), ctrl: true, alt: false };
    pub const ERASE: Key = Key { code: Code::Backspace, ctrl: false, alt: false };

    pub fn new(code: Code, ctrl: bool, alt: bool) -> Key {
        let code = if let Code::Char(c) = code { caseless(c) } else { code };
        Key { code, ctrl, alt }
    }

    /// The character that this key types.
    pub fn character(self) -> Option<char> {
        match self.code {
            Code::Char(c) if !self.ctrl && !self.alt => Some(c),
            _ => None,
        }
    }

    /// Why this key cannot be bound, if it cannot.
    pub fn reserved_for(self) -> Option<&'static str> {
        match self {
            Key::INTERRUPT => Some("always quits"),
            Key::SUSPEND => Some("always suspends"),
            _ if self == Key::ERASE || matches!(self.character(), Some('0'..='9' | ',')) => {
                Some("is needed to type a move")
            }
            Key { code: Code::Char('i' | 'm' | '['), ctrl: true, .. } => {
                Some("reaches a program as Tab, Enter or Esc")
            }
            _ => None,
        }
    }

    /// The key as a screen shows it.
    pub fn label(self) -> String {
        let [_, name] = self.names();
        format!(
            "{}{}{name}",
            if self.ctrl { "Ctrl-" } else { "" },
            if self.alt { "Alt-" } else { "" }
        )
    }

    /// Without its modifiers: in the settings, and on a screen.
    fn names(self) -> [String; 2] {
        match (NAMED.into_iter().find(|&(code, ..)| code == self.code), self.code) {
            (Some((_, name, label)), _) => [name, label].map(String::from),
            (None, Code::F(number)) => [format!("f{number}"), format!("F{number}")],
            (None, Code::Char(c)) => [c.into(), c.into()],
            (None, _) => Default::default(),
        }
    }
}

fn caseless(c: char) -> Code {
    Code::Char(c.to_lowercase().next().unwrap_or(c))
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
        let function = (1..=12).find(|n| rest == format!("f{n}")).map(Code::F);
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
        f.write_str(&self.names()[0])
    }
}

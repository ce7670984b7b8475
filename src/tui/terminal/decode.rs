//! A Unix terminal's bytes as events. crossterm's reader waits for ever on a
//! sequence that is cut short, and swallows Ctrl-C meanwhile; this one gives up.

use std::time::Duration;

use ratatui::layout::Position;
use vte::{Params, Parser, Perform};

use crate::{keys::Code, tui::events::Event};

const ESC: u8 = 0x1b;
const INTERRUPT: u8 = 0x03;
/// The bytes of one key come closer together than this.
const KEY_GAP: Duration = Duration::from_millis(25);
/// So do those of a paste, even over a slow link.
const PASTE_GAP: Duration = Duration::from_secs(1);
const LONGEST_PASTE: usize = 4096;
/// The older mouse reports add this to the button, and the oldest to the place too.
const MOUSE_OFFSET: u16 = 32;

#[derive(Default)]
pub struct Decoder {
    parser: Parser<0>,
    sink: Sink,
    /// The last byte since the last silence.
    last: Option<u8>,
}

#[derive(Default)]
struct Sink {
    events: Vec<Event>,
    prefix: Prefix,
    paste: Option<String>,
    /// The bytes so far of the three that follow `ESC [ M`: a button, a column and a row.
    mouse: Option<Vec<u8>>,
}

/// A sequence that gives its meaning to the characters after it.
#[derive(Default)]
enum Prefix {
    #[default]
    None,
    /// `ESC O`: arrows, F1 to F4, and the keypad in application mode.
    Keypad,
    /// `ESC [ [`: F1 to F5 on the Linux console.
    Console,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        for (index, &byte) in bytes.iter().enumerate() {
            let is_pasting = self.sink.paste.is_some();
            match (self.last.replace(byte).unwrap_or_default(), byte) {
                (_, INTERRUPT) if !is_pasting || index + 1 == bytes.len() => {
                    self.sink.events.push(Event::Quit)
                }
                _ if self.sink.mouse.is_some() => self.sink.mouse_byte(byte),
                (ESC, ESC) if !is_pasting => self.sink.press(Code::Esc, false, false),
                // To the parser these begin a string or go on; from a keyboard they are Alt.
                (ESC, b' '..=b'~') if !is_pasting && !b"[O".contains(&byte) => {
                    self.parser = Parser::default();
                    self.sink.press(Code::Char(byte.into()), false, true);
                }
                (_, 0x7f) if !is_pasting => self.sink.press(Code::Backspace, false, false),
                _ => self.parser.advance(&mut self.sink, &[byte]),
            }
        }
        std::mem::take(&mut self.sink.events)
    }

    /// How long a silence must last before [`silence`](Decoder::silence) is due.
    pub fn patience(&self) -> Option<Duration> {
        let gap = if self.sink.paste.is_some() { PASTE_GAP } else { KEY_GAP };
        self.last.and(Some(gap))
    }

    /// Drops whatever was begun. An ESC that nothing followed was the Esc key.
    pub fn silence(&mut self) -> Vec<Event> {
        let was_esc = std::mem::take(self).last == Some(ESC);
        Vec::from_iter(was_esc.then(|| Event::pressed(Code::Esc, false, false)))
    }
}

impl Sink {
    fn press(&mut self, code: Code, ctrl: bool, alt: bool) {
        self.events.push(Event::pressed(code, ctrl, alt));
    }

    fn mouse_byte(&mut self, byte: u8) {
        let mut bytes = self.mouse.take().unwrap_or_default();
        bytes.push(byte);
        match <[u8; 3]>::try_from(bytes) {
            // A place beyond the 223rd cannot be told in a byte, and comes as nought.
            Ok(report) if report.iter().any(|&byte| u16::from(byte) < MOUSE_OFFSET) => {}
            Ok(report) => self.point(report.map(|byte| u16::from(byte) - MOUSE_OFFSET)),
            Err(bytes) => self.mouse = Some(bytes),
        }
    }

    /// Takes a report of the mouse, whose column and row count from 1. Only the left button is used.
    fn point(&mut self, [button, column, row]: [u16; 3]) {
        let at = Position::new(column.saturating_sub(1), row.saturating_sub(1));
        match button {
            0 => self.events.push(Event::Click(at)),
            32 => self.events.push(Event::Drag(at)),
            _ => {}
        }
    }
}

impl Perform for Sink {
    fn print(&mut self, c: char) {
        let code = match (&mut self.paste, std::mem::take(&mut self.prefix), c) {
            (Some(paste), ..) => return paste.extend((paste.len() < LONGEST_PASTE).then_some(c)),
            (_, Prefix::None, _) => (c != char::REPLACEMENT_CHARACTER).then_some(Code::Char(c)),
            (_, Prefix::Console, 'A'..='E') => Some(Code::F(c as u8 - b'A' + 1)),
            (_, _, 'M') => Some(Code::Enter),
            (_, _, 'l'..='y') => Some(Code::Char((c as u8 - (b'p' - b'0')).into())),
            _ => lettered(c),
        };
        code.into_iter().for_each(|code| self.press(code, false, false));
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            _ if self.paste.is_some() => self.print(' '),
            b'\r' => self.press(Code::Enter, false, false),
            b'\t' => self.press(Code::Tab, false, false),
            0 => self.press(Code::Char(' '), true, false),
            1..=26 => self.press(Code::Char((b'a' + byte - 1).into()), true, false),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        if byte == b'O' {
            self.prefix = Prefix::Keypad;
        }
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _: bool, last: char) {
        let part = |index, sub| params.iter().nth(index).and_then(|it| it.get(sub).copied());
        let number = |index| part(index, 0).unwrap_or(0);
        let code = match (private, last, number(0)) {
            (_, '~', 201) => return self.events.extend(self.paste.take().map(Event::Paste)),
            _ if self.paste.is_some() => return,
            (_, '~', 200) => return self.paste = Some(String::new()),
            (_, '[', _) => return self.prefix = Prefix::Console,
            // The mouse, as SGR, X10 and urxvt report it.
            (b"<", 'M', button) => return self.point([button, number(1), number(2)]),
            ([], 'M', 0) => return self.mouse = Some(Vec::new()),
            ([], 'M', button @ MOUSE_OFFSET..) => {
                return self.point([button - MOUSE_OFFSET, number(1), number(2)]);
            }
            // The rest of the mouse, and the repeats and releases of kitty's protocol.
            ([_, ..], ..) => None,
            _ if part(1, 1) > Some(1) => None,
            (_, '~', key) => numbered(key),
            (_, 'u', 9) if number(1) == 2 => Some(Code::BackTab),
            (_, 'u', 9) => Some(Code::Tab),
            (_, 'u', 13) => Some(Code::Enter),
            (_, 'u', 27) => Some(Code::Esc),
            (_, 'u', 127) => Some(Code::Backspace),
            (_, 'u', key) => char::from_u32(key.into()).map(Code::Char),
            _ => lettered(last),
        };
        let modifiers = number(1).saturating_sub(1);
        code.into_iter().for_each(|code| self.press(code, modifiers & 4 != 0, modifiers & 2 != 0));
    }
}

fn lettered(letter: char) -> Option<Code> {
    Some(match letter {
        'A' => Code::Up,
        'B' => Code::Down,
        'C' => Code::Right,
        'D' => Code::Left,
        'F' => Code::End,
        'H' => Code::Home,
        'Z' => Code::BackTab,
        'P'..='S' => Code::F(letter as u8 - b'P' + 1),
        _ => return None,
    })
}

fn numbered(key: u16) -> Option<Code> {
    Some(match key {
        1 | 7 => Code::Home,
        2 => Code::Insert,
        3 => Code::Delete,
        4 | 8 => Code::End,
        5 => Code::PageUp,
        6 => Code::PageDown,
        11..=15 => Code::F(key as u8 - 10),
        17..=21 => Code::F(key as u8 - 11),
        23 | 24 => Code::F(key as u8 - 12),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn names(events: Vec<Event>) -> String {
        let name = |event| match event {
            Event::Key(key, _) => key.to_string(),
            other => format!("{other:?}"),
        };
        Vec::from_iter(events.into_iter().map(name)).join(" ")
    }

    #[test]
    fn keys_read_the_same_however_their_bytes_are_split() {
        let bytes =
            "\x1b[A\x1bOB\x1b[1;5C\x1b[[B\x1b[24~\x1bOq\x1bOM\x1bPé\x7f\x1b[E\x1b[200~q\r\x1b[201~"
                .as_bytes();
        let wanted = "up down ctrl-right f2 f12 1 enter alt-p é backspace Paste(\"q \")";
        for size in 1..bytes.len() {
            let mut decoder = Decoder::default();
            assert_eq!(
                names(bytes.chunks(size).flat_map(|part| decoder.feed(part)).collect()),
                wanted
            );
        }
    }

    #[test]
    fn a_click_reads_the_same_in_each_of_three_encodings_and_never_as_keys() {
        let click = "Click(Position { x: 80, y: 94 }) u";
        // As X10 has it, the place is `q` and Backspace. Each press is followed by its release.
        for bytes in [
            "\x1b[<0;81;95M\x1b[<0;81;95mu",
            "\x1b[M q\x7f\x1b[M#q\x7fu",
            "\x1b[32;81;95M\x1b[35;81;95Mu",
        ] {
            assert_eq!(names(Decoder::default().feed(bytes.as_bytes())), click, "{bytes:?}");
        }
        assert_eq!(
            names(Decoder::default().feed(b"\x1b[M \xff!\x1b[M \0q")),
            "Click(Position { x: 222, y: 0 })"
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2048))]

        #[test]
        fn after_any_bytes_ctrl_c_quits_and_a_silence_clears_the_way(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b[O<;0M2~"[..])], 0..24),
        ) {
            let mut decoder = Decoder::default();
            decoder.feed(&bytes);
            prop_assert_eq!(names(decoder.feed(b"\x03")), "Quit");
            decoder.silence();
            prop_assert_eq!(names(decoder.feed(b"u\x1b[B")), "u down");
        }
    }
}

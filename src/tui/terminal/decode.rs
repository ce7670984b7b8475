//! Turns a Unix terminal's bytes into events. crossterm's reader waits for ever on a sequence
//! that is cut short, and swallows Ctrl-C meanwhile. This decoder gives up after a timeout.

use std::time::Duration;

use ratatui::layout::Position;
use vte::{Params, Parser, Perform};

use crate::{keys::KeyCode, tui::events::TerminalEvent};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
/// The byte that the Backspace key sends.
const DEL: u8 = 0x7f;
/// The bytes of one key come closer together than this.
const KEY_GAP: Duration = Duration::from_millis(25);
/// The bytes of a paste come closer together than this, even over a slow link.
const PASTE_GAP: Duration = Duration::from_secs(1);
/// A paste is cut off after this many bytes, which is the limit on another program's file.
const LONGEST_PASTE: usize = 16 << 20;
/// A bracketed paste lies between `CSI 200 ~` and `CSI 201 ~`.
const PASTE_START: u16 = 200;
const PASTE_END: u16 = 201;
/// The X10 and urxvt mouse reports add this to the button, and X10 also adds it to the position.
const MOUSE_OFFSET: u16 = 32;
/// The buttons in a mouse report that mean a press of the left button, and a drag with it.
const LEFT_PRESS: u16 = 0;
const LEFT_DRAG: u16 = 32;
/// The bits for the modifier keys, in a key's second parameter less one.
const ALT_BIT: u16 = 2;
const CTRL_BIT: u16 = 4;

#[derive(Default)]
pub struct Decoder {
    parser: Parser<0>,
    collector: EventCollector,
    /// The last byte, unless there has been a timeout since.
    last_byte: Option<u8>,
}

/// Makes events of the sequences that the parser finds.
#[derive(Default)]
struct EventCollector {
    events: Vec<TerminalEvent>,
    prefix: Option<KeyPrefix>,
    /// The text so far, during a bracketed paste.
    paste: Option<String>,
    /// The bytes so far of the three that follow `ESC [ M` in an X10 mouse report: a button, a
    /// column and a row.
    x10_report: Option<Vec<u8>>,
}

/// A sequence that gives another meaning to the character after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyPrefix {
    /// `ESC O`: the arrows, F1 to F4, and the keypad in application mode.
    Ss3,
    /// `ESC [ [`: F1 to F5 on the Linux console.
    LinuxConsole,
}

impl Decoder {
    /// Decodes `bytes`, which may start or end in the middle of a sequence.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<TerminalEvent> {
        for (index, &byte) in bytes.iter().enumerate() {
            self.feed_byte(byte, index + 1 == bytes.len());
        }
        std::mem::take(&mut self.collector.events)
    }

    fn feed_byte(&mut self, byte: u8, is_last_of_read: bool) {
        let follows_esc = self.last_byte == Some(ESC);
        self.last_byte = Some(byte);
        let is_pasting = self.collector.paste.is_some();
        // In a paste, Ctrl-C is taken for the user's own only if nothing came after it.
        if byte == CTRL_C && (!is_pasting || is_last_of_read) {
            self.collector.events.push(TerminalEvent::Quit);
            return;
        }
        if self.collector.x10_report.is_some() {
            self.collector.add_to_x10_report(byte);
            return;
        }
        if is_pasting {
            self.parser.advance(&mut self.collector, &[byte]);
            return;
        }
        match byte {
            ESC if follows_esc => self.collector.press(KeyCode::Esc),
            // The parser would take some of these pairs for the start of a longer sequence.
            // From a keyboard they are a key with Alt.
            b' '..=b'~' if follows_esc && byte != b'[' && byte != b'O' => {
                self.parser = Parser::default();
                self.collector.events.push(TerminalEvent::pressed(
                    KeyCode::Char(byte.into()),
                    false,
                    true,
                ));
            }
            b'\r' if follows_esc => {
                self.parser = Parser::default();
                self.collector.events.push(TerminalEvent::pressed(KeyCode::Enter, false, true));
            }
            // Alt is ignored on any other control key, and must not swallow the key after it.
            ..b' ' | DEL if follows_esc => {
                self.parser = Parser::default();
                self.feed_byte(byte, is_last_of_read);
            }
            DEL => self.collector.press(KeyCode::Backspace),
            _ => self.parser.advance(&mut self.collector, &[byte]),
        }
    }

    /// How long to wait for more bytes before calling [`time_out`](Decoder::time_out). It is
    /// `None` if no sequence can be under way.
    pub fn timeout(&self) -> Option<Duration> {
        let gap = if self.collector.paste.is_some() { PASTE_GAP } else { KEY_GAP };
        self.last_byte.is_some().then_some(gap)
    }

    /// Drops any sequence that is unfinished. An ESC that nothing followed was the Esc key.
    pub fn time_out(&mut self) -> Vec<TerminalEvent> {
        let was_esc = self.last_byte == Some(ESC);
        *self = Decoder::default();
        if was_esc { vec![TerminalEvent::pressed(KeyCode::Esc, false, false)] } else { Vec::new() }
    }
}

impl EventCollector {
    fn press(&mut self, code: KeyCode) {
        self.events.push(TerminalEvent::pressed(code, false, false));
    }

    fn press_with_ctrl(&mut self, c: char) {
        self.events.push(TerminalEvent::pressed(KeyCode::Char(c), true, false));
    }

    fn add_to_x10_report(&mut self, byte: u8) {
        let mut report = self.x10_report.take().unwrap_or_default();
        report.push(byte);
        let [button, column, row] = report[..] else {
            self.x10_report = Some(report);
            return;
        };
        // A column or row beyond the 223rd does not fit in a byte, and comes as zero.
        let values = [button, column, row].map(|byte| u16::from(byte).checked_sub(MOUSE_OFFSET));
        if let [Some(button), Some(column), Some(row)] = values {
            self.report_mouse(button, column, row);
        }
    }

    /// Takes a mouse report, whose column and row count from 1. Only the left button is used.
    fn report_mouse(&mut self, button: u16, column: u16, row: u16) {
        let at = Position::new(column.saturating_sub(1), row.saturating_sub(1));
        match button {
            LEFT_PRESS => self.events.push(TerminalEvent::Click(at)),
            LEFT_DRAG => self.events.push(TerminalEvent::Drag(at)),
            _ => {}
        }
    }

    /// Takes a CSI sequence that stands for a key, and ends in the character `last`.
    fn report_key(&mut self, params: &Params, last: char) {
        // kitty's protocol gives the kind of event after the modifiers. Only a press, 1, counts.
        let event_kind = params.iter().nth(1).and_then(|parts| parts.get(1));
        if event_kind.is_some_and(|&kind| kind > 1) {
            return;
        }
        let modifiers = parameter(params, 1).saturating_sub(1);
        let is_shift_alone = modifiers == 1;
        let code = match (last, parameter(params, 0)) {
            ('~', number) => key_for_number(number),
            // kitty's protocol gives a key as its code point.
            ('u', 9) if is_shift_alone => Some(KeyCode::BackTab),
            ('u', 9) => Some(KeyCode::Tab),
            ('u', 13) => Some(KeyCode::Enter),
            ('u', 27) => Some(KeyCode::Esc),
            ('u', 127) => Some(KeyCode::Backspace),
            ('u', code_point) => char::from_u32(code_point.into()).map(KeyCode::Char),
            (letter, _) => key_for_letter(letter),
        };
        if let Some(code) = code {
            let ctrl = modifiers & CTRL_BIT != 0;
            let alt = modifiers & ALT_BIT != 0;
            self.events.push(TerminalEvent::pressed(code, ctrl, alt));
        }
    }
}

impl Perform for EventCollector {
    fn print(&mut self, c: char) {
        let prefix = self.prefix.take();
        if let Some(paste) = &mut self.paste {
            if paste.len() < LONGEST_PASTE {
                paste.push(c);
            }
        } else if let Some(prefix) = prefix {
            if let Some(code) = key_after_prefix(prefix, c) {
                self.press(code);
            }
        } else if c != char::REPLACEMENT_CHARACTER {
            self.press(KeyCode::Char(c));
        }
    }

    fn execute(&mut self, control: u8) {
        if self.paste.is_some() {
            self.print(if matches!(control, b'\r' | b'\n') { control.into() } else { ' ' });
            return;
        }
        match control {
            b'\r' => self.press(KeyCode::Enter),
            b'\t' => self.press(KeyCode::Tab),
            0 => self.press_with_ctrl(' '),
            1..=26 => self.press_with_ctrl((b'a' + control - 1).into()),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        if byte == b'O' {
            self.prefix = Some(KeyPrefix::Ss3);
        }
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _: bool, last: char) {
        let [first, second, third] = [0, 1, 2].map(|index| parameter(params, index));
        if last == '~' && first == PASTE_END {
            if let Some(text) = self.paste.take() {
                self.events.push(TerminalEvent::pasted(text));
            }
            return;
        }
        if self.paste.is_some() {
            return;
        }
        match (private, last, first) {
            (_, '~', PASTE_START) => self.paste = Some(String::new()),
            (_, '[', _) => self.prefix = Some(KeyPrefix::LinuxConsole),
            // These three are the mouse, as SGR, X10 and urxvt report it.
            (b"<", 'M', button) => self.report_mouse(button, second, third),
            ([], 'M', 0) => self.x10_report = Some(Vec::new()),
            ([], 'M', button @ MOUSE_OFFSET..) => {
                self.report_mouse(button - MOUSE_OFFSET, second, third)
            }
            ([], ..) => self.report_key(params, last),
            // No other private sequence is of use. The release of a mouse button is one of them.
            _ => {}
        }
    }
}

/// A parameter of a CSI sequence, or 0 if it was left out.
fn parameter(params: &Params, index: usize) -> u16 {
    params.iter().nth(index).and_then(|parts| parts.first().copied()).unwrap_or(0)
}

fn key_after_prefix(prefix: KeyPrefix, c: char) -> Option<KeyCode> {
    match c {
        'A'..='E' if prefix == KeyPrefix::LinuxConsole => Some(KeyCode::F(c as u8 - b'A' + 1)),
        'M' => Some(KeyCode::Enter),
        // The keypad sends `p` to `y` for its digits, and `l` to `o` for `,-./`.
        'l'..='y' => Some(KeyCode::Char((c as u8 - (b'p' - b'0')).into())),
        _ => key_for_letter(c),
    }
}

/// The key of a sequence that ends in `letter`, such as `ESC [ A`.
fn key_for_letter(letter: char) -> Option<KeyCode> {
    Some(match letter {
        'A' => KeyCode::Up,
        'B' => KeyCode::Down,
        'C' => KeyCode::Right,
        'D' => KeyCode::Left,
        'F' => KeyCode::End,
        'H' => KeyCode::Home,
        'Z' => KeyCode::BackTab,
        'P'..='S' => KeyCode::F(letter as u8 - b'P' + 1),
        _ => return None,
    })
}

/// The key of the sequence `ESC [ number ~`.
fn key_for_number(number: u16) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        11..=15 => KeyCode::F(number as u8 - 10),
        17..=21 => KeyCode::F(number as u8 - 11),
        23 | 24 => KeyCode::F(number as u8 - 12),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn names(events: Vec<TerminalEvent>) -> String {
        let name = |event| match event {
            TerminalEvent::Key(key, _) => key.to_string(),
            other => format!("{other:?}"),
        };
        events.into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keys_read_the_same_however_their_bytes_are_split() {
        let bytes =
            "\x1b[A\x1bOB\x1b[1;5C\x1b[[B\x1b[24~\x1bOq\x1bOM\x1bPé\x7f\x1b[E\x1b[200~q\r\x1b[201~"
                .as_bytes();
        let wanted = "up down ctrl-right f2 f12 1 enter alt-p é backspace Paste(\"q\\n\")";
        for size in 1..bytes.len() {
            let mut decoder = Decoder::default();
            assert_eq!(
                names(bytes.chunks(size).flat_map(|part| decoder.feed(part)).collect()),
                wanted
            );
        }
    }

    #[test]
    fn a_control_key_with_alt_leaves_the_next_key_whole() {
        let events = Decoder::default().feed(b"\x1b\ra\x1b\x7fb\x1b\tc");
        assert_eq!(names(events), "alt-enter a backspace b tab c");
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
            decoder.time_out();
            prop_assert_eq!(names(decoder.feed(b"u\x1b[B")), "u down");
        }
    }
}

//! Which characters a terminal can show, and what stands in for the others.

use unicode_width::UnicodeWidthChar;

/// What both the Linux kernel's font and the usual console fonts have, beyond ASCII.
const CONSOLE: &str = "«·»•←↑→↓─│┌┐└┘├┤┬┴┼═║█░▒■▲▼";

/// The characters that the program draws with, each with its stand-ins on the
/// Linux console and in ASCII.
const STAND_INS: [(&str, char, char); 34] = [
    ("─–╌", '─', '-'),
    ("│╎", '│', '|'),
    ("━", '═', '='),
    ("┃", '║', '#'),
    ("┌╭┏", '┌', '+'),
    ("┐╮┓", '┐', '+'),
    ("└╰┗", '└', '+'),
    ("┘╯┛", '┘', '+'),
    ("├┢┡", '├', '+'),
    ("┤┪┩", '┤', '+'),
    ("┬┲┱", '┬', '+'),
    ("┴┺┹", '┴', '+'),
    ("┼╆╅╄╃╋", '┼', '+'),
    ("╱", '/', '/'),
    ("╲", '\\', '\\'),
    ("█▀▄▅▆▇", '█', '#'),
    ("▁▂▃", '_', '_'),
    ("▒", '▒', ':'),
    ("░", '░', '.'),
    ("×", 'x', 'x'),
    ("·", '·', '.'),
    ("…", '.', '.'),
    ("●•", '•', '*'),
    ("○", 'o', 'o'),
    ("◆", '■', '*'),
    ("↑", '↑', '^'),
    ("▲", '▲', '^'),
    ("↓", '↓', 'v'),
    ("▼", '▼', 'v'),
    ("←", '←', '<'),
    ("‹«", '«', '<'),
    ("→", '→', '>'),
    ("›»▸", '»', '>'),
    ("✓", '*', '*'),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// The Linux console, whose font has a few hundred.
    Console,
    /// A Chinese, Japanese or Korean locale, where a terminal may give lines and
    /// symbols two columns. Only characters of a certain width are used.
    EastAsian,
    Ascii,
}

impl Glyphs {
    pub fn from_environment() -> Glyphs {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        match cfg!(windows) {
            true => Glyphs::Unicode,
            false => Glyphs::of(&locale.unwrap_or_default(), &variable("TERM").unwrap_or_default()),
        }
    }

    fn of(locale: &str, term: &str) -> Glyphs {
        let locale = locale.to_lowercase();
        if !locale.replace('-', "").contains("utf8") {
            Glyphs::Ascii
        } else if term.starts_with("linux") {
            Glyphs::Console
        } else if matches!(locale.split(['_', '.']).next(), Some("zh" | "ja" | "ko")) {
            Glyphs::EastAsian
        } else {
            Glyphs::Unicode
        }
    }

    /// Whether there are half blocks and braille to draw pictures with.
    pub fn has_pixels(self) -> bool {
        self == Glyphs::Unicode
    }

    /// `c`, or what stands in for it.
    pub fn fit(self, c: char) -> char {
        if c.is_ascii() || self == Glyphs::Unicode {
            return c;
        }
        match (self, STAND_INS.iter().find(|(drawn, ..)| drawn.contains(c))) {
            (Glyphs::Console, Some(&(_, console, _))) => console,
            (_, Some(&(.., ascii))) => ascii,
            (Glyphs::Console, None) if CONSOLE.contains(c) || c.is_alphabetic() && c < 'Ā' => c,
            (Glyphs::EastAsian, None) if c.width() == c.width_cjk() => c,
            _ => '?',
        }
    }

    pub fn text(self, text: &str) -> String {
        text.chars().map(|c| self.fit(c)).collect()
    }
}

#[test]
fn the_locale_and_the_terminal_decide_what_is_drawn() {
    let cases = [
        ("en_GB.UTF-8", "xterm", Glyphs::Unicode),
        ("kok_IN.utf8", "xterm", Glyphs::Unicode),
        ("UTF-8", "xterm", Glyphs::Unicode),
        ("C", "xterm", Glyphs::Ascii),
        ("", "xterm", Glyphs::Ascii),
        ("de_DE.ISO-8859-1", "linux", Glyphs::Ascii),
        ("C.UTF-8", "linux", Glyphs::Console),
        ("ja_JP.UTF-8", "xterm", Glyphs::EastAsian),
    ];
    for (locale, term, glyphs) in cases {
        assert_eq!(Glyphs::of(locale, term), glyphs, "{locale} on {term}");
    }
    assert!(STAND_INS.iter().all(|&(_, c, _)| c.is_ascii() || CONSOLE.contains(c)));
    assert_eq!(Glyphs::EastAsian.text("5×5 ─ 太郎"), "5x5 - 太郎");
}

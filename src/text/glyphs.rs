//! Which characters a terminal can show, and the fallbacks for the others.

use unicode_width::UnicodeWidthChar;

/// The characters beyond ASCII that both the Linux kernel's font and the usual console fonts have.
const CONSOLE: &str = "«·»•←↑→↓─│┌┐└┘├┤┬┴┼═║█░▒■▲▼";

/// The characters that the program draws with. Each group comes with its fallback on the
/// Linux console, and then its fallback in ASCII.
const FALLBACKS: [(&str, char, char); 36] = [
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
    ("█▀▄▅▆▇▌▐", '█', '#'),
    ("▁▂▃", '_', '_'),
    ("▒", '▒', ':'),
    ("░", '░', '.'),
    ("×", 'x', 'x'),
    ("·", '·', '.'),
    ("…", '.', '.'),
    ("●•", '•', '*'),
    ("○◦◯", 'o', 'o'),
    ("△", '▲', '^'),
    ("□", '■', '#'),
    ("◆■", '■', '*'),
    ("↑", '↑', '^'),
    ("▲", '▲', '^'),
    ("↓", '↓', 'v'),
    ("▼", '▼', 'v'),
    ("←", '←', '<'),
    ("‹«◄", '«', '<'),
    ("→", '→', '>'),
    ("›»▸►", '»', '>'),
    ("✓", '*', '*'),
];

/// The set of characters that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// The Linux console, whose font has a few hundred characters.
    Console,
    /// A Chinese, Japanese or Korean locale, where a terminal may give lines and
    /// symbols two columns. Only characters whose width is not in doubt are used.
    EastAsian,
    Ascii,
}

impl Glyphs {
    pub fn from_environment() -> Glyphs {
        if cfg!(windows) {
            return Glyphs::Unicode;
        }
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        Glyphs::of(&locale.unwrap_or_default(), &variable("TERM").unwrap_or_default())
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

    /// `c` if the terminal can show it, and otherwise its fallback.
    pub fn fit(self, c: char) -> char {
        if c.is_ascii() || self == Glyphs::Unicode {
            return c;
        }
        if let Some(&(_, console, ascii)) = FALLBACKS.iter().find(|(group, ..)| group.contains(c)) {
            return if self == Glyphs::Console { console } else { ascii };
        }
        let is_latin_1_letter = c.is_alphabetic() && c <= '\u{ff}';
        let can_show = match self {
            Glyphs::Unicode => true,
            Glyphs::Console => CONSOLE.contains(c) || is_latin_1_letter,
            Glyphs::EastAsian => c.width() == c.width_cjk(),
            Glyphs::Ascii => false,
        };
        if can_show { c } else { '?' }
    }

    /// `text` with a fallback for each character that the terminal cannot show.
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
    assert!(FALLBACKS.iter().all(|&(_, c, _)| c.is_ascii() || CONSOLE.contains(c)));
    assert_eq!(Glyphs::EastAsian.text("5×5 ─ 太郎"), "5x5 - 太郎");
}

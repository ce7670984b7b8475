//! A theme's colours as styles that this terminal can show.

use ratatui::style::{Color, Style};

use crate::{
    game::Mark,
    store::{Colour, Theme},
    text::Glyphs,
};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    None,
    Ansi16,
    Ansi256,
    True,
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub text: Style,
    pub faint: Style,
    pub grid: Style,
    pub accent: Style,
    pub win: Style,
    pub loss: Style,
    /// The style of the numbers of empty cells, which must not vie with the marks.
    pub number: Style,
    pub glyphs: Glyphs,
    marks: [Style; 2],
    faded: [Style; 2],
}

impl ColourDepth {
    pub fn from_environment() -> ColourDepth {
        let variable =
            |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() {
            ColourDepth::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("direct")
            || cfg!(windows)
        {
            ColourDepth::True
        } else if term.contains("256") {
            ColourDepth::Ansi256
        } else {
            ColourDepth::Ansi16
        }
    }

    /// The nearest colour that the terminal has.
    pub fn fit(self, colour: Colour) -> Color {
        let wanted: anstyle::Color = match (self, colour) {
            (ColourDepth::None, _) | (_, Colour::Default) => return Color::Reset,
            (ColourDepth::True, Colour::Rgb(r, g, b)) => return Color::Rgb(r, g, b),
            (_, Colour::Rgb(r, g, b)) => (r, g, b).into(),
            (_, Colour::Indexed(index)) => index.into(),
        };
        Color::Indexed(match (self, anstyle_lossy::color_to_xterm(wanted).0) {
            (ColourDepth::Ansi16, 16..) => {
                of_sixteen(anstyle_lossy::color_to_rgb(wanted, Default::default()))
            }
            (_, nearest) => nearest,
        })
    }
}

/// The terminal's colour of the same hue. The nearest by distance is often a grey,
/// or a yellow that cannot be read on white.
fn of_sixteen(anstyle::RgbColor(r, g, b): anstyle::RgbColor) -> u8 {
    let most = r.max(g).max(b);
    let least = r.min(g).min(b);
    if most - least < 48 {
        // Black, dark grey, light grey or white.
        return match most {
            ..60 => 0,
            60..150 => 8,
            150..215 => 7,
            215.. => 15,
        };
    }
    let is_strong = |part: u8| u8::from(part - least > (most - least) / 2);
    (is_strong(r) + 2 * is_strong(g) + 4 * is_strong(b)) + if most > 215 { 8 } else { 0 }
}

/// `colour` half way to the background, where both are known.
fn mixed(colour: Colour, background: Colour, depth: ColourDepth) -> Option<Colour> {
    match (colour, background, depth) {
        (Colour::Rgb(r, g, b), Colour::Rgb(x, y, z), ColourDepth::Ansi256 | ColourDepth::True) => {
            Some(Colour::Rgb(r.midpoint(x), g.midpoint(y), b.midpoint(z)))
        }
        _ => None,
    }
}

impl Palette {
    pub fn new(theme: Theme, depth: ColourDepth, glyphs: Glyphs) -> Palette {
        let background = depth.fit(theme.background);
        let ink = |colour| {
            // With few colours, two that differ can meet. Ink must never vanish.
            let colour = depth.fit(colour);
            let vanishes = colour == background && colour != Color::Reset;
            Style::new().fg(if vanishes { depth.fit(theme.text) } else { colour }).bg(background)
        };
        // No one grey reads on every background, so the terminal dims its own.
        let quiet = |colour| {
            if depth.fit(colour) == Color::Reset { ink(colour).dim() } else { ink(colour) }
        };
        let fade = |colour| mixed(colour, theme.background, depth).map_or(ink(colour).dim(), ink);
        Palette {
            number: mixed(theme.faint, theme.grid, depth).map_or(quiet(theme.faint), ink),
            glyphs,
            faded: [theme.x, theme.o].map(fade),
            text: ink(theme.text),
            faint: quiet(theme.faint),
            grid: quiet(theme.grid),
            accent: ink(theme.accent).bold(),
            win: ink(theme.win).bold(),
            loss: ink(theme.loss).bold(),
            marks: [theme.x, theme.o].map(|colour| ink(colour).bold()),
        }
    }

    /// The style of a mark that should not draw the eye.
    pub fn faded(&self, mark: Mark) -> Style {
        self.faded[mark.index()]
    }

    /// Whether lines are drawn as lines, and not with `-`, `|` and `+`.
    pub fn has_lines(&self) -> bool {
        matches!(self.glyphs, Glyphs::Unicode | Glyphs::Console)
    }

    pub fn mark(&self, mark: Mark) -> Style {
        self.marks[mark.index()]
    }
}

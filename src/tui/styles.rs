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
    /// There are tints only if the background is known, and the terminal has colours to mix.
    pub tints: Option<Tints>,
    marks: [Style; 2],
    distant: [Style; 2],
    faded: [Style; 2],
}

/// Colours to draw on, which are mixed from the theme's background so that its inks still read.
#[derive(Clone, Copy, Debug)]
pub struct Tints {
    /// The ground of a board with stones, and the lines on it.
    pub wood: Color,
    pub wood_lines: Color,
    /// The ground of a cell on a lit line, and the same on wood.
    pub lit: Color,
    pub lit_wood: Color,
    /// The stones of X and of O that should not draw the eye.
    pub faded_stones: [Color; 2],
    /// The layers of the cube in perspective, from the farthest part to the nearest.
    plates: [Color; 6],
}

type Rgb = [u8; 3];

/// The colour of a Go board.
const WOOD: Rgb = [0xd8, 0xa4, 0x58];
/// What stands in for the terminal's own colour, which is not known, in a mixture.
const GREY: Rgb = [0x80; 3];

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

/// `colour` some `percent` of the way to the background, where both are known.
fn mixed(colour: Colour, background: Colour, percent: u16, depth: ColourDepth) -> Option<Colour> {
    match (colour, background, depth) {
        (Colour::Rgb(..), Colour::Rgb(..), ColourDepth::Ansi256 | ColourDepth::True) => {
            let [r, g, b] = blend(rgb(colour), rgb(background), percent);
            Some(Colour::Rgb(r, g, b))
        }
        _ => None,
    }
}

/// The colour that is `percent` of the way `from` one `to` another.
fn blend(from: Rgb, to: Rgb, percent: u16) -> Rgb {
    let part =
        |from: u8, to: u8| (u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100;
    [0, 1, 2].map(|index| part(from[index], to[index]) as u8)
}

/// The red, green and blue of `colour`. For the terminal's first sixteen they are a guess.
fn rgb(colour: Colour) -> Rgb {
    match colour {
        Colour::Default => GREY,
        Colour::Rgb(r, g, b) => [r, g, b],
        Colour::Indexed(index) => {
            let anstyle::RgbColor(r, g, b) =
                anstyle_lossy::color_to_rgb(index.into(), Default::default());
            [r, g, b]
        }
    }
}

impl Tints {
    fn new(theme: Theme, depth: ColourDepth) -> Option<Tints> {
        let is_known = matches!(theme.background, Colour::Rgb(..) | Colour::Indexed(16..));
        if !is_known || !matches!(depth, ColourDepth::Ansi256 | ColourDepth::True) {
            return None;
        }
        let fit = |[r, g, b]: Rgb| depth.fit(Colour::Rgb(r, g, b));
        let background = rgb(theme.background);
        let accent = rgb(theme.accent);
        // Wood is lighter than a dark background, and only a little of it leaves light inks legible.
        let is_dark = background.into_iter().map(u16::from).sum::<u16>() < 384;
        let wood = blend(background, WOOD, if is_dark { 22 } else { 55 });
        let wood_lines =
            if is_dark { blend(wood, WOOD, 38) } else { blend(wood, [0x40, 0x24, 0], 45) };
        let tints = Tints {
            wood: fit(wood),
            wood_lines: fit(wood_lines),
            lit: fit(blend(background, accent, if is_dark { 22 } else { 15 })),
            lit_wood: fit(blend(wood, accent, 30)),
            faded_stones: [theme.x, theme.o].map(|colour| fit(blend(rgb(colour), wood, 48))),
            plates: [20, 28, 36, 45, 54, 64]
                .map(|percent| fit(blend(background, rgb(theme.grid), percent))),
        };
        // Among 256 colours a tint may be no different from its ground, and so show nothing.
        (tints.lit != fit(background) && tints.lit_wood != tints.wood).then_some(tints)
    }

    /// The colour of a layer of the cube, where `nearness` is 0 at its back and 1 at its front.
    pub fn plate(&self, nearness: f32) -> Color {
        let nearest = self.plates.len() - 1;
        self.plates[((nearness * nearest as f32).round() as usize).min(nearest)]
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
        let fade = |colour, percent| {
            mixed(colour, theme.background, percent, depth).map_or(ink(colour).dim(), ink)
        };
        Palette {
            number: mixed(theme.faint, theme.grid, 50, depth).map_or(quiet(theme.faint), ink),
            glyphs,
            tints: Tints::new(theme, depth),
            distant: [theme.x, theme.o].map(|colour| fade(colour, 28)),
            faded: [theme.x, theme.o].map(|colour| fade(colour, 50)),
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

    /// The style of a mark at the back of the cube in perspective.
    pub fn distant(&self, mark: Mark) -> Style {
        self.distant[mark.index()]
    }

    /// Whether lines are drawn as lines, and not with `-`, `|` and `+`.
    pub fn has_lines(&self) -> bool {
        matches!(self.glyphs, Glyphs::Unicode | Glyphs::Console)
    }

    pub fn mark(&self, mark: Mark) -> Style {
        self.marks[mark.index()]
    }
}

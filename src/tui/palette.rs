//! A theme's colours as styles that this terminal can show.

use anstyle_lossy::palette::VGA;
use ratatui::style::{Color, Style};

use crate::{
    game::Mark,
    store::{Colour, Theme},
};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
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
    marks: [Style; 2],
}

impl Depth {
    pub fn from_environment() -> Depth {
        let variable =
            |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() {
            Depth::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("direct")
            || cfg!(windows)
        {
            Depth::True
        } else if term.contains("256") {
            Depth::Ansi256
        } else {
            Depth::Ansi16
        }
    }

    /// The nearest colour that the terminal has.
    pub fn fit(self, colour: Colour) -> Color {
        let wanted: anstyle::Color = match (self, colour) {
            (Depth::None, _) | (_, Colour::Default) => return Color::Reset,
            (Depth::True, Colour::Rgb(r, g, b)) => return Color::Rgb(r, g, b),
            (_, Colour::Rgb(r, g, b)) => (r, g, b).into(),
            (_, Colour::Indexed(index)) => index.into(),
        };
        let nearest = match self {
            Depth::Ansi16 => anstyle_lossy::color_to_ansi(wanted, VGA).into(),
            _ => anstyle_lossy::color_to_xterm(wanted),
        };
        Color::Indexed(nearest.0)
    }
}

impl Palette {
    pub fn new(theme: Theme, depth: Depth) -> Palette {
        let background = depth.fit(theme.background);
        let ink = |colour| {
            // With few colours, two that differ can meet. Ink must never vanish.
            let colour = Some(depth.fit(colour))
                .filter(|&colour| colour != background || colour == Color::Reset);
            Style::new().fg(colour.unwrap_or(depth.fit(theme.text))).bg(background)
        };
        // No one grey reads on every background, so the terminal dims its own.
        let quiet = |colour| {
            if depth.fit(colour) == Color::Reset { ink(colour).dim() } else { ink(colour) }
        };
        Palette {
            text: ink(theme.text),
            faint: quiet(theme.faint),
            grid: quiet(theme.grid),
            accent: ink(theme.accent).bold(),
            win: ink(theme.win).bold(),
            loss: ink(theme.loss).bold(),
            marks: [theme.x, theme.o].map(|colour| ink(colour).bold()),
        }
    }

    pub fn mark(&self, mark: Mark) -> Style {
        self.marks[mark.index()]
    }
}

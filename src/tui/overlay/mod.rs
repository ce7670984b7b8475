//! What the app lays over any screen. The screen goes on running underneath, so that an overlay
//! never stops a clock.

mod command_palette;
mod help;
mod question;

use ratatui::layout::Rect;

pub use self::{
    command_palette::{CommandPalette, PaletteChoice, PaletteOutcome},
    help::Help,
    question::{Asked, Question},
};
use super::{canvas::Canvas, command::CommandLabel};

pub enum Overlay {
    Help(Help),
    Palette(CommandPalette),
    Question(Question),
}

impl Overlay {
    /// What the footer lists while the overlay is open.
    pub fn labels(&self) -> Vec<CommandLabel> {
        match self {
            Overlay::Help(_) => Help::labels(),
            Overlay::Palette(_) => CommandPalette::labels(),
            Overlay::Question(_) => Question::labels(),
        }
    }

    /// `guide` and `labels` are those of the screen underneath, as it is now.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, guide: &str, labels: &[CommandLabel]) {
        match self {
            Overlay::Help(help) => help.draw(canvas, area, guide, labels),
            Overlay::Palette(palette) => palette.draw(canvas, area),
            Overlay::Question(question) => question.draw(canvas, area),
        }
    }
}

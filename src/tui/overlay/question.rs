//! The question that a command asks before it does what cannot be undone.

use ratatui::layout::Rect;

use crate::{
    keys::Action,
    tui::{
        canvas::{Canvas, Target, wrap_paragraphs},
        command::{CommandLabel, label_of},
        navigation::Transition,
        widgets::popup,
    },
};

const WIDEST: u16 = 64;

pub struct Question {
    pub if_yes: Asked,
    text: String,
    /// A few words for the frame, on another way to answer.
    pub note: String,
}

/// What waits for the answer to a question.
pub enum Asked {
    Command(Action),
    /// A way out of a game that somebody else is waiting for.
    Leaving(Transition),
}

impl Question {
    /// The question of the command that `action` would run, if that command asks one.
    pub fn before(action: Action, labels: &[CommandLabel]) -> Option<Question> {
        let text = label_of(labels, action)?.question.clone()?;
        Some(Question { if_yes: Asked::Command(action), text, note: String::new() })
    }

    pub fn before_leaving(text: String, transition: Transition) -> Question {
        Question { if_yes: Asked::Leaving(transition), text, note: String::new() }
    }

    /// Whether the command would still ask this. The game may have ended meanwhile.
    pub fn still_stands(&self, labels: &[CommandLabel]) -> bool {
        let Asked::Command(action) = self.if_yes else { return true };
        Question::before(action, labels).is_some_and(|now| now.text == self.text)
    }

    pub fn labels() -> Vec<CommandLabel> {
        vec![CommandLabel::new(&[Action::Yes], "yes"), CommandLabel::new(&[Action::No], "no")]
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let room = area.width.min(WIDEST) - popup::FRAME_WIDTH;
        let lines = wrap_paragraphs(&[canvas.question(&self.text)], room);
        let width = lines.iter().map(|line| line.width() as u16).max().unwrap_or(0);
        let width = width.max(self.note.len() as u16);
        canvas.clickable(area, Target::Key(Action::No));
        let inside =
            popup::frame(canvas, popup::at_foot(area, width, lines.len() as u16), "", &self.note);
        for (row, line) in (0..).zip(lines) {
            canvas.line(inside, row, line);
        }
    }
}

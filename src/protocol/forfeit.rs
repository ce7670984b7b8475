//! Why a program loses a game without playing it out.

use std::iter;

use crate::{
    game::Position,
    text::{excerpt_of, printable, wrapped},
};

/// How much of a line is shown. A diagram of the largest board fits, and a flood does not.
const LONGEST_SHOWN: usize = 800;
const HEADING_WIDTH: usize = 10;

/// A player's failure to move, with all that the author of a program needs to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// A clause such as "its move 5 is taken".
    pub reason: String,
    /// The line that it loses for, if it gave one.
    pub answer: Option<String>,
    pub kind: ForfeitKind,
    /// A sentence about the likely cause.
    pub advice: Option<&'static str>,
    /// The diagram of the position that it was asked about.
    pub position: Option<String>,
    /// There is none if no program ran.
    pub exchange: Option<Box<Exchange>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForfeitKind {
    /// Its time ran out.
    Late,
    /// It gave more answers than it had questions, so none can be matched to its question.
    OutOfStep,
    Other,
}

/// The last question that a program was asked, and what came of it. Each part is a few lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub sent: Vec<String>,
    pub received: Vec<String>,
    pub stderr: Vec<String>,
}

impl Forfeit {
    pub fn in_position(self, position: &Position) -> Forfeit {
        Forfeit { position: Some(position.to_string()), ..self }
    }

    /// The lines that follow the reason: a table of the position and the exchange, and the advice.
    pub fn details(&self) -> Vec<String> {
        self.details_within(usize::MAX)
    }

    /// The [`details`](Forfeit::details), wrapped to so many columns.
    pub fn details_within(&self, width: usize) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(exchange) = &self.exchange {
            lines.extend(rows("position", self.position.as_slice(), width));
            lines.extend(rows("sent", &exchange.sent, width));
            lines.extend(rows("received", &exchange.received, width));
            lines.extend(rows("stderr", &exchange.stderr, width));
        }
        lines.extend(self.advice.iter().flat_map(|advice| wrapped(advice, width)));
        lines
    }
}

impl From<String> for Forfeit {
    fn from(reason: String) -> Forfeit {
        Forfeit {
            reason: printable(&reason),
            answer: None,
            kind: ForfeitKind::Other,
            advice: None,
            position: None,
            exchange: None,
        }
    }
}

/// `lines` in a column, with `heading` beside the first.
fn rows(heading: &str, lines: &[String], width: usize) -> Vec<String> {
    let shown = lines.iter().map(|line| excerpt_of(&line.replace('\t', "    "), LONGEST_SHOWN));
    let mut column: Vec<String> =
        shown.flat_map(|line| wrapped(&line, width.saturating_sub(HEADING_WIDTH))).collect();
    if column.is_empty() {
        column.push("(nothing)".to_owned());
    }
    let headings = iter::once(heading).chain(iter::repeat(""));
    headings.zip(column).map(|(heading, line)| format!("{heading:<HEADING_WIDTH$}{line}")).collect()
}

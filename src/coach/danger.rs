//! What the other side would do if the side to move did nothing about it.

use super::{Reason, Voice, idea::Idea, plan::Plan, threes::any_open_three};
use crate::{
    engine::{Cancel, Halt, ShortWins},
    game::{Board, Cell, Line, Position},
    text::{capitalised, listed},
};

/// The dangers, the most pressing first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Danger {
    /// Lines that lack one mark, each with its own empty cell.
    Threats(Vec<(Cell, Line)>),
    OpenThree(Line),
    /// A forced win, with the lines that its first move is about.
    Attack(Plan, Vec<Line>),
}

impl Danger {
    /// The most pressing danger to the side to move. A game of most lines has none.
    pub fn of(position: &Position, cancel: &Cancel) -> Result<Option<Danger>, Halt> {
        let them = !position.side();
        if position.board().is_scored() {
            return Ok(None);
        }
        let mut threats: Vec<(Cell, Line)> = position.threats(them).collect();
        threats.sort_by_key(|&(cell, _)| cell);
        threats.dedup_by_key(|&mut (cell, _)| cell);
        // Under caro one mark can stop two threats, which then are one danger.
        if let Some(&block) = position.blocks().first() {
            threats.sort_by_key(|&(cell, _)| cell != block);
            threats.truncate(1);
        }
        if !threats.is_empty() {
            return Ok(Some(Danger::Threats(threats)));
        }
        if let Some(three) = any_open_three(position, them) {
            return Ok(Some(Danger::OpenThree(three)));
        }
        let passed = position.passed();
        let run = ShortWins::new(&passed, cancel).run_of_threats()?;
        Ok(run
            .map(|run| Danger::Attack(Plan::of(&passed, &run), Idea::of(&passed, run[0]).lines())))
    }

    /// The danger as a noun, without an article.
    pub fn name(&self, board: Board) -> String {
        match self {
            Danger::Threats(_) => "threat".to_owned(),
            Danger::OpenThree(_) => "open three".to_owned(),
            Danger::Attack(plan, _) => {
                let name = plan.name(board);
                name.split_once(' ').map_or("", |(_article, noun)| noun).to_owned()
            }
        }
    }

    pub fn is_a_run(&self) -> bool {
        matches!(self, Danger::Attack(Plan::RunOfThreats | Plan::Trap, _))
    }

    /// The danger to the side to move in `position`, in one sentence.
    pub fn describe(&self, position: &Position, voice: Voice) -> Reason {
        let them = !position.side();
        let phrases = |lines: &[Line]| {
            let mut phrases: Vec<String> =
                lines.iter().map(|&line| voice.notation.phrase(line)).collect();
            phrases.dedup();
            phrases.truncate(2);
            listed(&phrases)
        };
        let has = voice.has(them);
        let (text, lines) = match self {
            Danger::Threats(threats) => {
                let lines: Vec<Line> = threats.iter().map(|&(_, line)| line).collect();
                let text = if let [line] = lines[..] {
                    format!(
                        "{} to complete {}",
                        voice.does(them, "threaten"),
                        voice.notation.phrase(line)
                    )
                } else {
                    let cells =
                        listed(&voice.notation.cells(threats.iter().map(|&(cell, _)| cell)));
                    format!("{has} threats at {cells}, and only one can be blocked")
                };
                (text, lines)
            }
            &Danger::OpenThree(line) => {
                (format!("{has} an open three on {}", phrases(&[line])), vec![line])
            }
            Danger::Attack(Plan::Trap, lines) => {
                let (threatens, x) = (voice.does(them, "threaten"), voice.who(!them));
                let start = phrases(lines);
                let text =
                    format!("{threatens} to force {x} onto a forbidden point, starting on {start}");
                (text, lines.clone())
            }
            Danger::Attack(plan, lines) => {
                let name = plan.name(position.board());
                let start = if matches!(plan, Plan::Double(_)) { "on" } else { "starting on" };
                (format!("{has} {name} ready, {start} {}", phrases(lines)), lines.clone())
            }
        };
        Reason { lines, ..Reason::plain(capitalised(&text) + ".") }
    }
}

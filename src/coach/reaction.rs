//! What the coach makes of a move that has just been played in a game.

use std::sync::Arc;

use super::{Reason, Review, Voice, briefing::praise};
use crate::{
    engine::{Analysis, Engine, Halt, Limits, Value},
    game::{Cell, Position},
};

pub struct Reaction {
    /// What the move is worth to its player.
    pub value: Value,
    pub aside: Option<Aside>,
    pub objection: Option<Objection>,
}

/// A few words on a move, for which the game does not wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside {
    pub words: String,
    pub is_praise: bool,
}

/// Why a move has thrown a result away. It gives no better move away, since the player may try again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    pub reason: Reason,
    /// How the other side punishes the move, from its reply on.
    pub punishment: Vec<Cell>,
    /// What the better move would have done, to be said once the player has chosen to play on.
    pub alternative: Aside,
}

impl Reaction {
    /// The reaction to `cell` in `position`, of which `analysis` is. `known` is as for a
    /// [`Briefing`](super::Briefing).
    pub fn to(
        cell: Cell,
        position: &Position,
        analysis: Arc<Analysis>,
        known: Value,
        voice: Voice,
        limits: &Limits,
    ) -> Result<Reaction, Halt> {
        let mut next_analysis = None;
        if analysis.of(cell).is_some_and(|verdict| verdict.value == Value::Unknown) {
            let next = position.after(&[cell]);
            next_analysis = Some(Arc::new(Engine::new(next.board()).analyse(&next, None, limits)?));
        }
        let review = Review::new(position, vec![cell], vec![Some(analysis.clone()), next_analysis]);
        let value = review.positions[1].value.for_previous_move();
        let mut reaction = Reaction { value, aside: None, objection: None };
        let criticism = |words| Aside { words, is_praise: false };
        match review.diagnose(0) {
            Some(diagnosis) if review.is_slip(0) => {
                reaction.objection = Some(Objection {
                    reason: diagnosis.reason("that", voice),
                    punishment: diagnosis.punishment().to_vec(),
                    alternative: criticism(diagnosis.alternative(voice)),
                });
            }
            // A loss that is first proved here may have come about long before.
            _ if matches!(value, Value::Loss(_)) && !position.board().is_scored() => {}
            Some(diagnosis) => {
                let words = format!(
                    "{} {}",
                    diagnosis.reason("that", voice).sentence,
                    diagnosis.alternative(voice)
                );
                reaction.aside = Some(criticism(words));
            }
            None if matches!(value, Value::Loss(_)) => {}
            None => {
                let praise = praise(position, cell, &analysis, known);
                reaction.aside = praise.map(|words| Aside { words, is_praise: true });
            }
        }
        Ok(reaction)
    }
}

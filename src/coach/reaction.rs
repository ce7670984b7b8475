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
    pub praise: Option<String>,
    pub objection: Option<Objection>,
}

/// Why a move has thrown a result away. It gives no better move away, since the player may try again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    pub reason: Reason,
    /// How the other side punishes the move, from its reply on.
    pub punishment: Vec<Cell>,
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
        let diagnosis = if review.is_slip(0) { review.diagnose(0) } else { None };
        let objection = diagnosis.map(|diagnosis| Objection {
            reason: diagnosis.reason("that", voice),
            punishment: diagnosis.punishment().to_vec(),
        });
        let value = review.positions[1].value.for_previous_move();
        let is_bad = objection.is_some() || matches!(value, Value::Loss(_));
        let praise = if is_bad { None } else { praise(position, cell, &analysis, known) };
        Ok(Reaction { value, praise, objection })
    }
}

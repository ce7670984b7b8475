//! One step of a hint, as every front end is given it, in a game, a study or a drill.

use crate::{
    coach::{Hint, Reason},
    game::Cell,
};

pub struct HintStep {
    /// Which step this is, counted from 1.
    pub number: usize,
    pub reason: Reason,
    /// The move that the hint leads to. Only the last step gives it away.
    pub cell: Option<Cell>,
    /// The line of play that begins with that move, if the player can be led along it.
    pub play: Vec<Cell>,
}

impl HintStep {
    /// The step of `hint` at `index`, counted from 0.
    pub fn new(hint: &Hint, index: usize) -> HintStep {
        let number = index + 1;
        let cell = (number == Hint::STEPS).then_some(hint.cell);
        HintStep { number, reason: hint.steps[index].clone(), cell, play: Vec::new() }
    }

    /// The step's sentence, headed by its number.
    pub fn numbered(&self) -> String {
        format!("Hint {} of {}: {}", self.number, Hint::STEPS, self.reason.sentence)
    }
}

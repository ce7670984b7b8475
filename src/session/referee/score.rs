//! The score of a run of rematches.

use crate::game::Outcome;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// Each player's wins, by the mark that they have in the present game.
    pub wins: [u16; 2],
    pub draws: u16,
}

impl Score {
    /// This score with one more game counted, if that game has an outcome.
    pub fn counting(mut self, outcome: Option<Outcome>) -> Score {
        match outcome {
            Some(Outcome::Win(mark)) => {
                self.wins[mark.index()] = self.wins[mark.index()].saturating_add(1)
            }
            Some(Outcome::Draw) => self.draws = self.draws.saturating_add(1),
            None => {}
        }
        self
    }

    pub fn games(self) -> u32 {
        [self.wins[0], self.wins[1], self.draws].into_iter().map(u32::from).sum()
    }

    pub fn swapped(mut self) -> Score {
        self.wins.reverse();
        self
    }
}

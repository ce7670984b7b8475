use crate::game::Outcome;

/// The results of a run of rematches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// By the mark that each player has in the game at hand.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Score {
    /// The score once the game at hand is counted.
    pub fn counting(mut self, outcome: Option<Outcome>) -> Score {
        match outcome {
            Some(Outcome::Win(mark)) => self.wins[mark.index()] += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
        self
    }

    pub fn swapped(mut self) -> Score {
        self.wins.reverse();
        self
    }
}

use crate::game::Outcome;

/// The results of a run of rematches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// By the mark that each player has in the game at hand.
    pub wins: [u16; 2],
    pub draws: u16,
}

impl Score {
    /// The score once the game at hand is counted.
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

use crate::game::{Mark, Outcome};

/// The results of a run of rematches, by player. Player 0 started the first game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
    /// The player who has X in the game at hand.
    starter: usize,
}

impl Score {
    /// The player who has `mark` in the game at hand.
    pub fn player(self, mark: Mark) -> usize {
        self.starter ^ mark.index()
    }

    /// The score once the game at hand is counted.
    pub fn counting(mut self, outcome: Option<Outcome>) -> Score {
        match outcome {
            Some(Outcome::Win(mark)) => self.wins[self.player(mark)] += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
        self
    }

    pub fn swapped(self) -> Score {
        Score { starter: self.starter ^ 1, ..self }
    }
}

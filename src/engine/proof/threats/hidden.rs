//! Hidden attacks: moves that prepare no threat now, but would do so in the course of a VCF.
//!
//! Such a move can threaten that VCF, and many a composed problem begins with one.

use super::counts::LineCounts;
use crate::{
    engine::budget::{Budget, Halt},
    game::Cell,
};

/// The most threats that are played in the look for hidden attacks.
const MAX_THREATS: u64 = 24;

impl LineCounts {
    /// The hidden attacks of the side to move, some of them more than once. Neither side may have
    /// a threat.
    pub fn hidden_attacks(&mut self, budget: &mut Budget) -> Result<Vec<Cell>, Halt> {
        let (mut attacks, mut played) = (Vec::new(), 0);
        self.follow(self.cells_needing(self.side(), 2).collect(), &mut played, &mut attacks);
        budget.spend(2 * played)?;
        Ok(attacks)
    }

    /// Plays each of `threats` and the threats that build on it, and adds the moves that would then
    /// prepare another.
    fn follow(&mut self, mut threats: Vec<Cell>, played: &mut u64, attacks: &mut Vec<Cell>) {
        threats.sort_unstable();
        threats.dedup();
        for threat in threats {
            if *played == MAX_THREATS {
                return;
            }
            *played += 1;
            self.play(threat);
            if let Some(&[block, ..]) = self.blocks().as_deref() {
                self.play(block);
                attacks.extend(self.follow_ups(threat, 3));
                self.follow(self.follow_ups(threat, 2).collect(), played, attacks);
                self.undo(block);
            }
            self.undo(threat);
        }
    }
}

//! What to practise: the commonest way in which the player's recent games were lost. It is read
//! from the moves alone, with no search, so it is cheap and cannot be wrong about a game.

use super::{GameResult, History, challenge::ends_in_a_fork};
use crate::{
    coach::Lesson,
    game::{Game, Mark},
};

/// How many of the last lost games are looked at.
const RECENT_LOSSES: usize = 10;

#[derive(Clone, Debug)]
pub struct Weakness {
    pub slip: Slip,
    /// The number of games with this slip, and the number of lost games that were looked at.
    pub games: usize,
    pub losses: usize,
    /// The lesson that teaches what was missed.
    pub lesson: Lesson,
}

/// The ways to lose a game, the most basic first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    MissedWin,
    MissedBlock,
    MissedBlockAcrossLayers,
    AllowedFork,
    AllowedTrap,
}

impl Weakness {
    /// `None` if none of the player's last losses ended with a line.
    pub fn of(history: &History) -> Option<Weakness> {
        let lost = history.games.iter().filter(|past| past.result() == Some(GameResult::Loss));
        let own_losses = lost.filter_map(|past| Some((past, past.record().setup.own_mark()?)));
        let recent: Vec<_> = own_losses.take(RECENT_LOSSES).collect();
        let slips: Vec<Slip> = recent
            .iter()
            .filter_map(|&(past, own)| Slip::in_lost_game(&past.record().game, own))
            .collect();
        let count = |slip: Slip| slips.iter().filter(|&&other| other == slip).count();
        // Of equally common slips, the newest is taken.
        let slip = slips.iter().rev().copied().max_by_key(|&slip| count(slip))?;
        let lesson = Lesson::named(slip.lesson_name())?;
        Some(Weakness { slip, games: count(slip), losses: recent.len(), lesson })
    }

    /// What went wrong how often, as a sentence.
    pub fn sentence(&self) -> String {
        let slip = match self.slip {
            Slip::MissedWin => "could have won on the spot",
            Slip::MissedBlock => "left a threat unblocked",
            Slip::MissedBlockAcrossLayers => "missed a threat across the layers",
            Slip::AllowedFork => "faced two threats at once",
            Slip::AllowedTrap => "were forced onto a forbidden point",
        };
        match self.losses {
            1 => format!("You {slip} in the game that you lost."),
            losses => format!("You {slip} in {} of your last {losses} losses.", self.games),
        }
    }
}

impl Slip {
    /// What `loser` got wrong, if the game ended with a line.
    fn in_lost_game(game: &Game, loser: Mark) -> Option<Slip> {
        if game.board().is_scored() || game.position().winning_lines().is_empty() {
            return None;
        }
        let mut position = game.start().clone();
        for cell in game.moves() {
            if position.side() == loser && !position.winning_cells(loser).is_empty() {
                return Some(Slip::MissedWin);
            }
            position.play(cell).ok()?;
        }
        let last_defence = game.start().after(&game.moves()[..game.length().saturating_sub(2)]);
        Some(if last_defence.forbidden_block().is_some() {
            Slip::AllowedTrap
        } else if ends_in_a_fork(game) {
            Slip::AllowedFork
        } else if position.is_won_across_layers() {
            Slip::MissedBlockAcrossLayers
        } else {
            Slip::MissedBlock
        })
    }

    fn lesson_name(self) -> &'static str {
        match self {
            Slip::MissedWin => "lines",
            Slip::MissedBlock => "blocks",
            Slip::MissedBlockAcrossLayers => "stairs",
            Slip::AllowedFork => "forks",
            Slip::AllowedTrap => "traps",
        }
    }
}

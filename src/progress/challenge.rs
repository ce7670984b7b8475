//! A step of the journey that is done by playing a game: an opponent to beat, or a feat.

use super::{GameResult, PlayerRating, rated_result};
use crate::{
    engine::Skill,
    game::{Board, Game, Mark},
    setup::{Seat, Setup},
    store::Record,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub board: Board,
    pub aim: Aim,
    /// The level that the challenge is played against when it is begun from the journey.
    pub opponent: Skill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Finish a game on the board, against anyone.
    Finish,
    /// Win against the opponent, or one who is rated as high.
    Beat,
    /// The same, as the second player.
    BeatAsO,
    /// Draw or win against that very opponent.
    Hold,
    /// Win against any level, with two threats at once.
    Fork,
    /// Win against any level, with a line through every layer.
    AcrossLayers,
}

impl Challenge {
    pub fn title(self) -> String {
        let opponent = self.opponent.title();
        match self.aim {
            Aim::Finish => "Play a first game".to_owned(),
            Aim::Beat => format!("Beat {opponent}"),
            Aim::BeatAsO => format!("Beat {opponent} as O"),
            Aim::Hold => format!("Hold {opponent} to a draw"),
            Aim::Fork => "Win with a fork".to_owned(),
            Aim::AcrossLayers if self.board.layers() == 3 => "Win across three layers".to_owned(),
            Aim::AcrossLayers => "Win across every layer".to_owned(),
        }
    }

    /// The title with the name of the game, for a place that does not name the game already.
    pub fn full_title(self) -> String {
        format!("{} at {}", self.title(), self.board.common_name())
    }

    /// What counts, in a sentence or two.
    pub fn terms(self) -> &'static str {
        match self.aim {
            Aim::Finish => "Play it to the end: win, lose or draw.",
            Aim::Beat => "Win without help. A win against a stronger level counts too.",
            Aim::BeatAsO => "Win without help, though the computer moves first.",
            Aim::Hold => "Do not lose, and take no help. Look at every line before you move.",
            Aim::Fork => "Make two threats with one move, and win. Any level counts, without help.",
            Aim::AcrossLayers => "Win with one mark in each layer. Any level counts, without help.",
        }
    }

    /// Whether the challenge is about how the game is played, and not about whom it is against.
    pub fn is_feat(self) -> bool {
        !matches!(self.aim, Aim::Finish | Aim::Beat)
    }

    /// The game in which to try the challenge.
    pub fn setup(self) -> Setup {
        let as_x = Setup::new(self.board, Seat::Human, Seat::Computer(self.opponent));
        if self.aim == Aim::BeatAsO { as_x.swapped() } else { as_x }
    }

    /// Whether `setup` has the board and the seats that the challenge is begun with.
    pub fn is_tried_in(self, setup: &Setup) -> bool {
        setup.board == self.board && setup.seats == self.setup().seats
    }

    /// Whether the game of `record` meets the challenge. `ratings` are those of its board.
    pub(super) fn is_met_by(self, record: &Record, ratings: &PlayerRating) -> bool {
        if record.setup.board != self.board || record.game.length() == 0 {
            return false;
        }
        let is_finished = record.game.ending().is_some();
        let Some((opponent, result)) = rated_result(record) else {
            return self.aim == Aim::Finish && is_finished;
        };
        let has_won = result == GameResult::Win;
        let is_strong_enough = || ratings.anchor(opponent) >= ratings.anchor(self.opponent);
        // After an undo the moves may no longer be those of the game that was rated.
        let is_own_win = has_won && !record.assisted;
        match self.aim {
            Aim::Finish => is_finished,
            Aim::Beat => has_won && is_strong_enough(),
            Aim::BeatAsO => {
                has_won && record.setup.own_mark() == Some(Mark::O) && is_strong_enough()
            }
            Aim::Hold => opponent == self.opponent && result != GameResult::Loss,
            Aim::Fork => is_own_win && ends_in_a_fork(&record.game),
            Aim::AcrossLayers => is_own_win && record.game.position().is_won_across_layers(),
        }
    }
}

/// Whether the game was won by a line, and the loser's last move faced two threats.
pub(super) fn ends_in_a_fork(game: &Game) -> bool {
    let moves = game.moves();
    let [earlier @ .., _, _] = &moves[..] else { return false };
    let before_last_defence = game.start().after(earlier);
    let winner = !before_last_defence.side();
    !game.position().winning_lines().is_empty()
        && before_last_defence.winning_cells(winner).len() >= 2
}

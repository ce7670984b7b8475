//! A Glicko-2 rating on each board, from the games played against the computer without help.

use std::collections::BTreeMap;

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{GameResult, History};
use crate::{
    engine::{Level, Skill},
    game::Board,
    store::Record,
};

/// The rating deviation of each level, which says how well its rating is taken to be known.
const ANCHOR_DEVIATION: f64 = 50.0;
/// A rating whose deviation is above this is called provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// A player's rating on one board, and the games that led to it.
#[derive(Clone, Debug)]
pub struct PlayerRating {
    pub(super) board: Board,
    /// The fixed rating of each level on this board, by the level's name.
    anchors: BTreeMap<String, f64>,
    pub rating: Glicko2Rating,
    /// The rated games, the oldest first.
    pub games: Vec<RatedGame>,
}

#[derive(Clone, Debug)]
pub struct RatedGame {
    pub opponent: Skill,
    pub result: GameResult,
    pub rating_after: f64,
}

impl PlayerRating {
    pub fn new(board: Board) -> PlayerRating {
        let mut anchors: BTreeMap<String, BTreeMap<String, f64>> =
            toml::from_str(include_str!("../../assets/anchors.toml"))
                .expect("a test reads the anchors");
        PlayerRating {
            board,
            anchors: anchors.remove(nearest_measured_board(board)).unwrap_or_default(),
            rating: Glicko2Rating::new(),
            games: Vec::new(),
        }
    }

    /// The standing on each board that has a rated game in `history`.
    pub fn on_each_board(history: &History) -> BTreeMap<Board, PlayerRating> {
        let mut standings = BTreeMap::new();
        for record in history.games.iter().rev().map(|game| game.record()) {
            if let Some((skill, result)) = rated_result(record) {
                let board = record.setup.board;
                standings
                    .entry(board)
                    .or_insert_with(|| PlayerRating::new(board))
                    .count(skill, result);
            }
        }
        standings
    }

    /// Updates the rating for one game against `skill`. A skill that has no anchor is not counted.
    pub fn count(&mut self, skill: Skill, result: GameResult) {
        let Some(rating) = self.anchor(skill) else { return };
        let opponent =
            Glicko2Rating { rating, deviation: ANCHOR_DEVIATION, ..Glicko2Rating::new() };
        let outcome = match result {
            GameResult::Win => Outcomes::WIN,
            GameResult::Draw => Outcomes::DRAW,
            GameResult::Loss => Outcomes::LOSS,
        };
        (self.rating, _) = glicko2(&self.rating, &opponent, &outcome, &Glicko2Config::new());
        self.games.push(RatedGame { opponent: skill, result, rating_after: self.rating.rating });
    }

    /// The step of the rival whose rating is nearest to the player's.
    pub fn even_rival(&self) -> Skill {
        let gap = |skill| match self.anchor(skill) {
            Some(rating) => (rating - self.rating.rating).abs(),
            None => f64::MAX,
        };
        Skill::STEPS
            .map(Skill::Rival)
            .min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(Skill::Rival(1))
    }

    /// Every computer opponent with its rating on this board, the weakest first. The rival who
    /// follows the player has no rating of its own, and comes before them all.
    pub fn opponents(&self) -> Vec<(Skill, Option<f64>)> {
        let mut opponents: Vec<_> =
            Skill::all().into_iter().map(|skill| (skill, self.anchor(skill))).collect();
        // Where ratings are level, `master` is still the last word.
        let is_master = |skill| skill == Skill::from(Level::Master);
        opponents
            .sort_by_key(|&(skill, rating)| (rating.map(|rating| rating as i32), is_master(skill)));
        opponents
    }

    /// The rating before the first game, and after each game.
    pub fn history(&self) -> impl Iterator<Item = f64> {
        let after_games = self.games.iter().map(|game| game.rating_after);
        [Glicko2Rating::new().rating].into_iter().chain(after_games)
    }

    /// Whether there have been too few games for the rating to be trusted.
    pub fn is_provisional(&self) -> bool {
        self.rating.deviation > PROVISIONAL_DEVIATION
    }

    /// The fixed rating of `skill` on this board.
    pub fn anchor(&self, skill: Skill) -> Option<f64> {
        self.anchors.get(&skill.to_string()).copied()
    }
}

/// The name, in `anchors.toml`, of the measured board that is most like `board`.
fn nearest_measured_board(board: Board) -> &'static str {
    if board.is_scored() {
        "5x5:3+most"
    } else if board.is_layered() {
        if board.cell_count() <= 27 { "3x3x3" } else { "4x4x4" }
    } else if board.cell_count() >= 50 {
        "15x15"
    } else if board.run() >= board.rows().min(board.cols()) {
        "5x5"
    } else {
        "5x5:4"
    }
}

/// The opponent and the result, if the game counts for the rating. A game that had ended before
/// the first help counts as it ended then, so undoing a loss does not erase the loss. A lost game
/// that was left for another also stays lost, even if the player goes back to it.
pub fn rated_result(record: &Record) -> Option<(Skill, GameResult)> {
    let own = record.setup.own_mark()?;
    let opponent = record.setup.seat(!own).skill()?;
    let outcome = if record.assisted {
        record.rated_outcome
    } else {
        record.rated_outcome.or(record.game.outcome())
    };
    Some((opponent, GameResult::of(own, outcome?)))
}

/// Whether the game is one person's against a level, and has had no help.
pub fn is_rated(record: &Record) -> bool {
    record.setup.own_mark().is_some() && record.setup.skill().is_some() && !record.assisted
}

/// Whether help with the game now would keep its result out of the rating.
pub fn is_rating_at_stake(record: &Record) -> bool {
    is_rated(record) && rated_result(record).is_none()
}

//! A Glicko-2 rating on each board, from the games played against the computer without help.

use std::collections::BTreeMap;

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Fate, History};
use crate::{
    coach::Lesson,
    engine::{Level, Skill},
    game::Board,
    store::{Journal, Record},
};

/// How well the ratings of the levels are taken to be known.
const ANCHOR_DEVIATION: f64 = 50.0;
/// A run of this many like results earns one suggestion. A longer run earns no more.
const RUN: usize = 3;

/// Where a player stands on one board.
#[derive(Clone, Debug)]
pub struct Standing {
    board: Board,
    anchors: BTreeMap<String, f64>,
    pub rating: Glicko2Rating,
    /// Each rated game, the oldest first, with the rating after it.
    pub games: Vec<(Skill, Fate, f64)>,
}

impl Standing {
    pub fn new(board: Board) -> Standing {
        let mut anchors: BTreeMap<String, BTreeMap<String, f64>> =
            toml::from_str(include_str!("../../assets/anchors.toml"))
                .expect("a test reads the anchors");
        // A board that was not measured is taken for the one most like it.
        let like = match (board.is_layered(), board.cell_count()) {
            _ if board.is_scored() => "5x5:3+most",
            (true, ..=27) => "3x3x3",
            (true, _) => "4x4x4",
            (false, 50..) => "15x15",
            (false, _) if board.run() >= board.rows().min(board.cols()) => "5x5",
            (false, _) => "5x5:4",
        };
        Standing {
            board,
            anchors: anchors.remove(like).unwrap_or_default(),
            rating: Glicko2Rating::new(),
            games: Vec::new(),
        }
    }

    pub fn on_each_board(history: &History) -> BTreeMap<Board, Standing> {
        let mut standings = BTreeMap::new();
        for record in history.games.iter().rev().map(|game| game.record()) {
            if let Some((skill, fate)) = rated(record) {
                let board = record.setup.board;
                standings.entry(board).or_insert_with(|| Standing::new(board)).count(skill, fate);
            }
        }
        standings
    }

    pub fn count(&mut self, skill: Skill, fate: Fate) {
        let Some(&rating) = self.anchors.get(&skill.to_string()) else { return };
        let opponent =
            Glicko2Rating { rating, deviation: ANCHOR_DEVIATION, ..Glicko2Rating::new() };
        let outcome = match fate {
            Fate::Win => Outcomes::WIN,
            Fate::Draw => Outcomes::DRAW,
            Fate::Loss => Outcomes::LOSS,
        };
        self.rating = glicko2(&self.rating, &opponent, &outcome, &Glicko2Config::new()).0;
        self.games.push((skill, fate, self.rating.rating));
    }

    /// The step of the rival whose rating is nearest.
    pub fn even_rival(&self) -> Skill {
        let gap = |skill: &Skill| {
            self.anchors
                .get(&skill.to_string())
                .map_or(f64::MAX, |it| (it - self.rating.rating).abs())
        };
        Skill::STEPS
            .map(Skill::Rival)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(Skill::Rival(1))
    }

    /// One next step, if the last game has made it due. With an `even` rival, the level sees to itself.
    pub fn suggestion(&self, journal: &Journal, is_even: bool) -> Option<String> {
        let &(skill, fate, _) = self.games.last()?;
        let run = self
            .games
            .iter()
            .rev()
            .take_while(|game| game.1 == fate && (is_even || game.0 == skill))
            .count();
        if run != RUN {
            return None;
        }
        let is_here = |lesson: &Lesson| {
            lesson.topic == "Basics" || lesson.steps.iter().any(|it| it.board() == self.board)
        };
        let lesson =
            Lesson::all().into_iter().find(|lesson| is_here(lesson) && !journal.has_done(lesson));
        let deeper = match self.board.cell_count() {
            28.. => None,
            _ if self.board.is_layered() => Some("Qubic"),
            _ if self.board.run() < self.board.rows() => Some("gomoku"),
            _ => Some("5×5 with four in a row"),
        };
        let higher = match skill {
            Skill::Level(Level::Random | Level::Easy | Level::Classic) => {
                Some("the rival, who matches your rating".to_owned())
            }
            Skill::Level(Level::Hard) | Skill::Rival(10) => Some("master".to_owned()),
            Skill::Rival(step) if !is_even => Some(format!("rival:{}", step + 1)),
            _ => None,
        };
        let lesson = lesson.map(|it| format!("The lesson \"{}\" may help.", it.title));
        let deeper = deeper.map(|name| format!("For a deeper game, try {name}."));
        match fate {
            Fate::Win => higher.map(|name| format!("Three wins in a row: try {name}.")).or(deeper),
            Fate::Draw if skill == Level::Classic.into() => lesson.or(deeper),
            Fate::Draw => deeper,
            Fate::Loss => lesson,
        }
    }
}

/// The opponent and the result, if the game counts. One that had ended before the
/// first help counts as it ended then, so undoing a loss does not erase it. Nor
/// does going back to a lost game that was left for another.
pub fn rated(record: &Record) -> Option<(Skill, Fate)> {
    let own = record.setup.own_mark()?;
    let outcome =
        if record.assisted { record.unaided } else { record.unaided.or(record.game.outcome()) };
    Some((record.setup.seat(!own).level()?, Fate::of(own, outcome?)))
}

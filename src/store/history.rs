//! Every saved game with its result, and the statistics that follow from them.

use std::{cmp::Reverse, collections::BTreeMap};

use jiff::Timestamp;
use serde::Serialize;

use super::{FileError, Games, Saved, Seat, Setup};
use crate::{
    game::{Board, Mark, Outcome},
    text::counted,
};

/// How many results the chart shows.
const RECENT: usize = 30;

#[derive(Debug, Default)]
pub struct History {
    /// The newest first.
    pub games: Vec<PastGame>,
    pub damaged: Vec<FileError>,
}

#[derive(Debug)]
pub struct PastGame {
    pub saved: Saved,
    pub when: Timestamp,
    pub outcome: Option<Outcome>,
}

/// A result for the person, or for X if both players are people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub assisted: usize,
}

#[derive(Debug, Default)]
pub struct Stats {
    pub finished: usize,
    pub unfinished: usize,
    /// By board and opponent.
    pub rows: BTreeMap<(Board, Seat), Tally>,
    /// This, the streaks and `recent` count games against the computer only.
    pub against_computer: Tally,
    pub streak: usize,
    pub best_streak: usize,
    /// The oldest first.
    pub recent: Vec<Fate>,
}

impl History {
    pub fn load(games: &Games) -> History {
        let mut history = History::default();
        for found in games.newest_first() {
            match found {
                Ok(saved) => {
                    // A copied folder has new file times, so the record's own comes first.
                    let when =
                        saved.record.started.or(saved.modified.try_into().ok()).unwrap_or_default();
                    history.games.push(PastGame { when, outcome: saved.record.outcome(), saved });
                }
                Err(error) => history.damaged.push(error),
            }
        }
        history.games.sort_by_key(|game| Reverse(game.when));
        history
    }

    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        for game in self.games.iter().rev() {
            let Some(fate) = game.fate() else {
                stats.unfinished += 1;
                continue;
            };
            let (setup, assisted) = (game.saved.record.setup, game.saved.record.assisted);
            stats.finished += 1;
            stats.rows.entry((setup.board, game.opponent())).or_default().count(fate, assisted);
            if setup.has_human() && setup.level().is_some() {
                stats.against_computer.count(fate, assisted);
                stats.streak = if fate == Fate::Win { stats.streak + 1 } else { 0 };
                stats.best_streak = stats.best_streak.max(stats.streak);
                stats.recent.push(fate);
            }
        }
        stats.recent.drain(..stats.recent.len().saturating_sub(RECENT));
        stats
    }
}

impl PastGame {
    pub fn opponent(&self) -> Seat {
        self.saved.record.setup.seat(!self.own_mark())
    }

    pub fn fate(&self) -> Option<Fate> {
        self.outcome.map(|outcome| match outcome {
            Outcome::Draw => Fate::Draw,
            Outcome::Win(mark) if mark == self.own_mark() => Fate::Win,
            Outcome::Win(_) => Fate::Loss,
        })
    }

    fn own_mark(&self) -> Mark {
        match self.saved.record.setup {
            Setup { x: Seat::Computer(_), o: Seat::Human, .. } => Mark::O,
            _ => Mark::X,
        }
    }
}

impl Tally {
    fn count(&mut self, fate: Fate, assisted: bool) {
        self.games += 1;
        self.assisted += usize::from(assisted);
        *match fate {
            Fate::Win => &mut self.wins,
            Fate::Draw => &mut self.draws,
            Fate::Loss => &mut self.losses,
        } += 1;
    }
}

impl Stats {
    /// The statistics as lines of text, for the screen and for `stats`. The
    /// rows of the chart come with the result that they plot.
    pub fn report(&self) -> Vec<(String, Option<Fate>)> {
        let plain = |text: String| (text, None);
        let mut lines = vec![plain(format!(
            "{} finished, {} unfinished",
            counted(self.finished, "game"),
            self.unfinished
        ))];
        if !self.recent.is_empty() {
            lines.push(plain(format!(
                "Winning streak: {} now, {} at best",
                self.streak, self.best_streak
            )));
            lines
                .extend([String::new(), "Against the computer, newest last".to_owned()].map(plain));
            for (name, symbol, fate) in
                [("Won", '▲', Fate::Win), ("Drawn", '●', Fate::Draw), ("Lost", '▼', Fate::Loss)]
            {
                let plot: String = self
                    .recent
                    .iter()
                    .map(|&other| if other == fate { symbol } else { '·' })
                    .collect();
                lines.push((format!("{name:6}{plot}"), Some(fate)));
            }
        }
        if !self.rows.is_empty() {
            lines.extend(
                [String::new(), "Board    Against  Won Drawn Lost     *".to_owned()].map(plain),
            );
        }
        for ((board, opponent), Tally { wins, draws, losses, assisted, .. }) in &self.rows {
            lines.push(plain(format!(
                "{board:9}{opponent:7}{wins:>5}{draws:>6}{losses:>5}{assisted:>6}"
            )));
        }
        if !self.rows.is_empty() {
            lines.push(plain("* assisted by undo or the coach".to_owned()));
        }
        if self.rows.keys().any(|&(_, opponent)| opponent == Seat::Human) {
            lines.push(plain("Games of two people count for X.".to_owned()));
        }
        lines
    }
}

//! The statistics in words, for the screen and for `stats`.

use super::{GameResult, PlayerRating, PuzzleTally, ResultTally, Stats};
use crate::text::{counted, fitted, printable};

/// A line of text. A row of the chart of recent games comes with the result that it plots.
pub type ReportLine = (String, Option<GameResult>);

impl Stats {
    /// Every section that has anything in it, with a blank line between sections.
    pub fn report(&self) -> Vec<ReportLine> {
        let sections = [
            plain_lines(self.totals()),
            plain_lines(self.rating_table()),
            self.recent_chart(),
            plain_lines(self.opponent_table()),
            plain_lines(self.pair_table()),
        ];
        let sections: Vec<_> = sections.into_iter().filter(|section| !section.is_empty()).collect();
        sections.join(&(String::new(), None))
    }

    fn totals(&self) -> Vec<String> {
        let PuzzleTally { solved, failed, streak } = self.puzzles;
        vec![
            format!("{} finished, {} unfinished", counted(self.finished, "game"), self.unfinished),
            format!("Lessons: {} of {} done", self.lessons.done, self.lessons.total),
            format!("Puzzles: {solved} solved, {failed} failed; a daily streak of {streak}"),
        ]
    }

    /// Each board's rating, and how that rating has moved since the first game.
    fn rating_table(&self) -> Vec<String> {
        if self.ratings.is_empty() {
            return Vec::new();
        }
        let mut lines = vec!["Ratings".to_owned()];
        for (board, standing) in &self.ratings {
            let rating = standing.rating.rating;
            let deviation = standing.rating.deviation;
            lines.push(format!(
                "{board:11} {rating:4.0} +/-{deviation:<4.0}{}",
                sparkline(standing)
            ));
        }
        lines
    }

    fn recent_chart(&self) -> Vec<ReportLine> {
        if self.recent.is_empty() {
            return Vec::new();
        }
        let mut lines = plain_lines(vec![
            format!("Winning streak: {} now, {} at best", self.streak, self.best_streak),
            "Against the computer, newest last".to_owned(),
        ]);
        for (name, symbol, result) in [
            ("Won", '▲', GameResult::Win),
            ("Drawn", '●', GameResult::Draw),
            ("Lost", '▼', GameResult::Loss),
        ] {
            let plot: String = self
                .recent
                .iter()
                .map(|&other| if other == result { symbol } else { '·' })
                .collect();
            lines.push((format!("{name:6}{plot}"), Some(result)));
        }
        lines
    }

    /// The results on each board against each opponent who is not at this keyboard.
    fn opponent_table(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for ((board, opponent), tally) in &self.rows {
            if opponent.is_here() {
                continue;
            }
            let name = match opponent.skill() {
                Some(level) => level.to_string(),
                None => opponent.title().to_lowercase(),
            };
            let name = fitted(&name, 8);
            let ResultTally { wins, draws, losses, assisted, .. } = tally;
            lines.push(format!("{board:11} {name:8}{wins:>4}{draws:>6}{losses:>5}{assisted:>3}"));
        }
        if !lines.is_empty() {
            lines.insert(0, "Board       Against  Won Drawn Lost  *".to_owned());
            lines.push("* assisted by undo or the coach".to_owned());
        }
        lines
    }

    /// The score between each pair of people.
    fn pair_table(&self) -> Vec<String> {
        if self.pairs.is_empty() {
            return Vec::new();
        }
        let mut lines = vec!["Between friends".to_owned()];
        for ([first, second], ResultTally { wins, draws, losses, .. }) in &self.pairs {
            lines.push(printable(&format!("{first} {wins}–{losses} {second}, {draws} drawn")));
        }
        lines
    }
}

/// The rating after each game, as a row of bars. If there are too many games, each bar stands
/// for a group of games and shows the rating after the last of them.
fn sparkline(standing: &PlayerRating) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const MOST_BARS: usize = 40;
    let ratings: Vec<f64> = standing.games.iter().map(|game| game.rating_after).collect();
    // The scale always covers 1450 to 1550, so that a small change looks small.
    let low = ratings.iter().copied().fold(1450.0, f64::min);
    let high = ratings.iter().copied().fold(1550.0, f64::max);
    let games_per_bar = ratings.len().div_ceil(MOST_BARS).max(1);
    ratings
        .chunks(games_per_bar)
        .filter_map(|group| group.last())
        .map(|rating| BARS[((rating - low) / (high - low) * 7.0).round() as usize])
        .collect()
}

fn plain_lines(lines: Vec<String>) -> Vec<ReportLine> {
    lines.into_iter().map(|text| (text, None)).collect()
}

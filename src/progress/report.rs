//! The statistics in words, for the screen and for `stats`.

use super::{Fate, PuzzleTally, Stats, Tally};
use crate::text::{counted, fitted, printable};

/// A line of text. A row of the chart comes with the result that it plots.
pub type ReportLine = (String, Option<Fate>);

impl Stats {
    pub fn report(&self) -> Vec<ReportLine> {
        let total =
            format!("{} finished, {} unfinished", counted(self.finished, "game"), self.unfinished);
        let lessons = format!("Lessons: {} of {} done", self.lessons.done, self.lessons.total);
        let PuzzleTally { solved, failed, streak } = self.puzzles;
        let puzzles =
            format!("Puzzles: {solved} solved, {failed} failed; a daily streak of {streak}");
        let parts = [
            plain(vec![total, lessons, puzzles]),
            plain(self.ratings()),
            self.chart(),
            plain(self.by_board()),
            plain(self.by_pair()),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(&(String::new(), None))
    }

    /// Each board's rating, and its course from the first game.
    fn ratings(&self) -> Vec<String> {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        const WIDEST: usize = 40;
        let rows = self.ratings.iter().map(|(board, standing)| {
            let course = Vec::from_iter(standing.games.iter().map(|&(.., rating)| rating));
            let (low, high) = course
                .iter()
                .fold((1450f64, 1550f64), |(low, high), &it| (low.min(it), high.max(it)));
            let ends = course.chunks(course.len().div_ceil(WIDEST).max(1)).flat_map(<[f64]>::last);
            let bars: String =
                ends.map(|it| BARS[((it - low) / (high - low) * 7.0).round() as usize]).collect();
            format!(
                "{board:11} {:4.0} +/-{:<4.0}{bars}",
                standing.rating.rating, standing.rating.deviation
            )
        });
        (!self.ratings.is_empty()).then(|| "Ratings".to_owned()).into_iter().chain(rows).collect()
    }

    fn chart(&self) -> Vec<ReportLine> {
        if self.recent.is_empty() {
            return Vec::new();
        }
        let mut lines = plain(vec![
            format!("Winning streak: {} now, {} at best", self.streak, self.best_streak),
            "Against the computer, newest last".to_owned(),
        ]);
        for (name, symbol, fate) in
            [("Won", '▲', Fate::Win), ("Drawn", '●', Fate::Draw), ("Lost", '▼', Fate::Loss)]
        {
            let plot = self.recent.iter().map(|&other| if other == fate { symbol } else { '·' });
            lines.push((format!("{name:6}{}", String::from_iter(plot)), Some(fate)));
        }
        lines
    }

    fn by_board(&self) -> Vec<String> {
        let rows = self.rows.iter().filter(|((_, opponent), _)| !opponent.is_here());
        let mut lines = Vec::from_iter(rows.map(|((board, opponent), tally)| {
            let Tally { wins, draws, losses, assisted, .. } = tally;
            let name = opponent
                .level()
                .map_or_else(|| opponent.title().to_lowercase(), |it| it.to_string());
            let opponent = fitted(&name, 8);
            format!("{board:11} {opponent:8}{wins:>4}{draws:>6}{losses:>5}{assisted:>3}")
        }));
        if !lines.is_empty() {
            lines.insert(0, "Board       Against  Won Drawn Lost  *".to_owned());
            lines.push("* assisted by undo or the coach".to_owned());
        }
        lines
    }

    fn by_pair(&self) -> Vec<String> {
        let lines =
            self.pairs.iter().map(|([first, second], Tally { wins, draws, losses, .. })| {
                printable(&format!("{first} {wins}–{losses} {second}, {draws} drawn"))
            });
        (!self.pairs.is_empty())
            .then(|| "Between friends".to_owned())
            .into_iter()
            .chain(lines)
            .collect()
    }
}

fn plain(lines: Vec<String>) -> Vec<ReportLine> {
    lines.into_iter().map(|text| (text, None)).collect()
}

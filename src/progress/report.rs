//! The statistics in words, for `stats` and for the Progress screen.

use super::{PlayerRating, PuzzleTally, ResultTally, Stats};
use crate::{
    game::Board,
    text::{counted, printable},
};

impl Stats {
    /// Every section that has anything in it, with a blank line between sections.
    pub fn report(&self) -> Vec<String> {
        let mut sections = vec![self.totals(), self.next_steps()];
        sections.extend(self.boards().into_iter().map(|board| self.board_section(board)));
        if !self.pairs.is_empty() {
            sections.push([vec!["Between friends".to_owned()], self.pair_scores()].concat());
        }
        sections.join(&String::new())
    }

    pub fn totals(&self) -> Vec<String> {
        let PuzzleTally { solved, failed, streak } = self.puzzles;
        let mut lines = vec![
            format!("{} finished, {} unfinished", counted(self.finished, "game"), self.unfinished),
            format!("Lessons: {} of {} done", self.lessons.done, self.lessons.total),
            format!("Puzzles, first try: {solved} solved, {failed} failed"),
        ];
        if self.lessons.unaided < self.lessons.done {
            lines[1] += &format!(", {} without hints", self.lessons.unaided);
        }
        if self.puzzle_rating.puzzles > 0 {
            lines.push(format!("Puzzle rating: {}", self.puzzle_rating.rating));
        }
        if streak > 0 {
            lines.push(format!("Daily streak: {}", counted(streak, "day")));
        }
        if self.against_computer.games > 0 {
            lines
                .push(format!("Winning streak: {} now, {} at best", self.streak, self.best_streak));
        }
        lines
    }

    /// How today's puzzle and the streak stand, in a few words.
    pub fn daily_standing(&self) -> String {
        let state = if self.has_solved_daily { "Solved" } else { "Today's" };
        match self.puzzles.streak {
            0 => state.to_owned(),
            days => format!("{state} · {days}-day streak"),
        }
    }

    /// A sentence or two on the lesson that would help most.
    pub fn what_to_practise(&self) -> String {
        match (&self.weakness, self.journey.next_lesson()) {
            (Some(weakness), _) => {
                format!(
                    "{} Practise the lesson \"{}\".",
                    weakness.sentence(),
                    weakness.lesson.title
                )
            }
            (None, Some(lesson)) => format!("Your next lesson is \"{}\".", lesson.title),
            (None, None) => {
                "Every lesson is done. Try a stronger level, or the puzzles.".to_owned()
            }
        }
    }

    /// The score between each pair of people.
    pub fn pair_scores(&self) -> Vec<String> {
        let score = |([first, second], tally): (&[String; 2], &ResultTally)| {
            let ResultTally { wins, draws, losses, .. } = tally;
            printable(&format!("{first} {wins}–{losses} {second}, {draws} drawn"))
        };
        self.pairs.iter().map(score).collect()
    }

    fn next_steps(&self) -> Vec<String> {
        let (done, total) = self.journey.tally();
        let mut lines = vec![format!("Journey: {done} of {total} steps done")];
        if let Some(lesson) = self.journey.next_lesson() {
            lines.push(format!("Next lesson: {}", lesson.title));
        }
        if let Some(challenge) = self.journey.next_challenge() {
            lines.push(format!("Next game: {}", challenge.full_title()));
        }
        if self.weakness.is_some() {
            lines.push(self.what_to_practise());
        }
        lines
    }

    fn board_section(&self, board: Board) -> Vec<String> {
        let mut lines = vec![board.common_name()];
        lines.extend(self.ratings.get(&board).map(PlayerRating::in_words));
        for (opponent, tally) in self.results_on(board) {
            lines.push(format!("Against {}: {}", opponent.title(), tally.with_help_noted()));
        }
        lines
    }
}

impl PlayerRating {
    /// `Your rating is 1676, after 12 rated games`.
    pub fn in_words(&self) -> String {
        let kind = if self.is_provisional() { "Your provisional rating" } else { "Your rating" };
        let games = counted(self.games.len(), "rated game");
        format!("{kind} is {:.0}, after {games}", self.rating.rating)
    }
}

impl ResultTally {
    /// `3 won, 1 lost (2 with help)`.
    pub fn with_help_noted(self) -> String {
        match self.assisted {
            0 => self.in_words(),
            assisted => format!("{} ({assisted} with help)", self.in_words()),
        }
    }
}

//! Games of most lines come in pairs, since moving first is an edge.

use super::Referee;
use crate::game::Mark;

impl Referee {
    /// How the pair stands, once a game of it has been played out.
    pub fn pair_news(&self) -> Option<String> {
        let lines = self.final_lines()?;
        let Some(first) = self.first_leg else {
            return Some("A rematch makes a pair, decided by total lines.".to_owned());
        };
        let [x, o] =
            Mark::BOTH.map(|it| (lines[it.index()] + first[it.index()], self.setup().name(it)));
        let ((most, winner), (least, _)) = if x.0 >= o.0 { (x, o) } else { (o, x) };
        Some(match most == least {
            true => format!("The pair is drawn, at {most} lines each."),
            false => format!("Winner of the pair: {winner}, by {most} lines to {least}."),
        })
    }

    pub(super) fn final_lines(&self) -> Option<[usize; 2]> {
        self.position().outcome().and(self.position().score())
    }
}

//! A game against the computer and the player's rating: it picks an even rival
//! before the game, and tells the change after it.

use super::{Referee, Venue};
use crate::{
    engine::Skill,
    progress::{History, Standing, rated},
    setup::Seat,
    store::{Journal, Record},
    tasks::Task,
};

pub struct Rated {
    task: Task<(Standing, Journal)>,
    /// Where the player stood before this game, once the disk has said.
    before: Option<(Standing, Journal)>,
    /// Whether the rival was asked to match the player.
    pub is_even: bool,
}

impl Rated {
    /// `None` if the game has no use for a rating.
    pub fn new(record: &Record, venue: &Venue) -> Option<Rated> {
        let (setup, games) = (&record.setup, venue.games.clone());
        let (board, is_even) =
            (setup.board, setup.seats.contains(&Seat::Computer(Skill::EvenRival)));
        let counts = setup.own_mark().is_some() && setup.level().is_some() && !record.assisted;
        let load = move || {
            let standing = Standing::on_each_board(&History::load(&games)).remove(&board);
            (standing.unwrap_or_else(|| Standing::new(board)), Journal::load(&games))
        };
        (counts || is_even).then(|| Rated {
            task: venue.games.disk.ask(&venue.workers, load),
            before: None,
            is_even,
        })
    }
}

impl Referee {
    /// Takes in the rating, and gives an even rival its step.
    pub fn seat_rival(&mut self) {
        let Some(rated) = self.rated.as_mut().filter(|rated| rated.before.is_none()) else {
            return;
        };
        rated.before = rated.task.take();
        let Some((standing, _)) = &rated.before else { return };
        let seats = self
            .record
            .setup
            .seats
            .iter_mut()
            .filter(|seat| seat.level() == Some(Skill::EvenRival));
        seats.for_each(|seat| *seat = Seat::Computer(standing.even_rival()));
    }

    /// What a finished game did to the rating, and maybe what to try next.
    pub fn rating_news(&self) -> Vec<String> {
        let news = || {
            let Rated { before, is_even, .. } =
                self.rated.as_ref().filter(|_| !self.record.assisted)?;
            let ((before, journal), (skill, fate)) = (before.as_ref()?, rated(&self.record)?);
            let mut after = before.clone();
            after.count(skill, fate);
            let [old, new] = [before, &after].map(|standing| standing.rating.rating.round());
            let change = format!("Your rating here is {new} ({:+}).", new - old);
            Some([change].into_iter().chain(after.suggestion(journal, *is_even)).collect())
        };
        news().unwrap_or_default()
    }
}

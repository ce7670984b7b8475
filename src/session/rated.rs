//! A game against the computer and the player's rating: it picks an even rival
//! before the game, and tells the change after it.

use std::time::Duration;

use super::{Event, Referee, Services};
use crate::{
    engine::{Cancel, Engine, Limits, Skill},
    game::{Board, Outcome},
    progress::{History, Standing, rated},
    setup::Seat,
    store::{Journal, Record, Store},
    tasks::Task,
};

const ABANDONED: &str = "You left your last game here lost, so it is rated as a loss.";

pub struct Rated {
    task: Task<Past>,
    /// `None` until the disk has answered.
    before: Option<Past>,
    /// Whether the rival was asked to match the player.
    pub is_even: bool,
}

/// Where the player stood before this game.
struct Past {
    standing: Standing,
    journal: Journal,
    /// Whether beginning this game has made the one before it count as lost.
    has_abandoned: bool,
}

impl Rated {
    /// `None` if the game has no use for a rating.
    pub fn new(record: &Record, is_resumed: bool, services: &Services) -> Option<Rated> {
        let (board, store) = (record.setup.board, services.store.clone());
        let is_even = record.setup.seats.contains(&Seat::Computer(Skill::EvenRival));
        let this_game = record.started.zip(record.seed);
        let load = move |cancel: &Cancel| {
            let mut history = History::load(&store.games());
            // Saves do not wait for this, so a short game may be among them already.
            history.games.retain(|past| {
                this_game.is_none() || past.record().started.zip(past.record().seed) != this_game
            });
            let has_abandoned =
                !is_resumed && count_if_abandoned(&mut history, board, &store, cancel);
            let standing = Standing::on_each_board(&history).remove(&board);
            Past {
                standing: standing.unwrap_or_else(|| Standing::new(board)),
                journal: Journal::load(&store),
                has_abandoned,
            }
        };
        (is_rated(record) || is_even).then(|| Rated {
            task: services.store.disk.read(&services.workers, load),
            before: None,
            is_even,
        })
    }
}

fn is_rated(record: &Record) -> bool {
    record.setup.own_mark().is_some() && record.setup.level().is_some() && !record.assisted
}

/// If the last rated game on `board` was left in a proved loss, notes that loss in its
/// record, and says so. The game can still be played on.
fn count_if_abandoned(history: &mut History, board: Board, store: &Store, cancel: &Cancel) -> bool {
    let mut all = history.games.iter_mut().map(|past| &mut past.saved);
    let Some(last) = all.find(|it| it.record.setup.board == board && is_rated(&it.record)) else {
        return false;
    };
    let Some(own) = last.record.setup.own_mark() else { return false };
    let position = last.record.game.position().clone();
    let is_choosing = last.record.setup.swap2.is_some_and(|it| it.stage(position.ply()).is_some());
    if rated(&last.record).is_some()
        || is_choosing
        || Engine::new(board).proved_loser(&position, &Limits::usual(cancel)) != Some(own)
    {
        return false;
    }
    let loss = Some(Outcome::Win(!own));
    last.record.unaided = loss;
    store.games().amend(&last.path, move |record| {
        let is_as_left = *record.game.position() == position;
        if is_as_left {
            record.unaided = loss;
        }
        is_as_left
    });
    true
}

impl Referee {
    /// Takes in the rating if it comes within `patience`, and gives an even rival its step.
    pub fn seat_rival(&mut self, patience: Duration) {
        let Some(rated) = self.rated.as_mut().filter(|rated| rated.before.is_none()) else {
            return;
        };
        rated.before = rated.task.take_within(patience);
        let Some(past) = &rated.before else { return };
        for seat in &mut self.record.setup.seats {
            if seat.level() == Some(Skill::EvenRival) {
                *seat = Seat::Computer(past.standing.even_rival());
            }
        }
        if past.has_abandoned {
            self.news.push_back(Event::Notice(ABANDONED.to_owned()));
        }
    }

    /// What a finished game did to the rating, and maybe what to try next.
    pub fn rating_news(&self) -> Vec<String> {
        let news = || {
            let Rated { before, is_even, .. } = self
                .rated
                .as_ref()
                .filter(|_| !self.record.assisted && self.record.unaided.is_none())?;
            let (Past { standing: before, journal, .. }, (skill, fate)) =
                (before.as_ref()?, rated(&self.record)?);
            let mut after = before.clone();
            after.count(skill, fate);
            let [old, new] = [before, &after].map(|standing| standing.rating.rating.round());
            let change = format!("Your rating here is {new} ({:+}).", new - old);
            Some([change].into_iter().chain(after.suggestion(journal, *is_even)).collect())
        };
        news().unwrap_or_default()
    }
}

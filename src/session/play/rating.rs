//! The player's rating in a game against the computer: it picks an even rival before the
//! game, and tells the change after it.

use std::time::Duration;

use crate::{
    engine::{Cancel, Engine, Limits, Skill},
    game::{Board, Mark, Outcome},
    progress::{Activity, Challenge, History, Journey, PlayerRating, is_rated, rated_result},
    session::{Event, Referee, Services},
    setup::Seat,
    store::{Journal, Record, Store},
    tasks::Task,
};

const ABANDONED: &str = "You left your last game here lost, so it is rated as a loss.";

pub struct GameRating {
    loading: Task<RatingBefore>,
    /// `None` until the disk has answered.
    before: Option<RatingBefore>,
    /// Whether the rival was asked to match the player.
    has_even_rival: bool,
}

/// Where the player stood before this game.
struct RatingBefore {
    standing: PlayerRating,
    journal: Journal,
    journey: Journey,
    /// Whether beginning this game has made the one before it count as lost.
    has_abandoned: bool,
}

impl GameRating {
    /// Starts to read the player's rating, unless the game has no use for one.
    pub fn load(record: &Record, is_resumed: bool, services: &Services) -> Option<GameRating> {
        let has_even_rival = record.setup.seats.contains(&Seat::Computer(Skill::EvenRival));
        if !is_rated(record) && !has_even_rival {
            return None;
        }
        let board = record.setup.board;
        let store = services.store.clone();
        let this_game = record.started.zip(record.seed);
        let loading = services.store.disk.read(&services.workers, move |cancel: &Cancel| {
            let mut history = History::load(&store.games());
            // Saves do not wait for this read, so a short game may be on the disk already.
            if this_game.is_some() {
                history
                    .games
                    .retain(|past| past.record().started.zip(past.record().seed) != this_game);
            }
            let has_abandoned =
                !is_resumed && count_if_abandoned(&mut history, board, &store, cancel);
            let standing = PlayerRating::on_each_board(&history).remove(&board);
            let journal = Journal::load(&store);
            RatingBefore {
                standing: standing.unwrap_or_else(|| PlayerRating::new(board)),
                journey: Journey::of(&history, &journal),
                journal,
                has_abandoned,
            }
        });
        Some(GameRating { loading, before: None, has_even_rival })
    }

    /// Takes in the rating if it comes within `patience`, and gives an even rival its step.
    pub fn poll(&mut self, referee: &mut Referee, patience: Duration) {
        if self.before.is_some() {
            return;
        }
        let Some(before) = self.loading.take_within(patience) else { return };
        for mark in Mark::BOTH {
            if referee.setup().seat(mark).skill() == Some(Skill::EvenRival) {
                referee.set_seat(mark, Seat::Computer(before.standing.even_rival()));
            }
        }
        if before.has_abandoned {
            referee.announce(Event::Notice(ABANDONED.to_owned()));
        }
        self.before = Some(before);
    }

    /// In a rematch, has an even rival matched to the player anew.
    pub fn restore_even_rival(&self, referee: &mut Referee) {
        for mark in Mark::BOTH {
            let is_rival = matches!(referee.setup().seat(mark).skill(), Some(Skill::Rival(_)));
            if is_rival && self.has_even_rival {
                referee.set_seat(mark, Seat::Computer(Skill::EvenRival));
            }
        }
    }

    /// What the finished game of `record` did to the rating and the journey, and maybe what to
    /// try next.
    pub fn news(&self, record: &Record) -> Vec<String> {
        if record.assisted || record.rated_outcome.is_some() {
            return Vec::new();
        }
        let (Some(before), Some((skill, result))) = (&self.before, rated_result(record)) else {
            return Vec::new();
        };
        let mut after = before.standing.clone();
        after.count(skill, result);
        let old = before.standing.rating.rating.round();
        let new = after.rating.rating.round();
        let mut news = vec![format!("Your rating here is {new} ({:+}).", new - old)];
        if before.standing.games.is_empty() {
            news.push(format!("It began at {old}, and settles as you play."));
        }
        let next_step = self.journey_step(record).map(|(done, next)| match next {
            Some(next) => {
                format!("Journey step done: {}. Next: {}.", done.title(), next.full_title())
            }
            None => format!("Journey step done: {}. That completes the journey.", done.title()),
        });
        news.extend(next_step.or_else(|| after.suggestion(&before.journal, self.has_even_rival)));
        news
    }

    /// The furthest step of the journey that the game of `record` has done, and the next to do.
    pub fn journey_step(&self, record: &Record) -> Option<(Challenge, Option<Activity>)> {
        record.game.ending()?;
        let mut journey = self.before.as_ref()?.journey.clone();
        let done = journey.count(record).pop()?;
        Some((done, journey.step_after(done).cloned()))
    }

    /// The steps of the journey that the game of `record` is an attempt at.
    pub fn challenges(&self, record: &Record) -> Vec<Challenge> {
        match &self.before {
            Some(before) if !record.assisted => before.journey.at_stake_in(&record.setup),
            _ => Vec::new(),
        }
    }
}

/// If the last rated game on `board` was left in a proved loss, notes that loss in its
/// record and returns true. The game can still be played on.
fn count_if_abandoned(history: &mut History, board: Board, store: &Store, cancel: &Cancel) -> bool {
    let mut games = history.games.iter_mut().map(|past| &mut past.saved);
    let last = games.find(|saved| saved.record.setup.board == board && is_rated(&saved.record));
    let Some(last) = last else { return false };
    let Some(own) = last.record.setup.own_mark() else { return false };
    let position = last.record.game.position().clone();
    let is_in_opening = last.record.setup.opening.turn(position.ply()).is_some();
    if rated_result(&last.record).is_some()
        || is_in_opening
        || Engine::new(board).proved_loser(&position, &Limits::usual(cancel)) != Some(own)
    {
        return false;
    }
    let loss = Some(Outcome::Win(!own));
    last.record.rated_outcome = loss;
    store.games().amend(&last.path, move |record| {
        let is_as_left = *record.game.position() == position;
        if is_as_left {
            record.rated_outcome = loss;
        }
        is_as_left
    });
    true
}

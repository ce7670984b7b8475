//! What the places know of the player: the game to continue, and all that is derived from the
//! records. It is read when a place comes on show, and again only once it may have changed.

use std::time::Duration;

use jiff::civil::Date;

use crate::{
    progress::{History, Stats},
    session::Services,
    setup::AllowedPrograms,
    store::{Journal, Saved, Store},
    tasks::Task,
};

/// The game to continue is looked for among this many, so that home opens at once.
const RECENT_GAMES: usize = 50;
/// How long a place waits for the recent games before it is drawn without them.
const PATIENCE: Duration = Duration::from_millis(200);
/// How long it waits for all the records, if they are few, so that its first frame is complete.
const PATIENCE_FOR_ALL: Duration = Duration::from_millis(15);

#[derive(Default)]
pub struct Profile {
    pub recent: RecentGames,
    /// `None` until the records have been read for the first time.
    pub records: Option<Records>,
    reading_recent: Option<Task<RecentGames>>,
    reading_records: Option<Task<Records>>,
    /// The day of the last read, or `None` if something may have been saved since.
    read_on: Option<Date>,
}

/// What the last few games hold.
#[derive(Default)]
pub struct RecentGames {
    pub count: usize,
    /// The game that Continue opens, unless a game is parked.
    pub unfinished: Option<Saved>,
    /// Whether no other game was played after the unfinished one.
    pub is_latest: bool,
}

/// Every game and exercise, and the statistics that follow from them.
pub struct Records {
    pub games: History,
    pub journal: Journal,
    pub stats: Stats,
}

impl Profile {
    pub fn stats(&self) -> Option<&Stats> {
        self.records.as_ref().map(|records| &records.stats)
    }

    /// Whether the player has yet to play anything, as far as has been read.
    pub fn is_newcomer(&self) -> bool {
        self.recent.count == 0 && self.stats().is_none_or(Stats::is_blank)
    }

    /// Notes that a game or an exercise may have been saved.
    pub fn outdate(&mut self) {
        self.read_on = None;
    }

    /// Reads the files again, unless what is known is up to date.
    pub fn refresh(&mut self, services: &Services) {
        let now = (services.calendar)();
        if self.read_on.replace(now.date()) == Some(now.date()) {
            return;
        }
        let programs = services.programs.clone();
        let reading = services.read(move |store| RecentGames::read(store, &programs));
        let found = reading.take_within(PATIENCE);
        let has_few = found.as_ref().is_some_and(|recent| recent.count < RECENT_GAMES);
        self.reading_recent = found.is_none().then_some(reading);
        self.recent = found.unwrap_or_default();

        let reading = services.read(move |store| {
            let games = History::load(&store.games());
            let journal = Journal::load(store);
            Records { stats: Stats::of(&games, &journal, &now), games, journal }
        });
        match reading.take_within(if has_few { PATIENCE_FOR_ALL } else { Duration::ZERO }) {
            Some(records) => {
                self.records = Some(records);
                self.reading_records = None;
            }
            None => self.reading_records = Some(reading),
        }
    }

    /// Takes in what has been read since the last frame.
    pub fn poll(&mut self) {
        if let Some(recent) = self.reading_recent.as_ref().and_then(Task::take) {
            self.recent = recent;
        }
        if let Some(records) = self.reading_records.as_ref().and_then(Task::take) {
            self.records = Some(records);
            self.reading_records = None;
        }
    }

    /// The game to continue, unless a game may have been saved since it was read.
    pub fn current_unfinished(&self) -> Option<&Saved> {
        self.read_on.and(self.recent.unfinished.as_ref())
    }

    /// The records, unless newer ones are on their way. A saved game must not be opened as it
    /// stood before its last moves.
    pub fn current_records(&self) -> Option<&Records> {
        if self.reading_records.is_some() { None } else { self.records.as_ref() }
    }
}

impl RecentGames {
    fn read(store: &Store, programs: &AllowedPrograms) -> RecentGames {
        let found: Vec<_> = store.games().newest_first().take(RECENT_GAMES).collect();
        let count = found.len();
        for (index, saved) in found.into_iter().flatten().enumerate() {
            let is_latest = index == 0;
            if saved.is_waiting(is_latest) && saved.can_continue(programs) {
                return RecentGames { count, unfinished: Some(saved), is_latest };
            }
        }
        RecentGames { count, unfinished: None, is_latest: false }
    }
}

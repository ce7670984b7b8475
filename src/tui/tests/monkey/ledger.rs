//! What the program has shown, and so owes the player a file of.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    game::Cause,
    progress::History,
    store::{Journal, MenuMemory, Record, Settings, Themes},
    testing,
    tui::screen::Screen,
};

pub struct Ledger {
    home: PathBuf,
    /// Each file that was said to be saved, and the record as it stood then.
    saved: BTreeMap<PathBuf, Record>,
    /// The work on the screen that is not saved yet.
    unsaved: Option<Unsaved>,
    /// Unsaved work that has left the screen. A game may be parked, or lie under its review.
    out_of_sight: Vec<Unsaved>,
}

/// A game and a study of that game are alike, so work goes with the name of its screen.
struct Unsaved {
    screen: &'static str,
    /// How many screens of that name lay under it. Two studies of one game differ in nothing else.
    /// Other screens do not count, since a new game takes the old one from under them.
    depth: usize,
    record: Record,
}

impl Ledger {
    pub fn new(home: &Path) -> Ledger {
        Ledger {
            home: home.to_owned(),
            saved: BTreeMap::new(),
            unsaved: None,
            out_of_sight: Vec::new(),
        }
    }

    /// Takes the work on the screen after an input, which may have been a no to saving it.
    pub fn follow(&mut self, screens: &[Box<dyn Screen>], may_discard: bool) {
        let covered = &screens[..screens.len().saturating_sub(1)];
        let (screen, work) = screens.last().map_or(("", None), |top| (top.name(), top.work()));
        let depth = count_named(screen, covered);
        let is_on_show =
            |Unsaved { screen: old_screen, depth: old_depth, record: old }: &Unsaved| {
                let is_covered = *old_depth < count_named(old_screen, covered);
                // A study's changes can be undone, and one that holds only a position gives way to
                // the next that is set up. Either way, the study now in its place stands for it.
                let is_same_study =
                    (screen, depth) == (*old_screen, *old_depth) && screen == "StudyScreen";
                is_same_study
                    || !is_covered
                        && work.as_ref().is_some_and(|(new, _)| {
                            (screen, new.game.start(), &new.seed)
                                == (*old_screen, old.game.start(), &old.seed)
                                && new.game.moves_added() >= old.game.moves_added()
                        })
            };
        // Work that a covered screen still holds was not discarded.
        let is_held = |old: &Unsaved| {
            let alike = screens.iter().filter(|screen| screen.name() == old.screen);
            let mut works = alike.filter_map(|screen| screen.work());
            works.any(|(held, path)| path.is_none() && held.game == old.record.game)
        };
        let mut on_show = Vec::from_iter(self.out_of_sight.extract_if(.., |old| is_on_show(old)));
        match self.unsaved.take() {
            Some(old) if is_on_show(&old) => on_show.push(old),
            Some(old) => {
                // Work that is still held can be saved later, even if an export has it already.
                let is_lost = !self.find(&old.record) && !may_discard;
                if is_lost || is_held(&old) {
                    self.out_of_sight.push(old);
                }
            }
            None => {}
        }
        for old in on_show {
            // A study that has given way to another may have saved itself as it went.
            if work.as_ref().is_none_or(|(new, _)| new.game != old.record.game) {
                self.find(&old.record);
            }
        }
        match work {
            Some((record, Some(path))) => drop(self.saved.insert(path, record)),
            Some((record, None)) => self.unsaved = Some(Unsaved { screen, depth, record }),
            None => {}
        }
    }

    /// Takes the work of a screen that goes on while it is out of sight.
    pub fn follow_covered(&mut self, screen: &dyn Screen, under_it: &[Box<dyn Screen>]) {
        let Some((record, path)) = screen.work() else { return };
        let depth = count_named(screen.name(), under_it);
        self.out_of_sight
            .retain(|old| old.record.contact.is_none() || old.record.started != record.started);
        match path {
            Some(path) => drop(self.saved.insert(path, record)),
            None => self.out_of_sight.push(Unsaved { screen: screen.name(), depth, record }),
        }
    }

    /// The player may have agreed to replace one of the files in their own folder.
    pub fn forget_exports(&mut self) {
        let own_folder = self.home.join("home");
        self.saved.retain(|path, _| !path.starts_with(&own_folder));
    }

    /// The program has ended, so all of its work must be in a file.
    pub fn close(&mut self) {
        for Unsaved { record, .. } in std::mem::take(&mut self.out_of_sight) {
            assert!(self.find(&record), "unsaved work was lost:\n{}", record.to_toml().unwrap());
        }
    }

    /// Notes the files that hold `record`, and says whether there is one.
    fn find(&mut self, record: &Record) -> bool {
        let mut paths = files_in(&self.home);
        paths.retain(|path| Record::open(path).is_ok_and(|found| is_as_it_stood(&found, record)));
        self.saved.extend(paths.iter().map(|path| (path.clone(), record.clone())));
        !paths.is_empty()
    }

    pub fn check_files(&self) {
        for (path, record) in &self.saved {
            let deleted = path.with_file_name("deleted").join(path.file_name().unwrap());
            let found = Record::open(if path.exists() { path } else { &deleted }).unwrap();
            let [stood, reopens] = [record, &found].map(|it| it.to_toml().unwrap());
            assert!(is_as_it_stood(&found, record), "this:\n{stood}\nreopens as:\n{reopens}");
        }
        let store = testing::store_in(&self.home);
        let damaged = [
            History::load(&store.games()).damaged,
            History::load(&store.studies()).damaged,
            Journal::load(&store).damaged,
        ];
        assert_eq!(damaged.concat(), []);
        let settings = Settings::parse("", &Themes::load(&store.places)).unwrap();
        MenuMemory::new(&store.places, &settings).load().unwrap();
    }
}

fn count_named(name: &str, screens: &[Box<dyn Screen>]) -> usize {
    screens.iter().filter(|screen| screen.name() == name).count()
}

/// The clock may have run on, and a review may have made the game an assisted one.
fn is_as_it_stood(found: &Record, record: &Record) -> bool {
    let mut game = found.game.clone();
    // A flag that was about to fall can do so during the very input that leaves the game.
    let was_about_to_fall = record.game.ending().is_none()
        && record.time_left.is_some_and(|both| both.iter().any(|left| left.as_secs() == 0));
    if was_about_to_fall && game.ending().is_some_and(|it| it.cause == Cause::Time) {
        game.reopen();
    }
    // A computer's reply can land then too, if that input first releases a held letter.
    let was_awaited =
        record.game.to_move().is_some_and(|side| record.setup.seat(side).is_computer());
    let is_answered = was_awaited
        && game.last_move().is_some_and(|reply| {
            let mut answered = record.game.clone();
            answered.play(reply).is_ok() && answered == game
        });
    (game == record.game || is_answered)
        && (&found.setup, found.seed) == (&record.setup, record.seed)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

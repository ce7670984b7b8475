//! A game that is being reviewed or studied: a tree to walk and change, and what
//! the engine has found in it.

use std::{collections::HashMap, sync::Arc};

use super::{GameStart, Services};
use crate::{
    coach::{self, Remark, Review, Voice},
    engine::{Analysis, Engine, Limits},
    game::{Cell, Game, IllegalMove, Node, Notation, Position},
    setup::{Seat, Setup},
    store::{Record, SaveState, Saved, Saver},
    tasks::Task,
};

/// The work of each look at a position that stands, in moves by `master`. Then the engine rests.
const DEEPENING: [u64; 3] = [1, 4, 16];
/// The most memory for their tables, which leaves room for the largest library.
const TABLE_BYTES: usize = 48 << 20;

/// A study that is dropped with changes saves them, so no way out of the program loses work.
pub struct Study {
    record: Record,
    saver: Saver,
    /// Whether there are changes that the saver has not been given.
    is_changed: bool,
    /// The line through the cursor, from the start to its end, and its review.
    line: Vec<Node>,
    review: Review,
    /// Each analysis, with the number of looks that went into it.
    known: HashMap<Node, (Arc<Analysis>, usize)>,
    /// The first look at the line, and the deeper ones at the cursor.
    skim: Option<Task<Found>>,
    deepening: Option<(Node, Task<Found>)>,
    services: Services,
}

type Found = (Node, Analysis, usize);

impl Study {
    /// A study that was `saved` is saved there again. Any other gets a file of its own.
    pub fn new(record: Record, saved: Option<Saved>, services: &Services) -> Study {
        let mut study = Study {
            saver: Saver::new(&services.store.studies(), saved, &services.workers),
            is_changed: false,
            line: Vec::new(),
            review: Review::new(record.game.start(), Vec::new(), vec![None]),
            known: HashMap::new(),
            skim: None,
            deepening: None,
            services: services.clone(),
            record,
        };
        // A game as it is opened ends at its cursor: what lies beyond was taken back.
        study.take_line(if study.game().length() > 0 { 0 } else { usize::MAX });
        study
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    /// Of the line through the cursor, as far as the engine has got.
    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn voice(&self, notation: Notation) -> Voice {
        Voice { notation, you: self.setup().own_mark() }
    }

    /// On the move that led to the cursor.
    pub fn remark(&self, notation: Notation) -> Option<Remark> {
        self.review.remark(self.game().length().checked_sub(1)?, self.voice(notation))
    }

    /// Of the position at the cursor.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.known.get(&self.game().cursor()).map(|(analysis, _)| analysis.as_ref())
    }

    pub fn is_deepening(&self) -> bool {
        self.deepening.is_some()
    }

    /// Takes in what the engine has found. If `deepens`, it looks ever deeper at the cursor.
    pub fn collect(&mut self, deepens: bool) {
        if self.skim.is_none() {
            self.start_skim();
        }
        let tasks = self.skim.iter().chain(self.deepening.iter().map(|(_, task)| task));
        let found: Vec<Found> = tasks.flat_map(|task| std::iter::from_fn(|| task.take())).collect();
        if !found.is_empty() {
            for (node, mut analysis, mut looks) in found {
                if let Some((old, old_looks)) = self.known.get(&node) {
                    analysis = if looks < *old_looks {
                        old.with_proofs_of(&analysis)
                    } else {
                        analysis.with_proofs_of(old)
                    };
                    looks = looks.max(*old_looks);
                }
                self.known.insert(node, (Arc::new(analysis), looks));
            }
            self.judge();
        }
        let cursor = self.game().cursor();
        let looks = self
            .known
            .get(&cursor)
            .filter(|(analysis, _)| !analysis.exact)
            .map(|&(_, looks)| looks);
        let looks = looks.filter(|&looks| deepens && looks < DEEPENING.len());
        self.deepening.take_if(|(node, _)| *node != cursor || looks.is_none());
        if let (None, Some(done)) = (&self.deepening, looks) {
            let position = self.game().position().clone();
            let task = self.services.workers.stream(move |reporter| {
                let mut engine = Engine::new(position.board());
                for (looks, times) in (1..).zip(DEEPENING).skip(done) {
                    let limits = Limits::of_work(times * Limits::USUAL_WORK, &reporter.cancel);
                    let limits = Limits { bytes: limits.bytes.min(TABLE_BYTES), ..limits };
                    let Ok(analysis) = engine.analyse(&position, None, &limits) else { return };
                    reporter.send((cursor, analysis, looks));
                }
            });
            self.deepening = Some((cursor, task));
        }
    }

    /// Follows a move, as a new variation if it has not been tried here.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let children: Vec<Node> = self.game().children(self.game().cursor()).collect();
        self.record.game.explore(cell)?;
        self.is_changed |= !children.contains(&self.game().cursor());
        self.follow_cursor();
        Ok(())
    }

    /// Goes to the position after so many moves of the line, or to its end.
    pub fn go_to(&mut self, length: usize) {
        self.record.game.go_to(self.line[length.min(self.line.len() - 1)]);
    }

    /// The moves that were tried in place of the last one, and that one, the main one first.
    pub fn variations(&self) -> Vec<Node> {
        let game = self.game();
        game.parent(game.cursor()).into_iter().flat_map(|parent| game.children(parent)).collect()
    }

    /// Changes the last move for another of its variations, and says whether there was one.
    pub fn switch(&mut self, by: isize) -> bool {
        let nodes = self.variations();
        if let Some(place) = nodes.iter().position(|&node| node == self.game().cursor()) {
            self.record
                .game
                .go_to(nodes[(place as isize + by).rem_euclid(nodes.len() as isize) as usize]);
            self.follow_cursor();
        }
        nodes.len() > 1
    }

    /// Makes the line through the cursor the main line.
    pub fn promote(&mut self) {
        self.record.game.promote();
        self.is_changed = true;
    }

    /// Deletes the last move and all that follows it, and says whether there was one.
    pub fn delete(&mut self) -> bool {
        let is_done = self.record.game.prune();
        self.is_changed |= is_done;
        self.take_line(usize::MAX);
        is_done
    }

    /// Begins afresh from `start`. Any changes so far are saved first.
    pub fn set_up(&mut self, start: Position) {
        let setup = Setup::new(start.board(), Seat::Human, Seat::Human);
        *self = Study::new(Record::new(setup, Game::starting_at(start)), None, &self.services);
        self.is_changed = true;
    }

    /// Starts a save. See [`save_state`](Study::save_state) for how it goes.
    pub fn save(&mut self) {
        self.record.started.get_or_insert_with(jiff::Timestamp::now);
        self.saver.save(&self.to_record());
        self.is_changed = false;
    }

    /// Starts a save to a new file that the user has named, or into a folder. A name
    /// alone goes in the home folder.
    pub fn save_as(&mut self, name: &str) {
        let places = &self.services.store.places;
        self.saver
            .move_to(places.home.clone().unwrap_or_default().join(places.expand(name.trim())));
        self.save();
    }

    /// Gives up the changes since the last save that worked.
    pub fn discard(&mut self) {
        self.is_changed = false;
        self.saver.discard();
    }

    pub fn save_state(&self) -> SaveState {
        self.saver.state()
    }

    /// The study's own file, once it has one.
    pub fn path(&self) -> Option<std::path::PathBuf> {
        self.saver.path()
    }

    /// Whether it is kept somewhere else than among the saved studies.
    pub fn has_moved(&self) -> bool {
        self.saver.has_moved()
    }

    /// Whether there are changes that no save has been started for, or whose save has failed.
    pub fn needs_saving(&self) -> bool {
        self.is_changed || matches!(self.save_state(), SaveState::Failed(_))
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.needs_saving() || self.save_state() == SaveState::Saving
    }

    /// The study as it is saved, with the cursor at the end of the main line.
    pub fn to_record(&self) -> Record {
        let mut record = Record { contact: None, ..self.record.clone() };
        record.game.go_to(Node::START);
        while record.game.ending().is_none() && record.game.forward() {}
        record
    }

    /// A game against the computer from the cursor, unless the board is finished.
    pub fn play_on(&self) -> Option<GameStart> {
        self.game().position().to_move()?;
        Some(GameStart::play_on(self.setup(), self.game(), (self.services.new_seed)()))
    }

    /// Keeps the line if the cursor is on it, and else takes the cursor's own.
    fn follow_cursor(&mut self) {
        if !self.line.contains(&self.game().cursor()) {
            self.take_line(usize::MAX);
        }
    }

    /// The moves up to the cursor, and at most so many of the main line `ahead` of it.
    fn take_line(&mut self, ahead: usize) {
        let game = &self.record.game;
        let rest = game.line_from(game.cursor()).skip(1).take(ahead);
        self.line =
            [Node::START].into_iter().chain(game.path_to(game.cursor())).chain(rest).collect();
        self.judge();
        self.skim = None;
    }

    /// Starts a first look at each position of the line that has had none.
    fn start_skim(&mut self) {
        let fresh =
            (0..self.line.len()).filter(|&index| !self.known.contains_key(&self.line[index]));
        let work = fresh.map(|index| {
            (
                (self.line[index], self.review.steps[index].position.clone()),
                self.review.moves.get(index).copied(),
            )
        });
        let ((nodes, positions), next): ((Vec<_>, Vec<_>), Vec<_>) = work.unzip();
        let next: Vec<Cell> = next.into_iter().flatten().collect();
        self.skim = Some(self.services.workers.stream(move |reporter| {
            coach::analyse_all(&positions, &next, &reporter.cancel, |index, it| {
                reporter.send((nodes[index], it, 0))
            });
        }));
    }

    fn judge(&mut self) {
        let analyses = self.line.iter().map(|node| self.known.get(node).map(|(it, _)| it.clone()));
        self.review =
            Review::new(self.game().start(), self.game().cells(&self.line), analyses.collect());
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        if self.is_changed {
            self.save();
        }
    }
}

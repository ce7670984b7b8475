//! A game that is being reviewed or studied: a tree to walk and change, and what
//! the engine has found in it.

mod analyses;

use std::path::PathBuf;

use self::analyses::Analyses;
use super::{GameStart, Services};
use crate::{
    coach::{Remark, Review, Voice},
    engine::Analysis,
    game::{Cell, Game, IllegalMove, Node, Notation, Position},
    setup::{Seat, Setup},
    store::{Record, SaveState, Saved, Saver},
};

/// A study that is dropped with changes saves them, so no way out of the program loses work.
pub struct Study {
    record: Record,
    saver: Saver,
    /// Whether there are changes that the saver has not been given.
    is_changed: bool,
    /// The line through the cursor, from the start to its end.
    line: Vec<Node>,
    /// The review of that line.
    review: Review,
    analyses: Analyses,
    services: Services,
}

/// Why something could not be done in a study.
#[derive(Debug, thiserror::Error)]
pub enum StudyRefusal {
    #[error("The last move has no variations")]
    NoVariation,
    #[error("There is no move to delete")]
    NothingToDelete,
    #[error("The game is over here: step back first")]
    GameOver,
}

impl Study {
    /// A study that has been `saved` before is saved to the same file. Any other gets a file of its own.
    pub fn new(record: Record, saved: Option<Saved>, services: &Services) -> Study {
        let mut study = Study {
            saver: Saver::new(&services.store.studies(), saved, &services.workers),
            is_changed: false,
            line: Vec::new(),
            review: Review::new(record.game.start(), Vec::new(), vec![None]),
            analyses: Analyses::default(),
            services: services.clone(),
            record,
        };
        // A game that is opened ends at its cursor, since any moves beyond it were taken back.
        study.show_variation(if study.game().length() > 0 { 0 } else { usize::MAX });
        study
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    /// The review of the line through the cursor, as far as the engine has got.
    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn voice(&self, notation: Notation) -> Voice {
        Voice { notation, you: self.setup().own_mark() }
    }

    /// The coach's remark on the move that led to the cursor.
    pub fn remark(&self, notation: Notation) -> Option<Remark> {
        self.review.remark(self.game().length().checked_sub(1)?, self.voice(notation))
    }

    /// The analysis of the position at the cursor.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analyses.of(self.game().cursor()).map(AsRef::as_ref)
    }

    pub fn is_deepening(&self) -> bool {
        self.analyses.is_deepening()
    }

    /// The line of play behind the remark on the last move, or else the best line from here.
    pub fn line_of_play(&self, notation: Notation) -> Vec<Cell> {
        if let Some(remark) = self.remark(notation)
            && remark.reason.play.len() > 1
        {
            return remark.reason.play[1..].to_vec();
        }
        let best = self.analysis().and_then(|analysis| analysis.candidates.first());
        best.map(|best| best.line.clone()).unwrap_or_default()
    }

    /// The nearest turning point before the move at `ply`, going round from the start of the
    /// line to its end if need be.
    pub fn turning_point_before(&self, ply: usize) -> Option<usize> {
        let mut plies = (0..ply).rev().chain((ply..self.review.moves.len()).rev());
        plies.find(|&ply| self.review.is_turning_point(ply))
    }

    /// Takes in what the engine has found, and keeps it at work on the line. If `deepens`
    /// is true, the engine also looks ever deeper at the cursor.
    pub fn poll(&mut self, deepens: bool) {
        self.analyses.start_first_pass(&self.line, &self.review, &self.services.workers);
        if self.analyses.poll() {
            self.update_review();
        }
        if deepens {
            self.analyses.deepen(&self.record.game, &self.services.workers);
        } else {
            self.analyses.stop_deepening();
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

    /// Goes to `node`, which may be in another variation.
    pub fn go_to_node(&mut self, node: Node) {
        self.record.game.go_to(node);
        self.follow_cursor();
    }

    /// The moves that were tried in place of the last one, and that one, the main one first.
    pub fn variations(&self) -> Vec<Node> {
        let game = self.game();
        match game.parent(game.cursor()) {
            Some(parent) => game.children(parent).collect(),
            None => Vec::new(),
        }
    }

    /// Changes the last move for the variation that stands `by` places after it.
    pub fn switch_variation(&mut self, by: isize) -> Result<(), StudyRefusal> {
        let nodes = self.variations();
        match nodes.iter().position(|&node| node == self.game().cursor()) {
            Some(index) if nodes.len() > 1 => {
                let next = (index as isize + by).rem_euclid(nodes.len() as isize);
                self.record.game.go_to(nodes[next as usize]);
                self.follow_cursor();
                Ok(())
            }
            _ => Err(StudyRefusal::NoVariation),
        }
    }

    /// Makes the line through the cursor the main line.
    pub fn promote(&mut self) {
        self.record.game.promote();
        self.is_changed = true;
    }

    /// Deletes the last move and all that follows it.
    pub fn delete(&mut self) -> Result<(), StudyRefusal> {
        let is_done = self.record.game.prune();
        self.is_changed |= is_done;
        self.show_variation(usize::MAX);
        if is_done { Ok(()) } else { Err(StudyRefusal::NothingToDelete) }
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
    pub fn path(&self) -> Option<PathBuf> {
        self.saver.path()
    }

    /// Whether the study is kept somewhere other than among the saved studies.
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

    /// Checks that a game could go on from the cursor.
    pub fn check_play_on(&self) -> Result<(), StudyRefusal> {
        if self.game().position().outcome().is_some() {
            Err(StudyRefusal::GameOver)
        } else {
            Ok(())
        }
    }

    /// A game against the computer from the cursor.
    pub fn play_on(&self) -> Result<GameStart, StudyRefusal> {
        self.check_play_on()?;
        Ok(GameStart::play_on(self.setup(), self.game(), (self.services.new_seed)()))
    }

    /// Keeps the line on show if the cursor is on it, and otherwise shows the cursor's own line.
    fn follow_cursor(&mut self) {
        if !self.line.contains(&self.game().cursor()) {
            self.show_variation(usize::MAX);
        }
    }

    /// Shows the moves up to the cursor, and at most `ahead` more along the main line.
    fn show_variation(&mut self, ahead: usize) {
        let game = &self.record.game;
        let rest = game.line_from(game.cursor()).skip(1).take(ahead);
        self.line =
            [Node::START].into_iter().chain(game.path_to(game.cursor())).chain(rest).collect();
        self.update_review();
        self.analyses.line_changed();
    }

    fn update_review(&mut self) {
        let analyses = self.line.iter().map(|&node| self.analyses.of(node).cloned());
        let review =
            Review::new(self.game().start(), self.game().cells(&self.line), analyses.collect());
        let opening = self.record.set_moves_among(&self.line[1..]);
        self.review = Review { opening, ..review };
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        if self.is_changed {
            self.save();
        }
    }
}

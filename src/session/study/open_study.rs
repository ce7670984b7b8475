//! A study that is open: the line on show, its changes and its saves.

use std::path::PathBuf;

use super::{
    analyses::Analyses,
    edit::{Edit, EditHistory, Revision},
    inquiry::{Inquiry, InquiryKind, Turnstile},
    start::StudyStart,
};
use crate::{
    coach::{Remark, Review, Voice},
    engine::Analysis,
    game::{Cell, Game, Node, Notation, Occurrence, Position, Symmetry},
    session::{GameStart, Services},
    setup::Setup,
    store::{Record, SaveState, Saver},
};

/// A study that is dropped with changes saves them, so no way out of the program loses work.
pub struct Study {
    current: Revision,
    history: EditHistory,
    saver: Saver,
    /// The number of the revision that needs no save, if there is one.
    kept_revision: Option<u64>,
    /// The line through the cursor, from the start to its end.
    line: Vec<Node>,
    /// The review of that line.
    review: Review,
    analyses: Analyses,
    inquiry: Option<Inquiry>,
    /// Whether an analysis is to follow the cursor from position to position.
    is_analysing: bool,
    turnstile: Turnstile,
    services: Services,
}

/// Why something could not be done in a study.
#[derive(Debug, thiserror::Error)]
pub enum StudyRefusal {
    #[error("The last move has no variations")]
    NoVariation,
    #[error("The game is over here: step back first")]
    GameOver,
    #[error("There is no change to undo")]
    NothingToUndo,
    #[error("There is no change to redo")]
    NothingToRedo,
    #[error("This position is nowhere else in the study")]
    NowhereElse,
    #[error("That position is not in the study")]
    Nowhere,
}

impl Study {
    /// A study that has been saved before is saved to the same file. Any other gets a file of its own.
    pub fn new(start: StudyStart, services: &Services) -> Study {
        let StudyStart { mut record, saved, is_new_work, .. } = start;
        record.started.get_or_insert_with(|| (services.calendar)().timestamp());
        let mut study = Study {
            saver: Saver::new(&services.store.studies(), saved, &services.workers),
            history: EditHistory::default(),
            kept_revision: (!is_new_work).then_some(0),
            line: Vec::new(),
            review: Review::new(record.game.start(), Vec::new(), vec![None]),
            analyses: Analyses::default(),
            inquiry: None,
            is_analysing: false,
            turnstile: Turnstile::default(),
            services: services.clone(),
            current: Revision { record, number: 0 },
        };
        // A game that is opened ends at its cursor, since any moves beyond it were taken back.
        study.show_variation(if study.game().length() > 0 { 0 } else { usize::MAX });
        study
    }

    pub fn game(&self) -> &Game {
        &self.current.record.game
    }

    pub fn record(&self) -> &Record {
        &self.current.record
    }

    pub fn setup(&self) -> &Setup {
        &self.current.record.setup
    }

    /// The start, and then each move of the line through the cursor.
    pub fn line(&self) -> &[Node] {
        &self.line
    }

    /// The review of that line, as far as the engine has got.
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
        self.analyses.of(self.game().position()).map(AsRef::as_ref)
    }

    pub fn is_looking_closer(&self) -> bool {
        self.analyses.is_looking_closer()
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

    /// Takes in what the engine has found, and keeps it at work on the line. If `looks_closer`
    /// is true, the engine also takes a closer look at the cursor.
    pub fn poll(&mut self, looks_closer: bool) {
        self.analyses.start_first_pass(&self.review, &self.services.workers);
        let has_news = self.analyses.poll();
        if self.poll_inquiry() || has_news {
            self.update_review();
        }
        if looks_closer && !self.inquiry.as_ref().is_some_and(Inquiry::is_running) {
            self.analyses.look_closer(self.current.record.game.position(), &self.services.workers);
        } else {
            self.analyses.stop_looking_closer();
        }
    }

    /// Sets the engine to work on the position at the cursor, in place of any other inquiry.
    pub fn inquire(&mut self, kind: InquiryKind) -> Result<(), StudyRefusal> {
        self.check_not_over()?;
        let position = self.game().position();
        self.inquiry = Some(Inquiry::start(kind, position, &self.turnstile, &self.services));
        self.is_analysing = kind == InquiryKind::Analysis;
        Ok(())
    }

    /// The inquiry into the position at the cursor, if there is one.
    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref().filter(|inquiry| inquiry.position == *self.game().position())
    }

    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    /// Takes in what the inquiry has found, and returns true if that is a better analysis. If the
    /// cursor has moved, the inquiry is closed, and an analysis begins anew.
    pub fn poll_inquiry(&mut self) -> bool {
        if self.inquiry().is_none() {
            self.inquiry = None;
            if self.is_analysing {
                // Where the game is over, the analysis waits for the next position.
                let _ = self.inquire(InquiryKind::Analysis);
            }
        }
        let Some(inquiry) = &mut self.inquiry else { return false };
        if inquiry.poll()
            && let Some(analysis) = inquiry.analysis()
        {
            self.analyses.adopt(&inquiry.position, analysis);
            return true;
        }
        false
    }

    /// Ends the work on the inquiry, and keeps what it has found.
    pub fn stop_inquiry(&mut self) {
        self.is_analysing = false;
        if let Some(inquiry) = &mut self.inquiry {
            inquiry.stop();
        }
    }

    pub fn close_inquiry(&mut self) {
        self.is_analysing = false;
        self.inquiry = None;
    }

    /// Makes a change, and returns a sentence on what was done, or else why nothing was.
    pub fn edit(&mut self, edit: &Edit, notation: Notation) -> Result<String, String> {
        let mut record = self.record().clone();
        let sentence = edit.apply(&mut record, notation)?;
        if edit.has_changed(self.record(), &record) {
            self.history.push(&mut self.current, record, edit.name());
        } else {
            self.current.record.game.go_to(record.game.cursor());
        }
        match edit {
            Edit::Delete => self.show_variation(usize::MAX),
            _ => self.follow_cursor(),
        }
        Ok(sentence)
    }

    /// Whether [`Edit::Delete`] would take anything but the last move itself.
    pub fn deletes_more_than_a_move(&self) -> bool {
        let (game, node) = (self.game(), self.game().cursor());
        game.children(node).next().is_some() || game.annotations(node).next().is_some()
    }

    pub fn history(&self) -> &EditHistory {
        &self.history
    }

    /// Takes back the last change, and goes to where it was made. Returns a sentence on that.
    pub fn undo(&mut self) -> Result<String, StudyRefusal> {
        let name = self.history.undo(&mut self.current).ok_or(StudyRefusal::NothingToUndo)?;
        self.show_variation(usize::MAX);
        Ok(format!("Undid {name}."))
    }

    pub fn redo(&mut self) -> Result<String, StudyRefusal> {
        let name = self.history.redo(&mut self.current).ok_or(StudyRefusal::NothingToRedo)?;
        self.show_variation(usize::MAX);
        Ok(format!("Redid {name}."))
    }

    /// At how many other places of the tree the position at the cursor stands.
    pub fn transposition_count(&self) -> usize {
        self.game().find(self.game().position()).len() - 1
    }

    /// Goes to the next place where `position` stands, however it was reached, turned or mirrored.
    /// Returns a sentence on what was found.
    pub fn find(&mut self, position: &Position) -> Result<String, StudyRefusal> {
        let found = self.game().find(position);
        let index = match found.iter().position(|it| it.node == self.game().cursor()) {
            _ if found.is_empty() => return Err(StudyRefusal::Nowhere),
            Some(_) if found.len() == 1 && position == self.game().position() => {
                return Err(StudyRefusal::NowhereElse);
            }
            Some(here) => (here + 1) % found.len(),
            None => 0,
        };
        let Occurrence { node, symmetry } = found[index];
        self.go_to_node(node);
        let how = match symmetry {
            _ if symmetry == Symmetry::default() => "",
            _ if symmetry.mirrors() => ", mirrored",
            _ => ", turned",
        };
        Ok(format!("The same position{how}: place {} of {}.", index + 1, found.len()))
    }

    /// Goes to the position after so many moves of the line, or to its end.
    pub fn go_to(&mut self, length: usize) {
        self.current.record.game.go_to(self.line[length.min(self.line.len() - 1)]);
    }

    /// Goes to `node`, which may be in another variation.
    pub fn go_to_node(&mut self, node: Node) {
        self.current.record.game.go_to(node);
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
                self.current.record.game.go_to(nodes[next as usize]);
                self.follow_cursor();
                Ok(())
            }
            _ => Err(StudyRefusal::NoVariation),
        }
    }

    /// Starts a save. See [`save_state`](Study::save_state) for how it goes.
    pub fn save(&mut self) {
        self.saver.save(&self.to_record());
        self.kept_revision = Some(self.current.number);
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
        self.kept_revision = Some(self.current.number);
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
        self.is_changed() || matches!(self.save_state(), SaveState::Failed(_))
    }

    fn is_changed(&self) -> bool {
        self.kept_revision != Some(self.current.number)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.needs_saving() || self.save_state() == SaveState::Saving
    }

    /// The study as it is saved, with the cursor at the end of the main line.
    pub fn to_record(&self) -> Record {
        let mut record = Record { contact: None, ..self.record().clone() };
        record.game.go_to_main_end();
        record
    }

    /// Checks that a game could go on from the cursor.
    pub fn check_not_over(&self) -> Result<(), StudyRefusal> {
        if self.game().position().outcome().is_some() {
            Err(StudyRefusal::GameOver)
        } else {
            Ok(())
        }
    }

    /// A game against the computer from the cursor.
    pub fn play_on(&self) -> Result<GameStart, StudyRefusal> {
        self.check_not_over()?;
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
        let game = self.game();
        let rest = game.line_from(game.cursor()).skip(1).take(ahead);
        self.line =
            [Node::START].into_iter().chain(game.path_to(game.cursor())).chain(rest).collect();
        self.update_review();
        self.analyses.line_changed(&self.review);
    }

    fn update_review(&mut self) {
        let moves = self.game().cells(&self.line);
        let mut position = self.game().start().clone();
        let mut analyses = vec![self.analyses.of(&position).cloned()];
        for &cell in &moves {
            position = position.after(&[cell]);
            analyses.push(self.analyses.of(&position).cloned());
        }
        let review = Review::new(self.game().start(), moves, analyses);
        let opening = self.record().set_moves_among(&self.line[1..]);
        self.review = Review { opening, ..review };
    }
}

impl Drop for Study {
    fn drop(&mut self) {
        if self.is_changed() {
            self.save();
        }
    }
}

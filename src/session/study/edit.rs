//! Every change that can be made to a study, and the record of changes that lets each be undone.

use std::collections::VecDeque;

use super::information::InfoField;
use crate::{
    game::{Annotation, Cell, MoveQuality, Notation, Shape},
    session::wording,
    store::Record,
    text::{capitalised, counted, excerpt},
};

/// The most changes that can be undone.
const LONGEST_HISTORY: usize = 1000;

/// A change at the cursor. An empty text, or `None`, takes away what was there.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Follows these moves, and adds those that are new.
    Play(Vec<Cell>),
    /// Deletes the last move and all that follows it.
    Delete,
    /// Makes the line through the cursor the main line.
    Promote,
    Comment(String),
    Label(Cell, String),
    Shape(Cell, Option<Shape>),
    /// Judges the last move.
    Quality(Option<MoveQuality>),
    Information(InfoField, String),
}

/// A study as it stood at one time. A record shares its tree with its clones, so this is small.
#[derive(Clone)]
pub struct Revision {
    pub record: Record,
    /// A number that no other revision of the study has.
    pub number: u64,
}

/// The revisions that undo and redo lead to, each with the name of the change in between.
#[derive(Default)]
pub struct EditHistory {
    done: VecDeque<(Revision, String)>,
    undone: Vec<(Revision, String)>,
    last_number: u64,
}

impl Edit {
    /// Changes `record`, and returns a sentence on what was done. After an error, which is a
    /// sentence without its full stop, the record is not to be used.
    pub fn apply(&self, record: &mut Record, notation: Notation) -> Result<String, String> {
        let game = &mut record.game;
        let node = game.cursor();
        let last_move = game.last_move().map(|cell| notation.cell(cell));
        Ok(match self {
            Edit::Play(cells) => {
                for &cell in cells {
                    game.explore(cell).map_err(|why| why.in_notation(notation).to_string())?;
                }
                format!("Played {}.", notation.cells(cells.iter().copied()).join(" "))
            }
            Edit::Delete => {
                let name = last_move.ok_or("There is no move to delete")?;
                let rest = if game.next_move().is_some() { " and all after it" } else { "" };
                game.prune();
                format!("Deleted {name}{rest}.")
            }
            Edit::Promote => {
                let had_result = !InfoField::Result.value(record).is_empty();
                record.game.promote();
                if had_result && InfoField::Result.value(record).is_empty() {
                    format!("{} The result stays with the old one.", wording::PROMOTED)
                } else {
                    wording::PROMOTED.to_owned()
                }
            }
            Edit::Comment(text) => {
                game.erase(node, |old| matches!(old, Annotation::Comment(_)));
                game.add_comment(text.trim());
                if text.trim().is_empty() { "No comment here." } else { "Comment written." }
                    .to_owned()
            }
            Edit::Label(cell, text) => {
                game.erase(
                    node,
                    |old| matches!(old, Annotation::Label(other, _) if other == *cell),
                );
                if text.trim().is_empty() {
                    return Ok(format!("{} has no label.", notation.cell(*cell)));
                }
                game.annotate(node, Annotation::Label(*cell, text.trim()));
                format!("{} is labelled {}.", notation.cell(*cell), excerpt(text.trim()))
            }
            &Edit::Shape(cell, shape) => {
                game.erase(node, |old| matches!(old, Annotation::Shape(other, _) if other == cell));
                let Some(shape) = shape else {
                    return Ok(format!("{} has no mark.", notation.cell(cell)));
                };
                game.annotate(node, Annotation::Shape(cell, shape));
                format!("{} is marked with a {}.", notation.cell(cell), shape.name())
            }
            &Edit::Quality(quality) => {
                let name = last_move.ok_or("There is no move to judge")?;
                game.erase(node, |old| matches!(old, Annotation::Quality(_)));
                let Some(quality) = quality else { return Ok(format!("{name} is not judged.")) };
                game.annotate(node, Annotation::Quality(quality));
                format!("{name}{} is {}.", quality.sign(), quality.in_words())
            }
            Edit::Information(field, text) => {
                field.set(record, text).map_err(|why| capitalised(&why))?;
                match field.value(record).as_str() {
                    "" => format!("{} is cleared.", field.label()),
                    value => format!("{}: {}.", field.label(), excerpt(value)),
                }
            }
        })
    }

    /// Whether the edit makes `after` differ from `before` in more than its cursor.
    pub fn has_changed(&self, before: &Record, after: &Record) -> bool {
        let (old, new) = (&before.game, &after.game);
        match self {
            Edit::Play(_) => new.moves_added() > old.moves_added(),
            Edit::Delete => true,
            Edit::Promote => !old.is_on_main_line(),
            Edit::Comment(_) => old.comment(old.cursor()) != new.comment(new.cursor()),
            Edit::Label(..) | Edit::Shape(..) | Edit::Quality(_) => {
                !old.annotations(old.cursor()).eq(new.annotations(new.cursor()))
            }
            Edit::Information(field, _) => field.value(before) != field.value(after),
        }
    }

    /// What the edit is called when it is undone.
    pub fn name(&self) -> String {
        match self {
            Edit::Play(cells) if cells.len() > 1 => {
                format!("a line of {}", counted(cells.len(), "move"))
            }
            Edit::Play(_) => "a new move".to_owned(),
            Edit::Delete => "a deletion".to_owned(),
            Edit::Promote => "a promotion".to_owned(),
            Edit::Comment(_) => "a change of comment".to_owned(),
            Edit::Label(..) => "a change of label".to_owned(),
            Edit::Shape(..) => "a change of mark".to_owned(),
            Edit::Quality(_) => "a judgement".to_owned(),
            Edit::Information(..) => "a change of information".to_owned(),
        }
    }
}

impl EditHistory {
    /// Makes `record` the `current` revision, after a change with this `name`.
    pub fn push(&mut self, current: &mut Revision, record: Record, name: String) {
        self.last_number += 1;
        let before = std::mem::replace(current, Revision { record, number: self.last_number });
        if self.done.len() == LONGEST_HISTORY {
            self.done.pop_front();
        }
        self.done.push_back((before, name));
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Goes back one revision, and returns the name of the change.
    pub fn undo(&mut self, current: &mut Revision) -> Option<String> {
        let (before, name) = self.done.pop_back()?;
        self.undone.push((std::mem::replace(current, before), name.clone()));
        Some(name)
    }

    pub fn redo(&mut self, current: &mut Revision) -> Option<String> {
        let (after, name) = self.undone.pop()?;
        self.done.push_back((std::mem::replace(current, after), name.clone()));
        Some(name)
    }
}

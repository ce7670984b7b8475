//! The wait for a study's save, and the offer of another place if it fails.

use std::path::PathBuf;

use super::Input;
use crate::{
    keys::Action,
    session::Study,
    store::SaveState,
    text::{capitalised, erase_last, printable, tail},
    tui::{
        canvas::Canvas,
        widgets::{footer::Offer, page::Message},
    },
};

const LONGEST_NAME: usize = 1024;

/// What the save was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Close,
    PlayOn,
    Quit,
}

pub struct Saving {
    then: Then,
    stage: Stage,
    /// The study's file before this save.
    former: Option<PathBuf>,
}

enum Stage {
    Writing,
    /// With the cause.
    Failed(String),
    /// With the name so far.
    Naming(String),
}

/// How a [`Saving`] ends.
pub enum Verdict {
    /// With the file, and whether it is a new one.
    Saved(Then, PathBuf, bool),
    /// The player goes on without the save. A study that is closed so goes among the temporary files.
    Unsaved(Then),
}

impl Saving {
    pub fn start(study: &mut Study, then: Then) -> Saving {
        let former = study.path();
        if study.needs_saving() || then == Then::Stay {
            study.save();
        }
        Saving { then, stage: Stage::Writing, former }
    }

    /// Whether it takes the input. The player can work on during a save that leads nowhere.
    pub fn is_modal(&self) -> bool {
        self.then != Then::Stay || !matches!(self.stage, Stage::Writing)
    }

    pub fn is_naming(&self) -> bool {
        matches!(self.stage, Stage::Naming(_))
    }

    pub fn collect(&mut self, study: &Study) -> Option<Verdict> {
        match (&self.stage, study.save_state()) {
            (Stage::Writing, SaveState::Saved(path)) => {
                let is_new = self.former.as_ref() != Some(&path);
                return Some(Verdict::Saved(self.then, path, is_new));
            }
            (Stage::Writing, SaveState::Failed(cause)) => self.stage = Stage::Failed(cause),
            _ => {}
        }
        None
    }

    pub fn handle(&mut self, input: Input, study: &mut Study) -> Option<Verdict> {
        match (&mut self.stage, input) {
            (_, Input::Action(Action::Quit)) if self.then == Then::Quit => {
                return Some(Verdict::Unsaved(Then::Quit));
            }
            (_, Input::Action(Action::Quit)) => self.then = Then::Quit,
            (Stage::Writing, Input::Action(Action::Back)) => self.then = Then::Stay,
            (_, Input::Action(Action::Back)) => return Some(Verdict::Unsaved(Then::Stay)),
            (Stage::Failed(_), Input::Action(Action::Yes)) => {
                self.stage = Stage::Naming(String::new())
            }
            (Stage::Failed(_), Input::Action(Action::No)) => {
                return Some(Verdict::Unsaved(self.then));
            }
            (Stage::Naming(name), Input::Typed(c)) if name.len() < LONGEST_NAME => name.push(c),
            (Stage::Naming(name), Input::Erase) => _ = erase_last(name),
            (Stage::Naming(name), Input::Action(Action::Place)) => {
                study.save_as(name);
                self.stage = Stage::Writing;
            }
            _ => {}
        }
        None
    }

    /// The first line of each paragraph must do on its own in a small window.
    pub fn message(&self, canvas: &Canvas<'_>) -> Message {
        let palette = canvas.palette;
        match &self.stage {
            Stage::Writing => vec![("Saving…".to_owned(), palette.faint)],
            Stage::Failed(cause) => {
                let [yes, no] = [Action::Yes, Action::No].map(|action| canvas.keys.label(action));
                vec![
                    (format!("Not saved. Save it elsewhere? ({yes}/{no})"), palette.accent),
                    (capitalised(cause), palette.loss),
                ]
            }
            Stage::Naming(name) => {
                let room = usize::from(canvas.buffer.area.width).saturating_sub(13);
                vec![
                    (format!("Save as: {}_", tail(&printable(name), room)), palette.accent),
                    (
                        "A new file, in your home folder unless you give its path.".to_owned(),
                        palette.faint,
                    ),
                ]
            }
        }
    }

    pub fn offers(&self) -> Vec<Offer> {
        let back = Offer::new(Action::Back, "go back");
        let no = if self.then == Then::Stay { "not now" } else { "leave anyway" };
        match self.stage {
            Stage::Writing => Offer::those([(true, back)]),
            Stage::Failed(_) => Offer::those(
                [Offer::new(Action::Yes, "save elsewhere"), Offer::new(Action::No, no), back]
                    .map(|it| (true, it)),
            ),
            Stage::Naming(_) => vec![Offer::new(Action::Place, "save"), back],
        }
    }
}

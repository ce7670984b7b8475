//! The wait for a study's save, and the offer of another place if the save fails.

use std::path::PathBuf;

use crate::{
    session::{Study, wording},
    store::SaveState,
    text::{capitalised, printable, tail},
    tui::{canvas::Canvas, input::Input, widgets::page::PanelText},
};

const LONGEST_NAME: usize = 1024;

/// What is to happen once a study has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSave {
    Stay,
    Close,
    PlayOn,
    Quit,
}

pub struct SaveDialog {
    pub after: AfterSave,
    pub phase: SavePhase,
    /// The study's file before this save.
    pub former_path: Option<PathBuf>,
}

pub enum SavePhase {
    Writing,
    /// The save has failed, for this reason.
    Failed(String),
    /// The name of another file is being typed.
    Naming(String),
}

impl SaveDialog {
    /// Starts a save, unless the player is leaving and all changes are on their way to the disk.
    pub fn start(study: &mut Study, after: AfterSave) -> SaveDialog {
        let former_path = study.path();
        if study.needs_saving() || after == AfterSave::Stay {
            study.save();
        }
        SaveDialog { after, phase: SavePhase::Writing, former_path }
    }

    /// Whether the dialog takes all input. The player can work on during a save that leads nowhere.
    pub fn is_modal(&self) -> bool {
        self.after != AfterSave::Stay || !matches!(self.phase, SavePhase::Writing)
    }

    /// Follows the save, and returns the study's file once the save has worked.
    pub fn poll(&mut self, study: &Study) -> Option<PathBuf> {
        match (&self.phase, study.save_state()) {
            (SavePhase::Writing, SaveState::Saved(path)) => return Some(path),
            (SavePhase::Writing, SaveState::Failed(cause)) => self.phase = SavePhase::Failed(cause),
            _ => {}
        }
        None
    }

    /// Takes a typed or an erased character, while a name is being typed.
    pub fn edit_name(&mut self, input: Input) {
        if let SavePhase::Naming(name) = &mut self.phase {
            input.edit(name, LONGEST_NAME);
        }
    }

    /// Starts a save under the name that has been typed.
    pub fn save_as_named(&mut self, study: &mut Study) {
        if let SavePhase::Naming(name) = &self.phase {
            study.save_as(name);
            self.phase = SavePhase::Writing;
        }
    }

    /// A small window shows only the first line of each paragraph, so that line must be enough.
    pub fn message(&self, canvas: &Canvas<'_>) -> PanelText {
        let palette = canvas.palette;
        match &self.phase {
            SavePhase::Writing => vec![("Saving…".to_owned(), palette.faint)],
            SavePhase::Failed(cause) => {
                vec![
                    canvas.question(&format!("Not saved. {}", wording::SAVE_ELSEWHERE)),
                    (capitalised(cause), palette.loss),
                ]
            }
            SavePhase::Naming(name) => {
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
}

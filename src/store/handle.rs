//! The handle through which the rest of the program reaches the user's files.

use super::{
    Disk, Places,
    folder::{RecordFolder, RecordKind},
};

/// The user's files: where they are, and the threads that read and write them.
#[derive(Clone)]
pub struct Store {
    pub places: Places,
    pub disk: Disk,
}

impl Store {
    pub fn new(places: &Places, disk: Disk) -> Store {
        Store { places: places.clone(), disk }
    }

    pub fn games(&self) -> RecordFolder {
        self.folder(RecordKind::Game)
    }

    /// The saved studies, which count for no rating or statistic.
    pub fn studies(&self) -> RecordFolder {
        self.folder(RecordKind::Study)
    }

    fn folder(&self, kind: RecordKind) -> RecordFolder {
        RecordFolder { places: self.places.clone(), disk: self.disk.clone(), kind }
    }
}

use super::{
    palette::{Depth, Palette},
    task::Workers,
};
use crate::{
    referee::Referee,
    store::{Places, Settings, Themes},
};

/// What every screen shares.
pub struct Context {
    /// The settings in force. The menu changes the theme here, never in the file.
    pub settings: Settings,
    pub themes: Themes,
    pub places: Places,
    pub workers: Workers,
    /// The game that the player left for the menu.
    pub parked: Option<Referee>,
    depth: Depth,
}

impl Context {
    pub fn new(
        settings: Settings,
        themes: Themes,
        places: Places,
        depth: Depth,
        workers: Workers,
    ) -> Context {
        Context { settings, themes, places, workers, parked: None, depth }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.themes.get(&self.settings.display.theme).unwrap_or_default(), self.depth)
    }
}

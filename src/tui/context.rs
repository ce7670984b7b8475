use super::{
    palette::{Depth, Palette},
    task::Workers,
};
use crate::{
    referee::Referee,
    store::{Games, Memory, Places, Settings, Themes},
};

/// What every screen shares.
pub struct Context {
    /// The settings in force. The menu changes the theme here, never in the file.
    pub settings: Settings,
    pub themes: Themes,
    pub games: Games,
    pub memory: Memory,
    pub workers: Workers,
    /// Whether the player has been told that games are not being saved.
    pub has_warned: bool,
    /// The game that the player left for the menu.
    pub parked: Option<Referee>,
    depth: Depth,
}

impl Context {
    pub fn new(
        settings: Settings,
        themes: Themes,
        places: &Places,
        depth: Depth,
        workers: Workers,
    ) -> Context {
        let (games, memory) = (Games::new(places), Memory::new(places, &settings));
        Context { settings, themes, games, memory, workers, has_warned: false, parked: None, depth }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.themes.get(&self.settings.display.theme).unwrap_or_default(), self.depth)
    }
}

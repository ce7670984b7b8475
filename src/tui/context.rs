use std::time::{Duration, Instant};

use super::palette::{Depth, Palette};
use crate::{
    session::{GameStart, Referee, Services},
    store::{Memory, Remembered, Settings, Store, Themes},
    tasks::{Task, Workers},
    text::Glyphs,
};

/// What every screen shares.
pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    pub services: Services,
    pub memory: Memory,
    /// What the menu has chosen, the theme in force among it.
    pub remembered: Remembered,
    /// The game that the player left for the menu, as it was left.
    pub parked: Option<Referee>,
    /// Whether the bell is to ring with the next frame.
    pub rings: bool,
    /// When the event at hand came. Screens read no other clock.
    pub now: Instant,
    depth: Depth,
    glyphs: Glyphs,
}

impl Context {
    pub fn new(
        settings: Settings,
        themes: Themes,
        memory: Memory,
        services: Services,
        depth: Depth,
        now: Instant,
    ) -> Context {
        Context {
            services: Services { pause: Duration::from_millis(settings.game.pause_ms), ..services },
            remembered: memory.blank(),
            glyphs: settings.display.ascii.glyphs(),
            settings,
            themes,
            memory,
            parked: None,
            rings: false,
            now,
            depth,
        }
    }

    pub fn workers(&self) -> &Workers {
        &self.services.workers
    }

    /// Starts a read of the user's files.
    pub fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Store) -> T + Send + 'static,
    ) -> Task<T> {
        let store = self.services.store.clone();
        self.services.store.disk.read(self.workers(), move |_| job(&store))
    }

    pub fn palette(&self) -> Palette {
        let names = [&self.remembered.choices.theme, &self.settings.display.theme];
        let theme = names.into_iter().find_map(|name| self.themes.get(name));
        Palette::new(theme.unwrap_or_default(), self.depth, self.glyphs)
    }

    /// The referee of a game. If that is the parked one, it has more than its file does.
    pub fn referee(&mut self, kickoff: GameStart) -> Referee {
        let is_same = |parked: &mut Referee| matches!(&kickoff, GameStart::Resume(saved) if parked.path().as_ref() == Some(&saved.path));
        self.parked.take_if(is_same).unwrap_or_else(|| Referee::new(kickoff, &self.services))
    }
}

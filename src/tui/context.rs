//! What every screen shares.

use std::time::{Duration, Instant};

use super::styles::{ColourDepth, Palette};
use crate::{
    session::{GameSession, GameStart, Services},
    store::{MenuMemory, MenuState, Settings, Store, Themes},
    tasks::{Task, Workers},
    text::Glyphs,
};

pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    pub services: Services,
    pub memory: MenuMemory,
    /// The menu's choices, which include the theme in force.
    pub remembered: MenuState,
    /// The game that the player left for the menu, as it was left.
    pub parked: Option<GameSession>,
    /// Whether the bell is to ring with the next frame.
    pub rings: bool,
    /// When the event at hand came. Screens read no other clock.
    pub now: Instant,
    depth: ColourDepth,
    glyphs: Glyphs,
}

impl Context {
    pub fn new(
        settings: Settings,
        themes: Themes,
        memory: MenuMemory,
        services: Services,
        depth: ColourDepth,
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

    /// The session for a game. If that is the parked game, its session is used, since it
    /// holds the score of earlier games and the game's file does not.
    pub fn game_session(&mut self, start: GameStart) -> GameSession {
        if let GameStart::Resume(saved) = &start
            && let Some(parked) =
                self.parked.take_if(|parked| parked.path().as_ref() == Some(&saved.path))
        {
            return parked;
        }
        GameSession::new(start, &self.services)
    }
}

use std::time::{Duration, Instant};

use super::palette::{Depth, Palette};
use crate::{
    referee::{Kickoff, Referee, Venue},
    store::{Games, Memory, Remembered, Settings, Themes},
    tasks::Workers,
    text::Glyphs,
};

/// The user's files.
pub struct Files {
    pub themes: Themes,
    pub games: Games,
    pub memory: Memory,
}

/// What every screen shares.
pub struct Context {
    pub settings: Settings,
    pub themes: Themes,
    pub venue: Venue,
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
    pub fn new(settings: Settings, files: Files, depth: Depth, workers: Workers) -> Context {
        let Files { themes, games, memory } = files;
        Context {
            venue: Venue {
                pause: Duration::from_millis(settings.game.pause_ms),
                ..Venue::new(workers, &games)
            },
            remembered: memory.blank(),
            glyphs: settings.display.ascii.glyphs(),
            settings,
            themes,
            memory,
            parked: None,
            rings: false,
            now: Instant::now(),
            depth,
        }
    }

    pub fn workers(&self) -> &Workers {
        &self.venue.workers
    }

    pub fn palette(&self) -> Palette {
        let names = [&self.remembered.choices.theme, &self.settings.display.theme];
        let theme = names.into_iter().find_map(|name| self.themes.get(name));
        Palette::new(theme.unwrap_or_default(), self.depth, self.glyphs)
    }

    /// The referee of a game. If that is the parked one, it has more than its file does.
    pub fn referee(&mut self, kickoff: Kickoff) -> Referee {
        let is_same = |parked: &mut Referee| matches!(&kickoff, Kickoff::Resume(saved) if parked.path().as_ref() == Some(&saved.path));
        self.parked.take_if(is_same).unwrap_or_else(|| Referee::new(kickoff, &self.venue))
    }
}

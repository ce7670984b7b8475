//! The screens, and which of them shows each [`Destination`].

mod drill;
mod history;
mod lessons;
mod lobby;
mod menu;
mod play;
mod study;

pub use self::menu::MenuScreen;
use self::{
    drill::DrillScreen, history::HistoryScreen, lessons::LessonsScreen, lobby::LobbyScreen,
    play::PlayScreen, study::StudyScreen,
};
use super::{context::Context, navigation::Destination, screen::Screen};
use crate::session::GameSession;

pub fn open(destination: Destination, context: &Context) -> Box<dyn Screen> {
    match destination {
        Destination::Game(session) => for_game(*session, false, context),
        Destination::Join => Box::new(LobbyScreen::asking()),
        Destination::Review(record) => Box::new(StudyScreen::reviewing(*record, context)),
        Destination::Study(study) => {
            let (record, saved) = *study;
            Box::new(StudyScreen::studying(record, saved, context))
        }
        Destination::Drill(source) => Box::new(DrillScreen::new(source, context)),
        Destination::Lessons => Box::new(LessonsScreen::new()),
        Destination::History => Box::new(HistoryScreen::default()),
        Destination::Progress => Box::new(HistoryScreen::on_progress()),
    }
}

/// The screen of a game, or the lobby if the game is with a friend who has yet to come. If
/// `exits_on_failure` is true, a link that cannot be made ends the program.
pub fn for_game(
    session: GameSession,
    exits_on_failure: bool,
    context: &Context,
) -> Box<dyn Screen> {
    match session.link() {
        Some(link) if !link.has_met() => Box::new(LobbyScreen::waiting(session, exits_on_failure)),
        _ => Box::new(PlayScreen::new(session, context)),
    }
}

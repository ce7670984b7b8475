//! The screens, and which of them shows each [`Destination`].

mod drill;
mod files;
mod games;
mod home;
mod journey;
mod library;
mod lobby;
mod opponents;
mod play;
mod progress;
mod puzzles;
mod settings;
mod study;

use self::{
    drill::DrillScreen, files::FilesScreen, games::GamesScreen, home::HomeScreen,
    journey::JourneyScreen, library::LibraryScreen, lobby::LobbyScreen, opponents::OpponentsScreen,
    play::PlayScreen, progress::ProgressScreen, puzzles::PuzzlesScreen, settings::SettingsScreen,
    study::StudyScreen,
};
use super::{
    context::Context,
    launch::Start,
    navigation::{Destination, FormPage, Place},
    screen::Screen,
};
use crate::session::GameSession;

/// The screen that lies under all the others.
pub fn home() -> Box<dyn Screen> {
    Box::new(HomeScreen::at_the_bottom())
}

/// The screen that the program was started for, unless that is home.
pub fn first(start: Start, context: &mut Context) -> Option<Box<dyn Screen>> {
    Some(match start {
        Start::Home => return None,
        Start::Game(start) => {
            let exits_on_failure = true;
            for_game(context.game_session(*start), exits_on_failure, context)
        }
        Start::Review(record) => open(Destination::Review(record), context),
        Start::RatedGameReview(saved) => Box::new(LibraryScreen::on_game(*saved)),
        Start::Study(study) => open(Destination::Study(study), context),
        Start::Games(path) => Box::new(FilesScreen::choosing_from(path, context)),
        Start::Drill(source) => open(Destination::Drill(source), context),
    })
}

pub fn open(destination: Destination, context: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Place(Place::Play) => Box::new(HomeScreen::new(FormPage::Main)),
        Destination::Place(Place::Learn) => Box::new(JourneyScreen::default()),
        Destination::Place(Place::Puzzles) => Box::new(PuzzlesScreen::new()),
        Destination::Place(Place::Study) => Box::new(LibraryScreen::default()),
        Destination::Place(Place::Progress) => Box::new(ProgressScreen::default()),
        Destination::Place(Place::Settings) => Box::new(SettingsScreen::new()),
        Destination::Page(page) => Box::new(HomeScreen::new(page)),
        Destination::Setting(index) => Box::new(SettingsScreen::on_setting(index)),
        Destination::Games => Box::new(GamesScreen::new(context)),
        Destination::Opponents(field) => Box::new(OpponentsScreen::new(field, context)),
        Destination::Game(start) => for_game(context.game_session(*start), false, context),
        Destination::Session(session) => for_game(*session, false, context),
        Destination::Trial(start) => {
            Box::new(PlayScreen::trial(context.game_session(*start), context))
        }
        Destination::Join => Box::new(LobbyScreen::asking()),
        Destination::Review(record) => Box::new(StudyScreen::reviewing(*record, context)),
        Destination::Study(start) => Box::new(StudyScreen::studying(*start, context)),
        Destination::Files(purpose) => Box::new(FilesScreen::new(purpose)),
        Destination::Drill(source) => Box::new(DrillScreen::new(source, context)),
    }
}

/// The screen of a game, or the lobby if the game is with a friend who has yet to come. If
/// `exits_on_failure` is true, a link that cannot be made ends the program.
fn for_game(session: GameSession, exits_on_failure: bool, context: &Context) -> Box<dyn Screen> {
    match session.link() {
        Some(link) if !link.has_met() => Box::new(LobbyScreen::waiting(session, exits_on_failure)),
        _ => Box::new(PlayScreen::new(session, context)),
    }
}

//! What the menu holds, and what its commands do.

use std::time::Duration;

use super::{
    form::Form,
    row::{Row, cycle},
};
use crate::{
    game::Game,
    session::{GameSession, GameStart},
    setup::{AllowedPrograms, Name, Seat, Setup},
    store::{Choices, MenuState, Record, SaveSubject, Saved, Store},
    tasks::Task,
    text::erase_last,
    tui::{
        context::Context,
        navigation::{Destination, Transition},
    },
};

/// Continue is looked for among this many games, so that the menu opens at once.
const RECENT_GAMES: usize = 50;
/// How long the menu waits for the disk each time that it comes to the top. After that it
/// works without the answer.
const PATIENCE: Duration = Duration::from_millis(200);

pub struct MenuScreen {
    pub(super) form: Form,
    pub(super) focus: Row,
    /// The name being typed on the row in focus.
    pub(super) typed: Option<String>,
    pub(super) recent: RecentGames,
    /// The read of the recent games, if the disk was too slow for the first frame.
    reading: Option<Task<RecentGames>>,
    has_parked: bool,
    /// What is wrong with the menu's own file.
    pub(super) fault: Option<String>,
}

/// What the last few records hold.
#[derive(Default)]
pub struct RecentGames {
    /// The game that Continue opens, unless a game is parked.
    unfinished: Option<Saved>,
    /// Whether no other game was played after the unfinished one.
    is_latest: bool,
    pub has_damage: bool,
}

impl RecentGames {
    fn read(store: &Store, programs: &AllowedPrograms) -> RecentGames {
        let found: Vec<_> = store.games().newest_first().take(RECENT_GAMES).collect();
        let has_damage = found.iter().any(Result::is_err);
        for (index, saved) in found.into_iter().flatten().enumerate() {
            let is_latest = index == 0;
            if saved.is_waiting(is_latest) && saved.can_continue(programs) {
                return RecentGames { unfinished: Some(saved), is_latest, has_damage };
            }
        }
        RecentGames { unfinished: None, is_latest: false, has_damage }
    }
}

impl MenuScreen {
    pub fn new(context: &mut Context) -> MenuScreen {
        let memory = context.memory.clone();
        let mut fault = None;
        let recalling = context.read(move |_| memory.load());
        match recalling.take_within(PATIENCE) {
            Some(Ok(remembered)) => context.remembered = remembered,
            Some(Err(error)) => fault = Some(format!("menu.toml: {}.", error.cause())),
            None => {}
        }
        MenuScreen {
            form: Form::new(&context.remembered, &context.services.programs),
            focus: Row::Board,
            typed: None,
            recent: RecentGames::default(),
            reading: None,
            has_parked: false,
            fault,
        }
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let can_continue = self.has_parked || self.recent.unfinished.is_some();
        let mut rows = if can_continue { vec![Row::Continue] } else { Vec::new() };
        rows.extend(self.form.rows());
        rows.extend([
            Row::Start,
            Row::Join,
            Row::Lessons,
            Row::Puzzle,
            Row::Study,
            Row::Progress,
            Row::Theme,
            Row::History,
        ]);
        rows
    }

    /// The game that Continue opens.
    pub(super) fn unfinished<'a>(&'a self, context: &'a Context) -> Option<(&'a Setup, &'a Game)> {
        let record = match &context.parked {
            Some(parked) => parked.referee().record(),
            None => &self.recent.unfinished.as_ref()?.record,
        };
        Some((&record.setup, &record.game))
    }

    /// Looks for a game to continue, and puts the focus where Enter is likeliest to be wanted.
    pub(super) fn refresh(&mut self, context: &Context) {
        let programs = context.services.programs.clone();
        let reading = context.read(move |store| RecentGames::read(store, &programs));
        self.has_parked = context.parked.is_some();
        let found = if self.has_parked { None } else { reading.take_within(PATIENCE) };
        self.reading = found.is_none().then_some(reading);
        self.recent = found.unwrap_or_default();
        // Enter goes on with the last game, but not with a game that was left for another.
        self.focus = match self.focus {
            Row::Lessons | Row::Puzzle | Row::Study | Row::Progress | Row::History => self.focus,
            _ if self.has_parked || self.recent.is_latest => Row::Continue,
            _ => Row::Board,
        };
    }

    pub(super) fn poll_recent_games(&mut self) {
        if let Some(recent) = self.reading.as_ref().and_then(Task::take) {
            self.recent = recent;
        }
    }

    pub(super) fn move_focus(&mut self, by: isize) {
        self.focus = cycle(&self.rows(), &self.focus, by);
    }

    /// Changes the choice on the row in focus.
    pub(super) fn change(&mut self, by: isize, context: &mut Context) {
        let theme = &mut context.remembered.choices.theme;
        match self.focus {
            Row::Theme => *theme = cycle(&context.themes.names(), &theme.as_str(), by).to_owned(),
            row => self.form.change(row, by),
        }
        self.remember(context);
    }

    fn remember(&self, context: &mut Context) {
        let choices =
            Choices::new(self.form.setup_to_remember(), &context.remembered.choices.theme);
        context.remembered = MenuState {
            choices,
            names: self.form.names.clone(),
            chose_level: self.form.chose_level(),
        };
        let memory = context.memory.clone();
        let remembered = context.remembered.clone();
        context.services.store.disk.write(SaveSubject::Menu, move || memory.save(remembered));
    }

    /// Does what Enter does on the row in focus.
    pub(super) fn open(&mut self, context: &mut Context) -> Transition {
        Transition::Open(match self.focus {
            Row::History => Destination::History,
            Row::Join => Destination::Join,
            Row::Lessons => Destination::Lessons,
            Row::Progress => Destination::Progress,
            Row::Puzzle => Destination::Drill(self.form.puzzle(&context.services)),
            Row::Study => {
                let board = self.form.board();
                let setup = Setup::new(board, Seat::Human, Seat::Human);
                Destination::Study(Box::new((Record::new(setup, Game::new(board)), None)))
            }
            Row::Continue => match self.continued_game(context) {
                Some(session) => Destination::Game(Box::new(session)),
                None => return Transition::Stay,
            },
            row @ (Row::OwnName | Row::PairName(_)) => {
                self.typed = Some(self.form.name(row).given().unwrap_or_default().to_owned());
                return Transition::Stay;
            }
            Row::Start
            | Row::Board
            | Row::Layers
            | Row::Rows
            | Row::Columns
            | Row::Run
            | Row::Rule
            | Row::Mode
            | Row::Level
            | Row::Against
            | Row::Starter
            | Row::Clock
            | Row::Opening
            | Row::Theme => Destination::Game(Box::new(self.new_game(context))),
        })
    }

    fn continued_game(&mut self, context: &mut Context) -> Option<GameSession> {
        if context.parked.is_some() {
            return context.parked.take();
        }
        Some(context.game_session(GameStart::Resume(self.recent.unfinished.take()?)))
    }

    fn new_game(&self, context: &mut Context) -> GameSession {
        let setup = self.form.setup();
        let start = if setup.has_friend() {
            GameStart::host(setup, context.settings.friends.listen.clone())
        } else {
            GameStart::new(setup, Game::new(self.form.board()), (context.services.new_seed)())
        };
        context.parked = None;
        context.game_session(start)
    }

    pub(super) fn type_character(&mut self, character: char) {
        if let Some(typed) = &mut self.typed
            && typed.chars().count() < Name::LONGEST
        {
            typed.push(character);
        }
    }

    pub(super) fn erase(&mut self) {
        if let Some(typed) = &mut self.typed {
            erase_last(typed);
        }
    }

    /// Keeps the name that has been typed, and goes to the next row.
    pub(super) fn keep_name(&mut self, context: &mut Context) {
        if let Some(typed) = self.typed.take() {
            *self.form.name(self.focus) = typed.parse().unwrap_or_default();
            self.move_focus(1);
            self.remember(context);
        }
    }
}

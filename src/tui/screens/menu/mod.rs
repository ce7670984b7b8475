//! The menu: one form, beside the rules and a preview of the board.

mod form;
mod row;
mod shape;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use self::{
    form::Form,
    row::{Control, Row, cycle},
};
use super::{
    DrillScreen, HistoryScreen, Input, Lessons, Lobby, Screen, Step, StudyScreen, Typing, for_game,
};
use crate::{
    game::Game,
    keys::Action,
    session::GameStart,
    setup::{AllowedEngines, Name, Seat, Setup},
    store::{Choices, Record, Remembered, Saved, Store, Subject},
    tasks::Task,
    text::erase_last,
    tui::{canvas::Canvas, context::Context, widgets::footer::Offer},
};

/// Continue is looked for among this many games, so that the menu opens at once.
const RECENT_GAMES: usize = 50;
/// How long the first frame waits for the disk. After that the menu works without it.
const PATIENCE: Duration = Duration::from_millis(200);

pub struct Menu {
    form: Form,
    focus: Row,
    /// The name being typed on the row in focus.
    typed: Option<String>,
    /// What Continue opens, unless a game is parked.
    recent: Recent,
    looking: Option<Task<Recent>>,
    has_parked: bool,
    /// What is wrong with the menu's own file.
    fault: Option<String>,
}

/// What the last few records hold.
#[derive(Default)]
struct Recent {
    unfinished: Option<Saved>,
    /// Whether no other game was played after that one.
    is_latest: bool,
    has_damage: bool,
}

impl Recent {
    fn find(store: &Store, engines: &AllowedEngines) -> Recent {
        let found: Vec<_> = store.games().newest_first().take(RECENT_GAMES).collect();
        let has_damage = found.iter().any(Result::is_err);
        let open = found
            .into_iter()
            .flatten()
            .enumerate()
            .find(|(index, it)| it.is_waiting(*index == 0) && it.can_continue(engines));
        let is_latest = matches!(open, Some((0, _)));
        Recent { unfinished: open.map(|(_, saved)| saved), is_latest, has_damage }
    }
}

impl Menu {
    pub fn new(context: &mut Context) -> Menu {
        let (memory, mut fault) = (context.memory.clone(), None);
        let recalling = context.read(move |_| memory.recall());
        match recalling.take_within(PATIENCE) {
            Some(Ok(remembered)) => context.remembered = remembered,
            Some(Err(error)) => fault = Some(format!("menu.toml: {}.", error.cause())),
            None => {}
        }
        Menu {
            form: Form::new(&context.remembered, &context.services.engines),
            focus: Row::Board,
            typed: None,
            recent: Recent::default(),
            looking: None,
            has_parked: false,
            fault,
        }
    }

    fn rows(&self) -> Vec<Row> {
        let can_continue = self.has_parked || self.recent.unfinished.is_some();
        let mut rows = Vec::from_iter(can_continue.then_some(Row::Continue));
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
    fn unfinished<'a>(&'a self, context: &'a Context) -> Option<(&'a Setup, &'a Game)> {
        let saved = self.recent.unfinished.as_ref().map(|it| (&it.record.setup, &it.record.game));
        context.parked.as_ref().map(|parked| (parked.setup(), parked.game())).or(saved)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match action {
            Action::Up | Action::PreviousLayer => self.focus = cycle(&self.rows(), &self.focus, -1),
            Action::Down | Action::NextLayer => self.focus = cycle(&self.rows(), &self.focus, 1),
            Action::Left => self.change(-1, context),
            Action::Right => self.change(1, context),
            Action::Place => return self.open(context),
            _ => {}
        }
        Step::Stay
    }

    fn change(&mut self, by: isize, context: &mut Context) {
        let theme = &mut context.remembered.choices.theme;
        match self.focus {
            Row::Theme => *theme = cycle(&context.themes.names(), &theme.as_str(), by).to_owned(),
            row => self.form.change(row, by),
        }
        self.remember(context);
    }

    fn remember(&self, context: &mut Context) {
        let choices = Choices::new(self.form.lasting_setup(), &context.remembered.choices.theme);
        context.remembered = Remembered {
            choices,
            names: self.form.names.clone(),
            chose_level: self.form.chose_level(),
        };
        let (memory, remembered) = (context.memory.clone(), context.remembered.clone());
        context.services.store.disk.write(Subject::Menu, move || memory.remember(remembered));
    }

    fn open(&mut self, context: &mut Context) -> Step {
        let referee = match self.focus {
            Row::History => return Step::Open(Box::new(HistoryScreen::default())),
            Row::Join => return Step::Open(Box::new(Lobby::asking())),
            Row::Study => {
                let board = self.form.board();
                let record =
                    Record::new(Setup::new(board, Seat::Human, Seat::Human), Game::new(board));
                return Step::Open(Box::new(StudyScreen::studying(record, None, context)));
            }
            Row::Puzzle => {
                return Step::Open(Box::new(DrillScreen::new(
                    self.form.puzzle(&context.services),
                    context,
                )));
            }
            Row::Lessons => return Step::Open(Box::new(Lessons::new())),
            Row::Progress => return Step::Open(Box::new(HistoryScreen::on_progress())),
            row if row.control() == Control::Text => {
                self.typed = Some(self.form.name(row).given().unwrap_or_default().to_owned());
                return Step::Stay;
            }
            Row::Continue => context.parked.take().or_else(|| {
                Some(context.referee(GameStart::Resume(self.recent.unfinished.take()?)))
            }),
            _ => {
                let setup = self.form.setup();
                let kickoff = match setup.seats.contains(&Seat::Friend) {
                    true => GameStart::host(setup, context.settings.friends.listen.clone()),
                    false => GameStart::new(
                        setup,
                        Game::new(self.form.board()),
                        (context.services.new_seed)(),
                    ),
                };
                context.parked = None;
                Some(context.referee(kickoff))
            }
        };
        referee.map_or(Step::Stay, |referee| Step::Open(for_game(referee, false, context)))
    }

    /// Any input that is not typing ends the name, and all but Esc keep it.
    fn edit(&mut self, mut typed: String, input: Input, context: &mut Context) {
        match input {
            Input::Typed(c) if typed.chars().count() < Name::LONGEST => typed.push(c),
            Input::Typed(_) => {}
            Input::Erase => _ = erase_last(&mut typed),
            Input::Action(Action::Back) => return,
            _ => {
                *self.form.name(self.focus) = typed.parse().unwrap_or_default();
                self.focus = cycle(&self.rows(), &self.focus, 1);
                return self.remember(context);
            }
        }
        self.typed = Some(typed);
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        match (self.typed.take(), input) {
            (Some(typed), _) => self.edit(typed, input, context),
            (None, Input::Action(action)) => return self.act(action, context),
            (None, Input::Item(index, action)) => {
                self.focus = self.rows().get(index).copied().unwrap_or(self.focus);
                return action.map_or(Step::Stay, |action| self.act(action, context));
            }
            (None, _) => {}
        }
        Step::Stay
    }

    fn show(&mut self, context: &mut Context) {
        let engines = context.services.engines.clone();
        let looking = context.read(move |store| Recent::find(store, &engines));
        self.has_parked = context.parked.is_some();
        let found = if self.has_parked { None } else { looking.take_within(PATIENCE) };
        self.looking = found.is_none().then_some(looking);
        self.recent = found.unwrap_or_default();
        // Enter goes on with the last game, but not with one that was left for another.
        self.focus = match self.focus {
            Row::Lessons | Row::Puzzle | Row::Study | Row::Progress | Row::History => self.focus,
            _ if self.has_parked || self.recent.is_latest => Row::Continue,
            _ => Row::Board,
        };
    }

    fn collect(&mut self, _: &mut Context) -> Step {
        if let Some(recent) = self.looking.as_ref().and_then(Task::take) {
            self.recent = recent;
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn offers(&self) -> Vec<Offer> {
        if self.typed.is_some() {
            return vec![Offer::new(Action::Place, "keep"), Offer::new(Action::Back, "cancel")];
        }
        Offer::those([
            (true, Offer::several(&[Action::Up, Action::Down], "choose")),
            (
                self.focus.control() == Control::Choice,
                Offer::several(&[Action::Left, Action::Right], "change"),
            ),
            (true, Offer::new(Action::Place, self.focus.verb())),
        ])
    }

    fn guide(&self) -> String {
        format!("Choose a board and an opponent, and start. {}", self.form.board().rules())
    }

    fn typing(&self) -> Typing {
        if self.typed.is_some() { Typing::Text } else { Typing::No }
    }
}

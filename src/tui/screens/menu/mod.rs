//! The menu: one form, beside the rules and a preview of the board.

mod form;
mod shape;
mod view;

use ratatui::layout::Rect;

use self::form::{Form, Row};
use super::{Game, HistoryScreen, Input, Puzzles, Screen, Step};
use crate::{
    referee::Referee,
    store::Action,
    tui::{canvas::Canvas, context::Context, widgets::footer::Offer},
};

/// Continue is looked for among this many games, so that the menu opens at once.
const RECENT_GAMES: usize = 50;

pub struct Menu {
    form: Form,
    focus: Row,
    /// The game that Continue opens.
    unfinished: Option<Referee>,
    /// Whether a recent record could not be read.
    met_damage: bool,
}

impl Menu {
    pub fn new(context: &mut Context) -> Menu {
        let mut setup = context.settings.setup();
        if let Some((chosen, theme)) = context.memory.recall() {
            setup = chosen;
            if context.themes.get(&theme).is_some() {
                context.settings.display.theme = theme;
            }
        }
        Menu { form: Form::new(setup), focus: Row::Board, unfinished: None, met_damage: false }
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.unfinished.as_ref().map(|_| Row::Continue));
        rows.extend(self.form.rows());
        rows.extend([Row::Theme, Row::Start, Row::Puzzle, Row::History]);
        rows
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match action {
            Action::Up | Action::PreviousLayer => {
                self.focus = form::cycle(&self.rows(), self.focus, -1)
            }
            Action::Down | Action::NextLayer => {
                self.focus = form::cycle(&self.rows(), self.focus, 1)
            }
            Action::Left => self.change(-1, context),
            Action::Right => self.change(1, context),
            Action::Place => return self.open(context),
            _ => {}
        }
        Step::Stay
    }

    fn change(&mut self, by: isize, context: &mut Context) {
        let theme = &mut context.settings.display.theme;
        match self.focus {
            Row::Theme => *theme = form::cycle(&context.themes.names(), theme, by).to_owned(),
            row => self.form.change(row, by),
        }
        // A choice that cannot be kept still holds for now, and a game that cannot be saved says so.
        let _ = context.memory.remember(self.form.setup(), theme);
    }

    fn open(&mut self, context: &mut Context) -> Step {
        if self.focus == Row::History {
            return Step::Open(Box::new(HistoryScreen::new(context)));
        }
        if self.focus == Row::Puzzle {
            let (board, depth, seed) = self.form.puzzle();
            return Step::Open(Box::new(Puzzles::new(board, depth, seed, context)));
        }
        let resumed = self.unfinished.take_if(|_| self.focus == Row::Continue);
        let referee =
            resumed.unwrap_or_else(|| Referee::new(self.form.setup(), Vec::new(), rand::random()));
        Step::Open(Box::new(Game::new(referee, context)))
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        match input {
            Input::Action(action) => self.act(action, context),
            Input::Item(index, action) => {
                self.focus = self.rows().get(index).copied().unwrap_or(self.focus);
                action.map_or(Step::Stay, |action| self.act(action, context))
            }
            _ => Step::Stay,
        }
    }

    fn show(&mut self, context: &mut Context) {
        let recent: Vec<_> = context.games.newest_first().take(RECENT_GAMES).collect();
        self.met_damage = recent.iter().any(Result::is_err);
        let open =
            recent.into_iter().flatten().enumerate().find(|(_, saved)| saved.can_be_continued());
        // Enter goes on with the last game, but not with one that was left for another.
        let is_latest = context.parked.is_some() || matches!(open, Some((0, _)));
        self.unfinished =
            context.parked.take().or(open.map(|(_, saved)| Referee::resume(saved, &context.games)));
        self.focus = match self.focus {
            Row::Puzzle | Row::History => self.focus,
            _ if is_latest => Row::Continue,
            _ => Row::Board,
        };
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn offers(&self) -> Vec<Offer> {
        Offer::those([
            (true, Offer::several(&[Action::Up, Action::Down], "choose")),
            (self.focus.has_value(), Offer::several(&[Action::Left, Action::Right], "change")),
            (true, Offer::new(Action::Place, self.focus.verb())),
        ])
    }

    fn guide(&self) -> String {
        format!("Choose a board and an opponent, and start. {}", self.form.setup().board.rules())
    }
}

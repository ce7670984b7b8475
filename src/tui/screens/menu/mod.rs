//! The menu: one form, beside the rules and a preview of the board.

mod form;
mod view;

use ratatui::layout::Rect;

use self::form::{Form, Row};
use super::{Game, Input, Puzzles, Screen, Step};
use crate::{
    referee::Referee,
    store::Action,
    tui::{canvas::Canvas, context::Context, widgets::footer::Offer},
};

pub struct Menu {
    form: Form,
    focus: Row,
    /// The game that Continue opens.
    unfinished: Option<Referee>,
}

impl Menu {
    pub fn new(context: &mut Context) -> Menu {
        Menu { form: Form::new(context.settings.setup()), focus: Row::Board, unfinished: None }
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.unfinished.as_ref().map(|_| Row::Continue));
        rows.extend(self.form.rows());
        rows.extend([Row::Start, Row::Puzzle]);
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
            Action::Left => self.form.change(self.focus, -1),
            Action::Right => self.form.change(self.focus, 1),
            Action::Place => return self.open(context),
            _ => {}
        }
        Step::Stay
    }

    fn open(&mut self, context: &mut Context) -> Step {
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
        self.unfinished = context.parked.take();
        self.focus = if self.unfinished.is_some() { Row::Continue } else { Row::Board };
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

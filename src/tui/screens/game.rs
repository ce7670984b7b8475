//! A game in play, and the finished game.

use std::{
    thread,
    time::{Duration, Instant},
};

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Input, Screen, Step};
use crate::{
    game::{Cell, Mark, Outcome},
    referee::{Referee, Reply},
    store::Action,
    text::counted,
    tui::{
        aim::Aim,
        canvas::Canvas,
        context::Context,
        task::Task,
        widgets::{
            board::BoardView,
            footer::Offer,
            panel::Panel,
            stage::{Message, Stage},
        },
    },
};

pub struct Game {
    referee: Referee,
    aim: Aim,
    /// Why the last input did nothing.
    refusal: Option<String>,
    thinking: Option<Task<Reply>>,
}

impl Game {
    pub fn new(referee: Referee, _: &Context) -> Game {
        Game { aim: Aim::new(referee.board()), referee, refusal: None, thinking: None }
    }

    /// Drops the work on the old position, and starts the work on the new one.
    fn position_changed(&mut self, context: &Context) {
        let pause = Duration::from_millis(context.settings.game.pause_ms);
        self.thinking = self.referee.computer_turn().map(|turn| {
            let due = Instant::now() + pause;
            context.workers.spawn(move |cancel| {
                let reply = turn.think(cancel)?;
                thread::sleep(due.saturating_duration_since(Instant::now()));
                Some(reply)
            })
        });
    }

    fn place(&mut self, cell: Cell, context: &Context) {
        match self.referee.play(cell) {
            Ok(()) => self.position_changed(context),
            Err(refusal) => self.refusal = Some(refusal.to_string()),
        }
    }

    fn rewind(&mut self, step: fn(&mut Referee) -> bool, name: &str, context: &Context) {
        if step(&mut self.referee) {
            self.position_changed(context);
        } else {
            self.refusal = Some(format!("There is nothing to {name}"));
        }
    }

    fn status(&self, canvas: &Canvas<'_>) -> Line<'static> {
        let (palette, position) = (canvas.palette, self.referee.position());
        let (headline, style, detail) = match self.referee.outcome() {
            Some(outcome @ Outcome::Win(mark)) => {
                let lines = position
                    .winning_lines()
                    .into_iter()
                    .map(|line| position.board().line_name(line));
                (outcome.to_string(), palette.mark(mark), lines.collect::<Vec<_>>().join(" and "))
            }
            Some(outcome) => {
                (outcome.to_string(), palette.text.bold(), "nobody made a line".to_owned())
            }
            None => {
                let mark = position.side();
                let detail = match self.referee.name(mark) {
                    name if !self.referee.is_humans_turn() => format!("{name} is thinking…"),
                    name if self.referee.setup().level().is_none() => name,
                    _ => "your turn".to_owned(),
                };
                (format!("{mark} to move"), palette.mark(mark), detail)
            }
        };
        Line::from(vec![
            Span::styled(headline, style),
            Span::styled(" · ", palette.faint),
            detail.into(),
        ])
    }

    fn message(&self, canvas: &Canvas<'_>) -> Message {
        let (palette, key) = (canvas.palette, |action| canvas.keys.label(action));
        let referee = &self.referee;
        if referee.outcome().is_some() {
            let [x, o] =
                Mark::BOTH.map(|mark| format!("{}: {}", referee.name(mark), referee.wins(mark)));
            let question = format!("Play again? ({}/{})", key(Action::Yes), key(Action::No));
            vec![
                (question, palette.accent),
                (format!("{x} · {o} · Drawn: {}", referee.draws()), palette.text),
            ]
        } else if let Some(prompt) = self.aim.prompt(&key(Action::Place)) {
            vec![(prompt, palette.accent)]
        } else if let Some(refusal) = &self.refusal {
            vec![(format!("{refusal}."), palette.loss)]
        } else if !referee.can_undo() {
            vec![(referee.board().rules(), palette.text)]
        } else {
            let last = referee.moves().last().map(|&cell| referee.board().cell_name(cell));
            vec![(
                format!("{} played {}.", !referee.position().side(), last.unwrap_or_default()),
                palette.faint,
            )]
        }
    }

    fn players(&self, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let player = |mark: Mark| {
            let to_move =
                self.referee.outcome().is_none() && self.referee.position().side() == mark;
            Line::from(vec![
                Span::styled(if to_move { "▸ " } else { "  " }, palette.accent),
                Span::styled(mark.to_string(), palette.mark(mark)),
                Span::raw(format!(" {:<9}{:>3}", self.referee.name(mark), self.referee.wins(mark))),
            ])
        };
        let draws =
            Line::styled(format!("    {:<9}{:>3}", "Drawn", self.referee.draws()), palette.faint);
        vec![player(Mark::X), player(Mark::O), draws]
    }
}

impl Screen for Game {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        self.refusal = None;
        let was_typing = self.aim.is_typing();
        let is_over = self.referee.outcome().is_some();
        let chosen = if is_over { None } else { self.aim.handle(input) };
        match (chosen, input) {
            (Some(Ok(cell)), _) => self.place(cell, context),
            (Some(Err(error)), _) => self.refusal = Some(error.to_string()),
            (None, Input::Action(action)) => match action {
                Action::Back if !was_typing => return Step::Close,
                Action::No if is_over => return Step::Close,
                Action::Yes if is_over => {
                    self.referee.rematch();
                    self.aim = Aim::new(self.referee.board());
                    self.position_changed(context);
                }
                Action::Undo => self.rewind(Referee::undo, "undo", context),
                Action::Redo => self.rewind(Referee::redo, "redo", context),
                _ => {}
            },
            (None, _) => {}
        }
        Step::Stay
    }

    fn show(&mut self, context: &mut Context) {
        self.position_changed(context);
    }

    fn collect(&mut self, context: &mut Context) {
        if let Some(reply) = self.thinking.as_ref().and_then(Task::take) {
            self.referee.accept(reply);
            self.refusal = None;
            self.position_changed(context);
        }
    }

    fn close(self: Box<Self>, context: &mut Context) {
        let is_under_way = self.referee.outcome().is_none() && self.referee.can_undo();
        context.parked = is_under_way.then_some(self.referee);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let moves = self.referee.moves();
        let board = BoardView {
            cursor: self.referee.outcome().is_none().then(|| self.aim.cursor()),
            last: moves.last().copied(),
            ..BoardView::new(self.referee.position())
        };
        let stage = Stage {
            corner: counted(moves.len(), "move"),
            board,
            panel: Panel {
                heading: self.players(canvas),
                moves,
                current: moves.len().checked_sub(1),
            },
            status: self.status(canvas),
            message: self.message(canvas),
        };
        stage.draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        let is_over = self.referee.outcome().is_some();
        Offer::those([
            (is_over, Offer::new(Action::Yes, "rematch")),
            (is_over, Offer::new(Action::No, "menu")),
            (!is_over, Offer::ARROWS),
            (self.referee.is_humans_turn(), Offer::new(Action::Place, "place")),
            (!is_over && self.referee.board().is_layered(), Offer::new(Action::NextLayer, "layer")),
            (self.referee.can_undo(), Offer::new(Action::Undo, "undo")),
            (self.referee.can_redo(), Offer::new(Action::Redo, "redo")),
            (!is_over, Offer::new(Action::Back, "menu")),
        ])
    }

    fn guide(&self) -> String {
        let board = self.referee.board();
        format!(
            "{} Place a mark with the keys or a click, or type {}.\n\
             [ ] is the cursor, ( ) the last move and * * the winning line.",
            board.rules(),
            board.notation()
        )
    }

    fn is_typing_a_pair(&self) -> bool {
        self.aim.is_typing_a_pair()
    }
}

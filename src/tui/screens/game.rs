//! A game in play, and the finished game.

use std::{
    thread,
    time::{Duration, Instant},
};

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Input, Review, Screen, Step};
use crate::{
    game::{Cell, Mark, Outcome},
    referee::{Referee, Reply},
    store::Action,
    text::counted,
    tui::{
        advisor::Advisor,
        canvas::Canvas,
        context::Context,
        picker::CellPicker,
        task::Task,
        widgets::{
            board::BoardView,
            footer::Offer,
            page::{BoardPage, Message},
            panel::Panel,
        },
    },
};

pub struct Game {
    referee: Referee,
    picker: CellPicker,
    advisor: Advisor,
    /// Why the last input did nothing.
    refusal: Option<String>,
    /// Why the game is not being saved. It stays up until the next input.
    warning: Option<String>,
    thinking: Option<Task<Reply>>,
}

impl Game {
    pub fn new(referee: Referee, context: &Context) -> Game {
        let advisor = Advisor::new(context.settings.game.coach);
        Game {
            picker: CellPicker::new(referee.board()),
            advisor,
            referee: referee.saving_to(&context.games),
            refusal: None,
            warning: None,
            thinking: None,
        }
    }

    /// Drops the work on the old position, and starts the work on the new one.
    fn position_changed(&mut self, context: &Context) {
        self.advisor.reset();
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

    /// Asks the referee for `step`, and says `otherwise` if it cannot be done.
    fn attempt(&mut self, step: fn(&mut Referee) -> bool, otherwise: &str, context: &Context) {
        if step(&mut self.referee) {
            self.position_changed(context);
        } else {
            self.refusal = Some(otherwise.to_owned());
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

    fn message(&self, advice: Option<Message>, canvas: &Canvas<'_>) -> Message {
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
        } else if let Some(message) = self.picker.message(self.refusal.as_deref(), canvas) {
            message
        } else if referee.can_stop() {
            let offer = format!("{} ends it as a draw, or play on.", key(Action::Draw));
            let dead = [
                ("No line can be completed any more.".to_owned(), palette.text),
                (offer, palette.accent),
            ];
            dead.into_iter().chain(advice.into_iter().flatten().take(1)).collect()
        } else if let Some(advice) = advice {
            advice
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
        (self.refusal, self.warning) = (None, None);
        let (was_typing, cursor) = (self.picker.is_typing(), self.picker.cursor());
        let is_over = self.referee.outcome().is_some();
        let chosen = if is_over { None } else { self.picker.handle(input) };
        if self.picker.cursor() != cursor {
            self.advisor.cursor_moved();
        }
        match (chosen, input) {
            (Some(Ok(cell)), _) => self.place(cell, context),
            (Some(Err(refusal)), _) => self.refusal = Some(refusal),
            (None, Input::Action(action)) => match action {
                Action::Back if !was_typing && !self.advisor.dismiss() => return Step::Close,
                Action::No if is_over => return Step::Close,
                Action::Yes if is_over => {
                    self.referee.rematch();
                    self.picker = CellPicker::new(self.referee.board());
                    self.position_changed(context);
                }
                Action::Undo => self.attempt(Referee::undo, "There is nothing to undo", context),
                Action::Redo => self.attempt(Referee::redo, "There is nothing to redo", context),
                Action::Draw if !is_over => {
                    self.attempt(Referee::stop, "A line can still be completed", context)
                }
                Action::Hint if self.referee.is_humans_turn() => self.advisor.ask_for_hint(),
                Action::Coach if !is_over => self.advisor.toggle_coach(),
                Action::Lines if !is_over => {
                    self.advisor.next_line(self.referee.position(), cursor)
                }
                Action::Review if !self.referee.moves().is_empty() => {
                    self.referee.note_assistance();
                    return Step::Open(Box::new(Review::new(
                        self.referee.setup(),
                        self.referee.moves().to_vec(),
                        context,
                    )));
                }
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
        if !context.has_warned {
            self.warning = self.referee.save_warning();
            context.has_warned = self.warning.is_some();
        }
        if self.referee.is_humans_turn() && self.advisor.is_wanted() {
            self.referee.note_assistance();
            self.advisor.keep_up(self.referee.position(), context);
        }
    }

    fn close(self: Box<Self>, context: &mut Context) {
        // A saved game could be read back, but its score and its redo could not.
        let is_under_way = self.referee.outcome().is_none() && self.referee.can_undo();
        context.parked = is_under_way.then_some(self.referee);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let moves = self.referee.moves();
        let mut board = BoardView {
            cursor: self.referee.outcome().is_none().then(|| self.picker.cursor()),
            last: moves.last().copied(),
            ..BoardView::new(self.referee.position())
        };
        let advice = self.advisor.advise(&mut board, &canvas.palette, canvas.keys);
        let warning =
            self.warning.iter().map(|warning| (format!("{warning}."), canvas.palette.loss));
        let page = BoardPage {
            corner: counted(moves.len(), "move"),
            board,
            panel: Panel {
                heading: self.players(canvas),
                moves,
                current: moves.len().checked_sub(1),
                wants_slant: self.advisor.is_showing_lines(),
            },
            status: self.status(canvas),
            message: warning.chain(self.message(advice, canvas)).collect(),
        };
        page.draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        let is_over = self.referee.outcome().is_some();
        Offer::those([
            (is_over, Offer::new(Action::Yes, "rematch")),
            (is_over, Offer::new(Action::No, "menu")),
            (is_over, Offer::new(Action::Review, "review")),
            (self.referee.can_stop(), Offer::new(Action::Draw, "draw")),
            (!is_over, Offer::ARROWS),
            (self.referee.is_humans_turn(), Offer::new(Action::Place, "place")),
            (!is_over && self.referee.board().is_layered(), Offer::new(Action::NextLayer, "layer")),
            (self.referee.can_undo(), Offer::new(Action::Undo, "undo")),
            (self.referee.can_redo(), Offer::new(Action::Redo, "redo")),
            (self.referee.is_humans_turn(), Offer::new(Action::Hint, "hint")),
            (
                !is_over,
                Offer::new(
                    Action::Coach,
                    if self.advisor.coach_is_on() { "coach off" } else { "coach" },
                ),
            ),
            (!is_over && self.referee.board().is_layered(), Offer::new(Action::Lines, "lines")),
            (!is_over, Offer::new(Action::Back, "menu")),
        ])
    }

    fn guide(&self) -> String {
        let board = self.referee.board();
        format!(
            "{} Place a mark with the keys or a click, or type {}.\n\
             [ ] is the cursor, ( ) the last move, * * a win and » « a line in question.",
            board.rules(),
            board.notation()
        )
    }

    fn is_typing_a_pair(&self) -> bool {
        self.picker.is_typing_a_pair()
    }
}

//! A puzzle: win in so many moves, against the longest defence.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Input, Screen, Step, Typing};
use crate::{
    coach::{NoPuzzle, Puzzle},
    engine::next_seed,
    game::{Board, Game},
    keys::Action,
    referee::{Attempt, Progress},
    tasks::Task,
    text::{capitalised, counted},
    tui::{
        advisor::Advisor,
        canvas::Canvas,
        context::Context,
        picker::CellPicker,
        widgets::{
            board::BoardView,
            footer::Offer,
            page::{BoardPage, Message},
            panel::Panel,
        },
    },
};

pub struct Puzzles {
    board: Board,
    depth: u16,
    seed: u64,
    /// `None` while the puzzle is being made.
    attempt: Option<Attempt>,
    /// Makes the puzzle, or judges a try.
    task: Option<Task<Result<Attempt, NoPuzzle>>>,
    picker: CellPicker,
    advisor: Advisor,
    refusal: Option<String>,
}

impl Puzzles {
    pub fn new(board: Board, depth: u16, seed: u64, context: &Context) -> Puzzles {
        let task = context.workers().spawn(move |cancel| {
            Some(Puzzle::generate(board, depth, seed, cancel).map(Attempt::new))
        });
        let (picker, advisor) = (CellPicker::new(board), Advisor::new(board, false));
        Puzzles {
            board,
            depth,
            seed,
            attempt: None,
            task: Some(task),
            picker,
            advisor,
            refusal: None,
        }
    }

    fn progress(&self) -> Option<&Progress> {
        self.attempt.as_ref().map(Attempt::progress)
    }

    fn status(&self, attempt: &Attempt, canvas: &Canvas<'_>) -> Line<'static> {
        let (palette, solver) = (canvas.palette, attempt.puzzle().position().side());
        match attempt.progress() {
            Progress::Solved => Line::styled(format!("Solved! {solver} wins"), palette.win),
            Progress::Refuted(_) => Line::styled("Not that one", palette.loss),
            Progress::Judging | Progress::YourMove => Line::from(vec![
                Span::styled(format!("{solver} to move"), palette.mark(solver)),
                format!(" and win in {}", attempt.moves_left()).into(),
            ]),
        }
    }

    fn message(
        &self,
        attempt: &Attempt,
        board: &mut BoardView<'_>,
        canvas: &Canvas<'_>,
    ) -> Message {
        let (palette, key) = (canvas.palette, |action| canvas.keys.label(action));
        match attempt.progress() {
            Progress::Solved => vec![(
                format!("Another? ({}/{})", key(Action::Yes), key(Action::No)),
                palette.accent,
            )],
            Progress::Judging => Vec::new(),
            Progress::Refuted(reason) => {
                board.lit = reason.lines.clone();
                vec![
                    (reason.sentence.clone(), palette.text),
                    (format!("{} takes it back.", key(Action::Undo)), palette.accent),
                ]
            }
            Progress::YourMove => {
                let advice = self.advisor.advise(board, &palette, canvas.keys);
                let usual = match attempt.can_undo() {
                    true => "Right. That was the longest defence; go on.".to_owned(),
                    false => format!(
                        "Force a line within {}, whatever the reply.",
                        counted(self.depth.into(), "move")
                    ),
                };
                self.picker
                    .message(self.refusal.as_deref(), canvas)
                    .or(advice)
                    .unwrap_or(vec![(usual, palette.text)])
            }
        }
    }
}

impl Screen for Puzzles {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        let Some(attempt) = &mut self.attempt else {
            return if input == Input::Action(Action::Back) { Step::Close } else { Step::Stay };
        };
        self.refusal = None;
        let (was_typing, cursor) = (self.picker.is_typing(), self.picker.cursor());
        let (is_open, is_solved) =
            (*attempt.progress() == Progress::YourMove, *attempt.progress() == Progress::Solved);
        let chosen = if is_open { self.picker.handle(input) } else { None };
        if self.picker.cursor() != cursor {
            self.advisor.cursor_moved();
        }
        match (chosen, input) {
            (Some(cell), _) => match cell
                .and_then(|cell| attempt.play(cell).map_err(|error| error.to_string()))
            {
                Ok(()) => {
                    let attempt = attempt.clone();
                    self.task =
                        Some(context.workers().spawn(move |cancel| attempt.judged(cancel).map(Ok)));
                    self.advisor.reset();
                }
                Err(refusal) => self.refusal = Some(refusal),
            },
            (None, Input::Action(action)) => match action {
                Action::Back if !was_typing && !self.advisor.dismiss() => return Step::Close,
                Action::No if is_solved => return Step::Close,
                Action::Yes if is_solved => {
                    *self = Puzzles::new(self.board, self.depth, next_seed(self.seed), context)
                }
                Action::Undo if attempt.undo() => {
                    self.task = None;
                    self.advisor.reset();
                }
                Action::Hint if is_open => self.advisor.ask_for_hint(attempt.position()),
                Action::Lines if is_open => self.advisor.next_line(attempt.position(), cursor),
                _ => {}
            },
            (None, _) => {}
        }
        Step::Stay
    }

    fn collect(&mut self, context: &mut Context) {
        match self.task.as_ref().and_then(Task::take) {
            Some(Ok(attempt)) => self.attempt = Some(attempt),
            Some(Err(none)) => self.refusal = Some(capitalised(&none.to_string()) + "."),
            None => {}
        }
        if let Some(attempt) = &self.attempt {
            self.advisor.keep_up(attempt.position(), context);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let empty = Game::new(self.board);
        let game = self.attempt.as_ref().map_or(&empty, Attempt::game);
        let moves = game.moves();
        let cursor = (self.progress() == Some(&Progress::YourMove)).then(|| self.picker.cursor());
        let mut board =
            BoardView { cursor, last: moves.last().copied(), ..BoardView::new(game.position()) };
        let (status, message) = match (&self.attempt, &self.refusal) {
            (Some(attempt), _) => {
                (self.status(attempt, canvas), self.message(attempt, &mut board, canvas))
            }
            (None, Some(why)) => ("No puzzle".into(), vec![(why.clone(), canvas.palette.loss)]),
            (None, None) => ("Making a puzzle…".into(), Vec::new()),
        };
        let heading =
            vec![Line::styled(format!("  Win in {}", self.depth), canvas.palette.text.bold())];
        let wants_slant = self.advisor.is_showing_lines();
        let panel =
            Panel { heading, moves: &moves, current: moves.len().checked_sub(1), wants_slant };
        BoardPage { corner: format!("Puzzle {}", self.seed), board, panel, status, message }
            .draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        let is_open = self.progress() == Some(&Progress::YourMove);
        Offer::those([
            (self.progress() == Some(&Progress::Solved), Offer::new(Action::Yes, "another")),
            (is_open, Offer::ARROWS),
            (is_open, Offer::new(Action::Place, "place")),
            (
                self.attempt.as_ref().is_some_and(Attempt::can_undo),
                Offer::new(Action::Undo, "undo"),
            ),
            (is_open, Offer::new(Action::Hint, "hint")),
            (is_open, Offer::new(Action::Lines, "lines")),
            (true, Offer::new(Action::Back, "menu")),
        ])
    }

    fn guide(&self) -> String {
        format!(
            "{} Any move that wins in time is right. The computer defends as long as it can.",
            self.board.rules()
        )
    }

    fn typing(&self) -> Typing {
        self.picker.typing()
    }
}

//! A puzzle: win in so many moves, against the longest defence.

use std::time::Instant;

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
        canvas::Canvas,
        context::Context,
        playfield::{Handled, Playfield},
        widgets::{
            footer::Offer,
            page::{BoardPage, Message},
            panel::{MoveList, Panel},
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
    field: Playfield,
    /// Why there is no puzzle.
    failure: Option<String>,
}

impl Puzzles {
    pub fn new(board: Board, depth: u16, seed: u64, context: &Context) -> Puzzles {
        let task = context.workers().spawn(move |cancel| {
            Some(Puzzle::generate(board, depth, seed, cancel).map(Attempt::new))
        });
        let field = Playfield::new(board, context);
        Puzzles { board, depth, seed, attempt: None, task: Some(task), field, failure: None }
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

    fn message(&self, attempt: &Attempt, advice: Option<Message>, canvas: &Canvas<'_>) -> Message {
        let (palette, key) = (canvas.palette, |action| canvas.keys.label(action));
        match attempt.progress() {
            Progress::Solved => vec![(
                format!("Another? ({}/{})", key(Action::Yes), key(Action::No)),
                palette.accent,
            )],
            Progress::Judging => Vec::new(),
            Progress::Refuted(reason) => {
                vec![
                    (reason.sentence.clone(), palette.text),
                    (format!("{} takes it back.", key(Action::Undo)), palette.accent),
                ]
            }
            Progress::YourMove => {
                let usual = match attempt.can_undo() {
                    true => "Right. That was the longest defence; go on.".to_owned(),
                    false => format!(
                        "Force a line within {}, whatever the reply.",
                        counted(self.depth.into(), "move")
                    ),
                };
                self.field.prompt(canvas).or(advice).unwrap_or(vec![(usual, palette.text)])
            }
        }
    }
}

impl Screen for Puzzles {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        let Some(attempt) = &mut self.attempt else {
            return if input == Input::Action(Action::Back) { Step::Close } else { Step::Stay };
        };
        let (is_open, is_solved) =
            (*attempt.progress() == Progress::YourMove, *attempt.progress() == Progress::Solved);
        match (self.field.handle(input, attempt.position(), is_open), input) {
            (Handled::Chosen(cell), _) if attempt.play(cell).is_ok() => {
                let attempt = attempt.clone();
                self.task =
                    Some(context.workers().spawn(move |cancel| attempt.judged(cancel).map(Ok)));
            }
            (Handled::Passed, Input::Action(action)) => match action {
                Action::Back => return Step::Close,
                Action::No if is_solved => return Step::Close,
                Action::Yes if is_solved => {
                    *self = Puzzles::new(self.board, self.depth, next_seed(self.seed), context)
                }
                Action::Undo if attempt.undo() => self.task = None,
                Action::Hint if is_open => self.field.advisor.ask_for_hint(attempt.position()),
                _ => {}
            },
            _ => {}
        }
        Step::Stay
    }

    fn collect(&mut self, context: &mut Context) -> Step {
        match self.task.as_ref().and_then(Task::take) {
            Some(Ok(attempt)) => self.attempt = Some(attempt),
            Some(Err(none)) => self.failure = Some(capitalised(&none.to_string()) + "."),
            None => {}
        }
        if let Some(attempt) = &self.attempt {
            self.field.follow(attempt.position(), context);
            self.field.advisor.keep_up(attempt.position(), context);
        }
        Step::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.field.deadline(now)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let empty = Game::new(self.board);
        let game = self.attempt.as_ref().map_or(&empty, Attempt::game);
        let is_open = self.progress() == Some(&Progress::YourMove);
        let (mut board, advice) = self.field.view(game, is_open, canvas, context.now);
        if let Some(Progress::Refuted(reason)) = self.progress() {
            board.lit = reason.lines.clone();
        }
        let (status, message) = match (&self.attempt, &self.failure) {
            (Some(attempt), _) => {
                (self.status(attempt, canvas), self.message(attempt, advice, canvas))
            }
            (None, Some(why)) => ("No puzzle".into(), vec![(why.clone(), canvas.palette.loss)]),
            (None, None) => ("Making a puzzle…".into(), Vec::new()),
        };
        let panel = Panel {
            title: self.board.title(),
            corner: format!("Puzzle {}", self.seed),
            players: Vec::new(),
            status,
            message,
            chart: None,
            moves: MoveList::of(game, self.field.notation),
        };
        BoardPage { board, cube: self.field.cube(), panel }.draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        let is_open = self.progress() == Some(&Progress::YourMove);
        let [first, last] = self.field.offers(is_open, is_open);
        let another =
            (self.progress() == Some(&Progress::Solved), Offer::new(Action::Yes, "another"));
        let own = vec![
            (
                self.attempt.as_ref().is_some_and(Attempt::can_undo),
                Offer::new(Action::Undo, "undo"),
            ),
            (is_open, Offer::new(Action::Hint, "hint")),
            (true, Offer::new(Action::Back, "menu")),
        ];
        Offer::those([vec![another], first, own, last].concat())
    }

    fn guide(&self) -> String {
        format!("{} Any move that wins in time is right.", self.field.guide())
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }
}

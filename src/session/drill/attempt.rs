//! The tries at one exercise, and its hints.

use super::exercise::Exercise;
use crate::{
    coach::{Goal, Hint, HintProgress, Judgement, Problem, Reason, TryResult, Voice},
    game::{Cell, Game, IllegalMove, Notation},
    session::{Advice, HintStep, act::Refusal},
    tasks::{Task, Workers},
};

pub struct Attempt {
    pub exercise: Exercise,
    /// The exercise's game, and the tries since.
    game: Game,
    phase: AttemptPhase,
    /// What the coach said of the last try, while that is on the board.
    remark: Option<Reason>,
    /// The hint for the position, once it has been asked for and found.
    hint: Option<Hint>,
    hint_progress: HintProgress,
    task: Option<Task<TaskResult>>,
    /// The seed of a level that the game is played out against.
    seed: u64,
    workers: Workers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptPhase {
    YourMove,
    Judging,
    /// The try is wrong. It is on the board, with any answer to it.
    Refuted,
    Solved,
}

enum TaskResult {
    Judgement(Judgement),
    Hint(Option<Hint>),
}

impl Attempt {
    pub(super) fn new(exercise: Exercise, seed: u64, workers: &Workers) -> Attempt {
        Attempt {
            game: exercise.game.clone(),
            exercise,
            phase: AttemptPhase::YourMove,
            remark: None,
            hint: None,
            hint_progress: HintProgress::default(),
            task: None,
            seed,
            workers: workers.clone(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn phase(&self) -> AttemptPhase {
        self.phase
    }

    pub fn remark(&self) -> Option<&Reason> {
        self.remark.as_ref()
    }

    /// What is left to do: `X to move and win in 2`, as the side and the rest.
    pub fn prompt(&self) -> (String, String) {
        let is_goal_known = self.exercise.problem.as_ref().is_none_or(|it| it.goal.is_some());
        let phrase = if is_goal_known { self.goal().phrase() } else { String::new() };
        (format!("{} to move", self.exercise.game.position().side()), phrase)
    }

    /// The step of the hint that is on show, if one is.
    pub fn advice(&self) -> Option<Advice> {
        let index = self.hint_progress.step(self.game.position())?;
        match &self.hint {
            Some(hint) => Some(Advice::Hint(HintStep::new(hint, index))),
            None => self.is_thinking().then_some(Advice::Thinking),
        }
    }

    /// Closes the hint, and returns true if one was on show.
    pub fn close_hint(&mut self) -> bool {
        self.hint_progress.close()
    }

    pub fn can_undo(&self) -> bool {
        self.has_begun() && self.phase != AttemptPhase::Solved
    }

    /// Takes back the last try, and the answer to it. A game that was played out and failed begins
    /// again, since its last move seldom is the one to change.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if !self.can_undo() {
            return Err(Refusal::NothingToUndo);
        }
        if self.starts_again() {
            self.game = self.exercise.game.clone();
        } else {
            while self.game.back() && self.moves_played() % 2 == 1 {}
        }
        self.phase = AttemptPhase::YourMove;
        self.remark = None;
        self.task = None;
        self.hint = None;
        self.hint_progress.close();
        Ok(())
    }

    /// Whether an [`undo`](Attempt::undo) now goes back to the start.
    pub fn starts_again(&self) -> bool {
        self.phase == AttemptPhase::Refuted && self.exercise.goal.opponent().is_some()
    }

    /// Whether a try has been played, and not taken back.
    pub fn has_begun(&self) -> bool {
        self.moves_played() > 0
    }

    /// A puzzle's solution, if it was the first move that was wrong.
    pub(super) fn missed_solution(&self) -> Option<Cell> {
        if self.phase == AttemptPhase::Refuted && self.moves_played() <= 2 {
            self.exercise.solution
        } else {
            None
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    /// Puts a try on the board and has it judged, if it is the person's move.
    pub(super) fn play(&mut self, cell: Cell, notation: Notation) -> Result<(), IllegalMove> {
        if self.phase != AttemptPhase::YourMove {
            return Ok(());
        }
        let goal = self.goal();
        let seed = self.seed;
        let position = self.game.position().clone();
        let voice = Voice { notation, you: Some(position.side()) };
        let problem = self.problem();
        self.game.play(cell)?;
        self.phase = AttemptPhase::Judging;
        self.remark = None;
        self.hint = None;
        self.hint_progress.close();
        self.task = Some(self.workers.spawn(move |cancel| {
            let judgement = match problem {
                Some(problem) => problem.judge(cell, voice, cancel),
                None => goal.judge(&position, cell, seed, voice, cancel),
            };
            judgement.ok().map(TaskResult::Judgement)
        }));
        Ok(())
    }

    /// Shows the first step of a hint, or the next. It must be the person's move.
    pub(super) fn next_hint(&mut self, notation: Notation) {
        self.hint_progress.ask(self.game.position());
        if self.hint.is_some() || self.is_thinking() {
            return;
        }
        let goal = self.goal();
        let position = self.game.position().clone();
        let voice = Voice { notation, you: Some(position.side()) };
        let books_answer = self.problem().and_then(|problem| problem.answer());
        self.task = Some(self.workers.spawn(move |cancel| {
            let hint = match books_answer {
                Some(cell) => goal.hint_at(cell, &position, voice, cancel).map(Some),
                None => goal.hint(&position, voice, cancel),
            };
            hint.ok().map(TaskResult::Hint)
        }));
    }

    /// A book's problem, as it stands after the moves that have been played.
    fn problem(&self) -> Option<Problem> {
        Some(
            self.exercise
                .problem
                .as_ref()?
                .after(&self.game.moves()[self.exercise.game.length()..]),
        )
    }

    /// Takes in the result of the task, and returns how a try has been judged, if one has.
    pub(super) fn poll(&mut self) -> Option<TryResult> {
        let result = self.task.as_ref()?.take()?;
        self.task = None;
        match result {
            TaskResult::Hint(hint) => {
                self.hint = hint;
                None
            }
            TaskResult::Judgement(Judgement { result, reply, reason }) => {
                self.game = self.game.clone().after(reply.as_slice());
                self.remark = Some(reason);
                self.phase = match result {
                    TryResult::GoesOn => AttemptPhase::YourMove,
                    TryResult::Solved => AttemptPhase::Solved,
                    TryResult::Wrong => AttemptPhase::Refuted,
                };
                Some(result)
            }
        }
    }

    /// What is left to do, with the moves that have been played counted.
    fn goal(&self) -> Goal {
        match self.exercise.goal {
            Goal::Win(moves) => Goal::Win(moves.saturating_sub(self.moves_played() as u16 / 2)),
            goal => goal,
        }
    }

    /// How many moves both sides have played since the exercise's position.
    fn moves_played(&self) -> usize {
        self.game.length() - self.exercise.game.length()
    }
}

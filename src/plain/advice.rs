//! The coach's words, in line mode.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{Console, board::picture_with};
use crate::{
    coach::{self, Hint, HintSteps, Review, Voice},
    engine::{Analysis, Limits, SharedEngine, Value},
    game::{Board, Game, Mark, Notation, Position},
    tasks::Task,
};

/// The most better moves that a review lists.
const MOST_LISTED: usize = 6;
/// How long the coach may think before a person is told how to stop it.
const QUIET_THOUGHT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Advice {
    Hint,
    Values,
    Line,
    Review,
}

/// The engine behind the coach's words. It thinks in a task, so the game goes on meanwhile.
pub struct Adviser {
    engine: SharedEngine,
    steps: HintSteps,
    /// The last analysis, so that all advice on a position comes from the same one.
    known: Option<(Position, Analysis)>,
    thought: Option<Thought>,
}

struct Thought {
    advice: Advice,
    position: Position,
    /// The side of the one person who plays, if there is just one.
    you: Option<Mark>,
    task: Task<Finding>,
    /// When to say that it is still thinking.
    excuse_at: Option<Instant>,
}

enum Finding {
    Analysis(Analysis),
    Review(Review),
}

impl Adviser {
    pub fn new(board: Board) -> Adviser {
        Adviser {
            engine: SharedEngine::new(board),
            steps: HintSteps::default(),
            known: None,
            thought: None,
        }
    }

    /// Starts to think. [`keep_up`](Adviser::keep_up) gives the advice.
    pub fn ask(&mut self, advice: Advice, console: &Console, game: &Game, you: Option<Mark>) {
        let (position, game, engine) = (game.position().clone(), game.clone(), self.engine.clone());
        let known = self.known.clone().filter(|(known, _)| *known == position);
        let task = console.inbox.workers().spawn(move |cancel| match (advice, known) {
            (Advice::Review, _) => Some(Finding::Review(Review::of(&game, cancel))),
            (_, Some((_, analysis))) => Some(Finding::Analysis(analysis)),
            (_, None) => {
                let analysis = engine
                    .with(|engine| engine.analyse(game.position(), None, &Limits::usual(cancel)));
                analysis.ok().map(Finding::Analysis)
            }
        });
        let excuse_at = console.is_live.then(|| Instant::now() + QUIET_THOUGHT);
        self.thought = Some(Thought { advice, position, you, task, excuse_at });
    }

    /// Gives the advice if it is ready, and says whether it is still to come.
    pub fn keep_up(&mut self, console: &Console) -> io::Result<bool> {
        let Some(mut thought) = self.thought.take() else { return Ok(false) };
        match thought.task.take() {
            Some(Finding::Review(review)) => show_review(console, &review, thought.you)?,
            Some(Finding::Analysis(analysis)) => {
                self.give(thought.advice, console, &thought.position, &analysis)?;
                self.known = Some((thought.position, analysis));
            }
            None => {
                if thought.excuse_at.take_if(|due| Instant::now() >= *due).is_some() {
                    console.say("Thinking. Enter stops it.")?;
                    console.listen();
                }
                self.thought = Some(thought);
            }
        }
        Ok(self.thought.is_some())
    }

    /// When to keep up again, if the task has not reported by then.
    pub fn deadline(&self) -> Option<Instant> {
        self.thought.as_ref()?.excuse_at
    }

    /// Stops thinking, and says whether it was.
    pub fn cancel(&mut self) -> bool {
        self.thought.take().is_some()
    }

    fn give(
        &mut self,
        advice: Advice,
        console: &Console,
        position: &Position,
        analysis: &Analysis,
    ) -> io::Result<()> {
        let voice =
            Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) };
        match advice {
            Advice::Values | Advice::Review => show_values(console, position, analysis)?,
            Advice::Hint => {
                if let Some(hint) = Hint::new(position, analysis, voice) {
                    let step = self.steps.ask(position);
                    console.say(format!(
                        "Hint {} of {}: {}",
                        step + 1,
                        Hint::STEPS,
                        hint.steps[step].sentence
                    ))?;
                }
            }
            Advice::Line => {
                let play = analysis.candidates.first().map_or(&[][..], |best| &best.line);
                console.say(match analysis.value() {
                    Value::Unknown => "Nothing is proved. In the engine's opinion:".to_owned(),
                    value => format!(
                        "With best play {} {}:",
                        position.side(),
                        coach::headline(value, analysis.exact, position.board())
                    ),
                })?;
                for (step, number) in coach::walk(position, play, voice).into_iter().zip(1..) {
                    console.say(format!("{number:>3}. {}", step.sentence))?;
                }
            }
        }
        Ok(())
    }
}

/// The board with the value of each empty cell, and the best moves.
pub fn show_values(console: &Console, position: &Position, analysis: &Analysis) -> io::Result<()> {
    let voice = Voice { notation: Notation::numbers(position.board()), you: Some(position.side()) };
    let best = analysis.best.and_then(|cell| analysis.of(cell));
    if !console.is_spoken {
        console.say(picture_with(position, |cell| match analysis.of(cell) {
            Some(verdict) if verdict.value != Value::Unknown => {
                verdict.value.symbol(position.board())
            }
            _ => ".".to_owned(),
        }))?;
        let board = position.board();
        let unit = if board.is_scored() { "" } else { " moves" };
        let [win, loss] = [Value::Win(7), Value::Loss(4)].map(|it| {
            format!("{} {}", it.symbol(board), coach::headline(it, analysis.exact, board))
        });
        let rest = if analysis.exact { "= draws" } else { "a full stop is unknown" };
        best.map_or(Ok(()), |_| console.say(format!("{win}{unit}, {loss}, and {rest}.")))?;
    }
    let Some(best) = best else {
        return position.outcome().map_or(Ok(()), |outcome| console.say(outcome));
    };
    let (side, name) = (position.side(), voice.cell(best.cell));
    console.say(match best.value {
        Value::Unknown => {
            format!("{side} to move. The outcome is unknown; the engine's opinion is {name}.")
        }
        value => format!(
            "{side} to move. Best is {name}, which {}.",
            coach::headline(value, analysis.exact, position.board())
        ),
    })?;
    let said = coach::explain(position, best, analysis.exact, voice).sentence;
    console.say(if console.is_spoken { said.replace(". ", ".\n") } else { said })?;
    console.say(coach::best_moves(analysis, voice))
}

pub fn show_review(console: &Console, review: &Review, you: Option<Mark>) -> io::Result<()> {
    if review.moves.is_empty() {
        return console.say("There is no move to review.");
    }
    let voice = Voice { notation: Notation::numbers(review.steps[0].position.board()), you };
    for (ply, remark) in
        (0..review.moves.len()).filter_map(|ply| Some((ply, review.remark(ply, voice)?)))
    {
        let outlook = review.steps[ply + 1].outlook().filter(|it| !it.is_proved);
        let standing = match outlook {
            Some(outlook) => format!("opinion {:.0}%", 100.0 * outlook.of(remark.by)),
            None if review.is_mistake(ply) => {
                format!("{} to {}", remark.before.outcome(), remark.after.outcome())
            }
            None => remark.after.outcome().to_owned(),
        };
        let (name, sentence) = (voice.cell(remark.cell), remark.reason.sentence);
        console.say(format!("{:>3}. {} {name} ({standing}): {sentence}", ply + 1, remark.by))?;
        if !remark.better.is_empty() {
            let better =
                voice.notation.cells(remark.better.iter().take(MOST_LISTED).map(|&(cell, _)| cell));
            let more = if remark.better.len() > MOST_LISTED { " and others" } else { "" };
            console.say(format!("     Better: {}{more}", better.join(" ")))?;
        }
    }
    console.say(format!("\n{}", review.summary(voice).join("\n")))
}

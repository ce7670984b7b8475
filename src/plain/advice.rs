//! The coach's words, in line mode.

use std::io;

use super::{Console, Stop, board::picture_with};
use crate::{
    coach::{self, Hint, HintSteps, Review, Voice},
    engine::{Analysis, Cancel, Engine, Limits, Value},
    game::{Board, Game, Mark, Notation, Position},
};

/// The most better moves that a review lists.
const MOST_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub enum Advice {
    Hint,
    Values,
    Line,
    Review,
}

/// The engine behind the coach's words.
pub struct Adviser {
    engine: Engine,
    steps: HintSteps,
    /// The last analysis, so that all advice on a position comes from the same one.
    known: Option<(Position, Analysis)>,
}

impl Adviser {
    pub fn new(board: Board) -> Adviser {
        Adviser { engine: Engine::new(board), steps: HintSteps::default(), known: None }
    }

    /// `you` is the side of the one person who plays, if there is just one.
    pub fn give(
        &mut self,
        advice: Advice,
        console: &Console,
        game: &Game,
        you: Option<Mark>,
    ) -> Result<(), Stop> {
        let position = game.position();
        let voice = Voice { notation: Notation::numbers(game.board()), you: Some(position.side()) };
        match advice {
            Advice::Review => show_review(console, game, you)?,
            Advice::Values => show_values(console, position, self.analysis(position)?)?,
            Advice::Hint => {
                if let Some(hint) = Hint::new(position, self.analysis(position)?, voice) {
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
                let analysis = self.analysis(position)?;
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

    fn analysis(&mut self, position: &Position) -> Result<&Analysis, Stop> {
        let analysis = match self.known.take() {
            Some((known, analysis)) if known == *position => analysis,
            _ => self.engine.analyse(position, None, &Limits::usual(&Cancel::new()))?,
        };
        Ok(&self.known.insert((position.clone(), analysis)).1)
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

pub fn show_review(console: &Console, game: &Game, you: Option<Mark>) -> io::Result<()> {
    if game.length() == 0 {
        return console.say("There is no move to review.");
    }
    let (review, voice) =
        (Review::of(game), Voice { notation: Notation::numbers(game.board()), you });
    for (ply, remark) in
        (0..game.length()).filter_map(|ply| Some((ply, review.remark(ply, voice)?)))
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

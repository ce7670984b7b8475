//! One puzzle, until it is solved.

use super::{Console, Stop, advice::Hints, board::picture, prompt};
use crate::{
    coach::Puzzle,
    engine::{Cancel, Halt},
    referee::{Attempt, Progress},
};

#[derive(Clone, Copy)]
enum Word {
    Hint,
    Undo,
}

const WORDS: [(&str, &str, Word); 2] = [
    ("hint", "a nudge; ask again for more", Word::Hint),
    ("undo", "take back your last move", Word::Undo),
];

pub fn solve(console: &Console, puzzle: Puzzle) -> Result<(), Stop> {
    let (board, solver) = (puzzle.board, puzzle.position().side());
    console.say(format!("Puzzle on {}. Type {}, or help.", board.title(), board.notation()))?;
    console.say(picture(&puzzle.position()))?;
    let (mut attempt, mut hints) = (Attempt::new(puzzle), Hints::default());
    loop {
        let question = format!("{solver} to move and win in {}:", attempt.moves_left());
        match prompt::ask(console, board, &question, &WORDS, |cell| attempt.play(cell))? {
            Some(Word::Hint) => hints.give(console, &attempt.position())?,
            Some(Word::Undo) if attempt.undo() => {
                console.say(format!("Taken back.\n{}", picture(&attempt.position())))?
            }
            Some(Word::Undo) => console.say("There is nothing to undo.")?,
            None => {
                let tried = attempt.moves().len();
                attempt = attempt.judged(&Cancel::new()).ok_or(Halt)?;
                for played in tried..=attempt.moves().len() {
                    prompt::announce(console, board, &attempt.moves()[..played])?;
                }
                match attempt.progress().clone() {
                    Progress::Solved => return Ok(console.say(format!("Solved! {solver} wins"))?),
                    Progress::Refuted(reason) => {
                        attempt.undo();
                        console.say(format!(
                            "{} Try again.\n{}",
                            reason.sentence,
                            picture(&attempt.position())
                        ))?;
                    }
                    Progress::YourMove | Progress::Judging => {}
                }
            }
        }
    }
}

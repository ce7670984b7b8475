//! One puzzle, until it is solved.

use super::{
    Console, Stop,
    advice::{Advice, Adviser},
    prompt::{self, Typed, Words},
};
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

const WORDS: &Words<Word> = &[
    ("hint", "a nudge; ask again for more", Word::Hint),
    ("undo", "take back your last move", Word::Undo),
];

pub fn solve(console: &Console, puzzle: Puzzle) -> Result<(), Stop> {
    let (board, solver) = (puzzle.game.board(), puzzle.position().side());
    console.say(format!("Puzzle on {}. Type {}, or help.", board.title(), board.notation()))?;
    console.present(&puzzle.game)?;
    let (mut attempt, mut adviser) = (Attempt::new(puzzle), Adviser::new(board));
    loop {
        let question = format!("{solver} to move and win in {}:", attempt.moves_left());
        match console.ask(&question, |text| prompt::read(board, WORDS, text))? {
            Typed::Word(Word::Hint) => adviser.give(Advice::Hint, console, attempt.game(), None)?,
            Typed::Word(Word::Undo) if attempt.undo() => {
                console.say("Taken back.")?;
                console.show(attempt.position())?
            }
            Typed::Word(Word::Undo) => console.say("There is nothing to undo.")?,
            Typed::Look(look) => console.look(look, attempt.game())?,
            Typed::Move(cell) => {
                if let Err(illegal) = attempt.play(cell) {
                    console.say(format!("{illegal}."))?;
                    continue;
                }
                console.announce(attempt.game())?;
                attempt = attempt.judged(&Cancel::new()).ok_or(Halt)?;
                if attempt.game().last_move() != Some(cell) {
                    console.announce(attempt.game())?;
                }
                match attempt.progress().clone() {
                    Progress::Solved => return Ok(console.say(format!("Solved! {solver} wins"))?),
                    Progress::Refuted(reason) => {
                        attempt.undo();
                        console.say(format!("{} Try again.", reason.sentence))?;
                        console.show(attempt.position())?;
                    }
                    Progress::YourMove | Progress::Judging => {}
                }
            }
        }
    }
}

//! One puzzle, until it is solved.

use super::{
    Console, Stop,
    advice::Adviser,
    board::picture,
    prompt::{self, Typed, Words},
};
use crate::{
    coach::Puzzle,
    engine::{Cancel, Halt},
    referee::{Attempt, Event, Progress},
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
    console.say(picture(puzzle.position()))?;
    let (mut attempt, mut adviser) = (Attempt::new(puzzle), Adviser::new(board));
    let announce = |attempt: &Attempt| {
        let (position, last) = (attempt.position(), attempt.game().last_move());
        let told = last.map(|cell| Event::Moved(!position.side(), cell).told(board));
        console.say(format!("{}\n{}", told.unwrap_or_default(), picture(position)))
    };
    loop {
        let question = format!("{solver} to move and win in {}:", attempt.moves_left());
        match console.ask(&question, |text| prompt::read(board, WORDS, text))? {
            Typed::Word(Word::Hint) => adviser.hint(console, attempt.position())?,
            Typed::Word(Word::Undo) if attempt.undo() => {
                console.say(format!("Taken back.\n{}", picture(attempt.position())))?
            }
            Typed::Word(Word::Undo) => console.say("There is nothing to undo.")?,
            Typed::Move(cell) => {
                if let Err(illegal) = attempt.play(cell) {
                    console.say(format!("{illegal}."))?;
                    continue;
                }
                announce(&attempt)?;
                attempt = attempt.judged(&Cancel::new()).ok_or(Halt)?;
                if attempt.game().last_move() != Some(cell) {
                    announce(&attempt)?;
                }
                match attempt.progress().clone() {
                    Progress::Solved => return Ok(console.say(format!("Solved! {solver} wins"))?),
                    Progress::Refuted(reason) => {
                        attempt.undo();
                        let picture = picture(attempt.position());
                        console.say(format!("{} Try again.\n{picture}", reason.sentence))?;
                    }
                    Progress::YourMove | Progress::Judging => {}
                }
            }
        }
    }
}

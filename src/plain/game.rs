//! One game, from the first move to the result.

use super::{
    Console, Stop,
    advice::{self, Hints},
    board::picture,
    prompt, warn,
};
use crate::{
    engine::{Analysis, Cancel},
    referee::Referee,
};

#[derive(Clone, Copy)]
enum Word {
    Hint,
    Coach,
    Review,
    Undo,
    Redo,
    Draw,
}

const WORDS: [(&str, &str, Word); 6] = [
    ("hint", "a nudge; ask again for more", Word::Hint),
    ("coach", "the value of every empty cell", Word::Coach),
    ("review", "what each move so far has changed", Word::Review),
    ("undo", "take back your last move", Word::Undo),
    ("redo", "play it again", Word::Redo),
    ("draw", "end a game that nobody can win", Word::Draw),
];

pub fn play(console: &Console, mut referee: Referee) -> Result<(), Stop> {
    let (board, setup) = (referee.board(), referee.setup());
    console.say(format!("{}. X is {}, O is {}.", board.title(), setup.x, setup.o))?;
    console.say(picture(referee.position()))?;
    if setup.has_human() {
        console.say(format!("Type {}, or help.", board.notation()))?;
    }
    let (mut hints, mut offered_draw, mut has_warned) = (Hints::default(), false, false);
    let outcome = loop {
        if let Some(warning) = referee.save_warning().filter(|_| !has_warned) {
            warn(warning);
            has_warned = true;
        }
        if let Some(outcome) = referee.outcome() {
            break outcome;
        }
        if let Some(reply) = referee.computer_turn().and_then(|turn| turn.think(&Cancel::new())) {
            referee.accept(reply);
            prompt::announce(console, board, referee.moves())?;
            continue;
        }
        if referee.can_stop() && !offered_draw {
            console
                .say("No line can be completed any more. Type draw to end the game, or play on.")?;
        }
        offered_draw = referee.can_stop();
        take_turn(console, &mut referee, &mut hints)?;
    };
    for line in referee.position().winning_lines() {
        console.say(format!("Winning line: {}", board.line_name(line)))?;
    }
    Ok(console.say(outcome)?)
}

fn take_turn(console: &Console, referee: &mut Referee, hints: &mut Hints) -> Result<(), Stop> {
    let board = referee.board();
    let question = format!("{} to move:", referee.position().side());
    let word = prompt::ask(console, board, &question, &WORDS, |cell| referee.play(cell))?;
    if matches!(word, Some(Word::Hint | Word::Coach | Word::Review)) {
        referee.note_assistance();
    }
    match word {
        None => prompt::announce(console, board, referee.moves())?,
        Some(Word::Hint) => hints.give(console, referee.position())?,
        Some(Word::Coach) => {
            let analysis = Analysis::new(referee.position(), &Cancel::new())?;
            advice::show_values(console, referee.position(), &analysis)?;
        }
        Some(Word::Review) if referee.moves().is_empty() => {
            console.say("There is no move to review.")?
        }
        Some(Word::Review) => advice::show_review(console, board, referee.moves())?,
        Some(Word::Undo) if referee.undo() => {
            console.say(format!("Taken back.\n{}", picture(referee.position())))?
        }
        Some(Word::Undo) => console.say("There is nothing to undo.")?,
        Some(Word::Redo) if referee.redo() => {
            console.say(format!("Played again.\n{}", picture(referee.position())))?
        }
        Some(Word::Redo) => console.say("There is nothing to redo.")?,
        Some(Word::Draw) if referee.stop() => {}
        Some(Word::Draw) => console.say("A line can still be completed, so the game goes on.")?,
    }
    Ok(())
}

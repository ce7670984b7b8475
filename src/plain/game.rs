//! One game, from the first move to the result.

use super::{Console, Stop, board::picture};
use crate::{engine::Cancel, game::Board, referee::Referee};

/// What a person may type on their turn.
enum Answer {
    Moved,
    Undo,
    Redo,
    Help,
}

pub fn play(console: &mut Console, mut referee: Referee) -> Result<(), Stop> {
    let (board, setup) = (referee.board(), referee.setup());
    console.say(format!("{}. X is {}, O is {}.", board.title(), setup.x, setup.o))?;
    console.say(picture(referee.position()))?;
    if setup.has_human() {
        console.say(format!("Type {}, or help.", board.notation()))?;
    }
    let outcome = loop {
        if let Some(outcome) = referee.outcome() {
            break outcome;
        }
        match referee.computer_turn().and_then(|turn| turn.think(&Cancel::new())) {
            Some(reply) => {
                referee.accept(reply);
                announce(console, &referee)?;
            }
            None => take_turn(console, &mut referee)?,
        }
    };
    for line in referee.position().winning_lines() {
        console.say(format!("Winning line: {}", board.line_name(line)))?;
    }
    Ok(console.say(outcome)?)
}

fn take_turn(console: &mut Console, referee: &mut Referee) -> Result<(), Stop> {
    let board = referee.board();
    let question = format!("{} to move:", referee.position().side());
    let answer = console.ask(&question, |text| match text.to_lowercase().as_str() {
        "undo" | "u" => {
            referee.undo().then_some(Answer::Undo).ok_or("There is nothing to undo".into())
        }
        "redo" | "r" => {
            referee.redo().then_some(Answer::Redo).ok_or("There is nothing to redo".into())
        }
        "help" | "?" => Ok(Answer::Help),
        _ => {
            let cell = board.parse_cell(text).map_err(|error| error.to_string())?;
            referee.play(cell).map(|()| Answer::Moved).map_err(|error| error.to_string())
        }
    })?;
    match answer {
        Answer::Moved => announce(console, referee)?,
        Answer::Undo => console.say(format!("Taken back.\n{}", picture(referee.position())))?,
        Answer::Redo => console.say(format!("Played again.\n{}", picture(referee.position())))?,
        Answer::Help => console.say(help(board))?,
    }
    Ok(())
}

fn announce(console: &mut Console, referee: &Referee) -> Result<(), Stop> {
    let position = referee.position();
    if let Some(&cell) = referee.moves().last() {
        console.say(format!("{} plays {}", !position.side(), referee.board().cell_name(cell)))?;
    }
    Ok(console.say(picture(position))?)
}

fn help(board: Board) -> String {
    format!(
        "{}\nTo move, type {}. Or type one of these words:\n  \
         undo    take back your last move\n  \
         redo    play it again\n  \
         quit    leave the game",
        board.rules(),
        board.notation()
    )
}

//! The questions before a game.

use super::{Console, Stop, board::picture};
use crate::{
    engine::Level,
    game::{Board, ParseBoardError, Position},
    store::{Seat, Setup},
};

pub fn ask_board(console: &Console, default: Board) -> Result<Board, Stop> {
    let question =
        format!("Board (5x5, 3x3x3, qubic, gomoku or another size; Enter for {default}):");
    console.ask(&question, |answer| match answer {
        "" => Ok(default),
        _ => answer.parse().map_err(|error: ParseBoardError| error.to_string()),
    })
}

/// Asks who plays. The computer, if it takes a seat, plays at `level`.
pub fn ask_seats(console: &Console, board: Board, level: Level) -> Result<Setup, Stop> {
    let you_start = Setup { board, x: Seat::Human, o: Seat::Computer(level) };
    if board.is_layered() {
        console.say(format!("Welcome to inarow: {}.", board.title()))?;
        console.say(picture(&Position::new(board)))?;
        console.say("The layers are stacked, each on top of the next.")?;
        console.say(board.rules())?;
        console.say(format!("You are X and move first. To move, type {}.", board.notation()))?;
        return if console.choose("Start? (y/n):", ["yes", "no"])? {
            Ok(you_start)
        } else {
            Err(Stop::Quit)
        };
    }
    if console.choose("Two humans, or play the computer? (h/c):", ["human", "computer"])? {
        Ok(Setup { o: Seat::Human, ..you_start })
    } else if console.choose("Do you go first? (y/n):", ["yes", "no"])? {
        Ok(you_start)
    } else {
        Ok(you_start.swapped())
    }
}

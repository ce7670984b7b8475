//! The questions before a game.

use super::{Console, Stop};
use crate::{
    game::{Board, ParseBoardError, Position},
    setup::Seat,
};

pub fn ask_board(console: &Console, default: Board) -> Result<Board, Stop> {
    let question =
        format!("Board (5x5, 3x3x3, qubic, gomoku or another size; Enter for {default}):");
    console.ask(&question, |answer| match answer {
        "" => Ok(default),
        _ => answer.parse().map_err(|error: ParseBoardError| error.to_string()),
    })
}

/// Asks what the `given` seats leave open. If the computer is asked for, it is `computer`.
pub fn ask_seats(
    console: &Console,
    board: Board,
    given: [Option<Seat>; 2],
    computer: Seat,
) -> Result<[Seat; 2], Stop> {
    let ask_opponent = || -> Result<Seat, Stop> {
        let question = "Two humans, or play the computer? (h/c):";
        // On a cube this is not asked, so two people must give both seats as flags.
        let is_human = !board.is_layered() && console.choose(question, ["human", "computer"])?;
        Ok(if is_human { Seat::Human } else { computer.clone() })
    };
    let opposite = |seat: &Seat| if seat.is_here() { ask_opponent() } else { Ok(Seat::Human) };
    Ok(match given {
        [Some(x), Some(o)] => [x, o],
        [Some(x), None] => [x.clone(), opposite(&x)?],
        [None, Some(o)] => [opposite(&o)?, o],
        [None, None] if board.is_layered() => {
            greet(console, board)?;
            [Seat::Human, computer]
        }
        [None, None] => match ask_opponent()? {
            o if o.is_here() || console.choose("Do you go first? (y/n):", ["yes", "no"])? => {
                [Seat::Human, o]
            }
            x => [x, Seat::Human],
        },
    })
}

fn greet(console: &Console, board: Board) -> Result<(), Stop> {
    console.say(format!("Welcome to inarow: {}.", board.title()))?;
    console.show(&Position::new(board))?;
    console.say("The layers are stacked, each on top of the next. Cells count row by row.")?;
    console.say(board.rules())?;
    console.say(format!("You are X and move first. To move, type {}.", board.move_format()))?;
    if console.choose("Start? (y/n):", ["yes", "no"])? { Ok(()) } else { Err(Stop::Quit) }
}

//! "Win in N" puzzles: found in seeded games, and proved by the solver.

use std::ops::RangeInclusive;

use super::{Reason, careless, idea::Idea};
use crate::{
    engine::{Cancel, Engine, Halt, Limits, Probe, Value, dice},
    game::{Board, Cell, Game, Position},
};

/// Games to look through before a depth is given up.
const GAMES: u32 = 100_000;
const MOST_SOLUTIONS: usize = 2;
/// With fewer cells to choose from, guessing would do.
const FEWEST_CHOICES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The puzzle is the position at its cursor.
    pub game: Game,
    /// The player to move wins in this many moves of their own, and no fewer.
    pub depth: u16,
    /// Every first move that does.
    pub solutions: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPuzzle {
    #[error("a puzzle's depth must be 2, 3 or 4, not {0}")]
    Depth(u16),
    #[error("{0} is too large to solve, so it has no puzzles: try 5x5, 5x5:4 or 3x3x3")]
    Unsolved(Board),
    #[error("{0} offers no puzzle of depth {1}: try another depth, or 5x5:4")]
    NoneFound(Board, u16),
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// What became of a try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The best defence, unless the try ended the game.
    pub reply: Option<Cell>,
    /// Why the try does not win in time, if it does not.
    pub refutation: Option<Reason>,
}

impl Puzzle {
    pub const DEPTHS: RangeInclusive<u16> = 2..=4;
    pub const USUAL_DEPTH: u16 = 3;

    /// The same arguments give the same puzzle on every machine.
    pub fn generate(
        board: Board,
        depth: u16,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Puzzle, NoPuzzle> {
        if !Puzzle::DEPTHS.contains(&depth) {
            return Err(NoPuzzle::Depth(depth));
        }
        let mut probe = Probe::new(board, cancel).ok_or(NoPuzzle::Unsolved(board))?;
        let mut dice = dice(seed, depth.into());
        for _ in 0..GAMES {
            let Some(moves) = careless::play_until_a_win(&mut probe, depth.into(), &mut dice)?
            else {
                continue;
            };
            let solutions = probe.winning_moves(depth.into())?;
            if solutions.len() <= MOST_SOLUTIONS
                && moves.len() + FEWEST_CHOICES <= board.cell_count()
            {
                return Ok(Puzzle { game: Game::new(board).after(&moves), depth, solutions });
            }
        }
        Err(NoPuzzle::NoneFound(board, depth))
    }

    /// The seed of a day's puzzle: 20261225 for 25 December 2026.
    pub fn daily_seed(date: jiff::civil::Date) -> u64 {
        u64::from(date.year().unsigned_abs()) * 10_000
            + date.month() as u64 * 100
            + date.day() as u64
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }
}

/// Judges `cell`, a legal move by a player who has `moves_left` to win in.
pub fn judge(
    position: &Position,
    cell: Cell,
    moves_left: u16,
    cancel: &Cancel,
) -> Result<Judgement, Halt> {
    let (board, them) = (position.board(), !position.side());
    let next = position.after(&[cell]);
    let analysis = Engine::new(board).analyse(&next, None, &Limits::usual(cancel))?;
    let Some(best) = analysis.best else {
        let is_won = !next.winning_lines().is_empty();
        let full = Reason::plain("That fills the board without a line.");
        return Ok(Judgement { reply: None, refutation: (!is_won).then_some(full) });
    };
    // Of equally good defences, a block is the one that makes sense to a person.
    let blocks = next.winning_cells(!them).into_iter();
    let as_good =
        |&block: &Cell| analysis.of(block).is_some_and(|verdict| verdict.value == analysis.value());
    let reply = blocks.into_iter().find(as_good).unwrap_or(best);

    let idea = Idea::of(&next, reply);
    let verb = if matches!(idea, Idea::Blocks(..)) { "blocks at" } else { "answers" };
    let answer = format!("{them} {verb} {}", board.cell_name(reply));
    let value = analysis.value().for_previous_move();
    let sentence = match (value, value.moves()) {
        (Value::Win(_), Some(moves)) if moves <= moves_left => None,
        (Value::Win(_), Some(moves)) => {
            Some(format!("Too slow: {answer}, and the win takes {moves} moves, not {moves_left}."))
        }
        (Value::Loss(_), _) => Some(format!("That loses: {answer} and {}.", analysis.value())),
        _ => Some(format!("{answer}, and the win is gone: best play now draws.")),
    };
    let lines = if idea.is_quiet() { Vec::new() } else { idea.lines() };
    Ok(Judgement {
        reply: Some(reply),
        refutation: sentence.map(|sentence| Reason { lines, ..Reason::plain(sentence) }),
    })
}

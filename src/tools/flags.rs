//! The flags that several of the workshop's commands share.

use std::{fs, path::Path, thread};

use super::games::in_file;
use crate::{
    engine::for_tools::{Network, Weights},
    game::Board,
};

/// The boards on which the pattern network learns. Games on the small ones are long draws, so a
/// few of them give enough positions.
const FIVE_IN_A_ROW: &str = "gomoku*24,gomoku+exact*8,renju*10,caro*5,20x20*3,11x11,8x9";

#[derive(clap::Args)]
pub struct Boards {
    /// The boards to play on in turn. One that ends in *N comes N times
    #[arg(long, value_delimiter = ',', default_value = FIVE_IN_A_ROW, value_parser = repeated_board)]
    boards: Vec<(Board, usize)>,
}

#[derive(clap::Args)]
pub struct Cores {
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl Boards {
    /// The board of the game with this `number`.
    pub fn in_turn(&self, number: usize) -> Board {
        let turns = self.boards.iter().flat_map(|&(board, times)| vec![board; times]);
        let turns: Vec<Board> = turns.collect();
        turns[number % turns.len()]
    }

    /// The weights in the file at `path`, if there is one. They must suit all the boards.
    pub fn read_weights(&self, path: Option<&Path>) -> Result<Option<Weights>, String> {
        let Some(path) = path else { return Ok(None) };
        let weights = read_weights(path)?;
        self.distinct().try_for_each(|board| check_suits(weights, board))?;
        Ok(Some(weights))
    }

    pub fn distinct(&self) -> impl Iterator<Item = Board> {
        self.boards.iter().map(|&(board, _)| board)
    }
}

impl Cores {
    pub fn count(&self) -> usize {
        let all = || thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(all, usize::from)
    }
}

/// Reads a board on which a network plays.
pub fn network_board(name: &str) -> Result<Board, String> {
    let board: Board = name.parse().map_err(|error| format!("{error}"))?;
    if board.is_scored() { Err("no network plays for most lines".into()) } else { Ok(board) }
}

fn repeated_board(text: &str) -> Result<(Board, usize), String> {
    let (name, times) = text.split_once('*').unwrap_or((text, "1"));
    let times = times.parse().ok().filter(|times| (1..=1000).contains(times));
    Ok((network_board(name)?, times.ok_or("give a number from 1 to 1000 after the *")?))
}

/// The weights in the file at `path`. They stay in memory until the program ends.
pub fn read_weights(path: &Path) -> Result<Weights, String> {
    let bytes = fs::read(path).map_err(|error| in_file(path, error))?;
    Weights::from_bytes(bytes.leak()).map_err(|error| in_file(path, error))
}

pub fn check_suits(weights: Weights, board: Board) -> Result<(), String> {
    if weights.network == Network::Patterns && Network::of(board) != Network::Patterns {
        return Err(format!("the pattern network does not judge {board}"));
    }
    Ok(())
}

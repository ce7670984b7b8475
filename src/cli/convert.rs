//! `inarow convert`

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use super::{Failure, flags::BoardFlag, game_source::import, warn};
use crate::{
    formats::{self, Export, Format, ImportOptions},
    store::Coordinates,
    text::printable,
};

#[derive(clap::Args)]
pub struct Args {
    /// A saved game, or a file in SGF, PSQ, RenLib's .lib, PlayOK's text or a list of moves
    file: PathBuf,
    /// The format to print it in
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    board: BoardFlag,
}

pub fn run(args: Args, coordinates: Coordinates) -> Result<(), Failure> {
    let record = import(&args.file, ImportOptions { board: args.board.board, game: args.game })?;
    let notation = coordinates.notation(record.setup.board);
    let Export { mut text, loss } =
        formats::write(&record, args.to, notation).map_err(Failure::bad_input)?;
    if let Some(loss) = loss {
        warn(loss);
    }
    if io::stdout().is_terminal() {
        text = text.lines().map(|line| printable(line) + "\n").collect();
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

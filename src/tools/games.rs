//! The files that hold self-play games.
//!
//! A file begins with [`MAGIC`]. The games follow one after another in postcard's encoding, which
//! takes about five bytes a move. Games are only ever added, so a run can be stopped at any time.

use std::{
    error::Error,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

/// The last byte is the format's version.
const MAGIC: &[u8; 8] = b"INAROWG1";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SelfPlayGame {
    pub board: String,
    pub opening: Vec<u16>,
    /// The turns after the opening.
    pub turns: Vec<Turn>,
    /// Whether nobody won, or the game was cut off.
    pub is_drawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// The cell that was played.
    pub played: u16,
    /// The cell that the search preferred.
    pub best: u16,
    /// The search's score for the side to move.
    pub score: i32,
}

/// A file of games that is open for more.
pub struct GameFile {
    file: File,
    pub count: usize,
}

impl GameFile {
    /// Opens the file at `path`, or creates it. A last game that was only half written is cut off.
    pub fn open(path: &Path) -> Result<GameFile, Box<dyn Error>> {
        if !path.exists() {
            fs::write(path, MAGIC).map_err(|error| in_file(path, error))?;
        }
        let (games, whole_bytes) = parse(path)?;
        let file = File::options().write(true).open(path)?;
        file.set_len(whole_bytes as u64)?;
        Ok(GameFile { file: File::options().append(true).open(path)?, count: games.len() })
    }

    pub fn add(&mut self, game: &SelfPlayGame) -> io::Result<()> {
        self.file.write_all(&postcard::to_extend(game, Vec::new()).map_err(io::Error::other)?)?;
        self.count += 1;
        Ok(())
    }
}

/// The whole games in the file at `path`.
pub fn read_games(path: &Path) -> Result<Vec<SelfPlayGame>, String> {
    Ok(parse(path)?.0)
}

/// The whole games, and the length of the file up to the end of the last.
fn parse(path: &Path) -> Result<(Vec<SelfPlayGame>, usize), String> {
    let bytes = fs::read(path).map_err(|error| in_file(path, error))?;
    let mut rest = bytes.strip_prefix(MAGIC).ok_or(in_file(path, "not a file of self-play"))?;
    let mut games = Vec::new();
    loop {
        match postcard::take_from_bytes(rest) {
            Ok((game, after)) => {
                games.push(game);
                rest = after;
            }
            Err(postcard::Error::DeserializeUnexpectedEnd) => {
                return Ok((games, bytes.len() - rest.len()));
            }
            Err(_) => return Err(in_file(path, format!("game {} is damaged", games.len() + 1))),
        }
    }
}

/// An error's message, with the file that it is about.
pub fn in_file(path: &Path, error: impl std::fmt::Display) -> String {
    format!("{}: {error}", path.display())
}

/// Writes a file so that a stop at any moment leaves the old text or the new.
pub fn write_whole(path: &Path, text: &str) -> Result<(), String> {
    let partial = path.with_extension("part");
    let written = fs::write(&partial, text).and_then(|()| fs::rename(&partial, path));
    written.map_err(|error| in_file(path, error))
}

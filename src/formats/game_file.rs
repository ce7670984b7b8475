//! A file of one or more games, in any format that is read.

use std::path::Path;

use super::{
    import::{Import, ImportOptions},
    list, psq, renlib,
    sgf::{self, SgfGame},
    unread,
};
use crate::{
    game::Board,
    store::{Fault, FileError, Record, file},
    text::{Encodings, decode, with_unix_line_ends},
};

/// A file whose format is known, and whose games have been found. Each is read when it is asked for.
pub struct GameFile(Content);

enum Content {
    Record(Box<Record>),
    RenLib(Vec<u8>),
    Psq(String),
    Sgf(String, Vec<SgfGame>),
    /// The text, and the offset of each game.
    List(String, Vec<usize>),
}

impl GameFile {
    pub fn open(path: &Path) -> Result<GameFile, FileError> {
        file::read_game(path)
            .and_then(|bytes| GameFile::of(bytes, Some(path)))
            .map_err(|fault| fault.in_file(path))
    }

    /// The format is told from the `bytes`. The `path` only helps to name one that is not read.
    pub fn of(bytes: Vec<u8>, path: Option<&Path>) -> Result<GameFile, Fault> {
        if renlib::is_renlib(&bytes) {
            return Ok(GameFile(Content::RenLib(bytes)));
        }
        let encodings = Encodings::Any { label: sgf::encoding_label(&bytes) };
        let text = with_unix_line_ends(decode(&bytes, encodings).text);
        let is_binary = unread::is_binary(&text);
        Ok(GameFile(if is_record(&text) {
            drop(text);
            // A record is always Unicode, so invalid bytes in it are a fault, and no sign of a
            // legacy encoding.
            Content::Record(Box::new(Record::parse(&file::unicode_text(&bytes)?)?))
        } else if psq::is_psq(&text) {
            Content::Psq(text.into_owned())
        } else if sgf::find_first_game(&text).is_some() {
            // Any long file of another format holds a `(;` by chance.
            let is_other_format = is_binary || infer::get(&bytes).is_some();
            let blame = |fault| if is_other_format { unread::fault(&bytes, path) } else { fault };
            let games = sgf::find_games(&text).map_err(blame)?;
            Content::Sgf(text.into_owned(), games)
        } else if !is_binary && list::begins_like_a_list(&text) {
            let starts = list::find_games(&text);
            Content::List(text.into_owned(), starts)
        } else {
            return Err(unread::fault(&bytes, path));
        }))
    }

    /// How many games the file holds. There is at least one.
    pub fn count(&self) -> usize {
        match &self.0 {
            Content::Record(_) | Content::RenLib(_) | Content::Psq(_) => 1,
            Content::Sgf(_, games) => games.len(),
            Content::List(_, starts) => starts.len(),
        }
    }

    /// Whether the file is one of this program's own records.
    pub fn is_record(&self) -> bool {
        matches!(self.0, Content::Record(_))
    }

    /// Whether the file can leave its board unsaid, so that it is read on any that is asked for.
    pub fn is_bare_list(&self) -> bool {
        matches!(&self.0, Content::List(text, _) if !list::names_its_board(text))
    }

    /// Reads the game that `options` pick.
    pub fn read(&self, options: ImportOptions) -> Result<Import, Fault> {
        let mut notes = Vec::new();
        let index = options.game_index(self.count(), &mut notes)?;
        let record = match &self.0 {
            Content::Record(record) => on_board(record, options.board)?,
            Content::RenLib(bytes) => renlib::read(bytes, options, &mut notes)?,
            Content::Psq(text) => psq::read(text, options, &mut notes)?,
            Content::Sgf(text, games) => sgf::read(text, games[index], options, &mut notes)?,
            Content::List(text, starts) => {
                let (start, end) = (starts[index], starts.get(index + 1).copied());
                let game = &text[start..end.unwrap_or(text.len())];
                list::read(game, options, &mut notes).map_err(|fault| Fault {
                    line: fault.line.map(|line| line + text[..start].lines().count()),
                    ..fault
                })?
            }
        };
        Ok(Import { record, notes })
    }
}

/// Whether `text` looks like one of this program's own records.
fn is_record(text: &str) -> bool {
    let has_record_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "moves"].contains(&key.trim()))
    };
    !text.trim_start().starts_with('(') && text.lines().any(has_record_key)
}

fn on_board(record: &Record, wanted: Option<Board>) -> Result<Record, Fault> {
    let board = record.setup.board;
    if wanted.is_some_and(|wanted| wanted != board) {
        return Err(Fault::anywhere(format!("the record is on {board}: leave out --board")));
    }
    Ok(record.clone())
}

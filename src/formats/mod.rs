//! Games in the files of other programs, told apart by their content.

mod list;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;

use std::path::Path;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

use crate::{
    game::{Board, Cell, Coords, Game, Rule},
    setup::{Name, Seat, Setup},
    store::{Fault, FileError, Record, file},
    text::{counted, excerpt},
};

/// A game, and what had to be left out of it or assumed.
#[derive(Debug)]
pub struct Import {
    pub record: Record,
    pub notes: Vec<String>,
}

/// What the user has said about a file.
#[derive(Clone, Copy, Default)]
pub struct ImportOptions {
    pub board: Option<Board>,
    /// Which of several games, from 1.
    pub game: Option<usize>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// The board, and then the main line
    Moves,
    /// This program's own record
    Toml,
    Sgf,
    Psq,
}

pub fn open(path: &Path, options: ImportOptions) -> Result<Import, FileError> {
    file::read_game(path)
        .and_then(|bytes| read(&bytes, options))
        .map_err(|fault| fault.in_file(path))
}

fn read(bytes: &[u8], options: ImportOptions) -> Result<Import, Fault> {
    let text = file::decode(bytes)
        .unwrap_or_else(|_| file::with_plain_line_ends(legacy_text(bytes).into()));
    let (start, mut notes) = (text.trim_start(), Vec::new());
    let has_key = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| ["format", "moves"].contains(&key.trim()))
    };
    let record = if !start.starts_with('(') && text.lines().any(has_key) {
        options.pick(1, &mut notes)?;
        // A record is never in a legacy encoding, so a guess is of no use.
        drop(text);
        let record = Record::parse(&file::decode(bytes)?)?;
        if options.board.is_some_and(|board| board != record.setup.board) {
            return Err(Fault::anywhere(format!(
                "the record is on {}: leave out --board",
                record.setup.board
            )));
        }
        record
    } else if start.get(..8).is_some_and(|word| word.eq_ignore_ascii_case("piskvork")) {
        psq::read(&text, options, &mut notes)?
    } else if let Some(start) = sgf::start(&text) {
        sgf::read(&text, start, options, &mut notes)?
    } else {
        list::read(&text, options, &mut notes)?
    };
    Ok(Import { record, notes })
}

/// Text that is not UTF-8. SGF names its encoding, though often wrongly as UTF-8.
fn legacy_text(bytes: &[u8]) -> String {
    let label = bytes.windows(3).position(|window| window == b"CA[").map(|at| &bytes[at + 3..]);
    let named = label.and_then(|rest| {
        Encoding::for_label_no_replacement(rest.split(|&byte| byte == b']').next()?)
    });
    let encoding =
        named.filter(|encoding| encoding.output_encoding() != UTF_8).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, chardetng::Utf8Detection::Deny)
        });
    match encoding.decode(bytes) {
        (text, _, false) => text.into_owned(),
        // In a damaged text, half a character could swallow the bracket after it.
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

/// The text of a file, and a note for each thing that the format cannot hold.
pub fn write(record: &Record, format: Format) -> Result<(String, Vec<String>), String> {
    let (game, board) = (&record.game, record.setup.board);
    let is_foreign = matches!(format, Format::Sgf | Format::Psq);
    if is_foreign
        && Board::new(&[board.rows(), board.cols()], None) != Ok(board.under(Rule::Freestyle))
    {
        return Err(format!(
            "SGF and PSQ hold only flat boards with their usual K, not {board}: use --to toml"
        ));
    }
    if is_foreign && board.is_scored() {
        return Err("SGF and PSQ cannot hold a game of most lines: use --to toml".to_owned());
    }
    let is_linear = matches!(format, Format::Moves | Format::Psq);
    if is_linear && game.start().ply() > 0 {
        return Err(
            "the game starts from a set position, which only SGF and TOML can hold".to_owned()
        );
    }
    let text = match format {
        Format::Moves => format!("{board}\n{}\n", board.cell_names(game.moves()).join(" ")),
        // The code of a game between friends is not for passing on.
        Format::Toml => Record { contact: None, ..record.clone() }
            .to_toml()
            .map_err(|error| error.to_string())?,
        Format::Sgf => sgf::write(record),
        Format::Psq => psq::write(record),
    };
    let lost = if matches!(format, Format::Psq) { game.variation_count() } else { 0 };
    let note = (lost > 0)
        .then(|| format!("PSQ holds only the main line: {} left out", counted(lost, "variation")));
    Ok((text, Vec::from_iter(note)))
}

impl ImportOptions {
    /// The place of the game that is wanted, among `count`.
    fn pick(self, count: usize, notes: &mut Vec<String>) -> Result<usize, Fault> {
        if self.game.is_none() && count > 1 {
            notes.push(format!("this is the first of {count} games: --game N picks another"));
        }
        let number = self.game.unwrap_or(1);
        let fault = || {
            Fault::anywhere(format!(
                "there is no game {number}: the file holds {}",
                counted(count, "game")
            ))
        };
        number.checked_sub(1).filter(|&index| index < count).ok_or_else(fault)
    }

    /// The board of a file that gives its `size` as rows and columns, or does not.
    fn board(self, size: Option<[usize; 2]>) -> Result<Board, String> {
        match (self.board, size) {
            (None, None) => Ok(Board::GOMOKU),
            (None, Some(size)) => {
                Board::new(&size, None).map_err(|why| format!("{}x{}: {why}", size[0], size[1]))
            }
            (Some(board), Some([rows, cols]))
                if [board.rows(), board.cols(), board.layers()] != [rows, cols, 1] =>
            {
                Err(format!("the file's board is {rows}x{cols}, not {board}: leave out --board"))
            }
            (Some(board), _) => Ok(board),
        }
    }

    /// `board` under the rule that a file names, by a word or by its Gomocup number.
    /// A board that the user has given stays as it is.
    fn ruled(self, board: Board, name: &str, notes: &mut Vec<String>) -> Board {
        let lower = name.trim().to_lowercase();
        let lacking = match lower.as_str() {
            "" | "0" | "gomoku" => return board,
            _ if lower.starts_with("free") => return board,
            _ if lower == "1" || lower.starts_with("standard") => {
                let exact = board.under(Rule::Exact);
                let board = self.board.unwrap_or(exact);
                notes.extend(
                    (board != exact)
                        .then(|| format!("the game is {exact}, but is judged as {board}")),
                );
                return board;
            }
            "2" | "4" => "renju".to_owned(),
            _ => format!("\"{}\"", excerpt(name.trim())),
        };
        notes.push(format!(
            "the game's rule is {lacking}, which inarow lacks: it is judged as {board}"
        ));
        board
    }
}

/// The cell at a column and a row, both from 0 at the top left.
fn cell_at(board: Board, col: usize, row: usize) -> Option<Cell> {
    board.cell_at(Coords::new(0, row.try_into().ok()?, col.try_into().ok()?))
}

/// A game between two people, of whom only the names are known.
fn record_of(game: Game, names: [&str; 2]) -> Record {
    let name = |name: &str| {
        String::from_iter(name.trim().chars().take(Name::LONGEST)).parse().unwrap_or_default()
    };
    Record::new(
        Setup { names: names.map(name), ..Setup::new(game.board(), Seat::Human, Seat::Human) },
        game,
    )
}

fn fault_at(line: usize, message: impl ToString) -> Fault {
    Fault { line: Some(line), message: message.to_string() }
}

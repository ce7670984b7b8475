//! What the readers share: the user's options, and the steps from a file's facts to a record.

use crate::{
    game::{Board, Cell, Coords, Game, IllegalMove, Rule},
    setup::Name,
    store::{Fault, Record},
    text::{counted, excerpt},
};

/// How a file's name for renju can begin. Tournaments name it by their opening rule.
const RENJU_NAMES: [&str; 7] =
    ["renju", "rif", "sakata", "soos", "taraguchi", "tarannikov", "yamaguchi"];

/// A game that was read, with a note for each thing that had to be left out or assumed.
#[derive(Debug)]
pub struct Import {
    pub record: Record,
    pub notes: Vec<String>,
}

/// What the user has said about a file.
#[derive(Clone, Copy, Default)]
pub struct ImportOptions {
    pub board: Option<Board>,
    /// Which game to read from a file that has several, counted from 1.
    pub game: Option<usize>,
}

/// The rule that a file names.
pub enum FileRule {
    /// A file that names no rule is taken for freestyle.
    Known(Rule),
    /// A rule that the program lacks, as a note should name it.
    Unsupported(String),
}

impl FileRule {
    /// The rule that a game of this rule is played under here.
    pub fn judged_as(&self) -> Rule {
        match self {
            FileRule::Known(rule) => *rule,
            FileRule::Unsupported(_) => Rule::Freestyle,
        }
    }

    /// Reads a rule that is given by a word or by a number. Gomocup numbers renju 4, and Yixin 2.
    pub fn from_name(name: &str) -> FileRule {
        let name = name.trim();
        FileRule::Known(match name.to_lowercase().as_str() {
            "" | "0" | "gomoku" => Rule::Freestyle,
            "1" => Rule::Exact,
            "2" | "4" => Rule::Renju,
            "9" => Rule::Caro,
            word if word.starts_with("free") => Rule::Freestyle,
            word if word.starts_with("standard") => Rule::Exact,
            word if RENJU_NAMES.iter().any(|name| word.starts_with(name)) => Rule::Renju,
            word if word.starts_with("caro") => Rule::Caro,
            _ => return FileRule::Unsupported(format!("\"{}\"", excerpt(name))),
        })
    }
}

impl ImportOptions {
    /// The index, from 0, of the game to read from a file that has `count` games.
    pub(super) fn game_index(self, count: usize, notes: &mut Vec<String>) -> Result<usize, Fault> {
        if self.game.is_none() && count > 1 {
            notes.push(format!("this is the first of {count} games: --game N picks another"));
        }
        let number = self.game.unwrap_or(1);
        if !(1..=count).contains(&number) {
            let games = counted(count, "game");
            return Err(Fault::anywhere(format!(
                "there is no game {number}: the file holds {games}"
            )));
        }
        Ok(number - 1)
    }

    /// The board to play on. `size` is the rows and columns that the file gives, if it gives any.
    pub(super) fn board_for(self, size: Option<[usize; 2]>) -> Result<Board, String> {
        let Some([rows, cols]) = size else { return Ok(self.board.unwrap_or(Board::GOMOKU)) };
        let Some(board) = self.board else {
            return Board::new(&[rows, cols], None).map_err(|why| format!("{rows}x{cols}: {why}"));
        };
        if [board.rows(), board.cols(), board.layers()] != [rows, cols, 1] {
            return Err(format!(
                "the file's board is {rows}x{cols}, not {board}: leave out --board"
            ));
        }
        Ok(board)
    }

    /// `board` under the file's `rule`. A board that the user has given stays as it is.
    pub(super) fn apply_rule(
        self,
        board: Board,
        rule: &FileRule,
        notes: &mut Vec<String>,
    ) -> Board {
        match rule {
            FileRule::Known(Rule::Freestyle) => board,
            &FileRule::Known(rule) => {
                let named = board.with_rule(rule);
                let board = self.board.or(board.under(rule).ok()).unwrap_or(board);
                if board != named {
                    notes.push(format!("the game is {named}, but is judged as {board}"));
                }
                board
            }
            FileRule::Unsupported(name) => {
                notes.push(format!(
                    "the game's rule is {name}, which inarow lacks: it is judged as {board}"
                ));
                board
            }
        }
    }
}

/// Plays the next of a game's moves, of which a forbidden one loses. Players can overlook that and
/// play on, so the moves after such a one are no fault: they are left out, with a note.
pub fn play_listed(
    game: &mut Game,
    cell: Cell,
    notes: &mut Vec<String>,
) -> Result<(), IllegalMove> {
    if !game.position().is_lost_by_foul() {
        return game.play_or_lose(cell);
    }
    let freestyle = game.board().with_rule(Rule::Freestyle);
    let note = format!(
        "move {} is forbidden and loses, so the moves after it are left out: --board {freestyle} \
         reads them all",
        game.length()
    );
    if !notes.contains(&note) {
        notes.push(note);
    }
    Ok(())
}

/// The cell at a column and a row, both counted from 0 at the top left.
pub fn cell_at(board: Board, col: usize, row: usize) -> Option<Cell> {
    board.cell_at(Coords::new(0, row.try_into().ok()?, col.try_into().ok()?))
}

/// The record of a game between two people, of whom only the names are known.
pub fn record_of(game: Game, names: [&str; 2], notes: &mut Vec<String>) -> Record {
    let mut record = Record::of_game(game);
    record.setup.names = names.map(|name| {
        let shortened: String = name.trim().chars().take(Name::LONGEST).collect();
        if shortened != name.trim() {
            notes.push(format!(
                "the name {} is cut to {} characters",
                excerpt(name),
                Name::LONGEST
            ));
        }
        shortened.parse().unwrap_or_default()
    });
    record
}

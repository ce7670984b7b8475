//! One game as a TOML text.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Seat, Setup,
    document::{Document, as_text, likely_meaning},
    file::Fault,
};
use crate::game::{Board, Cell, Outcome, Position};

const FORMAT: i64 = 1;
const KEYS: [&str; 9] =
    ["format", "board", "x", "o", "moves", "started", "seed", "assisted", "stopped"];

/// The moves are a legal game. The result is derived from them, never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub moves: Vec<Cell>,
    pub started: Option<Timestamp>,
    pub seed: Option<u64>,
    /// Whether anyone took a move back or asked the coach.
    pub assisted: bool,
    /// Whether the players ended the game when no line could be completed.
    pub stopped: bool,
    /// Keys that someone else put in the file. They are written back.
    pub extra: toml::Table,
}

#[derive(Deserialize)]
struct Header {
    format: i64,
}

#[derive(Serialize, Deserialize)]
struct RecordFile {
    format: i64,
    #[serde(with = "as_text")]
    board: Board,
    #[serde(with = "as_text")]
    x: Seat,
    #[serde(with = "as_text")]
    o: Seat,
    moves: Vec<String>,
    started: Option<Loose>,
    seed: Option<Loose>,
    #[serde(default)]
    assisted: bool,
    #[serde(default)]
    stopped: bool,
}

/// Written as a string, since a seed can overflow TOML's integers, and read
/// from a string or from TOML's own number or time.
type Loose = toml::Value;

impl Record {
    pub fn new(setup: Setup, moves: Vec<Cell>) -> Record {
        Record {
            setup,
            moves,
            started: None,
            seed: None,
            assisted: false,
            stopped: false,
            extra: toml::Table::new(),
        }
    }

    pub fn position(&self) -> Position {
        Position::new(self.setup.board).after(&self.moves)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or(self.stopped.then_some(Outcome::Draw))
    }

    pub fn parse(text: &str) -> Result<Record, Fault> {
        let document = Document::parse(text)?;
        let format = document.read::<Header>().ok().map(|header| header.format);
        if let Some(other) = format.filter(|&format| format != FORMAT) {
            let advice =
                if other > FORMAT { "it needs a newer inarow" } else { "no version wrote that" };
            return Err(
                document.fault("format", format!("the record has format {other}, and {advice}"))
            );
        }
        let present: Vec<String> = document.paths().collect();
        let missing: Vec<String> =
            KEYS.map(String::from).into_iter().filter(|key| !present.contains(key)).collect();
        let strangers: Vec<&String> =
            present.iter().filter(|path| !KEYS.contains(&path.as_str())).collect();
        // Any other key is allowed, but one that looks like a missing key is a slip.
        let could_be_slip =
            |path: &&&String| !path.contains('.') || document.read::<RecordFile>().is_err();
        if let Some(slip) = strangers
            .iter()
            .filter(could_be_slip)
            .find(|path| likely_meaning(path, &missing).is_some())
        {
            return Err(document.unknown_key(slip, &missing));
        }

        let layout: RecordFile = document.read()?;
        let (moves, position) = layout
            .board
            .replay(layout.moves.iter().map(String::as_str))
            .map_err(|why| document.fault("moves", why))?;
        if layout.stopped && position.outcome().is_none() && !position.is_dead() {
            return Err(document.fault(
                "stopped",
                "a line can still be completed, so the game cannot have been stopped",
            ));
        }
        let mut extra = if strangers.is_empty() { toml::Table::new() } else { document.read()? };
        extra.retain(|key, _| !KEYS.contains(&key));
        Ok(Record {
            setup: Setup { board: layout.board, x: layout.x, o: layout.o },
            moves,
            started: loose(layout.started).map_err(|why| document.fault("started", why))?,
            seed: loose(layout.seed).map_err(|why| document.fault("seed", why))?,
            assisted: layout.assisted,
            stopped: layout.stopped,
            extra,
        })
    }

    pub fn to_toml(&self) -> Result<String, toml::ser::Error> {
        let Setup { board, x, o } = self.setup;
        let mut table = toml::Table::try_from(RecordFile {
            format: FORMAT,
            board,
            x,
            o,
            moves: board.cell_names(self.moves.iter().copied()),
            started: self.started.map(|time| time.to_string().into()),
            seed: self.seed.map(|seed| seed.to_string().into()),
            assisted: self.assisted,
            stopped: self.stopped,
        })?;
        table.extend(self.extra.clone());
        toml::to_string(&table)
    }
}

fn loose<T: std::str::FromStr>(value: Option<Loose>) -> Result<Option<T>, T::Err> {
    value
        .map(|value| value.as_str().map_or_else(|| value.to_string().parse(), str::parse))
        .transpose()
}

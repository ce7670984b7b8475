//! Writes a record, in the oldest format that can hold it.

use std::{io, path::Path, time::Duration};

use super::{
    Record,
    schema::{
        Branch, Comment, Declared, Format1Keys, Format2Keys, Format3Keys, check_size,
        is_misspelling, keys_of,
    },
    tree,
};
use crate::{
    game::{Annotation, Cause, Ending, Outcome, Rule, Visit},
    setup::Seat,
    store::{file::LARGEST_RECORD_MIB, write::replace},
};

/// A game with more branches and comments than this is written as a `tree`, since
/// the lists of format 2 take seven times the room.
const MOST_LISTED: usize = 200;

impl Record {
    /// The record's text. A record that would be too large to open again is an error.
    pub fn to_toml(&self) -> io::Result<String> {
        check_size(&self.game).map_err(io::Error::other)?;
        let table = self.to_table().map_err(io::Error::other)?;
        let text = toml::to_string(&table).map_err(io::Error::other)?;
        if text.len() as u64 > LARGEST_RECORD_MIB << 20 {
            return Err(io::Error::other(format!(
                "a record takes at most {LARGEST_RECORD_MIB} MiB"
            )));
        }
        Ok(text)
    }

    /// Writes the record to a file outside the program's own folders.
    pub fn save_as(&self, path: &Path) -> io::Result<()> {
        replace(path, &self.to_toml()?)
    }

    fn to_table(&self) -> Result<toml::Table, toml::ser::Error> {
        let needs_tree = self.needs_tree();
        let mut format2 = self.format2_keys();
        if !needs_tree {
            format2.variations = self.listed_variations();
            format2.comments = self.listed_comments();
        }
        let format2 = toml::Table::try_from(format2)?;
        let format3 = toml::Table::try_from(self.format3_keys(needs_tree))?;
        let format = if !format3.is_empty() || !self.fits_format2() {
            3
        } else if format2.is_empty() && self.setup_fits_format1() {
            1
        } else {
            2
        };

        let mut table = toml::Table::try_from(self.format1_keys(format))?;
        table.extend(format2);
        table.extend(format3);
        self.add_foreign_keys(&mut table, format);
        Ok(table)
    }

    /// Whether the lists of format 2 cannot say all that the game's tree holds, or would be too long.
    fn needs_tree(&self) -> bool {
        let game = &self.game;
        let is_beyond_lists = |node| {
            game.annotations(node).any(|annotation| !matches!(annotation, Annotation::Comment(_)))
                || (node != game.cursor() && game.declared_at(node).is_some())
        };
        let is_listed = |visit: &Visit| match *visit {
            Visit::Node(node) => game.annotations(node).next().is_some(),
            Visit::Open => true,
            Visit::Close => false,
        };
        game.walk().filter(is_listed).nth(MOST_LISTED).is_some()
            || game.nodes().any(is_beyond_lists)
    }

    /// Whether a release that reads only format 2 knows this record's rule, seats and ending.
    fn fits_format2(&self) -> bool {
        matches!(self.setup.board.rule(), Rule::Freestyle | Rule::Exact | Rule::MostLines)
            && self.setup.seats.iter().all(Seat::fits_format_2)
            && self.game.ending().is_none_or(|ending| ending.cause != Cause::Unstated)
    }

    /// Whether a release that reads only format 1 knows this record's rule and seats.
    fn setup_fits_format1(&self) -> bool {
        self.setup.board.rule() == Rule::Freestyle
            && self.setup.seats.iter().all(Seat::fits_format_1)
    }

    fn format1_keys(&self, format: usize) -> Format1Keys {
        let board = self.setup.board;
        let [x, o] = self.setup.seats.each_ref().map(Seat::to_string);
        Format1Keys {
            format,
            board,
            x,
            o,
            moves: board.cell_names(self.game.moves()),
            started: self.started.map(|time| time.to_string().into()),
            seed: self.seed.map(|seed| seed.to_string().into()),
            assisted: self.assisted,
            opened_from: self.opened_from.clone(),
            stopped: self.game.ending().is_some_and(|ending| ending.cause == Cause::Dead),
        }
    }

    /// The keys that format 2 adds, with no variations or comments.
    fn format2_keys(&self) -> Format2Keys {
        let game = &self.game;
        let [x_name, o_name] = self.setup.names.clone();
        let millis = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        let declared = |Ending { outcome, cause }| Declared { cause, winner: winner_key(outcome) };
        Format2Keys {
            x_name,
            o_name,
            clock: self.setup.clock,
            time_left_ms: self.time_left.map(|sides| sides.map(millis)),
            start: (game.start().ply() > 0).then(|| game.start().to_string()),
            ending: game.ending().filter(|ending| ending.cause_in_words().is_some()).map(declared),
            unaided: self
                .rated_outcome
                .map(|outcome| winner_key(outcome).unwrap_or("draw".to_owned())),
            friend: self.contact.clone(),
            swap2: self.setup.opening.stored(),
            ..Format2Keys::default()
        }
    }

    fn format3_keys(&self, needs_tree: bool) -> Format3Keys {
        let start = self.game.start();
        Format3Keys {
            to_move: (!start.is_side_implied()).then(|| start.side().key().to_owned()),
            tree: needs_tree.then(|| tree::write(&self.game)),
            info: self.details.clone(),
        }
    }

    fn listed_variations(&self) -> Vec<Branch> {
        let game = &self.game;
        let branches = game.lines().into_iter().skip(1).map(|line| Branch {
            from: line.from,
            after: line.after,
            moves: game.board().cell_names(game.cells(&line.nodes)),
        });
        branches.collect()
    }

    fn listed_comments(&self) -> Vec<Comment> {
        let comments = self.game.comments().into_iter();
        comments.map(|(line, after, text)| Comment { line, after, text }).collect()
    }

    /// Writes back the keys that someone else put in the file. Such a key is renamed if it is,
    /// or looks like, one of ours. That can happen when a record moves to a later format.
    fn add_foreign_keys(&self, table: &mut toml::Table, format: usize) {
        let mut missing = keys_of(format);
        missing.retain(|key| !table.contains_key(key));
        for (mut key, value) in self.extra.clone() {
            while table.contains_key(&key) || is_misspelling(&key, &missing) {
                key.insert_str(0, "former_");
            }
            table.insert(key, value);
        }
    }
}

/// `x` or `o`, or `None` for a draw.
fn winner_key(outcome: Outcome) -> Option<String> {
    match outcome {
        Outcome::Win(mark) => Some(mark.key().to_owned()),
        Outcome::Draw => None,
    }
}

use std::io;

use super::{
    Additions, Basics, Branch, Comment, Declared, Record, check_size, is_slip, keys_of, tree,
};
use crate::{
    game::{Cause, Ending, Outcome, Rule, Visit},
    setup::Seat,
    store::file,
};

/// A game with more branches and comments than this is written as a `tree`, since
/// the lists of format 2 take seven times the room.
const MOST_LISTED: usize = 200;

impl Record {
    /// The record in the oldest format that suits it. One that would not open again is an error.
    pub fn to_toml(&self) -> io::Result<String> {
        check_size(&self.game).map_err(io::Error::other)?;
        let text =
            self.table().and_then(|table| toml::to_string(&table)).map_err(io::Error::other)?;
        if text.len() as u64 > file::LARGEST_RECORD << 20 {
            return Err(io::Error::other(format!(
                "a record takes at most {} MiB",
                file::LARGEST_RECORD
            )));
        }
        Ok(text)
    }

    fn is_library(&self) -> bool {
        let is_listed = |visit: &Visit| match *visit {
            Visit::Node(node) => self.game.comment(node).is_some(),
            Visit::Open => true,
            Visit::Close => false,
        };
        self.game.walk().filter(is_listed).nth(MOST_LISTED).is_some()
    }

    fn table(&self) -> Result<toml::Table, toml::ser::Error> {
        let is_library = self.is_library();
        let additions =
            toml::Table::try_from(if is_library { self.additions() } else { self.with_lists() })?;
        let is_original = self.setup.seats.iter().all(Seat::is_original)
            && self.setup.board.rule() == Rule::Freestyle;
        let format = if is_library {
            3
        } else if additions.is_empty() && is_original {
            1
        } else {
            2
        };
        let ([x, o], board) = (self.setup.seats.each_ref().map(Seat::to_string), self.setup.board);
        let mut table = toml::Table::try_from(Basics {
            format,
            board,
            x,
            o,
            moves: board.cell_names(self.game.moves()),
            started: self.started.map(|time| time.to_string().into()),
            seed: self.seed.map(|seed| seed.to_string().into()),
            assisted: self.assisted,
            stopped: self.game.ending().is_some_and(|ending| ending.cause == Cause::Dead),
        })?;
        table.extend(additions);
        if is_library {
            table.insert("tree".to_owned(), tree::write(&self.game).into());
        }

        // Someone else's key may be, or look like, one of ours in a later format.
        let mut missing = keys_of(format);
        missing.retain(|key| !table.contains_key(key));
        for (mut key, value) in self.extra.clone() {
            while table.contains_key(&key) || is_slip(&key, &missing) {
                key.insert_str(0, "former_");
            }
            table.insert(key, value);
        }
        Ok(table)
    }

    /// The additions of format 2, with every variation and comment.
    fn with_lists(&self) -> Additions {
        let game = &self.game;
        let branches = game.lines().into_iter().skip(1).map(|line| Branch {
            from: line.from,
            after: line.after,
            moves: game.board().cell_names(game.cells(&line.nodes)),
        });
        let comments =
            game.comments().into_iter().map(|(line, after, text)| Comment { line, after, text });
        Additions {
            variations: branches.collect(),
            comments: comments.collect(),
            ..self.additions()
        }
    }

    fn additions(&self) -> Additions {
        let (game, [x_name, o_name]) = (&self.game, self.setup.names.clone());
        let declared = |Ending { outcome, cause }| Declared {
            cause,
            winner: match outcome {
                Outcome::Win(mark) => Some(mark.key().to_owned()),
                Outcome::Draw => None,
            },
        };
        let millis = |time: std::time::Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        Additions {
            x_name,
            o_name,
            clock: self.setup.clock,
            time_left_ms: self.time_left.map(|left| left.map(millis)),
            start: (game.start().ply() > 0).then(|| game.start().to_string()),
            ending: game.ending().filter(|ending| ending.excuse().is_some()).map(declared),
            unaided: self.unaided.map(|outcome| {
                if let Outcome::Win(mark) = outcome { mark.key() } else { "draw" }.to_owned()
            }),
            friend: self.contact.clone(),
            swap2: self.setup.swap2,
            ..Additions::default()
        }
    }
}

use std::io;

use super::{Additions, Basics, Branch, Comment, Declared, Record, is_slip, keys_of};
use crate::{
    game::{Cause, Ending, Outcome, Rule},
    setup::Seat,
};

impl Record {
    /// The record in the oldest format that can hold it.
    pub fn to_toml(&self) -> io::Result<String> {
        self.table().and_then(|table| toml::to_string(&table)).map_err(io::Error::other)
    }

    fn table(&self) -> Result<toml::Table, toml::ser::Error> {
        let additions = toml::Table::try_from(self.additions())?;
        let is_original = self.setup.seats.iter().all(Seat::is_original)
            && self.setup.board.rule() == Rule::Plain;
        let format = if additions.is_empty() && is_original { 1 } else { 2 };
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

        // Someone else's key in format 1 may be, or look like, one of ours in format 2.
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

    fn additions(&self) -> Additions {
        let (game, [x_name, o_name]) = (&self.game, self.setup.names.clone());
        let branches = game.lines().into_iter().skip(1).map(|line| Branch {
            from: line.from,
            after: line.after,
            moves: game.board().cell_names(game.cells(&line.nodes)),
        });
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
            variations: branches.collect(),
            comments: game
                .comments()
                .into_iter()
                .map(|(line, after, text)| Comment { line, after, text: text.to_owned() })
                .collect(),
        }
    }
}

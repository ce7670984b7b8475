//! A record in memory: a game, and all that is kept with it.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Detail, Details};
use crate::{
    game::{Game, Mark, Node, Outcome},
    net::Invitation,
    setup::{Seat, Setup},
    store::document::as_text,
    text::printable,
};

/// The comment on each move of a prescribed opening. The match runner c-gomoku-cli writes it so.
pub const PRESCRIBED: &str = "opening move";

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub setup: Setup,
    pub game: Game,
    pub details: Details,
    /// The name of the other program's file that a study came from, which stands in for a title.
    pub opened_from: Option<String>,
    pub started: Option<Timestamp>,
    pub seed: Option<u64>,
    /// Whether the game counts as one played with help.
    pub assisted: bool,
    /// The result that the rating counts, if that result was settled at an earlier point: how
    /// the game had ended before the first help, or a loss that the player walked away from.
    pub rated_outcome: Option<Outcome>,
    /// What each side has on the clock, if the clock has run.
    pub time_left: Option<[Duration; 2]>,
    /// How to reach the friend, in a game over the network.
    pub contact: Option<Contact>,
    /// Keys that someone else put in the file. They are written back.
    pub extra: toml::Table,
}

/// How to find a friend again. A contact holds the invitation's code, so it is a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    /// Whether this side is the host.
    pub hosts: bool,
    /// In the host's record, the invitation has the address that the host listens on.
    #[serde(with = "as_text")]
    pub invitation: Invitation,
    /// Each player's wins in the earlier games, by the mark that the player has in this game.
    pub wins: [u16; 2],
    pub draws: u16,
    /// Whether the game is over, and the friend may not know that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untold: bool,
    /// A guest's move that the host has yet to confirm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsent: Option<String>,
}

impl Contact {
    pub fn host(invitation: Invitation) -> Contact {
        Contact { hosts: true, ..Contact::guest(invitation) }
    }

    pub fn guest(invitation: Invitation) -> Contact {
        Contact { hosts: false, invitation, wins: [0; 2], draws: 0, untold: false, unsent: None }
    }
}

impl Record {
    pub fn new(setup: Setup, game: Game) -> Record {
        Record {
            setup,
            game,
            details: Details::new(),
            opened_from: None,
            started: None,
            seed: None,
            assisted: false,
            rated_outcome: None,
            time_left: None,
            contact: None,
            extra: toml::Table::new(),
        }
    }

    /// A record that holds no more than `game`, between two people without names.
    pub fn of_game(game: Game) -> Record {
        Record::new(Setup::new(game.board(), Seat::Human, Seat::Human), game)
    }

    /// The record's title, or what stands in for one. It may hold any character.
    pub fn own_title(&self) -> Option<&str> {
        self.details.get(&Detail::Title).or(self.opened_from.as_ref()).map(String::as_str)
    }

    /// The record's title, or else the names of its players if it has any, fit for a screen.
    pub fn title(&self) -> Option<String> {
        if let Some(title) = self.own_title() {
            return Some(printable(title));
        }
        let [x, o] = Mark::BOTH.map(|mark| self.setup.name(mark));
        let has_names = self.setup.names.iter().any(|name| !name.is_empty());
        (has_names || self.setup.own_mark().is_some()).then(|| format!("{x} – {o}"))
    }

    /// How many of the moves up to the cursor belong to an opening that was set out.
    pub fn set_opening(&self) -> usize {
        self.set_moves_among(&self.game.path_to(self.game.cursor()))
    }

    /// How many moves at the start of `line` were set out by an opening rule, or prescribed.
    pub fn set_moves_among(&self, line: &[Node]) -> usize {
        let is_prescribed = |&&node: &&Node| {
            self.game.comment(node).is_some_and(|text| text.lines().next() == Some(PRESCRIBED))
        };
        line.iter().take_while(is_prescribed).count().max(self.setup.opening.marks())
    }

    /// Whether there is anything to count or to continue. A game with a friend has begun
    /// even before its first move, because the friend may be waiting.
    pub fn has_begun(&self) -> bool {
        !self.game.is_blank() || self.contact.is_some()
    }

    /// Whether a game with a friend has ended without the friend's knowing.
    pub fn is_end_undelivered(&self) -> bool {
        self.game.ending().is_some() && self.contact.as_ref().is_some_and(|contact| contact.untold)
    }
}

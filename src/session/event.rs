//! What happens in a game, for a front end to show.

use super::act::{Offer, Proposal};
use crate::{
    game::{Cell, Ending, Mark, Notation},
    protocol::Forfeit,
    text::capitalised,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Mark, Cell),
    Offered(Offer),
    /// The player of this mark has turned the proposal down.
    Declined(Mark, Proposal),
    TakenBack,
    Redone,
    /// The player of this mark has failed, for this reason. The end of the game follows.
    Failed(Mark, Forfeit),
    Ended(Ending),
    /// The next game has begun.
    Rematch,
    /// The host has an invitation to send.
    Listening,
    Link(LinkState),
    /// The host has ended the link for this fault, and waits for its friend to come back.
    LinkFault(String),
    /// The coach has said this, unasked.
    Coach(String),
    /// A sentence to show, which calls for nothing else.
    Notice(String),
}

/// The state of the link to a friend.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LinkState {
    #[default]
    Down,
    Up,
    /// The friend has quit, and may come back.
    Left,
    /// The link will not mend by itself, for this reason.
    Failed(String),
}

impl Event {
    /// The event as a sentence for the player.
    pub fn describe(&self, notation: Notation) -> String {
        match self {
            Event::Moved(mark, cell) => format!("{mark} plays {}", notation.cell(*cell)),
            Event::Offered(Offer { by, proposal }) => match proposal {
                Proposal::Draw => format!("{by} offers a draw."),
                Proposal::TakeBack => format!("{by} asks to take back a move."),
                Proposal::Rematch => format!("{by} asks for a rematch."),
            },
            Event::Declined(mark, proposal) => format!("{mark} declines the {}.", proposal.name()),
            Event::Rematch => "A rematch, with the other player first.".to_owned(),
            Event::Listening => "Waiting for your friend.".to_owned(),
            Event::Link(LinkState::Up) => "The link is up.".to_owned(),
            Event::Link(LinkState::Down) => "The link is down, and mends by itself.".to_owned(),
            Event::Link(LinkState::Left) => "Your friend has left.".to_owned(),
            Event::Link(LinkState::Failed(why)) | Event::LinkFault(why) => capitalised(why) + ".",
            Event::TakenBack => "Taken back.".to_owned(),
            Event::Redone => "Played again.".to_owned(),
            Event::Failed(mark, forfeit) => format!("{mark} cannot go on: {}.", forfeit.reason),
            Event::Ended(ending) => ending.to_string(),
            Event::Coach(words) => format!("Coach: {words}"),
            Event::Notice(text) => text.clone(),
        }
    }
}

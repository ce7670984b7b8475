//! What goes into the referee, and what comes out.

use serde::{Deserialize, Serialize};

use super::LinkState;
use crate::{
    game::{Cell, Ending, IllegalMove, Mark, Notation},
    setup::Choice,
};

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Cell),
    /// In a swap2 opening.
    Choose(Choice),
    Resign,
    /// It stands until it is answered or a move is made, though a draw outlasts its own side's move.
    Offer(Proposal),
    Accept,
    Decline,
    /// End as a draw a game in which no line can be completed.
    Stop,
    Undo,
    Redo,
    /// Run out of time.
    Flag,
}

/// What needs the other side's consent. Only a friend is asked for the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Draw,
    TakeBack,
    Rematch,
}

/// Something that has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Moved(Mark, Cell),
    Offered(Mark, Proposal),
    Declined(Mark, Proposal),
    TakenBack,
    PlayedAgain,
    /// A player has failed, and why. The end of the game follows.
    Failed(Mark, String),
    Ended(Ending),
    /// The next game has begun.
    Rematch,
    /// The host has its invitation.
    Listening,
    Link(LinkState),
    Notice(String),
}

/// Why an [`Act`] was not carried out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("It is {0}'s turn")]
    NotYourTurn(Mark),
    #[error("The other player is not done with the opening")]
    NotYourOpening,
    #[error("Pick a side first")]
    Unchosen,
    #[error("That cannot be chosen now")]
    NoChoice,
    #[error("The opening may not win the game")]
    WinningOpening,
    #[error("Nobody at this keyboard is playing")]
    Spectator,
    #[error("The game is over")]
    Over,
    #[error("The game is not over yet")]
    NotOver,
    #[error("An offer is still waiting for its answer")]
    Unanswered,
    #[error("What you did last has not reached your friend yet")]
    Sending,
    #[error("The coach is off while you play a friend")]
    NoCoach,
    #[error("That side has no clock running")]
    NoClock,
    #[error("Nobody has offered you anything")]
    NoOffer,
    #[error("The question has just changed: read it, and answer again")]
    NewQuestion,
    #[error("A line can still be completed, so the game goes on")]
    StillAlive,
    #[error("There is nothing to undo")]
    NothingToUndo,
    #[error("There is nothing to redo")]
    NothingToRedo,
    #[error("Time that has run out cannot be taken back")]
    OutOfTime,
}

impl Event {
    pub fn told(&self, notation: Notation) -> String {
        match self {
            Event::Moved(mark, cell) => format!("{mark} plays {}", notation.cell(*cell)),
            Event::Offered(mark, Proposal::Draw) => format!("{mark} offers a draw."),
            Event::Offered(mark, Proposal::TakeBack) => format!("{mark} asks to take back a move."),
            Event::Offered(mark, Proposal::Rematch) => format!("{mark} asks for a rematch."),
            Event::Declined(mark, proposal) => format!("{mark} declines the {}.", proposal.name()),
            Event::Rematch => "A rematch, with the other player first.".to_owned(),
            Event::Listening => "Waiting for your friend.".to_owned(),
            Event::Link(LinkState::Up) => "The link is up.".to_owned(),
            Event::Link(LinkState::Down) => "The link is down, and mends by itself.".to_owned(),
            Event::Link(LinkState::Left) => "Your friend has left.".to_owned(),
            Event::Link(LinkState::Failed(why)) => crate::text::capitalised(why) + ".",
            Event::TakenBack => "Taken back.".to_owned(),
            Event::PlayedAgain => "Played again.".to_owned(),
            Event::Failed(mark, why) => format!("{mark} cannot go on: {why}."),
            Event::Ended(ending) => ending.to_string(),
            Event::Notice(text) => text.clone(),
        }
    }
}

impl Proposal {
    pub fn name(self) -> &'static str {
        match self {
            Proposal::Draw => "draw",
            Proposal::TakeBack => "take-back",
            Proposal::Rematch => "rematch",
        }
    }
}

//! The words that both front ends show. Where a constant has no last punctuation mark, each
//! front end adds what suits its layout.
//!
//! An [`Event`](super::Event) and a
//! refusal carry their own, and advice has its own in `advice/`.

use std::path::Path;

use super::{Link, Referee};
use crate::{
    game::{Cell, Mark, Notation},
    net::Address,
    text::{counted, listed, printable},
};

pub const DEAD_POSITION: &str = "No line can be completed any more.";
pub const NO_GAMES: &str = "No games yet. Every game you play is kept here.";
pub const NO_STUDIES: &str = "No studies yet. Those that you save are kept here.";
pub const UNTITLED: &str = "Untitled";
pub const UNFINISHED: &str = "Unfinished";
pub const SEND_INVITATION: &str = "Send your friend this line";
pub const AWAITING_GUEST: &str = "Waiting for them to join";
pub const COPIED: &str = "Copied, if your terminal lets programs copy.";
pub const SAVE_ELSEWHERE: &str = "Save it elsewhere?";
pub const TAKE_IT_BACK: &str = "Take it back?";
pub const SECOND_CHANCES: &str = "Learn from your mistakes";
pub const PROMOTED: &str = "This is now the main line.";

/// The question before `help`, such as "A hint", is given in a rated game.
pub fn before_unrating(help: &str) -> String {
    format!("{help} makes this game unrated. Go on?")
}

/// The question before a move, if moves are to be confirmed.
pub fn before_move(cell: Cell, notation: Notation) -> String {
    format!("Play {}?", notation.cell(cell))
}

/// A line of a study's comment, which may hold any character.
pub fn comment(text: &str) -> String {
    format!("Comment: {}", printable(text))
}

/// What is said of a position that stands at `count` other places of a study.
pub fn transpositions(count: usize) -> String {
    format!("This position is also at {}.", counted(count, "other place"))
}

pub fn saved_as(path: &Path) -> String {
    format!("Saved as {}", printable(&path.to_string_lossy()))
}

/// What the opening is waiting for, said for a newcomer.
pub fn opening_advice(referee: &Referee) -> Option<String> {
    let turn = referee.opening_turn()?;
    Some(if referee.is_your_turn() {
        turn.instruction(referee.position().side())
    } else {
        turn.description(&referee.setup().name(turn.seat()))
    })
}

/// How a pair of games of most lines stands, once one of them has been played out.
pub fn pair_news(referee: &Referee) -> Option<String> {
    let lines = referee.final_lines()?;
    let Some(first_leg) = referee.first_leg() else {
        return Some("A rematch makes a pair, decided by total lines.".to_owned());
    };
    let [x, o] = Mark::BOTH.map(|mark| lines[mark.index()] + first_leg[mark.index()]);
    if x == o {
        return Some(format!("The pair is drawn, at {x} lines each."));
    }
    let winner = referee.setup().name(if x > o { Mark::X } else { Mark::O });
    Some(format!("Winner of the pair: {winner}, by {} lines to {}.", x.max(o), x.min(o)))
}

/// The command that a host's friend runs, once the host listens.
pub fn join_command(link: &Link) -> Option<String> {
    Some(format!("inarow join {}", link.invitation()?))
}

pub fn listening_on(link: &Link) -> String {
    let addresses: Vec<String> = link.addresses().iter().map(Address::to_string).collect();
    format!("Listening on {}.", listed(&addresses))
}

/// What to tell the player while the friend is disconnected, or `None` if there is nothing to tell.
pub fn while_apart(link: &Link, referee: &Referee, notation: Notation) -> Option<String> {
    if !link.has_met() || link.is_up() {
        None
    } else if let Some(cell) = link.unsent_move(referee) {
        Some(format!("Your move {} will be sent when they are back.", notation.cell(cell)))
    } else if !referee.is_over() {
        Some("You can wait, or quit and continue later.".to_owned())
    } else if link.is_end_undelivered(referee) {
        Some("They learn the end when they are back: wait, or continue later.".to_owned())
    } else {
        None
    }
}

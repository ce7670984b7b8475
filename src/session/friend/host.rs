//! The host's half: it rules on what the guest asks, and tells the guest what was done.

use std::time::Instant;

use super::{
    connection::{Connection, OUT_OF_PLACE},
    message::{
        GameMessage, Message, Peer, Stamp, act_word, from_millis, own_mark, parse_act, to_millis,
    },
};
use crate::{
    game::{Mark, Outcome},
    session::{Act, LinkState, Referee, act::Refusal},
};

#[derive(Default)]
pub struct Host {
    /// The acts that have been carried out, and that the guest is yet to be told of.
    outbox: Vec<(Peer, Act)>,
    /// Whether the guest is known to have seen how the game ended.
    pub guest_knows_end: bool,
}

impl Host {
    /// Has the referee carry out an act of either side, and queues it for the guest.
    pub fn apply(
        &mut self,
        by: Mark,
        act: Act,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), Refusal> {
        // The act may move the players to other seats, so this is found first.
        let peer = Peer::of(by, own_mark(referee));
        referee.apply(by, act, now)?;
        self.outbox.push((peer, act));
        Ok(())
    }

    /// Tells the guest what was done. If the guest has yet to say hello, the outbox is
    /// dropped, since the answer to that will hold the whole game.
    pub fn send_due(&mut self, connection: &Connection, referee: &Referee, now: Instant) {
        let time_left_ms = referee.time_left(now).map(|both| both.map(to_millis));
        for (by, act) in self.outbox.drain(..) {
            if connection.is_greeted {
                let act = act_word(act, referee.board());
                connection.send(&Message::Did { by, act, time_left_ms });
            }
        }
        // A rematch has an end of its own to tell.
        if !referee.is_over() {
            self.guest_knows_end = false;
        }
    }

    /// Takes the guest's first message on a channel, and answers with the whole game.
    pub fn receive_first(
        message: Message,
        connection: &mut Connection,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        let Message::Hello { name, keeps_time, left_ms } = message else {
            return Err(OUT_OF_PLACE.to_owned());
        };
        if !name.is_empty() {
            referee.set_name(!own_mark(referee), name);
        }
        connection.has_own_clocks = keeps_time && referee.clock().is_some();
        connection.set_state(LinkState::Up, referee);
        if let Some((left_ms, at)) = left_ms {
            note_guest_time(left_ms, at, connection, referee, now);
        }
        let game = game_message(referee, connection.has_own_clocks, now);
        connection.send(&Message::Game(Box::new(game)));
        Ok(())
    }

    /// Takes a later message. An error is the guest's fault, and ends the link.
    pub fn receive(
        &mut self,
        message: Message,
        connection: &mut Connection,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        match message {
            Message::Want { act, at, left_ms } => {
                if let Some(left_ms) = left_ms {
                    note_guest_time(left_ms, at, connection, referee, now);
                }
                let act = parse_act(&act, referee.board())?;
                if !self.grant(act, at, connection, referee, now)? {
                    self.send_due(connection, referee, now);
                    connection.send(&Message::Refused);
                }
            }
            Message::Seen => {
                self.guest_knows_end = referee.is_over();
                connection.is_unsaved = true;
            }
            _ => return Err(OUT_OF_PLACE.to_owned()),
        }
        Ok(())
    }

    /// Carries out what the guest asked for `at` some moment, and returns false if the game has
    /// moved past that. The two sides can act at once, so to be too late is no fault.
    fn grant(
        &mut self,
        act: Act,
        at: Stamp,
        connection: &Connection,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<bool, String> {
        // The clock may have started with no time left since the session last looked at it.
        if let Some(late) = referee.fallen_flag(now) {
            let _ = self.apply(late, Act::Flag, referee, now);
        }
        let present = Stamp::of(referee);
        let is_in_time = match act {
            Act::Flag if !connection.has_own_clocks => {
                return Err("only the host keeps the clock".to_owned());
            }
            Act::Move(_) | Act::Choose(_) | Act::Flag => at.is_same_move(present),
            Act::Accept | Act::Decline => at == present,
            _ => at.round == present.round,
        };
        if !is_in_time {
            return Ok(false);
        }
        match self.apply(!own_mark(referee), act, referee, now) {
            Ok(()) => Ok(true),
            Err(refusal @ (Refusal::Illegal(_) | Refusal::NotYourTurn(_))) => {
                Err(format!("an illegal move was sent: {refusal}"))
            }
            Err(_) => Ok(false),
        }
    }
}

/// Takes the guest's word for the time that it had left `at` the present move. That time
/// can only have gone down.
fn note_guest_time(
    left_ms: u32,
    at: Stamp,
    connection: &Connection,
    referee: &mut Referee,
    now: Instant,
) {
    let guest = !own_mark(referee);
    let is_present = at.is_same_move(Stamp::of(referee)) && !referee.is_over();
    if is_present
        && connection.has_own_clocks
        && let Some(known) = referee.time_left(now)
    {
        referee.set_time(guest, from_millis(left_ms).min(known[guest.index()]), now);
    }
}

fn game_message(referee: &Referee, own_clocks: bool, now: Instant) -> GameMessage {
    let record = referee.record();
    let peer = |mark| Peer::of(mark, own_mark(referee));
    let is_shown_by_moves = referee.position().outcome().is_some();
    let declared = if is_shown_by_moves { None } else { record.game.ending() };
    GameMessage {
        started: record.started.unwrap_or_default(),
        board: record.setup.board.to_string(),
        x: peer(Mark::X),
        names: record.setup.names.clone(),
        clock: record.setup.clock.to_string(),
        swap2: record.setup.opening.stored(),
        time_left_ms: referee.time_left(now).map(|both| both.map(to_millis)),
        own_clocks,
        moves: record.setup.board.cell_names(record.game.moves()),
        ending: declared.map(|ending| match ending.outcome {
            Outcome::Win(mark) => (ending.cause, Some(peer(mark))),
            Outcome::Draw => (ending.cause, None),
        }),
        offer: referee.offer().map(|offer| (peer(offer.by), offer.proposal)),
        assisted: record.assisted,
        wins: referee.earlier_score().wins,
        draws: referee.earlier_score().draws,
    }
}

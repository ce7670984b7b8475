//! The host's half: it rules on what the guest asks, and tells what was done.

use std::time::Instant;

use super::{
    Friend, LinkState,
    message::{self, Message, Side, Snapshot, Stamp},
};
use crate::{
    game::{Mark, Outcome},
    session::{Act, Referee, Refusal},
};

impl Friend {
    pub(super) fn tell_guest(&mut self, referee: &mut Referee, now: Instant) {
        let time_left_ms = referee.time_left_ms(now);
        let deeds = std::mem::take(&mut referee.link_mut().deeds);
        // What was done while the link was down goes with the next snapshot.
        for (mark, act) in deeds.into_iter().filter(|_| self.is_greeted) {
            let by = Side::of(mark, referee.own_mark());
            self.send(&Message::Did { by, act: message::word(act, referee.board()), time_left_ms });
        }
        referee.link_mut().is_end_seen &= referee.game().ending().is_some();
    }

    pub(super) fn hear_guest(
        &mut self,
        message: Message,
        is_greeted: bool,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        match (message, is_greeted) {
            (Message::Hello { name, keeps_time, left_ms }, false) => {
                let known = &mut referee.record.setup.names[(!referee.own_mark()).index()];
                *known = if name.is_empty() { known.clone() } else { name };
                referee.link_mut().has_own_clocks = keeps_time && referee.clock.is_some();
                referee.set_link(LinkState::Up, now);
                referee.follow_up(now);
                if let Some((left_ms, _)) =
                    left_ms.filter(|(_, at)| at.is_same_move(referee.stamp()))
                {
                    note_time(left_ms, referee, now);
                }
                self.send(&Message::Game(Box::new(snapshot(referee, now))));
            }
            (Message::Want { act, at, left_ms }, true) => {
                if let Some(left_ms) = left_ms.filter(|_| at.is_same_move(referee.stamp())) {
                    note_time(left_ms, referee, now);
                }
                if !grant(message::act(&act, referee.board())?, at, referee, now)? {
                    self.tell_guest(referee, now);
                    self.send(&Message::Refused);
                }
            }
            (Message::Seen, true) => {
                referee.link_mut().is_end_seen = referee.game().ending().is_some();
                referee.save(now);
            }
            _ => return Err("a message was out of place".to_owned()),
        }
        Ok(())
    }
}

/// Takes the guest's word for its own time, which can only have gone down.
fn note_time(left_ms: u32, referee: &mut Referee, now: Instant) {
    let guest = !referee.own_mark();
    let is_its_own = referee.link_mut().has_own_clocks && referee.game().ending().is_none();
    if is_its_own && let Some(clock) = &mut referee.clock {
        clock.set(guest, message::time(left_ms).min(clock.both(now)[guest.index()]), now);
    }
}

/// Says whether the act was in time. Two sides can act at once, so to be too late is no fault.
fn grant(act: Act, at: Stamp, referee: &mut Referee, now: Instant) -> Result<bool, String> {
    referee.keep_time(now);
    let own = referee.stamp();
    let is_current = match act {
        Act::Flag if !referee.link_mut().has_own_clocks => {
            return Err("only the host keeps the clock".to_owned());
        }
        Act::Move(_) | Act::Choose(_) | Act::Flag => at.is_same_move(own),
        Act::Accept | Act::Decline => at == own,
        _ => at.round == own.round,
    };
    match is_current.then(|| referee.rule(!referee.own_mark(), act, now)) {
        Some(Err(refusal @ (Refusal::Illegal(_) | Refusal::NotYourTurn(_)))) => {
            Err(format!("an illegal move was sent: {refusal}"))
        }
        ruling => Ok(matches!(ruling, Some(Ok(())))),
    }
}

fn snapshot(referee: &Referee, now: Instant) -> Snapshot {
    let (record, side) = (&referee.record, |mark| Side::of(mark, referee.own_mark()));
    let declared = record.game.ending().filter(|_| record.game.position().outcome().is_none());
    Snapshot {
        started: record.started.unwrap_or_default(),
        board: record.setup.board.to_string(),
        x: side(Mark::X),
        names: record.setup.names.clone(),
        clock: record.setup.clock.to_string(),
        swap2: record.setup.swap2,
        time_left_ms: referee.time_left_ms(now),
        own_clocks: referee.link().is_some_and(|link| link.has_own_clocks),
        moves: record.setup.board.cell_names(record.game.moves()),
        ending: declared.map(|ending| match ending.outcome {
            Outcome::Win(mark) => (ending.cause, Some(side(mark))),
            Outcome::Draw => (ending.cause, None),
        }),
        offer: referee.offer.map(|(mark, proposal)| (side(mark), proposal)),
        assisted: record.assisted,
        wins: referee.earlier.wins,
        draws: referee.earlier.draws,
    }
}

//! The guest's half: it asks for its acts, and checks all that the host says was done.

use std::{collections::VecDeque, time::Instant};

use super::{
    connection::{Connection, OUT_OF_PLACE},
    message::{Message, Peer, Stamp, act_word, from_millis, own_mark, parse_act, to_millis},
    replica::Update,
};
use crate::{
    game::{Cause, Cell, Ending, Mark, Outcome},
    session::{Act, Event, LinkState, Referee},
};

const FORGERY: &str = "the host acted in your name";
const LATE_RESIGNATION: &str = "The game had already ended, so your resignation does not count";

pub struct Guest {
    /// The acts that have been asked for here and that the host has yet to rule on, each
    /// with the moment of the game at which it was asked for.
    requests: VecDeque<(Act, Stamp)>,
    /// How many of the requests have gone out on the present channel.
    sent: usize,
    /// Whether the end of the game has been noticed here.
    pub has_noticed_end: bool,
    /// Whether the guest has resigned while the host was away, and has not met them since.
    pub has_resigned_alone: bool,
    /// Whether the host has sent its game since this program started. From then on the
    /// guest knows every act of its own, and can tell a forged one.
    has_synced: bool,
}

impl Guest {
    /// A guest who asks again for any move that the record has as unsent.
    pub fn new(referee: &Referee) -> Guest {
        let record = referee.record();
        let mut requests = VecDeque::new();
        if let Some(name) = record.contact.as_ref().and_then(|contact| contact.unsent.as_ref())
            && let Ok(cell) = referee.board().parse_cell(name)
            && referee.check(own_mark(referee), Act::Move(cell)).is_ok()
        {
            requests.push_back((Act::Move(cell), Stamp::of(referee)));
        }
        Guest {
            requests,
            sent: 0,
            has_noticed_end: false,
            has_resigned_alone: record.is_end_undelivered(),
            has_synced: false,
        }
    }

    pub fn request(&mut self, act: Act, referee: &Referee) {
        self.requests.push_back((act, Stamp::of(referee)));
    }

    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    /// The move that has been made here in the present position, until the host confirms it.
    pub fn unsent_move(&self, referee: &Referee) -> Option<Cell> {
        let &(Act::Move(cell), at) = self.requests.front()? else { return None };
        (at.is_same_move(Stamp::of(referee)) && !referee.is_over()).then_some(cell)
    }

    /// Greets the host on a new channel, and marks every request as unsent.
    pub fn say_hello(&mut self, connection: &Connection, referee: &Referee, now: Instant) {
        self.sent = 0;
        connection.send(&Message::Hello {
            name: referee.setup().names[own_mark(referee).index()].clone(),
            keeps_time: true,
            left_ms: own_time_ms(referee, now).map(|left| (left, Stamp::of(referee))),
        });
    }

    /// Sends the requests that have not gone out, and says when the end has been seen.
    pub fn send_due(&mut self, connection: &Connection, referee: &mut Referee, now: Instant) {
        let is_linked = connection.channel.is_some() && connection.is_greeted;
        // The host may never come back, so a resignation ends the game here without it.
        if !is_linked && self.has_requested(Act::Resign) {
            self.has_resigned_alone = true;
            // This is refused if the game is over already.
            let _ = referee.apply(own_mark(referee), Act::Resign, now);
        }
        let has_just_ended = referee.is_over() && !self.has_noticed_end;
        self.has_noticed_end = referee.is_over();
        if !is_linked {
            return;
        }
        if has_just_ended {
            connection.send(&Message::Seen);
        }
        let left_ms = if connection.has_own_clocks { own_time_ms(referee, now) } else { None };
        for &(act, at) in self.requests.iter().skip(self.sent) {
            connection.send(&Message::Want { act: act_word(act, referee.board()), at, left_ms });
        }
        self.sent = self.requests.len();
    }

    /// Takes the host's first message on a channel, which holds the whole game, and restores
    /// the replica from it.
    pub fn receive_first(
        &mut self,
        message: Message,
        connection: &mut Connection,
        referee: &mut Referee,
    ) -> Result<(), String> {
        let Message::Game(message) = message else { return Err(OUT_OF_PLACE.to_owned()) };
        let has_own_clocks = message.own_clocks;
        let update = Update::read(*message, referee)?;
        let requested: Vec<Act> = self.requests.iter().map(|&(act, _)| act).collect();
        if self.has_synced && !update.is_honest(referee, &requested) {
            return Err(FORGERY.to_owned());
        }

        let is_same_game = update.is_same_game;
        let resignation =
            Ending { outcome: Outcome::Win(!own_mark(referee)), cause: Cause::Resignation };
        let must_resign_again = is_same_game
            && referee.game().ending() == Some(resignation)
            && update.snapshot.game.ending().is_none();
        let events = self.events_of(&update, referee, connection.has_met);
        referee.restore(update.snapshot, is_same_game);

        // A request that the game has moved past was done, or never will be. The rest go out again.
        let present = Stamp::of(referee);
        self.requests.retain(|&(act, at)| match act {
            Act::Resign => is_same_game,
            Act::Flag => has_own_clocks && at.is_same_move(present),
            _ => at.is_same_move(present),
        });
        if must_resign_again && !self.has_requested(Act::Resign) {
            self.request(Act::Resign, referee);
        }
        self.has_noticed_end = false;
        self.has_resigned_alone = false;
        self.has_synced = true;
        connection.has_own_clocks = has_own_clocks;
        connection.set_state(LinkState::Up, referee);
        for event in events {
            referee.announce(event);
        }
        Ok(())
    }

    /// Takes a later message. An error is the host's fault, and ends the link.
    pub fn receive(
        &mut self,
        message: Message,
        connection: &mut Connection,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        match message {
            Message::Did { by, act, time_left_ms } => {
                let act = parse_act(&act, referee.board())?;
                // A host that keeps both clocks calls the guest's flag without being asked.
                let is_hosts_call = act == Act::Flag && !connection.has_own_clocks;
                if by == Peer::Guest && !is_hosts_call && self.take_oldest_request() != Some(act) {
                    return Err(FORGERY.to_owned());
                }
                referee
                    .apply(by.mark(!own_mark(referee)), act, now)
                    .map_err(|refusal| format!("an illegal move was sent: {refusal}"))?;
                if let Some(time_left_ms) = time_left_ms {
                    take_hosts_times(time_left_ms, connection, referee, now);
                }
            }
            Message::Refused => _ = self.take_oldest_request(),
            _ => return Err(OUT_OF_PLACE.to_owned()),
        }
        Ok(())
    }

    fn has_requested(&self, act: Act) -> bool {
        self.requests.iter().any(|&(requested, _)| requested == act)
    }

    /// The oldest request that was sent, now that the host has ruled on it.
    fn take_oldest_request(&mut self) -> Option<Act> {
        self.sent = self.sent.checked_sub(1)?;
        self.requests.pop_front().map(|(act, _)| act)
    }

    /// What the person here has missed, between `replica` and `update`. Unless this guest
    /// `has_met` the host before, they are not told of each move.
    fn events_of(&self, update: &Update, replica: &Referee, has_met: bool) -> Vec<Event> {
        let snapshot = &update.snapshot;
        let mut events = Vec::new();
        if has_met {
            if !update.is_same_game {
                events.push(Event::Rematch);
            } else if update.has_lost_moves {
                events.push(Event::TakenBack);
            }
            if update.has_new_choice {
                events.push(Event::Notice(snapshot.setup.choice_news()));
            }
            let new_moves = snapshot.game.moves().into_iter().enumerate().skip(update.shared_moves);
            events.extend(new_moves.map(|(ply, cell)| Event::Moved(Mark::at_ply(ply), cell)));
        }
        let known_offer = if update.is_same_game { replica.offer() } else { None };
        if let Some(offer) = snapshot.offer
            && known_offer != Some(offer)
        {
            events.push(Event::Offered(offer));
        }
        if let Some(ending) = snapshot.game.ending() {
            let has_resigned_alone = self.has_resigned_alone && update.is_same_game;
            if has_resigned_alone && !update.has_same_ending {
                events.push(Event::Notice(LATE_RESIGNATION.to_owned()));
            }
            if has_resigned_alone || !update.has_same_ending {
                events.push(Event::Ended(ending));
            }
        }
        events
    }
}

fn own_time_ms(referee: &Referee, now: Instant) -> Option<u32> {
    referee.time_left(now).map(|both| to_millis(both[own_mark(referee).index()]))
}

/// Sets the clocks by the host's word. A guest that keeps its own time knows that time
/// better, but takes the host's at the end of the game, so that the two records agree.
fn take_hosts_times(
    time_left_ms: [u32; 2],
    connection: &mut Connection,
    referee: &mut Referee,
    now: Instant,
) {
    let keeps_own = connection.has_own_clocks && !referee.is_over();
    for mark in Mark::BOTH {
        if mark != own_mark(referee) || !keeps_own {
            referee.set_time(mark, from_millis(time_left_ms[mark.index()]), now);
        }
    }
    connection.is_unsaved |= referee.clock().is_some();
}

//! A network for tests: one host and one guest, with no socket, thread or clock.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, SyncSender, TryRecvError},
    },
    time::Instant,
};

use super::{
    BACKLOG, Channel, Endpoint, Invitation, Network, News, channel::SILENCE, host::Listening,
};
use crate::{engine::Cancel, tasks::Workers};

/// Where each side stands in the arrays of this module.
pub const HOST: usize = 0;
pub const GUEST: usize = 1;

#[derive(Default)]
pub struct Simulated(Mutex<Wires>);

/// What works during one [`step`](Simulated::step).
#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether what each side sends gets through. If not, it is held up, as TCP would.
    pub passes: [bool; 2],
    /// Whether each side's program is running, and so sends heartbeats and notices silence.
    pub runs: [bool; 2],
}

#[derive(Default)]
struct Wires {
    ends: [Option<End>; 2],
    connection: Option<Connection>,
    connections_made: u64,
}

struct End {
    invitation: Invitation,
    news: SyncSender<News>,
    cancel: Cancel,
}

struct Connection {
    sent: [Receiver<Vec<u8>>; 2],
    /// When each side last heard from the other. `None` once it knows that the connection has ended.
    heard: [Option<Instant>; 2],
}

impl Conditions {
    pub const PERFECT: Conditions = Conditions { passes: [true; 2], runs: [true; 2] };
}

impl Network for Simulated {
    fn host(&self, at: Invitation, _: &Workers) -> Endpoint {
        let listening =
            Listening { bound: at.address.clone(), addresses: vec![at.address.clone()] };
        let endpoint = self.open(HOST, at);
        self.0.lock().unwrap().tell(HOST, News::Listening(listening));
        endpoint
    }

    fn join(&self, invitation: Invitation, _: bool, _: &Workers) -> Endpoint {
        self.open(GUEST, invitation)
    }
}

impl Simulated {
    /// The invitation of a side that is listening or dialling.
    pub fn invitation(&self, side: usize) -> Option<Invitation> {
        self.0.lock().unwrap().end(side).map(|end| end.invitation.clone())
    }

    /// Ends the connection for both sides, and loses whatever is on its way.
    pub fn cut(&self) {
        let mut wires = self.0.lock().unwrap();
        wires.close(HOST);
        wires.close(GUEST);
        wires.connection = None;
    }

    /// Delivers what can be delivered, and connects the two sides if the guest is dialling.
    pub fn step(&self, now: Instant, conditions: Conditions) {
        let mut wires = self.0.lock().unwrap();
        wires.deliver(HOST, now, conditions);
        wires.deliver(GUEST, now, conditions);
        let is_dialling = wires.connection.as_ref().is_none_or(|it| it.heard[GUEST].is_none());
        let is_clear = conditions.passes == [true; 2] && conditions.runs == [true; 2];
        if is_dialling && is_clear && wires.end(HOST).is_some() && wires.end(GUEST).is_some() {
            wires.connect(now);
        }
    }

    fn open(&self, side: usize, invitation: Invitation) -> Endpoint {
        let ((sender, news), cancel) = (mpsc::sync_channel(BACKLOG * BACKLOG), Cancel::new());
        let mut wires = self.0.lock().unwrap();
        wires.close(side);
        wires.ends[side] = Some(End { invitation, news: sender, cancel: cancel.clone() });
        Endpoint { news, cancel }
    }
}

impl Wires {
    fn end(&self, side: usize) -> Option<&End> {
        self.ends[side].as_ref().filter(|end| !end.cancel.is_cancelled())
    }

    fn tell(&self, side: usize, news: News) {
        if let Some(end) = self.end(side) {
            let _ = end.news.try_send(news);
        }
    }

    fn connect(&mut self, now: Instant) {
        self.connections_made += 1;
        let sent = [HOST, GUEST].map(|side| {
            let ((outbox, sent), (_, written)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
            self.tell(side, News::Up(Channel::new(self.connections_made, outbox, written, || {})));
            sent
        });
        self.connection = Some(Connection { sent, heard: [Some(now); 2] });
    }

    fn close(&mut self, side: usize) {
        if self.connection.as_mut().and_then(|it| it.heard[side].take()).is_some() {
            self.tell(side, News::Down(self.connections_made, None));
        }
    }

    fn deliver(&mut self, to: usize, now: Instant, conditions: Conditions) {
        let from = 1 - to;
        let Some(Connection { sent, heard }) = &self.connection else { return };
        let Some(mut last_heard) = heard[to] else { return };
        let mut has_ended = false;
        if conditions.passes[from] {
            let end = loop {
                match sent[from].try_recv() {
                    Ok(bytes) => self.tell(to, News::Message(self.connections_made, bytes)),
                    Err(end) => break end,
                }
            };
            has_ended = end == TryRecvError::Disconnected || heard[from].is_none();
            if conditions.runs[from] {
                last_heard = now;
            }
        }
        if has_ended || conditions.runs[to] && now > last_heard + SILENCE {
            self.close(to);
        } else if let Some(connection) = &mut self.connection {
            connection.heard[to] = Some(last_heard);
        }
    }
}

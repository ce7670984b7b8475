//! A network for tests: one host and one guest, with no socket, thread or clock.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, SyncSender, TryRecvError},
    },
    time::Instant,
};

use super::{
    Channel, Endpoint, EndpointEvent, Invitation, Transport,
    connection::SILENCE_TIMEOUT,
    endpoint::{BACKLOG, ListenAddresses},
};
use crate::{engine::Cancel, tasks::Workers};

/// The index of each side in the arrays of this module.
pub const HOST: usize = 0;
pub const GUEST: usize = 1;

#[derive(Default)]
pub struct Simulated(Mutex<SimulatedState>);

/// What works during one [`step`](Simulated::step).
#[derive(Clone, Copy)]
pub struct Conditions {
    /// Whether what each side sends gets through. What does not get through is held up,
    /// as TCP would hold it.
    pub passes: [bool; 2],
    /// Whether each side's program is running, and so sends heartbeats and notices silence.
    pub runs: [bool; 2],
}

#[derive(Default)]
struct SimulatedState {
    ends: [Option<SimulatedEndpoint>; 2],
    connection: Option<SimulatedConnection>,
    connections_made: u64,
}

struct SimulatedEndpoint {
    invitation: Invitation,
    news: SyncSender<EndpointEvent>,
    cancel: Cancel,
}

struct SimulatedConnection {
    /// The messages that each side has sent, and that have not been delivered.
    sent: [Receiver<Vec<u8>>; 2],
    /// When each side last heard from the other. It is `None` for a side that knows that the
    /// connection has ended.
    last_heard_at: [Option<Instant>; 2],
}

impl Conditions {
    pub const PERFECT: Conditions = Conditions { passes: [true; 2], runs: [true; 2] };
}

impl Transport for Simulated {
    fn host(&self, at: Invitation, _: &Workers) -> Endpoint {
        let listening =
            ListenAddresses { bound: at.address.clone(), addresses: vec![at.address.clone()] };
        let endpoint = self.open(HOST, at);
        self.0.lock().unwrap().report(HOST, EndpointEvent::Listening(listening));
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
        let mut state = self.0.lock().unwrap();
        state.close(HOST);
        state.close(GUEST);
        state.connection = None;
    }

    /// Delivers what can be delivered, and connects the two sides if the guest is dialling.
    pub fn step(&self, now: Instant, conditions: Conditions) {
        let mut state = self.0.lock().unwrap();
        state.deliver(HOST, now, conditions);
        state.deliver(GUEST, now, conditions);
        let is_dialling = state
            .connection
            .as_ref()
            .is_none_or(|connection| connection.last_heard_at[GUEST].is_none());
        let is_clear = conditions.passes == [true; 2] && conditions.runs == [true; 2];
        if is_dialling && is_clear && state.end(HOST).is_some() && state.end(GUEST).is_some() {
            state.connect(now);
        }
    }

    fn open(&self, side: usize, invitation: Invitation) -> Endpoint {
        let (sender, news) = mpsc::sync_channel(BACKLOG * BACKLOG);
        let cancel = Cancel::new();
        let mut state = self.0.lock().unwrap();
        state.close(side);
        state.ends[side] =
            Some(SimulatedEndpoint { invitation, news: sender, cancel: cancel.clone() });
        Endpoint { news, cancel }
    }
}

impl SimulatedState {
    /// The endpoint of `side`, unless it has been dropped.
    fn end(&self, side: usize) -> Option<&SimulatedEndpoint> {
        self.ends[side].as_ref().filter(|end| !end.cancel.is_cancelled())
    }

    fn report(&self, side: usize, news: EndpointEvent) {
        if let Some(end) = self.end(side) {
            let _ = end.news.try_send(news);
        }
    }

    fn connect(&mut self, now: Instant) {
        self.connections_made += 1;
        let sent = [HOST, GUEST].map(|side| {
            let (outbox, sent) = mpsc::sync_channel(BACKLOG);
            let (_, flushed) = mpsc::channel();
            self.report(
                side,
                EndpointEvent::Up(Channel::new(self.connections_made, outbox, flushed, || {})),
            );
            sent
        });
        self.connection = Some(SimulatedConnection { sent, last_heard_at: [Some(now); 2] });
    }

    /// Tells `side` that the connection has ended, unless that side knows already.
    fn close(&mut self, side: usize) {
        if let Some(connection) = &mut self.connection
            && connection.last_heard_at[side].is_some()
        {
            connection.last_heard_at[side] = None;
            self.report(side, EndpointEvent::Down(self.connections_made, None));
        }
    }

    fn deliver(&mut self, to: usize, now: Instant, conditions: Conditions) {
        let from = 1 - to;
        let Some(SimulatedConnection { sent, last_heard_at }) = &self.connection else { return };
        let Some(mut last_heard) = last_heard_at[to] else { return };
        let mut has_ended = false;
        if conditions.passes[from] {
            let stop = loop {
                match sent[from].try_recv() {
                    Ok(bytes) => {
                        self.report(to, EndpointEvent::Message(self.connections_made, bytes))
                    }
                    Err(stop) => break stop,
                }
            };
            has_ended = stop == TryRecvError::Disconnected || last_heard_at[from].is_none();
            if conditions.runs[from] {
                last_heard = now;
            }
        }
        if has_ended || (conditions.runs[to] && now > last_heard + SILENCE_TIMEOUT) {
            self.close(to);
        } else if let Some(connection) = &mut self.connection {
            connection.last_heard_at[to] = Some(last_heard);
        }
    }
}

//! What the host and the guest both have: the channel, and what is known of its state.

use super::message::Message;
use crate::{
    net::{Channel, Endpoint},
    session::{Event, LinkState, Referee},
};

pub const OUT_OF_PLACE: &str = "a message was out of place";

pub struct Connection {
    // The channel is dropped before the endpoint, so that its last message gets out.
    pub channel: Option<Channel>,
    /// `None` once a guest has given up.
    pub endpoint: Option<Endpoint>,
    /// Whether the first message on this channel has come.
    pub is_greeted: bool,
    pub state: LinkState,
    /// Whether the two sides have met since the program started, or the game was resumed. A guest
    /// who takes up an invitation again starts as a newcomer does.
    pub has_met: bool,
    /// Whether each side keeps its own time. If either has inarow 0.1, the host keeps both.
    pub has_own_clocks: bool,
    /// Whether something has changed that the record keeps about the link.
    pub is_unsaved: bool,
}

impl Connection {
    pub fn new(endpoint: Endpoint, has_met: bool) -> Connection {
        Connection {
            channel: None,
            endpoint: Some(endpoint),
            is_greeted: false,
            state: LinkState::Down,
            has_met,
            has_own_clocks: false,
            is_unsaved: false,
        }
    }

    /// Sends `message`, unless there is no channel.
    pub fn send(&self, message: &Message) {
        if let Some(channel) = &self.channel {
            channel.send(serde_json::to_vec(message).unwrap_or_default());
        }
    }

    /// Whether `number` is that of the channel in use.
    pub fn is_current(&self, number: u64) -> bool {
        self.channel.as_ref().is_some_and(|channel| channel.number == number)
    }

    pub fn set_state(&mut self, state: LinkState, referee: &mut Referee) {
        self.has_met |= state == LinkState::Up;
        if state != self.state {
            self.state = state.clone();
            self.is_unsaved = true;
            referee.announce(Event::Link(state));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.send(&Message::Bye { fault: None });
    }
}

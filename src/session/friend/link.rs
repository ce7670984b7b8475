//! One end of a game with a friend: it takes the network's news, and passes each message to
//! the host's half or the guest's.

use std::time::Instant;

use super::{connection::Connection, guest::Guest, host::Host, message::Message};
use crate::{
    game::{Cell, Mark},
    net::{Address, Channel, Endpoint, EndpointEvent, Invitation},
    session::{Act, Event, LinkState, Referee, Services, act::Refusal},
    store::Contact,
    text::{excerpt_of, printable},
};

/// How much of the other side's reason for ending the link is shown.
const LONGEST_FAULT: usize = 120;

pub struct Link {
    connection: Connection,
    role: Role,
    /// For a host, this holds the address that is bound, which may be `*`.
    invitation: Invitation,
    /// Where a guest can reach this host, the likeliest address first.
    addresses: Vec<Address>,
    /// Why the last stranger was turned away, so that a flood of them is told once.
    last_stranger: Option<String>,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

/// What a front end can ask.
impl Link {
    pub fn state(&self) -> &LinkState {
        &self.connection.state
    }

    pub fn is_up(&self) -> bool {
        self.connection.state == LinkState::Up
    }

    /// Whether there is a game to show. Until there is, this side waits in the lobby.
    pub fn has_met(&self) -> bool {
        self.connection.has_met
    }

    /// Whether something done here is still on its way to the host.
    pub fn is_sending(&self) -> bool {
        matches!(&self.role, Role::Guest(guest) if guest.has_requests())
    }

    /// What a host sends to its friend, once it listens.
    pub fn invitation(&self) -> Option<Invitation> {
        let address = self.addresses.first()?.clone();
        Some(Invitation { address, code: self.invitation.code })
    }

    pub fn addresses(&self) -> &[Address] {
        &self.addresses
    }

    /// The move that a guest has made in the present position, until the host confirms it.
    pub fn unsent_move(&self, referee: &Referee) -> Option<Cell> {
        match &self.role {
            Role::Host(_) => None,
            Role::Guest(guest) => guest.unsent_move(referee),
        }
    }

    /// Whether the game is over here, and the friend may not know.
    pub fn is_end_undelivered(&self, referee: &Referee) -> bool {
        let may_not_know = match &self.role {
            Role::Host(host) => !host.guest_knows_end,
            Role::Guest(guest) => guest.has_resigned_alone,
        };
        referee.is_over() && may_not_know
    }

    /// Whether there is no reason to stay for the friend to learn how a finished game ended.
    pub fn is_settled(&self) -> bool {
        match (&self.connection.state, &self.role) {
            (LinkState::Left | LinkState::Failed(_), _) => true,
            (_, Role::Host(host)) => host.guest_knows_end,
            (_, Role::Guest(guest)) => guest.has_noticed_end && !guest.has_requests(),
        }
    }
}

/// What the game's session drives.
impl Link {
    /// Starts to listen or to dial, if the referee's game is with a friend.
    pub fn open(referee: &Referee, has_met: bool, services: &Services) -> Option<Link> {
        if !referee.setup().has_friend() {
            return None;
        }
        let Contact { hosts, invitation, .. } = referee.record().contact.clone()?;
        let Services { network, workers, .. } = services;
        let (role, endpoint) = if hosts {
            (Role::Host(Host::default()), network.host(invitation.clone(), workers))
        } else {
            (Role::Guest(Guest::new(referee)), network.join(invitation.clone(), has_met, workers))
        };
        let connection = Connection::new(endpoint, has_met);
        Some(Link { connection, role, invitation, addresses: Vec::new(), last_stranger: None })
    }

    /// Takes an act from this machine. A host carries it out, and a guest asks for it.
    pub fn submit(
        &mut self,
        by: Mark,
        act: Act,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), Refusal> {
        match &mut self.role {
            Role::Host(host) => host.apply(by, act, referee, now),
            Role::Guest(guest) => {
                if guest.has_requests() && !matches!(act, Act::Resign | Act::Flag) {
                    return Err(Refusal::Sending);
                }
                referee.check(by, act)?;
                guest.request(act, referee);
                self.connection.is_unsaved = true;
                Ok(())
            }
        }
    }

    /// Whether the time of `side` is kept on this machine.
    pub fn keeps_time_of(&self, side: Mark, referee: &Referee) -> bool {
        if self.connection.has_own_clocks {
            referee.is_here(side)
        } else {
            matches!(self.role, Role::Host(_))
        }
    }

    /// What the record keeps, so that the game can go on after a restart.
    pub fn contact(&self, referee: &Referee) -> Contact {
        Contact {
            hosts: matches!(self.role, Role::Host(_)),
            invitation: self.invitation.clone(),
            wins: referee.earlier_score().wins,
            draws: referee.earlier_score().draws,
            untold: self.is_end_undelivered(referee),
            unsent: self.unsent_move(referee).map(|cell| referee.board().cell_name(cell)),
        }
    }

    /// Whether the record needs saving for the link's sake. Asking clears the answer.
    pub fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.connection.is_unsaved)
    }

    /// Sends all that the friend is owed.
    pub fn send_due(&mut self, referee: &mut Referee, now: Instant) {
        match &mut self.role {
            Role::Host(host) => host.send_due(&self.connection, referee, now),
            Role::Guest(guest) => guest.send_due(&self.connection, referee, now),
        }
    }

    /// Takes one piece of news from the network, and returns false if there was none.
    pub fn receive(&mut self, referee: &mut Referee, now: Instant) -> bool {
        let Some(news) = self.connection.endpoint.as_ref().and_then(Endpoint::take) else {
            return false;
        };
        if let Err(fault) = self.take_news(news, referee, now) {
            self.connection.send(&Message::Bye { fault: Some(fault.clone()) });
            self.give_up(format!("the link was ended: {}", printable(&fault)), referee);
        }
        true
    }

    /// An error is the other side's fault, and ends the link.
    fn take_news(
        &mut self,
        news: EndpointEvent,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        match news {
            EndpointEvent::Listening(listening) => {
                self.invitation.address = listening.bound;
                self.addresses = listening.addresses;
                referee.announce(Event::Listening);
            }
            EndpointEvent::Up(channel) => self.change_channel(channel, referee, now),
            EndpointEvent::Message(number, bytes) if self.connection.is_current(number) => {
                let message =
                    serde_json::from_slice(&bytes).map_err(|_| "a message was malformed")?;
                self.take_message(message, referee, now)?;
            }
            EndpointEvent::Down(number, fault) if self.connection.is_current(number) => {
                if let Some(fault) = fault {
                    return Err(fault);
                }
                self.connection.channel = None;
                self.connection.set_state(LinkState::Down, referee);
            }
            // These come from a channel that has been replaced.
            EndpointEvent::Message(..) | EndpointEvent::Down(..) => {}
            EndpointEvent::Stranger(why) => {
                if self.connection.channel.is_none() && self.last_stranger.as_ref() != Some(&why) {
                    referee.announce(Event::Notice(format!("Turned away: {why}.")));
                    self.last_stranger = Some(why);
                }
            }
            EndpointEvent::Failed(why) => {
                self.connection.set_state(LinkState::Failed(why), referee)
            }
        }
        Ok(())
    }

    fn change_channel(&mut self, channel: Channel, referee: &Referee, now: Instant) {
        let fault = Some("the game was joined from elsewhere".to_owned());
        self.connection.send(&Message::Bye { fault });
        self.connection.channel = Some(channel);
        self.connection.is_greeted = false;
        if let Role::Guest(guest) = &mut self.role {
            guest.say_hello(&self.connection, referee, now);
        }
    }

    fn take_message(
        &mut self,
        message: Message,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        let connection = &mut self.connection;
        let is_first = !connection.is_greeted;
        connection.is_greeted = true;
        match (message, &mut self.role) {
            (Message::Bye { fault: Some(fault) }, _) => {
                let fault = excerpt_of(&fault, LONGEST_FAULT);
                self.give_up(format!("the other side ended the link: {fault}"), referee);
                Ok(())
            }
            (Message::Bye { fault: None }, _) => {
                connection.channel = None;
                connection.set_state(LinkState::Left, referee);
                Ok(())
            }
            (message, Role::Host(_)) if is_first => {
                Host::receive_first(message, connection, referee, now)
            }
            (message, Role::Host(host)) => host.receive(message, connection, referee, now),
            (message, Role::Guest(guest)) if is_first => {
                guest.receive_first(message, connection, referee)
            }
            (message, Role::Guest(guest)) => guest.receive(message, connection, referee, now),
        }
    }

    /// A host waits on, since the friend may do better next time. A guest stops dialling.
    fn give_up(&mut self, why: String, referee: &mut Referee) {
        self.connection.channel = None;
        match self.role {
            Role::Host(_) => {
                referee.announce(Event::LinkFault(why));
                self.connection.set_state(LinkState::Down, referee);
            }
            Role::Guest(_) => {
                self.connection.endpoint = None;
                self.connection.set_state(LinkState::Failed(why), referee);
            }
        }
    }
}

//! A friend on another machine, as a player.
//!
//! The host puts every act in order: the guest asks for its own, and carries one out
//! only when the host says that it was done. Each side's referee checks them all.
//!
//! Each side keeps its own time and tells the other, so neither pays for a stall or a slow link.

mod guest;
mod host;
mod message;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, time::Instant};

use self::message::{Message, Stamp};
use super::{Act, Event, Referee, Services, player::Player};
use crate::{
    game::{Cell, Mark, Notation},
    net::{Address, Channel, Endpoint, Invitation, News},
    store::Contact,
    store::Record,
    text::{excerpt_of, listed, printable},
};

/// What the referee and the front ends know of the link.
#[derive(Debug, Default)]
pub struct Link {
    pub state: LinkState,
    /// Whether the game has begun: the two sides have met, now or before.
    pub has_met: bool,
    /// The host's, once it listens.
    pub invitation: Option<Invitation>,
    addresses: Vec<Address>,
    /// For the host: what has been done, and is yet to be told.
    pub(super) deeds: Vec<(Mark, Act)>,
    /// For the guest: what has been asked for here, and is yet to be done.
    wanted: VecDeque<(Act, Stamp)>,
    /// Whether the guest is known to have the end of the game.
    is_end_seen: bool,
    /// Whether the guest has resigned while the host was away, and has not met them since.
    has_resigned_alone: bool,
    /// Whether each side keeps its own time.
    pub(super) has_own_clocks: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LinkState {
    #[default]
    Down,
    Up,
    /// The friend has quit, and may come back.
    Left,
    /// It will not mend by itself.
    Failed(String),
}

pub struct Friend {
    // The channel goes first, so that its last words get out.
    channel: Option<Channel>,
    endpoint: Option<Endpoint>,
    hosts: bool,
    /// Whether the first message on this channel has come.
    is_greeted: bool,
    /// How many of the guest's requests have gone out on this channel.
    sent: usize,
    /// Whether the guest has had the game since it started, and so knows all of its own moves.
    is_witness: bool,
    /// The last stranger told of, so that a flood of them is told once.
    stranger: Option<String>,
}

impl Link {
    pub(super) fn new(record: &Record, has_met: bool) -> Link {
        let is_guest = record.contact.as_ref().is_some_and(|contact| !contact.hosts);
        Link { has_met, has_resigned_alone: is_guest && record.is_untold(), ..Link::default() }
    }

    /// The line for the friend to run, and where the host listens.
    pub fn directions(&self) -> Option<[String; 2]> {
        let addresses: Vec<String> = self.addresses.iter().map(Address::to_string).collect();
        Some([
            format!("inarow join {}", self.invitation.as_ref()?),
            format!("Listening on {}.", listed(&addresses)),
        ])
    }

    /// Whether something done here is still on its way to the host.
    pub fn is_sending(&self) -> bool {
        !self.wanted.is_empty()
    }

    fn is_wanted(&self, act: Act) -> bool {
        self.wanted.iter().any(|&(wanted, _)| wanted == act)
    }
}

impl Referee {
    /// Whether the friend has all that they need of a finished game.
    pub fn is_settled(&self) -> bool {
        self.link.as_ref().is_none_or(|link| match link.state {
            LinkState::Left | LinkState::Failed(_) => true,
            LinkState::Up | LinkState::Down => link.is_end_seen && !link.is_sending(),
        })
    }

    /// Whether the game is over here, and the friend may not know.
    pub fn is_untold(&self) -> bool {
        let Some(link) = self.link.as_ref().filter(|_| self.game().ending().is_some()) else {
            return false;
        };
        if self.is_guest() { link.has_resigned_alone } else { !link.is_end_seen }
    }

    /// Whether this side must ask the other for every act.
    pub(super) fn is_guest(&self) -> bool {
        self.link.is_some() && self.record.contact.as_ref().is_some_and(|contact| !contact.hosts)
    }

    pub(super) fn request(&mut self, act: Act, now: Instant) {
        let stamp = self.stamp();
        self.link_mut().wanted.push_back((act, stamp));
        self.follow_up(now);
        self.save(now);
    }

    /// The move that this guest has made in the position at hand, until the host confirms it.
    pub(super) fn unsent_move(&self) -> Option<Cell> {
        match self.link.as_ref()?.wanted.front()? {
            &(Act::Move(cell), at)
                if at.is_same_move(self.stamp()) && self.game().ending().is_none() =>
            {
                Some(cell)
            }
            _ => None,
        }
    }

    /// Asks again for the move that the record has as unsent.
    pub(super) fn recall_unsent_move(&mut self) {
        let name = self.record.contact.as_ref().and_then(|contact| contact.unsent.as_ref());
        let Some(cell) = name.and_then(|name| self.board().parse_cell(name).ok()) else { return };
        let (act, stamp) = (Act::Move(cell), self.stamp());
        if self.is_guest() && self.check(self.own_mark(), act).is_ok() {
            self.link_mut().wanted.push_back((act, stamp));
        }
    }

    /// What the person here can do about a friend who is away, if one is.
    pub fn while_apart(&self, notation: Notation) -> Option<String> {
        self.link.as_ref().filter(|link| link.has_met && link.state != LinkState::Up)?;
        if let Some(cell) = self.unsent_move() {
            return Some(format!(
                "Your move {} will be sent when they are back.",
                notation.cell(cell)
            ));
        }
        let advice = match self.game().ending() {
            None => "You can wait, or quit and continue later.",
            Some(_) if self.is_untold() => {
                "They learn the end when they are back: wait, or continue later."
            }
            Some(_) => return None,
        };
        Some(advice.to_owned())
    }

    /// The time that each side is known to have left, in a timed game.
    fn time_left_ms(&self, now: Instant) -> Option<[u32; 2]> {
        self.clock.map(|clock| clock.both(now).map(message::millis))
    }

    fn own_time_left_ms(&self, now: Instant) -> Option<u32> {
        self.time_left_ms(now).map(|both| both[self.own_mark().index()])
    }

    fn stamp(&self) -> Stamp {
        Stamp {
            round: self.earlier.games(),
            moves: self.game().length(),
            offer: self.offer.map(|(_, it)| it),
        }
    }

    fn own_mark(&self) -> Mark {
        self.setup().own_mark().unwrap_or(Mark::X)
    }

    fn link_mut(&mut self) -> &mut Link {
        self.link.get_or_insert_default()
    }

    fn set_link(&mut self, state: LinkState, now: Instant) {
        let link = self.link_mut();
        link.has_met |= state == LinkState::Up;
        if std::mem::replace(&mut link.state, state.clone()) != state {
            self.news.push_back(Event::Link(state));
            self.follow_up(now);
            self.save(now);
        }
    }
}

impl Friend {
    pub fn new(contact: &Contact, has_met: bool, services: &Services) -> Friend {
        let (invitation, hosts) = (contact.invitation.clone(), contact.hosts);
        let endpoint = if hosts {
            services.network.host(invitation, &services.workers)
        } else {
            services.network.join(invitation, has_met, &services.workers)
        };
        Friend {
            channel: None,
            endpoint: Some(endpoint),
            hosts,
            is_greeted: false,
            sent: 0,
            is_witness: false,
            stranger: None,
        }
    }

    fn send(&self, message: &Message) {
        self.channel
            .iter()
            .for_each(|channel| channel.send(serde_json::to_vec(message).unwrap_or_default()));
    }

    fn take(&mut self, news: News, referee: &mut Referee, now: Instant) -> Result<(), String> {
        let is_current =
            |number| self.channel.as_ref().is_some_and(|channel| channel.number == number);
        match news {
            News::Listening(listening) => {
                let Some(contact) = &mut referee.record.contact else { return Ok(()) };
                contact.invitation.address = listening.bound;
                let code = contact.invitation.code;
                let link = referee.link_mut();
                link.invitation =
                    listening.addresses.first().map(|it| Invitation { address: it.clone(), code });
                link.addresses = listening.addresses;
                referee.news.push_back(Event::Listening);
            }
            News::Up(channel) => {
                self.send(&Message::Bye {
                    fault: Some("the game was joined from elsewhere".to_owned()),
                });
                (self.channel, self.is_greeted, self.sent) = (Some(channel), false, 0);
                if !self.hosts {
                    self.send(&Message::Hello {
                        name: referee.setup().names[referee.own_mark().index()].clone(),
                        keeps_time: true,
                        left_ms: referee.own_time_left_ms(now).map(|left| (left, referee.stamp())),
                    });
                }
            }
            News::Message(number, bytes) if is_current(number) => {
                let message =
                    serde_json::from_slice(&bytes).map_err(|_| "a message was malformed")?;
                match (message, std::mem::replace(&mut self.is_greeted, true)) {
                    (Message::Bye { fault: Some(fault) }, _) => self.give_up(
                        format!("the other side ended the link: {}", excerpt_of(&fault, 120)),
                        referee,
                        now,
                    ),
                    (Message::Bye { fault: None }, _) => {
                        self.channel = None;
                        referee.set_link(LinkState::Left, now);
                    }
                    (message, is_greeted) if self.hosts => {
                        self.hear_guest(message, is_greeted, referee, now)?
                    }
                    (message, is_greeted) => self.hear_host(message, is_greeted, referee, now)?,
                }
            }
            News::Down(number, fault) if is_current(number) => {
                fault.map_or(Ok(()), Err)?;
                self.channel = None;
                referee.set_link(LinkState::Down, now);
            }
            News::Message(..) | News::Down(..) => {}
            News::Stranger(why)
                if self.channel.is_some() || self.stranger.as_ref() == Some(&why) => {}
            News::Stranger(why) => referee
                .news
                .push_back(Event::Notice(format!("Turned away: {}.", self.stranger.insert(why)))),
            News::Failed(why) => referee.set_link(LinkState::Failed(why), now),
        }
        Ok(())
    }

    /// A host waits on, since the friend may do better next time. A guest stops dialling.
    fn give_up(&mut self, why: String, referee: &mut Referee, now: Instant) {
        self.channel = None;
        if self.hosts {
            referee.news.push_back(Event::Notice(crate::text::capitalised(&why) + "."));
            referee.set_link(LinkState::Down, now);
        } else {
            self.endpoint = None;
            referee.set_link(LinkState::Failed(why), now);
        }
    }
}

impl Player for Friend {
    fn attend(&mut self, referee: &mut Referee, now: Instant) {
        loop {
            if self.hosts {
                self.tell_guest(referee, now)
            } else {
                self.ask_host(referee, now)
            }
            let news =
                self.endpoint.as_ref().filter(|_| referee.news.is_empty()).and_then(Endpoint::take);
            let Some(news) = news else { return };
            if let Err(fault) = self.take(news, referee, now) {
                self.send(&Message::Bye { fault: Some(fault.clone()) });
                self.give_up(format!("the link was ended: {}", printable(&fault)), referee, now);
            }
        }
    }
}

impl Drop for Friend {
    fn drop(&mut self) {
        self.send(&Message::Bye { fault: None });
    }
}

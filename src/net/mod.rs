//! An encrypted link between two programs that share a code. It knows nothing of games.

mod channel;
mod guest;
mod host;
mod invitation;
#[cfg(test)]
pub mod simulated;
#[cfg(test)]
mod tests;

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

pub use self::{
    channel::Channel,
    invitation::{Address, Code, Invitation},
};
use crate::{engine::Cancel, tasks::Workers};

/// How much news may wait unread before the other side has to wait too.
const BACKLOG: usize = 64;

/// Where links are made.
pub trait Network: Send + Sync {
    fn host(&self, at: Invitation, workers: &Workers) -> Endpoint;

    /// A `patient` guest does not give up if the first try fails.
    fn join(&self, invitation: Invitation, patient: bool, workers: &Workers) -> Endpoint;
}

/// The real network.
pub struct Tcp;

/// One end of a link: it listens or dials, again and again, until it is dropped.
pub struct Endpoint {
    news: Receiver<News>,
    cancel: Cancel,
}

pub enum News {
    /// Where the host listens, with the port that it got.
    Listening(host::Listening),
    /// The other side has proved that it has the code. The channel replaces any before it.
    Up(Channel),
    /// A message on the channel with this number.
    Message(u64, Vec<u8>),
    /// That channel has ended, with the other side's fault if it was one.
    Down(u64, Option<String>),
    /// Somebody was turned away, for a reason that the host should know.
    Stranger(String),
    /// This end has given up, with what to try.
    Failed(String),
}

/// How the threads of an [`Endpoint`] reach it.
#[derive(Clone)]
struct Outlet {
    news: SyncSender<News>,
    workers: Workers,
    cancel: Cancel,
}

impl Network for Tcp {
    fn host(&self, at: Invitation, workers: &Workers) -> Endpoint {
        Endpoint::new(workers, move |outlet| host::listen(&at, outlet))
    }

    fn join(&self, invitation: Invitation, patient: bool, workers: &Workers) -> Endpoint {
        Endpoint::new(workers, move |outlet| guest::dial(&invitation, patient, outlet))
    }
}

impl Endpoint {
    fn new(
        workers: &Workers,
        run: impl FnOnce(&Outlet) -> Result<(), String> + Send + 'static,
    ) -> Endpoint {
        let ((sender, news), cancel) = (mpsc::sync_channel(BACKLOG), Cancel::new());
        let outlet = Outlet { news: sender, workers: workers.clone(), cancel: cancel.clone() };
        thread::spawn(move || run(&outlet).map_err(|why| outlet.send(News::Failed(why))));
        Endpoint { news, cancel }
    }

    pub fn take(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Outlet {
    /// Says whether anyone still listens.
    fn send(&self, news: News) -> bool {
        let is_heard = self.news.send(news).is_ok();
        self.workers.wake();
        is_heard
    }
}

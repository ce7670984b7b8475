//! The way to open an endpoint, which a test can replace with a simulated network.

use super::{Endpoint, Invitation, guest, host};
use crate::tasks::Workers;

pub trait Transport: Send + Sync {
    /// Listens on the address of `invitation`, for a guest who has its code.
    fn host(&self, invitation: Invitation, workers: &Workers) -> Endpoint;

    /// Dials the host. With `retries`, the guest does not give up if the first try fails.
    fn join(&self, invitation: Invitation, retries: bool, workers: &Workers) -> Endpoint;
}

/// The real network.
pub struct Tcp;

impl Transport for Tcp {
    fn host(&self, invitation: Invitation, workers: &Workers) -> Endpoint {
        Endpoint::spawn(workers, move |sender| host::listen(&invitation, sender))
    }

    fn join(&self, invitation: Invitation, retries: bool, workers: &Workers) -> Endpoint {
        Endpoint::spawn(workers, move |sender| guest::dial(&invitation, retries, sender))
    }
}

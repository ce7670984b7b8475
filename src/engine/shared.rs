use std::sync::{Arc, Mutex, PoisonError};

use super::Engine;
use crate::game::Board;

/// An [`Engine`] that is lent to one task after another. A task that was
/// cancelled lets go at once, so the next hardly waits.
#[derive(Clone)]
pub struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub fn new(board: Board) -> SharedEngine {
        SharedEngine(Arc::new(Mutex::new(Engine::new(board))))
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

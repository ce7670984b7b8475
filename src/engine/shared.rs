//! An engine that tasks on several threads take turns to use.

use std::sync::{Arc, Mutex, PoisonError};

use super::engine::Engine;
use crate::game::Board;

/// An [`Engine`] behind a lock. A cancelled task releases the lock at once, so the next
/// task hardly waits.
#[derive(Clone)]
pub struct SharedEngine(Arc<Mutex<Engine>>);

impl SharedEngine {
    pub fn new(board: Board) -> SharedEngine {
        SharedEngine(Arc::new(Mutex::new(Engine::new(board))))
    }

    /// Waits until the engine is free, and runs `work` on it.
    pub fn with<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

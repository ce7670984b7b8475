//! The app: it turns the terminal's events into inputs, hands them to the screen or the overlay on
//! top, and draws a frame.

mod dispatch;
mod frame;
mod keyboard;
mod state;

pub use self::state::App;

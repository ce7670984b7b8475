//! The full-screen front end.
//!
//! Data goes one way: terminal event → action → referee → frame.

mod advisor;
mod app;
mod canvas;
mod context;
mod events;
mod palette;
mod picker;
mod screens;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::{io, ops::ControlFlow, sync::mpsc};

pub use self::app::Start;
use self::{
    app::App, context::Context, events::Event, palette::Depth, task::Workers, terminal::Terminal,
};
use crate::store::{Places, Settings, Themes};

/// Takes over the terminal until the player quits. It blocks while nothing happens.
pub fn run(settings: Settings, themes: Themes, places: Places, start: Start) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    // Signals are caught first, so that none can leave the terminal half set up.
    events::watch_process(&sender)?;
    let mut terminal = Terminal::open(settings.display.mouse)?;
    events::watch_input(&sender);

    let context =
        Context::new(settings, themes, &places, Depth::from_environment(), Workers::new(sender));
    let mut app = App::new(context, start);
    loop {
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        match events.recv().unwrap_or(Event::Quit) {
            Event::Suspend => terminal.suspend()?,
            Event::Continued => terminal.reclaim()?,
            Event::Failed(error) => return Err(error),
            event => {
                if app.handle(event) == ControlFlow::Break(()) {
                    return Ok(());
                }
            }
        }
    }
}

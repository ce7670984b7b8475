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
mod playfield;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::{io, ops::ControlFlow, time::Instant};

use self::{app::App, context::Context, events::Event, palette::Depth, terminal::Terminal};
pub use self::{app::Start, context::Files};
use crate::{store::Settings, tasks::Inbox};

/// Takes over the terminal until the player quits. It sleeps while nothing happens.
pub fn run(settings: Settings, files: Files, start: Start) -> io::Result<()> {
    let inbox = Inbox::new();
    let mut terminal = Terminal::open(settings.display.mouse, &inbox)?;
    let context = Context::new(settings, files, Depth::from_environment(), inbox.workers());
    let mut app = App::new(context, start);
    let result = serve(&mut app, &mut terminal, &inbox);
    app.quit(Instant::now());
    result
}

fn serve(app: &mut App, terminal: &mut Terminal, inbox: &Inbox<Event>) -> io::Result<()> {
    loop {
        app.failure().map_or(Ok(()), |why| Err(io::Error::other(why)))?;
        terminal.take_mouse(app.takes_mouse())?;
        if app.rings() {
            terminal.ring()?;
        }
        terminal.draw(|buffer| app.draw(buffer))?;
        let event = inbox.wait(app.deadline()).unwrap_or(Event::Wake);
        match event {
            Event::Suspend => terminal.suspend()?,
            Event::Stop => terminal.stop()?,
            Event::Continued => terminal.reclaim()?,
            Event::Failed(error) => return Err(error),
            _ => {}
        }
        if app.handle(event, Instant::now()) == ControlFlow::Break(()) {
            return Ok(());
        }
    }
}

//! The full-screen front end.
//!
//! Data goes one way: terminal event → action → referee → frame.

mod advisor;
mod alert;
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

use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::Instant,
};

pub use self::app::Start;
use self::{app::App, events::Event, palette::Depth, terminal::Terminal};
use crate::{
    session::Services,
    setup::AllowedEngines,
    store::{Memory, Settings, Store, Themes},
    tasks::Inbox,
};

/// All that the full screen is opened with.
pub struct Launch {
    pub settings: Settings,
    pub themes: Themes,
    pub store: Store,
    pub engines: AllowedEngines,
    pub memory: Memory,
    pub start: Start,
}

/// Takes over the terminal until the player quits. It sleeps while nothing happens.
pub fn run(launch: Launch) -> io::Result<()> {
    run_with(launch, serve)
}

fn run_with(
    launch: Launch,
    serve: impl FnOnce(&mut App, &mut Terminal, &Inbox<Event>) -> io::Result<()>,
) -> io::Result<()> {
    let inbox = Inbox::new();
    // Declared first, so dropped last: what it warns of as it closes must reach the shell's screen.
    let mut app;
    let mut terminal = Terminal::open(launch.settings.display.mouse, &inbox)?;
    let services = Services::new(inbox.workers(), &launch.store, &launch.engines);
    app = App::new(launch, services, Depth::from_environment(), Instant::now());
    let result = serve(&mut app, &mut terminal, &inbox);
    app.pause(Instant::now());
    drop(terminal);
    if let Some(line) = &app.last_words {
        writeln!(io::stdout(), "{line}")?;
    }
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
            Event::Stop => {
                app.pause(Instant::now());
                terminal.stop()?;
            }
            Event::Continued => terminal.reclaim()?,
            Event::Failed(error) => return Err(error),
            _ => {}
        }
        if app.handle(event, Instant::now()) == ControlFlow::Break(()) {
            return Ok(());
        }
    }
}

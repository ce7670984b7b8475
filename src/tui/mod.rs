//! The full-screen front end.
//!
//! Data goes one way: terminal event → input → command → session → frame.

mod advice;
mod alert;
mod app;
mod board_commands;
mod canvas;
mod column_letter;
mod command;
mod context;
mod events;
mod form;
mod input;
mod launch;
mod list_commands;
mod navigation;
mod overlay;
mod picker;
mod playfield;
mod pointer;
mod profile;
mod screen;
mod screens;
mod shortcut;
mod stack;
mod styles;
mod terminal;
#[cfg(test)]
mod tests;
mod text_editor;
mod widgets;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::Instant,
};

pub use self::launch::{Launch, Start};
use self::{app::App, events::TerminalEvent, stack::Exit, styles::ColourDepth, terminal::Terminal};
use crate::{session::Services, tasks::Inbox};

/// Takes over the terminal until the player quits. It sleeps while nothing happens.
pub fn run(launch: Launch) -> io::Result<()> {
    run_with(launch, serve)
}

fn run_with(
    launch: Launch,
    serve: impl FnOnce(&mut App, &mut Terminal, &Inbox<TerminalEvent>) -> io::Result<()>,
) -> io::Result<()> {
    let inbox = Inbox::new();
    // The app is declared before the terminal so that it is dropped after it: the warnings that
    // it prints as it closes must reach the shell's screen.
    let mut app;
    let mut terminal = Terminal::open(launch.settings.display.mouse, &inbox)?;
    let services = Services::new(inbox.workers(), &launch.store, &launch.programs);
    app = App::new(launch, services, ColourDepth::from_environment(), Instant::now());
    let result = serve(&mut app, &mut terminal, &inbox);
    app.pause(Instant::now());
    drop(terminal);
    match app.exit() {
        Some(Exit::Quit(Some(last_line))) => writeln!(io::stdout(), "{last_line}")?,
        Some(Exit::Failure(why)) => return Err(io::Error::other(why.clone())),
        Some(Exit::Quit(None)) | None => {}
    }
    result
}

/// The event loop.
fn serve(app: &mut App, terminal: &mut Terminal, inbox: &Inbox<TerminalEvent>) -> io::Result<()> {
    while app.exit().is_none() {
        terminal.set_mouse_capture(app.takes_mouse())?;
        if app.take_bell() {
            terminal.ring()?;
        }
        if let Some(text) = app.take_copy() {
            terminal.copy(&text)?;
        }
        terminal.draw(|buffer| app.draw(buffer))?;
        let event = inbox.wait(app.deadline()).unwrap_or(TerminalEvent::Wake);
        match event {
            TerminalEvent::Suspend => terminal.suspend()?,
            TerminalEvent::Stop => {
                app.pause(Instant::now());
                terminal.stop()?;
            }
            TerminalEvent::Continued => terminal.reclaim()?,
            TerminalEvent::Failed(error) => return Err(error),
            _ => {}
        }
        if app.handle(event, Instant::now()) == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}

//! Takes the terminal, and gives it back as it was however the program ends.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    panic, process,
};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{Frame, backend::CrosstermBackend};

pub struct Terminal {
    /// Never dropped: ratatui's own `Drop` panics when the terminal has closed.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
}

impl Terminal {
    pub fn open(mouse: bool) -> io::Result<Terminal> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // After a worker's panic the loop would otherwise draw on over the shell.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal =
            Terminal { screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?), mouse };
        terminal.reclaim()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.screen.draw(render).map(drop)
    }

    /// Sets every mode afresh, and makes the next frame a full redraw.
    pub fn reclaim(&mut self) -> io::Result<()> {
        // crossterm skips `enable` while it believes that raw mode is on, but a
        // shell may have changed the mode while the program was stopped.
        disable_raw_mode()?;
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // The old Windows console has no bracketed paste, and the game runs without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    /// Hands the terminal to the shell, and returns after `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.reclaim()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Every step is tried, whether or not the one before it worked.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const VICTIM: &str = "INAROW_TEST_FAULT";

    /// Runs itself again inside a pseudo-terminal, and meets each fault there.
    #[test]
    fn an_error_or_a_panic_on_any_thread_restores_the_terminal() {
        if let Ok(fault) = std::env::var(VICTIM) {
            let terminal = Terminal::open(true).unwrap();
            match fault.as_str() {
                "panic" => panic!("the fault"),
                "worker" => drop(std::thread::spawn(|| panic!("the fault")).join()),
                _ => drop(terminal),
            }
            return println!("the fault");
        }
        for fault in ["panic", "worker", "error"] {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let cooked = pty.master.get_termios();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["--nocapture", "an_error_or_a_panic_on_any_thread"]);
            command.env(VICTIM, fault);
            command.env("RUST_BACKTRACE", "0");
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut output = Vec::new();
            let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
            assert_eq!(child.wait().unwrap().success(), fault == "error");

            let mut parser = vt100::Parser::default();
            parser.process(&output);
            let screen = parser.screen();
            assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "{fault}");
            assert!(screen.contents().contains("the fault"), "{fault}");
            assert!(
                !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
            );
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            assert_eq!(pty.master.get_termios(), cooked, "{fault}");
        }
    }
}

//! Catches the signals that would end the program before its work is saved. The full screen
//! catches these and more by itself, in `tui::terminal`.

use std::{
    io,
    time::{Duration, Instant},
};

/// A signal that is repeated this long after the first ends the program, saved or not.
const GRACE: Duration = Duration::from_secs(2);

/// A request from outside to end the program, such as Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Signal(i32);

impl Signal {
    /// Ends the program as the signal would have, had it not been caught.
    pub fn terminate(self) -> ! {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(self.0);
        std::process::exit(128 + self.0)
    }
}

/// Makes Ctrl-C, a hang-up and a request to terminate call `notify`, and not end the program.
pub fn catch_termination(notify: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    let mut first_signal_at = None;
    let mut handle = move |signal: Signal| {
        let first = first_signal_at.get_or_insert_with(Instant::now);
        if first.elapsed() > GRACE {
            signal.terminate();
        }
        notify(signal);
    };
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
        std::thread::spawn(move || {
            for number in signals.forever() {
                handle(Signal(number));
            }
        });
        Ok(())
    }
    #[cfg(not(unix))]
    {
        const SIGINT: i32 = 2;
        ctrlc::set_handler(move || handle(Signal(SIGINT))).map_err(io::Error::other)
    }
}

/// Makes Ctrl-C end the program at once, even if a handler has been installed for it.
pub fn release_ctrl_c() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        std::sync::Arc::new(true.into()),
    );
}

/// Makes a write beyond `ulimit -f` fail as it would on a full disk. By default such a write
/// kills the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

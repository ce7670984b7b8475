//! Ends a child process, and whatever it has started, however inarow itself ends.

use std::process::{Child, Command};

/// Kills a process group when it is dropped, or when inarow is killed.
pub struct Watchdog(Option<Child>);

impl Watchdog {
    /// Starts a shell that leads the process group of `command`, and kills that group when the
    /// shell's input closes.
    #[cfg(unix)]
    pub fn over(command: &mut Command) -> Watchdog {
        use std::{os::unix::process::CommandExt, process::Stdio};
        let shell = Command::new("/bin/sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok();
        if let Some(shell) = &shell {
            command.process_group(shell.id().cast_signed());
        }
        Watchdog(shell)
    }

    /// Other systems have no process groups, so only the child itself is ended.
    #[cfg(not(unix))]
    pub fn over(_: &mut Command) -> Watchdog {
        Watchdog(None)
    }

    /// Kills the group now. Waiting for the shell first closes its input.
    pub fn kill_group(&mut self) {
        if let Some(mut shell) = self.0.take() {
            let _ = shell.wait();
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.kill_group();
    }
}

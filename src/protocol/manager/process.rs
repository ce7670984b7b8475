//! A child process that exchanges lines with this program, and never outlives it.

use std::{
    env,
    fmt::Display,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::Duration,
};

use crate::input::read_line;

/// How many lines may wait unread before the child blocks.
const BACKLOG: usize = 4096;

/// A running child. Each pipe has a thread, so a child that stops reading or writing blocks nobody.
pub struct Process {
    child: Child,
    /// See [`start_watchdog`].
    watchdog: Option<Child>,
    to_child: Sender<String>,
    from_child: Receiver<String>,
}

impl Process {
    /// Starts `program` in its own folder, where engines look for their settings and weights.
    pub fn start(program: &Path) -> io::Result<Process> {
        let program = locate(program).ok_or_else(|| io::Error::other("there is no such file"))?;
        let mut command = Command::new(&program);
        command.current_dir(program.parent().unwrap_or(&program));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut watchdog = start_watchdog(&mut command);
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => {
                end_watchdog(&mut watchdog);
                return Err(error);
            }
        };
        let (to_child, outgoing) = mpsc::channel();
        let (incoming, from_child) = mpsc::sync_channel(BACKLOG);
        if let (Some(stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || write_lines(outgoing, stdin));
            thread::spawn(move || read_lines(stdout, incoming));
        }
        Ok(Process { child, watchdog, to_child, from_child })
    }

    /// Queues a line for the child. If the child has gone, [`receive`](Process::receive) says so.
    pub fn send(&self, line: impl Display) {
        let _ = self.to_child.send(format!("{line}\r\n"));
    }

    pub fn receive(&self, timeout: Duration) -> Result<String, RecvTimeoutError> {
        self.from_child.recv_timeout(timeout)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        end_watchdog(&mut self.watchdog);
        let _ = self.child.wait();
    }
}

fn write_lines(lines: Receiver<String>, mut stdin: ChildStdin) -> io::Result<()> {
    for line in lines {
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

fn read_lines(stdout: ChildStdout, lines: SyncSender<String>) {
    let mut stdout = BufReader::new(AnyLineEnd(stdout));
    while let Ok(Some(line)) = read_line(&mut stdout) {
        if lines.send(line.unwrap_or_else(|bad| bad.start)).is_err() {
            return;
        }
    }
}

/// The full path of a program. A bare name is looked for on the search path.
pub fn locate(program: &Path) -> Option<PathBuf> {
    let is_bare_name = program.components().count() == 1;
    let folders = if is_bare_name { search_path() } else { vec![PathBuf::new()] };
    for folder in folders {
        let as_named = folder.join(program);
        let mut with_suffix = as_named.clone();
        with_suffix.as_mut_os_string().push(env::consts::EXE_SUFFIX);
        if let Some(found) = [with_suffix, as_named].into_iter().find(|path| path.is_file()) {
            return std::path::absolute(found).ok();
        }
    }
    None
}

/// The folders in which the system looks for a program.
fn search_path() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // Windows also looks beside the program that asks.
    if cfg!(windows)
        && let Ok(own) = env::current_exe()
    {
        folders.insert(0, own.with_file_name(""));
    }
    folders
}

/// Reads CR as LF, since the protocol lets a line end in either. CR LF gives an extra, empty line.
struct AnyLineEnd<R>(R);

impl<R: Read> Read for AnyLineEnd<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        for byte in &mut bytes[..count] {
            if *byte == b'\r' {
                *byte = b'\n';
            }
        }
        Ok(count)
    }
}

/// Starts a shell that leads the process group of `command`, and kills that group when the
/// shell's input closes. The child, and whatever the child has started, then end with this
/// program even if this program is killed.
#[cfg(unix)]
fn start_watchdog(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let watchdog = Command::new("/bin/sh")
        .args(["-c", "read line; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
        .ok()?;
    command.process_group(watchdog.id().cast_signed());
    Some(watchdog)
}

#[cfg(not(unix))]
fn start_watchdog(_: &mut Command) -> Option<Child> {
    None
}

/// Makes the watchdog kill its process group. Waiting for a child first closes its input.
fn end_watchdog(watchdog: &mut Option<Child>) {
    if let Some(watchdog) = watchdog {
        let _ = watchdog.wait();
    }
}

//! A child process that is talked to in lines, and never outlives its use.

use std::{
    env,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use crate::input::read_line;

/// How many lines may wait unread before the child has to wait too.
const BACKLOG: usize = 4096;

/// Each pipe has a thread, so a child that stops reading or writing holds nobody up.
pub struct Process {
    child: Child,
    keeper: Option<Child>,
    said: Sender<String>,
    heard: Receiver<String>,
}

impl Process {
    /// The program runs in its own folder, where engines look for their settings and weights.
    pub fn start(program: &Path) -> io::Result<Process> {
        let program = locate(program).ok_or_else(|| io::Error::other("there is no such file"))?;
        let mut command = Command::new(&program);
        command.current_dir(program.parent().unwrap_or(&program));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut keeper = keeper_of(&mut command);
        let mut child = command.spawn().inspect_err(|_| dismiss(&mut keeper))?;
        let ((said, to_say), (hears, heard)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(BACKLOG));
        if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || to_say.iter().try_for_each(|it| input.write_all(it.as_bytes())));
            thread::spawn(move || {
                let mut output = BufReader::new(AnyLineEnd(output));
                std::iter::from_fn(|| read_line(&mut output).ok()?)
                    .try_for_each(|line| hears.send(line.unwrap_or_else(|bad| bad.start)))
            });
        }
        Ok(Process { child, keeper, said, heard })
    }

    /// If the child has gone, [`hear`](Process::hear) says so.
    pub fn say(&self, line: impl std::fmt::Display) {
        let _ = self.said.send(format!("{line}\r\n"));
    }

    pub fn hear(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.heard.recv_timeout(patience)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        dismiss(&mut self.keeper);
        let _ = self.child.wait();
    }
}

/// The full path of a program. A bare name is looked for on the search path.
pub fn locate(program: &Path) -> Option<PathBuf> {
    let mut folders = vec![PathBuf::new()];
    if program.components().count() == 1 {
        folders = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        // Windows also looks beside the program that asks.
        if cfg!(windows)
            && let Ok(own) = env::current_exe()
        {
            folders.insert(0, own.with_file_name(""));
        }
    }
    let candidates = folders.into_iter().flat_map(|folder| {
        let mut with_suffix = folder.join(program).into_os_string();
        with_suffix.push(env::consts::EXE_SUFFIX);
        [with_suffix.into(), folder.join(program)]
    });
    std::path::absolute(candidates.into_iter().find(|path: &PathBuf| path.is_file())?).ok()
}

/// Reads CR as LF, since the protocol lets a line end in either. CR LF gives an empty line more.
struct AnyLineEnd<R>(R);

impl<R: Read> Read for AnyLineEnd<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        for byte in bytes[..count].iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
        Ok(count)
    }
}

/// Starts a shell that leads the process group of `command`, and kills that group
/// when its input closes. So the child, and whatever it has started, end with this
/// program even if this program is killed.
#[cfg(unix)]
fn keeper_of(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let keeper = Command::new("/bin/sh")
        .args(["-c", "read line; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
        .ok()?;
    command.process_group(keeper.id().cast_signed());
    Some(keeper)
}

#[cfg(not(unix))]
fn keeper_of(_: &mut Command) -> Option<Child> {
    None
}

/// Waiting for a child closes its input.
fn dismiss(keeper: &mut Option<Child>) {
    keeper.iter_mut().for_each(|keeper| drop(keeper.wait()));
}

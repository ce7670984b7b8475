use std::{
    io::{Read, Write},
    num::NonZeroU16,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Home, home::split};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// A program in a pseudo-terminal, and the screen that it has drawn.
pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    reader: JoinHandle<()>,
    parser: vt100::Parser,
    process: Process,
    /// Every byte that the program has written.
    pub raw: Vec<u8>,
}

/// Ends its program when a test is done with it.
pub struct Process(Box<dyn Child + Send + Sync>);

impl Home {
    pub fn builder(&self, program: impl AsRef<std::ffi::OsStr>, args: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(split(args));
        command.cwd(self.path(""));
        self.variables().into_iter().for_each(|(name, value)| command.env(name, value));
        command
    }

    /// Starts the program in an 80×24 terminal.
    pub fn open(&self, args: &str) -> Pty {
        Pty::spawn(self.builder(&self.program, args), 80, 24)
    }
}

impl Pty {
    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Pty {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let process = Process(pair.slave.spawn_command(command).unwrap());
        let mut source = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        let reader = thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = source.read(&mut chunk) {
                if sender.send(chunk[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let mut pty = Pty {
            master: pair.master,
            keyboard,
            output,
            reader,
            parser: Default::default(),
            process,
            raw: Vec::new(),
        };
        pty.resize_screen(cols, rows);
        pty
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Pty {
        self.keyboard.write_all(keys.as_ref()).unwrap();
        self
    }

    /// The column and the row, from 1, at which `text` first stands.
    pub fn place_of(&self, text: &str) -> [usize; 2] {
        let mut rows = self.screen().rows(0, u16::MAX).zip(1..);
        rows.find_map(|(row, y)| row.find(text).map(|at| [row[..at].chars().count() + 1, y]))
            .unwrap()
    }

    pub fn click(&mut self, text: &str) -> &mut Pty {
        let [x, y] = self.place_of(text);
        self.send(format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Pty {
        self.resize_screen(cols, rows);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Tells the program of a size that the screen does not have.
    pub fn claim_size(&mut self, side: u16) -> &mut Pty {
        self.master.resize(PtySize { rows: side, cols: side, ..PtySize::default() }).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, text: &str) -> &mut Pty {
        self.until_screen(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn until_screen(
        &mut self,
        what: &str,
        is_ready: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Pty {
        while !is_ready(self.screen()) {
            assert!(
                self.read(PATIENCE),
                "{what:?} never appeared on\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// Takes in the next piece of output, if one comes in time.
    pub fn read(&mut self, patience: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&chunk);
        self.raw.extend(chunk);
        true
    }

    /// Takes in output until there is a lull.
    pub fn settle(&mut self) -> &mut Pty {
        while self.read(Duration::from_millis(300)) {}
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn id(&self) -> u32 {
        self.process.0.process_id().unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Pty {
        let id = rustix::process::Pid::from_raw(self.id() as i32).unwrap();
        rustix::process::kill_process(id, signal).unwrap();
        self
    }

    /// Waits for the program to end, and gives its exit status.
    pub fn finish(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        self.process.finish()
    }

    /// Closes the terminal under the program. `key` must make it write something.
    pub fn hang_up(mut self, key: &str) -> Process {
        self.settle();
        drop(self.output);
        self.keyboard.write_all(key.as_bytes()).unwrap();
        self.reader.join().unwrap();
        self.process
    }

    #[cfg(unix)]
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let flags = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        flags.contains("ICANON")
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// A field of `/proc/PID/status` that counts kB, such as the peak `VmHWM`.
    pub fn memory_kb(&self, field: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        status.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?.parse().ok()
    }

    fn resize_screen(&mut self, cols: u16, rows: u16) {
        let [cols, rows] = [cols, rows].map(|n| NonZeroU16::new(n).unwrap());
        self.parser.set_size(rows, cols);
    }
}

impl Process {
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(Instant::now() < deadline, "the program did not end");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

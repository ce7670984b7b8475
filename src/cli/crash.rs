//! What a panic prints.
//!
//! A panic on any thread unwinds the main one (see `tasks`), which gives the terminal back
//! and saves the work. Only then can the report be read, so it is kept until then.

use std::{
    backtrace::Backtrace,
    env,
    panic::{self, PanicHookInfo},
    sync::mpsc::{self, Receiver},
};

/// How many of the program's own functions are listed.
const CALLS: usize = 12;

type PanicHook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// Takes note of panics, in place of printing them.
pub struct PanicWatch {
    reports: Receiver<String>,
    former_hook: PanicHook,
}

impl PanicWatch {
    pub fn start() -> PanicWatch {
        let (sender, reports) = mpsc::channel();
        let former_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| drop(sender.send(report(panic)))));
        PanicWatch { reports, former_hook }
    }

    /// The report of the first panic, if there has been one.
    pub fn finish(self) -> Option<String> {
        panic::set_hook(self.former_hook);
        self.reports.try_recv().ok()
    }
}

fn report(panic: &PanicHookInfo<'_>) -> String {
    let window = crossterm::terminal::size()
        .map_or("none".to_owned(), |(cols, rows)| format!("{cols}x{rows}"));
    let trace = Backtrace::force_capture().to_string();
    let functions = trace.lines().filter_map(|line| Some(line.split_once(": ")?.1));
    let own = functions.filter(|name| name.contains("inarow::") && !name.contains("::crash::"));
    let calls: String = own.take(CALLS).map(|name| format!("\n  {name}")).collect();
    format!(
        "inarow has crashed, through a fault of its own. Your games and studies are under Study, \
         unless a line above says otherwise.\n\
         Please report it, with what you did last and these lines:\n\n\
         version: {} on {} {}\n\
         command: {}\n\
         terminal: TERM={}, window {window}\n\
         {panic}{calls}",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        command(env::args_os().map(|arg| arg.to_string_lossy().into_owned())),
        env::var("TERM").unwrap_or_default(),
    )
}

/// The command line, without what follows `join`, since an invitation is a secret.
fn command(args: impl Iterator<Item = String>) -> String {
    let mut words = vec!["inarow".to_owned()];
    for arg in args.skip(1) {
        words.push(arg);
        if words.last().is_some_and(|word| word == "join") {
            break;
        }
    }
    words.join(" ")
}

#[test]
fn a_report_never_holds_an_invitation() {
    let args = ["/bin/inarow", "--plain", "join", "127.0.0.1:7373/7K3M-9XQ2-4TDA-H8WE"];
    assert_eq!(command(args.into_iter().map(String::from)), "inarow --plain join");
}

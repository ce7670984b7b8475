//! A panic in a real terminal. The test runs itself again inside one, and meets each fault there.

use std::{env, io::Read, process::ExitCode};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;
use crate::{
    cli,
    store::Store,
    tui::{run_with, serve},
};

const FAULT: &str = "INAROW_TEST_FAULT";

/// Plays a move in a study, and then meets `fault`.
fn victim(fault: &str) -> ExitCode {
    cli::run_and_shut_down(|disk| {
        let home = env::current_dir()?;
        let record = Record::new(testing::setup("3x3", "human", "human"), testing::game("3x3", ""));
        let launch = Launch {
            store: Store::new(&testing::places(&home), disk.clone()),
            ..launch(&home, "", Start::Study(Box::new(StudyStart::of(record))))
        };
        Ok(run_with(launch, |app, terminal, inbox| {
            terminal.draw(|buffer| app.draw(buffer))?;
            let _ = app.handle(TerminalEvent::Key("enter".parse().unwrap(), None), Instant::now());
            let _task = match fault {
                "panic" => panic!("the fault"),
                "worker" => inbox.workers().spawn::<()>(|_| panic!("the fault")),
                _ => return Err(std::io::Error::other("the fault")),
            };
            serve(app, terminal, inbox)
        })?)
    })
}

#[test]
fn an_error_or_a_panic_on_any_thread_restores_the_terminal_and_keeps_the_study() {
    if let Ok(fault) = env::var(FAULT) {
        let ended = victim(&fault);
        return println!("status {:?}", (0..=255).find(|&it| ExitCode::from(it) == ended));
    }
    for (fault, status) in [("panic", 101), ("worker", 101), ("error", 1)] {
        let (home, pty) =
            (TempDir::new().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
        let cooked = pty.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "an_error_or_a_panic_on_any_thread"]);
        command.env(FAULT, fault);
        command.cwd(home.path());
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        child.wait().unwrap();

        let mut parser = vt100::Parser::default();
        parser.set_size(100.try_into().unwrap(), 200.try_into().unwrap());
        parser.process(&output);
        let (screen, told) = (parser.screen(), parser.screen().contents());
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "{fault}");
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), cooked, "{fault}");

        let report = [env!("CARGO_PKG_VERSION"), "window 80x24", "crash.rs:", "Please report"];
        assert!(
            told.contains("the fault") && told.contains(&format!("status Some({status})")),
            "{told}"
        );
        assert!(fault == "error" || report.iter().all(|part| told.contains(part)), "{told}");
        let studies = Vec::from_iter(testing::store_in(home.path()).studies().newest_first());
        assert!(matches!(&studies[..], [Ok(study)] if study.record.game.length() == 1), "{fault}");
    }
}

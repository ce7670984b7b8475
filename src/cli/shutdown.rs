//! The end of the program, however its command ends: the last saves, and the exit status.

use std::{
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
    time::Duration,
};

use super::{Failure, crash, warn};
use crate::{plain::to_stderr, signals, store::Disk};

/// How long the last saves may take before the user is told of the wait.
const QUIET_WAIT: Duration = Duration::from_secs(2);
/// The status that Rust gives a panic.
const CRASHED: u8 = 101;

/// Runs `command`, and then waits for all that it has asked the disk to save.
pub fn run_and_shut_down(command: impl FnOnce(&Disk) -> Result<(), Failure>) -> ExitCode {
    signals::survive_file_size_limit();
    let watch = crash::PanicWatch::start();
    let disk = Disk::new(warn);
    let result = panic::catch_unwind(AssertUnwindSafe(|| command(&disk)));
    await_saves(&disk, QUIET_WAIT);
    let report = watch.finish();
    let (Ok(result), None) = (result, &report) else {
        report.unwrap_or_default().lines().for_each(to_stderr);
        return ExitCode::from(CRASHED);
    };
    match result.map_or_else(Failure::report, |()| 0) {
        0 if disk.has_failed_a_study() => ExitCode::FAILURE,
        status => ExitCode::from(status),
    }
}

/// Waits for every save, however slow the disk. Only the user can give up, with Ctrl-C.
fn await_saves(disk: &Disk, quiet_wait: Duration) {
    if !disk.flush(quiet_wait) {
        signals::release_ctrl_c();
        warn("still saving. Ctrl-C gives up, and loses what is not saved yet");
        disk.flush(Duration::MAX);
    }
}

#[test]
fn a_slow_save_is_waited_for() {
    let (disk, (sender, saved)) = (Disk::new(drop), std::sync::mpsc::channel());
    disk.write(crate::store::SaveSubject::Study, move || {
        std::thread::sleep(Duration::from_millis(200));
        sender.send(()).map_err(std::io::Error::other)
    });
    await_saves(&disk, Duration::ZERO);
    assert_eq!(saved.try_recv(), Ok(()));
}

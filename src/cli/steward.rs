//! Looks after a run of games for the user: the progress bar, the log, and word of each forfeit.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Environment, warn};
use crate::{
    arena::PlayedGame,
    game::{Mark, Notation},
    plain::to_stderr,
    setup::Seat,
    store::{Fault, FileError, Record},
    text::printable,
};

/// A file that conversations with programs are added to.
pub struct LogFile {
    path: PathBuf,
    file: File,
}

impl LogFile {
    pub fn open(path: Option<&Path>) -> Result<Option<LogFile>, FileError> {
        let Some(path) = path else { return Ok(None) };
        match File::options().create(true).append(true).open(path) {
            Ok(file) => Ok(Some(LogFile { path: path.to_owned(), file })),
            Err(error) => {
                Err(Fault::anywhere(format!("the log cannot be written: {error}")).in_file(path))
            }
        }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let with_path = |error| io::Error::other(format!("{}: {error}", self.path.display()));
        self.file.write_all(text.as_bytes()).map_err(with_path)
    }
}

/// A progress bar over so many `things`, which draws on stderr if that is a terminal.
pub fn progress_bar(count: usize, things: &str, environment: &Environment) -> ProgressBar {
    let template = format!("[{{bar:40}}] {{pos}}/{{len}} {things}, {{eta}} left");
    match ProgressStyle::with_template(&template) {
        Ok(style) if !environment.no_escapes => {
            ProgressBar::new(count as u64).with_style(style.progress_chars("=> "))
        }
        _ => ProgressBar::hidden(),
    }
}

pub struct Steward {
    pub progress: ProgressBar,
    log: Option<LogFile>,
    /// The seats that have forfeited, or played a forbidden move. Only a seat's first forfeit is told in full.
    forfeiters: BTreeSet<Seat>,
    /// Whether its later forfeits get a line each.
    tells_every_forfeit: bool,
}

impl Steward {
    pub fn new(progress: ProgressBar, log: Option<LogFile>, tells_every_forfeit: bool) -> Steward {
        Steward { progress, log, forfeiters: BTreeSet::new(), tells_every_forfeit }
    }

    /// Takes in a finished game, which messages call `name`.
    pub fn note(&mut self, name: &str, game: &PlayedGame) -> io::Result<()> {
        if let Some(log) = &mut self.log {
            log.write(&log_entry(name, game))?;
        }
        if let Some((seat, forfeit)) = game.forfeiter() {
            let is_first = self.forfeiters.insert(seat.clone());
            self.progress.suspend(|| {
                if is_first || self.tells_every_forfeit {
                    warn(format!("{name}: {seat} forfeits: {}", forfeit.reason));
                }
                if is_first {
                    forfeit.details().iter().for_each(|line| to_stderr(&format!("  {line}")));
                }
            });
        }
        if let Some(foul) = foul_in(game)
            && (self.forfeiters.insert(game.record.setup.seat(Mark::X).clone())
                || self.tells_every_forfeit)
        {
            self.progress.suspend(|| warn(format!("{name}: {foul}")));
        }
        self.progress.inc(1);
        Ok(())
    }
}

impl Drop for Steward {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}

fn log_entry(name: &str, game: &PlayedGame) -> String {
    let setup = &game.record.setup;
    // The log's lines go by the marks that the seats had before any swap.
    let [x, o] = Mark::BOTH.map(|mark| setup.seat(setup.opening.present_seat(mark)));
    let heading = printable(&format!("{name} on {}: X is {x}, O is {o}", setup.board));
    let result = match game.forfeiter() {
        Some((seat, forfeit)) => printable(&format!("{seat} forfeits: {}", forfeit.reason)),
        None => foul_in(game).unwrap_or_else(|| game.outcome().to_string()),
    };
    format!("{heading}\n{}{result}\n\n", game.log)
}

/// Who has lost `game` by a forbidden move, and why it is forbidden.
fn foul_in(game: &PlayedGame) -> Option<String> {
    let Record { setup, game, .. } = &game.record;
    let (why, _) = Notation::numbers(setup.board).losing_foul(game)?;
    Some(printable(&format!("{} loses: {why}", setup.seat(Mark::X))))
}

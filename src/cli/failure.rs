//! How the program ends when a command does not finish.

use std::{fmt::Display, io};

use crate::{
    engine::Halt,
    plain::{Stop, to_stderr, warn},
    store::FileError,
};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Usage(clap::Error),
    /// A value that does not suit the others, such as an illegal move list.
    #[error("{0}")]
    BadInput(String),
    /// There is no saved game to do it with.
    #[error("{0}")]
    NoGame(&'static str),
    /// Bad input was named as it was met, and the rest was done.
    #[error("some of the input was refused")]
    PartlyRefused,
    /// The report has said why.
    #[error("the exam was failed")]
    ExamFailed,
    #[error(transparent)]
    BadFile(#[from] FileError),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Failure {
    pub fn bad_input(error: impl Display) -> Failure {
        Failure::BadInput(error.to_string())
    }

    /// Says what went wrong, and gives the exit status.
    pub fn report(self) -> u8 {
        match &self {
            Failure::Stopped(Stop::Quit) => return 0,
            Failure::Stopped(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return 0;
            }
            Failure::Stopped(Stop::Signal(signal)) => signal.terminate(),
            Failure::Usage(usage) => usage.to_string().lines().for_each(to_stderr),
            Failure::PartlyRefused | Failure::ExamFailed => {}
            _ => warn(&self),
        }
        if matches!(self, Failure::Stopped(_) | Failure::NoGame(_) | Failure::ExamFailed) {
            1
        } else {
            2
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Stopped(Stop::Io(error))
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Failure::Stopped(halt.into())
    }
}

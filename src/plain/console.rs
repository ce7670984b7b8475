//! Standard input and output, as questions and answers.

use std::{
    cell::{Cell, OnceCell},
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Sender},
    thread,
    time::Instant,
};

use crate::{
    engine::Halt,
    game::{Board, Notation},
    input::{LineResult, read_line},
    signals::{self, Signal},
    store::Coordinates,
    tasks::Inbox,
    text::{self, Glyphs},
};

/// Why a conversation ended before its game did.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the player quit")]
    Quit,
    #[error("the input ended before the game did")]
    InputEnded,
    #[error("the program was told to end")]
    Signal(Signal),
    #[error("{0}")]
    Link(String),
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What comes to a console from outside.
pub enum ConsoleInput {
    Line(LineResult),
    Signal(Signal),
}

/// Input is read on a thread, so that a game can wait for other things too, and
/// only on request, so that what a script has sent ahead waits for its question.
/// After the first request there may be work to lose, so from then on Ctrl-C becomes input too.
pub struct Console {
    glyphs: Glyphs,
    pub coordinates: Coordinates,
    /// Whether the player listens, and has no use for a grid.
    pub is_spoken: bool,
    /// Whether a person is typing at a terminal, which itself ends the line of each answer.
    pub is_live: bool,
    pub inbox: Inbox<ConsoleInput>,
    /// A line that came during a [`sleep`](Console::sleep).
    early: Cell<Option<ConsoleInput>>,
    reader: OnceCell<Sender<()>>,
    is_listening: Cell<bool>,
    /// Whether a question stands on the last line, unanswered.
    is_asking: Cell<bool>,
}

impl Console {
    pub fn new(glyphs: Glyphs, coordinates: Coordinates, is_spoken: bool) -> Console {
        Console {
            glyphs,
            coordinates,
            is_spoken,
            is_live: io::stdin().is_terminal() && io::stdout().is_terminal(),
            inbox: Inbox::new(),
            early: Cell::new(None),
            reader: OnceCell::new(),
            is_listening: Cell::new(false),
            is_asking: Cell::new(false),
        }
    }

    pub fn notation(&self, board: Board) -> Notation {
        self.coordinates.notation(board)
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        let gap = if self.is_asking.take() { "\n" } else { "" };
        self.write(format!("{gap}{line}\n"))
    }

    /// Says several sentences. A listener gets each on a line of its own.
    pub fn say_paragraph(&self, text: &str) -> io::Result<()> {
        if self.is_spoken { self.say(text.replace(". ", ".\n")) } else { self.say(text) }
    }

    /// Says why something was not done.
    pub fn refuse(&self, reason: impl Display) -> io::Result<()> {
        self.say(format!("{reason}."))
    }

    pub fn ring(&self) -> io::Result<()> {
        self.write("\x07".to_owned())
    }

    /// Has the next line sent to the inbox.
    pub fn listen(&self) {
        let reader = self.reader.get_or_init(|| self.start_reader());
        if !self.is_listening.replace(true) {
            let _ = reader.send(());
        }
    }

    /// Starts the thread that reads a line for each request, and turns signals into input.
    fn start_reader(&self) -> Sender<()> {
        let (sender, requests) = mpsc::channel();
        let post = self.inbox.post();
        thread::spawn(move || {
            for () in requests {
                if !post.send(ConsoleInput::Line(read_line(&mut io::stdin().lock()))) {
                    return;
                }
            }
        });
        let post = self.inbox.post();
        let forward = move |signal| _ = post.send(ConsoleInput::Signal(signal));
        if let Err(error) = signals::catch_termination(forward) {
            warn(format!("Ctrl-C will not save your work: {error}"));
        }
        sender
    }

    /// Puts a question, unless one stands already.
    pub fn prompt(&self, question: &str) -> io::Result<()> {
        if !self.is_asking.replace(true) {
            self.write(format!("{question} "))?;
        }
        Ok(())
    }

    /// The text of a line from the inbox, or else what is wrong with it. The word
    /// `quit` answers every question.
    pub fn answer(&self, input: ConsoleInput) -> Result<Result<String, String>, Stop> {
        self.is_listening.set(false);
        let line = match input {
            ConsoleInput::Line(reading) => reading?,
            ConsoleInput::Signal(signal) => return Err(self.interrupted(signal)),
        };
        if self.is_asking.take() && (line.is_none() || !self.is_live) {
            self.say("")?;
        }
        match line.ok_or(Stop::InputEnded)? {
            Ok(line) if matches!(line.to_lowercase().as_str(), "quit" | "q") => Err(Stop::Quit),
            line => Ok(line.map_err(|bad| format!("Sorry, {bad}"))),
        }
    }

    /// Waits for a task to report or for `deadline`, and returns true if a line came
    /// instead. That line answers the next question.
    pub fn sleep(&self, deadline: Option<Instant>) -> Result<bool, Stop> {
        match self.inbox.wait(deadline) {
            Some(ConsoleInput::Signal(signal)) => Err(self.interrupted(signal)),
            Some(line) => {
                self.early.set(Some(line));
                Ok(true)
            }
            None => Ok(false),
        }
    }

    /// Asks until `read` accepts the answer, and says each time why it did not.
    pub fn ask<T>(
        &self,
        question: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            if let Some(answer) = self.ask_until(question, None, &mut read)? {
                return Ok(answer);
            }
        }
    }

    /// Like [`ask`](Console::ask), but returns `None` once `deadline` has come.
    pub fn ask_until<T>(
        &self,
        question: &str,
        deadline: Option<Instant>,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Stop> {
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let line = match self.early.take() {
                Some(input) => match self.answer(input)? {
                    Ok(line) if line.is_empty() => continue,
                    line => line,
                },
                None => {
                    self.prompt(question)?;
                    self.listen();
                    let Some(input) = self.inbox.wait(deadline) else { continue };
                    self.answer(input)?
                }
            };
            match line.and_then(|line| read(&line)) {
                Ok(answer) => return Ok(Some(answer)),
                Err(reason) => self.refuse(reason)?,
            }
        }
        Ok(None)
    }

    /// Asks for one of two words, or its first letter. It returns true for the first word.
    pub fn choose(&self, question: &str, [first, second]: [&str; 2]) -> Result<bool, Stop> {
        self.ask(question, |answer| {
            let is = |word: &str| [word, &word[..1]].contains(&answer.to_lowercase().as_str());
            if is(first) || is(second) {
                Ok(is(first))
            } else {
                Err(format!("Please answer {} or {}", &first[..1], &second[..1]))
            }
        })
    }

    /// Ends the line of a question that will get no answer. The terminal may be gone,
    /// so a failure to write is ignored.
    fn interrupted(&self, signal: Signal) -> Stop {
        if self.is_asking.take() {
            let _ = self.say("");
        }
        Stop::Signal(signal)
    }

    fn write(&self, text: String) -> io::Result<()> {
        // A screen reader makes little of these signs.
        let text =
            if self.is_spoken { text.replace('×', " by ").replace('–', " to ") } else { text };
        let mut output = io::stdout().lock();
        output.write_all(self.glyphs.text(&text).as_bytes())?;
        output.flush()
    }
}

pub fn warn(message: impl Display) {
    to_stderr(&format!("inarow: {message}"));
}

/// Unlike `eprintln!`, this does not panic once the terminal is gone.
pub fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", Glyphs::from_environment().text(&text::printable(line)));
}

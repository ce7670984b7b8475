use std::{
    cell::{Cell, OnceCell},
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Sender},
    thread,
};

use crate::{
    engine::Halt,
    input::{Reading, read_line},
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
    #[error("{0}")]
    Link(String),
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Standard input and output, as questions and answers.
///
/// Input is read on a thread, so that a game can wait for other things too, and
/// only on request, so that what a script has sent ahead waits for its question.
pub struct Console {
    glyphs: Glyphs,
    /// Whether the player listens, and has no use for a grid.
    pub is_spoken: bool,
    /// Whether a person is typing, so that the terminal ends the line of each answer.
    pub is_live: bool,
    pub inbox: Inbox<Reading>,
    reader: OnceCell<Sender<()>>,
    is_listening: Cell<bool>,
    /// Whether a question stands on the last line, unanswered.
    is_asking: Cell<bool>,
}

impl Console {
    pub fn new(glyphs: Glyphs, is_spoken: bool) -> Console {
        Console {
            glyphs,
            is_spoken,
            is_live: io::stdin().is_terminal() && io::stdout().is_terminal(),
            inbox: Inbox::new(),
            reader: OnceCell::new(),
            is_listening: Cell::new(false),
            is_asking: Cell::new(false),
        }
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        let gap = if self.is_asking.take() { "\n" } else { "" };
        self.write(format!("{gap}{line}\n"))
    }

    pub fn ring(&self, is_wanted: bool) -> io::Result<()> {
        self.write(if is_wanted { "\x07" } else { "" }.to_owned())
    }

    /// Has the next line sent to the inbox.
    pub fn listen(&self) {
        let reader = self.reader.get_or_init(|| {
            let ((sender, requests), post) = (mpsc::channel(), self.inbox.post());
            thread::spawn(move || {
                requests.iter().all(|()| post.send(read_line(&mut io::stdin().lock())))
            });
            sender
        });
        if !self.is_listening.replace(true) {
            let _ = reader.send(());
        }
    }

    /// Puts a question, unless it stands already.
    pub fn prompt(&self, question: &str) -> io::Result<()> {
        if !self.is_asking.replace(true) {
            self.write(format!("{question} "))?;
        }
        Ok(())
    }

    /// The text of a line from the inbox, or else what is wrong with it. The word
    /// `quit` answers every question.
    pub fn answer(&self, reading: Reading) -> Result<Result<String, String>, Stop> {
        self.is_listening.set(false);
        let line = reading?;
        if self.is_asking.take() && (line.is_none() || !self.is_live) {
            self.say("")?;
        }
        match line.ok_or(Stop::InputEnded)? {
            Ok(line) if matches!(line.to_lowercase().as_str(), "quit" | "q") => Err(Stop::Quit),
            line => Ok(line.map_err(|bad| format!("Sorry, {bad}"))),
        }
    }

    /// Asks until `read` accepts the answer, and says each time why it did not.
    pub fn ask<T>(
        &self,
        question: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            self.prompt(question)?;
            self.listen();
            let Some(reading) = self.inbox.wait(None) else { continue };
            match self.answer(reading)?.and_then(|line| read(&line)) {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.say(format!("{reason}."))?,
            }
        }
    }

    /// Asks for one of two words, or its first letter. The first word is `true`.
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

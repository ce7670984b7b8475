//! `master` as a brain in the Gomocup protocol, for gomoku interfaces and
//! tournament managers: <https://plastovicka.github.io/protocl2en.htm>.

mod allowance;
mod brain;
mod stones;
#[cfg(test)]
mod tests;
mod turn;

use std::{
    collections::VecDeque,
    io::{self, BufRead, Write},
    thread,
    time::{Duration, Instant},
};

use self::{
    brain::{Brain, Reply, command},
    turn::Turn,
};
use crate::{input::read_line, tasks::Inbox};

/// A line that comes this soon after a turn has begun was sent with it, by a
/// script that does not wait for answers. It takes its place in the queue.
const SENT_AHEAD: Duration = Duration::from_millis(50);
const LONGEST_QUEUE: usize = 1024;

/// A line and when it came. The end of the input reads as `END`.
type Heard = (io::Result<String>, Instant);

struct Server {
    brain: Brain,
    inbox: Inbox<Heard>,
    /// Lines that came during a turn, and wait for its end.
    queue: VecDeque<String>,
}

/// Answers commands until `END`, or the end of the input.
pub fn serve(mut input: impl BufRead + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let mut server =
        Server { brain: Brain::default(), inbox: Inbox::new(), queue: VecDeque::new() };
    let post = server.inbox.post();
    thread::spawn(move || {
        while let Some(line) = read_line(&mut input).transpose() {
            // The command of a line that is not text can still be told.
            let line = line.map(|line| line.unwrap_or_else(|bad| bad.start));
            if !post.send((line, Instant::now())) {
                return;
            }
        }
        post.send((Ok("END".to_owned()), Instant::now()));
    });
    loop {
        let line = server.next_line()?;
        let reply = match server.brain.hear(&line) {
            Reply::Silence => continue,
            Reply::Line(reply) => Some(reply),
            Reply::Move(turn) => server.think(turn)?,
            Reply::Exit => None,
        };
        let Some(reply) = reply else { return Ok(()) };
        writeln!(output, "{reply}")?;
        output.flush()?;
    }
}

impl Server {
    fn next_line(&mut self) -> io::Result<String> {
        loop {
            if let Some(line) = self.queue.pop_front() {
                return Ok(line);
            }
            if let Some((line, _)) = self.inbox.wait(None) {
                return line;
            }
        }
    }

    /// Finds a move while it listens. There is none if the manager ends the game first.
    fn think(&mut self, turn: Turn) -> io::Result<Option<String>> {
        let began = Instant::now();
        let task = self.brain.search(turn, &self.inbox.workers());
        let mut due = None;
        let (stones, reply) = loop {
            if due.take_if(|due| Instant::now() >= *due).is_some() {
                task.hurry();
            }
            let is_full = self.queue.len() >= LONGEST_QUEUE;
            if let Some(answer) =
                task.take_within(if is_full { Duration::MAX } else { Duration::ZERO })
            {
                break answer;
            }
            let Some((line, came)) = self.inbox.wait(due) else { continue };
            let line = line?;
            // A script that is ahead by a whole turn is ahead with all that follows.
            let is_ahead = came < began + SENT_AHEAD
                || self.queue.iter().any(|line| {
                    let (word, _) = command(line);
                    ["END", "TURN", "BEGIN", "BOARD", "SWAP2BOARD", "YXNBEST"]
                        .contains(&word.as_str())
                        || word.starts_with("YXSWAP2")
                });
            match &*command(&line).0 {
                "YXSTOP" => task.hurry(),
                "END" if !is_ahead => return Ok(None),
                "INFO" if !is_ahead => {
                    self.brain.hear(&line);
                    due = Some(began + self.brain.time_for_move());
                }
                _ => self.queue.push_back(line),
            }
        };
        self.brain.moved(stones, began.elapsed());
        Ok(Some(reply))
    }
}

//! The brain's loop, which reads commands and writes replies, and goes on reading during a search.

use std::{
    collections::VecDeque,
    io::{self, BufRead, Write},
    thread,
    time::{Duration, Instant},
};

use super::{
    commands::{Brain, Reply, SearchNews, split_command},
    request::SearchRequest,
};
use crate::{
    input::read_line,
    tasks::{Inbox, InboxSender},
};

/// A line that comes this soon after a search has begun was sent together with the request, by
/// a script that does not wait for answers. Such a line waits in the queue.
pub const SENT_AHEAD: Duration = Duration::from_millis(50);
/// Once this many lines wait, no more are taken until the search ends.
const LONGEST_QUEUE: usize = 1024;

struct ReceivedLine {
    text: io::Result<String>,
    received_at: Instant,
}

struct Server {
    brain: Brain,
    inbox: Inbox<ReceivedLine>,
    /// Lines that came during a search, and wait for its end.
    queue: VecDeque<String>,
}

/// Answers commands until `END`, or the end of the input.
pub fn serve(input: impl BufRead + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let mut server =
        Server { brain: Brain::default(), inbox: Inbox::new(), queue: VecDeque::new() };
    let post = server.inbox.post();
    thread::spawn(move || forward_lines(input, &post));
    loop {
        let line = server.next_line()?;
        let reply = match server.brain.handle(&line) {
            Reply::Nothing => continue,
            Reply::Line(reply) => Some(reply),
            Reply::Search(request) => server.search(request, output)?,
            Reply::Exit => None,
        };
        let Some(reply) = reply else { return Ok(()) };
        writeln!(output, "{reply}")?;
        output.flush()?;
    }
}

/// Posts each line of `input`, and then `END` for the end of the input.
fn forward_lines(mut input: impl BufRead, post: &InboxSender<ReceivedLine>) {
    let send = |text| post.send(ReceivedLine { text, received_at: Instant::now() });
    while let Some(line) = read_line(&mut input).transpose() {
        // A line that is too long, or is not text, still starts with a readable command.
        if !send(line.map(|line| line.unwrap_or_else(|bad| bad.start))) {
            return;
        }
    }
    send(Ok("END".to_owned()));
}

impl Server {
    fn next_line(&mut self) -> io::Result<String> {
        if let Some(line) = self.queue.pop_front() {
            return Ok(line);
        }
        loop {
            if let Some(line) = self.inbox.wait(None) {
                return line.text;
            }
        }
    }

    /// Runs a search, and goes on reading commands meanwhile. Returns the reply, or `None` if
    /// the manager ends the game first.
    fn search(
        &mut self,
        request: SearchRequest,
        output: &mut dyn Write,
    ) -> io::Result<Option<String>> {
        let began = Instant::now();
        let task = self.brain.start_search(request, &self.inbox.workers());
        // The search keeps to the time that it started with. This deadline is for a later `INFO`.
        let mut deadline = None;
        let (stones, reply) = loop {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                deadline = None;
                task.request_stop();
            }
            let is_queue_full = self.queue.len() >= LONGEST_QUEUE;
            let timeout = if is_queue_full { Duration::MAX } else { Duration::ZERO };
            match task.take_within(timeout) {
                Some(SearchNews::Answer(stones, reply)) => break (stones, reply),
                Some(SearchNews::Thinking(message)) => {
                    writeln!(output, "{message}")?;
                    output.flush()?;
                    continue;
                }
                None => {}
            }
            let Some(ReceivedLine { text, received_at }) = self.inbox.wait(deadline) else {
                continue;
            };
            let line = text?;
            // A script that is ahead by a whole turn is ahead with all that follows.
            let was_sent_ahead = received_at < began + SENT_AHEAD
                || self.queue.iter().any(|queued| is_for_a_later_turn(queued));
            let (command, _) = split_command(&line);
            match command.as_str() {
                "YXSTOP" => task.request_stop(),
                "END" if !was_sent_ahead => return Ok(None),
                "INFO" if !was_sent_ahead => {
                    self.brain.handle(&line);
                    deadline = Some(began + self.brain.time_for_move());
                }
                _ => self.queue.push_back(line),
            }
        };
        self.brain.finish_search(stones, began.elapsed());
        Ok(Some(reply))
    }
}

/// Whether `line` asks for another search, or ends the game.
fn is_for_a_later_turn(line: &str) -> bool {
    let (command, _) = split_command(line);
    matches!(command.as_str(), "END" | "TURN" | "BEGIN" | "BOARD" | "SWAP2BOARD" | "YXNBEST")
        || command.starts_with("YXSWAP2")
}

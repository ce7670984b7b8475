//! What `INFO` has said about time, work, memory and the rules.

use std::time::Duration;

use crate::{
    engine::{Cancel, Limits},
    game::Rule,
};

/// For a move, if the manager sets no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// For a move, if the manager limits only the game.
const LONGEST_PLANNED: Duration = Duration::from_secs(60);
/// What the program needs apart from its tables.
const BASE_BYTES: u64 = 8 << 20;
/// No search gets this deep, so a `max_depth` from here on is a manager's way to say "any".
const ANY_DEPTH: i64 = 100;

#[derive(Clone, Debug, Default)]
pub struct Allowance {
    turn: Option<Duration>,
    game: Option<Duration>,
    /// The manager's figure, less what has been spent since.
    left: Option<Duration>,
    /// Whether that figure has come since the last move, and so is meant for the next.
    is_left_fresh: bool,
    nodes: Option<u64>,
    depth: Option<u16>,
    bytes: Option<u64>,
    threads: usize,
    rule: u64,
}

impl Allowance {
    /// Takes in `key value`. As `INFO` gets no reply, the rest is passed over.
    pub fn note(&mut self, info: &str) {
        let mut words = info.split_whitespace();
        let key = words.next().unwrap_or_default().to_ascii_lowercase();
        let Some(value) = words.next().and_then(|word| word.parse::<i64>().ok()) else { return };
        // The time left is negative once it has run out.
        let time = Some(Duration::from_millis(value.clamp(0, i32::MAX.into()).unsigned_abs()));
        match key.as_str() {
            "timeout_turn" => self.turn = time,
            "timeout_match" => {
                self.game = time.filter(|time| !time.is_zero());
                self.restart();
            }
            "time_left" => (self.left, self.is_left_fresh) = (time, true),
            "max_node" => self.nodes = (value > 0).then_some(value.unsigned_abs()),
            "max_depth" => self.depth = (1..ANY_DEPTH).contains(&value).then_some(value as u16),
            "max_memory" => self.bytes = (value > 0).then_some(value.unsigned_abs()),
            "thread_num" => self.threads = value.clamp(1, Limits::MOST_THREADS as i64) as usize,
            "rule" => self.rule = value.unsigned_abs(),
            _ => {}
        }
    }

    /// Winds the clock up for a new game. Yixin-Board sends `START` before every move, just after the time left.
    pub fn restart(&mut self) {
        if !self.is_left_fresh {
            self.left = self.game;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
        self.is_left_fresh = false;
    }

    /// Why no move can be given, if none can.
    pub fn check(&self) -> Result<(), String> {
        if self.rule > 1 {
            let name = if self.rule & 4 != 0 { ", renju," } else { "" };
            return Err(format!(
                "rule {}{name} is not supported: only 0, freestyle, and 1, exactly five",
                self.rule
            ));
        }
        match self.bytes {
            Some(..BASE_BYTES) => Err(format!("max_memory must be at least {BASE_BYTES} bytes")),
            _ => Ok(()),
        }
    }

    pub fn rule(&self) -> Rule {
        if self.rule == 1 { Rule::Exact } else { Rule::Freestyle }
    }

    pub fn time(&self) -> Duration {
        let most = self.turn.unwrap_or(self.game.map_or(USUAL_TIME, |_| LONGEST_PLANNED));
        let share = self.left.map(|left| Limits::share_of_clock(left, Duration::ZERO));
        Limits::safely_within(share.map_or(most, |share| share.min(most)))
    }

    /// For a move that is begun now.
    pub fn limits(&self, cancel: &Cancel) -> Limits {
        let timed = Limits::timed(self.time(), cancel);
        let bytes = timed.bytes.min(self.table_bytes());
        let limits = Limits { bytes, threads: self.threads.max(1), depth: self.depth, ..timed };
        match self.nodes {
            Some(nodes) => limits.within_nodes(nodes),
            None => limits,
        }
    }

    pub fn table_bytes(&self) -> usize {
        let spare = self.bytes.unwrap_or(u64::MAX).saturating_sub(BASE_BYTES);
        (spare / 2).min(Limits::MOST_BYTES as u64) as usize
    }
}

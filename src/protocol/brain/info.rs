//! What `INFO` has said about time, nodes, memory and the rule, and the limits that follow.

use std::time::Duration;

use crate::{
    engine::{Cancel, Limits},
    game::Rule,
    protocol::rule::rule_with_number,
};

/// The time for a move if the manager sets no limit.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// The most time for a move if the manager limits only the whole game.
const LONGEST_MOVE_TIME: Duration = Duration::from_secs(60);
/// The memory that the program needs apart from its tables.
const BASE_BYTES: u64 = 8 << 20;
/// No search gets this deep, so a `max_depth` of this or more is a manager's way to say "any".
const ANY_DEPTH: i64 = 100;
/// Yixin-Board's number for renju. From any other manager it means a game that goes on after a five.
const YIXIN_RENJU: u64 = 2;

/// The values that `INFO` has set, under the protocol's own keys. `None` is no limit.
#[derive(Clone, Debug, Default)]
pub struct Info {
    timeout_turn: Option<Duration>,
    timeout_match: Option<Duration>,
    /// The manager's last figure, less what has been spent since.
    time_left: Option<Duration>,
    /// Whether `time_left` has been sent since the last move, and so is meant for the next move.
    is_time_left_fresh: bool,
    max_node: Option<u64>,
    max_depth: Option<u16>,
    max_memory: Option<u64>,
    thread_num: usize,
    rule: u64,
    /// Whether the manager has sent any of Yixin-Board's commands.
    pub is_from_yixin: bool,
}

impl Info {
    /// Takes in `key value`. `INFO` gets no reply, so an unknown key or a bad value is ignored.
    pub fn set(&mut self, key_and_value: &str) {
        let mut words = key_and_value.split_whitespace();
        let key = words.next().unwrap_or_default().to_ascii_lowercase();
        let Some(value) = words.next().and_then(|word| word.parse::<i64>().ok()) else { return };
        // The time left is negative once it has run out.
        let time = Duration::from_millis(value.clamp(0, i32::MAX.into()).unsigned_abs());
        let limit = (value > 0).then_some(value.unsigned_abs());
        match key.as_str() {
            "timeout_turn" => self.timeout_turn = Some(time),
            "timeout_match" => {
                self.timeout_match = (!time.is_zero()).then_some(time);
                self.reset_clock();
            }
            "time_left" => {
                self.time_left = Some(time);
                self.is_time_left_fresh = true;
            }
            "max_node" => self.max_node = limit,
            "max_depth" => self.max_depth = (1..ANY_DEPTH).contains(&value).then_some(value as u16),
            "max_memory" => self.max_memory = limit,
            "thread_num" => self.thread_num = value.clamp(1, Limits::MAX_THREADS as i64) as usize,
            "rule" => self.rule = value.unsigned_abs(),
            _ => {}
        }
    }

    /// Resets the clock for a new game. A fresh `time_left` is kept, because Yixin-Board sends
    /// `START` before every move, just after the time left.
    pub fn reset_clock(&mut self) {
        if !self.is_time_left_fresh {
            self.time_left = self.timeout_match;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
        self.is_time_left_fresh = false;
    }

    /// Fails, with the reason, if no move can be given under these values.
    pub fn check(&self) -> Result<(), String> {
        if self.known_rule().is_none() {
            return Err(format!(
                "rule {} is not supported: only 0, freestyle; 1, exactly five; 4, renju; and 9, caro",
                self.rule
            ));
        }
        if self.max_memory.is_some_and(|bytes| bytes < BASE_BYTES) {
            return Err(format!("max_memory must be at least {BASE_BYTES} bytes"));
        }
        Ok(())
    }

    /// The rule of play. A rule that [`check`](Info::check) refuses reads as freestyle.
    pub fn rule(&self) -> Rule {
        self.known_rule().unwrap_or(Rule::Freestyle)
    }

    fn known_rule(&self) -> Option<Rule> {
        match self.rule {
            YIXIN_RENJU if self.is_from_yixin => Some(Rule::Renju),
            number => rule_with_number(number),
        }
    }

    pub fn time_for_move(&self) -> Duration {
        let mut time = match (self.timeout_turn, self.timeout_match) {
            (Some(time), _) => time,
            (None, Some(_)) => LONGEST_MOVE_TIME,
            (None, None) => DEFAULT_MOVE_TIME,
        };
        if let Some(left) = self.time_left {
            time = time.min(Limits::share_of_clock(left, Duration::ZERO));
        }
        Limits::safely_within(time)
    }

    /// The limits for a search that begins now.
    pub fn limits(&self, cancel: &Cancel) -> Limits {
        let timed = Limits::timed(self.time_for_move(), cancel);
        let bytes = timed.bytes.min(self.table_bytes());
        let limits =
            Limits { bytes, threads: self.thread_num.max(1), depth: self.max_depth, ..timed };
        match self.max_node {
            Some(nodes) => limits.within_nodes(nodes),
            None => limits,
        }
    }

    /// The memory that the engine's tables may take.
    pub fn table_bytes(&self) -> usize {
        let spare = self.max_memory.unwrap_or(u64::MAX).saturating_sub(BASE_BYTES);
        (spare / 2).min(Limits::MAX_BYTES as u64) as usize
    }
}

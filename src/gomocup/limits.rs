//! What `INFO` has said about time, memory and the rules.

use std::time::Duration;

use crate::engine::{Cancel, Effort};

/// For a move, if the manager sets no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);
/// Kept back from each move for the pipes and a busy machine, as is a fifth of the rest.
const MARGIN: Duration = Duration::from_millis(20);
/// A move takes at most one such part of what is left for the game.
const MOVES_TO_GO: u32 = 15;
/// What the program needs apart from its tables.
const BASE_BYTES: u64 = 8 << 20;

#[derive(Debug, Default)]
pub struct Limits {
    turn: Option<Duration>,
    game: Option<Duration>,
    /// The manager's figure, less what has been spent since.
    left: Option<Duration>,
    bytes: Option<u64>,
    rule: u64,
}

impl Limits {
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
            "time_left" => self.left = time,
            "max_memory" => self.bytes = (value > 0).then_some(value.unsigned_abs()),
            "rule" => self.rule = value.unsigned_abs(),
            _ => {}
        }
    }

    pub fn restart(&mut self) {
        self.left = self.game;
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// How hard to search now, or why no move can be given.
    pub fn effort(&self) -> Result<Effort, String> {
        if self.rule != 0 {
            return Err(format!("rule {} is not supported: only freestyle, rule 0", self.rule));
        }
        Ok(Effort::timed(self.time(), self.table_bytes()?, &Cancel::new()))
    }

    pub(super) fn time(&self) -> Duration {
        let share = self.left.map_or(Duration::MAX, |left| left / MOVES_TO_GO);
        self.turn.unwrap_or(USUAL_TIME).min(share).saturating_sub(MARGIN) * 4 / 5
    }

    pub(super) fn table_bytes(&self) -> Result<usize, String> {
        let spare = self.bytes.unwrap_or(u64::MAX).checked_sub(BASE_BYTES);
        let spare = spare.ok_or(format!("max_memory must be at least {BASE_BYTES} bytes"))?;
        Ok((spare / 2).min(Effort::MOST_BYTES as u64) as usize)
    }
}

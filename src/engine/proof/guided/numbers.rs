//! The first proof numbers, and the other parameters that decide the order of the work.
//!
//! Hard wins begin with moves that look bad, so the network's judgement counts for much less here
//! than it does in the alpha-beta search.

use crate::engine::eval::LOGIT;

/// The number of a position that is next to being proved, or in which a move is forced.
pub const EASY: f32 = 1.0;
/// What a defence adds that has not been looked at. Most lose at once.
pub const UNTRIED: f32 = 0.05;
/// No further defence is looked at while this many are open.
pub const OPEN_DEFENCES: usize = 3;
/// The factor for an attack that threatens a VCF, if at all, only by way of other threats.
pub const HIDDEN: f32 = 1.5;
/// The factor for an attack that threatens no VCF.
pub const QUIET: f32 = 5.0;
/// On a crowded board, the quiet attacks among this many of the policy's best moves are tried.
pub const QUIET_ATTACKS: usize = 8;
/// The weight of an attack that has nothing to do with the threat just before it. That threat
/// could as well have been kept for later, and each such order would be searched again.
pub const UNRELATED: f32 = 3.0;
/// The weight of the other attacks, where one is advised.
pub const UNADVISED: f32 = 8.0;
/// The weight of the other attacks, where one wins a twin of the position.
pub const UNLIKE_TWIN: f32 = 3.0;
/// The best attack is worked on until it looks this many times as hard as the second best.
pub const STAYING_POWER: f32 = 1.5;

/// The first number of a position in which the attacker, who is to move, has this `value`.
pub fn of_value(value: i32) -> f32 {
    EASY + 4.0 * doubled(logits(-value).min(4.0) / 2.0)
}

/// The factor in the first number of an attack with this policy `gap`.
pub fn of_gap(gap: i32) -> f32 {
    doubled(0.3 * logits(gap))
}

/// The lasting weight of an attack with this policy `gap`.
pub fn weight_of_gap(gap: i32) -> f32 {
    doubled(0.1 * logits(gap))
}

/// What a position adds to the number of its best attack, once it has had this much `work`.
/// Without it, a line that stays promising for ever would take all the work.
pub fn toll(work: u64) -> f32 {
    EASY + work as f32 / 512.0
}

/// `limit`, but far enough above `number` that the search gets something done.
pub fn beyond(number: f32, limit: f32) -> f32 {
    limit.max(1.01 * number)
}

fn logits(score: i32) -> f32 {
    score as f32 / LOGIT as f32
}

/// Two to the power of `exponent`, roughly. A library's power would not be the same on every machine.
fn doubled(exponent: f32) -> f32 {
    let exponent = exponent.clamp(-20.0, 20.0) + 20.0;
    let whole = exponent as u32;
    (1.0 + (exponent - whole as f32)) * (1u64 << whole) as f32 / (1 << 20) as f32
}

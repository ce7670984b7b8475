//! The numbers of the search. Depths are in parts of a [`PLY`]. Scores and appeals
//! are in parts of [`LOGIT`].

use super::network::LOGIT;

pub const PLY: i32 = 16;

/// The depth that a threat costs. Its block is free.
pub const THREAT_COST: i32 = 14;
/// The depth that a defence against a fork costs. There are few, so they are cheap.
pub const DEFENCE_COST: i32 = 5;
/// How far past the horizon a coming fork is still answered.
pub const OVERRUN: i32 = 5;
/// The most threats that one look for a chain plays.
pub const CHAIN_STEPS: u32 = 64;

/// From this depth a side that stands well may pass, to show that it needs no search.
pub const PASS_DEPTH: i32 = 3 * PLY;
/// How well it must stand, since a move is worth much.
pub const PASS_MARGIN: i32 = 160;
/// From this depth a position that the table has no move for is searched less deeply,
/// since it has never mattered before.
pub const STRANGER_DEPTH: i32 = 4 * PLY;
pub const STRANGER_REDUCTION: i32 = 14;

/// From this depth the root looks first within [`WINDOW`] of its last score.
pub const WINDOW_DEPTH: i32 = 4 * PLY;
pub const WINDOW: i32 = 48;
/// A win or a loss that has stood for this many deepenings ends the search.
pub const SETTLED: u32 = 7;

/// What is added to the appeal of the last move that refuted another at this ply.
pub const KILLER: i32 = 176;
/// The same, for the last that refuted the move just played.
pub const COUNTER: i32 = 224;
/// The same, at most, for a move that has often been best anywhere.
pub const HISTORY: i32 = 448;

/// How many moves a careless side chooses among.
pub const OBVIOUS: usize = 2;

/// A lead that a search this deep is not expected to lose.
pub fn safe_lead(depth: i32) -> i32 {
    32 + 100 * depth / PLY
}

/// A deficit that it is not expected to make up.
pub fn hopeless_deficit(depth: i32) -> i32 {
    240 + 240 * depth / PLY
}

pub fn pass_cost(depth: i32) -> i32 {
    56 + depth / 4
}

/// How many moves are tried off the principal line, unless they all lose.
pub fn width(depth: i32) -> usize {
    ((44 + 26 * depth.max(0) / PLY) / 16) as usize
}

/// A move's doubt is how far its appeal is under the greatest. This is the most that is tried.
pub fn most_doubt(depth: i32) -> i32 {
    520 + 150 * depth.max(0) / PLY
}

/// How much less deeply a move is searched at first, for being late and doubtful.
pub fn reduction(
    depth: i32,
    rank: usize,
    doubt: i32,
    is_principal: bool,
    expects_cut: bool,
) -> i32 {
    let (lateness, height) = (log2(rank as i32 + 1), log2(depth.max(0) / 4 + 4) - log2(4));
    let usual = lateness * (32 + 21 * height / 32) / 64 + 7 * doubt / LOGIT;
    (usual + 10 * (i32::from(expects_cut) - i32::from(is_principal))).max(0)
}

/// The binary logarithm in sixteenths, on a straight line between powers of two.
fn log2(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((16 * number) >> whole) - 16
}

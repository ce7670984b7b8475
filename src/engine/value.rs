//! The game-theoretic value of a position or a move.

use crate::game::Board;

/// What a position or a move is worth to the player who is to move.
///
/// A distance counts plies: the marks placed from now to the end, when the
/// winner hurries and the loser holds out.
///
/// ```
/// use inarow::Value;
///
/// assert_eq!(Value::Win(7).plies(), Some(7));
/// assert_eq!(Value::Win(7).to_string(), "wins in 4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A proved win in this many plies.
    Win(u16),
    /// A proved draw.
    Draw,
    /// A proved loss in this many plies.
    Loss(u16),
    /// Nothing has been proved.
    Unknown,
}

impl Value {
    /// The distance of a win or a loss.
    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw | Value::Unknown => None,
        }
    }

    /// The distance in the player's own moves, as screens count it.
    pub(crate) fn moves(self) -> Option<u16> {
        self.plies().map(|plies| plies.div_ceil(2))
    }

    /// The value of the move that led to a position of this value.
    pub(crate) fn for_previous_move(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            other => other,
        }
    }

    /// The value of the position that a move of this value leads to.
    pub(crate) fn for_next_move(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies.saturating_sub(1)),
            Value::Loss(plies) => Value::Win(plies.saturating_sub(1)),
            other => other,
        }
    }

    /// The points that the value is worth: 1 for a win, a half for a draw and 0 for a loss.
    pub(crate) fn score(self) -> Option<f64> {
        match self {
            Value::Win(_) => Some(1.0),
            Value::Draw => Some(0.5),
            Value::Loss(_) => Some(0.0),
            Value::Unknown => None,
        }
    }

    /// A sort key. From the greatest down: fast wins, slow wins, draws and unknown values,
    /// slow losses, fast losses.
    pub(crate) fn merit(self) -> i32 {
        match self {
            Value::Win(plies) => 1000 - i32::from(plies),
            Value::Loss(plies) => i32::from(plies) - 1000,
            Value::Draw | Value::Unknown => 0,
        }
    }

    /// The outcome without the distance, as JSON names it.
    ///
    /// JSON holds these words, so they can never change.
    pub(crate) fn outcome(self) -> &'static str {
        match self {
            Value::Win(_) => "win",
            Value::Draw => "draw",
            Value::Loss(_) => "loss",
            Value::Unknown => "unknown",
        }
    }

    /// A label that fits in a cell: `W4`, `=`, `L2` or `?`.
    pub(crate) fn symbol(self, board: Board) -> String {
        // A scored game always lasts until the board is full, so a distance says nothing.
        let moves = if board.is_scored() {
            String::new()
        } else {
            self.moves().unwrap_or_default().to_string()
        };
        match self {
            Value::Win(_) => format!("W{moves}"),
            Value::Draw => "=".to_owned(),
            Value::Loss(_) => format!("L{moves}"),
            Value::Unknown => "?".to_owned(),
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.moves().unwrap_or_default();
        match self {
            Value::Win(_) => write!(f, "wins in {moves}"),
            Value::Draw => f.write_str("draws"),
            Value::Loss(_) => write!(f, "loses in {moves}"),
            Value::Unknown => f.write_str("is not decided"),
        }
    }
}

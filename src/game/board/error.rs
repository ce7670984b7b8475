//! The reasons for which a board is refused.

use crate::game::Rule;

/// Why a text names no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// The text is not of the form `ROWSxCOLS[xLAYERS][:K]`.
    #[error(
        "\"{0}\" is not a board: write ROWSxCOLS[xLAYERS][:K], such as 5x5, 3x3x3 or 5x5:4, \
         or qubic, gomoku, renju or caro"
    )]
    Unreadable(String),
    /// A side of a flat board is too short or too long.
    #[error("the sides of a flat board must be from 3 to 20")]
    Side,
    /// A layered board is not a cube, or is too small or too large.
    #[error("a layered board must be a cube with a side from 3 to 5")]
    Cube,
    /// The winning run is under 3, or over the longest side, whose length this variant holds.
    #[error("K, the marks in a row that win, must be from 3 to the longest side, {0}")]
    Run(usize),
    /// The word after the plus sign is not a rule.
    #[error("\"+{0}\" is not a rule: choose {choices}", choices = rule_choices())]
    Rule(String),
    /// Renju was asked for on a board that it cannot be played on.
    #[error("renju needs a flat board and five in a row, as in 15x15+renju")]
    Renju,
    /// Caro was asked for on a board that it cannot be played on.
    #[error("caro needs a flat board and five in a row, as in 15x15+caro")]
    Caro,
}

/// The suffixes that can follow a board's size: `+exact, +most, +renju or +caro`.
fn rule_choices() -> String {
    let suffixes: Vec<&str> =
        Rule::ALL.into_iter().map(Rule::suffix).filter(|suffix| !suffix.is_empty()).collect();
    match &suffixes[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => suffixes.concat(),
    }
}

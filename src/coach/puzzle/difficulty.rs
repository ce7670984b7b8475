//! A puzzle's theme, and the estimate of its difficulty that docs/learning.md describes.

use super::kind::PuzzleKind;
use crate::{
    coach::{idea::Idea, plan::Plan},
    engine::{Cancel, Halt, ShortWins},
    game::{Cell, Position},
};

/// What is added each time that the tempting moves double, for the same number of right ones.
const PER_DOUBLING: f64 = 100.0;
/// Nobody weighs more moves than this.
const MOST_TEMPTING: usize = 16;
const FOR_A_QUIET_MOVE: u16 = 200;
const FOR_CROSSING_LAYERS: u16 = 100;
const PER_MARK: u16 = 4;
const MOST_MARKS: usize = 40;
/// About what the additions come to.
const USUAL_ADDITIONS: u16 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleTheme {
    Fork,
    RunOfThreats,
    /// Each threat of the solution is on a line that leaves its layer.
    AcrossLayers,
    /// No run of threats wins in time.
    QuietMove,
    /// The solution ends with a four whose block is forbidden.
    Trap,
    Defence,
}

impl PuzzleTheme {
    /// JSON holds these words, so they can never change.
    pub fn name(self) -> &'static str {
        match self {
            PuzzleTheme::Fork => "fork",
            PuzzleTheme::RunOfThreats => "run of threats",
            PuzzleTheme::AcrossLayers => "across layers",
            PuzzleTheme::QuietMove => "quiet move",
            PuzzleTheme::Trap => "forbidden point",
            PuzzleTheme::Defence => "find the defence",
        }
    }
}

/// The difficulty of a kind before any additions. A long run is easier to follow, move for move,
/// than a short win that must be found in time.
fn base(kind: PuzzleKind) -> u16 {
    match kind {
        PuzzleKind::Defence => 850,
        PuzzleKind::Win(depth @ ..=4) => 100 + 300 * depth,
        PuzzleKind::Win(depth) => 550 + 200 * depth,
    }
}

/// About how difficult a puzzle of this kind is.
pub fn usual(kind: PuzzleKind) -> u16 {
    base(kind) + USUAL_ADDITIONS
}

pub fn estimate(
    position: &Position,
    kind: PuzzleKind,
    solutions: &[Cell],
    cancel: &Cancel,
) -> Result<(PuzzleTheme, u16), Halt> {
    let theme = theme_of(position, kind, cancel)?;
    let is_tempting = |&cell: &Cell| {
        let idea = Idea::of(position, cell);
        match theme {
            PuzzleTheme::QuietMove | PuzzleTheme::Defence => {
                !matches!(idea, Idea::Starts(_) | Idea::Idle)
            }
            _ => idea.is_forcing() || idea.is_a_three(),
        }
    };
    let tempting = position.legal_moves().filter(is_tempting).take(MOST_TEMPTING).count();
    let doublings = (tempting as f64 / solutions.len() as f64).log2().max(0.0);
    let for_theme = match theme {
        PuzzleTheme::QuietMove => FOR_A_QUIET_MOVE,
        PuzzleTheme::AcrossLayers => FOR_CROSSING_LAYERS,
        _ => 0,
    };
    let for_marks = PER_MARK * position.ply().min(MOST_MARKS) as u16;
    let sum = base(kind) + (PER_DOUBLING * doublings) as u16 + for_theme + for_marks;
    Ok((theme, (sum + 5) / 10 * 10))
}

fn theme_of(position: &Position, kind: PuzzleKind, cancel: &Cancel) -> Result<PuzzleTheme, Halt> {
    let PuzzleKind::Win(depth) = kind else { return Ok(PuzzleTheme::Defence) };
    let run = ShortWins::new(position, cancel).run_of_threats()?;
    let Some(run) = run.filter(|run| run.len() < 2 * usize::from(depth)) else {
        return Ok(PuzzleTheme::QuietMove);
    };
    let crosses_layers = |ply: usize| {
        let idea = Idea::of(&position.after(&run[..ply]), run[ply]);
        idea.threats().iter().all(|threat| threat.line.direction().layer != 0)
    };
    Ok(if (0..run.len()).step_by(2).all(crosses_layers) {
        PuzzleTheme::AcrossLayers
    } else if Plan::of(position, &run) == Plan::Trap {
        PuzzleTheme::Trap
    } else if depth == 2 {
        PuzzleTheme::Fork
    } else {
        PuzzleTheme::RunOfThreats
    })
}

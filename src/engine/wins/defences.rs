//! Every defence against the other side's threat.
//!
//! The threat is the most urgent win that the other side would have if the side to move passed:
//! a line in one move, or else a VCF, or else any forced win. Each legal move is then tried, and
//! it is a defence if no win that urgent is found after it.

use super::finder::{ForcedWin, WinFinder, WinKind};
use crate::{
    engine::{
        budget::{Budget, Halt},
        limits::Limits,
        proof::sequence,
        search::{SearchOptions, Searcher},
    },
    game::{Cell, Position},
};

/// The most work for each of these: finding the threat, finding a win for the side to move, and
/// putting the defences in order.
const SEARCH_WORK: u64 = Limits::BRIEF_WORK;
/// The table of the search that puts the defences in order.
const ORDERING_BYTES: usize = 1 << 20;
/// After a move, a win is looked for with this much work, and four times what the threat took.
const LEAST_WORK: u64 = 50_000;
/// A slower win is looked for after at most this many defences.
const MOST_REFUTED: usize = 16;
/// The work of each round of those searches. It is shared by the defences that are still open, so a
/// few are each looked at more closely than many.
const REFUTATION_WORK: [u64; 2] = [Limits::USUAL_WORK, 4 * Limits::USUAL_WORK];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defences {
    /// The other side's win, if the side to move passed.
    pub threat: Vec<Cell>,
    /// The moves that stop it, with the best prospects first.
    pub stops: Vec<Defence>,
    /// The threats that must be blocked, and after which the same danger is back.
    pub delays: Vec<Cell>,
    /// A forced win for the side to move, which makes a defence needless.
    pub own_win: Option<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defence {
    pub cell: Cell,
    pub prospect: Prospect,
}

/// What follows a defence. A line begins with the defence itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    Wins(Vec<Cell>),
    /// It is proved that the other side has no forced win.
    Holds,
    MayHold,
    /// The other side has a slower win.
    Loses(Vec<Cell>),
}

#[derive(Clone, Copy)]
enum Urgency {
    NextMove,
    Forced(WinKind),
}

/// The defences of the side to move, or `None` if no threat is found.
pub fn defences(position: &Position, limits: &Limits) -> Result<Option<Defences>, Halt> {
    // In a game of most lines nobody threatens to win.
    if position.board().is_scored() {
        return Ok(None);
    }
    let mut finder = WinFinder::new(position, limits);
    let budget = &mut Budget::unlimited(&limits.cancel);
    let urgencies =
        [Urgency::NextMove, Urgency::Forced(WinKind::Fours), Urgency::Forced(WinKind::Any)];
    let passed = position.passed();
    let found = urgencies.into_iter().find_map(|urgency| {
        let budget = &mut budget.separate(SEARCH_WORK);
        Some((urgency, urgency.find(&mut finder, &passed, budget)?, budget.spent()))
    });
    let Some((urgency, threat, cost)) = found else {
        return budget.spend(1).map(|()| None);
    };

    let mut wins = |position: &Position, urgency: Urgency| {
        let budget = &mut budget.separate(LEAST_WORK + 4 * cost);
        urgency.find(&mut finder, position, budget).is_some()
    };
    let mut stops = Vec::new();
    let mut delays = Vec::new();
    for cell in position.legal_moves() {
        let next = position.after(&[cell]);
        if limits.cancel.is_cancelled() {
            return Err(Halt);
        } else if wins(&next, urgency) {
            continue;
        }
        let is_delay = next.blocks().into_iter().any(|block| {
            let blocked = next.after(&[block]);
            // A threat that begins a VCF leaves the other side no time for its own.
            wins(&blocked.passed(), urgency) && !wins(&blocked, Urgency::Forced(WinKind::Fours))
        });
        if is_delay {
            delays.push(cell);
        } else {
            stops.push(cell);
        }
    }
    let own_win = Urgency::Forced(WinKind::Any).find(
        &mut finder,
        position,
        &mut budget.separate(SEARCH_WORK),
    );
    let stops = weigh(&stops, position, own_win.as_deref(), &mut finder, budget);
    if limits.cancel.is_cancelled() {
        Err(Halt)
    } else {
        Ok(Some(Defences { threat, stops, delays, own_win }))
    }
}

/// What follows each of the moves that stop a threat, with the best prospects first: the quickest
/// wins, the likeliest to hold, and then the slowest losses.
fn weigh(
    stops: &[Cell],
    position: &Position,
    own_win: Option<&[Cell]>,
    finder: &mut WinFinder,
    budget: &Budget,
) -> Vec<Defence> {
    let at_first_sight = |cell: Cell| {
        let prospect = match own_win {
            Some(win) if win[0] == cell => Prospect::Wins(win.to_vec()),
            _ if !position.after(&[cell]).winning_lines().is_empty() => Prospect::Wins(vec![cell]),
            _ => Prospect::MayHold,
        };
        Defence { cell, prospect }
    };
    // The likeliest come first, since only so many are looked at closely.
    let mut defences: Vec<Defence> =
        best_first(stops, position, budget).map(at_first_sight).collect();
    let is_open = |defence: &&mut Defence| defence.prospect == Prospect::MayHold;
    let mut open: Vec<_> = defences.iter_mut().filter(is_open).take(MOST_REFUTED).collect();
    for work in REFUTATION_WORK {
        let share = work / open.len().max(3) as u64;
        open.retain_mut(|Defence { cell, prospect }| {
            match finder.find(&position.after(&[*cell]), WinKind::Any, &mut budget.separate(share))
            {
                ForcedWin::None => *prospect = Prospect::Holds,
                ForcedWin::Found(win) => *prospect = Prospect::Loses(sequence(*cell, win)),
                ForcedWin::GivenUp => {}
                ForcedWin::Unknown => return true,
            }
            false
        });
    }
    defences.sort_by_key(|Defence { cell, prospect }| match prospect {
        Prospect::Wins(line) => (0, line.len() as isize, Some(*cell)),
        Prospect::Holds => (1, 0, Some(*cell)),
        Prospect::MayHold => (2, 0, None),
        Prospect::Loses(line) => (3, -(line.len() as isize), Some(*cell)),
    });
    defences
}

/// The `cells` in the order that a brief alpha-beta search gives them.
fn best_first(cells: &[Cell], position: &Position, budget: &Budget) -> impl Iterator<Item = Cell> {
    let mut searcher = Searcher::new(position.board(), ORDERING_BYTES);
    let mut moves = searcher.root_moves(position).all;
    moves.retain(|root_move| cells.contains(&root_move.cell));
    if moves.len() > 1 {
        let options = SearchOptions { multi_pv: MOST_REFUTED, ..SearchOptions::default() };
        searcher.search(position, &mut moves, options, &mut budget.separate(SEARCH_WORK));
    }
    moves.into_iter().map(|root_move| root_move.cell)
}

impl Urgency {
    /// A win this urgent for the side to move.
    fn find(
        self,
        finder: &mut WinFinder,
        position: &Position,
        budget: &mut Budget,
    ) -> Option<Vec<Cell>> {
        position.to_move()?;
        match self {
            Urgency::NextMove => Some(vec![*position.winning_cells(position.side()).first()?]),
            Urgency::Forced(kind) => match finder.find(position, kind, budget) {
                ForcedWin::Found(line) => Some(line),
                ForcedWin::None | ForcedWin::GivenUp | ForcedWin::Unknown => None,
            },
        }
    }
}

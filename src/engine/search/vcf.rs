//! A quick VCF search, which serves as the quiescence search.
//!
//! A VCF (victory by continuous fours) is a win in which every move is a threat. This search
//! updates only the rays, and each threat must build on the one before, so it misses some VCFs.

use super::{board::SearchBoard, tuning::MAX_VCF_NODES};
use crate::{
    engine::{
        forbidden::ForbiddenPoints,
        shapes::{CellSpots, Rays},
    },
    game::{Cell, Mark},
};

/// The most follow-ups to one threat that are tried.
const MAX_FOLLOW_UPS: usize = 16;

pub struct VcfOutcome {
    /// The number of plies in which the side to move wins, if a VCF was found.
    pub win_in: Option<i32>,
    /// The number of threats that were tried.
    pub nodes: u32,
}

/// Looks for a VCF by the side to move. Neither side may have a line to complete.
pub fn find_vcf(board: &mut SearchBoard) -> VcfOutcome {
    let mut search = QuickVcf {
        rays: &mut board.shapes.rays,
        spots: &board.shapes.spots,
        forbidden: board.forbidden.as_deref_mut(),
        attacker: board.state.side,
        nodes: 0,
    };
    let win_in = board.state.ours().threats.cells().find_map(|cell| search.win_from(cell));
    VcfOutcome { win_in, nodes: search.nodes }
}

/// Whether a search would use the static evaluation here: the side to move has no win, fork or
/// VCF, and no threat to block.
#[cfg(any(test, feature = "workshop"))]
pub fn is_quiet(board: &mut SearchBoard) -> bool {
    !board.can_fork(board.state.side)
        && board.state.theirs().wins.is_empty()
        && find_vcf(board).win_in.is_none()
}

struct QuickVcf<'a> {
    rays: &'a mut Rays,
    spots: &'a [CellSpots],
    forbidden: Option<&'a mut ForbiddenPoints>,
    attacker: usize,
    nodes: u32,
}

/// The threats that a mark on some cell would make.
#[derive(Default)]
struct ThreatsMade {
    count: u16,
    /// If there is one threat, the cell that blocks it.
    block: usize,
    /// Where lines can be shut, another cell that blocks it.
    second_block: Option<usize>,
}

impl QuickVcf<'_> {
    /// The plies of a VCF that begins with `cell`, if one is found.
    fn win_from(&mut self, cell: usize) -> Option<i32> {
        let mut follow_ups = [0; MAX_FOLLOW_UPS];
        let mut follow_up_count = 0;
        let attack = self.threats_made(cell, self.attacker, |follow_up| {
            follow_ups[follow_up_count % MAX_FOLLOW_UPS] = follow_up as u16;
            follow_up_count += 1;
        });
        let forbidden = self.forbidden.as_deref();
        if attack.count == 0 || forbidden.is_some_and(|points| points.bar(cell, self.attacker)) {
            return None;
        }
        if attack.count > 1 || self.forbids_block(cell, attack.block) {
            return Some(3);
        }
        if self.nodes >= MAX_VCF_NODES {
            return None;
        }
        self.nodes += 1;
        let follow_ups = &follow_ups[..follow_up_count.min(MAX_FOLLOW_UPS)];
        let mut plies = self.win_after(cell, attack.block, follow_ups)?;
        if let Some(block) = attack.second_block {
            plies = plies.max(self.win_after(cell, block, follow_ups)?);
        }
        Some(plies + 2)
    }

    /// The plies of a VCF that goes on after `threat` and `block`, by one of the `follow_ups`.
    #[inline(always)]
    fn win_after(&mut self, threat: usize, block: usize, follow_ups: &[u16]) -> Option<i32> {
        let counter = self.threats_made(block, 1 - self.attacker, |_| ());
        let answer = [counter.block as u16];
        let follow_ups = match counter.count {
            0 if !follow_ups.is_empty() => follow_ups,
            // The block is a threat too, so the VCF can go on only by answering that threat.
            1 => &answer,
            _ => return None,
        };
        self.toggle_pair(threat, block);
        let plies = follow_ups.iter().find_map(|&next| self.win_from(next.into()));
        self.toggle_pair(threat, block);
        plies
    }

    /// Whether `block` would be forbidden to the defender after `threat`.
    #[inline(always)]
    fn forbids_block(&mut self, threat: usize, block: usize) -> bool {
        match &mut self.forbidden {
            Some(points) if self.attacker == Mark::O.index() => {
                points.contains_after(Cell::new(block), Cell::new(threat), Mark::O)
            }
            _ => false,
        }
    }

    /// The threats that `side` would make on `cell`, which are none if the cell is taken.
    /// `on_follow_up` is called with each cell on which a further threat could then be made.
    #[inline(always)]
    fn threats_made(
        &mut self,
        cell: usize,
        side: usize,
        mut on_follow_up: impl FnMut(usize),
    ) -> ThreatsMade {
        let mut threats = ThreatsMade::default();
        let spots = self.spots[cell].as_slice();
        if !spots.first().is_some_and(|&spot| self.rays.is_empty(spot)) {
            return threats;
        }
        for &spot in spots {
            let reading = self.rays.read(spot);
            let shape = reading.shapes[side % 2];
            let mut gaps = spot.gap_cells(reading.gaps[side % 2]);
            if shape.prepares_threat() {
                for gap in gaps {
                    on_follow_up(gap);
                }
            } else if shape.threat_count() > 0 {
                threats.count += shape.threat_count();
                threats.block = gaps.next().unwrap_or(cell);
                threats.second_block = gaps.next();
            }
        }
        threats
    }

    /// Plays a threat and its block on the rays, or takes both back.
    fn toggle_pair(&mut self, threat: usize, block: usize) {
        self.rays.toggle(&self.spots[threat], self.attacker);
        self.rays.toggle(&self.spots[block], 1 - self.attacker);
        if let Some(points) = &mut self.forbidden {
            let attacker = Mark::BOTH[self.attacker % 2];
            points.toggle(Cell::new(threat), attacker);
            points.toggle(Cell::new(block), !attacker);
        }
    }
}

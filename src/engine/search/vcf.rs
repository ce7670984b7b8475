//! A quick VCF search, which serves as the quiescence search.
//!
//! A VCF (victory by continuous fours) is a win in which every move is a threat. This search
//! updates only the rays, and each threat must build on the one before, so it misses some VCFs.

use super::{board::SearchBoard, tuning::MAX_VCF_NODES};
use crate::engine::shapes::{CellSpots, Rays};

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
    board.state.ours().forks.is_empty()
        && board.state.theirs().wins.is_empty()
        && find_vcf(board).win_in.is_none()
}

struct QuickVcf<'a> {
    rays: &'a mut Rays,
    spots: &'a [CellSpots],
    attacker: usize,
    nodes: u32,
}

/// The threats that a mark on some cell would make.
#[derive(Default)]
struct ThreatsMade {
    count: u16,
    /// One of the cells that the mark would threaten.
    target: usize,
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
        match attack.count {
            2.. => return Some(3),
            1 if self.nodes < MAX_VCF_NODES => self.nodes += 1,
            _ => return None,
        }
        let block = attack.target;
        let counter = self.threats_made(block, 1 - self.attacker, |_| ());
        match counter.count {
            0 if follow_up_count > 0 => {}
            // The block is a threat too, so the VCF can go on only by answering that threat.
            1 => {
                follow_ups[0] = counter.target as u16;
                follow_up_count = 1;
            }
            _ => return None,
        }
        self.toggle_pair(cell, block);
        let follow_ups = &follow_ups[..follow_up_count.min(MAX_FOLLOW_UPS)];
        let plies = follow_ups.iter().find_map(|&next| self.win_from(next.into()));
        self.toggle_pair(cell, block);
        plies.map(|plies| plies + 2)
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
                threats.target = gaps.next().unwrap_or(cell);
            }
        }
        threats
    }

    /// Plays a threat and its block on the rays, or takes both back.
    fn toggle_pair(&mut self, threat: usize, block: usize) {
        self.rays.toggle(&self.spots[threat], self.attacker);
        self.rays.toggle(&self.spots[block], 1 - self.attacker);
    }
}

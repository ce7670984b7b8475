//! The moves that can stop a VCF. To leave out one that does would make a false proof.

use super::counts::LineCounts;
use crate::game::Cell;

impl LineCounts {
    /// The only moves that can stop `vcf`, which the other side would have if the side to move
    /// passed. The likeliest come first.
    ///
    /// A mark on any other cell takes no cell that the VCF uses, and helps to shut none of its
    /// lines. Nor does such a mark give the defender a threat on the way: for that, the mark would
    /// have to join a line that lacks two marks at one of the attacker's turns, and the cells of
    /// those lines are included. If the VCF rests on more than this, every move is included.
    pub fn defences(&mut self, vcf: &[Cell]) -> Vec<Cell> {
        let mut cells = vcf.to_vec();
        self.pass();
        let is_local = self.add_cells_on_the_way(vcf, &mut cells);
        self.pass();
        if !is_local {
            cells.extend(self.legal_moves());
        }
        let mut distinct = Vec::with_capacity(cells.len());
        for cell in cells {
            if !distinct.contains(&cell) && self.allows(cell) {
                distinct.push(cell);
            }
        }
        distinct
    }

    /// Whether each of `moves` would be legal in its turn. Their cells must be empty and distinct.
    pub fn allows_all(&mut self, moves: &[Cell]) -> bool {
        let (Some(_), &[first, ref rest @ ..]) = (&self.forbidden, moves) else { return true };
        if !self.allows(first) {
            return false;
        }
        self.play(first);
        let is_allowed = self.allows_all(rest);
        self.undo(first);
        is_allowed
    }

    /// Follows `vcf`, with the attacker to move, and adds the cells on which the defender could
    /// get in its way. Returns false if a mark on some other cell might stop it too.
    fn add_cells_on_the_way(&mut self, vcf: &[Cell], cells: &mut Vec<Cell>) -> bool {
        let (attacker, defender) = (self.side(), !self.side());
        let &[threat, block, ref rest @ ..] = vcf else { return true };
        cells.extend(self.cells_needing(defender, 2));
        // A mark far away can make a false three real, and the threat forbidden.
        if self.forbidden_to(attacker).is_some_and(|points| points.has_false_three(threat)) {
            return false;
        }
        // The last three moves are the unstoppable threat, a futile move and the win.
        let is_last = rest.len() == 1;
        if is_last && self.blocks_plainly(defender) {
            return true;
        }
        self.play(threat);
        cells.extend(self.cells_around_threats());
        let is_local = if is_last {
            self.is_end_local()
        } else {
            // Where there is a second block, `vcf` does not show what follows it.
            let has_one_block = self.blocks().is_some_and(|blocks| blocks.len() == 1);
            self.play(block);
            let is_rest_local = has_one_block && self.add_cells_on_the_way(rest, cells);
            self.undo(block);
            is_rest_local
        };
        self.undo(threat);
        is_local
    }

    /// Whether the threats that the side to move cannot block would also win with one more mark of
    /// that side's anywhere else. Such a mark might free a forbidden block, or leave the side with
    /// no legal move, which is a draw.
    fn is_end_local(&self) -> bool {
        let Some(points) = self.forbidden_to(self.side()) else { return true };
        let mut gaps = self.cells_needing(!self.side(), 1);
        let first = gaps.next();
        gaps.any(|gap| Some(gap) != first) && points.leave_room()
    }
}

//! Finds a position in a game's tree, however it was reached, turned or mirrored.

use super::{Cell, Game, Mark, Node, Position, Symmetry};

/// A place where a position stands in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub node: Node,
    /// What takes a cell of the node's position to its cell in the position that was looked for.
    pub symmetry: Symmetry,
}

impl Game {
    /// Every node whose position is `wanted` or an image of it, main lines first.
    ///
    /// A mark is never taken off, so a line is left at its first move that fits no image. That
    /// leaves very little of a library to be looked at.
    pub fn find(&self, wanted: &Position) -> Vec<Occurrence> {
        let board = self.board();
        let fits = |symmetry: Symmetry, cell: Cell, mark: Mark| {
            wanted.mark(symmetry.apply(cell, board)) == Some(mark)
        };
        let fits_start = |&symmetry: &Symmetry| {
            let mut cells = board.cells();
            cells.all(|cell| self.start().mark(cell).is_none_or(|mark| fits(symmetry, cell, mark)))
        };
        let symmetries: Vec<Symmetry> = Symmetry::all(board).filter(fits_start).collect();

        let mut found = Vec::new();
        let mut stack = vec![(Node::START, self.start().ply(), self.start().side(), symmetries)];
        while let Some((node, ply, side, symmetries)) = stack.pop() {
            let Some(&symmetry) = symmetries.first() else { continue };
            if (ply, side) == (wanted.ply(), wanted.side()) {
                found.push(Occurrence { node, symmetry });
            }
            let children: Vec<Node> = self.children(node).collect();
            for (&child, cell) in children.iter().zip(self.cells(&children)).rev() {
                let left =
                    symmetries.iter().copied().filter(|&symmetry| fits(symmetry, cell, side));
                stack.push((child, ply + 1, !side, left.collect()));
            }
        }
        found
    }
}

//! The parameters of one node of the search, and the scores of won and lost positions.

/// A win `n` plies from the root scores `WIN - n`, like a mate score in chess.
pub const WIN: i32 = 30_000;
/// Every winning score is at least this, and no static evaluation reaches it.
pub const DECIDED: i32 = WIN - 1000;

#[derive(Clone, Copy)]
pub struct SearchNode {
    /// The depth that is left, in fractions of a ply.
    pub depth: i32,
    /// The number of plies from the root.
    pub ply: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to cause a beta cutoff.
    pub is_cut_node: bool,
}

impl SearchNode {
    /// Whether the node may lie on the principal variation. Any other node has a null window.
    pub fn is_pv(self) -> bool {
        self.beta > self.alpha + 1
    }

    /// The node after a move that takes `cost` off the depth.
    pub fn child(self, cost: i32) -> SearchNode {
        SearchNode {
            depth: self.depth - cost,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            is_cut_node: !self.is_cut_node && !self.is_pv(),
        }
    }

    /// The score of winning `plies` after this node.
    pub fn win_in(self, plies: i32) -> i32 {
        WIN - self.ply - plies
    }

    /// The score of losing `plies` after this node.
    pub fn loss_in(self, plies: i32) -> i32 {
        -self.win_in(plies)
    }

    /// A score as the transposition table keeps it. The table counts the plies of a win from
    /// the entry's own position, and the search counts them from the root.
    pub fn score_to_tt(self, score: i32) -> i32 {
        if score.abs() >= DECIDED { score + score.signum() * self.ply } else { score }
    }

    /// The inverse of [`score_to_tt`](SearchNode::score_to_tt).
    pub fn score_from_tt(self, score: i32) -> i32 {
        if score.abs() >= DECIDED { score - score.signum() * self.ply } else { score }
    }
}

//! The graph of a proof-number search. A position stands for all its images, and is stored once.

use rustc_hash::FxHashMap;

/// The proof number of a node that is disproved, and the disproof number of one that is proved.
pub const INFINITY: u32 = u32::MAX / 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NodeKind {
    /// The attacker is to move, and needs one child to be proved.
    Or,
    /// The defender is to move, so every child must be proved.
    And,
}

/// Estimates of the work that is left to prove that the attacker wins, and to disprove it.
#[derive(Clone, Copy)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

/// [`ProofNumbers`] as the side to move sees them, which makes OR and AND nodes alike.
#[derive(Clone, Copy)]
pub struct PhiDelta {
    /// The work to settle the node in favour of the side to move.
    pub phi: u32,
    /// The work to settle the node against the side to move.
    pub delta: u32,
}

impl ProofNumbers {
    pub const PROVED: ProofNumbers = ProofNumbers { proof: 0, disproof: INFINITY };
    pub const DISPROVED: ProofNumbers = ProofNumbers { proof: INFINITY, disproof: 0 };

    /// Whether the node is proved or disproved.
    pub fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The numbers as the side that moves at a node of this `kind` sees them.
    pub fn seen_from(self, kind: NodeKind) -> PhiDelta {
        match kind {
            NodeKind::Or => PhiDelta { phi: self.proof, delta: self.disproof },
            NodeKind::And => PhiDelta { phi: self.disproof, delta: self.proof },
        }
    }
}

impl PhiDelta {
    /// The inverse of [`ProofNumbers::seen_from`].
    pub fn to_proof_numbers(self, kind: NodeKind) -> ProofNumbers {
        match kind {
            NodeKind::Or => ProofNumbers { proof: self.phi, disproof: self.delta },
            NodeKind::And => ProofNumbers { proof: self.delta, disproof: self.phi },
        }
    }
}

pub struct ProofNode {
    /// The position in canonical form, with the marks of the side to move first.
    pub marks: [u64; 2],
    pub kind: NodeKind,
    pub numbers: ProofNumbers,
    /// An amount added to the proof number until the node is proved. It holds back moves that
    /// seldom help.
    pub penalty: u32,
    /// The start and end of the node's edges, once the node has been expanded.
    pub edges: Option<(u32, u32)>,
    /// For a proved OR node, once they are known: the canonical form of the child to move to,
    /// and the most plies to the end of the game.
    pub winning_child: Option<([u64; 2], u8)>,
}

/// A move. An attack gets its node only when it is first tried, and most attacks never are.
#[derive(Clone, Copy)]
pub enum ProofEdge {
    To(u32),
    Untried { cell: u8, penalty: u8, proof: u16 },
}

/// What a node's children add up to, as the side to move at the node sees them.
pub struct ChildSummary {
    /// The least phi of any child, and the sum of the children's deltas.
    pub numbers: PhiDelta,
    /// The index of the edge to the most-proving child, which has the least phi.
    pub best_edge: usize,
    pub best_delta: u32,
    pub second_best_phi: u32,
}

#[derive(Default)]
pub struct ProofGraph {
    pub nodes: Vec<ProofNode>,
    pub edges: Vec<ProofEdge>,
    /// The transposition table, from a canonical position to its node.
    pub index: FxHashMap<([u64; 2], NodeKind), u32>,
}

impl ProofGraph {
    /// The node of a position in canonical form.
    pub fn find(&self, key: [u64; 2], kind: NodeKind) -> Option<usize> {
        self.index.get(&(key, kind)).map(|&node| node as usize)
    }

    /// The first proved child of `node`, in canonical form.
    pub fn proved_child(&self, node: usize) -> Option<[u64; 2]> {
        let (start, end) = self.nodes[node].edges?;
        self.edges[start as usize..end as usize].iter().find_map(|&edge| match edge {
            ProofEdge::To(child) if self.numbers(edge).proof == 0 => {
                Some(self.nodes[child as usize].marks)
            }
            _ => None,
        })
    }

    /// An estimate of the graph's memory that is the same on every machine. It allows for each
    /// table to have just doubled.
    pub fn bytes(&self) -> usize {
        256 * self.nodes.len() + 16 * self.edges.len()
    }

    #[inline]
    pub fn summarise_children(&self, node: usize) -> ChildSummary {
        let kind = self.nodes[node].kind;
        let (start, end) = self.nodes[node].edges.unwrap_or_default();
        let mut summary = ChildSummary {
            numbers: PhiDelta { phi: INFINITY, delta: 0 },
            best_edge: 0,
            best_delta: 0,
            second_best_phi: INFINITY,
        };
        for edge in start as usize..end as usize {
            let child = self.numbers(self.edges[edge]).seen_from(kind);
            let least_phi = summary.numbers.phi;
            summary.numbers.delta = INFINITY.min(summary.numbers.delta + child.delta);
            summary.second_best_phi = summary.second_best_phi.min(child.phi.max(least_phi));
            if child.phi < least_phi {
                summary.numbers.phi = child.phi;
                summary.best_edge = edge;
                summary.best_delta = child.delta;
            }
        }
        summary
    }

    fn numbers(&self, edge: ProofEdge) -> ProofNumbers {
        match edge {
            ProofEdge::To(node) => self.nodes[node as usize].numbers,
            ProofEdge::Untried { proof, .. } => ProofNumbers { proof: proof.into(), disproof: 1 },
        }
    }
}

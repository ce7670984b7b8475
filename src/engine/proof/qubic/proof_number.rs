//! Proof-number search, which always expands the leaf that could settle the root most cheaply.
//!
//! The search descends with thresholds, as depth-first proof-number search (df-pn) does, but
//! keeps its whole graph. Its leaves are VCF searches.

use std::cmp::Reverse;

use super::{
    board::QubicBoard,
    graph::{INFINITY, NodeKind, PhiDelta, ProofEdge, ProofGraph, ProofNode, ProofNumbers},
    strategy::QubicStrategy,
    symmetry::canonical,
    vcf::{QubicVcf, defences},
};
use crate::{
    engine::{
        bits::set_bits,
        budget::{Budget, Halt},
    },
    game::Rule,
};

/// The VCF table gains nothing by outgrowing the processor's cache.
const MAX_VCF_BYTES: usize = 1 << 20;
/// The graph may always take this much, because the usual work can need it. The graph
/// allocates only what it uses.
const MIN_GRAPH_BYTES: usize = 32 << 20;
/// The work of finding a position's node.
const LOOKUP_WORK: u64 = 6;

/// The initial proof number after a reply that escapes a threatened VCF.
const ESCAPE_PROOF: u32 = 4;
/// The initial proof number after a reply when no VCF was threatened.
const FREE_REPLY_PROOF: u32 = 8;
/// The initial proof number of an untried attack, before its penalty and its rank are added.
const ATTACK_PROOF: u32 = 4;
/// The penalty of a threat that starts no VCF. Such a threat has only one reply, so without a
/// penalty it would look cheap to prove.
const IDLE_THREAT_PENALTY: u8 = 16;

/// Whether the proofs of this search, and the shipped strategy, hold on Qubic under `rule`.
pub fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The search assumes that the first line wins, that every empty cell is legal, that both
        // sides win alike, and that no mark can spoil its own side's line.
        Rule::Freestyle => true,
        // Every line crosses the whole cube, so no overline exists and the game is the same.
        Rule::Exact => true,
        // A threat forces no reply, since no line ends the game.
        Rule::MostLines => false,
        // These rules are played only on a flat board.
        Rule::Renju | Rule::Caro => false,
    }
}

/// The search keeps what it has proved, and resumes a proof that was cut short.
pub struct ProofNumberSearch {
    pub(super) strategy: QubicStrategy,
    pub(super) vcf: QubicVcf,
    pub(super) graph: ProofGraph,
    max_graph_bytes: usize,
}

/// The defender's options in one position.
pub struct DefenderReplies {
    /// The VCF that the attacker would have if the defender passed.
    pub threatened_vcf: Option<Vec<usize>>,
    /// The replies that are not known to lose to that VCF.
    pub cells: u64,
}

impl ProofNumberSearch {
    /// A search that takes the positions of `strategy` as proved.
    pub fn new(strategy: QubicStrategy, bytes: usize) -> ProofNumberSearch {
        ProofNumberSearch {
            strategy,
            vcf: QubicVcf::within(MAX_VCF_BYTES.min(bytes / 4)),
            graph: ProofGraph::default(),
            max_graph_bytes: bytes.max(MIN_GRAPH_BYTES),
        }
    }

    /// Whether the attacker wins from `board`. At an OR node, the attacker must have no VCF.
    pub(super) fn attacker_wins(
        &mut self,
        board: &QubicBoard,
        kind: NodeKind,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if self.graph.bytes() >= self.max_graph_bytes {
            self.graph = ProofGraph::default();
        }
        let root = self.find_or_add_node(board, kind, 1, 0) as usize;
        self.descend(root, ProofNumbers { proof: INFINITY, disproof: INFINITY }, budget)?;
        Ok(self.graph.nodes[root].numbers.proof == 0)
    }

    pub(super) fn defender_replies(
        &mut self,
        board: &QubicBoard,
        budget: &mut Budget,
    ) -> Result<DefenderReplies, Halt> {
        let threatened_vcf = self.vcf.shortest(&board.after_pass(), budget)?;
        let cells = match &threatened_vcf {
            Some(vcf) => defences(board, vcf) & board.empty(),
            None => board.empty(),
        };
        Ok(DefenderReplies { threatened_vcf, cells })
    }

    /// Works on `node` until it is settled, or either of its numbers reaches its threshold.
    fn descend(
        &mut self,
        node: usize,
        thresholds: ProofNumbers,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let ProofNode { kind, numbers, edges, .. } = self.graph.nodes[node];
        if edges.is_none() && !numbers.is_settled() {
            self.expand(node, budget)?;
        }
        while !self.graph.nodes[node].numbers.is_settled() {
            budget.spend(4)?;
            let children = self.graph.summarise_children(node);
            let mut numbers = children.numbers.to_proof_numbers(kind);
            let penalty = if numbers.proof == 0 { 0 } else { self.graph.nodes[node].penalty };
            numbers.proof = INFINITY.min(numbers.proof + penalty);
            self.graph.nodes[node].numbers = numbers;
            if numbers.is_settled()
                || numbers.proof >= thresholds.proof
                || numbers.disproof >= thresholds.disproof
            {
                break;
            }

            let own =
                ProofNumbers { proof: thresholds.proof - penalty, ..thresholds }.seen_from(kind);
            let second_best = children.second_best_phi;
            let child_thresholds = PhiDelta {
                // The 1 + ε trick: the search stays with the best child until that child is a
                // quarter worse than the second best.
                phi: own.phi.min(second_best + second_best / 4 + 1),
                delta: own.delta - (children.numbers.delta - children.best_delta),
            };
            let child = self.follow_edge(node, children.best_edge, budget)?;
            self.descend(child, child_thresholds.to_proof_numbers(kind), budget)?;
        }
        Ok(())
    }

    /// The child of `node` along `edge`. An untried attack gets its node here.
    fn follow_edge(
        &mut self,
        node: usize,
        edge: usize,
        budget: &mut Budget,
    ) -> Result<usize, Halt> {
        let child = match self.graph.edges[edge] {
            ProofEdge::To(child) => child,
            ProofEdge::Untried { cell, penalty, proof } => {
                budget.spend(LOOKUP_WORK)?;
                let next = QubicBoard::from_marks(self.graph.nodes[node].marks).after(cell.into());
                self.find_or_add_node(&next, NodeKind::And, proof.into(), penalty.into())
            }
        };
        self.graph.edges[edge] = ProofEdge::To(child);
        Ok(child as usize)
    }

    /// Gives a leaf its edges, or disproves it if the board is full or the defender has a VCF.
    fn expand(&mut self, node: usize, budget: &mut Budget) -> Result<(), Halt> {
        if self.graph.bytes() >= self.max_graph_bytes {
            return Err(Halt);
        }
        let board = QubicBoard::from_marks(self.graph.nodes[node].marks);
        let edges = match self.graph.nodes[node].kind {
            NodeKind::Or => attacks(&board),
            NodeKind::And => {
                if board.empty() == 0 || self.vcf.exists(&board, budget)? {
                    self.graph.nodes[node].numbers = ProofNumbers::DISPROVED;
                    return Ok(());
                }
                self.escapes(&board, budget)?
            }
        };
        budget.spend(LOOKUP_WORK)?;
        let start = self.graph.edges.len() as u32;
        self.graph.edges.extend(edges);
        self.graph.nodes[node].edges = Some((start, self.graph.edges.len() as u32));
        Ok(())
    }

    /// The defender's replies after which the attacker has no VCF.
    fn escapes(&mut self, board: &QubicBoard, budget: &mut Budget) -> Result<Vec<ProofEdge>, Halt> {
        let DefenderReplies { threatened_vcf, cells } = self.defender_replies(board, budget)?;
        let must_block = threatened_vcf.as_ref().is_some_and(|vcf| vcf.len() == 1);
        let replies = if must_block { board.after_pass().winning_cells() } else { cells };
        let base_proof = if threatened_vcf.is_some() { ESCAPE_PROOF } else { FREE_REPLY_PROOF };
        let mut children = Vec::new();
        for cell in set_bits(replies) {
            let next = board.after(cell);
            if threatened_vcf.is_some() && self.vcf.exists(&next, budget)? {
                continue;
            }
            // Each threat that the defender has in hand is a way to stall.
            let proof = base_proof + 2 * next.after_pass().threat_pairs().count() as u32;
            budget.spend(LOOKUP_WORK)?;
            children.push(self.find_or_add_node(&next, NodeKind::Or, proof, 0));
        }
        children.sort_unstable();
        children.dedup();
        Ok(children.into_iter().map(ProofEdge::To).collect())
    }

    /// The node of `board`. A new node starts with this `proof` number, or as proved if the
    /// strategy has its position.
    fn find_or_add_node(
        &mut self,
        board: &QubicBoard,
        kind: NodeKind,
        proof: u32,
        penalty: u32,
    ) -> u32 {
        let marks = canonical(board.marks());
        let ProofGraph { nodes, index, .. } = &mut self.graph;
        *index.entry((marks, kind)).or_insert_with(|| {
            let numbers = if kind == NodeKind::Or && self.strategy.get(marks).is_some() {
                ProofNumbers::PROVED
            } else {
                ProofNumbers { proof, disproof: 1 }
            };
            nodes.push(ProofNode {
                marks,
                kind,
                numbers,
                penalty,
                edges: None,
                winning_child: None,
            });
            nodes.len() as u32 - 1
        })
    }
}

/// The attacker's moves. The more a move does for the lines of both sides, the lower its
/// initial proof number is, and so the sooner it is tried.
fn attacks(board: &QubicBoard) -> Vec<ProofEdge> {
    let blocks = board.after_pass().winning_cells();
    let idle_threats = if blocks == 0 { board.threatening_cells() } else { 0 };
    let mut cells: Vec<usize> =
        set_bits(if blocks == 0 { board.empty() } else { blocks }).collect();
    cells.sort_by_cached_key(|&cell| {
        let [unmarked, ours_with_one, _] = board.open_lines_through(cell);
        let [_, theirs_with_one, theirs_with_two] = board.after_pass().open_lines_through(cell);
        Reverse(2 * unmarked + 8 * ours_with_one + 2 * theirs_with_one + 6 * theirs_with_two)
    });
    let edge = |(cell, rank): (usize, u32)| {
        let penalty = if idle_threats >> cell & 1 == 1 { IDLE_THREAT_PENALTY } else { 1 };
        let proof = (ATTACK_PROOF + u32::from(penalty) + rank) as u16;
        ProofEdge::Untried { cell: cell as u8, penalty, proof }
    };
    cells.into_iter().zip(0..).map(edge).collect()
}

//! Proof-number search. A node's proof number guesses the work of proving that the
//! attacker wins from it, and its disproof number that of proving otherwise. The search
//! always grows the leaf that could settle the root most cheaply.
//!
//! The leaves are chains. A position stands for all its images, and is kept once.

use rustc_hash::FxHashMap;

use super::{ProofSearch, chain::defences, cube::Cube, symmetry::canonical};
use crate::engine::{
    bits::members,
    budget::{Budget, Halt},
};

const ENDLESS: u32 = u32::MAX / 2;
/// The work of finding a position's node.
const LOOKUP: u64 = 6;

/// The proof number of a reply that escapes the chain that was threatened.
const ESCAPE: u32 = 4;
/// The same, if none was.
const FREE_MOVE: u32 = 8;
/// That of an untried attack, before its toll and its rank are added.
const ATTACK: u32 = 4;
/// The toll of a threat that starts no chain. It has one reply, so it would look cheap.
const IDLE_THREAT: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    Attacker,
    Defender,
}

pub struct Node {
    marks: [u64; 2],
    turn: Turn,
    proof: u32,
    disproof: u32,
    /// Added to the proof number until it is proved, to hold back lines that seldom help.
    toll: u32,
    /// Its part of the edges, once it has been grown.
    children: Option<(u32, u32)>,
    /// Of a proved attacker's node, once they are known: the child to go to, and the plies to the end.
    pub plan: Option<([u64; 2], u8)>,
}

/// A move. An attack gets its node only when it is first tried, and most never are.
#[derive(Clone, Copy)]
enum Edge {
    To(u32),
    Untried { cell: u8, toll: u8, proof: u16 },
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    index: FxHashMap<([u64; 2], Turn), u32>,
}

impl Graph {
    /// The node of a position in canonical form.
    pub fn find(&self, key: [u64; 2], turn: Turn) -> Option<usize> {
        self.index.get(&(key, turn)).map(|&node| node as usize)
    }

    /// A proved child of the attacker's `node`, in canonical form.
    pub fn way_on(&self, node: usize) -> Option<[u64; 2]> {
        let (start, end) = self.nodes[node].children?;
        self.edges[start as usize..end as usize].iter().find_map(|&edge| match edge {
            Edge::To(child) if self.numbers(edge)[0] == 0 => Some(self.nodes[child as usize].marks),
            _ => None,
        })
    }

    /// With room for each table to have just doubled. It is the same on every machine.
    fn bytes(&self) -> usize {
        256 * self.nodes.len() + 16 * self.edges.len()
    }

    fn numbers(&self, edge: Edge) -> [u32; 2] {
        match edge {
            Edge::To(node) => [self.nodes[node as usize].proof, self.nodes[node as usize].disproof],
            Edge::Untried { proof, .. } => [proof.into(), 1],
        }
    }
}

impl ProofSearch {
    /// Whether the attacker wins. On its own turn, it has no chain.
    pub(super) fn proves(
        &mut self,
        cube: &Cube,
        turn: Turn,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        if self.graph.bytes() >= self.bytes {
            self.graph = Graph::default();
        }
        let root = self.node(cube, turn, 1, 0) as usize;
        self.descend(root, [ENDLESS; 2], budget)?;
        Ok(self.graph.nodes[root].proof == 0)
    }

    /// The defender's replies that are not known to lose to one chain, and that chain.
    pub(super) fn replies(
        &mut self,
        cube: &Cube,
        budget: &mut Budget,
    ) -> Result<(u64, Option<Vec<usize>>), Halt> {
        let chain = self.chains.shortest(&cube.passed(), budget)?;
        Ok((chain.as_ref().map_or(!0, |chain| defences(cube, chain)) & cube.empty(), chain))
    }

    /// Works on `node` until either of its numbers reaches its bound.
    fn descend(&mut self, node: usize, bounds: [u32; 2], budget: &mut Budget) -> Result<(), Halt> {
        let is_open = |it: &Node| it.proof > 0 && it.disproof > 0;
        if self.graph.nodes[node].children.is_none() && is_open(&self.graph.nodes[node]) {
            self.grow(node, budget)?;
        }
        while is_open(&self.graph.nodes[node]) {
            budget.spend(4)?;
            // The mover needs one child to go its way, and the other side needs them all.
            let own = usize::from(self.graph.nodes[node].turn == Turn::Defender);
            let (mut best, mut least, mut second, mut sum) = ((0, 0), ENDLESS, ENDLESS, 0);
            let (start, end) = self.graph.nodes[node].children.unwrap_or_default();
            for index in start as usize..end as usize {
                let numbers = self.graph.numbers(self.graph.edges[index]);
                sum = ENDLESS.min(sum + numbers[1 - own]);
                second = second.min(numbers[own].max(least));
                if numbers[own] < least {
                    (best, least) = ((index, numbers[1 - own]), numbers[own]);
                }
            }
            let mut numbers = [sum; 2];
            numbers[own] = least;
            let it = &mut self.graph.nodes[node];
            let toll = if numbers[0] == 0 { 0 } else { it.toll };
            (it.proof, it.disproof) = (ENDLESS.min(numbers[0] + toll), numbers[1]);
            if !is_open(it) || it.proof >= bounds[0] || it.disproof >= bounds[1] {
                break;
            }
            // The best child is kept to until it is a quarter worse than the next.
            let mut within = [bounds[0] - toll, bounds[1]];
            within[own] = within[own].min(second + second / 4 + 1);
            within[1 - own] -= sum - best.1;
            let child = match self.graph.edges[best.0] {
                Edge::To(child) => child,
                Edge::Untried { cell, toll, proof } => {
                    budget.spend(LOOKUP)?;
                    let next = Cube::of(self.graph.nodes[node].marks).after(cell.into());
                    self.node(&next, Turn::Defender, proof.into(), toll.into())
                }
            };
            self.graph.edges[best.0] = Edge::To(child);
            self.descend(child as usize, within, budget)?;
        }
        Ok(())
    }

    fn grow(&mut self, node: usize, budget: &mut Budget) -> Result<(), Halt> {
        if self.graph.bytes() >= self.bytes {
            return Err(Halt);
        }
        let cube = Cube::of(self.graph.nodes[node].marks);
        let children = match self.graph.nodes[node].turn {
            Turn::Attacker => self.attacks(&cube),
            Turn::Defender if cube.empty() == 0 || self.chains.exists(&cube, budget)? => {
                (self.graph.nodes[node].proof, self.graph.nodes[node].disproof) = (ENDLESS, 0);
                return Ok(());
            }
            Turn::Defender => self.escapes(&cube, budget)?,
        };
        budget.spend(LOOKUP)?;
        let start = self.graph.edges.len() as u32;
        self.graph.edges.extend(children);
        self.graph.nodes[node].children = Some((start, self.graph.edges.len() as u32));
        Ok(())
    }

    /// The attacker's moves. The more one does for the lines of both sides, the sooner it is tried.
    fn attacks(&self, cube: &Cube) -> Vec<Edge> {
        let (blocks, threats) = (cube.passed().wins(), cube.threats());
        let gain = |&cell: &usize| {
            let ([bare, begun, _], [_, spoilt, stopped]) =
                (cube.lines_through(cell), cube.passed().lines_through(cell));
            std::cmp::Reverse(2 * bare + 8 * begun + 2 * spoilt + 6 * stopped)
        };
        let mut cells = Vec::from_iter(members(if blocks == 0 { cube.empty() } else { blocks }));
        cells.sort_by_cached_key(gain);
        let child = |(cell, rank): (usize, u32)| {
            let toll = if blocks == 0 && threats >> cell & 1 == 1 { IDLE_THREAT } else { 1 };
            Edge::Untried {
                cell: cell as u8,
                toll,
                proof: (ATTACK + u32::from(toll) + rank) as u16,
            }
        };
        cells.into_iter().zip(0..).map(child).collect()
    }

    /// The defender's replies after which the attacker has no chain.
    fn escapes(&mut self, cube: &Cube, budget: &mut Budget) -> Result<Vec<Edge>, Halt> {
        let ((replies, chain), mut escapes) = (self.replies(cube, budget)?, Vec::new());
        let replies = if chain.as_ref().is_some_and(|it| it.len() == 1) {
            cube.passed().wins()
        } else {
            replies
        };
        for next in members(replies).map(|cell| cube.after(cell)) {
            if chain.is_none() || !self.chains.exists(&next, budget)? {
                // Each threat that the defender has in hand is a way to stall.
                let proof = chain.as_ref().map_or(FREE_MOVE, |_| ESCAPE)
                    + 2 * next.passed().pairs().count() as u32;
                budget.spend(LOOKUP)?;
                escapes.push(self.node(&next, Turn::Attacker, proof, 0));
            }
        }
        escapes.sort_unstable();
        escapes.dedup();
        Ok(escapes.into_iter().map(Edge::To).collect())
    }

    /// The node of `cube`. A new one starts with this `proof` number, unless the strategy has it.
    fn node(&mut self, cube: &Cube, turn: Turn, proof: u32, toll: u32) -> u32 {
        let (marks, Graph { nodes, index, .. }) = (canonical(cube.marks()), &mut self.graph);
        *index.entry((marks, turn)).or_insert_with(|| {
            let is_won = turn == Turn::Attacker && self.strategy.get(marks).is_some();
            let (proof, disproof) = if is_won { (0, ENDLESS) } else { (proof, 1) };
            nodes.push(Node { marks, turn, proof, disproof, toll, children: None, plan: None });
            nodes.len() as u32 - 1
        })
    }
}

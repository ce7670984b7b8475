//! Proofs on Qubic, where a position fits in two words and has 192 images. Unlike the
//! general search it tries quiet moves too, so with work enough it finds every win.

mod chain;
pub mod cube;
mod graph;
pub mod strategy;
pub mod symmetry;
#[cfg(test)]
mod tests;

use self::{
    chain::Chains,
    cube::Cube,
    graph::{Graph, Turn},
    strategy::Strategy,
    symmetry::canonical,
};
use super::{
    bits::members,
    budget::{Budget, Halt},
};

/// The chains' table gains nothing by outgrowing the processor's cache.
const CHAIN_BYTES: usize = 1 << 20;
/// The graph takes only what it needs, and the usual work can need this much.
const LEAST_BYTES: usize = 32 << 20;

/// Moves by both sides in turn, the last of which completes a line.
type Play = Vec<usize>;

/// It keeps what it has proved, and goes on with a proof that was cut short.
pub struct ProofSearch {
    strategy: Strategy,
    chains: Chains,
    pub graph: Graph,
    /// The most that the graph may take.
    bytes: usize,
}

impl ProofSearch {
    pub fn new(strategy: Strategy, bytes: usize) -> ProofSearch {
        let chains = Chains::within(CHAIN_BYTES.min(bytes / 4));
        ProofSearch { strategy, chains, graph: Graph::default(), bytes: bytes.max(LEAST_BYTES) }
    }

    /// The winning moves that need no proof: the first of the shortest chain, or the strategy's.
    pub fn sure_moves(&mut self, cube: &Cube, budget: &mut Budget) -> Result<u64, Halt> {
        Ok(match self.strategy.moves(cube.marks()) {
            0 => self.chains.shortest(cube, budget)?.map_or(0, |chain| 1 << chain[0]),
            moves => moves,
        })
    }

    /// A win by the side to move. The play is the longest in the proof.
    pub fn win(&mut self, cube: &Cube, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        let is_won =
            self.chains.exists(cube, budget)? || self.proves(cube, Turn::Attacker, budget)?;
        is_won.then(|| self.attack(cube, budget)).transpose()
    }

    /// The same for the side that has just moved.
    pub fn loss(&mut self, cube: &Cube, budget: &mut Budget) -> Result<Option<Play>, Halt> {
        self.proves(cube, Turn::Defender, budget)?.then(|| self.defence(cube, budget)).transpose()
    }

    /// The play from a position that has been proved won.
    fn attack(&mut self, cube: &Cube, budget: &mut Budget) -> Result<Play, Halt> {
        if let Some(chain) = self.chains.shortest(cube, budget)? {
            return Ok(chain);
        }
        let (cell, _) = self.plan(cube, budget)?;
        Ok([vec![cell], self.defence(&cube.after(cell), budget)?].concat())
    }

    fn defence(&mut self, cube: &Cube, budget: &mut Budget) -> Result<Play, Halt> {
        let (cell, _) = self.longest_reply(cube, budget)?;
        Ok([vec![cell], self.attack(&cube.after(cell), budget)?].concat())
    }

    /// The move in a position that has been proved won without a chain, and the most plies to the end.
    pub fn plan(&mut self, cube: &Cube, budget: &mut Budget) -> Result<(usize, u8), Halt> {
        let key = canonical(cube.marks());
        if let Some((_, plies)) = self.strategy.get(key) {
            return Ok((self.strategy.moves(cube.marks()).trailing_zeros() as usize, plies));
        }
        let node = self.graph.find(key, Turn::Attacker).ok_or(Halt)?;
        let (child, plies) = match self.graph.nodes[node].plan {
            Some(plan) => plan,
            None => {
                let child = self.graph.way_on(node).ok_or(Halt)?;
                let (_, plies) = self.longest_reply(&Cube::of(child), budget)?;
                *self.graph.nodes[node].plan.insert((child, plies + 1))
            }
        };
        let cell = members(cube.empty()).find(|&cell| canonical(cube.after(cell).marks()) == child);
        Ok((cell.ok_or(Halt)?, plies))
    }

    /// The reply that holds out longest in a position that has been proved lost, and for how many plies.
    fn longest_reply(&mut self, cube: &Cube, budget: &mut Budget) -> Result<(usize, u8), Halt> {
        // One move stands for all those that lose to the same chain.
        let (replies, _) = self.replies(cube, budget)?;
        let mut longest = (0, 0);
        for cell in members(replies).chain(members(cube.empty() & !replies).take(1)) {
            let plies = match self.chains.shortest(&cube.after(cell), budget)? {
                Some(chain) => chain.len() as u8,
                None => self.plan(&cube.after(cell), budget)?.1,
            };
            longest = if plies >= longest.1 { (cell, plies + 1) } else { longest };
        }
        Ok(longest)
    }
}

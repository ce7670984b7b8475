//! What the search knows of one position and its moves.

use super::{
    keys::Keys,
    numbers::{EASY, UNTRIED},
};
use crate::{
    engine::proof::threats::{WinSequence, sequence},
    game::Cell,
};

/// How far the proof of a position has got.
#[derive(Clone)]
pub enum Standing {
    /// The attacker wins, and no defence holds out longer than this.
    Won(WinSequence),
    /// The proof number.
    Open(f32),
}

pub enum Node {
    Attacks(Attacks),
    Defences(Box<Defences>),
    /// The position is won, or has been given up.
    Settled(Standing),
}

impl Node {
    /// Roughly the work that it would take to find out again what the node knows. The defences are
    /// quickly listed again, as long as the positions after them are kept.
    pub fn work(&self) -> u64 {
        match self {
            Node::Attacks(attacks) => attacks.work.unwrap_or(0),
            Node::Settled(Standing::Won(sequence)) => (sequence.len() as u64).pow(3),
            Node::Defences(_) | Node::Settled(Standing::Open(_)) => 0,
        }
    }
}

impl Standing {
    /// There is nothing left to try. That does not prove that there is no win.
    pub const GIVEN_UP: Standing = Standing::Open(f32::INFINITY);
}

/// The attacker's moves: an OR node.
pub struct Attacks {
    pub moves: Vec<Attack>,
    /// The work that has gone into the moves, unless they only block a threat.
    pub work: Option<u64>,
}

pub struct Attack {
    pub cell: Cell,
    pub is_advised: bool,
    /// The proof number after the move, as it was last seen.
    pub number: f32,
    /// The factor by which that number is multiplied when moves are compared.
    pub weight: f32,
}

impl Attack {
    pub fn easy(cell: Cell, is_advised: bool) -> Attack {
        Attack { cell, is_advised, number: EASY, weight: 1.0 }
    }
}

impl Attacks {
    /// The index of the easiest move, its weighted number, and that of the second easiest.
    pub fn easiest(&self) -> (usize, f32, f32) {
        let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
        for (index, attack) in self.moves.iter().enumerate() {
            let number = attack.number * attack.weight;
            second = second.min(number.max(least));
            if number < least {
                (best, least) = (index, number);
            }
        }
        (best, least, second)
    }
}

/// The defender's moves: an AND node.
#[derive(Default)]
pub struct Defences {
    /// After a quiet attack, the proof number if the defender passes, until that is proved. Only
    /// then are the defences listed.
    pub pass: Option<f32>,
    /// Whether the moves only block a threat.
    pub are_blocks: bool,
    /// The VCF that the last attack threatens, if any.
    pub vcf: WinSequence,
    /// The moves that have not been looked at, the likeliest last.
    pub untried: Vec<Cell>,
    /// The moves that have been looked at but not refuted, with their numbers as last seen.
    pub open: Vec<(Cell, f32)>,
    /// The longest sequence after a move that has been refuted.
    pub longest: WinSequence,
    /// The first position that took a search to win, after a pass or a defence that is no threat.
    /// It is a twin of those after the other defences.
    pub twin: Option<Keys>,
}

impl Defences {
    pub fn number(&self) -> f32 {
        let open: f32 = self.open.iter().map(|&(_, number)| number).sum();
        open + UNTRIED * self.untried.len() as f32
    }

    pub fn hardest(&self) -> Option<(Cell, f32)> {
        self.open.iter().copied().max_by(|one, other| one.1.total_cmp(&other.1))
    }

    pub fn record(&mut self, cell: Cell, standing: Standing) {
        self.open.retain(|&(other, _)| other != cell);
        match standing {
            Standing::Open(number) => self.open.push((cell, number)),
            Standing::Won(rest) if rest.len() < self.longest.len() => {}
            Standing::Won(rest) => self.longest = sequence(cell, rest),
        }
    }
}

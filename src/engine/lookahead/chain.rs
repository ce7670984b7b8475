//! A quick look for a chain of threats, for the leaves of the search. It moves only
//! the rays, and each threat must follow from the one before, so it misses some.

use super::{
    grid::Grid,
    rays::{Rays, Spots},
    tuning::CHAIN_STEPS,
};

/// The most follow-ups to one threat that are tried.
const WIDTH: usize = 16;

struct Hunt<'a> {
    rays: &'a mut Rays,
    spots: &'a [Spots],
    side: usize,
    steps: u32,
}

/// What a mark on a cell would do.
#[derive(Default)]
struct Effect {
    force: u16,
    /// A cell that it threatens.
    target: usize,
}

impl Grid {
    /// The plies in which the side to move wins by a chain, and the steps that it took to
    /// look. Neither side may have a line to complete.
    pub fn chain(&mut self) -> (Option<i32>, u32) {
        let side = self.now.side;
        let mut hunt = Hunt { rays: &mut self.rays, spots: &self.spots, side, steps: 0 };
        let plies = self.now.tactics[side].threats.cells().find_map(|cell| hunt.from(cell));
        (plies, hunt.steps)
    }
}

impl Hunt<'_> {
    fn from(&mut self, cell: usize) -> Option<i32> {
        let (mut next, mut count) = ([0; WIDTH], 0);
        let ours = self.effect(cell, self.side, |follow_up| {
            next[count % WIDTH] = follow_up as u16;
            count += 1;
        });
        match ours.force {
            2.. => return Some(3),
            1 if self.steps < CHAIN_STEPS => self.steps += 1,
            _ => return None,
        }
        let block = ours.target;
        let theirs = self.effect(block, 1 - self.side, |_| ());
        match theirs.force {
            0 if count > 0 => {}
            // The block is a threat too, so only our answer to it can go on.
            1 => (next[0], count) = (theirs.target as u16, 1),
            _ => return None,
        }
        self.toggle(cell, block);
        let plies = next[..count.min(WIDTH)].iter().find_map(|&cell| self.from(cell.into()));
        self.toggle(cell, block);
        plies.map(|plies| plies + 2)
    }

    /// It has none if `cell` is taken. `prepared` gets the cells on which a threat could follow.
    #[inline(always)]
    fn effect(&mut self, cell: usize, side: usize, mut prepared: impl FnMut(usize)) -> Effect {
        let (mut effect, spots) = (Effect::default(), self.spots[cell].list());
        if !spots.first().is_some_and(|&spot| self.rays.is_empty(spot)) {
            return effect;
        }
        for &spot in spots {
            let reading = self.rays.read(spot, spot.place.into());
            let (shape, mut gaps) = (reading.shapes[side % 2], spot.cells(reading.gaps[side % 2]));
            if shape.prepares() {
                gaps.for_each(&mut prepared);
            } else if shape.force() > 0 {
                effect.force += shape.force();
                effect.target = gaps.next().unwrap_or(cell);
            }
        }
        effect
    }

    fn toggle(&mut self, threat: usize, block: usize) {
        self.rays.toggle(&self.spots[threat], self.side);
        self.rays.toggle(&self.spots[block], 1 - self.side);
    }
}

//! The shape network's accumulator: a vector of quantised features that is updated by addition.

use super::layout::FEATURES;

/// Features from X's perspective, and then from O's. The arithmetic wraps, so an update can
/// always be undone exactly, and the order of updates does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Accumulator(pub [i16; FEATURES]);

impl Accumulator {
    pub const ZERO: Accumulator = Accumulator([0; FEATURES]);

    /// `self + added - removed`.
    #[inline(always)]
    pub fn add_sub(&self, added: &Accumulator, removed: &Accumulator) -> Accumulator {
        let mut sum = *self;
        for index in 0..FEATURES {
            sum.0[index] = sum.0[index].wrapping_add(added.0[index]).wrapping_sub(removed.0[index]);
        }
        sum
    }

    #[inline(always)]
    pub fn add(&self, added: &Accumulator) -> Accumulator {
        self.add_sub(added, &Accumulator::ZERO)
    }

    #[inline(always)]
    pub fn sub(&self, removed: &Accumulator) -> Accumulator {
        self.add_sub(&Accumulator::ZERO, removed)
    }

    /// The ReLU activation: every negative feature becomes zero.
    #[inline(always)]
    pub fn relu(&self) -> Accumulator {
        let mut features = *self;
        for feature in &mut features.0 {
            *feature = (*feature).max(0);
        }
        features
    }
}

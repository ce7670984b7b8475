//! The last layers, which take the features of the nine regions to an outcome and a policy.

use std::array::from_fn;

use super::features::{FEATURES, Features};
use crate::engine::{
    eval::{format::Numbers, query::LOGIT},
    simd::SimdLevel,
};

pub const HIDDEN: usize = 32;
const QUADRANT_HIDDEN: usize = 16;
/// A layer's sums have 20 bits after the point, and its outputs keep 8. An output is therefore in
/// units of [`LOGIT`].
const SUM_SHIFT: u32 = 12;
/// The product of a feature and a policy weight has this many bits more than a logit.
const POLICY_SHIFT: u32 = 7;
const LN_2: i32 = 177;

/// The board's features, summed by thirds of its rows and of its columns.
pub type Regions = [Features; 9];
/// What the network makes of the whole position.
pub type Summary = [i16; HIDDEN];

/// The layers for one rule and one side to move.
pub struct Head {
    board: BoardLayer,
    quadrant: QuadrantLayer,
    summary: SummaryLayer,
    outcome: OutcomeLayer,
    policy: PolicyLayer,
}

type BoardLayer = Layer<{ FEATURES / 2 }, HIDDEN>;
type QuadrantLayer = Layer<{ FEATURES / 2 }, QUADRANT_HIDDEN>;
type SummaryLayer = Layer<{ (HIDDEN + QUADRANT_HIDDEN) / 2 }, HIDDEN>;
/// The logits of a win, a draw and a loss, and five unused outputs that fill the vector.
type OutcomeLayer = Layer<{ HIDDEN / 2 }, 8>;
type PolicyLayer = Layer<{ HIDDEN / 2 }, FEATURES>;

impl Head {
    /// The length of a head in a file.
    pub const BYTES: usize = BoardLayer::BYTES
        + QuadrantLayer::BYTES
        + SummaryLayer::BYTES
        + OutcomeLayer::BYTES
        + PolicyLayer::BYTES;

    pub fn read(numbers: &mut Numbers) -> Head {
        Head {
            board: Layer::read(numbers),
            quadrant: Layer::read(numbers),
            summary: Layer::read(numbers),
            outcome: Layer::read(numbers),
            policy: Layer::read(numbers),
        }
    }

    /// One layer looks at the whole board. Another looks at each of the four quadrants, which
    /// are two regions by two, so that it can tell strength in one place from strength spread out.
    #[inline(always)]
    pub fn summarise(&self, regions: &Regions) -> Summary {
        let mut units = [0; HIDDEN + QUADRANT_HIDDEN];
        let mut whole = Features::ZERO;
        for region in regions {
            whole.add(region);
        }
        units[..HIDDEN].copy_from_slice(&self.board.apply(&whole.0, 0));
        for corner in [0, 1, 3, 4] {
            let mut quadrant = regions[corner];
            for offset in [1, 3, 4] {
                quadrant.add(&regions[corner + offset]);
            }
            for (sum, unit) in units[HIDDEN..].iter_mut().zip(self.quadrant.apply(&quadrant.0, 0)) {
                *sum = i16::saturating_add(*sum, unit);
            }
        }
        self.summary.apply(&units, 0)
    }

    /// The log of the odds of the mover's expected score, in which a draw is half a win.
    #[inline(always)]
    pub fn value(&self, summary: &Summary) -> i32 {
        let [win, draw, loss, ..] = self.outcome.apply(summary, i16::MIN);
        let half_draw = i32::from(draw) - LN_2;
        log_sum(win.into(), half_draw) - log_sum(loss.into(), half_draw)
    }

    /// What each feature of a cell is worth to a move in this position.
    #[inline(always)]
    pub fn policy_weights(&self, summary: &Summary) -> [i16; FEATURES] {
        self.policy.apply(summary, i16::MIN)
    }

    /// The policy logit of a cell with these `features`.
    #[inline(always)]
    pub fn policy(&self, features: &Features, weights: &[i16; FEATURES]) -> i32 {
        self.policy.simd.dot(&features.0, weights) >> POLICY_SHIFT
    }
}

/// A dense layer that takes `PAIRS` pairs of inputs.
#[repr(C, align(64))]
struct Layer<const PAIRS: usize, const OUTPUTS: usize> {
    weights: [[[i16; 2]; OUTPUTS]; PAIRS],
    biases: [i32; OUTPUTS],
    simd: SimdLevel,
}

impl<const PAIRS: usize, const OUTPUTS: usize> Layer<PAIRS, OUTPUTS> {
    const BYTES: usize = 4 * (PAIRS + 1) * OUTPUTS;

    fn read(numbers: &mut Numbers) -> Self {
        Layer {
            weights: from_fn(|_| from_fn(|_| from_fn(|_| i16::from_le_bytes(numbers.next())))),
            biases: from_fn(|_| i32::from_le_bytes(numbers.next())),
            simd: SimdLevel::default(),
        }
    }

    /// The outputs, of which none is under `floor`. A floor of 0 is the ReLU.
    #[inline(always)]
    fn apply(&self, inputs: &[i16], floor: i16) -> [i16; OUTPUTS] {
        let mut sums = self.biases;
        self.simd.add_products(&mut sums, &self.weights, &inputs.as_chunks().0[..PAIRS]);
        let mut outputs = [0; OUTPUTS];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = (sum >> SUM_SHIFT).clamp(floor.into(), i16::MAX.into()) as i16;
        }
        outputs
    }
}

/// `ln(e^a + e^b)` in units of [`LOGIT`], to within 0.025. A library's logarithm would not be the
/// same on every machine.
#[inline(always)]
fn log_sum(a: i32, b: i32) -> i32 {
    // The sum's lead over the greater number falls from ln 2 to nothing, much as a fourth power.
    let nearness = (LOGIT - (a - b).abs() * LOGIT / (8 * LN_2)).max(0);
    let squared = nearness * nearness / LOGIT;
    a.max(b) + LN_2 * squared * squared / (LOGIT * LOGIT)
}

#[test]
fn log_sum_is_within_a_fortieth_of_the_true_value() {
    for gap in -3000..3000 {
        let exact = (f64::from(gap) / f64::from(LOGIT)).exp().ln_1p();
        let error = f64::from(log_sum(100, 100 + gap) - 100) / f64::from(LOGIT) - exact;
        assert!(error.abs() < 0.025, "{error} at {gap}");
    }
}

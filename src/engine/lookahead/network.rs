//! The evaluation: a small network over the shapes of the empty cells.
//!
//! A cell's features are the sum of a vector for each of its shapes, cut off at
//! zero. They give its appeal as a move. Summed over the board and passed through
//! one hidden layer, they give the score. Half the features look from X's side and
//! half from O's, with the same weights.

use std::{array::from_fn, ops::Range};

use super::{
    shape::Shape,
    vectors::{add, dot},
};
use crate::game::Board;

/// The features of a cell, from one side.
pub const VIEW: usize = 32;
pub const FEATURES: usize = 2 * VIEW;
pub const HIDDEN: usize = 32;

/// Where each part lies in a file of weights, which are little-endian `i16`.
/// A shape has a vector as the viewer's own, and then one as the other side's.
pub const SHAPES: Range<usize> = 0..Shape::COUNT * FEATURES;
/// By feature, the mover's view first.
pub const APPEAL: Range<usize> = SHAPES.end..SHAPES.end + FEATURES;
/// By feature, then by hidden unit.
pub const LAYER: Range<usize> = APPEAL.end..APPEAL.end + FEATURES * HIDDEN;
pub const BIAS: Range<usize> = LAYER.end..LAYER.end + HIDDEN;
pub const OUTPUT: Range<usize> = BIAS.end..BIAS.end + HIDDEN;

/// A weight of 1, in a file.
pub const ONE: f32 = 2048.0;
/// A feature of 1. It is small so that the sum over a board fits in 16 bits.
pub const UNIT: f32 = 128.0;
/// What a board's sum is multiplied by, on its way into the hidden layer.
pub const POOLING: f32 = 0.25;
/// The greatest weight of a feature in a cell's appeal. It fills 16 bits.
pub const MOST_APPEAL: f32 = 4.0;
/// The score, or the appeal, that makes the odds e to 1.
pub const LOGIT: i32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Features(pub [i16; FEATURES]);

pub struct Network {
    /// By the side whose shape it is, and then by shape.
    shapes: [[Features; 64]; 2],
    /// By the side to move.
    appeal: [Features; 2],
    layer: [[f32; HIDDEN]; FEATURES],
    bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

impl Features {
    pub const ZERO: Features = Features([0; FEATURES]);

    #[inline(always)]
    pub fn plus(&self, more: &Features, less: &Features) -> Features {
        let mut sum = *self;
        for at in 0..FEATURES {
            sum.0[at] = sum.0[at].wrapping_add(more.0[at]).wrapping_sub(less.0[at]);
        }
        sum
    }

    #[inline(always)]
    pub fn rectified(&self) -> Features {
        let mut features = *self;
        for feature in &mut features.0 {
            *feature = (*feature).max(0);
        }
        features
    }
}

impl Network {
    /// The weights that ship for `board`.
    pub fn weights(board: Board) -> Vec<f32> {
        Network::decode(match board.is_layered() {
            true => include_bytes!("../../../assets/cube.weights"),
            false => include_bytes!("../../../assets/flat.weights"),
        })
    }

    pub fn decode(bytes: &[u8]) -> Vec<f32> {
        bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / ONE).collect()
    }

    pub fn new(weights: &[f32]) -> Box<Network> {
        let seen_by = |side: usize, vector: &[f32], unit: f32| {
            Features(from_fn(|at| (vector[(at + side * VIEW) % FEATURES] * unit).round() as i16))
        };
        let shape = |side, shape: usize| {
            seen_by(side, &weights[SHAPES][shape % Shape::COUNT * FEATURES..], UNIT)
        };
        Box::new(Network {
            shapes: from_fn(|side| from_fn(|index| shape(side, index))),
            appeal: from_fn(|side| seen_by(side, &weights[APPEAL], 32768.0 / MOST_APPEAL)),
            layer: from_fn(|at| {
                from_fn(|unit| weights[LAYER][at * HIDDEN + unit] * POOLING / UNIT)
            }),
            bias: from_fn(|unit| weights[BIAS][unit]),
            output: from_fn(|unit| weights[OUTPUT][unit] * LOGIT as f32),
        })
    }

    /// `sum`, with the shapes `new` in the place of `old`.
    #[inline(always)]
    pub fn reshaped(&self, sum: &Features, old: [Shape; 2], new: [Shape; 2]) -> Features {
        let [x, o] = &self.shapes;
        sum.plus(&x[new[0].index()], &x[old[0].index()])
            .plus(&o[new[1].index()], &o[old[1].index()])
    }

    pub fn with_shapes(&self, sum: &Features, shapes: [Shape; 2]) -> Features {
        let add = |sum: Features, side: usize| {
            sum.plus(&self.shapes[side][shapes[side].index()], &Features::ZERO)
        };
        (0..2).fold(*sum, add)
    }

    /// The log of the chance that a cell of this `sum` is the best move, but for a constant.
    #[inline(always)]
    pub fn appeal(&self, sum: &Features, side: usize) -> i32 {
        let mut appeal = 0i16;
        for (&it, &weight) in sum.0.iter().zip(&self.appeal[side % 2].0) {
            // The high half of a 16-bit product is one instruction.
            let product = i32::from(it.clamp(0, i16::MAX / 8) * 8) * i32::from(weight);
            appeal = appeal.wrapping_add((product >> 16) as i16);
        }
        i32::from(appeal) * (LOGIT / UNIT as i32)
    }

    /// The score for `side`, who is to move. Rust never fuses or reorders
    /// floating-point sums, so it is the same on every machine.
    #[inline(always)]
    pub fn score(&self, total: &Features, side: usize) -> i32 {
        let views = total.0.as_chunks::<VIEW>().0;
        let mut inputs = [[0.0; VIEW]; 2];
        for at in 0..VIEW {
            inputs[0][at] = f32::from(views[side % 2][at].cast_unsigned());
            inputs[1][at] = f32::from(views[1 - side % 2][at].cast_unsigned());
        }
        // Two sums at once keep the processor busier than one.
        let [mut ours, mut theirs] = [self.bias, [0.0; HIDDEN]];
        for (at, (&own, &other)) in inputs[0].iter().zip(&inputs[1]).enumerate() {
            add(&mut ours, &self.layer[at], own);
            add(&mut theirs, &self.layer[VIEW + at], other);
        }
        // Without this, the compiler shapes the loop above to suit the sum below, in narrow vectors.
        let [mut ours, theirs] = std::hint::black_box([ours, theirs]);
        for (ours, theirs) in ours.iter_mut().zip(theirs) {
            *ours = if *ours + theirs > 0.0 { *ours + theirs } else { 0.0 };
        }
        dot(&ours, &self.output) as i32
    }
}

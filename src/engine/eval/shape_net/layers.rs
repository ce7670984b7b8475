//! The shape network's layers, in the form that is fastest to run.

use std::array::from_fn;

use super::{
    accumulator::Accumulator,
    layout::{
        EMBEDDINGS, FEATURE_SCALE, FEATURES, FILE_SCALE, HIDDEN, HIDDEN_BIASES, HIDDEN_WEIGHTS,
        MAX_POLICY_WEIGHT, OUTPUT_WEIGHTS, PERSPECTIVE, POLICY, POOLING,
    },
};
use crate::engine::{
    eval::query::LOGIT,
    shapes::RayShape,
    simd::{add_scaled, dot},
};

pub struct Layers {
    /// By the side that owns the shape, and then by shape.
    embeddings: [[Accumulator; RayShape::CAPACITY]; 2],
    /// By the side to move.
    policy_weights: [Accumulator; 2],
    hidden_weights: [[f32; HIDDEN]; FEATURES],
    hidden_biases: [f32; HIDDEN],
    output_weights: [f32; HIDDEN],
}

impl Layers {
    /// `body` is what follows the header of a weights file.
    pub fn new(body: &[u8]) -> Box<Layers> {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE;
        let weights: Vec<f32> = body.as_chunks().0.iter().map(weight).collect();
        let embedding = |side, shape: usize| {
            let start = shape % RayShape::COUNT * FEATURES;
            quantise(&weights[EMBEDDINGS][start..], side, FEATURE_SCALE)
        };
        let hidden_weight = |feature: usize, unit: usize| {
            weights[HIDDEN_WEIGHTS][feature * HIDDEN + unit] * POOLING / FEATURE_SCALE
        };
        let policy_scale = 32768.0 / MAX_POLICY_WEIGHT;
        Box::new(Layers {
            embeddings: from_fn(|side| from_fn(|shape| embedding(side, shape))),
            policy_weights: from_fn(|side| quantise(&weights[POLICY], side, policy_scale)),
            hidden_weights: from_fn(|feature| from_fn(|unit| hidden_weight(feature, unit))),
            hidden_biases: from_fn(|unit| weights[HIDDEN_BIASES][unit]),
            output_weights: from_fn(|unit| weights[OUTPUT_WEIGHTS][unit] * LOGIT as f32),
        })
    }

    /// A cell's `accumulator`, with X's and O's `shapes` on one more ray.
    pub fn add_shapes(&self, accumulator: &Accumulator, shapes: [RayShape; 2]) -> Accumulator {
        let [x, o] = &self.embeddings;
        accumulator.add(&x[shapes[0].index()]).add(&o[shapes[1].index()])
    }

    /// A cell's `accumulator`, with the shapes `new` in place of `old`.
    #[inline(always)]
    pub fn replace_shapes(
        &self,
        accumulator: &Accumulator,
        old: [RayShape; 2],
        new: [RayShape; 2],
    ) -> Accumulator {
        let [x, o] = &self.embeddings;
        accumulator
            .add_sub(&x[new[0].index()], &x[old[0].index()])
            .add_sub(&o[new[1].index()], &o[old[1].index()])
    }

    /// The policy head: the logit of the cell with this `accumulator`, as a move for `side`.
    #[inline(always)]
    pub fn policy(&self, accumulator: &Accumulator, side: usize) -> i32 {
        let mut logit = 0i16;
        for (&feature, &weight) in accumulator.0.iter().zip(&self.policy_weights[side % 2].0) {
            // The high half of a 16-bit product takes one instruction.
            let product = i32::from(feature.clamp(0, i16::MAX / 8) * 8) * i32::from(weight);
            logit = logit.wrapping_add((product >> 16) as i16);
        }
        i32::from(logit) * (LOGIT / FEATURE_SCALE as i32)
    }

    /// The value head: the score for `side`, who is to move, from the `pooled` features of all
    /// the empty cells. Rust never fuses or reorders floating-point sums, so the score is the
    /// same on every machine.
    #[inline(always)]
    pub fn value(&self, pooled: &Accumulator, side: usize) -> i32 {
        let perspectives = pooled.0.as_chunks::<PERSPECTIVE>().0;
        let mut inputs = [[0.0; PERSPECTIVE]; 2];
        for index in 0..PERSPECTIVE {
            inputs[0][index] = f32::from(perspectives[side % 2][index].cast_unsigned());
            inputs[1][index] = f32::from(perspectives[1 - side % 2][index].cast_unsigned());
        }
        // Each perspective has a sum of its own, because the processor can work on two at once.
        let mut ours = self.hidden_biases;
        let mut theirs = [0.0; HIDDEN];
        for (index, (&own, &other)) in inputs[0].iter().zip(&inputs[1]).enumerate() {
            add_scaled(&mut ours, &self.hidden_weights[index], own);
            add_scaled(&mut theirs, &self.hidden_weights[PERSPECTIVE + index], other);
        }
        // Without `black_box`, the compiler fits the loop above to the eight lanes of `dot`,
        // and uses narrow vectors.
        let [mut hidden, theirs] = std::hint::black_box([ours, theirs]);
        for (unit, theirs) in hidden.iter_mut().zip(theirs) {
            *unit = if *unit + theirs > 0.0 { *unit + theirs } else { 0.0 };
        }
        dot(&hidden, &self.output_weights) as i32
    }
}

/// Scales and rounds a `vector` that has the perspective of `side` first, and puts X's first.
fn quantise(vector: &[f32], side: usize, scale: f32) -> Accumulator {
    Accumulator(from_fn(|index| {
        (vector[(index + side * PERSPECTIVE) % FEATURES] * scale).round() as i16
    }))
}

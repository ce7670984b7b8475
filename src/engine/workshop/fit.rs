//! Fits the network to lessons, by gradient descent with Adam.

use std::array::from_fn;

use rand::{RngExt, seq::SliceRandom};
use rayon::prelude::*;

use super::selfplay::Lesson;
use crate::engine::{
    SeededRng,
    lookahead::{
        network::*,
        shape::Shape,
        vectors::{Vectors, add, dot},
    },
};

const BATCH: usize = 512;
/// A batch is summed in this many parts on any machine, so that a seed gives the same weights.
const PARTS: usize = 4;
/// How much the choice of move counts, beside the value.
const MOVE_WEIGHT: f32 = 0.15;
const DECAY: f32 = 0.01;

type Vector = [f32; FEATURES];

/// The cross-entropies of the value and of the choice of move, summed.
pub type Loss = [f32; 2];

/// The network in floating point, and the slope of the loss at each weight.
struct Pass<'a> {
    weights: &'a [f32],
    /// The shapes' vectors as the engine rounds them, for the mover and for the other side.
    shapes: &'a [[Vector; 64]; 2],
    slopes: Vec<f32>,
    shape_slopes: Box<[[Vector; 64]; 2]>,
    cells: Vec<Vector>,
    loss: Loss,
}

pub fn noise(rng: &mut SeededRng) -> Vec<f32> {
    let mut weights = Vec::from_iter((0..OUTPUT.end).map(|_| rng.random_range(-0.1..0.1)));
    weights[..Shape::BARE * FEATURES].fill(-0.01);
    weights
}

pub fn encode(weights: &[f32]) -> Vec<u8> {
    weights.iter().flat_map(|weight| ((weight * ONE).round() as i16).to_le_bytes()).collect()
}

/// Takes `epochs` turns through the lessons, with a step that falls from `rate` to nothing.
pub fn fit(
    weights: &mut [f32],
    lessons: &[&Lesson],
    epochs: usize,
    rate: f32,
    rng: &mut SeededRng,
) {
    let (mut lessons, mut moments) = (lessons.to_vec(), vec![[0.0f32; 2]; weights.len()]);
    let (mut step, steps) = (0i32, epochs * lessons.len().div_ceil(BATCH));
    for _ in 0..epochs {
        lessons.shuffle(rng);
        for batch in lessons.chunks(BATCH) {
            step += 1;
            let rate = rate * (step as f32 / 100.0).min(1.0 - step as f32 / steps as f32);
            let unbiased = (1.0 - 0.999f32.powi(step)).sqrt();
            let (slopes, _) = slopes(weights, batch);
            for ((weight, [mean, square]), slope) in
                weights.iter_mut().zip(&mut moments).zip(slopes)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.001 * (slope * slope - *square);
                *weight -= rate * (unbiased * *mean / (square.sqrt() + 1e-3) + DECAY * *weight);
                // Sums that decay without end would sink into the slow denormal numbers.
                [*mean, *weight] =
                    [*mean, *weight].map(|it| if it.abs() < 1e-12 { 0.0 } else { it });
            }
            weights[APPEAL]
                .iter_mut()
                .for_each(|weight| *weight = weight.clamp(-MOST_APPEAL, MOST_APPEAL));
            // So that a cell with no mark in sight has no features, and the size of a board counts for nothing.
            weights[..Shape::BARE * FEATURES]
                .iter_mut()
                .for_each(|weight| *weight = weight.min(0.0));
        }
    }
}

/// The mean loss on `lessons`.
pub fn loss(weights: &[f32], lessons: &[&Lesson]) -> Loss {
    slopes(weights, lessons).1.map(|sum| sum / lessons.len() as f32)
}

fn slopes(weights: &[f32], lessons: &[&Lesson]) -> (Vec<f32>, Loss) {
    let place =
        |side: usize, shape: usize, at: usize| shape * FEATURES + (at + side * VIEW) % FEATURES;
    let rounded = |side, shape: usize| {
        from_fn(|at| (weights[place(side, shape % Shape::COUNT, at)] * UNIT).round() / UNIT)
    };
    let shapes = &from_fn(|side| from_fn(|shape| rounded(side, shape)));
    let part = |lessons: &[&Lesson]| {
        let shape_slopes = Box::new([[[0.0; FEATURES]; 64]; 2]);
        let slopes = vec![0.0; weights.len()];
        let mut pass =
            Pass { weights, shapes, slopes, shape_slopes, cells: Vec::new(), loss: [0.0; 2] };
        Vectors::default().run(
            #[inline(always)]
            || {
                for lesson in lessons {
                    pass.learn(lesson);
                }
            },
        );
        for (side, shape) in (0..2).flat_map(|side| (0..Shape::COUNT).map(move |it| (side, it))) {
            for at in 0..FEATURES {
                pass.slopes[place(side, shape, at)] += pass.shape_slopes[side][shape][at];
            }
        }
        (pass.slopes, pass.loss)
    };
    let parts: Vec<_> =
        lessons.par_chunks(lessons.len().div_ceil(PARTS).max(1)).map(part).collect();
    let slopes = (0..weights.len()).map(|at| parts.iter().map(|(slopes, _)| slopes[at]).sum());
    (slopes.collect(), from_fn(|kind| parts.iter().map(|(_, loss)| loss[kind]).sum()))
}

impl Pass<'_> {
    #[inline(always)]
    fn learn(&mut self, lesson: &Lesson) {
        let (mut rest, mut total) = (&lesson.shapes[..], [0.0; FEATURES]);
        self.cells.clear();
        for &rays in &lesson.rays {
            let mut sum = [0.0; FEATURES];
            for &[ours, theirs] in rest.split_off(..usize::from(rays)).unwrap_or_default() {
                add(&mut sum, &self.shapes[0][usize::from(ours) % 64], 1.0);
                add(&mut sum, &self.shapes[1][usize::from(theirs) % 64], 1.0);
            }
            sum.iter_mut().for_each(|it| *it = if *it > 0.0 { *it } else { 0.0 });
            add(&mut total, &sum, POOLING);
            self.cells.push(sum);
        }
        let (by_value, by_appeal) =
            (self.value(&total, lesson.value), self.choice(lesson.candidates));

        let (mut rest, appeal): (_, Vector) =
            (&lesson.shapes[..], from_fn(|at| self.weights[APPEAL][at]));
        for (cell, (&rays, features)) in lesson.rays.iter().zip(&self.cells).enumerate() {
            let mut slope = by_value;
            add(&mut slope, &appeal, by_appeal.get(cell).copied().unwrap_or_default());
            for (slope, &feature) in slope.iter_mut().zip(features) {
                *slope = if feature > 0.0 { *slope } else { 0.0 };
            }
            for &[ours, theirs] in rest.split_off(..usize::from(rays)).unwrap_or_default() {
                add(&mut self.shape_slopes[0][usize::from(ours) % 64], &slope, 1.0);
                add(&mut self.shape_slopes[1][usize::from(theirs) % 64], &slope, 1.0);
            }
        }
    }

    /// The head, forwards and back. Returns the slope at each feature of any cell.
    #[inline(always)]
    fn value(&mut self, total: &Vector, truth: f32) -> Vector {
        let (layer, output) = (self.weights[LAYER].as_chunks::<HIDDEN>().0, &self.weights[OUTPUT]);
        let mut hidden: [f32; HIDDEN] = from_fn(|unit| self.weights[BIAS][unit]);
        layer.iter().zip(total).for_each(|(row, &input)| add(&mut hidden, row, input));
        hidden = hidden.map(|it| it.max(0.0));
        let logit = dot(&hidden, output).clamp(-15.0, 15.0);
        self.loss[0] += logit.exp().ln_1p() - truth * logit;

        let error = 1.0 / (1.0 + (-logit).exp()) - truth;
        let back: [f32; HIDDEN] =
            from_fn(|unit| if hidden[unit] > 0.0 { error * output[unit] } else { 0.0 });
        add(&mut self.slopes[OUTPUT], &hidden, error);
        add(&mut self.slopes[BIAS], &back, 1.0);
        for (row, &input) in self.slopes[LAYER].chunks_exact_mut(HIDDEN).zip(total) {
            add(row, &back, input);
        }
        from_fn(|at| POOLING * dot(&layer[at], &back))
    }

    /// The choice among the first `count` cells, of which the first is right. Returns the slope at each appeal.
    #[inline(always)]
    fn choice(&mut self, count: usize) -> Vec<f32> {
        let mut shares = vec![0.0; count];
        for (share, cell) in shares.iter_mut().zip(&self.cells) {
            *share = dot(cell, &self.weights[APPEAL]).clamp(-30.0, 30.0);
        }
        shares.iter_mut().for_each(|share| *share = share.exp());
        let sum: f32 = shares.iter().sum();
        self.loss[1] -= shares.first().map_or(0.0, |right| (right / sum).ln());
        for (place, (share, cell)) in shares.iter_mut().zip(&self.cells).enumerate() {
            *share = MOVE_WEIGHT * (*share / sum - f32::from(place == 0));
            add(&mut self.slopes[APPEAL], cell, *share);
        }
        shares
    }
}

//! The optimiser: mini-batch gradient descent with Adam and decoupled weight decay (AdamW).

use std::ops::Range;

use rand::{RngExt, seq::SliceRandom};

use super::{gradient::loss_gradient, sample::TrainingSample};
use crate::engine::{
    SeededRng,
    for_tools::{
        RayShape, Weights,
        layout::{EMBEDDINGS, FEATURES, MAX_POLICY_WEIGHT, POLICY, WEIGHT_COUNT},
    },
};

const BATCH_SIZE: usize = 512;
/// The learning rate warms up from zero over this many steps.
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.01;
const ONE_MINUS_BETA1: f32 = 0.1;
const ONE_MINUS_BETA2: f32 = 0.001;
const BETA2: f32 = 0.999;
const EPSILON: f32 = 1e-3;

/// The embeddings of the shapes that hold no mark. They are never positive, so that a cell far
/// from every mark has no features, and the size of a board makes no difference to the value.
const UNMARKED_EMBEDDINGS: Range<usize> =
    EMBEDDINGS.start..EMBEDDINGS.start + RayShape::UNMARKED_COUNT * FEATURES;

/// Adam's running averages for one weight.
#[derive(Clone, Copy, Default)]
struct AdamMoments {
    mean: f32,
    mean_square: f32,
}

/// The weights from which a new network starts.
pub fn random_weights(rng: &mut SeededRng) -> Weights {
    let mut values: Vec<f32> = (0..WEIGHT_COUNT).map(|_| rng.random_range(-0.1..0.1)).collect();
    values[UNMARKED_EMBEDDINGS].fill(-0.01);
    Weights { values }
}

/// Trains for `epochs` passes over the samples. The learning rate warms up towards `peak_rate`,
/// and falls linearly to zero at the last step.
pub fn fit(
    weights: &mut Weights,
    samples: &[&TrainingSample],
    epochs: usize,
    peak_rate: f32,
    rng: &mut SeededRng,
) {
    let mut samples = samples.to_vec();
    let mut moments = vec![AdamMoments::default(); weights.values.len()];
    let step_count = epochs * samples.len().div_ceil(BATCH_SIZE);
    let mut step = 0i32;
    for _ in 0..epochs {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH_SIZE) {
            step += 1;
            let warm_up = step as f32 / WARM_UP_STEPS;
            let decay = 1.0 - step as f32 / step_count as f32;
            let gradient = loss_gradient(weights, batch).gradient;
            adam_step(weights, &mut moments, &gradient, step, peak_rate * warm_up.min(decay));
            constrain(weights);
        }
    }
}

/// One step of AdamW. Only the mean square gets a bias correction.
fn adam_step(
    weights: &mut Weights,
    moments: &mut [AdamMoments],
    gradient: &[f32],
    step: i32,
    learning_rate: f32,
) {
    let bias_correction = (1.0 - BETA2.powi(step)).sqrt();
    for ((weight, moments), derivative) in weights.values.iter_mut().zip(moments).zip(gradient) {
        moments.mean += ONE_MINUS_BETA1 * (derivative - moments.mean);
        moments.mean_square += ONE_MINUS_BETA2 * (derivative * derivative - moments.mean_square);
        let update = bias_correction * moments.mean / (moments.mean_square.sqrt() + EPSILON);
        *weight -= learning_rate * (update + WEIGHT_DECAY * *weight);
        moments.mean = flush_to_zero(moments.mean);
        *weight = flush_to_zero(*weight);
    }
}

/// Without this rounding, a number that decays for ever would become denormal, which is slow.
fn flush_to_zero(number: f32) -> f32 {
    if number.abs() < 1e-12 { 0.0 } else { number }
}

/// Brings the weights back within the limits that the engine relies on.
fn constrain(weights: &mut Weights) {
    for weight in &mut weights.values[POLICY] {
        *weight = weight.clamp(-MAX_POLICY_WEIGHT, MAX_POLICY_WEIGHT);
    }
    for weight in &mut weights.values[UNMARKED_EMBEDDINGS] {
        *weight = weight.min(0.0);
    }
}

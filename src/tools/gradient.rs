//! The NNUE in floating point: the forward pass, the loss, and its gradient by backpropagation.
//!
//! Training is quantisation-aware. The forward pass rounds the embeddings as the engine does,
//! and the gradient passes straight through that rounding.

use std::array::from_fn;

use rayon::prelude::*;

use super::sample::TrainingSample;
use crate::engine::for_tools::{
    RayShape, SimdLevel, Weights, add_scaled, dot,
    layout::{
        EMBEDDINGS, FEATURE_SCALE, FEATURES, HIDDEN, HIDDEN_BIASES, HIDDEN_WEIGHTS, OUTPUT_WEIGHTS,
        PERSPECTIVE, POLICY, POOLING,
    },
};

/// The gradient is that of the value loss plus this much of the policy loss.
pub const POLICY_LOSS_WEIGHT: f32 = 0.15;
/// The samples are summed in this many chunks on any machine, so that the rounding is the same
/// everywhere and a seed always gives the same weights.
const CHUNKS: usize = 4;

type FeatureVector = [f32; FEATURES];
/// A vector for each shape: first for the mover's shapes, and then for the other side's.
type ShapeVectors = [[FeatureVector; RayShape::CAPACITY]; 2];

/// The cross-entropy losses of the two heads.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrainingLoss {
    pub value: f32,
    pub policy: f32,
}

/// The loss and its gradient, both summed over some samples.
pub struct LossGradient {
    pub loss: TrainingLoss,
    /// The partial derivative for each weight, in the order of the weights.
    pub gradient: Vec<f32>,
}

/// The mean loss on `samples`.
pub fn mean_loss(weights: &Weights, samples: &[&TrainingSample]) -> TrainingLoss {
    let total = loss_gradient(weights, samples).loss;
    let count = samples.len() as f32;
    TrainingLoss { value: total.value / count, policy: total.policy / count }
}

pub fn loss_gradient(weights: &Weights, samples: &[&TrainingSample]) -> LossGradient {
    let weights = &weights.values;
    let rounded_embedding = |side, shape: usize| {
        from_fn(|feature| {
            let weight = weights[embedding_index(side, shape % RayShape::COUNT, feature)];
            (weight * FEATURE_SCALE).round() / FEATURE_SCALE
        })
    };
    let embeddings = &from_fn(|side| from_fn(|shape| rounded_embedding(side, shape)));
    let chunks: Vec<LossGradient> = samples
        .par_chunks(samples.len().div_ceil(CHUNKS).max(1))
        .map(|chunk| Backpropagation::new(weights, embeddings).run(chunk))
        .collect();
    let sum_at = |index: usize| chunks.iter().map(|chunk| chunk.gradient[index]).sum();
    LossGradient {
        loss: TrainingLoss {
            value: chunks.iter().map(|chunk| chunk.loss.value).sum(),
            policy: chunks.iter().map(|chunk| chunk.loss.policy).sum(),
        },
        gradient: (0..weights.len()).map(sum_at).collect(),
    }
}

/// The index of the weight that a `shape` adds to `feature`. `side` is 0 for the mover's shape
/// and 1 for the other side's, which uses the same weights with the perspectives swapped.
fn embedding_index(side: usize, shape: usize, feature: usize) -> usize {
    EMBEDDINGS.start + shape * FEATURES + (feature + side * PERSPECTIVE) % FEATURES
}

/// The running sums for one chunk of samples.
struct Backpropagation<'a> {
    weights: &'a [f32],
    embeddings: &'a ShapeVectors,
    loss: TrainingLoss,
    gradient: Vec<f32>,
    /// The gradient for `embeddings`, which is folded into `gradient` at the end.
    embedding_gradient: Box<ShapeVectors>,
    /// The features of each cell of the current sample, after the ReLU.
    cell_features: Vec<FeatureVector>,
}

impl<'a> Backpropagation<'a> {
    fn new(weights: &'a [f32], embeddings: &'a ShapeVectors) -> Backpropagation<'a> {
        Backpropagation {
            weights,
            embeddings,
            loss: TrainingLoss::default(),
            gradient: vec![0.0; weights.len()],
            embedding_gradient: Box::new([[[0.0; FEATURES]; RayShape::CAPACITY]; 2]),
            cell_features: Vec::new(),
        }
    }

    fn run(mut self, samples: &[&TrainingSample]) -> LossGradient {
        SimdLevel::default().run(
            #[inline(always)]
            || {
                for sample in samples {
                    let pooled = self.embed(sample);
                    let feature_gradient = self.value_head(&pooled, sample.value);
                    let logit_gradients = self.policy_head(sample.candidate_count);
                    self.backpropagate_embeddings(sample, &feature_gradient, &logit_gradients);
                }
            },
        );
        for side in 0..2 {
            for shape in 0..RayShape::COUNT {
                for feature in 0..FEATURES {
                    self.gradient[embedding_index(side, shape, feature)] +=
                        self.embedding_gradient[side][shape][feature];
                }
            }
        }
        LossGradient { loss: self.loss, gradient: self.gradient }
    }

    /// The forward pass of the first layer. Fills `cell_features`, and returns their pooled sum.
    #[inline(always)]
    fn embed(&mut self, sample: &TrainingSample) -> FeatureVector {
        let mut shapes = &sample.shapes[..];
        let mut pooled = [0.0; FEATURES];
        self.cell_features.clear();
        for &ray_count in &sample.ray_counts {
            let mut features = [0.0; FEATURES];
            for &[ours, theirs] in shapes.split_off(..usize::from(ray_count)).unwrap_or_default() {
                add_scaled(&mut features, &self.embeddings[0][shape_index(ours)], 1.0);
                add_scaled(&mut features, &self.embeddings[1][shape_index(theirs)], 1.0);
            }
            for feature in &mut features {
                *feature = if *feature > 0.0 { *feature } else { 0.0 };
            }
            add_scaled(&mut pooled, &features, POOLING);
            self.cell_features.push(features);
        }
        pooled
    }

    /// The value head, forwards and backwards. Returns the gradient for a cell's features, which
    /// is the same for every cell.
    #[inline(always)]
    fn value_head(&mut self, pooled: &FeatureVector, target: f32) -> FeatureVector {
        let (hidden_weights, _) = self.weights[HIDDEN_WEIGHTS].as_chunks::<HIDDEN>();
        let output_weights = &self.weights[OUTPUT_WEIGHTS];
        let mut hidden: [f32; HIDDEN] = from_fn(|unit| self.weights[HIDDEN_BIASES][unit]);
        for (row, &input) in hidden_weights.iter().zip(pooled) {
            add_scaled(&mut hidden, row, input);
        }
        hidden = hidden.map(|unit| unit.max(0.0));
        let logit = dot(&hidden, output_weights).clamp(-15.0, 15.0);
        // The binary cross-entropy of the sigmoid of the logit.
        self.loss.value += logit.exp().ln_1p() - target * logit;

        let logit_gradient = 1.0 / (1.0 + (-logit).exp()) - target;
        let hidden_gradient: [f32; HIDDEN] =
            from_fn(
                |unit| {
                    if hidden[unit] > 0.0 { logit_gradient * output_weights[unit] } else { 0.0 }
                },
            );
        add_scaled(&mut self.gradient[OUTPUT_WEIGHTS], &hidden, logit_gradient);
        add_scaled(&mut self.gradient[HIDDEN_BIASES], &hidden_gradient, 1.0);
        for (row, &input) in self.gradient[HIDDEN_WEIGHTS].chunks_exact_mut(HIDDEN).zip(pooled) {
            add_scaled(row, &hidden_gradient, input);
        }
        from_fn(|feature| POOLING * dot(&hidden_weights[feature], &hidden_gradient))
    }

    /// The policy head, forwards and backwards: a softmax over the first `candidate_count`
    /// cells, of which the first is the target. Returns the gradient for each one's logit.
    #[inline(always)]
    fn policy_head(&mut self, candidate_count: usize) -> Vec<f32> {
        let mut exponentials = vec![0.0; candidate_count];
        for (exponential, features) in exponentials.iter_mut().zip(&self.cell_features) {
            *exponential = dot(features, &self.weights[POLICY]).clamp(-30.0, 30.0).exp();
        }
        let sum: f32 = exponentials.iter().sum();
        if let Some(best) = exponentials.first() {
            self.loss.policy -= (best / sum).ln();
        }

        let mut logit_gradients = Vec::with_capacity(candidate_count);
        for (place, exponential) in exponentials.into_iter().enumerate() {
            let target = if place == 0 { 1.0 } else { 0.0 };
            let logit_gradient = POLICY_LOSS_WEIGHT * (exponential / sum - target);
            add_scaled(&mut self.gradient[POLICY], &self.cell_features[place], logit_gradient);
            logit_gradients.push(logit_gradient);
        }
        logit_gradients
    }

    /// The backward pass of the first layer, from the gradients that the two heads gave.
    #[inline(always)]
    fn backpropagate_embeddings(
        &mut self,
        sample: &TrainingSample,
        from_value: &FeatureVector,
        logit_gradients: &[f32],
    ) {
        let mut shapes = &sample.shapes[..];
        let policy_weights: FeatureVector = from_fn(|feature| self.weights[POLICY][feature]);
        let cells = sample.ray_counts.iter().zip(&self.cell_features);
        for (place, (&ray_count, features)) in cells.enumerate() {
            let mut gradient = *from_value;
            let logit_gradient = logit_gradients.get(place).copied().unwrap_or_default();
            add_scaled(&mut gradient, &policy_weights, logit_gradient);
            for (derivative, &feature) in gradient.iter_mut().zip(features) {
                *derivative = if feature > 0.0 { *derivative } else { 0.0 };
            }
            for &[ours, theirs] in shapes.split_off(..usize::from(ray_count)).unwrap_or_default() {
                add_scaled(&mut self.embedding_gradient[0][shape_index(ours)], &gradient, 1.0);
                add_scaled(&mut self.embedding_gradient[1][shape_index(theirs)], &gradient, 1.0);
            }
        }
    }
}

/// A sample's shape as an index that needs no bounds check.
#[inline(always)]
fn shape_index(shape: u8) -> usize {
    usize::from(shape) % RayShape::CAPACITY
}

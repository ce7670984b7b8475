//! The sizes and scales of the shape network, and the order of its weights. They must agree with
//! `trainer/shape_net.py`.

use std::ops::Range;

use crate::engine::shapes::RayShape;

/// The number of a cell's features from one side's perspective.
pub const PERSPECTIVE: usize = 32;
/// The number of a cell's features from both perspectives.
pub const FEATURES: usize = 2 * PERSPECTIVE;
/// The number of units in the hidden layer of the value head.
pub const HIDDEN: usize = 32;

/// The embedding of each shape: its features from its owner's perspective, and then from the
/// other side's.
pub const EMBEDDINGS: Range<usize> = 0..RayShape::COUNT * FEATURES;
/// The policy head: a weight for each feature, with the perspective of the side to move first.
pub const POLICY: Range<usize> = EMBEDDINGS.end..EMBEDDINGS.end + FEATURES;
/// The weights of the hidden layer, by feature and then by hidden unit.
pub const HIDDEN_WEIGHTS: Range<usize> = POLICY.end..POLICY.end + FEATURES * HIDDEN;
pub const HIDDEN_BIASES: Range<usize> = HIDDEN_WEIGHTS.end..HIDDEN_WEIGHTS.end + HIDDEN;
/// The weight of each hidden unit in the value.
pub const OUTPUT_WEIGHTS: Range<usize> = HIDDEN_BIASES.end..HIDDEN_BIASES.end + HIDDEN;
pub const WEIGHT_COUNT: usize = OUTPUT_WEIGHTS.end;

/// The integer that stands for a weight of 1 in a file.
pub const FILE_SCALE: f32 = 2048.0;
/// The integer that stands for a feature of 1 in an accumulator. It is small, so that the sum
/// over a whole board fits in 16 bits.
pub const FEATURE_SCALE: f32 = 128.0;
/// The factor by which the sum over the board is multiplied on its way into the hidden layer.
pub const POOLING: f32 = 0.25;
/// The greatest size of a policy weight. Quantised, a weight of this size fills 16 bits.
pub const MAX_POLICY_WEIGHT: f32 = 4.0;

//! Tests of the trainer: its gradients, its progress and its handling of weights files.

use std::fs;

use rand::RngExt;

use super::{
    fit::{fit, random_weights},
    gradient::{POLICY_LOSS_WEIGHT, loss_gradient, mean_loss},
    sample::{TrainingSample, samples},
    selfplay::SelfPlayGame,
    train::starting_weights,
};
use crate::{
    engine::{
        SeededRng,
        for_tools::{
            RayShape, Weights,
            layout::{
                EMBEDDINGS, FEATURE_SCALE, HIDDEN_BIASES, HIDDEN_WEIGHTS, OUTPUT_WEIGHTS, POLICY,
                WEIGHT_COUNT,
            },
        },
        seeded_rng,
    },
    testing::board,
};

/// The step of a finite difference: the least change that survives the rounding of an embedding.
const STEP: f32 = 1.0 / FEATURE_SCALE;

/// A sample of six cells with two rays each, and so four random shapes a cell.
fn random_sample(candidate_count: usize, rng: &mut SeededRng) -> TrainingSample {
    let mut shape = || rng.random_range(0..RayShape::COUNT as u8);
    TrainingSample {
        shapes: (0..12).map(|_| [shape(), shape()]).collect(),
        ray_counts: vec![2; 6],
        candidate_count,
        value: rng.random_range(0.0..1.0),
    }
}

/// Random weights with every ReLU either on or off by a clear margin. A finite difference that
/// crossed the kink of a ReLU would not match the gradient.
fn weights_away_from_kinks(rng: &mut SeededRng) -> Weights {
    let mut values: Vec<f32> = (0..WEIGHT_COUNT).map(|_| rng.random_range(-0.4..0.4)).collect();
    // Each embedding is one step over a multiple of 16 steps, so a sum of four is at least
    // four steps from zero. One weight moves such a sum by at most two steps.
    for weight in &mut values[EMBEDDINGS] {
        *weight = (16 * rng.random_range(-2..=2) + 1) as f32 * STEP;
    }
    // The biases are much larger than what the features add to them.
    for weight in &mut values[HIDDEN_WEIGHTS] {
        *weight = rng.random_range(-0.06..0.06);
    }
    for (unit, bias) in values[HIDDEN_BIASES].iter_mut().enumerate() {
        *bias = if unit % 3 == 0 { -0.6 } else { 0.6 };
    }
    Weights { values }
}

#[test]
fn the_gradient_of_every_kind_of_weight_agrees_with_finite_differences() {
    let rng = &mut seeded_rng(1, 0);
    let weights = weights_away_from_kinks(rng);
    // The samples fill several chunks, and one of them has no policy target.
    let samples = [4, 6, 0, 3, 5].map(|candidate_count| random_sample(candidate_count, rng));
    let samples: Vec<&TrainingSample> = samples.iter().collect();
    let gradient = loss_gradient(&weights, &samples).gradient;
    let loss_with = |index: usize, change: f32| {
        let mut changed = weights.clone();
        changed.values[index] += change;
        let loss = loss_gradient(&changed, &samples).loss;
        loss.value + POLICY_LOSS_WEIGHT * loss.policy
    };

    for (kind, indexes, stride) in [
        ("embedding", EMBEDDINGS, 11),
        ("policy weight", POLICY, 1),
        ("hidden weight", HIDDEN_WEIGHTS, 11),
        ("hidden bias", HIDDEN_BIASES, 1),
        ("output weight", OUTPUT_WEIGHTS, 1),
    ] {
        let mut large_derivatives = 0;
        for index in indexes.step_by(stride) {
            let measured = (loss_with(index, STEP) - loss_with(index, -STEP)) / (2.0 * STEP);
            let computed = gradient[index];
            let tolerance = 1e-4 + 0.01 * measured.abs();
            assert!(
                (computed - measured).abs() <= tolerance,
                "{kind} {index}: computed {computed}, measured {measured}"
            );
            if measured.abs() > 2e-3 {
                large_derivatives += 1;
            }
        }
        assert!(large_derivatives >= 10, "too few derivatives of a {kind} are clear of zero");
    }
}

#[test]
fn fitting_from_noise_lowers_both_losses_on_games_that_it_has_not_seen() {
    let teacher = Weights::shipped(board("9x9"));
    let rng = &mut seeded_rng(1, 0);
    let mut all = Vec::new();
    for _ in 0..250 {
        all.extend(samples(&SelfPlayGame::play(board("9x9"), &teacher, 200, rng), &teacher));
    }
    let all: Vec<&TrainingSample> = all.iter().collect();
    let (validation, training) = all.split_at(all.len() / 5);

    let mut weights = random_weights(rng);
    let before = mean_loss(&weights, validation);
    fit(&mut weights, training, 12, 0.02, rng);
    let after = mean_loss(&Weights::from_bytes(&weights.to_bytes()).unwrap(), validation);
    assert!(after.value < 0.97 * before.value, "{before:?} to {after:?}");
    assert!(after.policy < 0.8 * before.policy, "{before:?} to {after:?}");
}

#[test]
fn the_trainer_goes_on_from_a_whole_weights_file_and_says_what_is_wrong_with_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flat.weights");
    let shipped = Weights::shipped(board("gomoku"));
    let file = shipped.to_bytes();
    fs::write(&path, &file).unwrap();
    assert_eq!(starting_weights(&path).unwrap(), shipped);

    for (bytes, complaint) in [
        (&file[..5000], "the file is cut short: it has 5000 of 11024 bytes"),
        (&file[16..], "not a weights file: it does not begin with INAROWNN"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = starting_weights(&path).unwrap_err();
        assert_eq!(error.to_string(), format!("{}: {complaint}", path.display()));
    }
}

use super::{fit, selfplay::Game};
use crate::{
    engine::{lookahead::network::*, seeded_rng},
    testing::board,
};

#[test]
fn fitting_from_noise_lowers_both_losses_on_games_that_it_has_not_seen() {
    let (teacher, rng) = (Network::weights(board("9x9")), &mut seeded_rng(1, 0));
    let lessons = Vec::from_iter(
        (0..250).flat_map(|_| Game::play(board("9x9"), &teacher, 200, rng).lessons(&teacher)),
    );
    let lessons = Vec::from_iter(&lessons);
    let (held, taught) = lessons.split_at(lessons.len() / 5);
    let mut weights = fit::noise(rng);
    let before = fit::loss(&weights, held);
    fit::fit(&mut weights, taught, 12, 0.02, rng);
    let after = fit::loss(&Network::decode(&fit::encode(&weights)), held);
    assert!(after[0] < 0.97 * before[0] && after[1] < 0.8 * before[1], "{before:?} to {after:?}");
}

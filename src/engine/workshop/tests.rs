use super::{fit, selfplay::Game};
use crate::{
    engine::{dice, lookahead::network::*},
    testing::board,
};

#[test]
fn fitting_from_noise_lowers_both_losses_on_games_that_it_has_not_seen() {
    let (teacher, dice) = (Network::weights(board("9x9")), &mut dice(1, 0));
    let lessons = Vec::from_iter(
        (0..250).flat_map(|_| Game::play(board("9x9"), &teacher, 200, dice).lessons(&teacher)),
    );
    let lessons = Vec::from_iter(&lessons);
    let (held, taught) = lessons.split_at(lessons.len() / 5);
    let mut weights = fit::noise(dice);
    let before = fit::loss(&weights, held);
    fit::fit(&mut weights, taught, 12, 0.02, dice);
    let after = fit::loss(&Network::decode(&fit::encode(&weights)), held);
    assert!(after[0] < 0.97 * before[0] && after[1] < 0.8 * before[1], "{before:?} to {after:?}");
}

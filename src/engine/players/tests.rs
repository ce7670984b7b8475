use std::collections::HashSet;

use crate::{
    engine::{Cancel, Level},
    game::Position,
    testing::at,
};

/// Every move that `level` makes here over many seeds.
fn choices(level: Level, position: &Position) -> Vec<String> {
    let cells: HashSet<_> =
        (0..200).filter_map(|seed| level.choose(position, seed, &Cancel::new())).collect();
    let mut names = position.board().cell_names(cells);
    names.sort();
    names
}

#[test]
fn the_computer_wins_now_rather_than_later_or_blocking() {
    for level in Level::ALL.into_iter().filter(|&level| level != Level::Random) {
        assert_eq!(choices(level, &at("3x3", "1,2 3,1 1,1 1,3 2,1")), ["2,2"], "{level}");
        assert_eq!(choices(level, &at("3x3x3", "1 10 2 11")), ["3"], "{level}");
        assert_eq!(
            choices(level, &at("5x5", "1,1 2,1 1,2 2,2 1,3 2,3 1,4 2,4")),
            ["1,5"],
            "{level}"
        );
    }
}

#[test]
fn classic_blocks_and_is_otherwise_random_on_a_flat_board_only() {
    assert_eq!(choices(Level::Classic, &at("5x5", "1,1 2,1 1,2 2,2 1,3 2,3 1,4")), ["1,5"]);
    assert_eq!(choices(Level::Classic, &at("5x5", "3,3")).len(), 24);
    assert_eq!(choices(Level::Classic, &at("3x3x3", "1")), ["14"]);
}

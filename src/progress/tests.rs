use super::*;
use crate::{
    setup::Setup,
    store::{Record, Saved},
    testing::{board, game, setup},
};

/// A history of games that X won, given from the oldest.
fn won_by_x(setups: &[Setup]) -> History {
    let games = setups.iter().enumerate().rev().map(|(index, setup)| {
        let record = Record::new(setup.clone(), game("3x3", "1,1 2,1 1,2 2,2 1,3"));
        let record = Record { assisted: index == 0, ..record };
        let saved = Saved { path: "game.toml".into(), modified: std::time::UNIX_EPOCH, record };
        PastGame { saved, when: Default::default() }
    });
    History { games: games.collect(), damaged: Vec::new() }
}

#[test]
fn streaks_and_tallies_follow_from_the_moves_in_the_order_played() {
    let (won, shared) = (setup("3x3", "human", "classic"), setup("3x3", "human", "human"));
    let games = [&won, &won, &shared, &won, &won.swapped(), &won].map(Setup::clone);
    let stats = Stats::of(&won_by_x(&games));
    assert_eq!((stats.finished, stats.streak, stats.best_streak), (6, 1, 3));
    assert_eq!(
        stats.rows[&(board("3x3"), "classic".parse().unwrap())],
        Tally { games: 5, wins: 4, draws: 0, losses: 1, assisted: 1 }
    );
    assert_eq!(stats.recent, [Fate::Win, Fate::Win, Fate::Win, Fate::Loss, Fate::Win]);
}

#[test]
fn two_people_who_win_one_game_each_stand_level_with_or_without_names() {
    let nameless = setup("3x3", "human", "human");
    let named =
        Setup { names: ["Zoë", "Al"].map(|name| name.parse().unwrap()), ..nameless.clone() };
    let stats = Stats::of(&won_by_x(&[nameless.swapped(), nameless, named.swapped(), named]));
    let report: Vec<String> = stats.report().into_iter().map(|(text, _)| text).collect();
    assert_eq!(report[3..], ["Al 1–1 Zoë, 0 drawn", "Player 1 1–1 Player 2, 0 drawn"]);
    assert_eq!(stats.rows[&(board("3x3"), "human".parse().unwrap())].wins, 4);
}

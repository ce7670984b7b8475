//! Tests of the journey, and of what there is to practise.

use super::{challenge::Aim, weakness::Slip, *};
use crate::{
    coach::Lesson,
    engine::Skill,
    store::{Journal, Record, Saved},
    testing::{game, setup},
};

/// A game that is written as its board, X, O and its moves.
fn record(text: &str) -> Record {
    let [board, x, o, moves] = text.splitn(4, ' ').collect::<Vec<_>>()[..] else {
        panic!("{text}")
    };
    Record::new(setup(board, x, o), game(board, moves))
}

/// A history of these games, the newest first.
fn history(games: &[&str]) -> History {
    let past = |text: &&str| {
        let saved = Saved {
            path: "game.toml".into(),
            modified: std::time::UNIX_EPOCH,
            record: record(text),
        };
        PastGame { saved, when: Default::default() }
    };
    History { games: games.iter().map(past).collect(), damaged: Vec::new() }
}

fn untravelled() -> Journey {
    Journey::of(&History::default(), &Journal::default())
}

fn steps_done_by(record: &Record) -> Vec<String> {
    untravelled().count(record).into_iter().map(Challenge::title).collect()
}

#[test]
fn the_ladder_has_every_lesson_once_and_in_the_order_of_the_course() {
    let on_ladder: Vec<String> = untravelled()
        .steps()
        .filter_map(|step| match &step.activity {
            Activity::Lesson(lesson) => Some(lesson.name.clone()),
            Activity::Game(_) => None,
        })
        .collect();
    assert_eq!(on_ladder, Lesson::all().into_iter().map(|lesson| lesson.name).collect::<Vec<_>>());
}

#[test]
fn the_opponents_to_beat_in_a_stage_rise_in_rating() {
    for stage in untravelled().stages {
        let ratings = PlayerRating::new(stage.board);
        let to_beat = stage.steps.iter().filter_map(|step| match step.activity {
            Activity::Game(challenge) if challenge.aim == Aim::Beat => {
                ratings.anchor(challenge.opponent)
            }
            _ => None,
        });
        assert!(to_beat.is_sorted_by(|one, next| one < next), "{}", stage.name);
    }
}

#[test]
fn a_win_counts_for_every_weaker_opponent_and_for_the_feats_that_it_shows() {
    let across = record("3x3x3 human classic 1 2 14 3 27");
    assert_eq!(steps_done_by(&across), ["Beat Easy", "Win across three layers", "Beat Classic"]);
    assert_eq!(steps_done_by(&record("3x3x3 random human 4 1 10 2 27 3")), [""; 0]);
    assert_eq!(
        steps_done_by(&record("3x3x3 easy human 4 1 10 2 27 3")),
        ["Beat Easy", "Beat Easy as O"]
    );
    let fork = "5x5 human random 1,2 2,2 1,3 2,3 1,4 2,4 2,1 3,3 3,1 3,4 4,1 4,4 1,1 1,5 5,1";
    assert_eq!(steps_done_by(&record(fork)), ["Play a first game", "Win with a fork"]);
}

#[test]
fn a_loss_an_unfinished_game_or_a_game_with_help_does_no_more_than_begin_the_journey() {
    let won = "5x5 human classic 1,1 2,1 1,2 2,2 1,3 2,3 1,4 3,4 1,5";
    assert_eq!(steps_done_by(&record(won)), ["Play a first game", "Beat Easy", "Beat Classic"]);
    assert_eq!(steps_done_by(&Record { assisted: true, ..record(won) }), ["Play a first game"]);
    assert_eq!(
        steps_done_by(&record(&won.replace("human classic", "master human"))),
        ["Play a first game"]
    );
    assert_eq!(steps_done_by(&record("5x5 human master 3,3")), [""; 0]);
}

#[test]
fn only_a_draw_with_master_itself_holds_master() {
    let draw = "1,1 1,3 1,2 1,4 1,5 2,1 2,3 2,2 2,4 2,5 3,1 3,3 3,2 3,4 3,5 4,1 4,3 4,2 4,4 4,5 5,1 5,3 5,2 5,4 5,5";
    let holds = |o: &str| steps_done_by(&record(&format!("5x5 human {o} {draw}"))).len() == 2;
    assert_eq!(["master", "hard", "rival:10"].map(holds), [true, false, false]);
}

#[test]
fn the_next_game_is_on_the_board_that_was_last_played() {
    let next = |games: &[&str]| {
        Journey::of(&history(games), &Journal::default()).next_challenge().unwrap().full_title()
    };
    assert_eq!(next(&[]), "Play a first game at 5×5");
    assert_eq!(next(&["gomoku human easy h8", "3x3x3 human easy 14"]), "Beat Easy at Gomoku");
}

#[test]
fn the_opponents_are_in_the_order_of_their_ratings_with_a_line_of_their_own() {
    for name in ["5x5", "3x3x3", "gomoku"] {
        let opponents = PlayerRating::new(crate::testing::board(name)).opponents();
        assert!(opponents.is_sorted_by_key(|&(_, rating)| rating));
        assert_eq!(opponents.last().unwrap().0.title(), "Master");
    }
    let lines: std::collections::HashSet<_> =
        Skill::all().into_iter().map(Skill::summary).collect();
    assert_eq!(lines.len(), Skill::all().len());
}

#[test]
fn what_to_practise_is_the_commonest_way_in_which_games_were_lost() {
    let missed_win = "3x3 human easy 1,1 2,1 1,2 2,2 3,3 2,3";
    let missed_block = "3x3 easy human 1,1 2,1 1,2 3,3 1,3";
    let across = "3x3x3 easy human 1 2 14 4 27";
    let fork = "3x3 easy human 2,2 1,2 1,1 3,3 2,1 3,1 2,3";
    let found = |games: &[&str]| {
        let weakness = Weakness::of(&history(games))?;
        Some((weakness.slip, weakness.games, weakness.losses, weakness.lesson.name))
    };
    assert_eq!(found(&[missed_win]), Some((Slip::MissedWin, 1, 1, "lines".into())));
    assert_eq!(found(&[missed_block, fork]), Some((Slip::MissedBlock, 1, 2, "blocks".into())));
    assert_eq!(found(&[across]), Some((Slip::MissedBlockAcrossLayers, 1, 1, "stairs".into())));
    assert_eq!(found(&[across, fork, fork]), Some((Slip::AllowedFork, 2, 3, "forks".into())));
    assert_eq!(found(&["3x3 human easy 1,1 2,1 1,2 3,3 1,3"]), None);
}

//! Tests of the statistics, the rating, the suggestions and the streaks.

use super::*;
use crate::{
    engine::{Cancel, Engine, Level, Limits, Skill},
    game::{Mark, Position},
    setup::Setup,
    store::{ExerciseKind, Grade, Journal, JournalEntry, Record, Saved},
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
    let won = setup("3x3", "human", "classic");
    let shared = setup("3x3", "human", "human");
    let games = [&won, &won, &shared, &won, &won.swapped(), &won].map(Setup::clone);
    let stats = Stats::of(&won_by_x(&games), &Journal::default(), &noon(1));
    assert_eq!((stats.finished, stats.streak, stats.best_streak), (6, 1, 3));
    assert_eq!(
        stats.rows[&(board("3x3"), "classic".parse().unwrap())],
        ResultTally { games: 5, wins: 4, draws: 0, losses: 1, assisted: 1 }
    );
    assert_eq!(
        stats.recent,
        [GameResult::Win, GameResult::Win, GameResult::Win, GameResult::Loss, GameResult::Win]
    );
}

#[test]
fn two_people_who_win_one_game_each_stand_level_with_or_without_names() {
    let nameless = setup("3x3", "human", "human");
    let named =
        Setup { names: ["Zoë", "Al"].map(|name| name.parse().unwrap()), ..nameless.clone() };
    let stats = Stats::of(
        &won_by_x(&[nameless.swapped(), nameless, named.swapped(), named]),
        &Journal::default(),
        &noon(1),
    );
    assert_eq!(stats.pair_scores(), ["Al 1–1 Zoë, 0 drawn", "Player 1 1–1 Player 2, 0 drawn"]);
    assert_eq!(stats.rows[&(board("3x3"), "human".parse().unwrap())].wins, 4);
}

/// Plays one game on the board `name`, and returns the result for `player`, who has the side `own`.
fn play_game(name: &str, player: Skill, opponent: Skill, own: Mark, seed: u64) -> GameResult {
    let mut position = Position::new(board(name));
    let mut engine = Engine::new(board(name));
    while let Some(side) = position.to_move() {
        let cell = engine.choose(
            if side == own { player } else { opponent },
            &position,
            seed,
            &Limits::usual(&Cancel::new()),
        );
        position.play(cell.unwrap()).unwrap();
    }
    GameResult::of(own, position.outcome().unwrap())
}

/// Run this test with `--nocapture` to see the figures.
#[test]
fn after_15_games_the_rival_gives_players_of_any_strength_an_even_game() {
    for (name, player) in [
        ("5x5:4", "rival:2"),
        ("5x5:4", "hard"),
        ("5x5:4", "rival:8"),
        ("qubic", "rival:2"),
        ("qubic", "hard"),
        ("gomoku", "rival:2"),
        ("gomoku", "hard"),
    ] {
        let mut half_points = 0;
        let mut counted = 0;
        for career in 0..10 {
            let mut standing = PlayerRating::new(board(name));
            for game in 0..25 {
                let rival = standing.even_rival();
                let result = play_game(
                    name,
                    player.parse().unwrap(),
                    rival,
                    Mark::at_ply(game + career),
                    (100 * career + game) as u64,
                );
                standing.count(rival, result);
                if game >= 15 {
                    half_points += match result {
                        GameResult::Win => 2,
                        GameResult::Draw => 1,
                        GameResult::Loss => 0,
                    };
                    counted += 1;
                }
            }
        }
        let percent = 50 * half_points / counted;
        println!("{player} on {name}: {percent}%");
        assert!((35..=65).contains(&percent), "{player} on {name}: {percent}%");
    }
}

#[test]
fn a_suggestion_comes_after_three_like_results_and_is_not_repeated() {
    let suggestions = |skill: Skill, result| {
        let mut standing = PlayerRating::new(board("5x5"));
        let mut suggestions = Vec::new();
        for game in 1..=7 {
            standing.count(skill, result);
            if let Some(text) = standing.suggestion(&Journal::default(), false) {
                suggestions.push((game, text));
            }
        }
        suggestions
    };
    assert_eq!(
        suggestions(Skill::Rival(4), GameResult::Win),
        [(3, "Three wins in a row: try Rival 5.".to_owned())]
    );
    assert_eq!(
        suggestions(Level::Hard.into(), GameResult::Loss),
        [(3, "The lesson \"Lines\" may help.".to_owned())]
    );
    assert!(suggestions(Level::Master.into(), GameResult::Draw)[0].1.contains("four in a row"));
}

fn journal(kind: ExerciseKind, attempts: &[(i8, Grade)]) -> Journal {
    let entry = |&(day, grade)| {
        JournalEntry::new(
            kind,
            board("3x3"),
            "it".to_owned(),
            grade,
            noon(day).timestamp(),
            on(day),
        )
    };
    Journal { entries: attempts.iter().map(entry).collect(), ..Journal::default() }
}

fn noon(day: i8) -> jiff::ZonedDateTime {
    on(day).at(12, 0, 0, 0).to_zoned_datetime(jiff::tz::TimeZone::UTC).unwrap()
}

fn on(day: i8) -> jiff::civil::Date {
    jiff::civil::date(2027, 1, day)
}

#[test]
fn a_daily_streak_lasts_until_a_day_is_missed() {
    let days = journal(
        ExerciseKind::Daily,
        &[
            (1, Grade::Solved),
            (3, Grade::Failed),
            (3, Grade::Mended),
            (4, Grade::Solved),
            (4, Grade::Solved),
        ],
    );
    assert_eq!(days.puzzles(&noon(4)), PuzzleTally { solved: 2, failed: 1, streak: 2 });
    assert_eq!([5, 6].map(|day| days.puzzles(&noon(day)).streak), [2, 0]);
}

#[test]
fn a_daily_streak_holds_across_the_date_line_either_way() {
    let streak = |solved: &[&str], now: &str| {
        let entry = |time: &&str| {
            let time: jiff::ZonedDateTime = time.parse().unwrap();
            JournalEntry::new(
                ExerciseKind::Daily,
                board("3x3"),
                "it".to_owned(),
                Grade::Solved,
                time.timestamp(),
                time.date(),
            )
        };
        Journal { entries: solved.iter().map(entry).collect(), ..Journal::default() }
            .puzzles(&now.parse().unwrap())
            .streak
    };
    // Sydney's morning of the 3rd is 16 hours after Los Angeles' evening of the 1st.
    let [los_angeles, sydney] =
        ["2027-01-01T20:00-08:00[-08:00]", "2027-01-03T07:00+11:00[+11:00]"];
    assert_eq!([streak(&[los_angeles], sydney), streak(&[los_angeles, sydney], sydney)], [1, 2]);
    assert_eq!(streak(&[los_angeles, sydney], "2027-01-02T18:00-08:00[-08:00]"), 2);
    let two_days_later = "2027-01-03T20:00-08:00[-08:00]";
    assert_eq!(streak(&[los_angeles, two_days_later], two_days_later), 1);
}

#[test]
fn a_puzzle_counts_for_the_rating_once_by_the_first_thing_done_in_it() {
    let rating = |grades: &[Grade]| {
        let mut journal = Journal::default();
        for (&grade, day) in grades.iter().zip(1..) {
            let entry = JournalEntry::new(
                ExerciseKind::Endless,
                board("3x3"),
                "it".to_owned(),
                grade,
                noon(day).timestamp(),
                on(day),
            );
            journal.push(JournalEntry { difficulty: Some(1000), ..entry });
        }
        journal.puzzle_rating().rating
    };
    let [unrated, won, lost] = [&[][..], &[Grade::Solved], &[Grade::Failed]].map(rating);
    assert!(lost < unrated && unrated == 1000 && unrated < won);
    assert_eq!(rating(&[Grade::Solved, Grade::Solved]), won);
    assert_eq!(
        [rating(&[Grade::Failed, Grade::Mended]), rating(&[Grade::Hinted, Grade::Helped])],
        [lost; 2]
    );
}

#[test]
fn a_failed_mistake_comes_back_on_later_days_until_it_sticks() {
    let due = |attempts, day| {
        journal(ExerciseKind::Mistake, attempts).is_due(board("3x3"), "it", on(day))
    };
    let attempts = [(1, Grade::Failed), (1, Grade::Mended), (2, Grade::Solved), (5, Grade::Solved)];
    assert_eq!([due(&[], 1), due(&attempts[..2], 1), due(&attempts[..2], 2)], [true, false, true]);
    assert_eq!(
        [due(&attempts[..3], 4), due(&attempts[..3], 5), due(&attempts, 30)],
        [false, true, false]
    );
}

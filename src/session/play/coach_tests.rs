//! The coach through whole games. `COACH_GAMES=10` prints that many on each board, to be read.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use super::{GameSession, GameStart};
use crate::{
    coach::{Review, Voice},
    engine::{Cancel, Engine, Limits, Skill},
    game::{Game, Notation},
    session::{Act, Event, Services, report},
    setup::Setup,
    store::Coordinates,
    tasks::Inbox,
    testing::{game, no_store, setup},
};

fn coached(setup: Setup, game: Game, seed: u64, now: Instant) -> (GameSession, Notation) {
    let services =
        Services::new(Inbox::<()>::new().workers().inline(), &no_store(), &Default::default());
    let notation = Coordinates::Auto.notation(setup.board);
    let mut session = GameSession::new(GameStart::new(setup, game, seed), &services);
    session.start_coach(notation).unwrap();
    session.run(now);
    (session, notation)
}

/// All that is said in a game in which the level `pupil` stands in for a person, who never takes a
/// move back, and then the summary of its review.
fn transcript(name: &str, pupil: &str, opponent: &str, seed: u64) -> String {
    let (now, cancel) = (Instant::now(), &Cancel::new());
    let as_x = setup(name, "human", opponent);
    let setup = if seed % 2 == 1 { as_x } else { as_x.swapped() };
    let you = setup.own_mark();
    let mut engine = Engine::new(setup.board);
    let (mut session, notation) = coached(setup, game(name, ""), seed, now);
    let mut text = format!("{name}: you are {}, against {opponent}\n", you.unwrap());
    loop {
        while let Some(event) = session.poll(now) {
            let indent = if matches!(event, Event::Coach(_)) { "    " } else { "" };
            writeln!(text, "{indent}{}", event.describe(notation)).unwrap();
        }
        if session.referee().is_over() {
            break;
        } else if session.coach().unwrap().objection().is_some() {
            session.play_on();
        } else if session.awaits_you() {
            let skill: Skill = pupil.parse().unwrap();
            let cell =
                engine.choose(skill, session.referee().position(), seed, &Limits::brief(cancel));
            session.act(Act::Move(cell.unwrap()), now).unwrap();
        }
    }
    let summary = Review::of(session.referee().game(), 0, cancel).summary(Voice { notation, you });
    text + "\n" + &report::summary(&summary).join("\n")
}

#[test]
fn the_coach_says_the_same_through_these_games() {
    let more: u64 = std::env::var("COACH_GAMES").map_or(0, |count| count.parse().unwrap());
    for (title, name, pupil, opponent) in [
        ("five", "5x5", "random", "master"),
        ("cube", "3x3x3", "easy", "classic"),
        ("qubic", "qubic", "rival:1", "rival:6"),
        ("gomoku", "gomoku", "rival:1", "rival:5"),
    ] {
        for seed in 2..2 + more {
            println!("{}\n", transcript(name, pupil, opponent, seed));
        }
        insta::assert_snapshot!(title, transcript(name, pupil, opponent, 1));
    }
}

#[test]
fn no_clock_runs_while_the_coach_waits_for_an_answer() {
    let now = Instant::now();
    let setup = Setup { clock: "1+0".parse().unwrap(), ..setup("3x3", "human", "master") };
    let (mut session, notation) = coached(setup, game("3x3", "1,1 2,2 3,3 1,2"), 1, now);
    session.act(Act::Move(notation.read("1,3").unwrap()), now).unwrap();
    for second in 0..90 {
        while session.poll(now + Duration::from_secs(second)).is_some() {}
    }
    assert!(
        session.awaits_you() && !session.referee().is_over() && session.referee().record().assisted
    );
    assert_eq!(session.referee().game().length(), 5);
}

//! Games at one keyboard, on a clock that only the test moves.

use std::time::{Duration, Instant};

use super::{GameSession, GameStart};
use crate::{
    engine::Cancel,
    game::{Cause, Cell, Mark, Notation, Outcome},
    protocol::Forfeit,
    session::{
        Act, Offer, Proposal, Services,
        act::Refusal,
        clock_face,
        players::{Player, SeatedPlayer, View},
        wording,
    },
    setup::{Choice, Opening, OpeningTurn, Setup},
    tasks::Inbox,
    testing::{game, no_store, setup},
};

const DRAW: Act = Act::Offer(Proposal::Draw);

/// A game whose computer answers at once, on a clock that only the test moves.
struct TestGame {
    session: GameSession,
    now: Instant,
}

fn table(name: &str, x: &str, o: &str, moves: &str) -> TestGame {
    timed("off", name, x, o, moves)
}

fn timed(clock: &str, name: &str, x: &str, o: &str, moves: &str) -> TestGame {
    start(Setup { clock: clock.parse().unwrap(), ..setup(name, x, o) }, moves)
}

fn start(setup: Setup, moves: &str) -> TestGame {
    let services =
        Services::new(Inbox::<()>::new().workers().inline(), &no_store(), &Default::default());
    let game = game(&setup.board.to_string(), moves);
    let mut session = GameSession::new(GameStart::new(setup, game, 1), &services);
    let now = Instant::now();
    session.run(now);
    TestGame { session, now }
}

impl TestGame {
    fn act(&mut self, act: Act) -> Result<(), Refusal> {
        self.session.act(act, self.now)
    }

    fn play(&mut self, name: &str) -> Result<(), Refusal> {
        self.act(Act::Move(self.session.referee().board().parse_cell(name).unwrap()))
    }

    /// Lets time pass, and wakes the referee on the way whenever its clock asks.
    fn wait(&mut self, seconds: f64) -> &mut TestGame {
        self.now += Duration::from_secs_f64(seconds);
        while let Some(due) = self.session.clock_deadline().filter(|&due| due < self.now) {
            self.session.keep_time(due);
        }
        self
    }

    /// Lets the players act, and returns all that has happened.
    fn news(&mut self) -> Vec<String> {
        let board = self.session.referee().board();
        let events = std::iter::from_fn(|| self.session.poll(self.now));
        events.map(|event| event.describe(Notation::numbers(board))).collect()
    }

    fn wins(&self, mark: Mark) -> u16 {
        self.session.referee().score().wins[mark.index()]
    }

    fn moves(&self) -> String {
        self.session.referee().board().cell_names(self.session.referee().game().moves()).join(" ")
    }

    fn faces(&self) -> [String; 2] {
        self.session.referee().clock().unwrap().known_times(self.now).map(clock_face)
    }
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut table = table("3x3x3", "human", "classic", "14");
    assert_eq!(table.play("1"), Err(Refusal::NotYourTurn(Mark::O)));
    assert_eq!(table.moves(), "14");
}

#[test]
fn undo_against_the_computer_goes_back_to_your_own_turn_and_redo_returns() {
    let mut table = table("3x3x3", "classic", "human", "14 1 2 26 3");
    table.act(Act::Undo).unwrap();
    assert_eq!(table.moves(), "14 1 2");
    table.act(Act::Undo).unwrap();
    assert_eq!(table.act(Act::Undo), Err(Refusal::NothingToUndo), "the computer's opening stays");
    table.act(Act::Redo).unwrap();
    assert_eq!(table.moves(), "14 1 2");
    table.play("9").unwrap();
    assert_eq!(table.act(Act::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn a_reply_to_a_position_that_is_gone_is_never_played() {
    let mut table = table("3x3x3", "human", "classic", "14");
    table.act(Act::Undo).unwrap();
    table.play("2").unwrap();
    assert_eq!(table.news(), ["Taken back.", "X plays 2", "O plays 14"]);
}

#[test]
fn undo_after_a_loss_takes_the_loss_off_the_score() {
    let mut table = table("3x3", "human", "classic", "1,1 2,1 1,2 2,2 3,3");
    assert_eq!(table.news(), ["O plays 2,3", "O wins"]);
    assert_eq!(table.wins(Mark::O), 1);
    table.act(Act::Undo).unwrap();
    assert_eq!((table.session.referee().game().ending(), table.wins(Mark::O)), (None, 0));
}

#[test]
fn a_rematch_swaps_who_starts_and_the_score_follows_the_player() {
    let mut table = table("3x3", "human", "human", "1,1 2,1 1,2 2,2 1,3");
    table.act(Act::Offer(Proposal::Rematch)).unwrap();
    let standing = |mark| (table.session.referee().setup().name(mark), table.wins(mark));
    assert_eq!(standing(Mark::X), ("Player 2".to_owned(), 0));
    assert_eq!(standing(Mark::O), ("Player 1".to_owned(), 1));
    assert!(table.moves().is_empty() && !table.session.referee().record().assisted);
}

#[test]
fn a_person_can_resign_while_the_computer_thinks_and_taking_it_back_is_assistance() {
    let mut table = table("3x3x3", "human", "master", "");
    table.play("1").unwrap();
    table.act(Act::Resign).unwrap();
    assert_eq!(table.news(), ["X plays 1", "O wins: X resigned"]);
    assert!(!table.session.referee().record().assisted);
    table.act(Act::Undo).unwrap();
    assert_eq!(table.news(), ["Taken back.", "O plays 14"]);
    assert!(table.session.referee().record().assisted);
}

#[test]
fn an_offer_stands_until_the_other_side_answers_or_moves() {
    let mut table = table("5x5", "human", "human", "");
    assert_eq!(table.act(Act::Accept), Err(Refusal::NoOffer));
    table.act(DRAW).unwrap();
    assert_eq!(table.act(DRAW), Err(Refusal::Unanswered));
    table.play("1,1").unwrap();
    assert_eq!(
        table.session.referee().offer(),
        Some(Offer { by: Mark::X, proposal: Proposal::Draw })
    );
    table.play("2,2").unwrap();
    assert_eq!(table.act(Act::Accept), Err(Refusal::NoOffer));
    for act in [DRAW, Act::Decline, DRAW, Act::Accept] {
        table.act(act).unwrap();
    }
    let told =
        ["X offers a draw.", "O declines the draw.", "X offers a draw.", "Draw: by agreement"];
    assert_eq!(table.news()[3..], told);
}

#[test]
fn the_computer_takes_a_draw_only_when_it_cannot_win_or_is_past_hoping_to() {
    let cases = [
        ("5x5", "", false),
        ("gomoku", "8,8 7,7", false),
        // O has a forced win.
        ("3x3x3", "1 14", false),
        // X has.
        ("3x3x3", "14 1", true),
        ("gomoku", "8,7 1,1 8,8 1,15 8,9 15,1", true),
        // Every line holds an X but one, on which a lone threat would be blocked.
        ("3x3", "2,2 1,1 1,2 3,2 1,3 3,1 2,1 2,3", true),
        ("4x4", "1,1 4,1 2,2 4,2 3,3 1,2 1,4 4,4 3,1 2,1", true),
    ];
    for (name, moves, accepts) in cases {
        let mut table = table(name, "human", "classic", moves);
        table.act(DRAW).unwrap();
        let answer = if accepts { "Draw: by agreement" } else { "O declines the draw." };
        assert_eq!(table.news(), ["X offers a draw.", answer], "{name} {moves}");
    }
}

#[test]
fn a_clock_runs_for_the_side_to_move_and_gains_its_increment() {
    let mut table = timed("1+2", "5x5", "human", "human", "");
    table.wait(10.5).play("1,1").unwrap();
    assert_eq!(table.wait(50.25).faces(), ["0:52", "0:09.8"]);
    let tick = table.session.referee().clock().unwrap().next_tick(table.now);
    assert_eq!(tick, Some(table.now + Duration::from_millis(50)));

    table.session.pause(table.now);
    assert_eq!((table.wait(1000.0).news().len(), table.session.deadline()), (1, None));
    table.session.run(table.now);
    assert_eq!(
        table.wait(9.5).session.referee().clock().unwrap().flag(),
        Some((Mark::O, table.now + Duration::from_millis(250)))
    );
}

#[test]
fn a_clock_stands_while_the_program_is_stopped() {
    let mut table = timed("1+0", "5x5", "human", "human", "");
    table.wait(10.0).news();
    table.now += Duration::from_secs(3600);
    assert_eq!((table.news().len(), table.faces()), (0, ["0:50", "1:00"].map(String::from)));
    assert_eq!(table.wait(50.0).news(), ["O wins: X ran out of time"]);
}

#[test]
fn a_flag_falls_by_itself_and_beats_a_late_move() {
    let mut table = timed("1+0", "5x5", "human", "human", "");
    assert!(table.wait(59.9).news().is_empty());
    assert_eq!(table.wait(0.1).news(), ["O wins: X ran out of time"]);
    assert_eq!(table.act(Act::Undo), Err(Refusal::OutOfTime));

    let mut table = timed("1+0", "5x5", "human", "human", "");
    assert_eq!(table.wait(61.0).play("1,1"), Err(Refusal::Over));
}

#[test]
fn a_flag_is_only_a_draw_if_the_other_side_has_no_line_left() {
    let mut table = timed("1+0", "3x3", "human", "human", "1,1 2,2 1,2 1,3 3,1 2,1 2,3 3,2");
    table.wait(60.0).news();
    let ending = table.session.referee().game().ending().unwrap();
    assert_eq!((ending.outcome, ending.cause), (Outcome::Draw, Cause::Time));
}

#[test]
fn the_computers_pause_gives_way_to_its_clock() {
    let mut table = timed("0.05+0", "3x3x3", "human", "classic", "1");
    table.session.services.pause = Duration::from_secs(10);
    table.act(Act::Resign).unwrap();
    table.act(Act::Offer(Proposal::Rematch)).unwrap();
    assert_eq!(table.news().len(), 2);
    assert_eq!(table.wait(0.2).news(), ["X plays 14"]);
}

#[test]
fn without_a_clock_a_game_that_waits_for_a_person_has_no_deadline() {
    let mut table = table("5x5", "human", "classic", "3,3");
    assert_eq!((table.news().len(), table.session.deadline()), (1, None));
}

/// A player that gives the same answer whatever it is asked.
struct Faulty(Result<Act, Forfeit>);

impl Player for Faulty {
    fn act(&mut self, _: &View, _: &Cancel) -> Result<Act, Forfeit> {
        self.0.clone()
    }
}

#[test]
fn a_player_that_fails_or_plays_an_illegal_move_forfeits_with_the_reason() {
    let faults = [
        ("14", Ok(Act::Move(Cell::new(13))), "14 is taken"),
        ("14", Ok(Act::Move(Cell::new(99))), "100 is out of range"),
        ("", Ok(Act::Move(Cell::new(0))), "It is X's turn"),
        ("14", Ok(Act::Undo), "Only a person at this keyboard can undo or redo"),
        ("14", Err("it \x1bcrashed".to_owned().into()), "it \\u{1b}crashed"),
    ];
    for (moves, answer, reason) in faults {
        let mut table = table("3x3x3", "human", "classic", moves);
        table.session.players = vec![SeatedPlayer::new(Mark::O, Faulty(answer))];
        // On the empty board O is asked only about a draw, so its move is out of turn.
        if moves.is_empty() {
            table.act(DRAW).unwrap();
            assert!(table.session.poll(table.now).is_some());
        }
        assert_eq!(table.news(), [&format!("O cannot go on: {reason}."), "X wins: O forfeited"]);
        assert_eq!(table.moves(), moves);
    }
}

#[test]
fn a_head_start_or_advice_before_the_end_is_assistance() {
    assert!(table("3x3", "human", "master", "1,1").session.referee().record().assisted);
    let mut during = table("3x3", "human", "human", "");
    during.session.begin_advice(during.now).unwrap();
    let mut after = table("3x3", "human", "human", "");
    after.act(Act::Resign).unwrap();
    after.session.begin_advice(after.now).unwrap();
    assert_eq!(
        [during, after].map(|table| table.session.referee().record().assisted),
        [true, false]
    );
}

#[test]
fn two_games_of_most_lines_are_a_pair_that_is_decided_by_total_lines() {
    let mut table = table("3x3+most", "human", "human", "");
    // X makes two lines in the first game. In the second each side makes one.
    let games = ["11 12 22 21 33 23 13 32 31", "11 21 12 22 13 23 31 32 33"];
    let news = [games[0], games[1], games[0]].map(|moves| {
        moves.split(' ').for_each(|name| table.play(name).unwrap());
        let news = wording::pair_news(table.session.referee()).unwrap();
        table.act(Act::Offer(Proposal::Rematch)).unwrap();
        news
    });
    assert_eq!(news[1], "Winner of the pair: Player 1, by 3 lines to 1.");
    assert!(news[0].starts_with("A rematch makes a pair") && news[2] == news[0]);
}

#[test]
fn in_swap2_the_clock_runs_for_whoever_acts_and_changes_seats_with_them() {
    let mut setup = Setup { clock: "1+0".parse().unwrap(), ..setup("5x5", "human", "human") };
    setup.opening = Opening::SWAP2;
    let mut table = start(setup, "");
    ["11", "22", "33"].into_iter().for_each(|name| table.wait(2.0).play(name).unwrap());
    table.wait(1.0).act(Act::Choose(Choice::Take(Mark::X))).unwrap();
    let now = table.wait(10.0).now;
    assert_eq!(
        table.session.referee().clock().unwrap().known_times(now).map(|left| left.as_secs()),
        [59, 44]
    );
    assert_eq!(table.session.referee().setup().name(Mark::X), "Player 2");
    table.act(Act::Resign).unwrap();
    table.act(Act::Offer(Proposal::Rematch)).unwrap();
    assert_eq!(
        (table.session.referee().opening_turn(), table.wins(Mark::O)),
        (Some(OpeningTurn::Place { seat: Mark::X, left: 3 }), 1)
    );
}

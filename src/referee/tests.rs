use super::{game::Refusal, *};
use crate::{
    engine::Cancel,
    game::{Mark, Outcome},
    store::Setup,
    testing::board,
};

fn game(name: &str, x: &str, o: &str, moves: &str) -> Referee {
    let setup = Setup { board: board(name), x: x.parse().unwrap(), o: o.parse().unwrap() };
    Referee::new(setup, setup.board.parse_moves(moves).unwrap(), 1)
}

fn play(referee: &mut Referee, name: &str) -> Result<(), Refusal> {
    referee.play(referee.board().parse_cell(name).unwrap())
}

fn think(referee: &Referee) -> Reply {
    referee.computer_turn().unwrap().think(&Cancel::new()).unwrap()
}

fn moves(referee: &Referee) -> String {
    referee.board().cell_names(referee.moves().to_vec()).join(" ")
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut referee = game("3x3x3", "human", "classic", "14");
    assert_eq!(play(&mut referee, "1"), Err(Refusal::NotYourTurn));
    assert_eq!(moves(&referee), "14");
}

#[test]
fn undo_against_the_computer_goes_back_to_your_own_turn_and_redo_returns() {
    let mut referee = game("3x3x3", "classic", "human", "14 1 2 26 3");
    assert!(referee.undo());
    assert_eq!(moves(&referee), "14 1 2");
    assert!(referee.undo());
    assert!(!referee.undo(), "the computer's opening move stays");
    assert!(referee.redo());
    assert_eq!(moves(&referee), "14 1 2");
    play(&mut referee, "9").unwrap();
    assert!(!referee.redo(), "a new move ends the old future");
}

#[test]
fn a_reply_to_a_position_that_is_gone_is_never_played() {
    let mut referee = game("3x3x3", "human", "classic", "14");
    let stale = think(&referee);
    referee.undo();
    referee.accept(stale.clone());
    play(&mut referee, "2").unwrap();
    referee.accept(stale);
    assert_eq!(moves(&referee), "2");
}

#[test]
fn undo_after_a_loss_takes_the_loss_off_the_score() {
    let mut referee = game("3x3", "human", "classic", "1,1 2,1 1,2 2,2 3,3");
    referee.accept(think(&referee));
    assert_eq!((referee.outcome(), referee.wins(Mark::O)), (Some(Outcome::Win(Mark::O)), 1));
    referee.undo();
    assert_eq!((referee.outcome(), referee.wins(Mark::O)), (None, 0));
}

#[test]
fn a_rematch_swaps_who_starts_and_the_score_follows_the_player() {
    let mut referee = game("3x3", "human", "human", "1,1 2,1 1,2 2,2 1,3");
    referee.rematch();
    assert_eq!((referee.name(Mark::X), referee.wins(Mark::X)), ("Player 2".to_owned(), 0));
    assert_eq!((referee.name(Mark::O), referee.wins(Mark::O)), ("Player 1".to_owned(), 1));
    assert_eq!(moves(&referee), "");
}

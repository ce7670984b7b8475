//! The places are always in reach, and Esc goes back to where the player came from.

use std::sync::Arc;

use super::*;
use crate::{
    net::simulated::{Conditions, HOST, Simulated},
    session::{Act, GameSession},
    tui::navigation::Place,
};

#[test]
fn a_digit_or_tab_leads_from_each_place_to_any_other_and_esc_leads_home() {
    let mut rig = Rig::new(Start::Home);
    for from in Place::ALL {
        for to in Place::ALL {
            rig.type_text(&format!("{}{}", from.digit(), to.digit()));
            assert_eq!(rig.app.top().place(), Some(to));
            assert_eq!(rig.press("esc").app.screens().len(), 1);
        }
    }
    for place in Place::ALL {
        assert_eq!(rig.app.top().place(), Some(place));
        rig.press("tab");
    }
    assert_eq!(rig.press("shift-tab").app.top().place(), Some(Place::Settings));
}

#[test]
fn each_place_opens_over_a_game_and_esc_returns_to_that_game() {
    let mut rig = Rig::new(game("5x5", "human", "human", "3,3"));
    for place in Place::ALL {
        rig.type_text(&format!(":go to {}", place.title())).press("enter");
        assert_eq!(rig.app.top().place(), Some(place));
        rig.press("tab esc").shows("X played 3,3");
    }
}

#[test]
fn a_game_that_is_continued_from_over_itself_is_not_opened_twice() {
    let mut rig = Rig::new(game("5x5", "human", "human", ""));
    rig.press("enter").type_text(":history").press("enter y").shows("X played 3,3");
    assert_eq!(rig.app.screens().len(), 2);
}

#[test]
fn esc_from_another_try_returns_to_the_review_where_it_was() {
    let mut rig = Rig::new(game("3x3", "human", "human", "2,2 1,2 1,1 3,3 2,1 3,1 2,3"));
    rig.press("v m").until("O plays 1,2. Allows").press("enter").shows("X Master");
    rig.press("esc").shows("Review · move 2 of 7").press("esc").shows("Play again?");
    rig.press("esc").hides("Continue");
}

#[test]
fn esc_returns_to_the_list_that_a_game_or_a_lesson_was_begun_from() {
    let mut rig = Rig::after_games(&["5x5 human easy 3,3 1,1"]);
    rig.press("4 y").shows("O played 1,1").press("esc").shows("Your games");
    rig.press("2 enter").shows("O Easy").press("esc").shows("▸ · Play a first game");
    rig.press("down enter").until("Watch").press("esc").shows("▸ · Lines");
}

/// A host who waits in the lobby, and the network that a friend can reach them by.
fn hosting() -> (Rig, Arc<Simulated>) {
    let network = Arc::new(Simulated::default());
    let config = "friends.listen = '127.0.0.1:7373'";
    let mut rig = Rig::with(config, ColourDepth::True, Start::Home, |services| Services {
        network: network.clone(),
        ..services
    });
    rig.press("up up up up enter enter");
    network.step(Instant::now(), Conditions::PERFECT);
    rig.until("inarow join");
    (rig, network)
}

#[test]
fn one_key_copies_the_invitation_and_giving_it_up_is_asked_about() {
    let (mut rig, network) = hosting();
    let invitation = network.invitation(HOST).unwrap();
    rig.shows("Enter copy invitation").press("enter").shows("Copied");
    assert_eq!(rig.app.take_copy(), Some(format!("inarow join {invitation}")));
    rig.press("esc").shows("Stop waiting?").press("n").shows("inarow join");
    rig.press("esc y").shows("Invite a friend");
}

#[test]
fn a_game_with_a_friend_goes_on_under_the_settings() {
    let (mut rig, network) = hosting();
    let start = GameStart::join(network.invitation(HOST).unwrap(), Default::default(), None);
    let services = Services {
        network: network.clone(),
        ..Services::new(rig.inbox.workers(), &testing::no_store(), &Default::default())
    };
    let mut friend = GameSession::new(start, &services);
    friend.run(Instant::now());
    let exchange = |rig: &mut Rig, friend: &mut GameSession| {
        for _ in 0..8 {
            while friend.poll(Instant::now()).is_some() {}
            network.step(Instant::now(), Conditions::PERFECT);
            rig.send(TerminalEvent::Wake);
        }
    };
    exchange(&mut rig, &mut friend);
    rig.press("enter").type_text(":settings").press("enter").shows("Theme");
    exchange(&mut rig, &mut friend);
    friend.act(Act::Move(board("5x5").parse_cell("1,1").unwrap()), Instant::now()).unwrap();
    exchange(&mut rig, &mut friend);
    assert!(!friend.is_sending() && friend.referee().game().length() == 2);
    friend.act(Act::Offer(crate::session::Proposal::Draw), Instant::now()).unwrap();
    exchange(&mut rig, &mut friend);
    rig.press("esc")
        .shows("O offers a draw. Do you accept?")
        .press("n")
        .shows("O played 1,1")
        .press("esc")
        .shows("Leave your friend waiting?");
    for way_out in ["new game", "join"] {
        rig.press("n").shows("O played 1,1").type_text(&format!(":{way_out}")).press("enter");
        rig.shows("Leave your friend waiting?");
    }
    assert!(
        rig.press("y").shows("Paste or type").app.screens().iter().all(|it| it.file().is_none())
    );
}

#[test]
fn a_reviewed_game_keeps_the_focus_when_another_try_has_been_saved_above_it() {
    let mut rig = Rig::after_games(&["3x3 human easy 2,2 1,2 1,1 3,3 2,1 3,1 2,3"]);
    rig.press("4 v left left left enter").press("3 , 1 enter").until("O played").press("esc esc");
    rig.until("Unfinished").press("v").press("left").shows("Review · move 7 of 7");
}

//! Boards too large to solve, or too large for the window.

use super::*;

#[test]
fn a_custom_size_is_set_at_home_and_played() {
    let mut rig = Rig::new(Start::Home);
    rig.press("left enter end enter down left left down right down left enter")
        .shows("7×10, four in a row");
    rig.press("7 , 1 0 enter").until("1. j1");
}

#[test]
fn a_board_larger_than_the_window_scrolls_with_the_cursor_and_clicks_follow() {
    let mut rig = Rig::new(game("20x20", "human", "human", "1,1 20,20"));
    rig.resize(40, 12).press(&["up left"; 10].join(" ")).shows("[●]").hides("○)");
    rig.press(&["down right"; 19].join(" ")).shows("[○]").hides("[●]");
    let corner = rig.find("[○]");
    rig.click(Position::new(corner.x - 1, corner.y - 1)).shows("X played s2");
}

#[test]
fn the_coach_tells_a_proof_from_an_opinion() {
    let mut rig = Rig::new(game("gomoku", "human", "human", "8,8 1,1 8,9 1,15 8,10 15,1"));
    rig.press("left =").until("g8 · Makes an open four").shows("W2");
    rig.press("u u u u = t").until("opinion").hides("W2");
}

#[test]
fn a_note_loses_its_colour_where_it_crowds_the_board() {
    let mut rig = Rig::new(game("gomoku", "human", "human", "8,7 1,1 8,8 1,15 8,9 15,1 8,10"));
    rig.press("=").until("L1");
    let colour = |rig: &Rig, text| rig.buffer[rig.find(text)].fg;
    let crowded = colour(&rig, "L1");
    let mut small = Rig::new(game("3x3", "human", "human", "1,1 2,2 1,2"));
    assert_ne!(colour(small.press("=").until("L1"), "L1"), crowded);
}

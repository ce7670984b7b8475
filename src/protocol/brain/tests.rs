//! Tests of the brain's replies, and of the limits that it takes from `INFO`.

use std::{
    io::{self, BufRead, Write},
    thread,
    time::Duration,
};

use proptest::prelude::*;

use super::{commands::Brain, info::Info, serve, server::SENT_AHEAD};
use crate::testing::seeded;

/// The replies to `commands`, which are parted by semicolons and sent with CRLF.
fn replies(commands: &str) -> Vec<String> {
    let mut lines = output(&format!("INFO timeout_turn 0;{commands}"));
    lines.retain(|line| !line.starts_with("MESSAGE depth") && !line.starts_with("MESSAGE win"));
    lines
}

/// The replies, and the thinking before them.
fn output(commands: &str) -> Vec<String> {
    let input = format!("{commands};").replace(';', "\r\n");
    let mut output = Vec::new();
    serve(io::Cursor::new(input), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// Four of the brain's stones at the top right of a board 20 wide, open at 15,0.
const FOUR: &str = "BOARD;19,0,1;16,0,1;3,3,2;18,0,1;17,0,1;DONE";

#[test]
fn a_board_in_any_order_is_read_as_x_then_y_from_zero() {
    assert_eq!(replies(&format!("START 20;{FOUR}")), ["OK", "15,0"]);
    assert_eq!(replies(&format!("RECTSTART 20,5;{}", FOUR.replace(",1;", ",2;"))), ["OK", "15,0"]);
    assert_eq!(replies(&format!("RECTSTART 5,20;{FOUR}")), ["OK", "ERROR 19,0 is out of range"]);
}

#[test]
fn takeback_and_restart_free_their_cells() {
    let replies = replies(&format!(
        "START 20;{FOUR};TAKEBACK 15,0;TAKEBACK 15,0;TURN 3,3;TURN 4,4;RESTART;TAKEBACK 3,3"
    ));
    let wanted =
        ["OK", "ERROR 15,0 is empty", "ERROR 3,3 is taken", "15,0", "OK", "ERROR 3,3 is empty"];
    assert_eq!(replies[2..], wanted);
}

#[test]
fn info_gets_no_reply_so_another_rule_is_refused_at_the_next_move() {
    let replies = replies(&format!(
        "START 20;INFO rule 2;INFO folder C:\\x y;INFO;;BEGIN;TURN 1,1;{FOUR};INFO rule 0;{FOUR}"
    ));
    assert_eq!([&replies[0], &replies[4]], ["OK", "15,0"]);
    assert!(replies[1..4].iter().all(|reply| reply.starts_with("ERROR rule 2")), "{replies:?}");
}

/// The first colour's stones make 7,7 a double three, and the second's four needs a block there.
fn renju_stones(first: u8, second: u8, extra: &str) -> String {
    let stones = |places: &str, owner| places.replace(';', &format!(",{owner};"));
    stones("5,7;6,7;7,8;7,9;3,11;", first) + &stones("4,10;5,9;6,8;0,0;", second) + extra + "DONE"
}

#[test]
fn under_renju_the_brain_knows_its_colour_from_the_numbers_of_stones() {
    let as_second = replies(&format!("START 15;INFO rule 4;BOARD;{}", renju_stones(2, 1, "")));
    assert_eq!(as_second[1], "8,6");
    let stones = renju_stones(1, 2, "8,6,2;");
    assert_ne!(replies(&format!("START 15;INFO rule 4;BOARD;{stones}"))[1], "7,7");
    assert_eq!(replies(&format!("START 15;INFO rule 1;BOARD;{stones}"))[1], "7,7");
}

#[test]
fn forbidden_points_are_shown_only_under_renju_by_either_of_its_numbers() {
    for (first, second) in [(1, 2), (2, 1)] {
        let board = format!("YXBOARD;{};YXSHOWFORBID", renju_stones(first, second, ""));
        for (rule, reply) in [(4, "FORBID 0707."), (2, "FORBID 0707."), (0, ""), (9, "")] {
            let replies = replies(&format!("START 15;INFO rule {rule};{board}"));
            assert_eq!(replies[1..].concat(), reply, "rule {rule}");
        }
    }
}

#[test]
fn the_brain_keeps_the_second_colour_once_it_has_evened_the_numbers() {
    let board = format!("BOARD;{}", renju_stones(2, 1, ""));
    let replies =
        replies(&format!("START 15;INFO rule 4;{board};YXSHOWFORBID;TAKEBACK 8,6;YXSHOWFORBID"));
    assert_eq!(replies[1..], ["8,6", "FORBID 0707.", "OK", "FORBID 0707."]);
}

#[test]
fn under_caro_the_brain_shuts_a_straight_four() {
    let board = "BOARD;4,7,2;5,7,2;6,7,2;7,7,2;9,7,1;0,0,1;0,2,1;DONE";
    assert_eq!(replies(&format!("START 15;INFO rule 9;{board}"))[1], "3,7");
}

#[test]
fn bad_commands_get_one_line_each_and_end_gets_none() {
    let replies = replies(
        "BEGIN;START 4;START 21;START x;PONDER;START 5;TURN -1,0;BOARD;1,1,3;2,2,1;DONE;about;END;BEGIN",
    );
    let words: Vec<_> =
        replies.iter().map(|reply| reply.split([' ', '=']).next().unwrap()).collect();
    assert_eq!(
        words,
        ["ERROR", "ERROR", "ERROR", "ERROR", "UNKNOWN", "OK", "ERROR", "ERROR", "name"]
    );
}

#[test]
fn a_board_can_be_played_until_it_is_full() {
    let mut replies = replies(&format!("START 5{}", ";BEGIN".repeat(26)));
    assert_eq!(replies.pop().unwrap(), "ERROR the board is full");
    replies.sort();
    replies.dedup();
    assert_eq!(replies.len(), 26);
}

#[test]
fn a_move_gets_less_time_and_memory_than_info_allows() {
    let limits = |infos: &[&str]| {
        let mut limits = Info::default();
        for info in infos {
            limits.set(info);
        }
        limits
    };
    let millis = |infos| limits(infos).time_for_move().as_millis();
    assert_eq!(millis(&["timeout_turn 5020", "timeout_match 0", "time_left 2147483647"]), 4750);
    assert_eq!(millis(&["timeout_turn 5020", "time_left 1800"]), 95);
    assert_eq!(millis(&["timeout_turn 5020", "time_left -3"]), 0);

    assert_eq!(millis(&["timeout_match 180300"]), 11400);
    assert_eq!(millis(&["timeout_match 0", "time_left 2147483647"]), 931);

    let mut clock = limits(&["timeout_match 3000"]);
    clock.spend(Duration::from_millis(1200));
    assert_eq!(clock.time_for_move().as_millis(), 95);
    clock.reset_clock();
    assert_eq!(clock.time_for_move().as_millis(), 171);

    assert_eq!(limits(&["max_memory 12582912"]).table_bytes(), 2 << 20);
    assert!(limits(&["max_memory 1000"]).check().is_err());
    assert!(limits(&["max_memory 0"]).check().is_ok());
}

#[test]
fn info_that_is_not_text_gets_no_reply_either() {
    let mut output = Vec::new();
    serve(&b"INFO folder C:\\Ren\xe9\r\nSTART 15\r\n\xe9\r\n"[..], &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().starts_with("OK\nUNKNOWN"));
}

#[test]
fn yixin_board_can_set_up_a_position_and_then_ask_for_a_move() {
    let commands =
        "yxshowinfo;START 15 15;yxboard;0,0,1;0,1,1;0,2,1;0,3,1;9,9,2;done;yxhashclear;turn 8,8";
    assert_eq!(replies(commands), ["OK", "0,4"]);
    assert_eq!(replies("start 5 20;yxboard;19,4,1;done;takeback 19,4"), ["OK", "OK"]);
}

/// Starts a search of an hour, and calls `then` with the manager's pipe during it. The pipe
/// stays open if `then` returns it. The result is the brain's next reply, if there is one.
fn during_a_turn(then: impl FnOnce(io::PipeWriter) -> Option<io::PipeWriter>) -> Vec<String> {
    let (commands, mut manager) = io::pipe().unwrap();
    let (replies, mut output) = io::pipe().unwrap();
    thread::spawn(move || serve(io::BufReader::new(commands), &mut output));
    writeln!(manager, "INFO timeout_turn 3600000\nINFO max_memory 20000000\nSTART 15\nTURN 7,7")
        .unwrap();
    let mut replies = io::BufReader::new(replies).lines().map(Result::unwrap);
    assert_eq!(replies.next().unwrap(), "OK");
    thread::sleep(10 * SENT_AHEAD);
    let _still_open = then(manager);
    replies.filter(|reply| !reply.starts_with("MESSAGE")).take(1).collect()
}

#[test]
fn end_or_the_end_of_input_during_a_turn_is_a_silent_exit() {
    assert!(
        during_a_turn(|mut manager| writeln!(manager, "END").ok().and(Some(manager))).is_empty()
    );
    assert!(during_a_turn(|_| None).is_empty());
}

#[test]
fn less_time_or_yxstop_during_a_turn_brings_the_move_now() {
    for line in ["INFO timeout_turn 0", "yxstop"] {
        let replies =
            during_a_turn(|mut manager| writeln!(manager, "{line}").ok().and(Some(manager)));
        assert!(replies[0].split(',').all(|n| n.parse::<u8>().is_ok()), "{replies:?}");
    }
}

#[test]
fn commands_that_were_piped_in_ahead_all_get_their_moves() {
    let replies = replies("INFO timeout_turn 200;START 20;TURN 9,9;TURN 0,0;END");
    assert_eq!(replies.iter().filter(|reply| reply.contains(',')).count(), 2, "{replies:?}");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn after_any_lines_the_brain_still_answers(
        lines in r"((START|RECTSTART|RESTART|BEGIN|TURN|BOARD|DONE|TAKEBACK)? ?([-,0-9]{0,6}|\PC{0,3});){0,12}",
    ) {
        let replies = replies(&format!("{lines}DONE;START 20;{FOUR}"));
        prop_assert_eq!(&replies[replies.len() - 2..], ["OK", "15,0"]);
    }
}

#[test]
fn under_rule_1_a_move_that_makes_six_is_no_win() {
    let board = "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;3,9,2;4,9,2;5,9,2;6,9,2;2,9,1;DONE";
    let replies = replies(&format!("START 15;{board};INFO rule 1;{board};INFO rule 0;{board}"));
    assert_eq!(replies[1..], ["3,0", "7,9", "3,0"]);
}

#[test]
fn swap2board_gets_three_stones_a_swap_or_a_move() {
    let [strong, weak] = ["7,7;0,0;7,8;0,14;7,9", "0,0;7,7;14,0;7,8;0,14"];
    let replies = replies(&format!(
        "START 15;INFO timeout_turn 200;SWAP2BOARD;DONE;SWAP2BOARD;{strong};DONE;SWAP2BOARD;{weak};DONE;SWAP2BOARD;1,1;DONE"
    ));
    assert_eq!([1, 3].map(|n| replies[n].matches(',').count()), [3, 1], "{replies:?}");
    assert_eq!(
        [&replies[2], &replies[4]],
        ["SWAP", "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1"]
    );
}

/// Each of these searches would run for half an hour if it went by the time alone.
#[test]
fn a_limit_on_nodes_or_on_depth_ends_the_search() {
    for limit in ["max_node 10000", "max_depth 3"] {
        let commands =
            format!("INFO timeout_turn 2000000;INFO {limit};START 15;TURN 7,7;TURN 0,0;YXNBEST 2");
        let replies = replies(&commands);
        assert_eq!(
            replies.iter().filter(|reply| crate::text::pair::<u8>(reply).is_some()).count(),
            3,
            "{replies:?}"
        );
    }
    let mut info = Info::default();
    info.set("max_node 10000");
    info.set("max_depth 3");
    let limits = info.limits(&Default::default());
    assert_eq!((limits.work, limits.depth), (80_000, Some(3)));
    info.set("max_node -1");
    info.set("max_depth 225");
    let limits = info.limits(&Default::default());
    assert_eq!((limits.work, limits.depth), (u64::MAX, None));
}

#[test]
fn the_time_left_outlives_the_start_that_follows_it() {
    let mut brain = Brain::default();
    for line in [
        "INFO timeout_turn 8000",
        "INFO timeout_match 180000",
        "INFO time_left 1500",
        "START 15 15",
    ] {
        brain.handle(line);
    }
    assert_eq!(brain.time_for_move().as_millis(), 76);
}

#[test]
fn yixin_board_gets_each_step_of_swap2_in_its_own_words() {
    let step = |stones: &str, step| {
        let count = stones.split(' ').count();
        let listed: String = stones
            .split(' ')
            .enumerate()
            .map(|(ply, place)| format!("{place},{};", 1 + (count + ply) % 2))
            .collect();
        replies(&format!(
            "INFO timeout_turn 200;start 15 15;yxboard;{listed}done;yxswap2step{step}"
        ))
        .pop()
        .unwrap()
    };
    assert_eq!(step("7,7 0,0 7,8", 2), "MESSAGE SWAP2 SWAP1 YES");
    assert_eq!(step("0,0 7,7 14,14", 2), "MESSAGE SWAP2 SWAP1 NO");
    assert_eq!(step("7,7 0,0 7,8 0,14 7,9", 3), "MESSAGE SWAP2 SWAP2 YES");
    assert_eq!(step("0,0 7,7 14,0 7,8 0,14", 3), "MESSAGE SWAP2 SWAP2 NO");
    assert_eq!(step("7,7", 3), "ERROR YXSWAP2STEP3 takes 5 stones, not 1");

    let opening = replies("start 15 15;yxswap2step1");
    assert_eq!(opening.len(), 4);
    for (line, number) in opening[1..].iter().zip(1..) {
        let place = line.strip_prefix(&format!("MESSAGE SWAP2 MOVE{number} ")).unwrap();
        assert!(crate::text::pair::<u8>(&place.replace(' ', ",")).is_some(), "{line}");
    }
}

#[test]
fn yxnbest_ranks_the_best_moves_and_plays_the_first() {
    let replies = replies(&format!(
        "START 20;{};yxnbest 3;TAKEBACK 15,0;yxnbest x",
        FOUR.replace("BOARD", "YXBOARD")
    ));
    assert_eq!([&replies[1], &replies[4], &replies[5]], ["MESSAGE (1) 100% 15,0", "15,0", "OK"]);
    assert!(
        replies[3].starts_with("MESSAGE (3) ") && replies[6].starts_with("ERROR"),
        "{replies:?}"
    );
}

#[test]
fn the_thinking_comes_in_messages_before_the_move() {
    let lines =
        output("START 15;INFO timeout_turn 600000;INFO max_depth 3;BOARD;7,7,2;8,6,1;8,8,2;DONE");
    let [_, thinking @ .., last, played] = &lines[..] else { panic!("{lines:?}") };
    assert!(
        thinking[0].starts_with("MESSAGE depth 1 chances ") && thinking.len() == 2,
        "{lines:?}"
    );
    assert!(
        last.starts_with("MESSAGE depth 3 ") && last.contains(&format!(" pv {played}")),
        "{lines:?}"
    );

    let threes = "BOARD;7,7,1;8,7,1;9,8,1;9,9,1;0,0,2;0,5,2;0,10,2;14,0,2;DONE";
    let lines = output(&format!("START 15;INFO timeout_turn 600000;INFO max_depth 3;{threes}"));
    assert!(lines[1].starts_with("MESSAGE win in ") && lines.len() == 3, "{lines:?}");
}

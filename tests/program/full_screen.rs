//! Whole games and the keyboard, in a pseudo-terminal.

use crate::support::{Home, Pty};

const TWO_PEOPLE: &str = "play --board 5x5 --x human --o human";

/// A home in which the computer thinks for a second.
fn slow_computer() -> Home {
    Home::with_config("game.pause_ms = 1000")
}

#[test]
fn two_people_play_5x5_from_home_to_a_rematch() {
    let home = Home::new();
    let mut pty = home.open("");
    pty.until("Welcome").send("\x1b[B\x1b[C").until("Two people").send("\r").until("X to move");
    pty.send("hh\rj\rkl\rj\rkl\rj\rkl\rj\rkl\r")
        .until("X wins")
        .until("3,1–3,5")
        .until("Play again? (y/n)");
    pty.send("y").until("X to move · Player 2").send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn the_cube_is_won_against_the_computer_and_n_returns_home() {
    let home = Home::with_config("game.pause_ms = 0");
    let mut pty = home.open("");
    pty.until("Welcome").send("\x1b[C\r").until("Layer 3").until("X to move");
    for (typed, reply) in [("", "O played 1"), ("2", "O played 26"), ("5", "O played 23")] {
        pty.send(typed).send("\r").until(reply);
    }
    pty.send("8\r").until("X wins").until("2–5–8").send("n").until("Welcome");
}

#[test]
fn enter_pressed_twice_or_while_the_computer_thinks_places_one_mark() {
    let home = slow_computer();
    let mut pty = home.open("");
    pty.until("Welcome").send("\r\r").until("X to move").settle().until("0 moves");
    pty.send("\r\rl\r").until("O played").settle().until("2 moves");
}

#[test]
fn undo_while_the_computer_thinks_drops_its_move() {
    let home = slow_computer();
    let mut pty = home.open("play --board 3x3x3");
    pty.until("X to move").send("1\ruy14\r").until("O played 1.").settle().until("2 moves");
}

#[test]
fn a_new_game_or_quit_does_not_wait_for_the_computer() {
    let home = Home::with_config("game.pause_ms = 10000");
    let mut pty = home.open("play");
    pty.until("X to move").send("\r").until("thinking").send("\x1b").until("Continue");
    pty.send("j\r").until("0 moves").send("\r").until("thinking").send("q");
    assert_eq!(pty.finish(), 0);
    assert!(!String::from_utf8_lossy(&pty.raw).contains("O played"));
}

#[test]
fn key_releases_and_repeats_do_nothing() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    pty.until("X to move").send("\x1b[108;1:1u\x1b[108;1:2u\x1b[108;1:3u\r").until("X played 3,4");
}

#[test]
fn capitals_work_and_so_does_a_keyboard_without_latin_letters() {
    let home = Home::new();
    let mut pty = home.open("play --board 3x3 --x human --o human --moves '1,1 2,1 1,2 2,2'");
    pty.until("X to move").send("KL\r").until("X wins").send("U").until("X to move");
    // Cyrillic letters, then the keypad's digits, F5 to undo, F2 for a rematch and F10 to quit.
    pty.send("йн")
        .until("need a Latin keyboard")
        .send("13\r")
        .until("X wins")
        .send("\x1b[15~")
        .until("X to move")
        .send("\r")
        .until("X wins");
    pty.send("\x1bOQ").until("0 moves").send("\x1b[21~");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn pasted_text_never_runs_as_commands() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    let paste = format!("\x1b[200~{}\x1b[201~", "1,1\rq\r".repeat(500));
    pty.until("X to move").send(&paste).send("\r").until("X played 3,3").until("1 move");
}

#[test]
fn a_click_after_a_resize_hits_the_cell_under_the_pointer() {
    let home = Home::new();
    let mut pty = home.open("play --board 3x3x3 --x human --o human");
    pty.until("help").click("25").until("X played 25");
    pty.resize(150, 40).settle().click("12").until("O played 12");
}

#[test]
fn the_game_survives_the_smallest_window() {
    let home = Home::new();
    let mut pty = home.open(TWO_PEOPLE);
    pty.until("X to move").send("\r").until("O to move");
    pty.resize(1, 1).settle().resize(20, 4).until("30×10").resize(80, 24).until("X played 3,3");
}

#[test]
fn no_color_sends_no_colour() {
    let home = Home::with_config("display.theme = \"dark\"");
    let mut command = home.builder(&home.program, TWO_PEOPLE);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command, 80, 24);
    pty.until("X to move").send("\rl").until("▀▄ ▄▀•").until("┃");
    let cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
    let cells: Vec<_> = cells.map(|(row, col)| pty.screen().cell(row, col).unwrap()).collect();
    assert!(
        cells.iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2])
    );
    assert!(cells.iter().any(|cell| cell.bold()));
}

#[test]
fn a_dumb_terminal_gets_line_mode() {
    let home = Home::new();
    let mut command = home.builder(&home.program, TWO_PEOPLE);
    command.env("TERM", "dumb");
    let mut pty = Pty::spawn(command, 80, 24);
    pty.until("X to move:").send("33\n").until("X plays 3,3");
    assert!(!pty.raw.contains(&0x1b));
}

#[test]
fn on_gomoku_a_letter_and_a_row_play_that_point_and_do_nothing_else() {
    let home = Home::new();
    let mut pty = home.open("play --board gomoku --x human --o human");
    pty.until("X to move");
    for name in ["g7", "d4", "h8", "C12"] {
        pty.send(format!("{name}\r")).until(&format!("played {}.", name.to_lowercase()));
    }
    let seen = String::from_utf8_lossy(&pty.raw).into_owned();
    assert!(!seen.contains("(y/n)") && !seen.contains("coach off"), "{seen}");
    pty.send("g").until("Resign this game");
}

#[test]
fn a_name_that_begins_with_q_is_typed_and_does_not_quit() {
    let home = Home::new();
    let mut pty = home.open("");
    pty.until("Welcome").send("jlj").until("Player 1").send("Quinn").until("Quinn_");
}

#[test]
fn at_a_terminal_line_mode_asks_before_help_and_before_a_move_to_confirm_and_rings() {
    let home = Home::with_config("[game]\nconfirm = true\nbell = true");
    let mut pty = home.open("play --plain --board 5x5 --x human --o classic");
    pty.until("X to move:").send("33\n").until("Play 3,3? (y/n)");
    assert!(!pty.raw.contains(&7));
    assert!(pty.send("y\n").until("O plays").raw.contains(&7));
    pty.send("hint\n").until("makes this game unrated").send("n\nquit\n").finish();
    assert!(!home.saved("games")[0].contains("assisted = true"));

    let mut review = home.open("review --plain");
    review.until("A review makes this game unrated").send("n\n").finish();
    assert!(!home.saved("games")[0].contains("assisted = true"));
    home.run("play --resume", "11\n12\nhint\nquit\n").says(&["X plays", "Hint 1"]);
}

//! Every screen, compared with its stored picture.

use super::*;

/// Every screen, by name.
pub fn every_screen() -> Vec<(&'static str, Rig)> {
    let after = |start, keys: &str, text: &str| {
        let mut rig = Rig::new(start);
        rig.press(keys).until(text);
        rig
    };
    let with_history = |keys, text| {
        let mut rig = Rig::after_games(&[
            "3x3x3 human easy 1 2 14 3 27",
            "3x3x3 human master 1 14 2 3 4 25",
            "3x3x3 human human 14",
        ]);
        rig.press(keys).until(text);
        rig
    };
    vec![
        ("home", after(Start::Home, "right", "3×3×3")),
        ("home_again", with_history("insert", "Continue")),
        ("games", after(Start::Home, "left enter down", "Qubic")),
        ("levels", with_history("down right down down enter", "Rating")),
        ("friends", after(Start::Home, "up up up up enter", "Invite")),
        ("palette", after(game("5x5", "human", "classic", "3,3 1,2"), ": r e", "Resign")),
        ("question", after(game("5x5", "human", "classic", ""), "t", "unrated")),
        ("five", after(game("5x5", "human", "classic", "3,3 1,2 2,2 4,4"), "up", "X to move")),
        ("cube", after(game("3x3x3", "human", "human", "14 1 2"), "left", "O to move")),
        ("qubic", after(game("qubic", "human", "human", "1 22 43 64"), "tab", "X to move")),
        ("gomoku", after(game("gomoku", "human", "human", "8,8 7,9 9,9 7,7"), "left", "X to move")),
        ("custom", after(Start::Home, "left enter end enter", "Custom")),
        ("finished", after(game("3x3x3", "human", "classic", "1 2 14 3"), "2 7 enter", "X wins")),
        ("values", after(game("3x3x3", "human", "human", "14 1 2 26"), "= up", "two threats")),
        (
            "briefing",
            after(game("gomoku", "human", "human", "h8 g9 i9 g7 j8 g8"), "c insert", "open three"),
        ),
        (
            "objection",
            after(game("3x3x3", "human", "classic", "14 1 2 26"), "c 3 enter", "Take it back?"),
        ),
        (
            "summary",
            after(game("3x3x3", "human", "classic", "14 1 2 26 3 25 5 27"), "v", "Learn from"),
        ),
        (
            "lesson",
            after(
                Start::Drill(ExerciseSource::Lesson(crate::coach::Lesson::named("forks").unwrap())),
                "insert",
                "Watch",
            ),
        ),
        ("lines", after(game("3x3x3", "human", "human", "1 5"), "s s s s s s s s s p", "Line 9")),
        (
            "review",
            after(game("3x3", "human", "human", "2,2 1,2 1,1 3,3 2,1 3,1 2,3"), "v m", "Better"),
        ),
        (
            "puzzle",
            after(
                Start::Drill(ExerciseSource::Puzzle {
                    board: board("5x5:4"),
                    kind: PuzzleKind::Win(3),
                    seed: 1,
                }),
                "insert",
                "win in 3",
            ),
        ),
        ("study", {
            let mut rig = after(
                Start::Study(Box::new(StudyStart::of(Record::new(
                    testing::setup("5x5", "human", "human"),
                    testing::game("5x5", "3,3 1,2"),
                )))),
                "u up enter",
                "Best:",
            );
            // The remark comes from another task than the best moves, and may be the later.
            rig.until("Spoils");
            rig
        }),
        ("journey", with_history("2", "Dead lines")),
        ("puzzles", after(Start::Home, "3", "Endless")),
        ("library", with_history("4", "Unfinished")),
        ("progress", with_history("5", "Journey")),
        ("ratings", with_history("5 right", "Easy")),
        ("settings", {
            // The screen names the file, which must be the same on every run.
            let mut rig = Rig::new(Start::Home);
            rig.app.context_mut().settings_file.path = Some("config/config.toml".into());
            rig.press("6");
            rig
        }),
        ("help", after(game("5x5", "human", "classic", ""), "?", "Help")),
    ]
}

#[test]
fn each_screen_looks_right_at_three_sizes() {
    for (name, mut rig) in every_screen() {
        for (width, height) in [(40, 12), (80, 24), (140, 44)] {
            insta::assert_snapshot!(
                format!("{name}_{width}x{height}"),
                rig.resize(width, height).screen(),
                name
            );
        }
    }
}

#[test]
fn ascii_mode_has_a_stand_in_for_every_symbol() {
    // The cube is drawn with other dots where there is no braille.
    let is_braille = |c| ('⠀'..='⣿').contains(&c);
    for (name, mut rig) in every_screen() {
        for (width, height) in [(40, 12), (80, 24), (140, 44)] {
            let screen = rig.resize(width, height).screen();
            let lost = screen
                .chars()
                .find(|&c| c != '?' && !is_braille(c) && crate::text::Glyphs::Ascii.fit(c) == '?');
            assert_eq!(lost, None, "{name}");
        }
    }
    assert!(
        Rig::configured("display.ascii = true", ColourDepth::True, Start::Home).screen().is_ascii()
    );
}

use proptest::prelude::*;

use super::*;
use crate::{
    game::{Cause, Game, Mark, Outcome},
    keys::{Action, Key},
    setup::Setup,
    testing::{any_board, random_game, seeded, setup},
};

const FORMAT_2: &str = include_str!("../../tests/data/format-2.toml");
const FORMAT_1: &str = include_str!("../../tests/data/format-1.toml");

fn settings(text: &str) -> Result<Settings, file::Fault> {
    Settings::parse(text, &Themes::load(&Places::default()))
}

fn scratch() -> (tempfile::TempDir, Places) {
    let folder = tempfile::tempdir().unwrap();
    let places = Places { config: None, data: Some(folder.path().to_owned()) };
    (folder, places)
}

#[test]
fn a_record_of_format_1_opens_whole_and_is_written_back_the_same() {
    let record = Record::parse(FORMAT_1).unwrap();
    assert_eq!((record.game.length(), record.seed, record.assisted), (7, Some(u64::MAX), true));
    assert_eq!(record.game.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(record.to_toml().unwrap(), FORMAT_1.replace('\r', ""));
}

#[test]
fn the_menus_memory_of_format_1_opens_and_yields_to_a_changed_config() {
    let (folder, places) = scratch();
    std::fs::write(folder.path().join("menu.toml"), include_str!("../../tests/data/menu-1.toml"))
        .unwrap();
    let recall =
        |config| Memory::new(&places, &settings(config).unwrap()).recall().unwrap().choices;
    assert_eq!(recall(""), Choices::new(setup("3x3x3", "master", "human"), "dark"));
    assert_eq!(recall("game.board = '4x4'").setup(), setup("4x4", "human", "classic"));
}

#[test]
fn the_menus_memory_of_format_2_opens_whole_and_a_newer_one_is_left_alone() {
    let ((folder, places), text) = (scratch(), include_str!("../../tests/data/menu-2.toml"));
    let (path, memory) =
        (folder.path().join("menu.toml"), Memory::new(&places, &settings("").unwrap()));
    std::fs::write(&path, text).unwrap();
    let remembered = memory.recall().unwrap();
    assert_eq!(remembered.choices.clock.to_string(), "5+3");
    assert_eq!(
        [remembered.names.own.given(), remembered.names.pair[1].given()],
        [Some("Ada"), Some("Zoë")]
    );

    let newer = text.replace("format = 2", "format = 3");
    std::fs::write(&path, &newer).unwrap();
    assert!(memory.recall().unwrap_err().to_string().contains("newer inarow"));
    memory.remember(remembered).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn a_record_of_format_2_opens_whole_and_is_written_back_the_same() {
    let record = Record::parse(FORMAT_2).unwrap();
    assert_eq!(Mark::BOTH.map(|mark| record.setup.name(mark)), ["Ada", "Zoë"]);
    assert_eq!(record.setup.clock.to_string(), "5+3");
    assert_eq!(record.time_left.unwrap().map(|left| left.as_millis()), [281_500, 64_250]);
    assert_eq!(record.game.position().to_string(), "XO./.X./..O");
    assert_eq!(record.game.ending().unwrap().to_string(), "X wins: O resigned");
    assert_eq!((record.game.length(), record.game.lines().len()), (3, 3));
    assert_eq!(record.to_toml().unwrap(), FORMAT_2.replace('\r', ""));
}

#[test]
fn a_record_of_format_2_that_is_no_game_is_refused_with_the_place() {
    let faults = [
        ("winner = \"x\"", "", "needs a winner"),
        ("resignation", "line", "the moves do not end the game"),
        ("from = 1", "from = 2", "variation 2: no earlier line 2"),
        ("\"3,1\"", "\"2,2\"", "variation 1, move 2: 2,2 is taken"),
        (".../.X./...", "XX./.X./...", "line 13: `start`"),
        ("= 2", "= '2'", "a whole number"),
        ("x_name", "x_nmae", "did you mean `x_name`"),
    ];
    for (good, bad, cause) in faults {
        let fault = Record::parse(&FORMAT_2.replacen(good, bad, 1)).unwrap_err();
        assert!(fault.clone().in_file("f".as_ref()).to_string().contains(cause), "{fault:?}");
    }
}

#[test]
fn someone_elses_keys_in_format_1_survive_the_step_to_format_2() {
    let text = format!("{}clock = 7\nended = 'late'\nnote = 1\n", FORMAT_1.replace(", \"8\"", ""));
    let mut record = Record::parse(&text).unwrap();
    assert!(record.setup.clock.is_off() && record.to_toml().unwrap().contains("\nclock = 7"));
    record
        .game
        .declare(crate::game::Ending { outcome: Outcome::Draw, cause: Cause::Agreement })
        .unwrap();
    let upgraded = Record::parse(&record.to_toml().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(upgraded.extra.keys()), ["former_clock", "ended", "note"]);
}

#[test]
fn a_key_that_the_user_chose_wins_over_a_default_which_keeps_its_other_keys() {
    let keys = settings("keys.hint = ['u', 'g']").unwrap().keys;
    assert_eq!(["u", "g"].map(|key| keys.action(key.parse().unwrap())), [Some(Action::Hint); 2]);
    assert_eq!([keys.label(Action::Undo), keys.label(Action::Resign)], ["F5", "F11"]);
}

#[test]
fn a_theme_takes_the_names_and_numbers_of_colours() {
    let colour = |name: &str| Colour::try_from(name.to_owned()).ok();
    for (name, index) in [
        ("Bright Blue", 12),
        ("dark_grey", 8),
        ("light-black", 8),
        ("silver", 7),
        ("white", 15),
        ("200", 200),
    ] {
        assert_eq!(colour(name), Some(Colour::Indexed(index)), "{name}");
    }
    assert_eq!(
        ["#FF8000", "256", "#ff80"].map(colour),
        [Some(Colour::Rgb(255, 128, 0)), None, None]
    );
}

#[test]
fn a_record_keeps_keys_that_others_added_but_not_a_misspelt_one() {
    let annotated =
        format!("{FORMAT_1}note = \"a fine game\"\nday = 2026-12-25\n\n[club]\nboard = 4\n");
    assert_eq!(Record::parse(&annotated).unwrap().to_toml().unwrap(), annotated.replace('\r', ""));
    let fault = Record::parse(&FORMAT_1.replace("assisted", "asisted")).unwrap_err();
    assert_eq!(
        (fault.line, fault.message.as_str()),
        (Some(8), "unknown key `asisted`: did you mean `assisted`?")
    );
}

#[test]
fn a_record_cannot_claim_a_draw_that_its_moves_do_not_show() {
    let text = FORMAT_1.replace(", \"8\"", "").replace("stopped = false", "stopped = true");
    assert_eq!(Record::parse(&text).unwrap_err().line, Some(9));
}

#[test]
fn every_built_in_theme_opens() {
    assert_eq!(
        Themes::load(&Places::default()).names(),
        ["terminal", "dark", "light", "colour-blind", "monochrome"]
    );
}

/// A good text with a piece cut out and anything put in its place.
fn mangled(good: &'static str) -> impl Strategy<Value = String> {
    (0..good.len(), 0..12usize, r#"(?s).{0,6}|[\[\]"=.,\n0-9a-z]{0,4}"#).prop_map(
        move |(at, cut, junk)| {
            let (before, after) = (good.chars().take(at), good.chars().skip(at + cut));
            before.chain(junk.chars()).chain(after).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn any_text_is_refused_or_read_as_a_key_that_prints_back(
        text in r"(?s).{0,6}|((?i)ctrl[-+]|alt-|shift-){0,2}(.|f[0-9]{1,2}|tab|Space)",
    ) {
        if let Ok(key) = text.parse::<Key>() {
            prop_assert_eq!(key.to_string().parse(), Ok(key));
        }
    }

    #[test]
    fn any_text_is_refused_or_read_as_a_record_that_prints_back(text in prop_oneof![mangled(FORMAT_1), mangled(FORMAT_2)]) {
        if let Ok(record) = Record::parse(&text) {
            prop_assert_eq!(Record::parse(&record.to_toml().unwrap()), Ok(record));
        }
    }

    #[test]
    fn any_text_is_refused_or_read_as_settings_that_print_back(text in mangled(Settings::DEFAULT)) {
        if let Ok(read) = settings(&text) {
            prop_assert_eq!(settings(&toml::to_string(&read).unwrap()), Ok(read));
        }
    }

    #[test]
    fn any_game_is_read_back_as_it_was_written(board in any_board(), seed: u64, name in ".{0,9}", steps in prop::collection::vec(0..8usize, 0..40)) {
        let mut game = Game::new(board).after(&random_game(board, seed));
        for step in steps {
            let cell = game.position().legal_moves().nth(step);
            _ = if step < 4 { game.back() } else { cell.is_some_and(|cell| game.play(cell).is_ok()) };
        }
        let setup = Setup { board, names: [name.parse().unwrap(), Default::default()], ..setup("3x3", "human", "hard") };
        let record = Record { seed: Some(seed), assisted: seed % 2 == 0, ..Record::new(setup, game) };
        prop_assert_eq!(Record::parse(&record.to_toml().unwrap()), Ok(record));
    }
}

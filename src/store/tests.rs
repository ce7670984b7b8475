//! Tests of records, settings, themes, the menu's file and the disk's threads.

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

fn settings(text: &str) -> Result<Settings, Fault> {
    Settings::parse(text, &Themes::load(&Places::default()))
}

fn scratch() -> (tempfile::TempDir, Places) {
    let folder = tempfile::tempdir().unwrap();
    let places = crate::testing::places(folder.path());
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
    let load =
        |config| MenuMemory::new(&places, &settings(config).unwrap()).load().unwrap().choices;
    assert_eq!(load(""), Choices::new(setup("3x3x3", "master", "human"), "dark"));
    assert_eq!(load("game.board = '4x4'").setup(), setup("4x4", "master", "human"));
    assert_eq!(load("game.o = 'easy'").setup(), setup("3x3x3", "human", "easy"));
}

#[test]
fn the_menus_memory_of_format_2_opens_whole_and_a_newer_one_is_left_alone() {
    let (folder, places) = scratch();
    let text = include_str!("../../tests/data/menu-2.toml");
    let path = folder.path().join("menu.toml");
    let memory = MenuMemory::new(&places, &settings("").unwrap());
    std::fs::write(&path, text).unwrap();
    let remembered = memory.load().unwrap();
    assert_eq!(remembered.choices.clock.to_string(), "5+3");
    assert_eq!(
        [remembered.names.own.given(), remembered.names.pair[1].given()],
        [Some("Ada"), Some("Zoë")]
    );

    let newer = text.replace("format = 2", "format = 4");
    std::fs::write(&path, &newer).unwrap();
    assert!(memory.load().unwrap_err().to_string().contains("newer inarow"));
    memory.save(remembered).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn the_menus_memory_has_format_3_only_while_it_names_a_bot() {
    let (folder, places) = scratch();
    let path = folder.path().join("menu.toml");
    let memory = MenuMemory::new(&places, &settings("").unwrap());
    let text = include_str!("../../tests/data/menu-3.toml");
    std::fs::write(&path, text).unwrap();
    let mut remembered = memory.load().unwrap();
    assert_eq!(remembered.choices.setup().seat(Mark::X).to_string(), "bot:python3 ada.py");
    memory.save(remembered.clone()).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);

    remembered.choices = Choices::new(setup("3x3x3", "master", "human"), "dark");
    memory.save(remembered).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("format = 2\n"));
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
    assert_eq!(upgraded.extra.keys().collect::<Vec<_>>(), ["former_clock", "ended", "note"]);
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

/// Every opening of three moves on 3x3, with a comment that needs each kind of escape.
fn library() -> Record {
    let mut game = Game::new(crate::testing::board("3x3"));
    let cells: Vec<_> = game.board().cells().collect();
    for line in (0..729).map(|n| [n / 81, n / 9 % 9, n % 9]) {
        game.go_to(crate::game::Node::START);
        if line.iter().all(|&index| game.explore(cells[index]).is_ok()) && line[2] == 8 {
            game.add_comment("} {{a}} ) \"\"\" ''' \\ \u{1b}\r\n[[comments]]\n}");
        }
    }
    game.go_to(crate::game::Node::START);
    Record::new(setup("3x3", "human", "human"), game)
}

#[test]
fn a_game_of_many_lines_is_written_as_a_tree_and_read_back_whole() {
    let record = library();
    let text = record.to_toml().unwrap();
    assert!(text.starts_with("format = 3") && !text.contains("[[variations]]"));
    assert_eq!(Record::parse(&text).unwrap(), record);
    assert_eq!(record.game.variation_count(), record.game.lines().len() - 1);
}

#[test]
fn a_tree_that_is_no_game_is_refused_with_the_cause() {
    let faults = [
        ("1,1 (1,1)", "move 2 of a line: 1,1 is taken"),
        ("(1,1", "`(` is never"),
        ("1,1)", "closes nothing"),
        ("{a}}", "`{` is never"),
    ];
    for (tree, cause) in faults {
        let text = format!(
            "format = 3\nboard = '3x3'\nx = 'human'\no = 'human'\nmoves = []\ntree = '{tree}'"
        );
        let fault = Record::parse(&text).unwrap_err();
        assert!(fault.line == Some(6) && fault.message.contains(cause), "{fault:?}");
    }
}

#[test]
fn a_long_record_of_format_2_is_read_a_table_at_a_time_just_as_a_short_one_is() {
    let comment = "\n[[comments]]\nafter = 1\ntext = \"\"\"\n[[variations]]\nfrom = 9\"\"\"\n\n[club]\nrounds = [\n[1],\n[2]]\n";
    let short = format!("{FORMAT_2}{comment}");
    let long = format!("{short}#{}\n", "-".repeat(1 << 20));
    assert_eq!(Record::parse(&long).unwrap(), Record::parse(&short).unwrap());
    let swollen = format!("{short}more = [{}]", "1,".repeat(1 << 20));
    assert!(Record::parse(&swollen).unwrap_err().message.contains("too many values"));
}

#[test]
fn a_save_never_waits_for_a_read_and_a_read_sees_every_earlier_save() {
    let disk = Disk::new(drop);
    let workers = crate::tasks::Inbox::<()>::new().workers();
    let (release, held) = std::sync::mpsc::channel::<()>();
    let (folder, _) = scratch();
    let scan = disk.read(&workers, move |_| held.recv());
    let written = folder.path().join("file");
    let read = written.clone();
    disk.write(SaveSubject::Game, move || write::replace(&written, "text"));
    let found = disk.read(&workers, move |_| std::fs::read_to_string(read).unwrap());
    assert_eq!(found.take_within(std::time::Duration::from_secs(60)).as_deref(), Some("text"));
    assert!(scan.take().is_none() && release.send(()).is_ok());
}

/// Linux cannot sync a device, and answers as a share that cannot sync a file does.
#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_synced_is_saved_without_that() {
    let file = std::fs::File::create("/dev/null").unwrap();
    assert!(file.sync_all().is_err() && write::sync(&file).is_ok());
}

#[test]
fn a_rename_is_tried_again_while_the_file_is_held_but_not_after_another_fault() {
    use std::io::ErrorKind::{NotFound, PermissionDenied};
    for (fault, tries, works) in [(PermissionDenied, 4, true), (NotFound, 1, false)] {
        let mut count = 0;
        let result = write::retry_while_held(|| {
            count += 1;
            if count < 4 { Err(fault.into()) } else { Ok(()) }
        });
        assert_eq!((count, result.is_ok()), (tries, works));
    }
}

/// A good text with a piece cut out and anything put in its place.
fn mangled(good: &'static str) -> impl Strategy<Value = String> {
    (0..good.len(), 0..12usize, r#"(?s).{0,6}|[\[\]"=.,\n0-9a-z]{0,4}"#).prop_map(
        move |(at, cut, junk)| {
            let before = good.chars().take(at);
            let after = good.chars().skip(at + cut);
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
            if step < 4 {
                game.back();
            } else if let Some(cell) = cell {
                let _ = game.play(cell);
            }
        }
        let setup = Setup { board, names: [name.parse().unwrap(), Default::default()], ..setup("3x3", "human", "hard") };
        let record = Record { seed: Some(seed), assisted: seed % 2 == 0, ..Record::new(setup, game) };
        prop_assert_eq!(Record::parse(&record.to_toml().unwrap()), Ok(record));
    }
}

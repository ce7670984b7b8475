use proptest::prelude::*;

use super::*;
use crate::{
    engine::Level,
    game::{Mark, Outcome},
    testing::{any_board, board, random_game, seeded},
};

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
    assert_eq!((record.moves.len(), record.seed, record.assisted), (7, Some(u64::MAX), true));
    assert_eq!(record.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(record.to_toml().unwrap(), FORMAT_1.replace('\r', ""));
}

#[test]
fn the_menus_memory_of_format_1_opens_and_yields_to_a_changed_config() {
    let (folder, places) = scratch();
    std::fs::write(folder.path().join("menu.toml"), include_str!("../../tests/data/menu-1.toml"))
        .unwrap();
    let setup = Setup { board: board("3x3x3"), x: Seat::Computer(Level::Master), o: Seat::Human };
    assert_eq!(
        Memory::new(&places, &settings("").unwrap()).recall(),
        Some((setup, "dark".to_owned()))
    );
    assert_eq!(Memory::new(&places, &settings("game.board = '4x4'").unwrap()).recall(), None);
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

#[test]
fn streaks_and_tallies_follow_from_the_moves_in_the_order_played() {
    let (_folder, places) = scratch();
    let (games, classic) = (Games::new(&places), Seat::Computer(Level::Classic));
    let x_wins = board("3x3").parse_moves("1,1 2,1 1,2 2,2 1,3").unwrap();
    let (won, lost, shared) = ([Seat::Human, classic], [classic, Seat::Human], [Seat::Human; 2]);
    for (second, [x, o]) in [won, won, shared, won, lost, won].into_iter().enumerate().rev() {
        let started = jiff::Timestamp::from_second(second as i64).ok();
        let record = Record::new(Setup { board: board("3x3"), x, o }, x_wins.clone());
        Saver::new(games.clone())
            .save(&Record { started, assisted: second == 0, ..record })
            .unwrap();
    }
    let stats = History::load(&games).stats();
    assert_eq!((stats.finished, stats.streak, stats.best_streak), (6, 1, 3));
    assert_eq!(
        stats.rows[&(board("3x3"), classic)],
        Tally { games: 5, wins: 4, draws: 0, losses: 1, assisted: 1 }
    );
    assert_eq!(stats.recent, [Fate::Win, Fate::Win, Fate::Win, Fate::Loss, Fate::Win]);
}

/// A good text with a piece cut out and anything put in its place.
fn mangled(good: &'static str) -> impl Strategy<Value = String> {
    (0..good.len(), 0..12usize, r#"(?s).{0,6}|[\[\]"=.,\n0-9a-z]{0,4}"#).prop_map(
        move |(at, cut, junk)| {
            format!("{}{junk}{}", &good[..at], &good[(at + cut).min(good.len())..])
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
    fn any_text_is_refused_or_read_as_a_record_that_prints_back(text in mangled(FORMAT_1)) {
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
    fn any_game_is_read_back_as_it_was_written(board in any_board(), seed: u64, assisted: bool) {
        let setup = Setup { board, x: Seat::Human, o: Seat::Computer(Level::Hard) };
        let record = Record { seed: Some(seed), assisted, ..Record::new(setup, random_game(board, seed)) };
        prop_assert_eq!(Record::parse(&record.to_toml().unwrap()), Ok(record));
    }
}

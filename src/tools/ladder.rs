//! Plays the steps of the rival and the levels against each other, prints the table
//! for docs/strength.md, and writes their ratings, as `assets/anchors.toml` holds them.

use std::{
    collections::BTreeMap, convert::Infallible, error::Error, fs, ops::ControlFlow, path::Path,
};

use toml::Table;

use super::games::write_whole;
use crate::{
    arena::{
        Fixture, Runner,
        elo::{self, Pairing},
    },
    game::{Board, Mark},
    setup::{Seat, Setup},
    store::{Disk, Places, Store},
};

/// Each board, and how many games two neighbouring steps play with each colour. Draws bring the
/// steps close on `5x5:4`, so it takes more games to tell them apart.
const BOARDS: [(&str, usize); 6] = [
    ("5x5:3+most", 100),
    ("5x5:4", 600),
    ("4x4x4", 100),
    ("15x15", 100),
    ("5x5", 100),
    ("3x3x3", 100),
];
/// Each level, the steps that it is measured against, and the games with each colour. `master`
/// needs the most, because on a large board its rating rests on the few that it does not win.
const LEVELS: [(&str, &[usize], usize); 5] = [
    ("random", &[1], 60),
    ("easy", &[1, 2], 60),
    ("classic", &[1, 3], 60),
    ("hard", &[5, 7], 60),
    ("master", &[10], 100),
];
/// The step that is rated 1500. A new player starts at 1500, and so meets this step first.
const STEP_AT_1500: usize = 4;
const STEPS: usize = 10;
const SEED: u64 = 2;

const HEADING: &str = "# The ratings of the computer's levels. `workshop ladder` writes this file.";

/// Measures every board, or `only` one. The file is written after each, and keeps the others.
pub fn write_anchors(file: &Path, only: Option<Board>) -> Result<(), Box<dyn Error>> {
    if only.is_some_and(|only| BOARDS.iter().all(|(name, _)| name.parse() != Ok(only))) {
        return Err(format!("the ladder's boards are {}", BOARDS.map(|it| it.0).join(", ")).into());
    }
    // The players go by their places here: the steps from 1, and then the levels.
    let steps = (1..=STEPS).map(|step| format!("rival:{step}"));
    let names = steps.chain(LEVELS.map(|(level, ..)| level.to_owned()));
    let seats = names.map(|name| name.parse()).collect::<Result<Vec<Seat>, _>>()?;

    let mut anchors: Table =
        if file.exists() { fs::read_to_string(file)?.parse()? } else { Table::new() };
    for (name, games) in BOARDS {
        let board = name.parse()?;
        if only.is_some_and(|only| only != board) {
            continue;
        }
        let mut pairings: Vec<Pairing> =
            (1..STEPS).map(|higher| play(board, &seats, [higher, higher - 1], games)).collect();
        let shares = pairings.iter().map(|it| format!(" {:.0}% |", 100.0 * it.points / it.games));
        println!("| `{name}` |{}", shares.collect::<String>());
        for (level, (level_name, steps, games)) in (STEPS..).zip(LEVELS) {
            for step in steps {
                let pairing = play(board, &seats, [level, step - 1], games);
                println!(
                    "{level_name} against rival:{step}: {} of {}",
                    pairing.points, pairing.games
                );
                pairings.push(pairing);
            }
        }
        anchors.insert(name.to_owned(), toml::Value::try_from(ratings(&seats, &pairings))?);
        write_whole(file, &format!("{HEADING}\n\n{anchors}"))?;
    }
    Ok(())
}

/// Plays `games` with each colour.
fn play(board: Board, seats: &[Seat], players: [usize; 2], games: usize) -> Pairing {
    let [first, second] = players.map(|player| seats[player].clone());
    let setup = &Setup::new(board, first, second);
    let fixtures = Mark::BOTH.into_iter().flat_map(|mark| {
        let fixture = move |seed| Fixture::new(setup.clone(), seed).swapped_if(mark == Mark::O);
        Fixture::seeds(SEED).take(games).map(move |seed| (mark, fixture(seed)))
    });
    let no_files = Store::new(&Places::default(), Disk::inline(drop));
    let mut points = 0.0;
    let Ok(()) = Runner::new(&no_files).play_all(fixtures, |mark, game| {
        points += game.points(mark);
        Ok::<_, Infallible>(ControlFlow::Continue(()))
    });
    Pairing { players, points, games: 2.0 * games as f64 }
}

/// Each seat's rating, by its name. One draw is added to each pairing.
fn ratings(seats: &[Seat], pairings: &[Pairing]) -> BTreeMap<String, f64> {
    let pairings: Vec<Pairing> = pairings.iter().map(|pairing| pairing.with_draws(1.0)).collect();
    let ratings = elo::fit(seats.len(), &pairings);
    let shift = 1500.0 - ratings[STEP_AT_1500 - 1].elo;
    seats
        .iter()
        .zip(ratings)
        .map(|(seat, rating)| (seat.to_string(), (rating.elo + shift).round()))
        .collect()
}

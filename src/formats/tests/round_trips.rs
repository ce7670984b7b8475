//! Random annotated trees, sent round every format.

use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    game::{Annotation, Cause, Ending, Mark, MoveQuality, Outcome, Position, Shape},
    store::Detail,
};

const TEXTS: [&str; 9] = [
    "A",
    "two words",
    "a]b\\c:d",
    "} {{x}} (;",
    "\"'''\"\"\"",
    "天元 é 🇫🇷",
    "one\n\ntwo",
    "=",
    "!",
];
const FOREIGN: [&str; 4] = ["N[name]", "ZZ[a\\]][}]", "LB[zz:off]", "WL[12.5]"];
const ENDINGS: [(Cause, Outcome); 5] = [
    (Cause::Resignation, Outcome::Win(Mark::X)),
    (Cause::Forfeit, Outcome::Win(Mark::O)),
    (Cause::Unstated, Outcome::Win(Mark::O)),
    (Cause::Agreement, Outcome::Draw),
    (Cause::Time, Outcome::Draw),
];

fn random_record(board: Board, rng: &mut ChaCha8Rng) -> Record {
    let mut marks = vec![None; board.cell_count()];
    let is_set_up = rng.random_bool(0.3);
    for index in (0..marks.len()).sample(rng, if is_set_up { 2 } else { 0 }) {
        marks[index] = Mark::BOTH.choose(rng).copied();
    }
    let side = if is_set_up && rng.random() { Mark::O } else { Mark::X };
    let mut game = Game::starting_at(Position::set_up(board, marks, side).unwrap());
    // Some games are bare, so that the formats which hold only moves get those too.
    let (steps, richness) = (rng.random_range(0..60), *[0.0, 0.05, 0.5].choose(rng).unwrap());
    for _ in 0..steps {
        if rng.random_bool(richness) {
            add_something(&mut game, rng);
        } else if let Some(&(cell, _)) = game.position().forbidden_points().first() {
            // For X the move loses, and for O it is a move like any other.
            let _ = game.explore_or_lose(cell);
        } else if let Some(cell) = game.position().legal_moves().choose(rng) {
            game.explore(cell).unwrap();
        }
    }
    game.go_to_main_end();
    let mut record = Record::of_game(game);
    for detail in Detail::ALL {
        if rng.random_bool(richness / 2.0) {
            record.details.insert(detail, TEXTS.choose(rng).unwrap().to_string());
        }
    }
    if rng.random_bool(richness) {
        record.setup.names[0] = TEXTS.choose(rng).unwrap().parse().unwrap();
    }
    record
}

fn add_something(game: &mut Game, rng: &mut ChaCha8Rng) {
    let (text, cell) = (TEXTS.choose(rng).unwrap(), game.board().cells().choose(rng).unwrap());
    let annotation = match rng.random_range(0..11) {
        0 => Annotation::Comment(text),
        1 => Annotation::Label(cell, text),
        2 => Annotation::Shape(cell, *Shape::ALL.choose(rng).unwrap()),
        3 => Annotation::Quality(*MoveQuality::ALL.choose(rng).unwrap()),
        4 => Annotation::Time(rng.random_range(1..100_000)),
        5 => Annotation::Foreign(FOREIGN.choose(rng).unwrap()),
        6 => Annotation::Unplayable(";B[zz]C[}](;W[aa])(;W[])"),
        7 => {
            let &(cause, outcome) = ENDINGS.choose(rng).unwrap();
            let _ = game.declare(Ending { outcome, cause });
            return;
        }
        _ => return (0..rng.random_range(1..4)).for_each(|_| _ = game.back()),
    };
    game.annotate(game.cursor(), annotation);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_tree_comes_back_whole_from_each_format_or_a_loss_is_named(
        name in prop::sample::select(&["gomoku", "gomoku+exact", "7x7+renju", "caro", "5x5", "3x7", "20x20", "3x3x3", "4x4+most"][..]),
        seed: u64,
    ) {
        let record = random_record(board(name), &mut ChaCha8Rng::seed_from_u64(seed));
        for format in Format::ALL {
            let must_hold = format == Format::Toml || format == Format::best_for(&record);
            let Ok(Export { text, loss }) = write(&record, format) else {
                prop_assert!(!must_hold);
                continue;
            };
            let back = import(&text).record;
            prop_assert_eq!(back.game.moves(), record.game.moves());
            prop_assert!(!must_hold || loss.is_none());
            // PSQ's reader adds comments of its own, on the moves that took no time.
            let gains_comments = format == Format::Psq && !back.game.comments().is_empty();
            if !gains_comments {
                prop_assert_eq!(back == record, loss.is_none(), "{:?}: {:?}\n{}", format, loss, text);
            }
        }
    }
}

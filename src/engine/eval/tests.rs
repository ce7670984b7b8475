//! Tests of the weights files, and of the pattern network. The search's tests check the hooks of
//! both networks on any board.

use rand::{RngExt, seq::IteratorRandom};

use super::{
    LOGIT,
    weights::{Network, Weights, WeightsError},
};
use crate::{
    engine::{search::SearchBoard, seeded_rng},
    game::{Board, Cell, Coords, Position},
    testing::{at, board, random_game},
};

const FIVE_FILE: &[u8] = include_bytes!("../../../assets/five.weights");
const FLAT_FILE: &[u8] = include_bytes!("../../../assets/flat.weights");
const CUBE_FILE: &[u8] = include_bytes!("../../../assets/cube.weights");
const PATTERN_BOARDS: [&str; 6] = ["gomoku", "gomoku+exact", "renju", "caro", "20x20", "8x13"];

fn error_with_byte(file: &[u8], offset: usize, byte: u8) -> Option<WeightsError> {
    let mut file = file.to_vec();
    file[offset] = byte;
    Weights::from_bytes(file.leak()).err()
}

fn search_board(position: &Position) -> SearchBoard {
    SearchBoard::new(position, Weights::shipped(position.board()))
}

fn evaluation(board: &mut SearchBoard) -> (i32, Vec<i32>) {
    (board.evaluate(), board.whole_policy().to_vec())
}

#[test]
fn the_shipped_files_have_the_documented_headers_and_fit_in_four_megabytes() {
    assert_eq!(&FIVE_FILE[..16], b"INAROWPN\x01\0\x58\x0c\x40\0\x20\0");
    for file in [FLAT_FILE, CUBE_FILE] {
        assert_eq!(&file[..16], b"INAROWNN\x01\0\x34\0\x40\0\x20\0");
    }
    assert!(FIVE_FILE.len() + FLAT_FILE.len() + CUBE_FILE.len() < 4_000_000);
}

#[test]
fn the_pattern_network_judges_only_five_in_a_row_on_the_larger_flat_boards() {
    for name in PATTERN_BOARDS {
        assert_eq!(Weights::shipped(board(name)).network, Network::Patterns, "{name}");
    }
    for name in ["5x5", "3x3x3", "7x20", "6x6+renju", "15x15:4", "15x15:6", "5x5x5", "qubic"] {
        assert_eq!(Weights::shipped(board(name)).network, Network::Shapes, "{name}");
    }
}

#[test]
fn a_file_with_another_magic_version_size_or_length_is_refused() {
    for (file, [inputs, features, hidden]) in
        [(FIVE_FILE, [3160, 64, 32]), (FLAT_FILE, [52, 64, 32])]
    {
        assert_eq!(error_with_byte(file, 0, b'X'), Some(WeightsError::NotWeights));
        assert_eq!(Weights::from_bytes(&file[..9]).err(), Some(WeightsError::NotWeights));
        let wrong_version = WeightsError::WrongVersion { found: 2, expected: 1 };
        assert_eq!(error_with_byte(file, 8, 2), Some(wrong_version));
        let (found, expected) = ([inputs, 128, hidden], [inputs, features, hidden]);
        assert_eq!(
            error_with_byte(file, 12, 128),
            Some(WeightsError::WrongSizes { found, expected })
        );
        for wrong in [&file[..16], &file[..file.len() - 1], [file, &[0]].concat().leak()] {
            let error = WeightsError::WrongLength { found: wrong.len(), expected: file.len() };
            assert_eq!(Weights::from_bytes(wrong).err(), Some(error));
        }
    }
}

#[test]
fn the_pattern_network_keeps_in_step_however_seldom_it_is_asked() {
    for (name, seed) in PATTERN_BOARDS.into_iter().zip(0..) {
        let rng = &mut seeded_rng(seed, 0);
        let mut path = vec![Position::new(board(name))];
        let mut incremental = search_board(&path[0]);
        for _ in 0..400 {
            let position = path[path.len() - 1].clone();
            // With few cells to choose from, a move is often taken back and played again.
            let cell = position.legal_moves().step_by(3).take(3).choose(rng);
            let cell = cell.filter(|&cell| position.after(&[cell]).outcome().is_none());
            if let Some(cell) = cell.filter(|_| path.len() == 1 || rng.random_bool(0.55)) {
                incremental.play(cell.index());
                path.push(position.after(&[cell]));
            } else {
                incremental.undo();
                path.pop();
            }
            if rng.random_bool(0.2) {
                let fresh = &mut search_board(&path[path.len() - 1]);
                assert_eq!(evaluation(&mut incremental), evaluation(fresh), "{name}");
            }
        }
    }
}

#[test]
fn the_pattern_network_judges_a_position_and_its_mirror_images_alike() {
    let flip = |board: Board, cell| {
        let Coords { row, col, .. } = board.coords(cell);
        board.cell_at(Coords::new(0, board.rows() as i8 - 1 - row, col))
    };
    let transpose = |board: Board, cell| {
        let Coords { row, col, .. } = board.coords(cell);
        board.cell_at(Coords::new(0, col, row)).filter(|_| board.rows() == board.cols())
    };
    for (name, seed) in PATTERN_BOARDS.into_iter().zip(0..) {
        let board = board(name);
        let position = Position::new(board).after(&random_game(board, seed)[..9]);
        let (value, policy) = evaluation(&mut search_board(&position));
        for image in [flip, transpose] {
            let images: Option<Vec<Cell>> = board.cells().map(|cell| image(board, cell)).collect();
            let Some(images) = images else { continue };
            let mirrored = position.edited(|cell, _| position.mark(images[cell.index()]));
            let (mirrored_value, mirrored_policy) = evaluation(&mut search_board(&mirrored));
            assert_eq!(mirrored_value, value, "{name}");
            assert!(
                images.iter().zip(mirrored_policy).all(|(it, logit)| policy[it.index()] == logit)
            );
        }
    }
}

#[test]
fn the_pattern_network_knows_that_two_open_twos_make_a_winning_double_three() {
    let position = at("gomoku", "h8 a1 i8 o1 j9 a15 j10 o15");
    let (value, policy) = evaluation(&mut search_board(&position));
    assert!(value > 3 * LOGIT, "{value}");
    // Several threes win here too, so the double three need only be one of the few favourites.
    let best = policy.iter().max().unwrap();
    let is_favourite = |cell: &Cell| policy[cell.index()] > best - 2 * LOGIT;
    let favourites: Vec<Cell> = position.legal_moves().filter(is_favourite).collect();
    assert!(favourites.len() <= 6, "{favourites:?}");
    assert!(favourites.contains(&position.board().parse_cell("j8").unwrap()));
}

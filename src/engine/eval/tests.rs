//! Tests of the weights files. The search's tests check the evaluator's hooks.

use super::weights::{NetworkSize, Weights, WeightsError};
use crate::testing::board;

const FLAT_FILE: &[u8] = include_bytes!("../../../assets/flat.weights");
const CUBE_FILE: &[u8] = include_bytes!("../../../assets/cube.weights");

fn error_with_byte(offset: usize, byte: u8) -> WeightsError {
    let mut file = FLAT_FILE.to_vec();
    file[offset] = byte;
    Weights::from_bytes(&file).unwrap_err()
}

#[test]
fn the_shipped_files_have_the_documented_header_and_are_written_back_unchanged() {
    for (name, file) in [("gomoku", FLAT_FILE), ("qubic", CUBE_FILE)] {
        assert_eq!(&file[..16], b"INAROWNN\x01\0\x34\0\x40\0\x20\0");
        assert_eq!(Weights::shipped(board(name)).to_bytes(), file);
    }
}

#[test]
fn a_file_with_another_magic_version_or_network_size_is_refused() {
    assert_eq!(error_with_byte(0, b'X'), WeightsError::WrongMagic);
    assert_eq!(Weights::from_bytes(&FLAT_FILE[16..]), Err(WeightsError::WrongMagic));
    assert_eq!(error_with_byte(8, 2), WeightsError::WrongVersion(2));
    let size = |shapes, features, hidden| {
        WeightsError::WrongSize(NetworkSize { shapes, features, hidden })
    };
    assert_eq!(error_with_byte(10, 53), size(53, 64, 32));
    assert_eq!(error_with_byte(12, 128), size(52, 128, 32));
    assert_eq!(error_with_byte(14, 16), size(52, 64, 16));
}

#[test]
fn a_file_that_is_cut_anywhere_or_too_long_is_refused() {
    for length in 0..FLAT_FILE.len() {
        assert_eq!(Weights::from_bytes(&FLAT_FILE[..length]), Err(WeightsError::Truncated(length)));
    }
    let longer = [FLAT_FILE, &[0]].concat();
    assert_eq!(Weights::from_bytes(&longer), Err(WeightsError::TooLong(longer.len())));
}

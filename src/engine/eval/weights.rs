//! The NNUE's weights, and the format of the files that hold them.
//!
//! A file has a header of 16 bytes: [`MAGIC`], and then four little-endian `u16`. They are the
//! format version and the numbers of shapes, features and hidden units. The weights follow as
//! little-endian `i16`, in the order that `layout` gives.

use std::fmt;

use super::layout::{FEATURES, HIDDEN, WEIGHT_COUNT};
use crate::{engine::shapes::RayShape, game::Board};

const MAGIC: &[u8; 8] = b"INAROWNN";
/// Raise the version whenever the same bytes would mean something else: a new order or scale
/// of the weights, or a new numbering of the shapes.
const FORMAT_VERSION: u16 = 1;
const HEADER_BYTES: usize = 16;
const FILE_BYTES: usize = HEADER_BYTES + 2 * WEIGHT_COUNT;
/// The integer that stands for a weight of 1 in a file.
const FILE_SCALE: f32 = 2048.0;

const FLAT_FILE: &[u8] = include_bytes!("../../../assets/flat.weights");
const CUBE_FILE: &[u8] = include_bytes!("../../../assets/cube.weights");

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// All the weights, in the order that `layout` gives.
    pub values: Vec<f32>,
}

/// The dimensions of a network, as a header gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetworkSize {
    pub shapes: u16,
    pub features: u16,
    pub hidden: u16,
}

/// Why some bytes are not weights that this build can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file: it does not begin with INAROWNN")]
    WrongMagic,
    #[error("the file has format version {0}, and this build reads version {FORMAT_VERSION}")]
    WrongVersion(u16),
    #[error("the file is for a network of {0}, and this build has {size}", size = NetworkSize::OURS)]
    WrongSize(NetworkSize),
    #[error("the file is cut short: it has {0} of {FILE_BYTES} bytes")]
    Truncated(usize),
    #[error("the file is too long: it has {0} bytes, and should have {FILE_BYTES}")]
    TooLong(usize),
}

impl Weights {
    /// The weights that are built into the program for `board`.
    pub fn shipped(board: Board) -> Weights {
        let file = if board.is_layered() { CUBE_FILE } else { FLAT_FILE };
        Weights::from_bytes(file).expect("the tests read both of the shipped files")
    }

    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        check_header(file)?;
        if file.len() < FILE_BYTES {
            return Err(WeightsError::Truncated(file.len()));
        }
        if file.len() > FILE_BYTES {
            return Err(WeightsError::TooLong(file.len()));
        }
        let (pairs, _) = file[HEADER_BYTES..].as_chunks();
        let values = pairs.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE);
        Ok(Weights { values: values.collect() })
    }

    #[cfg(any(test, feature = "workshop"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let NetworkSize { shapes, features, hidden } = NetworkSize::OURS;
        let mut file = MAGIC.to_vec();
        for field in [FORMAT_VERSION, shapes, features, hidden] {
            file.extend(field.to_le_bytes());
        }
        for weight in &self.values {
            file.extend(((weight * FILE_SCALE).round() as i16).to_le_bytes());
        }
        file
    }
}

fn check_header(file: &[u8]) -> Result<(), WeightsError> {
    // A file that ends within the magic is reported as cut short.
    if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
        return Err(WeightsError::WrongMagic);
    }
    if file.len() < HEADER_BYTES {
        return Err(WeightsError::Truncated(file.len()));
    }
    let field = |offset: usize| u16::from_le_bytes([file[offset], file[offset + 1]]);
    let version = field(8);
    if version != FORMAT_VERSION {
        return Err(WeightsError::WrongVersion(version));
    }
    let size = NetworkSize { shapes: field(10), features: field(12), hidden: field(14) };
    if size != NetworkSize::OURS {
        return Err(WeightsError::WrongSize(size));
    }
    Ok(())
}

impl NetworkSize {
    const OURS: NetworkSize = NetworkSize {
        shapes: RayShape::COUNT as u16,
        features: FEATURES as u16,
        hidden: HIDDEN as u16,
    };
}

impl fmt::Display for NetworkSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let NetworkSize { shapes, features, hidden } = self;
        write!(f, "{shapes} shapes, {features} features and {hidden} hidden units")
    }
}

//! The weights files: which board uses which, and the checks on a file's header and length.

use super::{
    format::{FileFormat, HEADER_BYTES},
    pattern_net, shape_net,
};
use crate::game::Board;

/// The pattern network has learnt on no board with a shorter side than this.
const MIN_PATTERN_SIDE: usize = 8;

/// A file that starts on a cache line, so that no row of a table lies across two.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static FIVE_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../assets/five.weights"));
static FLAT_FILE: &[u8] = include_bytes!("../../../assets/flat.weights");
static CUBE_FILE: &[u8] = include_bytes!("../../../assets/cube.weights");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Network {
    Patterns,
    Shapes,
}

/// A network's weights, which are used where they lie.
#[derive(Clone, Copy, Hash)]
pub struct Weights {
    pub network: Network,
    /// What follows the file's header.
    pub(super) body: &'static [u8],
}

/// Why some bytes are not weights that this build can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file")]
    NotWeights,
    #[error("the file has format version {found}, and this build reads version {expected}")]
    WrongVersion { found: u16, expected: u16 },
    #[error("the file is for a network of sizes {found:?}, and this build has {expected:?}")]
    WrongSizes { found: [u16; 3], expected: [u16; 3] },
    #[error("the file has {found} bytes, and should have {expected}")]
    WrongLength { found: usize, expected: usize },
}

impl Network {
    /// The network that judges `board`.
    pub fn of(board: Board) -> Network {
        let is_roomy = board.rows().min(board.cols()) >= MIN_PATTERN_SIDE;
        let is_five = board.run() == pattern_net::RUN && !board.is_layered();
        if is_five && is_roomy { Network::Patterns } else { Network::Shapes }
    }

    fn format(self) -> FileFormat {
        match self {
            Network::Patterns => pattern_net::FORMAT,
            Network::Shapes => shape_net::FORMAT,
        }
    }
}

impl Weights {
    /// The weights that are built into the program for `board`.
    pub fn shipped(board: Board) -> Weights {
        let file = match Network::of(board) {
            Network::Patterns => &FIVE_FILE.0,
            Network::Shapes if board.is_layered() => CUBE_FILE,
            Network::Shapes => FLAT_FILE,
        };
        Weights::from_bytes(file).expect("the tests read all of the shipped files")
    }

    pub fn from_bytes(file: &'static [u8]) -> Result<Weights, WeightsError> {
        let (header, body) = file.split_at_checked(HEADER_BYTES).ok_or(WeightsError::NotWeights)?;
        let has_magic = |network: &Network| header.starts_with(network.format().magic);
        let network = [Network::Patterns, Network::Shapes].into_iter().find(has_magic);
        let network = network.ok_or(WeightsError::NotWeights)?;

        let expected = network.format();
        let field = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
        let (version, sizes) = (field(8), [10, 12, 14].map(field));
        if version != expected.version {
            return Err(WeightsError::WrongVersion { found: version, expected: expected.version });
        }
        if sizes != expected.sizes {
            return Err(WeightsError::WrongSizes { found: sizes, expected: expected.sizes });
        }
        if body.len() != expected.body_bytes {
            let expected = HEADER_BYTES + expected.body_bytes;
            return Err(WeightsError::WrongLength { found: file.len(), expected });
        }
        Ok(Weights { network, body })
    }
}

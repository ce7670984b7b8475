//! The parts of a weights file that both networks have. docs/training.md gives the formats.

use std::array::from_fn;

/// A header has a magic of 8 bytes, and then four little-endian `u16`: a version and three sizes.
pub const HEADER_BYTES: usize = 16;

/// What this build expects of one network's files.
pub struct FileFormat {
    pub magic: &'static [u8; 8],
    /// Raise the version whenever the same bytes would mean something else: a new order or scale
    /// of the weights, or a new numbering of the inputs.
    pub version: u16,
    /// The numbers of inputs, features and hidden units.
    pub sizes: [u16; 3],
    pub body_bytes: usize,
}

/// Reads the numbers of a file in turn. The file's length has been checked.
pub struct Numbers(pub &'static [u8]);

impl Numbers {
    pub fn next<const BYTES: usize>(&mut self) -> [u8; BYTES] {
        let (number, rest) = self.0.split_at(BYTES);
        self.0 = rest;
        from_fn(|index| number[index])
    }
}

//! SGF, the Smart Game Format. Black is X. A point is two letters, its column and its row,
//! counted from `a` at the top left.

mod read;
mod tokens;
mod write;

pub use self::{
    read::{encoding_label, find_first_game, read},
    write::write,
};

//! SGF, the Smart Game Format. Black is X.
//!
//! Whatever the program has no use for is kept as the file wrote it, and is written back.
//!
//! | File | Job |
//! |---|---|
//! | `tokens.rs` | the syntax |
//! | `values.rs` | the properties that have a meaning here, and their values |
//! | `games.rs` | where each game of a file begins |
//! | `header.rs` | a game's board and its starting position |
//! | `read.rs`, `write.rs` | its tree |

mod games;
mod header;
mod read;
mod tokens;
mod values;
mod write;

pub use self::{
    games::{SgfGame, encoding_label, find_first_game, find_games},
    read::read,
    values::node_name,
    write::write,
};

//! A record: one game or study as a TOML text. docs/records.md describes the formats.
//!
//! `model` is the record in memory, `schema` has the keys of each format, and `read` and
//! `write` convert between the two.

mod details;
mod model;
mod read;
mod schema;
mod sections;
mod tree;
mod write;

pub use details::{Detail, Details};
pub use model::{Contact, PRESCRIBED, Record};
pub use schema::check_size;

//! Says what a file is, when it is in none of the formats that are read.

use std::path::Path;

use crate::store::Fault;

const FORMATS_READ: &str = "inarow reads SGF, PSQ, RenLib's .lib, PlayOK's text and lists of moves";

/// The other files of five in a row. They have no signature, so they are known by their names.
const BY_EXTENSION: [(&str, &str); 7] = [
    ("pos", "RenLib's format for one position"),
    ("pdb", "a Palm database"),
    ("bdt", "RenjuBase's format"),
    ("rif", "RenjuNet's database"),
    ("wzq", "WZQ"),
    ("db", "a database, such as Yixin's"),
    ("rec", "Gomotur's format"),
];

/// The fault for a file with these `bytes`, which may have a `path`.
pub fn fault(bytes: &[u8], path: Option<&Path>) -> Fault {
    let extension = path.and_then(Path::extension).unwrap_or_default();
    let named = BY_EXTENSION.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    Fault::anywhere(match (named, infer::get(bytes)) {
        (Some((_, name)), _) => {
            format!("this looks like {name}, which is not read: {FORMATS_READ}")
        }
        (None, Some(kind)) => {
            format!(
                "the format is {}, which is not read: {FORMATS_READ}",
                kind.extension().to_uppercase()
            )
        }
        (None, None) => format!("the format is unknown: {FORMATS_READ}"),
    })
}

/// Whether `text` begins with characters that no text has.
pub fn is_binary(text: &str) -> bool {
    text.chars().take(1024).any(|c| c.is_control() && !c.is_whitespace() && c != '\x1b')
}

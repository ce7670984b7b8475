//! The one place where bytes from outside the program become text.
//!
//! `encoding_rs` does the decoding, and reads any byte-order mark. Each further step here
//! serves a kind of file that users have, and the tests below hold one file for each.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encodings that a source of bytes may use.
#[derive(Clone, Copy)]
pub enum Encodings<'a> {
    /// UTF-8 only, as in a line of input. A byte-order mark stays in the text.
    Utf8,
    /// UTF-8 or UTF-16, with or without a byte-order mark.
    Unicode,
    /// Unicode if the bytes are valid as that, and otherwise a legacy encoding. `label` is the
    /// name that the file gives for its encoding.
    Any { label: Option<&'a [u8]> },
    /// UTF-8 if the bytes are valid as that, and otherwise the likeliest legacy encoding, even if
    /// some of them are not valid in it. This is for texts that are no part of any syntax.
    Guessed,
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The name of the encoding in which the bytes were read.
    pub encoding: &'static str,
    /// Whether some bytes were invalid. The text has U+FFFD in their place.
    pub had_errors: bool,
}

pub fn decode<'a>(bytes: &'a [u8], encodings: Encodings<'_>) -> Decoded<'a> {
    let (text, encoding, had_errors) = match encodings {
        Encodings::Utf8 => {
            let (text, had_errors) = UTF_8.decode_without_bom_handling(bytes);
            (text, UTF_8, had_errors)
        }
        Encodings::Unicode => unicode_encoding(bytes).decode(bytes),
        Encodings::Guessed => match UTF_8.decode(bytes) {
            (_, _, true) => legacy_encoding(bytes, None).decode(bytes),
            valid => valid,
        },
        Encodings::Any { label } => {
            let (text, encoding, had_errors) = unicode_encoding(bytes).decode(bytes);
            if !had_errors {
                (text, encoding, false)
            } else if let (text, encoding, false) = legacy_encoding(bytes, label).decode(bytes) {
                (text, encoding, false)
            } else {
                // In damaged legacy text, half a character could swallow the bracket after
                // it. UTF-8 keeps every ASCII byte.
                return decode(bytes, Encodings::Utf8);
            }
        }
    };
    Decoded { text, encoding: encoding.name(), had_errors }
}

/// The encoding of Unicode text that has no byte-order mark. The files start with an ASCII
/// character, which has a zero byte in UTF-16.
fn unicode_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// The encoding of bytes that are not valid Unicode. Many such files claim to be UTF-8, so
/// a label that names UTF-8 or UTF-16 is ignored.
fn legacy_encoding(bytes: &[u8], label: Option<&[u8]>) -> &'static Encoding {
    if let Some(labelled) = label.and_then(Encoding::for_label_no_replacement)
        && labelled.output_encoding() != UTF_8
    {
        return labelled;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8], label: &str) -> String {
        decode(bytes, Encodings::Any { label: Some(label.as_bytes()) }).text.into_owned()
    }

    #[test]
    fn utf_16_needs_no_byte_order_mark_in_a_file_but_is_never_a_line_of_input() {
        for bytes in [b"h\08\0", b"\0h\08"] {
            assert_eq!(decode(bytes, Encodings::Unicode).text, "h8");
        }
        assert!(decode(b"\xff\xfeh\0", Encodings::Utf8).had_errors);
    }

    #[test]
    fn valid_utf_8_wins_over_a_label_and_a_label_wins_over_detection() {
        assert_eq!(read("C[café]".as_bytes(), "GB2312"), "C[café]");
        assert_eq!(read(b"C[caf\xe9]", "KOI8-R"), "C[cafИ]");
    }

    #[test]
    fn a_legacy_encoding_is_detected_if_its_label_is_missing_or_claims_unicode() {
        let comment = "C[黑棋先走天元，白棋随后应对。]";
        let (bytes, ..) = encoding_rs::GBK.encode(comment);
        for label in ["", "UTF-8", "UTF-16"] {
            assert_eq!(read(&bytes, label), comment);
        }
    }

    #[test]
    fn damaged_legacy_text_keeps_its_brackets() {
        assert_eq!(read(b"C[\xff\x83]", "Shift_JIS"), "C[\u{fffd}\u{fffd}]");
    }
}

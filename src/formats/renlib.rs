//! RenLib's `.lib`, the usual format of opening libraries on 15×15. It is read, and not written.
//!
//! After a header comes the tree, depth first. Each entry has two bytes, a place and flags, and
//! then whatever its flags announce: two more bytes of flags, a comment, and a label.

use super::import::{ImportOptions, cell_at};
use crate::{
    game::{Annotation, Cell, Game},
    store::{Fault, Record, check_size},
    text::{Encodings, counted, decode, with_unix_line_ends},
};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const SIDE: usize = 15;

const HAS_SIBLING: u32 = 0x80;
const IS_LEAF: u32 = 0x40;
const HAS_OLD_COMMENT: u32 = 0x20;
const IS_MARKED: u32 = 0x10;
const HAS_COMMENT: u32 = 0x08;
/// The entry only labels its place.
const IS_NO_MOVE: u32 = 0x02;
const HAS_MORE_FLAGS: u32 = 0x01;
const HAS_LABEL: u32 = 0x100;

/// What stands between a comment's headline and the rest of it.
const HEADLINE_END: char = '\x08';
/// The texts of a file are decoded together, with this between them. No encoding uses the byte
/// within a character.
const SEPARATOR: u8 = 0x1f;
/// What SGF calls a move that has been marked as worth a look.
const HOTSPOT: &str = "HO[1]";

struct LibraryEntry<'a> {
    place: u8,
    flags: u32,
    comment: &'a [u8],
    label: &'a [u8],
}

pub fn is_renlib(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(
    bytes: &[u8],
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Record, Fault> {
    let body =
        bytes.get(HEADER_LENGTH..).ok_or(Fault::anywhere("the library ends in its header"))?;
    let mut game = Game::new(options.board_for(Some([SIDE; 2])).map_err(Fault::anywhere)?);
    let all_texts = joined_texts(body)?;
    let all_texts = decode(&all_texts, Encodings::Guessed).text;
    let mut texts = all_texts.split(char::from(SEPARATOR));
    // For each entry whose sibling is still to come, how many entries lead up to it.
    let mut forks = Vec::new();
    let mut depth = 0;
    let mut left_out = 0;

    for (index, entry) in entries(body).flatten().enumerate() {
        let [comment, label] = [(); 2].map(|()| texts.next().unwrap_or_default());
        let is_root = index == 0 && entry.place == 0;
        if entry.flags & HAS_SIBLING != 0 {
            forks.push(depth);
        }
        // The game stays behind while the entries are those of a line that cannot be played.
        let cell = if depth == game.length() { entry.cell(&game) } else { None };
        if let Some(cell) = cell
            && !label.is_empty()
        {
            game.annotate(game.cursor(), Annotation::Label(cell, label));
        }
        let is_move = entry.flags & IS_NO_MOVE == 0;
        if is_root || (is_move && cell.is_some_and(|cell| game.explore_or_lose(cell).is_ok())) {
            let comment = with_unix_line_ends(comment.replace(HEADLINE_END, "\n").into());
            game.add_comment(comment.trim());
            if entry.flags & IS_MARKED != 0 {
                game.annotate(game.cursor(), Annotation::Foreign(HOTSPOT));
            }
        } else if is_move || cell.is_none() || !comment.is_empty() {
            left_out += 1;
        }
        depth += usize::from(!is_root);
        if entry.flags & IS_LEAF != 0
            && let Some(fork) = forks.pop()
        {
            depth = fork;
            while game.length() > depth && game.back() {}
        }
        check_size(&game).map_err(Fault::anywhere)?;
    }
    if left_out > 0 {
        let moves = counted(left_out, "move");
        notes
            .push(format!("left out: {moves} from a pass or an illegal move on, with their texts"));
    }
    game.go_to_main_end();
    Ok(Record::of_game(game))
}

/// The comment and the label of every entry, each followed by a [`SEPARATOR`]. A library does not
/// name its encoding, and a single label is too short to tell it from.
fn joined_texts(body: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut joined = Vec::new();
    for (entry, number) in entries(body).zip(1..) {
        let cut_short = || Fault::anywhere(format!("the library is cut short in entry {number}"));
        let entry = entry.ok_or_else(cut_short)?;
        let is_old = entry.flags & HAS_OLD_COMMENT != 0;
        let comment = entry.comment.iter().map(|&byte| if is_old { byte & 0x7f } else { byte });
        joined.extend(comment.filter(|&byte| byte != SEPARATOR).chain([SEPARATOR]));
        joined.extend(entry.label.iter().filter(|&&byte| byte != SEPARATOR).chain(&[SEPARATOR]));
    }
    Ok(joined)
}

/// Each entry of `body`. One that is cut short is `None`. A last odd byte is ignored, as in RenLib.
fn entries(mut body: &[u8]) -> impl Iterator<Item = Option<LibraryEntry<'_>>> {
    std::iter::from_fn(move || (body.len() > 1).then(|| LibraryEntry::take(&mut body)))
}

impl<'a> LibraryEntry<'a> {
    /// Reads the entry at the start of `bytes`, and moves past it.
    fn take(bytes: &mut &'a [u8]) -> Option<LibraryEntry<'a>> {
        let [place, flags] = take_pair(bytes)?;
        let mut flags = u32::from(flags);
        if flags & HAS_MORE_FLAGS != 0 {
            flags |= u32::from(u16::from_be_bytes(take_pair(bytes)?)) << 8;
        }
        let comment = if flags & HAS_OLD_COMMENT != 0 {
            // The last character of an old comment has its top bit set.
            let length = bytes.iter().position(|byte| !byte.is_ascii())? + 1;
            &bytes.split_off(..length.next_multiple_of(2))?[..length]
        } else if flags & HAS_COMMENT != 0 {
            take_text(bytes)?
        } else {
            &[]
        };
        let label = if flags & HAS_LABEL != 0 { take_text(bytes)? } else { &[] };
        Some(LibraryEntry { place, flags, comment, label })
    }

    /// The cell of the entry's place, which counts columns from 1 and rows of 16 from the top.
    /// The place 0 is a pass.
    fn cell(&self, game: &Game) -> Option<Cell> {
        let place = usize::from(self.place);
        cell_at(game.board(), (place % 16).checked_sub(1)?, place / 16)
    }
}

fn take_pair(bytes: &mut &[u8]) -> Option<[u8; 2]> {
    bytes.split_off(..2)?.try_into().ok()
}

/// Takes a text that ends in a zero, and is padded to an even length.
fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = bytes.iter().position(|&byte| byte == 0)?;
    Some(&bytes.split_off(..(length + 1).next_multiple_of(2))?[..length])
}

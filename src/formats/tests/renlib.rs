//! RenLib's libraries, made up byte by byte.

use super::*;

fn library(body: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], body].concat()
}

fn as_sgf(body: &[u8]) -> String {
    let text = write(&import(library(body)).record, Format::Sgf).unwrap().text.replace('\n', "|");
    text.split_once("SZ[15]").unwrap().1.to_owned()
}

#[test]
fn the_flags_of_each_entry_give_the_tree_with_or_without_a_root() {
    let moves = b"\x78\x00\x68\x80\x69\xc0\x01\x40\xef\x40";
    let tree = ";B[hh]|(;W[hg]|(;B[ig])|(;B[aa]))|(;W[oo]))|";
    assert_eq!(as_sgf(moves), tree);
    assert_eq!(as_sgf(&[b"\0\0", &moves[..]].concat()), tree);
}

#[test]
fn comments_labels_and_marks_are_read() {
    let body = b"\x78\x18Top\x08a\r\nb\0\x0a\x68\xc3\x00\x01B\0\x69\x61\x00\x01Ol\xe4\0AB\0\0";
    assert_eq!(as_sgf(body), ";B[hh]C[Top|a|b]HO[1]LB[hg:B][ig:AB];W[ig]C[Old])|");
}

#[test]
fn the_encoding_is_told_from_all_the_texts_together() {
    let [comment, label] =
        ["黑棋先走天元，白棋随后应对。", "胜"].map(|it| encoding_rs::GBK.encode(it).0);
    let body = [b"\x78\x08", &*comment, b"\0\0\x68\x41\x00\x01", &*label, b"\0\0"].concat();
    assert_eq!(as_sgf(&body), ";B[hh]C[黑棋先走天元，白棋随后应对。]LB[hg:胜];W[hg])|");
}

#[test]
fn a_line_with_a_pass_is_cut_there_and_that_is_said() {
    let Import { record, notes } = import(library(b"\0\0\x78\x00\x00\x80\x68\x40\x69\x40"));
    assert_eq!((record.game.moves_added(), record.game.length()), (2, 2));
    assert!(notes[0].contains("2 moves from a pass"), "{notes:?}");
}

#[test]
fn a_library_that_is_cut_short_anywhere_is_refused_or_read_as_far_as_it_goes() {
    let whole = library(b"\x78\x08Top\0\x68\xc1\x00\x01B\0\x69\x40");
    let is_read = |length| read(&whole[..length], ImportOptions::default()).is_ok();
    assert_eq!(
        Vec::from_iter((8..=whole.len()).filter(|&it| is_read(it))),
        [20, 21, 26, 27, 32, 33, 34]
    );
}

//! Large studies: whatever is saved reopens, and no file takes much memory.

use crate::support::{Home, libraries};

fn only_study(home: &Home) -> String {
    let files = Vec::from_iter(home.path("data/inarow/studies").read_dir().unwrap().flatten());
    assert_eq!(files.len(), 1);
    format!("data/inarow/studies/{}", files[0].file_name().display())
}

#[test]
fn a_study_of_a_large_sgf_is_saved_about_as_compactly_in_one_file_and_reopens() {
    let (home, sgf) = (Home::new(), libraries::sgf(2_600_000, "C[A line.]"));
    home.write("library.sgf", &sgf);
    home.run("study library.sgf", "save\nfirst\n1,15\nsave\n").says(&["Saved as", "Saved as"]);
    let study = only_study(&home);
    assert!(home.saved("studies")[0].len() < sgf.len());
    home.run(&format!("study {study}"), "first\n1,15\ndelete\nsave\n").says(&["Saved as"]);
    let [before, after] = ["library.sgf", &only_study(&home)]
        .map(|file| home.run(&format!("convert {file} --to sgf"), ""));
    assert!(before.says(&[]) == &after);
}

#[test]
fn a_record_that_the_last_release_made_too_large_opens_and_is_saved_compactly() {
    let mut record =
        "format = 2\nboard = \"15x15\"\nx = \"human\"\no = \"human\"\nmoves = []\n".to_owned();
    let name = |cell: usize| format!("\"{},{}\"", cell / 15 + 1, cell % 15 + 1);
    for n in 0..50 * 50 * 50 {
        let moves = [n / 2500, 60 + n / 50 % 50, 120 + n % 50].map(name).join(", ");
        record += &format!("\n[[variations]]\nfrom = 0\nafter = 0\nmoves = [{moves}]\n");
        record += &format!(
            "\n[[comments]]\nline = {}\nafter = 3\ntext = \"Both sides have played well so far in line number {n}.\"\n",
            n + 1
        );
    }
    assert!(record.len() > 17 << 20);
    let home = Home::new();
    home.write("data/inarow/studies/old.toml", &record);
    home.run("study data/inarow/studies/old.toml", "first\n4,5\n8,5\n12,5\nsave\n")
        .says(&["line number 124999.", "Saved as"]);
    assert!(only_study(&home).ends_with("old.toml"));
    // The comments' own words are a third of the old file.
    assert!(home.saved("studies")[0].len() < record.len() / 2);
}

#[test]
fn a_record_of_format_3_opens_whole_and_is_written_back_the_same() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-3.toml");
    let (home, text) = (Home::new(), std::fs::read_to_string(path).unwrap());
    home.write("tree.toml", &text);
    assert_eq!(home.run("convert tree.toml --to toml", "").says(&[]).out, text.replace('\r', ""));
    let sgf = home.run("convert tree.toml --to sgf", "").out;
    assert_eq!(
        (sgf.matches(';').count(), sgf.matches("C[The {centre}.]").count()),
        (1 + 4 + 4 * 8 + 4 * 8 * 7, 1)
    );
}

/// Beyond its limit the program would abort, and have no exit status.
#[cfg(target_os = "linux")]
#[test]
fn no_file_within_the_limits_takes_256_mb() {
    let home = Home::new();
    for (name, text) in libraries::extremes() {
        home.write("file", text);
        let output = crate::support::Output::of(
            home.limited("-d 250000", "study file"),
            "first\n15,15\nquit\n",
        );
        assert!(
            output.out.contains("Saved as") || output.code == 2 && output.err.contains("too "),
            "{name}: {}",
            output.err
        );
    }
}

//! "Saved" is said only once it is true, and a failed save is never silent.

use std::{fs, sync::mpsc};

use super::*;
use crate::store::{Disk, SaveSubject, Store};

fn blank_study() -> Start {
    Start::Study(Box::new(StudyStart::of(Record::new(
        testing::setup("3x3", "human", "human"),
        testing::game("3x3", ""),
    ))))
}

/// A study with one move, and a file in the place of its folder.
fn study_that_cannot_be_saved() -> Rig {
    let mut rig = Rig::new(blank_study());
    fs::write(rig.home.path().join("studies"), "").unwrap();
    rig.press("enter");
    rig
}

#[test]
fn a_study_is_called_saved_and_left_only_once_the_write_is_done() {
    let (disk, (release, held)) = (Disk::new(drop), mpsc::channel::<()>());
    let mut rig = Rig::with("", ColourDepth::True, blank_study(), |services| Services {
        store: Store::new(&services.store.places, disk.clone()),
        ..services
    });
    let held = std::sync::Arc::new(std::sync::Mutex::new(held));
    let hold_the_disk = || {
        let held = held.clone();
        disk.write(SaveSubject::Menu, move || {
            held.lock().unwrap().recv().map_err(std::io::Error::other)
        });
    };
    hold_the_disk();
    rig.press("enter w").shows("Saving…").shows("unsaved").hides("Saved");
    release.send(()).unwrap();
    rig.until("Saved as a new study").hides("unsaved");

    hold_the_disk();
    assert!(!rig.press("up enter q").shows("Saving…").has_quit);
    release.send(()).unwrap();
    disk.flush(Duration::MAX);
    assert!(rig.skip(0.1).has_quit);
}

#[test]
fn after_a_failed_save_the_study_is_still_unsaved_and_every_way_out_offers_another_place() {
    for way_out in ["q", "esc y", "o", "? q"] {
        let mut rig = study_that_cannot_be_saved();
        rig.resize(40, 12)
            .press("w")
            .shows("Not saved")
            .shows("A file is in the way")
            .hides("Saved")
            .press("n");
        assert!(!rig.press(way_out).shows("Save it elsewhere?").has_quit, "{way_out}");
        rig.press("y").paste("mine.toml").press("enter");
        assert_eq!(rig.has_quit, way_out.ends_with('q'));
        assert_eq!(Record::open(&rig.home.path().join("home/mine.toml")).unwrap().game.length(), 1);
    }
}

#[test]
fn another_place_is_never_a_file_that_exists_and_later_saves_follow_it() {
    let mut rig = study_that_cannot_be_saved();
    let [taken, free] = ["notes.toml", "free.toml"].map(|name| rig.home.path().join(name));
    fs::write(&taken, "mine").unwrap();
    rig.resize(200, 40)
        .press("w y")
        .paste(taken.to_str().unwrap())
        .press("enter")
        .shows("Not saved");
    rig.press("y")
        .paste(free.to_str().unwrap())
        .press("enter")
        .shows("Saved as")
        .press("up enter w");
    assert_eq!(fs::read_to_string(taken).unwrap(), "mine");
    assert_eq!(Record::open(&free).unwrap().game.length(), 2);
}

#[test]
fn a_study_that_is_left_unsaved_goes_among_the_temporary_files_unless_it_was_given_up() {
    for (keys, copies) in [("q q", 1), ("q n", 1), ("esc n", 0)] {
        let mut rig = study_that_cannot_be_saved();
        rig.press(keys);
        drop(rig.app);
        assert_eq!(
            fs::read_dir(rig.home.path().join("tmp")).map_or(0, Iterator::count),
            copies,
            "{keys}"
        );
    }
}

#[test]
fn a_game_a_lesson_and_the_form_each_say_when_they_cannot_be_saved() {
    let mut rig = Rig::new(game("3x3", "human", "human", ""));
    let folder = rig.home.path().join("games");
    fs::write(&folder, "").unwrap();
    rig.press("enter").shows("This game is not being saved").press("up").shows("not being saved");
    rig.skip(3.0).press("enter").hides("not being saved").shows("2 moves · not saved");
    fs::remove_file(folder).unwrap();
    rig.press("left enter").hides("not saved");

    let mut rig = Rig::new(Start::Drill(ExerciseSource::Puzzle {
        board: board("3x3"),
        kind: PuzzleKind::Win(2),
        seed: 1,
    }));
    fs::write(rig.home.path().join("progress"), "").unwrap();
    rig.until("win in 2").press("t y").shows("Your progress is not being saved");

    let mut rig = Rig::new(Start::Home);
    fs::create_dir(rig.home.path().join("menu.toml")).unwrap();
    rig.press("right").shows("will not be remembered");
}

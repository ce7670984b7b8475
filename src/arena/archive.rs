//! The folder that the games of a match or a tournament are saved in, one record a game.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::{Fixture, Meeting, Tournament};
use crate::{
    game::Game,
    setup::Seat,
    store::{Fault, FileError, Record, file},
};

/// Two seats of this length still leave a file's name short enough for any file system.
const LONGEST_WORD: usize = 60;

pub struct Archive {
    folder: PathBuf,
    /// The names of the records that were there when it was opened.
    found: BTreeSet<String>,
    /// The highest number of a game of a match among those, or 0.
    last_number: usize,
}

impl Archive {
    /// Opens `folder`, and makes it if need be.
    pub fn open(folder: &Path) -> Result<Archive, FileError> {
        let refusal = |error: io::Error| {
            let cause =
                if folder.is_file() { "it is not a folder".into() } else { error.to_string() };
            Fault::anywhere(format!("games cannot be saved there: {cause}")).in_file(folder)
        };
        fs::create_dir_all(folder).map_err(refusal)?;
        let files = file::toml_files(folder).map_err(refusal)?;
        let found: BTreeSet<String> =
            files.iter().map(|file| file.file_name().to_string_lossy().into()).collect();
        let numbers = found.iter().filter_map(|name| name.split_once('-')?.0.parse().ok());
        let last_number = numbers.max().map_or(0, |last: u32| last as usize);
        Ok(Archive { folder: folder.to_owned(), found, last_number })
    }

    /// Saves game `number` of a match, counted from 1. The files' numbers go on from those that
    /// were in the folder, so that no game is written over.
    pub fn save_of_match(&self, number: usize, record: &Record) -> io::Result<()> {
        let number = self.last_number + number;
        let [x, o] = record.setup.seats.each_ref().map(file_word);
        record.save_as(&self.folder.join(format!("{number:04}-{x}-v-{o}.toml")))
    }

    pub fn save_of(
        &self,
        tournament: &Tournament,
        meeting: Meeting,
        record: &Record,
    ) -> io::Result<()> {
        record.save_as(&self.folder.join(file_name(tournament, meeting)))
    }

    /// The seed that `tournament` was begun with, if a game of it is saved.
    pub fn seed_of(&self, tournament: &Tournament) -> Result<Option<u64>, FileError> {
        let Some((meeting, path)) = self.files_of(tournament).next() else { return Ok(None) };
        Ok(Record::open(&path)?.seed.map(|seed| seed.wrapping_sub(meeting.seed_offset())))
    }

    /// The games of `tournament` that are saved already. A file that has the name of one of its
    /// games and holds another game is an error, and is left alone.
    pub fn games_of(
        &self,
        tournament: &Tournament,
    ) -> impl Iterator<Item = Result<(Meeting, Game), FileError>> {
        self.files_of(tournament).map(|(meeting, path)| {
            let record = Record::open(&path)?;
            if let Some(why) = mismatch(&tournament.fixture(meeting), &record) {
                let advice = "Save this tournament in another folder, or move the file away";
                return Err(Fault::anywhere(format!("{why}. {advice}")).in_file(&path));
            }
            Ok((meeting, record.game))
        })
    }

    /// The name of a file that looks like a game of a tournament, and is none of this one's.
    pub fn stranger_to(&self, tournament: &Tournament) -> Option<&str> {
        let meetings = tournament.meetings().take_while(|meeting| meeting.round == 0);
        let own: BTreeSet<String> =
            meetings.map(|meeting| file_name(tournament, meeting)).collect();
        let first_round = self.found.iter().filter(|name| name.starts_with("round01-"));
        first_round.map(String::as_str).find(|&name| !own.contains(name))
    }

    fn files_of(&self, tournament: &Tournament) -> impl Iterator<Item = (Meeting, PathBuf)> {
        let meetings = tournament.meetings().take_while(|_| !self.found.is_empty());
        meetings.filter_map(|meeting| {
            let name = self.found.get(&file_name(tournament, meeting))?;
            Some((meeting, self.folder.join(name)))
        })
    }
}

/// Why `record` is not the finished game that `fixture` asks for, if it is not.
fn mismatch(fixture: &Fixture<'_>, record: &Record) -> Option<&'static str> {
    let opening = fixture.opening.map(Game::moves).unwrap_or_default();
    if record.setup.board != fixture.setup.board {
        Some("this game was played on another board")
    } else if record.setup.seats != fixture.setup.seats {
        Some("this game was played by other seats")
    } else if record.seed != Some(fixture.seed) {
        Some("this game was played with another seed")
    } else if record.game.moves()[..record.set_opening()] != opening {
        Some("this game was played from another opening")
    } else {
        record.game.ending().is_none().then_some("this game has no result")
    }
}

/// Such as `round03-1.ada-v-2.grace.toml`, where X comes first. The entrants' numbers keep two
/// seats of one name apart.
fn file_name(tournament: &Tournament, meeting: Meeting) -> String {
    let word =
        |entrant: usize| format!("{}.{}", entrant + 1, file_word(&tournament.seats[entrant]));
    let [x, o] = meeting.sides().map(word);
    format!("round{:02}-{x}-v-{o}.toml", meeting.round + 1)
}

/// The end of a seat's folders and title, in characters that any file system and any shell takes.
fn file_word(seat: &Seat) -> String {
    let mut word = [seat.folders(), vec![seat.title()]].concat().join("_").to_lowercase();
    word.retain(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    word.split_off(word.len().saturating_sub(LONGEST_WORD))
}

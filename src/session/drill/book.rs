//! A file of problems, and the player's place in it.

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use crate::{
    formats::{GameFile, Import, ImportOptions},
    game::Board,
    store::{Bookmark, FileError, Grade, Journal, JournalEntry},
    text::excerpt,
};

pub struct Book {
    /// The file's full path, by which the journal knows the book.
    path: PathBuf,
    file: GameFile,
    /// The board that the player has given for a file that names none.
    board: Option<Board>,
}

impl Book {
    pub fn open(path: &Path, board: Option<Board>) -> Result<Book, FileError> {
        let file = GameFile::open(path)?;
        Ok(Book { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), file, board })
    }

    pub fn count(&self) -> usize {
        self.file.count()
    }

    pub fn name(&self) -> String {
        excerpt(&self.path.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// The board to show until a problem has been read.
    pub(super) fn usual_board(&self) -> Board {
        self.board.unwrap_or(Board::GOMOKU)
    }

    /// The game of the problem at `index`, or why it cannot be read.
    pub(super) fn read(&self, index: usize) -> Result<Import, String> {
        let options = ImportOptions { board: self.board, game: Some(index + 1) };
        self.file.read(options).map_err(|fault| fault.in_file(self.name().as_ref()).to_string())
    }

    pub(super) fn bookmark(&self, index: usize) -> Bookmark {
        Bookmark { file: self.path.to_string_lossy().into_owned(), problem: index + 1 }
    }

    /// The index of the problem to go on with: the one last worked on, or the next if that was solved.
    pub(super) fn place(&self, journal: &Journal) -> usize {
        match self.entries(journal).max_by_key(|(entry, _)| entry.when) {
            Some((entry, index)) => index + usize::from(is_solved(entry)),
            None => 0,
        }
    }

    /// The index of each problem that has yet to be solved.
    pub(super) fn unsolved(&self, journal: &Journal) -> Vec<usize> {
        let solved = self.entries(journal).filter(|(entry, _)| is_solved(entry));
        let solved: HashSet<usize> = solved.map(|(_, index)| index).collect();
        (0..self.count()).filter(|index| !solved.contains(index)).collect()
    }

    /// The journal's entries on this book, each with the index of its problem.
    fn entries<'a>(&self, journal: &'a Journal) -> impl Iterator<Item = (&'a JournalEntry, usize)> {
        let own_file = self.bookmark(0).file;
        journal.notes.iter().chain(&journal.entries).filter_map(move |entry| {
            let bookmark = entry.book.as_ref().filter(|bookmark| bookmark.file == own_file)?;
            Some((entry, bookmark.problem.checked_sub(1)?))
        })
    }
}

fn is_solved(entry: &JournalEntry) -> bool {
    matches!(entry.result, Grade::Solved | Grade::Helped | Grade::Mended)
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

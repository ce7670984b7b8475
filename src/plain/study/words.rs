//! The words of a study at the prompt, and what may follow each.

use std::time::Duration;

use crate::{
    engine::WinKind,
    game::{Cell, MoveQuality, Notation, Shape},
    plain::{
        advice::word_for,
        prompt::{self, Typed, Words},
    },
    session::{Edit, InfoField, InquiryKind, Topic},
    text::alternatives,
};

/// What stands for "nothing" after a word that sets something.
const NOTHING: &str = "-";

/// The words that stand alone, and that `help` lists.
#[derive(Clone, Copy)]
pub enum StudyWord {
    Advice(Topic),
    Back,
    Next,
    First,
    Last,
    Other,
    Promote,
    Delete,
    Undo,
    Setup,
    Save,
    Play,
    More,
}

/// The commands that `more` lists.
pub enum StudyCommand {
    Common(Typed<StudyWord>),
    Edit(Edit),
    AddComment(String),
    Back(usize),
    Next(usize),
    Redo,
    Notes,
    Information,
    Tree(usize),
    Find,
    Inquire(InquiryKind, Option<Duration>),
    /// Plays the line at this index of the last findings.
    Take(usize),
    Open(String, Option<usize>),
    Export(String),
    Copy,
    Paste,
}

const WORDS: &Words<StudyWord> = &[
    ("back", "step back a move", StudyWord::Back),
    ("next", "step forward", StudyWord::Next),
    ("first", "go to the start", StudyWord::First),
    ("last", "go to the end of the line", StudyWord::Last),
    ("other", "the next variation of the last move", StudyWord::Other),
    ("promote", "make this line the main line", StudyWord::Promote),
    ("delete", "delete the last move and all after it", StudyWord::Delete),
    ("undo", "undo the last change", StudyWord::Undo),
    word_for(Topic::Hint, StudyWord::Advice(Topic::Hint)),
    word_for(Topic::Values, StudyWord::Advice(Topic::Values)),
    word_for(Topic::BestLine, StudyWord::Advice(Topic::BestLine)),
    word_for(Topic::Review, StudyWord::Advice(Topic::Review)),
    ("setup", "begin from a position of your own", StudyWord::Setup),
    ("save", "keep the study", StudyWord::Save),
    ("play", "play on from here against the computer", StudyWord::Play),
    ("more", "the words for comments, files, libraries and analysis", StudyWord::More),
];

pub const MORE: &str = "\
To annotate (- in place of a text takes it away):
  comment TEXT       add a line to the comment here; comment = TEXT replaces it
  label CELL TEXT    label a cell
  mark CELL [SHAPE]  mark it with a triangle, square, circle or cross
  judge SIGN         judge the last move: ! ? !! ?? !? ?!
  notes              say again what is written here
  info [FIELD TEXT]  show the game's information, or set a field
  title TEXT         name the study
  redo               make a change again that was undone
To find your way:
  back N, next N     step so many moves
  tree [DEPTH]       the variations from here
  find               go to this position elsewhere, even if turned or mirrored
To ask the engine (Enter stops it):
  analyse [SECONDS]  the best lines, ever deeper
  solve [SECONDS]    look for a forced win; fours looks for one by threats alone
  defences           every defence against the other side's threat
  take [N]           play a line that the engine has listed
To exchange games:
  open FILE [N]      open a file, or its Nth game
  export FILE        write a file that ends in .sgf, .psq, .toml or .txt
  copy               print the study as text; paste reads one";

const USUAL_TREE_DEPTH: usize = 3;

/// Reads a command. The error is what to say instead: the help, or what is wrong.
pub fn read(notation: Notation, text: &str) -> Result<StudyCommand, String> {
    let (word, rest) = first_word(text);
    let inquire = |kind| Ok(StudyCommand::Inquire(kind, seconds(rest)?));
    Ok(match (word.to_lowercase().as_str(), rest) {
        ("notes" | "comment", "") => StudyCommand::Notes,
        ("comment", NOTHING) => StudyCommand::Edit(Edit::Comment(String::new())),
        ("comment", _) => match rest.strip_prefix('=') {
            Some(whole) => StudyCommand::Edit(Edit::Comment(whole.to_owned())),
            None => StudyCommand::AddComment(rest.to_owned()),
        },
        ("label", _) => match cell_and_rest(notation, rest, "label CELL TEXT")? {
            (_, "") => return Err("Type label CELL TEXT".to_owned()),
            (cell, label) => StudyCommand::Edit(Edit::Label(cell, or_nothing(label))),
        },
        ("mark", _) => {
            let (cell, shape) = cell_and_rest(notation, rest, "mark CELL, and maybe a shape")?;
            StudyCommand::Edit(Edit::Shape(cell, read_shape(shape)?))
        }
        ("judge", NOTHING) => StudyCommand::Edit(Edit::Quality(None)),
        ("judge", sign) => {
            let quality =
                MoveQuality::from_sign(sign).ok_or("Type judge and one of ! ? !! ?? !? ?! -")?;
            StudyCommand::Edit(Edit::Quality(Some(quality)))
        }
        ("info" | "title", "") => StudyCommand::Information,
        ("info", _) => read_information(rest)?,
        ("title", _) => read_information(text)?,
        ("back", _) if !rest.is_empty() => StudyCommand::Back(number(rest)?.unwrap_or(1)),
        ("next", _) if !rest.is_empty() => StudyCommand::Next(number(rest)?.unwrap_or(1)),
        ("redo", "") => StudyCommand::Redo,
        ("tree", _) => StudyCommand::Tree(number(rest)?.unwrap_or(USUAL_TREE_DEPTH)),
        ("find", "") => StudyCommand::Find,
        ("analyse" | "analyze", _) => return inquire(InquiryKind::Analysis),
        ("solve", _) => return inquire(InquiryKind::Win(WinKind::Any)),
        ("fours", _) => return inquire(InquiryKind::Win(WinKind::Fours)),
        ("defences" | "defenses", _) => return inquire(InquiryKind::Defences),
        ("take", _) => StudyCommand::Take(number(rest)?.unwrap_or(1) - 1),
        ("open" | "export", "") => return Err(format!("Type {word} and the name of a file")),
        ("open", _) => match rest.rsplit_once(' ').map(|(file, game)| (file, game.parse())) {
            Some((file, Ok(game))) => StudyCommand::Open(file.to_owned(), Some(game)),
            _ => StudyCommand::Open(rest.to_owned(), None),
        },
        ("export", _) => StudyCommand::Export(rest.to_owned()),
        ("copy", "") => StudyCommand::Copy,
        ("paste", "") => StudyCommand::Paste,
        _ => StudyCommand::Common(prompt::read(notation, WORDS, text)?),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

fn or_nothing(text: &str) -> String {
    if text == NOTHING { String::new() } else { text.to_owned() }
}

fn cell_and_rest<'a>(
    notation: Notation,
    text: &'a str,
    usage: &str,
) -> Result<(Cell, &'a str), String> {
    match first_word(text) {
        ("", _) => Err(format!("Type {usage}")),
        (name, rest) => Ok((notation.read(name)?, rest)),
    }
}

fn read_shape(name: &str) -> Result<Option<Shape>, String> {
    let names = Shape::ALL.map(|shape| shape.name().to_owned());
    match name {
        NOTHING => Ok(None),
        "" => Ok(Some(Shape::Triangle)),
        _ => {
            Shape::from_name(name).map(Some).ok_or(format!("A mark is a {}", alternatives(&names)))
        }
    }
}

fn read_information(text: &str) -> Result<StudyCommand, String> {
    let (word, value) = first_word(text);
    let fields = InfoField::all();
    let Some(&field) = fields.iter().find(|field| field.word().eq_ignore_ascii_case(word)) else {
        let words: Vec<String> = fields.into_iter().map(InfoField::word).collect();
        return Err(format!("A field is {}", alternatives(&words)));
    };
    if value.is_empty() {
        return Ok(StudyCommand::Information);
    }
    Ok(StudyCommand::Edit(Edit::Information(field, or_nothing(value))))
}

fn number(text: &str) -> Result<Option<usize>, String> {
    match text.parse() {
        _ if text.is_empty() => Ok(None),
        Ok(number @ 1..) => Ok(Some(number)),
        _ => Err("Only a number from 1 may follow that word".to_owned()),
    }
}

fn seconds(text: &str) -> Result<Option<Duration>, String> {
    match text.parse() {
        _ if text.is_empty() => Ok(None),
        Ok(seconds @ 0.0..=86_400.0) => Ok(Some(Duration::from_secs_f64(seconds))),
        _ => Err("Only a number of seconds may follow that word".to_owned()),
    }
}

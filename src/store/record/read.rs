//! Reads a record of any format, and checks that it holds a legal game.

use std::{path::Path, str::FromStr, time::Duration};

use serde::Deserialize;

use super::{
    Record,
    schema::{
        Branch, Comment, Format1Keys, Format2Keys, Format3Keys, NEWEST_FORMAT, check_size,
        is_misspelling, keys_of,
    },
    sections::Sections,
    tree,
};
use crate::{
    game::{Cause, Ending, Game, Mark, Node, Outcome, Position},
    setup::{Opening, Seat, Setup},
    store::{Fault, FileError, document::Document, file},
};

/// The key that is read first, because it says what the other keys are.
#[derive(Deserialize)]
struct RecordHeader {
    format: Option<i64>,
}

/// The main line or a variation, which later variations and comments refer to by its number.
struct NumberedLine {
    last_node: Node,
    move_count: u16,
}

impl Record {
    pub fn open(path: &Path) -> Result<Record, FileError> {
        file::load_game(path, Record::parse)
    }

    pub fn parse(text: &str) -> Result<Record, Fault> {
        let sections = Sections::of(text)?;
        let document = Document::parse(&sections.head)?;
        let format = format_number(&document)?;
        let extra = foreign_keys(&document, format)?;
        let format1: Format1Keys = document.read()?;
        if format == 1 && sections.has_lists() {
            return Err(document.fault("format", "format 1 has no variations or comments"));
        }
        let mut format2 = if format < 2 { Format2Keys::default() } else { document.read()? };
        let mut format3 = if format < 3 { Format3Keys::default() } else { document.read()? };

        let mut game = main_line(&document, &format1, &format2, &mut format3)?;
        add_lists(&mut game, &document, &sections, &mut format2)?;
        declare_ending(&mut game, &document, &format1, &format2)?;

        let unaided = match format2.unaided.as_deref() {
            None => None,
            Some("draw") => Some(Outcome::Draw),
            Some(winner) => Some(win_for(winner).map_err(|why| document.fault("unaided", why))?),
        };
        let seat = |key, name| Seat::recorded(name).map_err(|why| document.fault(key, why));
        let setup = Setup {
            names: [format2.x_name, format2.o_name],
            clock: format2.clock,
            opening: Opening::from_stored(format2.swap2),
            ..Setup::new(format1.board, seat("x", &format1.x)?, seat("o", &format1.o)?)
        };
        let duration = |millis: u32| Duration::from_millis(millis.into());
        Ok(Record {
            setup,
            game,
            details: format3.info,
            opened_from: format1.opened_from,
            started: parse_value(format1.started).map_err(|why| document.fault("started", why))?,
            seed: parse_value(format1.seed).map_err(|why| document.fault("seed", why))?,
            assisted: format1.assisted,
            rated_outcome: unaided,
            time_left: format2.time_left_ms.map(|sides| sides.map(duration)),
            contact: format2.friend,
            extra,
        })
    }
}

/// The record's format. A missing `format` counts as 1 here, and is reported later with
/// the other keys that format 1 requires.
fn format_number(document: &Document<'_>) -> Result<usize, Fault> {
    let format = document.read::<RecordHeader>()?.format.unwrap_or(1);
    if let Ok(known @ 1..=NEWEST_FORMAT) = usize::try_from(format) {
        return Ok(known);
    }
    let advice = if format > 0 { "it needs a newer inarow" } else { "no version wrote that" };
    Err(document.fault("format", format!("the record has format {format}, and {advice}")))
}

/// The keys that someone else has put in the record. A misspelt key of ours is a fault.
fn foreign_keys(document: &Document<'_>, format: usize) -> Result<toml::Table, Fault> {
    let known = keys_of(format);
    let present: Vec<String> = document.paths().collect();
    let is_ours = |path: &str| {
        let top_key = path.split_once('.').map_or(path, |(table, _)| table);
        known.iter().any(|key| key == top_key)
    };
    if present.iter().all(|path| is_ours(path)) {
        return Ok(toml::Table::new());
    }
    let missing: Vec<String> = known.iter().filter(|key| !present.contains(key)).cloned().collect();
    let has_required_keys = document.read::<Format1Keys>().is_ok();
    for path in present.iter().filter(|path| !is_ours(path)) {
        // A key in someone else's table is theirs, unless the record cannot do without it.
        let is_theirs = has_required_keys && path.contains('.');
        if !is_theirs && is_misspelling(path, &missing) {
            return Err(document.unknown_key(path, &missing));
        }
    }
    let mut extra: toml::Table = document.read()?;
    extra.retain(|key, _| !known.iter().any(|ours| ours == key));
    Ok(extra)
}

/// The game of `start`, `tree` and `moves`, with its cursor after `moves`.
fn main_line(
    document: &Document<'_>,
    format1: &Format1Keys,
    format2: &Format2Keys,
    format3: &mut Format3Keys,
) -> Result<Game, Fault> {
    let read_side = |key: &String| {
        Mark::from_key(key).ok_or_else(|| document.fault("to_move", "write \"x\" or \"o\""))
    };
    let to_move = format3.to_move.as_ref().map(read_side).transpose()?;
    let mut game = Game::starting_at(match (&format2.start, to_move) {
        (None, Some(Mark::O)) => Position::new(format1.board).passed(),
        (None, _) => Position::new(format1.board),
        (Some(diagram), _) => Position::from_diagram_for(format1.board, diagram, to_move)
            .map_err(|why| document.fault("start", why))?,
    });
    if let Some(text) = format3.tree.take() {
        tree::read(&text, &mut game).map_err(|why| document.fault("tree", why))?;
    }
    game.explore_named(format1.moves.iter().map(String::as_str))
        .map_err(|why| document.fault("moves", why))?;
    Ok(game)
}

/// Moves `variations` and `comments` into `game`, and leaves the game's cursor where it was.
fn add_lists(
    game: &mut Game,
    document: &Document<'_>,
    sections: &Sections<'_>,
    format2: &mut Format2Keys,
) -> Result<(), Fault> {
    if !sections.has_lists() && format2.variations.is_empty() && format2.comments.is_empty() {
        return Ok(());
    }
    let cursor = game.cursor();
    let variations = format2.variations.drain(..).map(Ok).chain(sections.list("variations"));
    let lines =
        add_variations(game, variations).map_err(|why| document.fault("variations", why))?;
    let comments = format2.comments.drain(..).map(Ok).chain(sections.list("comments"));
    add_comments(game, &lines, comments).map_err(|why| document.fault("comments", why))?;
    game.go_to(cursor);
    Ok(())
}

/// Plays the variations, and returns every line by its number. Line 0 is the game up to its cursor.
fn add_variations(
    game: &mut Game,
    variations: impl Iterator<Item = Result<Branch, String>>,
) -> Result<Vec<NumberedLine>, String> {
    let mut lines =
        vec![NumberedLine { last_node: game.cursor(), move_count: game.length() as u16 }];
    for (branch, number) in variations.zip(1..) {
        let numbered = |why| format!("variation {number}: {why}");
        let Branch { from, after, moves } = branch.map_err(numbered)?;
        game.go_to(node_on_line(game, &lines, from, after).map_err(numbered)?);
        game.explore_named(moves.iter().map(String::as_str))
            .map_err(|why| format!("variation {number}, {why}"))?;
        check_size(game)?;
        lines.push(NumberedLine { last_node: game.cursor(), move_count: moves.len() as u16 });
    }
    Ok(lines)
}

fn add_comments(
    game: &mut Game,
    lines: &[NumberedLine],
    comments: impl Iterator<Item = Result<Comment, String>>,
) -> Result<(), String> {
    for comment in comments {
        let Comment { line, after, text } = comment?;
        game.go_to(node_on_line(game, lines, line, after)?);
        game.add_comment(&text);
        check_size(game)?;
    }
    Ok(())
}

/// The node that is reached `after` so many moves of the line with this `number`.
fn node_on_line(
    game: &Game,
    lines: &[NumberedLine],
    number: usize,
    after: usize,
) -> Result<Node, String> {
    let node = lines.get(number).and_then(|line| {
        let steps_back = usize::from(line.move_count).checked_sub(after)?;
        std::iter::successors(Some(line.last_node), |&node| game.parent(node)).nth(steps_back)
    });
    node.ok_or_else(|| format!("no earlier line {number} has {after} moves"))
}

/// Ends `game` as `stopped` and `ending` say.
fn declare_ending(
    game: &mut Game,
    document: &Document<'_>,
    format1: &Format1Keys,
    format2: &Format2Keys,
) -> Result<(), Fault> {
    if format1.stopped && game.ending().is_none() {
        game.declare(Ending { outcome: Outcome::Draw, cause: Cause::Dead }).map_err(|why| {
            document.fault("stopped", format!("{why}, so the game cannot have been stopped"))
        })?;
    }
    if let Some(declared) = &format2.ending {
        let fault = |why| document.fault("ending", why);
        let outcome = match &declared.winner {
            None => Outcome::Draw,
            Some(winner) => win_for(winner).map_err(fault)?,
        };
        let ending = Ending { outcome, cause: declared.cause };
        // A forbidden move shows its own ending, which the record names for its readers' sake.
        if ending.cause != Cause::Forbidden || game.ending() != Some(ending) {
            game.declare(ending).map_err(fault)?;
        }
    }
    Ok(())
}

fn win_for(winner: &str) -> Result<Outcome, &'static str> {
    Mark::from_key(winner).map(Outcome::Win).ok_or("the winner must be \"x\" or \"o\"")
}

/// Parses a value that is either a string, or one of TOML's own numbers or times.
fn parse_value<T: FromStr>(value: Option<toml::Value>) -> Result<Option<T>, T::Err> {
    match value {
        None => Ok(None),
        Some(toml::Value::String(text)) => text.parse().map(Some),
        Some(other) => other.to_string().parse().map(Some),
    }
}

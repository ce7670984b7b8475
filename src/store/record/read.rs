use std::{str::FromStr, time::Duration};

use serde::Deserialize;

use super::{
    Additions, Basics, Branch, Comment, Declared, KEYS, Library, Loose, Record, check_size,
    is_slip, keys_of, sections::Sections, tree,
};
use crate::{
    game::{Cause, Ending, Game, Mark, Node, Outcome, Position},
    setup::{Seat, Setup},
    store::{document::Document, file::Fault},
};

#[derive(Deserialize)]
struct Header {
    format: Option<i64>,
}

impl Record {
    pub fn parse(text: &str) -> Result<Record, Fault> {
        let sections = Sections::of(text)?;
        let document = Document::parse(&sections.head)?;
        let format = format(&document)?;
        let extra = other_keys(&document, format)?;
        let basics: Basics = document.read()?;
        if format == 1 && sections.has_lists() {
            return Err(document.fault("format", "format 1 has no variations or comments"));
        }
        let mut more: Additions =
            if format < 2 { Additions::default() } else { document.read()? };
        let library: Library = if format < 3 { Library::default() } else { document.read()? };

        let mut game = main_line(&document, &basics, &more, library)?;
        if sections.has_lists() || !more.variations.is_empty() || !more.comments.is_empty() {
            let end = game.cursor();
            let variations = more.variations.drain(..).map(Ok).chain(sections.list("variations"));
            let lines = add_variations(&mut game, variations)
                .map_err(|why| document.fault("variations", why))?;
            let comments = more.comments.drain(..).map(Ok).chain(sections.list("comments"));
            add_comments(&mut game, &lines, comments)
                .map_err(|why| document.fault("comments", why))?;
            game.go_to(end);
        }
        declare_ending(&mut game, &document, &basics, &more)?;
        let seat = |key, name| Seat::recorded(name).map_err(|why| document.fault(key, why));
        Ok(Record {
            contact: more.friend,
            unaided: more
                .unaided
                .map(|it| outcome(Some(it).filter(|it| it != "draw").as_ref()))
                .transpose()
                .map_err(|why| document.fault("unaided", why))?,
            setup: Setup {
                names: [more.x_name, more.o_name],
                clock: more.clock,
                swap2: more.swap2,
                ..Setup::new(basics.board, seat("x", &basics.x)?, seat("o", &basics.o)?)
            },
            game,
            started: loose(basics.started).map_err(|why| document.fault("started", why))?,
            seed: loose(basics.seed).map_err(|why| document.fault("seed", why))?,
            assisted: basics.assisted,
            time_left: more
                .time_left_ms
                .map(|left| left.map(|ms| Duration::from_millis(ms.into()))),
            extra,
        })
    }
}

/// A missing `format` is reported with the other keys of format 1.
fn format(document: &Document<'_>) -> Result<usize, Fault> {
    let format = document.read::<Header>()?.format.unwrap_or(1);
    let advice = match usize::try_from(format) {
        Ok(known) if (1..=KEYS.len()).contains(&known) => return Ok(known),
        _ if format > 0 => "it needs a newer inarow",
        _ => "no version wrote that",
    };
    Err(document.fault("format", format!("the record has format {format}, and {advice}")))
}

fn other_keys(document: &Document<'_>, format: usize) -> Result<toml::Table, Fault> {
    let (known, present) = (keys_of(format), Vec::from_iter(document.paths()));
    let is_ours = |path: &str| known.iter().any(|key| Some(key.as_str()) == path.split('.').next());
    if present.iter().all(|path| is_ours(path)) {
        return Ok(toml::Table::new());
    }
    let missing: Vec<String> = known.iter().filter(|key| !present.contains(key)).cloned().collect();
    // A key in someone else's table is theirs, unless the record cannot do without it.
    let is_whole = document.read::<Basics>().is_ok();
    let mut suspects =
        present.iter().filter(|path| !(is_ours(path) || is_whole && path.contains('.')));
    if let Some(slip) = suspects.find(|path| is_slip(path, &missing)) {
        return Err(document.unknown_key(slip, &missing));
    }
    let mut extra: toml::Table = document.read()?;
    extra.retain(|key, _| !known.iter().any(|ours| ours == key));
    Ok(extra)
}

/// The game with its cursor after `moves`.
fn main_line(
    document: &Document<'_>,
    basics: &Basics,
    more: &Additions,
    library: Library,
) -> Result<Game, Fault> {
    let mut game = match &more.start {
        None => Game::new(basics.board),
        Some(diagram) => Position::from_diagram(basics.board, diagram)
            .map(Game::starting_at)
            .map_err(|why| document.fault("start", why))?,
    };
    if let Some(text) = library.tree {
        tree::read(&text, &mut game).map_err(|why| document.fault("tree", why))?;
    }
    game.explore_named(basics.moves.iter().map(String::as_str))
        .map_err(|why| document.fault("moves", why))?;
    Ok(game)
}

fn declare_ending(
    game: &mut Game,
    document: &Document<'_>,
    basics: &Basics,
    more: &Additions,
) -> Result<(), Fault> {
    if basics.stopped && game.ending().is_none() {
        game.declare(Ending { outcome: Outcome::Draw, cause: Cause::Dead }).map_err(|why| {
            document.fault("stopped", format!("{why}, so the game cannot have been stopped"))
        })?;
    }
    if let Some(declared) = &more.ending {
        ending(declared)
            .and_then(|ending| game.declare(ending))
            .map_err(|why| document.fault("ending", why))?;
    }
    Ok(())
}

/// A line of a record, by its last node and its number of moves.
type Line = (Node, u16);

/// The node after so many moves of a line.
fn place(game: &Game, lines: &[Line], line: usize, after: usize) -> Result<Node, String> {
    let node = lines.get(line).and_then(|&(end, length)| {
        let mut backwards = std::iter::successors(Some(end), |&node| game.parent(node));
        backwards.nth(usize::from(length).checked_sub(after)?)
    });
    node.ok_or_else(|| format!("no earlier line {line} has {after} moves"))
}

/// Returns every line, with the game up to the cursor first.
fn add_variations(
    game: &mut Game,
    variations: impl Iterator<Item = Result<Branch, String>>,
) -> Result<Vec<Line>, String> {
    let mut lines = vec![(game.cursor(), game.length() as u16)];
    for (branch, number) in variations.zip(1..) {
        let fault = |why| format!("variation {number}: {why}");
        let Branch { from, after, moves } = branch.map_err(fault)?;
        game.go_to(place(game, &lines, from, after).map_err(fault)?);
        game.explore_named(moves.iter().map(String::as_str))
            .map_err(|why| format!("variation {number}, {why}"))?;
        check_size(game)?;
        lines.push((game.cursor(), moves.len() as u16));
    }
    Ok(lines)
}

fn add_comments(
    game: &mut Game,
    lines: &[Line],
    comments: impl Iterator<Item = Result<Comment, String>>,
) -> Result<(), String> {
    for comment in comments {
        let Comment { line, after, text } = comment?;
        game.go_to(place(game, lines, line, after)?);
        game.add_comment(&text);
        check_size(game)?;
    }
    Ok(())
}

fn ending(Declared { cause, winner }: &Declared) -> Result<Ending, &'static str> {
    Ok(Ending { outcome: outcome(winner.as_ref())?, cause: *cause })
}

fn outcome(winner: Option<&String>) -> Result<Outcome, &'static str> {
    Ok(match winner {
        None => Outcome::Draw,
        Some(key) => Mark::BOTH
            .into_iter()
            .find(|mark| mark.key().eq_ignore_ascii_case(key.trim()))
            .map(Outcome::Win)
            .ok_or("the winner must be \"x\" or \"o\"")?,
    })
}

fn loose<T: FromStr>(value: Option<Loose>) -> Result<Option<T>, T::Err> {
    value
        .map(|value| value.as_str().map_or_else(|| value.to_string().parse(), str::parse))
        .transpose()
}

use std::{str::FromStr, time::Duration};

use serde::Deserialize;

use super::{Additions, Basics, Branch, Comment, Declared, KEYS, Loose, Record, is_slip, keys_of};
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
        let document = Document::parse(text)?;
        let format = format(&document)?;
        let extra = other_keys(&document, format)?;
        let basics: Basics = document.read()?;
        let more: Additions = if format == 1 { Additions::default() } else { document.read()? };
        let game = game(&document, &basics, &more)?;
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

fn game(document: &Document<'_>, basics: &Basics, more: &Additions) -> Result<Game, Fault> {
    let mut game = match &more.start {
        None => Game::new(basics.board),
        Some(diagram) => Position::from_diagram(basics.board, diagram)
            .map(Game::starting_at)
            .map_err(|why| document.fault("start", why))?,
    };
    game.explore_named(basics.moves.iter().map(String::as_str))
        .map_err(|why| document.fault("moves", why))?;
    if !more.variations.is_empty() || !more.comments.is_empty() {
        let end = game.cursor();
        let lines = add_variations(&mut game, &more.variations)
            .map_err(|why| document.fault("variations", why))?;
        for Comment { line, after, text } in &more.comments {
            game.go_to(
                place(&lines, *line, *after).map_err(|why| document.fault("comments", why))?,
            );
            game.add_comment(text);
        }
        game.go_to(end);
    }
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
    Ok(game)
}

fn place(lines: &[Vec<Node>], line: usize, after: usize) -> Result<Node, String> {
    let node = lines.get(line).and_then(|line| line.get(after)).copied();
    node.ok_or_else(|| format!("no earlier line {line} has {after} moves"))
}

/// Returns each line, with the place that it leaves in front.
fn add_variations(game: &mut Game, variations: &[Branch]) -> Result<Vec<Vec<Node>>, String> {
    let mut lines = vec![[vec![Node::START], game.path_to(game.cursor())].concat()];
    for (Branch { from, after, moves }, number) in variations.iter().zip(1..) {
        let fork =
            place(&lines, *from, *after).map_err(|why| format!("variation {number}: {why}"))?;
        game.go_to(fork);
        let length = game.length();
        game.explore_named(moves.iter().map(String::as_str))
            .map_err(|why| format!("variation {number}, {why}"))?;
        lines.push([&[fork], &game.path_to(game.cursor())[length..]].concat());
    }
    Ok(lines)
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

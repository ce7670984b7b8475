//! `inarow history`

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Environment, Failure, json, warn};
use crate::{
    game::{Cause, Mark},
    progress::{History, PastGame},
    session::wording,
    store::Record,
    text::{excerpt, fitted, printable},
};

#[derive(clap::Args)]
pub struct Args {
    /// List the saved studies, and not the games
    #[arg(long)]
    studies: bool,
    /// Print one JSON object for each game or study
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GameJson<'a> {
    file: String,
    board: String,
    x: String,
    o: String,
    result: &'static str,
    cause: Option<Cause>,
    moves: Vec<String>,
    x_name: Option<&'a str>,
    o_name: Option<&'a str>,
    started: jiff::Timestamp,
    assisted: bool,
}

#[derive(Serialize)]
struct StudyJson<'a> {
    #[serde(flatten)]
    main_line: GameJson<'a>,
    title: Option<&'a str>,
    total_moves: usize,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let store = &environment.store;
    let history = History::load(&if args.studies { store.studies() } else { store.games() });
    history.damaged.iter().for_each(warn);
    if args.json {
        for past in &history.games {
            if args.studies {
                json::print(&study_report(past))
            } else {
                json::print(&report(past))
            }?;
        }
        return Ok(());
    }
    let console = environment.console();
    let Some(folder) = history.games.first().and_then(|game| game.saved.path.parent()) else {
        return Ok(console.say(if args.studies {
            wording::NO_STUDIES
        } else {
            wording::NO_GAMES
        })?);
    };
    let whereabouts = format!("The files are in {}", printable(&folder.to_string_lossy()));
    if args.studies {
        let heading = ["Date", "Title", "Board", "Moves", "File"];
        console.say(table(heading, history.games.iter().map(study_row)))?;
        Ok(console.say(whereabouts)?)
    } else {
        let heading = ["Date", "Board", "X", "O", "Moves", "Result", "File"];
        console.say(table(heading, history.games.iter().map(row)))?;
        Ok(console.say(format!("* assisted. {whereabouts}"))?)
    }
}

/// The rows under their heading, in columns. Each ends with a line break.
fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(text, width)| fitted(text, width)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

fn file_name(past: &PastGame) -> String {
    printable(&past.saved.path.file_name().unwrap_or_default().to_string_lossy())
}

fn study_row(past: &PastGame) -> [String; 5] {
    let record = past.record();
    [
        past.date().to_string(),
        record.title().map_or(wording::UNTITLED.to_owned(), |title| excerpt(&title)),
        record.setup.board.to_string(),
        record.game.moves_added().to_string(),
        file_name(past),
    ]
}

fn study_report(past: &PastGame) -> StudyJson<'_> {
    StudyJson {
        main_line: report(past),
        title: past.record().own_title(),
        total_moves: past.record().game.moves_added(),
    }
}

fn row(past: &PastGame) -> [String; 7] {
    let record = past.record();
    let [x, o] = Mark::BOTH.map(|mark| record.setup.name(mark));
    let result =
        record.game.ending().map_or(wording::UNFINISHED.to_owned(), |ending| ending.to_string());
    [
        past.date().to_string(),
        record.setup.board.to_string(),
        x,
        o,
        record.game.length().to_string(),
        result + if record.assisted { "*" } else { "" },
        file_name(past),
    ]
}

fn report(past: &PastGame) -> GameJson<'_> {
    let record = past.record();
    let Record { setup, game, .. } = record;
    let [x, o] = setup.seats.each_ref().map(|seat| seat.to_string());
    GameJson {
        file: past.saved.path.to_string_lossy().into_owned(),
        board: setup.board.to_string(),
        x,
        o,
        result: json::status(game.outcome()),
        // To a script, a player who forfeits has given the game up.
        cause: game.ending().map(|ending| match ending.cause {
            Cause::Forfeit | Cause::Unstated => Cause::Resignation,
            cause => cause,
        }),
        moves: setup.board.cell_names(game.moves()),
        x_name: setup.names[0].given(),
        o_name: setup.names[1].given(),
        started: past.when,
        assisted: record.assisted,
    }
}

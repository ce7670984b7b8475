//! `inarow history`

use serde::Serialize;

use super::{Environment, Failure, json, warn};
use crate::{
    game::{Cause, Mark},
    progress::{History, PastGame},
    session::wording,
    store::Record,
    text::{fitted, printable},
};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object for each game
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

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let history = History::load(&environment.store.games());
    history.damaged.iter().for_each(warn);
    if args.json {
        for game in &history.games {
            json::print(&report(game))?;
        }
        return Ok(());
    }
    let console = environment.console();
    let Some(folder) = history.games.first().and_then(|game| game.saved.path.parent()) else {
        return Ok(console.say(wording::NO_GAMES)?);
    };
    let heading = ["Date", "Board", "X", "O", "Moves", "Result", "File"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(history.games.iter().map(row)).collect();
    let widths: [usize; 7] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| unicode_width::UnicodeWidthStr::width(&*row[column]))
            .max()
            .unwrap_or(0)
    });
    for row in rows {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(text, width)| fitted(text, width)).collect();
        console.say(cells.join("  ").trim_end())?;
    }
    let folder = printable(&folder.to_string_lossy());
    Ok(console.say(format!("\n* assisted. The files are in {folder}"))?)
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
        printable(&past.saved.path.file_name().unwrap_or_default().to_string_lossy()),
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
            Cause::Forfeit => Cause::Resignation,
            cause => cause,
        }),
        moves: setup.board.cell_names(game.moves()),
        x_name: setup.names[0].given(),
        o_name: setup.names[1].given(),
        started: past.when,
        assisted: record.assisted,
    }
}

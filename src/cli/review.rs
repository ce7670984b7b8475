//! `inarow review`

use serde::Serialize;

use super::{CommandResult, Environment, Failure, game_source::GameSource, json};
use crate::{
    coach::{Review, Voice},
    engine::Cancel,
    game::Notation,
    plain,
    session::note_review,
    store::Record,
    tui::Start,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: GameSource,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct RemarkJson {
    r#move: String,
    by: &'static str,
    before: &'static str,
    after: &'static str,
    better: Vec<String>,
    reason: String,
    chances: Option<f64>,
    line: Vec<String>,
}

pub fn run(args: Args, environment: &Environment) -> CommandResult {
    let record = record(&args.source, environment)?;
    let board = record.setup.board;
    let you = record.setup.own_mark();
    if args.json {
        let review = Review::of(&record.game, &Cancel::new());
        let voice = Voice { notation: Notation::numbers(board), you };
        for ply in 0..review.moves.len() {
            let Some(mut remark) = review.remark(ply, voice) else { continue };
            remark.better.sort_by_key(|&(cell, _)| cell);
            json::print(&RemarkJson {
                r#move: board.cell_name(remark.cell),
                by: remark.by.key(),
                before: remark.before.outcome(),
                after: remark.after.outcome(),
                better: board.cell_names(remark.better.iter().map(|&(cell, _)| cell)),
                reason: remark.reason.sentence,
                chances: review.positions[ply + 1]
                    .outlook()
                    .map(|outlook| (100.0 * outlook.of(remark.by)).round() / 100.0),
                line: board.cell_names(remark.reason.play),
            })?;
        }
    } else if record.game.length() == 0 {
        environment.console().say("The game has no moves to review.")?;
    } else if environment.plain {
        plain::show_review(&environment.console(), &Review::of(&record.game, &Cancel::new()), you)?;
    } else {
        return environment.full_screen(Start::Review(Box::new(record)));
    }
    Ok(None)
}

fn record(source: &GameSource, environment: &Environment) -> Result<Record, Failure> {
    if source.file.is_some() || source.moves.is_some() {
        return source.record(environment);
    }
    if source.board.board.is_some() {
        return Err(Failure::bad_input("--board needs --moves or a file"));
    }
    let last = environment.saved_games().find(|saved| saved.record.game.length() > 0);
    let last = last.ok_or(Failure::NoGame("there is no saved game to review"))?;
    note_review(&environment.store, &last.path);
    Ok(last.record)
}

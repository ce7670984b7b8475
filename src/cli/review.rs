//! `inarow review`

use serde::Serialize;

use super::{CommandResult, Environment, Failure, game_source::GameSource, json};
use crate::{
    coach::{Review, Voice},
    engine::Cancel,
    game::{Mark, Notation},
    plain::{self, Console},
    progress::is_rating_at_stake,
    session::{note_review, wording},
    store::Saved,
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
    opening: bool,
}

pub fn run(args: Args, environment: &Environment) -> CommandResult {
    let console = environment.console();
    let record = match last_game(&args.source, environment)? {
        Some(last) if is_rating_at_stake(&last.record) && !args.json && !environment.plain => {
            return environment.full_screen(Start::RatedGameReview(Box::new(last)));
        }
        Some(last) => {
            if !args.json && !may_review(&last, &console)? {
                return Ok(None);
            }
            note_review(&environment.store, &last.path);
            last.record
        }
        None => args.source.record(environment)?,
    };
    let board = record.setup.board;
    let you = record.setup.own_mark();
    let review = || Review::of(&record.game, record.set_opening(), &Cancel::new());
    if args.json {
        let review = review();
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
                opening: ply < review.opening,
                line: board.cell_names(remark.reason.play),
            })?;
        }
    } else if record.game.length() == 0 {
        console.say("The game has no moves to review.")?;
    } else if environment.plain {
        let [x, o] = Mark::BOTH.map(|mark| record.setup.name(mark));
        let result = record
            .game
            .ending()
            .map_or(wording::UNFINISHED.to_owned(), |ending| ending.to_string());
        console.say(format!("{}. X is {x}, O is {o}. {result}.", board.title()))?;
        plain::review(&console, &review(), you, &environment.services(&console))?;
    } else {
        return environment.full_screen(Start::Review(Box::new(record)));
    }
    Ok(None)
}

/// The last saved game, or `None` if the arguments name another game.
fn last_game(source: &GameSource, environment: &Environment) -> Result<Option<Saved>, Failure> {
    if source.file.is_some() || source.moves.is_some() {
        return Ok(None);
    }
    if source.board.board.is_some() {
        return Err(Failure::bad_input("--board needs --moves or a file"));
    }
    let last = environment.saved_games().find(|saved| saved.record.game.length() > 0);
    last.map(Some).ok_or(Failure::NoGame("there is no saved game to review"))
}

/// Asks a person in line mode before a review that would make their game unrated.
fn may_review(saved: &Saved, console: &Console) -> Result<bool, Failure> {
    if !console.is_live || !is_rating_at_stake(&saved.record) {
        return Ok(true);
    }
    let question = format!("{} (y/n)", wording::before_unrating("A review"));
    Ok(console.choose(&question, ["yes", "no"])?)
}

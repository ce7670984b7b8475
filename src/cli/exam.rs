//! `inarow exam`

use std::{io, num::NonZeroUsize, path::PathBuf, time::Duration};

use serde::Serialize;

use super::{
    Environment, Failure,
    flags::{BoardFlag, check_programs, seconds},
    json,
    steward::{LogFile, progress_bar},
};
use crate::{
    arena::exam::{Answer, Exam, Mistake, Skill, SkillReport},
    game::{Board, Mark},
    plain::Console,
    protocol::Log,
    session::{Services, player_for},
    setup::{Seat, Setup},
    tasks::Inbox,
    text::{alternatives, capitalised, counted, listed, printable},
};

/// More right answers than this are counted, and not listed.
const MOST_LISTED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Who is examined: bot:COMMAND, engine:PATH, random, easy, classic, hard, master, or rival:1 to rival:10
    #[arg(value_name = "SEAT", value_parser = Seat::parse_computer)]
    seat: Seat,
    #[command(flatten)]
    board: BoardFlag,
    /// Another seed gives other positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The time for each answer of master, a bot or an outside engine
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Add all that is said to and by a bot or an outside engine to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print one JSON object for each skill
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SkillJson {
    skill: &'static str,
    passed: usize,
    total: usize,
    example: Option<MistakeJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_asked: Option<NonZeroUsize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
}

#[derive(Serialize)]
struct MistakeJson {
    diagram: String,
    to_move: &'static str,
    played: Option<String>,
    right: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forfeit_details: Vec<String>,
}

pub fn run(args: Args, environment: &Environment) -> Result<(), Failure> {
    let board = environment.board(&args.board);
    let reports = examine(&args, board, environment)?;
    let failed = reports.iter().filter(|it| it.skill.is_required() && it.passed < it.total);
    let failed: Vec<String> = failed.map(|report| report.skill.name().to_owned()).collect();
    if args.json {
        for report in reports {
            let SkillReport { skill, passed, total, example, pattern, not_asked } = report;
            let not_asked = NonZeroUsize::new(not_asked);
            let example = example.map(MistakeJson::from);
            json::print(&SkillJson {
                skill: skill.name(),
                passed,
                total,
                example,
                not_asked,
                pattern,
            })?;
        }
    } else {
        let console = environment.console();
        console.say(printable(&format!("Exam of {} on {board}, seed {}", args.seat, args.seed)))?;
        print_reports(&console, &reports, board)?;
        console.say(match &failed[..] {
            [] => "\nPassed.".to_owned(),
            _ => format!("\nFailed: a pass needs every question of {}.", listed(&failed)),
        })?;
    }
    if failed.is_empty() { Ok(()) } else { Err(Failure::ExamFailed) }
}

fn examine(
    args: &Args,
    board: Board,
    environment: &Environment,
) -> Result<Vec<SkillReport>, Failure> {
    let setup = Setup::new(board, args.seat.clone(), args.seat.clone());
    check_programs(&setup, &environment.store.places)?;
    let log_file = LogFile::open(args.log.as_deref())?;
    let mut services =
        Services::new(Inbox::<()>::new().workers(), &environment.store, &environment.programs);
    services.programs.add(&setup.seats);
    if log_file.is_some() {
        services.log = Log::kept();
    }
    let mut player = player_for(Mark::X, &setup, &services)
        .ok_or_else(|| Failure::bad_input("only a program can be examined"))?;

    let exam = Exam::new(board, args.seed);
    let progress = progress_bar(exam.length(), "positions", environment);
    let reports = exam.examine(&args.seat, &mut *player, args.time, || progress.inc(1));
    progress.finish_and_clear();
    drop(player);
    if let Some(mut file) = log_file {
        let heading = printable(&format!("exam on {board}: X is {}", args.seat));
        file.write(&format!("{heading}\n{}\n", services.log.take()))?;
    }
    Ok(reports)
}

fn print_reports(console: &Console, reports: &[SkillReport], board: Board) -> io::Result<()> {
    console.say("")?;
    for SkillReport { skill, passed, total, not_asked, .. } in reports {
        let verdict = match (passed == total, skill.is_required()) {
            (true, _) => "ok",
            (false, true) => "FAILED",
            (false, false) => "extra",
        };
        let (name, summary) = (skill.name(), skill.summary(board));
        let unasked =
            if *not_asked > 0 { format!(" ({not_asked} not asked)") } else { String::new() };
        console
            .say(format!("{name:<7}{passed:>5} of {total:<5} {verdict:<7} {summary}{unasked}"))?;
    }
    if board.is_scored() {
        console.say(
            "\nWhere the most lines win, no one line decides, so only legality is examined.",
        )?;
    }
    if reports.iter().any(|report| report.not_asked > 0) {
        console.say("\nIts forfeits cut the exam short. What was not asked counts as failed.")?;
    }
    for report in reports {
        // A failure to move is shown once, under the first skill.
        if let Some(mistake) = &report.example
            && (report.skill == Skill::Legal || matches!(mistake.answer, Answer::Move(_)))
        {
            print_mistake(console, report, mistake)?;
        }
    }
    Ok(())
}

fn print_mistake(console: &Console, report: &SkillReport, mistake: &Mistake) -> io::Result<()> {
    let board = mistake.game.board();
    let position = mistake.game.position();
    let asked = report.total - report.not_asked;
    let count = format!("got {} of {} wrong", asked - report.passed, counted(asked, "position"));
    let aside = if report.skill.is_required() { "" } else { " (not needed to pass)" };
    let finding = report.pattern.as_ref().unwrap_or(&count);
    let lead = format!("{}{aside}: it {finding}.", report.skill.name());
    console.say(format!(
        "\n{lead}\nThe smallest position that it got wrong, {} to move:",
        position.side()
    ))?;
    console.present(&mistake.game)?;
    match &mistake.answer {
        &Answer::Move(cell) if !position.is_legal(cell) => {
            let game = mistake.game.clone().after(&[cell]);
            let foul = console.notation(board).losing_foul(&game);
            foul.map_or(Ok(()), |(why, _)| console.say(format!("Its move {why}.")))?;
            console.say(format!("  position  {position}"))
        }
        Answer::Move(cell) => {
            let mut right = console.notation(board).cells(mistake.right.iter().copied());
            if right.len() > MOST_LISTED {
                let others = right.split_off(MOST_LISTED - 1).len();
                right.push(counted(others, "other"));
            }
            let (played, right) = (console.notation(board).cell(*cell), alternatives(&right));
            console.say(format!("It played {played}. The right answer is {right}."))?;
            console.say(format!("  position  {position}"))
        }
        Answer::Forfeit(forfeit) => {
            console.say(capitalised(&forfeit.reason) + ".")?;
            forfeit.details().iter().try_for_each(|line| console.say(format!("  {line}")))
        }
        Answer::NotAsked => Ok(()),
    }
}

impl From<Mistake> for MistakeJson {
    fn from(Mistake { game, answer, right }: Mistake) -> MistakeJson {
        let played = answer.text(game.board());
        let forfeit = if let Answer::Forfeit(forfeit) = answer { Some(forfeit) } else { None };
        MistakeJson {
            diagram: game.position().to_string(),
            to_move: game.position().side().key(),
            played,
            right: game.board().cell_names(right),
            forfeit_details: forfeit.iter().flat_map(|forfeit| forfeit.details()).collect(),
            forfeit: forfeit.map(|forfeit| forfeit.reason),
        }
    }
}

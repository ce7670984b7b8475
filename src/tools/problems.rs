//! `workshop problems`: the search of `inarow solve`, on the renju problems of
//! <https://github.com/lfz084/renju>.

use std::{
    error::Error,
    fs,
    io::{self, BufRead, BufReader, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use serde_json::Value;

use super::{flags::Cores, games::in_file, proof_check::ProofCheck};
use crate::{
    arena::in_order,
    engine::{Cancel, ForcedWin, Limits, WinKind, for_tools::win_adviser, forced_win},
    game::{Board, Cell, Coords, Mark, Position},
    protocol::Program,
};

/// Every problem names its points as on this board. A smaller one is its top left corner.
const NAMING_BOARD: &str = "15x15";
/// The `mode` of a VCF problem, and that of a VCT problem.
const MODES: [u64; 2] = [32, 64];

#[derive(clap::Args)]
pub struct ProblemsArgs {
    /// That repository's puzzle/json
    folder: PathBuf,
    /// Take the VCF problems, and not the VCT problems
    #[arg(long)]
    fours: bool,
    /// The seconds for each problem
    #[arg(long, default_value_t = 5)]
    time: u64,
    /// Take only the odd problems, which are for tuning, or the even ones, which are for reporting
    #[arg(long, value_parser = ["odd", "even"])]
    half: Option<String>,
    /// Give each problem to this Gomocup engine too. It must show a win as +M, as Rapfi does
    #[arg(long, value_name = "PATH", value_parser = engine)]
    engine: Option<Program>,
    /// Check the proof of every Nth problem against every defence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    check: Option<u16>,
    #[command(flatten)]
    cores: Cores,
}

fn engine(text: &str) -> Result<Program, &'static str> {
    let program = Program::of_engine(text, |word| word.into());
    program.exists().then_some(program).ok_or("there is no such program")
}

struct Problem {
    name: String,
    position: Position,
}

struct Attempt {
    is_proved: bool,
    /// Whether the outside engine showed a win.
    is_seen: bool,
    /// If the proof was checked, whether it held, and against how many defences.
    check: Option<(bool, usize)>,
}

pub fn run(args: &ProblemsArgs) -> Result<(), Box<dyn Error>> {
    let files = fs::read_dir(&args.folder).map_err(|error| in_file(&args.folder, error))?;
    let mut files: Vec<PathBuf> = files.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let mut problems = Vec::new();
    for file in files {
        let mode = MODES[usize::from(!args.fours)];
        problems.extend(problems_in(&file, mode).map_err(|error| in_file(&file, error))?);
    }
    let (first, step) = args.half.as_ref().map_or((0, 1), |half| (usize::from(half == "even"), 2));
    let chosen = problems.iter().skip(first).step_by(step).enumerate();

    let mut attempts = Vec::new();
    let work = |(number, problem)| (problem, attempt(problem, number, args));
    in_order(chosen, args.cores.count(), work, |(problem, attempt): (&Problem, _)| {
        let attempt = attempt?;
        if !attempt.is_proved {
            println!("{}: not proved", problem.name);
        }
        if args.engine.is_some() && !attempt.is_seen {
            println!("{}: the engine shows no win", problem.name);
        }
        if let Some((false, _)) = attempt.check {
            println!("{}: the check failed", problem.name);
        }
        attempts.push((problem.position.side(), attempt));
        Ok::<_, io::Error>(ControlFlow::Continue(()))
    })?;
    print_summary(&attempts, args);
    if attempts.iter().any(|(_, attempt)| matches!(attempt.check, Some((false, _)))) {
        return Err("a proof did not pass the check".into());
    }
    Ok(())
}

fn print_summary(attempts: &[(Mark, Attempt)], args: &ProblemsArgs) {
    for side in Mark::BOTH {
        let of_side = || attempts.iter().filter(|(mover, _)| *mover == side).map(|(_, it)| it);
        let proved = of_side().filter(|it| it.is_proved).count();
        println!("{side} to move: {proved} of {} proved", of_side().count());
        if args.engine.is_some() {
            println!("  the engine shows {} wins", of_side().filter(|it| it.is_seen).count());
        }
    }
    if args.check.is_some() {
        let checks = || attempts.iter().filter_map(|(_, attempt)| attempt.check);
        let held = checks().filter(|&(holds, _)| holds).count();
        let defences: usize = checks().map(|(_, defences)| defences).sum();
        println!("{held} of {} proofs hold, against {defences} defences", checks().count());
    }
}

fn attempt(problem: &Problem, number: usize, args: &ProblemsArgs) -> io::Result<Attempt> {
    let (position, time) = (&problem.position, Duration::from_secs(args.time));
    let kind = if args.fours { WinKind::Fours } else { WinKind::Any };
    let began = Instant::now();
    let first_move = match forced_win(position, kind, &Limits::timed(time, &Cancel::new())) {
        ForcedWin::Found(line) if began.elapsed() <= time => Some(line[0]),
        _ => None,
    };
    let is_checked = args.check.is_some_and(|every| number.is_multiple_of(every.into()));
    let check = first_move.filter(|_| is_checked).map(|cell| {
        let mut check = ProofCheck::new(win_adviser(position, Limits::LONG_WORK));
        (check.move_wins(position, cell), check.defences)
    });
    let is_seen = args.engine.as_ref().map(|program| engine_shows_win(program, position, time));
    Ok(Attempt { is_proved: first_move.is_some(), is_seen: is_seen.unwrap_or(Ok(false))?, check })
}

/// Whether the engine says that it wins, at any time before it moves.
fn engine_shows_win(program: &Program, position: &Position, time: Duration) -> io::Result<bool> {
    let board = position.board();
    let mut command = program.command().ok_or(io::ErrorKind::NotFound)?;
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (Some(input), Some(output)) = (&mut engine.stdin, engine.stdout.take()) else {
        return Ok(false);
    };
    writeln!(input, "START {}\nINFO rule 4\nINFO timeout_match 0", board.rows())?;
    writeln!(input, "INFO timeout_turn {}\nBOARD", time.as_millis())?;
    for (mark, cell) in as_if_played(position) {
        let Coords { row, col, .. } = board.coords(cell);
        writeln!(input, "{col},{row},{}", if mark == position.side() { 1 } else { 2 })?;
    }
    writeln!(input, "DONE")?;
    let is_talk = |line: &String| line == "OK" || line.starts_with("MESSAGE");
    let mut talk = BufReader::new(output).lines().map_while(Result::ok).take_while(is_talk);
    let shows_win = talk.any(|line| line.contains("+M"));
    engine.kill()?;
    engine.wait()?;
    Ok(shows_win)
}

/// The marks in an order that begins with an X, and ends with the side that is not to move. An
/// engine tells the colours and the turn from that order, where a problem has more of one mark.
fn as_if_played(position: &Position) -> Vec<(Mark, Cell)> {
    let mut marks = Vec::new();
    for mark in [!position.side(), position.side()] {
        let cells = position.board().cells().filter(|&cell| position.mark(cell) == Some(mark));
        marks.extend(cells.enumerate().map(|(turns_ago, cell)| (turns_ago, mark, cell)));
    }
    marks.sort_by_key(|&(turns_ago, ..)| turns_ago);
    marks.reverse();
    if let Some(first_x) = marks.iter().position(|&(_, mark, _)| mark == Mark::X) {
        marks[..=first_x].rotate_right(1);
    }
    marks.into_iter().map(|(_, mark, cell)| (mark, cell)).collect()
}

/// The problems of `file` that have this `mode`.
fn problems_in(file: &Path, mode: u64) -> Result<Vec<Problem>, Box<dyn Error>> {
    let book: Value = serde_json::from_str(&fs::read_to_string(file)?)?;
    let naming: Board = NAMING_BOARD.parse()?;
    let mut problems = Vec::new();
    for (entry, number) in book["puzzles"].as_array().into_iter().flatten().zip(1..) {
        let field = |key| entry.get(key).unwrap_or(&book["defaultSettings"][key]);
        if field("mode") != mode {
            continue;
        }
        let size = field("size").as_u64().ok_or("a problem has no size")?;
        let board: Board = format!("{size}x{size}+renju").parse()?;
        let mut marks = vec![None; board.cell_count()];
        let (x, o) = (Mark::X, Mark::O);
        for (key, turns) in [("stones", [x, o]), ("blackStones", [x, x]), ("whiteStones", [o, o])] {
            // A list of points is written like H8I9.
            let points = field(key).as_str().unwrap_or_default();
            let rows = points.split(char::is_alphabetic).skip(1);
            for (turn, (column, row)) in points.matches(char::is_alphabetic).zip(rows).enumerate() {
                let coords = naming.coords(naming.parse_cell(&format!("{column}{row}"))?);
                let cell = board.cell_at(coords).ok_or("a point is off the board")?;
                marks[cell.index()] = Some(turns[turn % 2]);
            }
        }
        problems.push(Problem {
            name: format!("{}, problem {number}", file.display()),
            position: Position::arranged(board, marks, if field("side") == 2 { o } else { x }),
        });
    }
    Ok(problems)
}

#[test]
fn an_engine_gets_an_x_first_and_the_waiting_side_last_whatever_the_counts() {
    let board: Board = "6x6+renju".parse().unwrap();
    for (x_count, o_count) in [(3, 3), (4, 3), (6, 2), (2, 4)] {
        for side in Mark::BOTH {
            let mut marks = vec![None; board.cell_count()];
            for number in 0..x_count + o_count {
                marks[4 * number] = Some(if number < x_count { Mark::X } else { Mark::O });
            }
            let order = as_if_played(&Position::arranged(board, marks, side));
            assert_eq!(order.len(), x_count + o_count);
            assert_eq!([order[0].0, order[order.len() - 1].0], [Mark::X, !side]);
        }
    }
}

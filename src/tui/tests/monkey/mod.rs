//! A seeded monkey that wanders through the whole program, from every command that opens
//! a screen. CONTRIBUTING.md says how to run it for longer, and how to replay a failure.

mod choices;
mod ledger;
mod machine;
mod script;

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use clap::CommandFactory;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use self::{machine::Machine, script::MonkeyStep};
use crate::{
    cli::Cli,
    tui::{App, command::Listing},
};

/// How many inputs a machine gets before the next takes over with an empty home.
const INPUTS_A_MACHINE: u64 = 2_000;
const USUAL_INPUTS: u64 = 40_000;
/// A machine that takes longer than this has hung.
const HANG: Duration = Duration::from_secs(300);
const SHRINKING: Duration = Duration::from_secs(60);

/// By screen: how many inputs it got, and each thing that it offered, with whether that was tried.
#[derive(Default)]
struct Coverage(BTreeMap<&'static str, (u64, BTreeMap<&'static str, bool>)>);

impl Coverage {
    fn note(&mut self, app: &App, step: &MonkeyStep) {
        let (inputs, offers) = self.0.entry(app.receiver()).or_default();
        *inputs += 1;
        let action = if let MonkeyStep::Key(key) = step { app.action_of(*key) } else { None };
        for command in app.offers().into_iter().filter(|command| command.listing == Listing::Footer)
        {
            *offers.entry(command.description).or_default() |=
                action.is_some_and(|it| command.actions.contains(&it));
        }
    }

    fn add(&mut self, other: Coverage) {
        for (screen, (count, tried)) in other.0 {
            let (inputs, offers) = self.0.entry(screen).or_default();
            *inputs += count;
            for (label, is_tried) in tried {
                *offers.entry(label).or_default() |= is_tried;
            }
        }
    }

    fn inputs(&self) -> u64 {
        self.0.values().map(|&(inputs, _)| inputs).sum()
    }

    fn print(&self) {
        for (screen, (inputs, offers)) in &self.0 {
            let labels = offers.iter().map(|(label, &is_tried)| {
                format!("{label}{}", if is_tried { "" } else { " (not tried)" })
            });
            println!("{screen}, {inputs} inputs: {}", Vec::from_iter(labels).join("; "));
        }
    }
}

/// Runs `work` with the engine on this thread alone, so that it can be repeated, and returns any
/// panic's message.
fn attempt<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    panic::catch_unwind(AssertUnwindSafe(|| pool.install(work))).map_err(|panic| {
        let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
        text.or(panic.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

fn replay(steps: &[MonkeyStep]) -> Result<(), String> {
    attempt(|| {
        let mut machine = Machine::new();
        steps.iter().for_each(|step| machine.take(step));
        machine.finish();
    })
}

/// One machine's life. Each step goes into `log` before it is taken.
fn wander(seed: u64, log: &Mutex<Vec<MonkeyStep>>) -> Coverage {
    let (rng, mut coverage) = (&mut ChaCha8Rng::seed_from_u64(seed), Coverage::default());
    let (mut machine, mut steps) = (Machine::new(), choices::beginning(rng));
    while coverage.inputs() < INPUTS_A_MACHINE {
        for step in steps {
            if let Some(app) = machine.app.as_ref().filter(|_| step.is_input()) {
                coverage.note(app, &step);
            }
            log.lock().unwrap().push(step.clone());
            machine.take(&step);
        }
        steps = choices::next(&mut machine, rng);
    }
    machine.finish();
    coverage
}

/// What the machine of `seed` covered, or else a report with a script that replays its failure.
fn try_seed(seed: u64) -> Result<Coverage, String> {
    let (log, (sender, outcome)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
    let own_log = log.clone();
    thread::spawn(move || sender.send(attempt(|| wander(seed, &own_log))));
    let outcome = outcome.recv_timeout(HANG);
    let steps = log.lock().unwrap().clone();
    let (fault, steps) = match outcome {
        Ok(Ok(coverage)) => return Ok(coverage),
        Ok(Err(fault)) => {
            let (began, headline) = (Instant::now(), fault.lines().next().map(String::from));
            let fails_alike = |steps: &[MonkeyStep]| {
                began.elapsed() < SHRINKING
                    && replay(steps).is_err_and(|other| other.lines().next() == headline.as_deref())
            };
            (fault, script::shrink(steps, fails_alike))
        }
        Err(_) => ("the last step hangs".to_owned(), steps),
    };
    Err(format!(
        "seed {seed}: {fault}\n\nTo replay it, put this in a file and set MONKEY_SCRIPT to that:\n\n{}",
        script::print(&steps)
    ))
}

/// The name of each type in the source that is a screen.
fn screens_in(folder: &Path) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            names.extend(screens_in(&path));
        } else {
            let text = fs::read_to_string(path).unwrap();
            names.extend(text.lines().filter_map(|line| {
                Some(line.strip_prefix("impl Screen for ")?.strip_suffix(" {")?.to_owned())
            }));
        }
    }
    names
}

#[test]
fn no_input_crashes_traps_or_loses_anything() {
    if let Some(path) = env::var_os("MONKEY_SCRIPT") {
        return replay(&script::parse(&fs::read_to_string(path).unwrap())).unwrap();
    }
    let number = |name| env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let (began, time) = (Instant::now(), number("MONKEY_SECONDS").map(Duration::from_secs));
    let inputs = number("MONKEY_INPUTS").unwrap_or(USUAL_INPUTS);
    let first_seed = number("MONKEY_SEED").unwrap_or(0);
    let (seeds, coverage, failure) =
        (Mutex::new(first_seed..), Mutex::new(Coverage::default()), Mutex::new(None));
    // It goes on until it has had both its inputs and its time.
    let next_seed = || {
        let seed = seeds.lock().unwrap().next()?;
        let is_due = (seed - first_seed) * INPUTS_A_MACHINE < inputs
            || time.is_some_and(|time| began.elapsed() < time);
        (is_due && failure.lock().unwrap().is_none()).then_some(seed)
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(seed) = next_seed() {
                    match try_seed(seed) {
                        Ok(more) => coverage.lock().unwrap().add(more),
                        Err(report) => *failure.lock().unwrap() = Some(report),
                    }
                }
            });
        }
    });
    let coverage = coverage.into_inner().unwrap();
    coverage.print();
    println!("{} inputs in {:.0?}, from seed {first_seed}", coverage.inputs(), began.elapsed());
    if let Some(report) = failure.into_inner().unwrap() {
        panic!("{report}");
    }
    let reached = BTreeSet::from_iter(coverage.0.keys().map(|name| name.to_string()));
    let mut all = screens_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tui/screens"));
    all.extend(["CommandPalette", "Help", "Question"].map(String::from));
    assert_eq!(reached, all);
}

#[test]
fn every_command_is_one_that_the_monkey_runs_or_one_that_opens_no_screen() {
    let screenless =
        "analyze solve match exam tournament convert history stats config completions man gomocup";
    let run = choices::COMMANDS.iter().filter_map(|line| line.split_whitespace().next());
    let known = BTreeSet::from_iter(run.chain(screenless.split(' ')));
    let cli = Cli::command();
    assert_eq!(BTreeSet::from_iter(cli.get_subcommands().map(|it| it.get_name())), known);
}

#[test]
fn a_script_parses_back_and_shrinks_to_the_steps_that_matter() {
    let log = Mutex::new(Vec::new());
    attempt(|| wander(0, &log)).unwrap();
    let steps = log.into_inner().unwrap();
    assert_eq!(script::parse(&script::print(&steps)), steps);
    let needed = [steps[0].clone(), MonkeyStep::Work];
    assert_eq!(script::shrink(steps, |steps| needed.iter().all(|it| steps.contains(it))), needed);
}

#[test]
fn a_guest_who_joins_again_and_finds_another_board_is_shown_that_board() {
    let friend = "friend 93177\nfriend 64382\nfriend 82171\nfriend 26989\nfriend 20176";
    let script = format!("run join 127.0.0.1:7373/7K3M-9XQ2-4TDA-H8WE\n{friend}");
    assert_eq!(replay(&script::parse(&script)), Ok(()));
}

#[test]
fn the_quit_key_is_not_typed_into_a_window_that_is_too_small() {
    assert_eq!(replay(&script::parse("run play --board 5x5\nkey :\nresize 28,11\nquit")), Ok(()));
}

#[test]
fn a_covered_study_is_saved_at_the_end_though_the_game_under_it_has_been_replaced() {
    let script = "run play --board gomoku --x human --o human --moves h8_i9
key f7\nkey w\nkey a\nkey up\nkey enter\npaste \"(;SZ[7];B[dd])\"\nwork\nkey o
key :\nkey n\nkey e\nkey w\nkey enter\nkey esc";
    assert_eq!(replay(&script::parse(script)), Ok(()));
}

#[test]
fn an_export_that_the_player_agrees_to_replace_is_not_lost_work() {
    let export = "key ctrl-e\nkey enter";
    let script = format!(
        "run study --board 4x4x4\nkey enter\n{export}\nkey up\nkey enter\n{export}\nkey y\nkey w"
    );
    assert_eq!(replay(&script::parse(&script)), Ok(()));
}

#[test]
fn a_covered_study_saves_itself_when_the_game_under_it_is_continued() {
    let study = "key enter\nkey f7\nkey w\nkey a\nkey up\nkey enter";
    let library = "key :\nkey u\nkey z\nkey z\nkey l\nkey e\nkey s\nkey enter\nkey tab";
    let script = format!("run play --x human --o human\n{study}\n{library}\nkey enter\nkey f7");
    assert_eq!(replay(&script::parse(&script)), Ok(()));
}

#[test]
fn a_reply_is_saved_that_lands_between_a_held_letter_and_the_key_that_covers_the_game() {
    let game = "run play --board 9x9 --letters --x human --o easy --moves a1_a2";
    for wait in (100..=200).step_by(25) {
        let script = format!("{game}\nkey enter\nwork\nwait {wait}\nkey c\nkey f7");
        assert_eq!(replay(&script::parse(&script)), Ok(()));
    }
}

#[test]
fn a_review_may_be_discarded_above_a_game_that_cannot_be_saved() {
    let game = "block games\nrun play --board 5x5 --x human --o human\nkey enter";
    let script = format!("{game}\nkey f7\nkey ctrl-g\nkey down\nkey 4\nkey enter\nescape");
    assert_eq!(replay(&script::parse(&script)), Ok(()));
}

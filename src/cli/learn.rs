//! `inarow learn`

use super::{CommandResult, Environment, Failure, warn};
use crate::{coach::Lesson, session::ExerciseSource, store::Journal, text::excerpt};

#[derive(clap::Args)]
pub struct Args {
    /// A lesson's name or number. Without it you get the first that you have not done
    lesson: Option<String>,
    /// List the lessons
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
}

pub fn run(args: Args, environment: &Environment) -> CommandResult {
    let lessons = Lesson::all();
    let journal = Journal::load(&environment.store);
    journal.damaged.iter().for_each(warn);
    if args.list {
        let console = environment.console();
        for (lesson, number) in lessons.iter().zip(1..) {
            let done = match (journal.has_done(lesson), journal.has_done_unaided(lesson)) {
                (_, true) => " (done)",
                (true, _) => " (done) with hints",
                _ => "",
            };
            console.say(format!(
                "{:18} {number:>2}. {}: {}{done}",
                lesson.name, lesson.topic, lesson.title
            ))?;
        }
        return Ok(None);
    }
    let lesson = match args.lesson {
        Some(name) => Some(named(lessons, &name)?),
        None => lessons.into_iter().find(|lesson| !journal.has_done(lesson)),
    };
    environment.drill(lesson.map_or(ExerciseSource::CourseFinished, ExerciseSource::Lesson))
}

/// The lesson with this name, or with this number counted from 1.
fn named(lessons: Vec<Lesson>, name: &str) -> Result<Lesson, Failure> {
    for (lesson, number) in lessons.into_iter().zip(1..) {
        if lesson.name.eq_ignore_ascii_case(name.trim()) || name.parse() == Ok(number) {
            return Ok(lesson);
        }
    }
    Err(Failure::BadInput(format!(
        "\"{}\" is not a lesson: see inarow learn --list",
        excerpt(name)
    )))
}

//! `inarow learn`

use super::{Environment, Failure, Rest, warn};
use crate::{coach::Lesson, session::Syllabus, store::Journal, text::excerpt};

#[derive(clap::Args)]
pub struct Args {
    /// A lesson's name or number. Without it you get the first that you have not done
    lesson: Option<String>,
    /// List the lessons
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
}

pub fn run(args: Args, environment: &Environment) -> Rest {
    let (lessons, journal) = (Lesson::all(), Journal::load(&environment.store));
    journal.damaged.iter().for_each(warn);
    if args.list {
        let console = environment.console();
        for (lesson, number) in lessons.iter().zip(1..) {
            let done = if journal.has_done(lesson) { " (done)" } else { "" };
            console.say(format!(
                "{:18} {number:>2}. {}: {}{done}",
                lesson.name, lesson.topic, lesson.title
            ))?;
        }
        return Ok(None);
    }
    let mut numbered = lessons.into_iter().zip(1..);
    let syllabus = match args.lesson {
        None => numbered
            .find(|(it, _)| !journal.has_done(it))
            .map_or(Syllabus::Graduated, |(it, _)| Syllabus::Lesson(it)),
        Some(name) => numbered
            .find(|(it, number)| {
                it.name.eq_ignore_ascii_case(name.trim()) || name.parse() == Ok(*number)
            })
            .map(|(it, _)| Syllabus::Lesson(it))
            .ok_or_else(|| {
                Failure::BadInput(format!(
                    "\"{}\" is not a lesson: see inarow learn --list",
                    excerpt(&name)
                ))
            })?,
    };
    environment.drill(syllabus)
}

//! A review at the prompt. It opens on the summary.

use super::{Console, Stop, drill};
use crate::{
    coach::{Review, Voice},
    game::Mark,
    session::{ExerciseSource, Services, report},
    text::listed,
};

/// Prints a review, which is addressed to `you` if only one person played. A person is then asked
/// what to do with it, and a script is given the moves at once.
pub fn review(
    console: &Console,
    review: &Review,
    you: Option<Mark>,
    services: &Services,
) -> Result<(), Stop> {
    let voice = Voice { notation: console.notation(review.positions[0].position.board()), you };
    if !console.is_live {
        return Ok(console.say(report::review(review, voice).join("\n"))?);
    }
    let summary = review.summary(voice);
    console.say(report::summary(&summary).join("\n"))?;
    let chances = review.second_chances(you);
    let mut ways_on = vec![("moves", "to go through them", None)];
    if !chances.is_empty() {
        ways_on.push((
            "learn",
            "to learn from your mistakes",
            Some(ExerciseSource::Review(chances)),
        ));
    }
    if let Some((_, lesson)) = summary.advice {
        ways_on.push(("lesson", "to take it", Some(ExerciseSource::Lesson(lesson))));
    }
    let offers: Vec<String> =
        ways_on.iter().map(|(word, purpose, _)| format!("{word} {purpose}")).collect();
    let question = format!("Type {}, or quit:", offers.join(", "));
    loop {
        let chosen = console.ask(&question, |answer| {
            let way = ways_on.iter().find(|(word, ..)| word.eq_ignore_ascii_case(answer));
            let words = Vec::from_iter(
                ways_on.iter().map(|(word, ..)| word.to_string()).chain(["quit".to_owned()]),
            );
            way.ok_or_else(|| format!("The words here are {}", listed(&words)))
        });
        let outcome = match chosen {
            Ok((.., Some(source))) => drill(console, source.clone(), services),
            Ok((.., None)) => Ok(console.say(report::moves(review, voice).join("\n"))?),
            Err(Stop::Quit | Stop::InputEnded) => return Ok(()),
            Err(stop) => Err(stop),
        };
        outcome?;
    }
}

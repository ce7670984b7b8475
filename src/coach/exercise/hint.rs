//! A hint in an exercise. It speaks of the exercise's goal, and not of what the position is worth.

use super::goal::Goal;
use crate::{
    coach::{
        Hint, Reason, Voice, danger::Danger, hint::line_step, idea::Idea, reason::most_live_lines,
    },
    engine::{Cancel, Halt},
    game::Position,
    text::counted,
};

impl Goal {
    /// A hint that leads to a right answer, or `None` if none is found.
    pub fn hint(
        self,
        position: &Position,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Option<Hint>, Halt> {
        let Some(cell) = self.answer(position, cancel)? else { return Ok(None) };
        let us = position.side();
        let them = !us;
        let own_lines = position.live_lines(cell, us).count();
        let idea = match (self, position.live_lines(cell, us).next()) {
            (Goal::MostLiveLines | Goal::AnyLiveLine, Some(line)) => Idea::Extends(line),
            _ => Idea::of(position, cell),
        };
        let nudge = match self {
            Goal::MostLiveLines => {
                format!(
                    "The best cell lies on {}.",
                    counted(most_live_lines(position), "live line")
                )
            }
            Goal::AnyLiveLine => format!("Find a line that holds no {them}."),
            Goal::Threat => format!("Find a line that holds no {them}, and lacks two marks."),
            Goal::OpenThree => {
                "Find two of your stones in a line, with room at both ends.".to_owned()
            }
            Goal::Hold => match Danger::of(position, cancel)? {
                Some(Danger::Threats(_)) | None => idea.advice(us, voice),
                Some(danger) => danger.describe(position, voice).sentence,
            },
            _ => idea.advice(us, voice),
        };
        let effect = match self {
            Goal::MostLiveLines | Goal::AnyLiveLine => {
                format!("lies on {}", counted(own_lines, "live line"))
            }
            _ => idea.describe(us, voice),
        };
        let answer = format!("Play {}, which {effect}.", voice.cell(cell));
        let steps = [
            Reason::plain(nudge),
            line_step(&idea, position, cell, voice),
            Reason { lines: idea.lines(), ..Reason::plain(answer) },
        ];
        Ok(Some(Hint { cell, steps }))
    }
}

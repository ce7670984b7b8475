//! A hint in an exercise. It speaks of the exercise's goal, and not of what the position is worth.

use super::goal::Goal;
use crate::{
    coach::{
        Hint, Reason, Voice, danger::Danger, hint::line_step, idea::Idea, reason::most_live_lines,
    },
    engine::{Cancel, Halt},
    game::{Cell, Position},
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
        let answer = self.answer(position, cancel)?;
        answer.map(|cell| self.hint_at(cell, position, voice, cancel)).transpose()
    }

    /// A hint that leads to the right answer `cell`.
    pub fn hint_at(
        self,
        cell: Cell,
        position: &Position,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Hint, Halt> {
        let us = position.side();
        let them = !us;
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
        let effect = self.effect(position, cell, voice, cancel)?;
        let answer = format!("Play {}, which {effect}.", voice.cell(cell));
        // A defence is looked for on the other side's fullest line, whatever else the move does.
        let spoilt = position.live_lines(cell, them).min_by_key(|&line| position.need(line, them));
        let sought = match (self, spoilt) {
            (Goal::Hold, Some(line))
                if !matches!(idea, Idea::Blocks { .. } | Idea::BlocksThree { .. }) =>
            {
                Idea::Spoils(line)
            }
            _ => idea.clone(),
        };
        let steps = [
            Reason::plain(nudge),
            line_step(&sought, position, cell, voice),
            Reason { lines: idea.lines(), ..Reason::plain(answer) },
        ];
        Ok(Hint { cell, steps })
    }

    /// What the right answer `cell` does for the goal, as a phrase that follows the move's name.
    pub(super) fn effect(
        self,
        position: &Position,
        cell: Cell,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<String, Halt> {
        let us = position.side();
        let idea = Idea::of(position, cell);
        let action = idea.describe(us, voice);
        let names_the_danger = matches!(
            idea,
            Idea::Wins(_) | Idea::Blocks { .. } | Idea::BlocksThree { .. } | Idea::StopsFork(_)
        );
        Ok(match self {
            Goal::MostLiveLines | Goal::AnyLiveLine => {
                format!("lies on {}", counted(position.live_lines(cell, us).count(), "live line"))
            }
            Goal::Hold if !names_the_danger => match Danger::of(position, cancel)? {
                Some(danger) => format!(
                    "{action}, and so meets {} {}",
                    voice.whose(!us),
                    danger.name(position.board())
                ),
                None => action,
            },
            _ => action,
        })
    }
}

//! Every way that the computer can play: the public levels and the steps of the rival.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::level::Level;
use crate::text::{capitalised, excerpt};

/// How the computer plays: at a public [`Level`], or as a step of the rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Level(Level),
    /// The step of the rival that suits the player's rating. The referee picks the step.
    EvenRival,
    /// One of the rival's [`STEPS`](Skill::STEPS).
    Rival(u8),
}

impl Skill {
    pub const STEPS: RangeInclusive<u8> = 1..=10;

    pub fn all() -> Vec<Skill> {
        let levels = Level::ALL.into_iter().map(Skill::Level);
        levels.chain([Skill::EvenRival]).chain(Skill::STEPS.map(Skill::Rival)).collect()
    }

    pub fn title(self) -> String {
        capitalised(&self.to_string().replace(':', " "))
    }

    /// What to expect from this opponent, in a sentence.
    pub fn summary(self) -> &'static str {
        match self {
            Skill::Level(level) => level.summary(),
            Skill::EvenRival => "Follows your rating, for an even game.",
            Skill::Rival(1) => "Builds lines, but overlooks many threats.",
            Skill::Rival(2) => "Misses the lines that are awkward to see.",
            Skill::Rival(3) => "Blocks most threats, and finds some forks.",
            Skill::Rival(4) => "A steady player who overlooks little.",
            Skill::Rival(5) => "Looks for forks, both yours and its own.",
            Skill::Rival(6) => "Strings threats into short attacks.",
            Skill::Rival(7) => "Never overlooks a threat.",
            Skill::Rival(8) => "Plans ahead on some of its moves.",
            Skill::Rival(9) => "Plans ahead on most of its moves.",
            Skill::Rival(_) => "An expert who plans whole attacks.",
        }
    }
}

impl From<Level> for Skill {
    fn from(level: Level) -> Skill {
        Skill::Level(level)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Skill::Level(level) => level.fmt(f),
            Skill::EvenRival => f.pad("rival"),
            Skill::Rival(step) => f.pad(&format!("rival:{step}")),
        }
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Skill, String> {
        let is_named = |skill: &Skill| skill.to_string().eq_ignore_ascii_case(text.trim());
        Skill::all().into_iter().find(is_named).ok_or_else(|| {
            format!(
                "\"{}\" is not a level: choose {}, rival, or rival:1 to rival:10",
                excerpt(text),
                Level::list()
            )
        })
    }
}

//! A friend can change the question on the screen while its answer is being typed.

use std::time::{Duration, Instant};

use super::{Proposal, Referee, Refusal};

/// How long a question that has gone unanswered may still be on the player's mind.
const MEMORY: Duration = Duration::from_secs(3);
/// How long the question after it ignores answers.
const MOMENT: Duration = Duration::from_millis(800);

/// What the person at this keyboard has been asked to say yes or no to.
#[derive(Default)]
pub struct Questions {
    /// The last question, and when it went away, if it has.
    last: Option<(Proposal, Option<Instant>)>,
    deaf_until: Option<Instant>,
}

impl Questions {
    /// Notes the question that stands `now`.
    pub fn follow(&mut self, question: Option<Proposal>, now: Instant) {
        match (question, &mut self.last) {
            (None, Some((_, gone))) => _ = gone.get_or_insert(now),
            (None, None) => {}
            (Some(question), last) => {
                let is_on_mind =
                    |&(_, gone): &(_, Option<Instant>)| gone.is_none_or(|it| now < it + MEMORY);
                if last
                    .replace((question, None))
                    .filter(is_on_mind)
                    .is_some_and(|(old, _)| old != question)
                {
                    self.deaf_until = Some(now + MOMENT);
                }
            }
        }
    }

    /// The player has acted, so no old question is on their mind.
    pub fn forget(&mut self) {
        self.last = None;
    }
}

impl Referee {
    /// Refuses a yes or a no that was likely meant for the question before. A script knows
    /// what it answers, so a front end asks this only for a person.
    pub fn check_answer(&self, now: Instant) -> Result<(), Refusal> {
        match self.questions.deaf_until {
            Some(until) if now < until => Err(Refusal::NewQuestion),
            _ => Ok(()),
        }
    }

    /// A finished game asks whether to play again.
    pub(super) fn question(&self) -> Option<Proposal> {
        self.link.as_ref()?;
        self.offered().or(self.game().ending().map(|_| Proposal::Rematch))
    }
}

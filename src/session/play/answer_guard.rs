//! A friend can change the question on the screen while its answer is being typed. The new
//! question then ignores answers for a moment.

use std::time::{Duration, Instant};

use crate::session::Proposal;

/// How long a question that went away unanswered may still be on the player's mind.
const MEMORY: Duration = Duration::from_secs(3);
/// How long the question that replaces it ignores answers.
const GUARD_TIME: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct AnswerGuard {
    /// The last question that the person at this keyboard was asked.
    last_question: Option<Proposal>,
    /// When that question went away, if it has.
    gone_since: Option<Instant>,
    guarded_until: Option<Instant>,
}

impl AnswerGuard {
    /// Notes the question that stands `now`.
    pub fn follow(&mut self, question: Option<Proposal>, now: Instant) {
        if question.is_none() {
            self.gone_since.get_or_insert(now);
            return;
        }
        let is_on_mind = self.gone_since.is_none_or(|gone| now < gone + MEMORY);
        if is_on_mind && self.last_question.is_some() && self.last_question != question {
            self.guarded_until = Some(now + GUARD_TIME);
        }
        self.last_question = question;
        self.gone_since = None;
    }

    /// Notes that the player has acted, so that no old question is on their mind.
    pub fn forget(&mut self) {
        self.last_question = None;
    }

    /// Whether a yes or a no that comes `now` was likely meant for the question before.
    pub fn is_guarding(&self, now: Instant) -> bool {
        self.guarded_until.is_some_and(|until| now < until)
    }
}

//! The engine as a player.

use std::time::{Duration, Instant};

use super::{
    Act, Venue,
    player::{Player, Situation},
};
use crate::{
    engine::{Cancel, Level, Limits, SharedEngine},
    game::{Board, Position},
    tasks::{Task, Workers},
};

pub struct Computer {
    level: Level,
    seed: u64,
    engine: SharedEngine,
    workers: Workers,
    pause: Duration,
    thought: Option<Thought>,
}

struct Thought {
    question: Question,
    task: Task<Act>,
    /// The answer, while it is held back so that a person can see it come.
    answer: Option<Act>,
    due: Instant,
}

#[derive(Clone, PartialEq)]
struct Question {
    position: Position,
    is_offer: bool,
}

impl Computer {
    pub fn new(level: Level, board: Board, seed: u64, venue: &Venue) -> Computer {
        let (engine, workers) = (SharedEngine::new(board), venue.workers.clone());
        Computer { level, seed, engine, workers, pause: venue.pause, thought: None }
    }

    fn think(&self, question: Question, situation: &Situation<'_>) -> Thought {
        let Situation { mark, now, .. } = *situation;
        let time = situation.clock.map(|clock| {
            Limits::safely_within(Limits::share_of_clock(clock.left(mark, now), clock.increment))
        });
        let (level, seed, engine) = (self.level, self.seed, self.engine.clone());
        let Question { position, is_offer } = question.clone();
        let task = self.workers.spawn(move |cancel: &Cancel| {
            let limits = Limits { deadline: time.map(|time| now + time), ..Limits::usual(cancel) };
            engine.with(|engine| match is_offer {
                true if engine.hopes_to_win(&position, mark, &limits) => Some(Act::Decline),
                true => Some(Act::Accept),
                false => engine.choose(level, &position, seed, &limits).map(Act::Move),
            })
        });
        let due = now + time.map_or(self.pause, |time| time.min(self.pause));
        Thought { question, task, answer: None, due }
    }
}

impl Player for Computer {
    fn follow(&mut self, situation: &Situation<'_>) {
        let is_offer = situation.is_offered_draw;
        let is_asked = is_offer || situation.game.to_move() == Some(situation.mark);
        let question = (is_asked && situation.is_running)
            .then(|| Question { position: situation.game.position().clone(), is_offer });
        if question.as_ref() != self.thought.as_ref().map(|thought| &thought.question) {
            // The old task must let go of the engine first.
            self.thought = None;
            self.thought = question.map(|question| self.think(question, situation));
        }
    }

    fn poll(&mut self, now: Instant) -> Option<Result<Act, String>> {
        let thought = self.thought.as_mut()?;
        thought.answer = thought.answer.or_else(|| thought.task.take());
        let answer = thought.answer.filter(|_| now >= thought.due)?;
        self.thought = None;
        Some(Ok(answer))
    }

    fn deadline(&self) -> Option<Instant> {
        self.thought.as_ref().and_then(|thought| thought.answer.and(Some(thought.due)))
    }
}

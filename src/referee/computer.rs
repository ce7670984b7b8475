//! The engine as a player.

use std::time::Instant;

use super::{Act, Proposal, Referee, player::Player};
use crate::{
    engine::{Cancel, Limits, SharedEngine, Skill},
    game::{Board, Mark, Position},
    tasks::Task,
};

pub struct Computer {
    mark: Mark,
    engine: SharedEngine,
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
    pub fn new(mark: Mark, board: Board) -> Computer {
        Computer { mark, engine: SharedEngine::new(board), thought: None }
    }

    fn think(&self, level: Skill, question: Question, referee: &Referee, now: Instant) -> Thought {
        let (mark, engine) = (self.mark, self.engine.clone());
        let time = referee.clock.map(|clock| {
            Limits::safely_within(Limits::share_of_clock(clock.left(mark, now), clock.increment))
        });
        let (seed, pause) = (referee.record.seed.unwrap_or_default(), referee.venue.pause);
        let Question { position, is_offer } = question.clone();
        let task = referee.venue.workers.spawn(move |cancel: &Cancel| {
            let limits = Limits { deadline: time.map(|time| now + time), ..Limits::usual(cancel) };
            engine.with(|engine| match is_offer {
                true if engine.hopes_to_win(&position, mark, &limits) => Some(Act::Decline),
                true => Some(Act::Accept),
                false => engine.choose(level, &position, seed, &limits).map(Act::Move),
            })
        });
        Thought {
            question,
            task,
            answer: None,
            due: now + time.map_or(pause, |time| time.min(pause)),
        }
    }
}

impl Player for Computer {
    fn attend(&mut self, referee: &mut Referee, now: Instant) {
        let is_offer = referee.offer == Some((!self.mark, Proposal::Draw));
        let is_asked =
            referee.is_running && (is_offer || referee.game().to_move() == Some(self.mark));
        let question =
            is_asked.then(|| Question { position: referee.position().clone(), is_offer });
        // Dropping a stale task frees the engine for the next.
        self.thought.take_if(|thought| Some(&thought.question) != question.as_ref());
        let Some(question) = question.filter(|_| referee.news.is_empty()) else { return };
        // An even rival waits for the rating that gives it its step.
        let Some(skill) =
            referee.setup().seat(self.mark).level().filter(|&it| it != Skill::EvenRival)
        else {
            return;
        };
        let mut thought =
            self.thought.take().unwrap_or_else(|| self.think(skill, question, referee, now));
        thought.answer = thought.answer.or_else(|| thought.task.take());
        match thought.answer.filter(|_| now >= thought.due) {
            Some(act) => referee.act_for(self.mark, Ok(act), now),
            None => self.thought = Some(thought),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.thought.as_ref().and_then(|thought| thought.answer.and(Some(thought.due)))
    }
}

//! The engine as a player.

use std::time::Instant;

use super::{Act, Proposal, Referee, player::Player};
use crate::{
    engine::{Cancel, Limits, SharedEngine, Skill},
    game::{Mark, Position},
    setup::{Choice, Setup, Stage},
    tasks::Task,
};

pub struct Computer {
    /// Where it sat at the start. A swap2 opening can move it.
    seat: Mark,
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
    stage: Option<Stage>,
    is_offer: bool,
}

impl Computer {
    pub fn new(mark: Mark, setup: &Setup) -> Computer {
        let seat = setup.moved(mark);
        Computer { seat, engine: SharedEngine::new(setup.board), thought: None }
    }

    fn mark(&self, referee: &Referee) -> Mark {
        referee.setup().moved(self.seat)
    }

    fn think(&self, level: Skill, question: Question, referee: &Referee, now: Instant) -> Thought {
        let (mark, engine) = (self.mark(referee), self.engine.clone());
        let time = referee.clock.map(|clock| {
            Limits::safely_within(Limits::share_of_clock(clock.left(mark, now), clock.increment))
        });
        let (seed, pause) = (referee.record.seed.unwrap_or_default(), referee.venue.pause);
        let Question { position, stage, is_offer } = question.clone();
        let task = referee.venue.workers.spawn(move |cancel: &Cancel| {
            let limits = Limits { deadline: time.map(|time| now + time), ..Limits::usual(cancel) };
            engine.with(|engine| match (is_offer, stage) {
                (true, None) if !engine.hopes_to_win(&position, mark, &limits) => Some(Act::Accept),
                (true, _) => Some(Act::Decline),
                (_, None) => engine.choose(level, &position, seed, &limits).map(Act::Move),
                (_, Some(Stage::Place(_, left))) => {
                    engine.set_out(&position, left, seed, &limits).map(Act::Move)
                }
                (_, Some(Stage::Choose(_))) => {
                    let side = engine.pick_side(&position, &limits).map_or(Mark::X, |_| Mark::O);
                    Some(Act::Choose(Choice::Take(side)))
                }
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
        let (mark, stage) = (self.mark(referee), referee.stage());
        let is_offer = referee.offer == Some((!mark, Proposal::Draw));
        let is_asked = referee.is_running && (is_offer || referee.is_turn_of(mark));
        let question =
            is_asked.then(|| Question { position: referee.position().clone(), stage, is_offer });
        // Dropping a stale task frees the engine for the next.
        self.thought.take_if(|thought| Some(&thought.question) != question.as_ref());
        let Some(question) = question.filter(|_| referee.news.is_empty()) else { return };
        // An even rival waits for the rating that gives it its step.
        let Some(skill) = referee.setup().seat(mark).level().filter(|&it| it != Skill::EvenRival)
        else {
            return;
        };
        let mut thought =
            self.thought.take().unwrap_or_else(|| self.think(skill, question, referee, now));
        thought.answer = thought.answer.or_else(|| thought.task.take());
        match thought.answer.filter(|_| now >= thought.due) {
            Some(act) => referee.act_for(mark, Ok(act), now),
            None => self.thought = Some(thought),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.thought.as_ref().and_then(|thought| thought.answer.and(Some(thought.due)))
    }
}

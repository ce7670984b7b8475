//! An engine as a player: our own, or an outside one.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::{Act, Proposal, Referee, Services, player::Player};
use crate::{
    engine::{Cancel, Limits, SharedEngine, Skill},
    game::{Mark, Position},
    protocol::manager::{Allowance, Outsider},
    setup::{Choice, Seat, Setup, Stage},
    tasks::Task,
};

/// What an outside engine has for a move, if neither a clock nor the services says.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// An act, or why the player cannot go on.
type Answer = Result<Act, String>;

pub struct Computer {
    /// Where it sat at the start. A swap2 opening can move it.
    seat: Mark,
    mind: Mind,
    thought: Option<Thought>,
}

enum Mind {
    Own(SharedEngine),
    Outside(Arc<Mutex<Outsider>>),
}

struct Thought {
    question: Question,
    task: Task<Answer>,
    /// The answer, while it is held back so that a person can see it come.
    answer: Option<Answer>,
    due: Instant,
}

#[derive(Clone, PartialEq)]
struct Question {
    position: Position,
    stage: Option<Stage>,
    is_offer: bool,
}

impl Computer {
    pub fn new(mark: Mark, setup: &Setup, services: &Services) -> Computer {
        let seat = setup.moved(mark);
        let mind = match setup.seat(mark) {
            Seat::Engine(path) => {
                let outsider = Outsider::new(
                    services.store.places.expand(path),
                    setup.board,
                    services.threads[seat.index()],
                );
                Mind::Outside(Arc::new(Mutex::new(outsider)))
            }
            _ => Mind::Own(SharedEngine::new(setup.board)),
        };
        Computer { seat, mind, thought: None }
    }

    fn mark(&self, referee: &Referee) -> Mark {
        referee.setup().moved(self.seat)
    }

    fn think(&self, question: Question, referee: &Referee, now: Instant) -> Thought {
        let share = referee.clock.map(|clock| {
            Limits::share_of_clock(clock.left(self.mark(referee), now), clock.increment)
        });
        let task = match &self.mind {
            Mind::Own(engine) => self.ask_own(engine.clone(), &question, share, referee, now),
            Mind::Outside(outsider) => {
                self.ask_outside(outsider.clone(), &question, share, referee, now)
            }
        };
        let pause = referee.services.pause.min(share.map_or(Duration::MAX, Limits::safely_within));
        Thought { question, task, answer: None, due: now + pause }
    }

    /// A `share` of the clock only cuts the usual work short. The services's time replaces it.
    fn ask_own(
        &self,
        engine: SharedEngine,
        question: &Question,
        share: Option<Duration>,
        referee: &Referee,
        now: Instant,
    ) -> Task<Answer> {
        let (mark, seed) = (self.mark(referee), referee.record.seed.unwrap_or_default());
        let level = referee.setup().seat(mark).level().unwrap_or(Skill::EvenRival);
        let (time, threads) = (referee.services.time, referee.services.threads[self.seat.index()]);
        let Question { position, stage, is_offer } = question.clone();
        referee.services.workers.spawn(move |cancel: &Cancel| {
            let deadline = share.map(|share| now + Limits::safely_within(share));
            let limits = match time.map(Limits::safely_within) {
                Some(time) => Limits { threads, ..Limits::timed(time, cancel) },
                None => Limits { deadline, ..Limits::usual(cancel) },
            };
            let act = engine.with(|engine| match (is_offer, stage) {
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
            });
            act.map(Ok)
        })
    }

    /// The protocol has no offers, so each is declined.
    fn ask_outside(
        &self,
        outsider: Arc<Mutex<Outsider>>,
        question: &Question,
        share: Option<Duration>,
        referee: &Referee,
        now: Instant,
    ) -> Task<Answer> {
        let (moves, is_offer) = (referee.game().moves(), question.is_offer);
        let time = Allowance {
            for_move: referee.services.time.or(share).unwrap_or(USUAL_TIME),
            for_game: referee.clock.map(|clock| clock.left(self.mark(referee), now)),
        };
        let may_start = referee.services.engines.allows(referee.setup().seat(self.mark(referee)));
        let fit = referee.setup().check().and(match may_start {
            true => Ok(()),
            false => Err("only a flag or the settings can start a program".to_owned()),
        });
        referee.services.workers.spawn(move |cancel: &Cancel| {
            let mut outsider = outsider.lock().unwrap_or_else(PoisonError::into_inner);
            Some(fit.and_then(|()| match is_offer {
                true => Ok(Act::Decline),
                false => outsider.choose(&moves, time, cancel).map(Act::Move),
            }))
        })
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
        // An even rival waits for the rating that gives it its step.
        let is_ready = referee.setup().seat(mark).level() != Some(Skill::EvenRival);
        let Some(question) = question.filter(|_| is_ready && referee.news.is_empty()) else {
            return;
        };
        let mut thought = self.thought.take().unwrap_or_else(|| self.think(question, referee, now));
        thought.answer = thought.answer.or_else(|| thought.task.take());
        match thought.answer.take_if(|_| now >= thought.due) {
            Some(answer) => referee.act_for(mark, answer, now),
            None => self.thought = Some(thought),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.thought.as_ref().filter(|thought| thought.answer.is_some()).map(|thought| thought.due)
    }
}

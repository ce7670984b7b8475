//! The coach beside a game. It briefs the person to move, and looks at their move before the
//! computer may answer it.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    coach::{Aside, Briefing, Objection, Reaction, Voice},
    engine::{Analysis, Limits, SharedEngine, Value},
    game::{Cell, Mark, Notation, Position},
    session::Referee,
    tasks::{Task, Workers},
};

pub struct GameCoach {
    pub(super) notation: Notation,
    workers: Workers,
    engine: SharedEngine,
    /// The last turn of a person.
    turn: Option<Turn>,
    /// The last move of a person, until the game has gone past it.
    scrutiny: Option<Scrutiny>,
    /// What was said of that move, until a person moves again.
    aside: Option<Aside>,
    /// The last result that was proved for each side.
    known: [Value; 2],
    /// Whether each side was told at its last turn that it has a run.
    is_on_a_run: [bool; 2],
    /// What has been said since a front end last asked.
    words: VecDeque<String>,
}

struct Turn {
    position: Position,
    /// The last result that was proved for the side to move, before this turn.
    known: Value,
    task: Task<(Arc<Analysis>, Briefing)>,
    result: Option<(Arc<Analysis>, Briefing)>,
}

struct Scrutiny {
    /// The position after the move.
    position: Position,
    task: Task<Reaction>,
    objection: Option<Objection>,
}

impl GameCoach {
    pub(super) fn new(notation: Notation, workers: &Workers) -> GameCoach {
        GameCoach {
            notation,
            workers: workers.clone(),
            engine: SharedEngine::new(notation.board),
            turn: None,
            scrutiny: None,
            aside: None,
            known: [Value::Unknown; 2],
            is_on_a_run: [false; 2],
            words: VecDeque::new(),
        }
    }

    /// What there is to say to the person who is to move in `position`, once that has been found.
    pub fn briefing(&self, position: &Position) -> Option<&Briefing> {
        let Turn { position: briefed, result: Some((_, briefing)), .. } = self.turn.as_ref()?
        else {
            return None;
        };
        (briefed == position).then_some(briefing)
    }

    pub fn aside(&self) -> Option<&Aside> {
        self.aside.as_ref()
    }

    /// What is wrong with the last move. The game waits until the player has taken that move back,
    /// or has said to play on.
    pub fn objection(&self) -> Option<&Objection> {
        self.scrutiny.as_ref()?.objection.as_ref()
    }

    /// Whether the computer and the clock must wait.
    pub(super) fn holds_the_game(&self) -> bool {
        self.scrutiny.is_some() || !self.words.is_empty()
    }

    /// Whether the coach may have something more to say before the next move.
    pub(super) fn is_about_to_speak(&self, referee: &Referee) -> bool {
        let is_thinking = match &self.scrutiny {
            Some(scrutiny) => scrutiny.objection.is_none(),
            None => is_coached_turn(referee) && self.briefing(referee.position()).is_none(),
        };
        is_thinking || !self.words.is_empty()
    }

    /// Drops all that concerns the last move, so that the game goes on.
    pub(super) fn let_go(&mut self) {
        self.scrutiny = None;
        self.aside = None;
    }

    /// Lets a move stand against an objection, and tells what would have been better.
    pub(super) fn play_on(&mut self) {
        let scrutiny = self.scrutiny.take_if(|scrutiny| scrutiny.objection.is_some());
        if let Some(Scrutiny { objection: Some(objection), .. }) = scrutiny {
            self.words.push_back(objection.alternative.words.clone());
            self.aside = Some(objection.alternative);
        }
    }

    pub(super) fn next_words(&mut self) -> Option<String> {
        self.words.pop_front()
    }

    /// Starts to look at `cell`, which a person has played in `position`.
    pub(super) fn scrutinise(&mut self, position: Position, cell: Cell) {
        let turn = self.turn.take_if(|turn| turn.position != position || turn.result.is_none());
        let known = turn.as_ref().or(self.turn.as_ref()).map_or(Value::Unknown, |turn| turn.known);
        // The engine is free only once a briefing that is no longer wanted has been cancelled.
        drop(turn);
        let analysis = self.turn.as_ref().and_then(|turn| Some(turn.result.as_ref()?.0.clone()));
        let engine = self.engine.clone();
        let voice = Voice { notation: self.notation, you: Some(position.side()) };
        let next = position.after(&[cell]);
        let task = self.workers.spawn(move |cancel| {
            let limits = &Limits::brief(cancel);
            let analysis = match analysis {
                Some(analysis) => analysis,
                None => {
                    Arc::new(engine.with(|engine| engine.analyse(&position, None, limits)).ok()?)
                }
            };
            Reaction::to(cell, &position, analysis, known, voice, limits).ok()
        });
        self.scrutiny = Some(Scrutiny { position: next, task, objection: None });
    }

    /// Keeps up with the game, and takes in what the tasks have found.
    pub(super) fn poll(&mut self, referee: &Referee) {
        let position = referee.position();
        self.scrutiny.take_if(|scrutiny| scrutiny.position != *position || referee.is_over());
        if let Some(scrutiny) = &mut self.scrutiny
            && let Some(Reaction { value, mut aside, mut objection }) = scrutiny.task.take()
        {
            let alternative = objection.as_mut().map(|objection| &mut objection.alternative);
            if let Some(aside) = aside.as_mut().or(alternative) {
                address(&mut aside.words, !position.side(), referee);
            }
            learn(&mut self.known[(!position.side()).index()], value);
            self.words.extend(aside.iter().map(|aside| aside.words.clone()));
            self.words.extend(objection.iter().map(|objection| objection.reason.sentence.clone()));
            self.aside = aside;
            scrutiny.objection = objection;
            self.scrutiny.take_if(|scrutiny| scrutiny.objection.is_none());
        }
        if self.scrutiny.is_some() || !is_coached_turn(referee) {
            return;
        }
        if self.turn.as_ref().is_none_or(|turn| turn.position != *position) {
            self.brief(position.clone(), referee.game().last_move());
        }
        let Some(turn) = &mut self.turn else { return };
        let side = position.side().index();
        if let Some((analysis, mut briefing)) = turn.task.take() {
            let was_on_a_run =
                std::mem::replace(&mut self.is_on_a_run[side], briefing.is_about_own_run);
            if was_on_a_run && briefing.is_about_own_run {
                briefing.reason = None;
            }
            if let Some(reason) = &mut briefing.reason {
                address(&mut reason.sentence, position.side(), referee);
                self.words.push_back(reason.sentence.clone());
            }
            turn.result = Some((analysis, briefing));
        }
        // This also forgets the value of a move that has been taken back.
        if let Some((analysis, _)) = &turn.result {
            self.known[side] = turn.known;
            learn(&mut self.known[side], analysis.value());
        }
    }

    fn brief(&mut self, position: Position, last_move: Option<Cell>) {
        self.turn = None;
        let engine = self.engine.clone();
        let known = self.known[position.side().index()];
        let voice = Voice { notation: self.notation, you: Some(position.side()) };
        let subject = position.clone();
        let task = self.workers.spawn(move |cancel| {
            let limits = &Limits::brief(cancel);
            let analysis = engine.with(|engine| engine.analyse(&subject, None, limits)).ok()?;
            let briefing =
                Briefing::new(&subject, last_move, &analysis, known, voice, cancel).ok()?;
            Some((Arc::new(analysis), briefing))
        });
        self.turn = Some(Turn { position, known, task, result: None });
    }
}

/// Says whom `words` are for, if two people share the coach.
fn address(words: &mut String, side: Mark, referee: &Referee) {
    if referee.setup().own_mark().is_none() {
        *words = format!("To {side}: {words}");
    }
}

/// A proof can be found on one turn and missed on the next, and must not be news each time.
fn learn(known: &mut Value, value: Value) {
    if value != Value::Unknown {
        *known = value;
    }
}

/// Marks that are set out in an opening are meant to be even, and not to win.
pub(super) fn is_coached_turn(referee: &Referee) -> bool {
    referee.is_your_turn() && referee.opening_turn().is_none()
}

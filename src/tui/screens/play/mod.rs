//! A game in play, and the finished game.

mod view;

use std::time::Instant;

use ratatui::layout::Rect;

use super::{Input, Screen, Step, StudyScreen, Typing};
use crate::{
    keys::Action,
    session::{Act, Event, Proposal, Referee},
    setup::Seat,
    tui::{
        canvas::Canvas,
        context::Context,
        playfield::{Handled, Playfield},
        widgets::footer::Offer,
    },
};

pub struct Play {
    referee: Referee,
    field: Playfield,
    /// What has happened that the board does not show. It stays up until the next input.
    notice: Option<Event>,
    /// Whether the player is being asked if they mean to resign.
    is_resigning: bool,
    /// Which of the referee's choices is on show.
    choice: usize,
    #[cfg(test)]
    handed_over: crate::game::Game,
}

impl Play {
    pub fn new(referee: Referee, context: &Context) -> Play {
        let mut field = Playfield::new(referee.board(), context);
        if context.settings.game.coach && referee.link().is_none() {
            field.advisor.toggle_coach();
        }
        Play {
            #[cfg(test)]
            handed_over: referee.game().clone(),
            referee,
            field,
            notice: None,
            is_resigning: false,
            choice: 0,
        }
    }

    fn is_over(&self) -> bool {
        self.referee.game().ending().is_some()
    }

    fn act(&mut self, act: Act, now: Instant) {
        self.field.refusal = self.referee.act(act, now).err().map(|refusal| refusal.to_string());
    }

    /// Takes the input while a swap2 opening waits for a side to be picked.
    fn pick(&mut self, input: Input, context: &mut Context) -> Step {
        let choices = self.referee.choices();
        match input {
            Input::Action(Action::Left | Action::Up) => self.choice += choices.len() - 1,
            Input::Action(Action::Right | Action::Down) => self.choice += 1,
            Input::Action(Action::Place) => {
                let choice = choices[std::mem::take(&mut self.choice) % choices.len()];
                self.act(Act::Choose(choice), context.now);
            }
            Input::Action(Action::Hint | Action::Coach) => {}
            Input::Action(action) => return self.obey(action, context),
            _ => {}
        }
        self.choice %= choices.len();
        Step::Stay
    }

    fn obey(&mut self, action: Action, context: &mut Context) -> Step {
        let (now, is_over) = (context.now, self.is_over());
        if let (Action::Yes | Action::No, Err(refusal)) = (action, self.referee.check_answer(now)) {
            self.field.refusal = Some(refusal.to_string());
            return Step::Stay;
        }
        match action {
            Action::Back => return Step::Close,
            Action::Yes if self.referee.offered().is_some() => self.act(Act::Accept, now),
            Action::No if self.referee.offered().is_some() => self.act(Act::Decline, now),
            Action::No if is_over => return Step::Close,
            Action::Yes if is_over => self.act(Act::Offer(Proposal::Rematch), now),
            Action::Review | Action::Hint | Action::Coach
                if !is_over && self.referee.link().is_some() =>
            {
                self.field.refusal =
                    self.referee.consult(now).err().map(|refusal| refusal.to_string());
            }
            Action::Undo => self.act(Act::Undo, now),
            Action::Redo => self.act(Act::Redo, now),
            Action::Review
                if self.referee.game().length() > 0 && self.referee.consult(now).is_ok() =>
            {
                return Step::Open(Box::new(StudyScreen::reviewing(
                    self.referee.record().clone(),
                    context,
                )));
            }
            _ if is_over => {}
            Action::Draw if self.referee.can_stop() => self.act(Act::Stop, now),
            Action::Draw => self.act(Act::Offer(Proposal::Draw), now),
            Action::Resign => self.is_resigning = !self.referee.setup().people().is_empty(),
            Action::Hint if self.referee.is_your_turn() => {
                self.field.advisor.ask_for_hint(self.referee.position())
            }
            Action::Coach => self.field.advisor.toggle_coach(),
            _ => {}
        }
        Step::Stay
    }
}

impl Screen for Play {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        self.notice = None;
        if std::mem::take(&mut self.is_resigning) {
            if input == Input::Action(Action::Yes) {
                self.act(Act::Resign, context.now);
            }
            return Step::Stay;
        }
        if !self.referee.choices().is_empty() {
            return self.pick(input, context);
        }
        match (self.field.handle(input, self.referee.position(), !self.is_over()), input) {
            (Handled::Chosen(cell), _) => self.act(Act::Move(cell), context.now),
            (Handled::Passed, Input::Action(action)) => return self.obey(action, context),
            _ => {}
        }
        Step::Stay
    }

    fn hide(&mut self, context: &mut Context) {
        self.referee.pause(context.now);
    }

    fn collect(&mut self, context: &mut Context) -> Step {
        self.referee.run(context.now);
        while let Some(event) = self.referee.poll(context.now) {
            let is_outdated = match event {
                Event::Offered(..) | Event::Rematch => true,
                Event::Ended(_) | Event::Link(_) => {
                    matches!(self.notice, Some(Event::Declined(..)))
                }
                _ => false,
            };
            if is_outdated {
                self.notice = None;
            }
            match event {
                Event::Declined(..) | Event::Failed(..) | Event::Notice(_) => {
                    self.notice = Some(event)
                }
                Event::Rematch => {
                    self.choice = 0;
                    self.field.restart();
                }
                Event::Moved(by, _) | Event::Offered(by, _)
                    if *self.referee.setup().seat(by) == Seat::Friend =>
                {
                    context.rings |= context.settings.friends.bell;
                }
                _ => {}
            }
        }
        // It is the host that says what the game is, each time that a guest joins.
        if self.field.notation.board != self.referee.board() {
            self.field = Playfield::new(self.referee.board(), context);
        }
        self.field.follow(self.referee.position(), context);
        self.is_resigning &= !self.is_over();
        if self.referee.is_your_turn()
            && self.field.advisor.is_wanted(self.referee.position())
            && self.referee.consult(context.now).is_ok()
        {
            self.field.advisor.keep_up(self.referee.position(), context);
        }
        Step::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let tick = self.referee.clock().and_then(|clock| clock.next_tick(now));
        [tick, self.referee.deadline(), self.field.deadline(now)].into_iter().flatten().min()
    }

    fn close(self: Box<Self>, context: &mut Context) {
        // A saved game could be read back, but its score could not. A friend's link must close.
        let (referee, is_over) = (&self.referee, self.is_over());
        let has_begun = referee.can_undo() || referee.can_redo() || referee.games_played() > 0;
        if has_begun && !is_over && referee.link().is_none() {
            context.parked = Some(self.referee);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        view::draw(self, canvas, area, context);
    }

    fn offers(&self) -> Vec<Offer> {
        if self.is_resigning {
            return Offer::those([
                (true, Offer::new(Action::Yes, "resign")),
                (true, Offer::new(Action::No, "play on")),
            ]);
        }
        let referee = &self.referee;
        let is_over = self.is_over();
        let is_playing = !is_over && !referee.setup().people().is_empty();
        let is_asked = referee.offered().is_some();
        let has_coach = referee.link().is_none() && referee.choices().is_empty();
        let coach = if self.field.advisor.coach_is_on() { "coach off" } else { "coach" };
        let [first, last] = match referee.choices() {
            [] => self.field.offers(!is_over, referee.is_your_turn()),
            _ => [
                vec![(true, Offer::arrows("change")), (true, Offer::new(Action::Place, "pick"))],
                Vec::new(),
            ],
        };
        let answers = vec![
            (is_over && referee.offer().is_none(), Offer::new(Action::Yes, "rematch")),
            (is_over && !is_asked, Offer::new(Action::No, "menu")),
            (is_over && referee.game().length() > 0, Offer::new(Action::Review, "review")),
            (is_asked, Offer::new(Action::Yes, "accept")),
            (is_asked, Offer::new(Action::No, "decline")),
            (referee.can_stop(), Offer::new(Action::Draw, "end it")),
        ];
        let help = vec![
            (referee.can_undo(), Offer::new(Action::Undo, "undo")),
            (referee.can_redo(), Offer::new(Action::Redo, "redo")),
            (referee.is_your_turn() && has_coach, Offer::new(Action::Hint, "hint")),
            (!is_over && has_coach, Offer::new(Action::Coach, coach)),
            (false, Offer::new(Action::Follow, "follow line")),
        ];
        let ways_out = vec![
            (!is_over, Offer::new(Action::Back, "menu")),
            (is_playing && !referee.can_stop(), Offer::new(Action::Draw, "draw")),
            (is_playing, Offer::new(Action::Resign, "resign")),
        ];
        Offer::those([answers, first, help, last, ways_out].concat())
    }

    fn guide(&self) -> String {
        self.field.guide()
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }

    #[cfg(test)]
    fn work(&self) -> Option<(crate::store::Record, Option<std::path::PathBuf>)> {
        let (record, path) = (self.referee.record(), self.referee.path());
        // A game that is still as it was handed over, with no file, holds nothing of the player's.
        let is_owed = record.game.size() > 0
            && record.game != self.handed_over
            && !record.setup.people().is_empty();
        (path.is_some() || is_owed || self.referee.is_unsaved())
            .then(|| (record.clone(), path.filter(|_| !self.referee.is_unsaved())))
    }
}

//! A game in play, and the finished game.

mod view;

use std::time::Instant;

use ratatui::layout::Rect;

use super::{Input, Review, Screen, Step, Typing};
use crate::{
    keys::Action,
    referee::{Act, Event, Referee},
    tui::{
        advisor::Advisor, canvas::Canvas, context::Context, picker::CellPicker,
        widgets::footer::Offer,
    },
};

pub struct Play {
    referee: Referee,
    picker: CellPicker,
    advisor: Advisor,
    /// Why the last input did nothing.
    refusal: Option<String>,
    /// What has happened that the board does not show. It stays up until the next input.
    notice: Option<Event>,
    /// Whether the player is being asked if they mean to resign.
    is_resigning: bool,
}

impl Play {
    pub fn new(referee: Referee, context: &Context) -> Play {
        Play {
            picker: CellPicker::new(referee.board()),
            advisor: Advisor::new(referee.board(), context.settings.game.coach),
            referee,
            refusal: None,
            notice: None,
            is_resigning: false,
        }
    }

    fn is_over(&self) -> bool {
        self.referee.game().ending().is_some()
    }

    fn act(&mut self, act: Act, now: Instant) {
        self.refusal = self.referee.act(act, now).err().map(|refusal| refusal.to_string());
    }

    fn obey(&mut self, action: Action, context: &mut Context) -> Step {
        let (now, is_over) = (context.now, self.is_over());
        match action {
            Action::Back if !self.advisor.dismiss() => return Step::Close,
            Action::No if is_over => return Step::Close,
            Action::Yes if is_over => {
                self.referee.rematch(now);
                self.picker = CellPicker::new(self.referee.board());
                self.advisor.reset();
            }
            Action::Yes if self.referee.is_offered_draw() => self.act(Act::Accept, now),
            Action::No if self.referee.is_offered_draw() => self.act(Act::Decline, now),
            Action::Undo => self.act(Act::Undo, now),
            Action::Redo => self.act(Act::Redo, now),
            Action::Review if self.referee.game().length() > 0 => {
                self.referee.consult(now);
                let (setup, game) = (self.referee.setup().clone(), self.referee.game().clone());
                return Step::Open(Box::new(Review::new(setup, game, context)));
            }
            _ if is_over => {}
            Action::Draw if self.referee.can_stop() => self.act(Act::Stop, now),
            Action::Draw => self.act(Act::Offer, now),
            Action::Resign => self.is_resigning = !self.referee.setup().people().is_empty(),
            Action::Hint if self.referee.is_your_turn() => {
                self.advisor.ask_for_hint(self.referee.position())
            }
            Action::Coach => self.advisor.toggle_coach(),
            Action::Lines => self.advisor.next_line(self.referee.position(), self.picker.cursor()),
            _ => {}
        }
        Step::Stay
    }
}

impl Screen for Play {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        (self.refusal, self.notice) = (None, None);
        if std::mem::take(&mut self.is_resigning) {
            if input == Input::Action(Action::Yes) {
                self.act(Act::Resign, context.now);
            }
            return Step::Stay;
        }
        let (was_typing, cursor) = (self.picker.is_typing(), self.picker.cursor());
        let chosen = if self.is_over() { None } else { self.picker.handle(input) };
        if self.picker.cursor() != cursor {
            self.advisor.cursor_moved();
        }
        match (chosen, input) {
            (Some(Ok(cell)), _) => self.act(Act::Move(cell), context.now),
            (Some(Err(refusal)), _) => self.refusal = Some(refusal),
            (None, Input::Action(Action::Back)) if was_typing => {}
            (None, Input::Action(action)) => return self.obey(action, context),
            (None, _) => {}
        }
        Step::Stay
    }

    fn show(&mut self, context: &mut Context) {
        self.referee.run(context.now);
    }

    fn hide(&mut self, context: &mut Context) {
        self.referee.pause(context.now);
    }

    fn collect(&mut self, context: &mut Context) {
        while let Some(event) = self.referee.poll(context.now) {
            match event {
                Event::Declined(_) | Event::Failed(..) | Event::Warning(_) => {
                    self.notice = Some(event)
                }
                Event::Offered(_) => {}
                _ => {
                    self.advisor.reset();
                    self.refusal = None;
                }
            }
        }
        self.is_resigning &= !self.is_over();
        if self.referee.is_your_turn() && self.advisor.is_wanted(self.referee.position()) {
            self.referee.consult(context.now);
            self.advisor.keep_up(self.referee.position(), context);
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let tick = self.referee.clock().and_then(|clock| clock.next_tick(now));
        tick.into_iter().chain(self.referee.deadline()).min()
    }

    fn close(self: Box<Self>, context: &mut Context) {
        // A saved game could be read back, but its score could not.
        let (referee, is_over) = (&self.referee, self.is_over());
        let has_begun = referee.can_undo() || referee.can_redo() || referee.games_played() > 0;
        if has_begun && !is_over {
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
        let (is_over, is_cube) = (self.is_over(), referee.board().is_layered());
        let is_playing = !is_over && !referee.setup().people().is_empty();
        let coach = if self.advisor.coach_is_on() { "coach off" } else { "coach" };
        Offer::those([
            (is_over, Offer::new(Action::Yes, "rematch")),
            (is_over, Offer::new(Action::No, "menu")),
            (is_over && referee.game().length() > 0, Offer::new(Action::Review, "review")),
            (referee.is_offered_draw(), Offer::new(Action::Yes, "accept")),
            (referee.is_offered_draw(), Offer::new(Action::No, "decline")),
            (referee.can_stop(), Offer::new(Action::Draw, "end it")),
            (!is_over, Offer::ARROWS),
            (referee.is_your_turn(), Offer::new(Action::Place, "place")),
            (!is_over && is_cube, Offer::new(Action::NextLayer, "layer")),
            (referee.can_undo(), Offer::new(Action::Undo, "undo")),
            (referee.can_redo(), Offer::new(Action::Redo, "redo")),
            (referee.is_your_turn(), Offer::new(Action::Hint, "hint")),
            (!is_over, Offer::new(Action::Coach, coach)),
            (!is_over && is_cube, Offer::new(Action::Lines, "lines")),
            (!is_over, Offer::new(Action::Back, "menu")),
            (is_playing && !referee.can_stop(), Offer::new(Action::Draw, "offer draw")),
            (is_playing, Offer::new(Action::Resign, "resign")),
            (false, Offer::new(Action::Lines, "lines")),
        ])
    }

    fn guide(&self) -> String {
        let board = self.referee.board();
        format!(
            "{} Place a mark with the keys or a click, or type {}.\n\
             [ ] is the cursor, ( ) the last move, * * a win and » « a line in question.",
            board.rules(),
            board.notation()
        )
    }

    fn typing(&self) -> Typing {
        self.picker.typing()
    }
}

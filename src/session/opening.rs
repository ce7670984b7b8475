//! The swap2 opening, during which a seat places the marks of both sides.

use std::time::Instant;

use super::{Event, Referee};
use crate::{
    game::Mark,
    setup::{Choice, Stage, Swap2},
};

impl Referee {
    /// `None` unless a swap2 opening is under way.
    pub fn stage(&self) -> Option<Stage> {
        self.game().to_move().and(self.setup().swap2?.stage(self.position().ply()))
    }

    /// The seat that the game waits for, or would if it went on.
    pub fn seat_to_act(&self) -> Mark {
        self.stage().map_or(self.position().side(), Stage::seat)
    }

    pub fn is_turn_of(&self, seat: Mark) -> bool {
        self.game().ending().is_none() && self.seat_to_act() == seat
    }

    /// What a person at this keyboard may choose from now, if anything.
    pub fn choices(&self) -> &'static [Choice] {
        let is_asked = self.is_your_turn() && matches!(self.stage(), Some(Stage::Choose(_)));
        self.setup().swap2.filter(|_| is_asked).map_or(&[], Swap2::choices)
    }

    /// What the opening is waiting for, said for a newcomer.
    pub fn opening_advice(&self) -> Option<String> {
        let (stage, mark) = (self.stage()?, self.position().side());
        let name = self.setup().name(stage.seat());
        Some(match stage {
            Stage::Place(..) if !self.is_your_turn() => {
                format!("{name} is setting out the opening. The other player then picks a side.")
            }
            Stage::Choose(_) if !self.is_your_turn() => format!("{name} is picking a side."),
            Stage::Place(_, left) => format!(
                "Place an {mark}: {left} to go. Your opponent then picks a side, so keep it even."
            ),
            Stage::Choose(_) => "Pick your side. O moves next.".to_owned(),
        })
    }

    /// The caller has checked that `choice` is open to `by`.
    pub(super) fn choose(&mut self, by: Mark, choice: Choice, now: Instant) {
        let Some(mut swap2) = self.setup().swap2 else { return };
        match choice {
            Choice::AddTwo => swap2.added_two = true,
            Choice::Take(mark) => swap2.swapped = Some(mark != by),
        }
        if swap2.swapped == Some(true) {
            self.change_seats(now);
        }
        (self.record.setup.swap2, self.offer) = (Some(swap2), None);
        self.news.push_back(Event::Notice(self.choice_told()));
        self.changed(now);
    }

    pub(super) fn choice_told(&self) -> String {
        let [x, o] = Mark::BOTH.map(|mark| self.setup().name(mark));
        match self.setup().swap2.and_then(|swap2| swap2.swapped) {
            Some(_) => format!("The sides are settled. X: {x}. O: {o}."),
            None => {
                "The second player adds two marks, and leaves the pick to the first.".to_owned()
            }
        }
    }

    /// All that is kept by mark goes with its player.
    fn change_seats(&mut self, now: Instant) {
        self.record.setup = self.setup().swapped();
        self.earlier = self.earlier.swapped();
        self.first_leg.iter_mut().for_each(|lines| lines.reverse());
        self.clock.iter_mut().for_each(|clock| clock.swap(now));
        self.link.iter_mut().flat_map(|link| &mut link.deeds).for_each(|(by, _)| *by = !*by);
    }
}

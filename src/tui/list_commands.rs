//! The commands and inputs that every screen with a list has, for those screens' tables.

use super::{
    command::{Commands, Invocation, Listing, direction},
    context::Context,
    form::cycle,
    input::Input,
    navigation::{Destination, Place, Transition},
};
use crate::keys::Action;

/// How many rows the page keys jump.
const PAGE: isize = 10;

/// A screen with a list, of which one row has the focus. Rows are counted with their headings.
pub trait ListScreen: Sized + 'static {
    fn length(&self, context: &Context) -> usize;

    /// A heading or a gap cannot have the focus.
    fn can_focus(&self, _row: usize, _: &Context) -> bool {
        true
    }

    fn focus(&self, context: &Context) -> usize;

    fn set_focus(&mut self, row: usize, context: &Context);
}

/// Runs `command`, the one that the screen's table has for `input`. If there is none, the
/// input may be a click on a row.
pub fn handle<S: ListScreen>(
    screen: &mut S,
    input: Input,
    command: Option<Invocation<S>>,
    context: &mut Context,
) -> Transition {
    if let Some(command) = command {
        return command.run(screen, context);
    }
    if let Input::Item(row) = input
        && row < screen.length(context)
        && screen.can_focus(row, context)
    {
        screen.set_focus(row, context);
    }
    Transition::Stay
}

/// The keys that move the focus.
pub fn add_focus<S: ListScreen>(table: &mut Commands<S>) {
    table.add_several(&[Action::Up, Action::Down], "choose", |screen, key, context| {
        let length = screen.length(context) as isize;
        let focus = screen.focus(context) as isize;
        let round = (1..=length).map(|steps| (focus + steps * direction(key)).rem_euclid(length));
        focus_first_of(screen, round.map(|row| row as usize), context);
    });
    table.add_listed_in(Listing::Help, |table| {
        table.add_several(&[Action::PageUp, Action::PageDown], "page", |screen, key, context| {
            jump(
                screen,
                screen.focus(context).saturating_add_signed(direction(key) * PAGE),
                context,
            );
        });
        table.add_several(&[Action::First, Action::Last], "top, end", |screen, key, context| {
            jump(screen, if key == Action::First { 0 } else { usize::MAX }, context);
        });
    });
}

/// The keys that lead from `place` to its neighbours in the top bar.
pub fn add_places<S>(table: &mut Commands<S>, place: Place) {
    let neighbour = move |by| Destination::Place(cycle(&Place::ALL, &place, by));
    table.add(Action::NextLayer, "next tab", move |_, _| neighbour(1)).in_footer(false);
    table.add(Action::PreviousLayer, "previous tab", move |_, _| neighbour(-1)).in_footer(false);
}

pub fn add_back<S>(table: &mut Commands<S>) {
    table.add(Action::Back, "back", |_, _| Transition::Close);
}

/// Puts the focus on `row`, or as near after it or else before it as it can be.
fn jump<S: ListScreen>(screen: &mut S, row: usize, context: &Context) {
    let length = screen.length(context);
    let row = row.min(length);
    focus_first_of(screen, (row..length).chain((0..row).rev()), context);
}

fn focus_first_of<S: ListScreen>(
    screen: &mut S,
    mut rows: impl Iterator<Item = usize>,
    context: &Context,
) {
    if let Some(row) = rows.find(|&row| screen.can_focus(row, context)) {
        screen.set_focus(row, context);
    }
}

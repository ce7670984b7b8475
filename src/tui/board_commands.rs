//! The commands and inputs that every screen with a board has, for those screens' tables.

use std::mem;

use super::{
    command::{ARROWS, Command, Commands, Invocation},
    context::Context,
    input::Input,
    navigation::Transition,
    playfield::Playfield,
};
use crate::{
    game::{Cell, IllegalMove, Position},
    keys::Action,
};

/// A screen with a board on which cells can be chosen.
pub trait BoardScreen: Sized + 'static {
    fn field(&self) -> &Playfield;

    fn field_mut(&mut self) -> &mut Playfield;

    /// The position in which a cell is chosen. A cell with a mark is refused.
    fn position(&self) -> &Position;

    /// Whether a cell can be chosen now.
    fn has_cursor(&self) -> bool;

    /// Whether a cell that is chosen now would be a move that counts. The `confirm` setting
    /// applies to such moves.
    fn is_move_binding(&self) -> bool;

    /// The player has chosen an empty cell.
    fn choose(&mut self, cell: Cell, context: &mut Context);
}

/// Runs `command`, the one that the screen's table has for `input`. If there is none, the
/// input may be a click, a drag or a typed character for the board.
pub fn handle<S: BoardScreen>(
    screen: &mut S,
    input: Input,
    command: Option<Invocation<S>>,
    context: &mut Context,
) -> Transition {
    let has_cursor = screen.has_cursor();
    let field = screen.field_mut();
    field.refusal = None;
    if matches!(input, Input::Action(_)) {
        field.had_values = field.adviser.shows_values();
    }
    let was_typing = field.picker.is_typing();
    match input {
        // A key that does nothing must not drop a move, or Enter would play the cursor's cell.
        Input::Action(_) if !command.as_ref().is_none_or(Invocation::keeps_typing) => {
            field.picker.stop_typing();
        }
        Input::Drag(across, down) => field.cube_angle = field.cube_angle.turned(across, 2 * down),
        Input::Typed(character) if has_cursor => field.picker.type_character(character),
        Input::Column(letter) if has_cursor => field.picker.type_column(letter),
        Input::Retract => {
            field.adviser.dismiss();
            if field.adviser.shows_values() != field.had_values {
                field.adviser.toggle_values();
            }
        }
        Input::Erase if has_cursor => field.picker.erase(),
        Input::Cell(cell) if has_cursor => choose(screen, cell, context),
        _ => {}
    }
    if input != Input::Action(Action::Place) {
        let field = screen.field_mut();
        let may_be_a_slip = matches!(input, Input::Action(action) if action != Action::Back);
        field.has_dropped_move = may_be_a_slip && was_typing && !field.picker.is_typing();
    }
    match command {
        Some(command) => command.run(screen, context),
        None => Transition::Stay,
    }
}

/// The board's commands that go before a screen's own. The key that places a mark is
/// listed only if `can_place` is true.
pub fn add_main<S: BoardScreen>(table: &mut Commands<S>, screen: &S, can_place: bool) {
    add_dismiss(table, screen);
    add_turn(table, screen);
    add_cursor(table, screen, "place", can_place);
    add_cube(table, screen);
}

/// The board's commands that go after a screen's own.
pub fn add_minor<S: BoardScreen>(table: &mut Commands<S>, screen: &S) {
    let board = screen.field().notation.board;
    table
        .add(Action::Lines, "lines", |screen, _| {
            let position = screen.position().clone();
            let field = screen.field_mut();
            field.adviser.next_line(&position, field.picker.cursor());
        })
        .when(screen.has_cursor() || board.is_scored())
        .in_footer(board.is_layered() || board.is_scored())
        .harmless()
        .keeps_typing();
    if board.is_layered() {
        let has_cursor = screen.has_cursor();
        table.add_several(&[Action::NextLayer], "layer", move_cursor).when(has_cursor);
        table
            .add_several(&[Action::PreviousLayer], "layer before", move_cursor)
            .when(has_cursor)
            .in_footer(false);
    }
}

/// The command that shows or hides the value of every cell.
pub fn add_values<'a, S: BoardScreen>(
    table: &'a mut Commands<S>,
    screen: &S,
) -> &'a mut Command<S> {
    let description = if screen.field().adviser.shows_values() { "hide values" } else { "values" };
    table
        .add(Action::Values, description, |screen, _| screen.field_mut().adviser.toggle_values())
        .when(screen.has_cursor())
        .retractable()
}

/// The back key closes what is open on the board, one thing at a time, before it reaches
/// the screen's own command for that key.
pub fn add_dismiss<S: BoardScreen>(table: &mut Commands<S>, screen: &S) {
    let field = screen.field();
    table
        .add(Action::Back, "stop typing", |screen, _| screen.field_mut().picker.stop_typing())
        .when(field.picker.is_typing());
    table
        .add(Action::Back, "cancel", |screen, _| screen.field_mut().unconfirmed = None)
        .when(field.unconfirmed.is_some());
    // Any input takes a refusal away, so this has nothing more to do.
    table
        .add(Action::Back, "close message", |_, _| ())
        .when(field.refusal.is_some())
        .in_footer(false);
    table
        .add(Action::Back, "close advice", |screen, _| screen.field_mut().adviser.dismiss())
        .when(field.adviser.has_something_open())
        .in_footer(false);
    table
        .add(Action::Back, "close cube", |screen, _| screen.field_mut().is_cube_open = false)
        .when(field.is_cube_open)
        .unlisted();
}

/// The arrows turn the cube while it is open.
pub fn add_turn<S: BoardScreen>(table: &mut Commands<S>, screen: &S) {
    if screen.field().notation.board.is_layered() {
        table
            .add_several(&ARROWS, "turn", turn_cube)
            .when(screen.field().is_cube_open)
            .keeps_typing();
    }
}

/// The arrows move the cursor, and the place key does what `place` says with its cell.
pub fn add_cursor<S: BoardScreen>(
    table: &mut Commands<S>,
    screen: &S,
    place: &'static str,
    can_place: bool,
) {
    table
        .add_several(&ARROWS, "move", move_cursor)
        .when(screen.has_cursor() && !screen.field().is_cube_open)
        .harmless();
    table
        .add(Action::Place, place, |screen, context| {
            let field = screen.field_mut();
            match field.picker.take_choice(field.notation) {
                Ok(cell) => choose(screen, cell, context),
                Err(why) => screen.field_mut().refusal = Some(why),
            }
        })
        .when(screen.has_cursor())
        .succeeds_if(can_place)
        .keeps_typing();
}

pub fn add_cube<S: BoardScreen>(table: &mut Commands<S>, screen: &S) {
    if screen.field().notation.board.is_layered() {
        let is_open = screen.field().is_cube_open;
        let description = if is_open { "close cube" } else { "3D cube" };
        table
            .add(Action::Cube, description, move |screen, _| {
                screen.field_mut().is_cube_open = !is_open
            })
            .keeps_typing();
    }
}

/// The cursor follows the choice, so that a second Enter finds the cell taken.
fn choose<S: BoardScreen>(screen: &mut S, cell: Cell, context: &mut Context) {
    let must_confirm =
        mem::take(&mut screen.field_mut().has_dropped_move) || context.settings.game.confirm;
    screen.field_mut().point_at(cell);
    if screen.position().mark(cell).is_some() {
        let field = screen.field_mut();
        field.refusal = Some(IllegalMove::Taken(field.notation.cell(cell)).to_string());
    } else if must_confirm
        && screen.is_move_binding()
        && screen.position().is_legal(cell)
        && screen.field().unconfirmed != Some(cell)
    {
        screen.field_mut().unconfirmed = Some(cell);
    } else {
        screen.field_mut().unconfirmed = None;
        screen.choose(cell, context);
    }
}

fn move_cursor<S: BoardScreen>(screen: &mut S, key: Action, _: &mut Context) {
    let field = screen.field_mut();
    if let Some(cell) = field.picker.neighbour(key) {
        field.point_at(cell);
    }
}

fn turn_cube<S: BoardScreen>(screen: &mut S, arrow: Action, _: &mut Context) {
    let (across, down) = match arrow {
        Action::Left => (-3, 0),
        Action::Right => (3, 0),
        Action::Up => (0, -2),
        _ => (0, 2),
    };
    let field = screen.field_mut();
    field.cube_angle = field.cube_angle.turned(across, down);
}

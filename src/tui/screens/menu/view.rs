//! How the menu is laid out.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use super::{
    row::{Control, Row},
    state::MenuScreen,
};
use crate::{
    game::{Board, Coords, Mark, Position},
    keys::Action,
    text::{capitalised, counted, fitted, printable, tail},
    tui::{
        canvas::{Canvas, Target, below, first_shown, middle, right_of, row_of, wrap},
        context::Context,
        widgets::{board::BoardView, geometry::Geometry},
    },
};

const FORM_WIDTH: u16 = 30;
const LABEL_WIDTH: u16 = 8;
const VALUE_WIDTH: u16 = 15;
const GREETING: &str = "Welcome! Pick a game.";
/// "in a row", one word to a colour.
const LOGO: [[&str; 3]; 3] = [
    ["▀ ▄▄▄  ", " ▄▄  ", "▄ ▄▄  ▄▄  ▄   ▄"],
    ["█ █  █ ", " ▄▄█ ", "█▀   █  █ █ ▄ █"],
    ["█ █  █ ", "▀▄▄█ ", "█    ▀▄▄▀ ▀▄▀▄▀"],
];

pub fn draw(menu: &MenuScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let position = match menu.unfinished(context) {
        Some((_, game)) if menu.focus == Row::Continue => game.position().clone(),
        _ => sample(menu.form.board()),
    };
    let about = about(menu, context);
    if area.width < 2 * FORM_WIDTH {
        let rules =
            position.board().what_to_expect().map_or(position.board().rules(), String::from);
        let rest = column(menu, context, canvas, middle(area, FORM_WIDTH + 8, 30));
        canvas.prose(right_of(rest, 2), about.as_ref().unwrap_or(&rules), canvas.palette.faint);
        return;
    }
    let page = middle(area, 140, 38);
    let gap = (page.width.saturating_sub(76) / 8).max(1);
    let left = Rect { x: page.x + gap, width: FORM_WIDTH, ..page };
    // The top stays put as rows come and go, so that the form holds still under the mouse.
    column(menu, context, canvas, below(left, left.height.saturating_sub(22) / 2));
    let right = right_of(page, FORM_WIDTH + 2 * gap);
    preview(canvas, Rect { height: right.height - 1, ..right }, &position, context);
    canvas.line(
        right,
        right.height - 1,
        Line::styled(about.unwrap_or_default(), canvas.palette.faint).centered(),
    );
}

/// A word on the row in focus.
fn about(menu: &MenuScreen, context: &Context) -> Option<String> {
    match (menu.focus, menu.unfinished(context), menu.form.about(menu.focus)) {
        (Row::Continue, Some((_, game)), _) if game.ending().is_some() => {
            Some("Your friend has yet to see how it ended.".to_owned())
        }
        (Row::Continue, Some((setup, game)), _) => {
            let [x, o] = Mark::BOTH.map(|mark| setup.name(mark));
            Some(format!("{x} against {o}, after {}.", counted(game.length(), "move")))
        }
        (.., None) if menu.recent.has_damage => {
            Some("A saved game cannot be read: see History.".to_owned())
        }
        (.., None) => menu.fault.clone(),
        (.., Some(about)) => Some(about.to_owned()),
    }
}

/// A few marks, to show how a game looks.
fn sample(board: Board) -> Position {
    let centre = board.coords(board.centre());
    let mut position = Position::new(board);
    let layer = i8::from(board.is_layered());
    for step in [(0, 0, 0), (-layer, -1, 1), (-layer, -1, -1), (layer, 1, 1), (0, 1, -1)] {
        let cell = board.cell_at(centre.advance(Coords::new(step.0, step.1, step.2), 1));
        position = position.after(cell.as_slice());
    }
    position
}

/// Draws the logo, the greeting and the form, and returns the room that is left.
fn column(menu: &MenuScreen, context: &Context, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let palette = canvas.palette;
    let rows = menu.rows();
    let is_roomy = usize::from(area.height) >= rows.len() + 6;
    let form_area = if is_roomy && palette.glyphs.has_pixels() {
        let colours = [palette.mark(Mark::X), palette.text, palette.mark(Mark::O)];
        for (row, words) in (0..).zip(LOGO) {
            let words =
                words.into_iter().zip(colours).map(|(word, colour)| Span::styled(word, colour));
            canvas.line(right_of(area, 2), row, Line::from_iter(words));
        }
        canvas.line(right_of(area, 2), 3, GREETING);
        below(area, 5)
    } else {
        canvas.line(area, 0, vec![Span::styled("inarow  ", palette.accent), GREETING.into()]);
        below(area, 1 + u16::from(is_roomy))
    };

    // Where there is room, a blank line sets the buttons apart from the form.
    let mut slots: Vec<Option<usize>> = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        if is_roomy && row == Row::Join {
            slots.push(None);
        }
        slots.push(Some(index));
    }
    let focus = slots.iter().position(|slot| slot.is_some_and(|index| rows[index] == menu.focus));
    let room = usize::from(form_area.height);
    let first = first_shown(slots.len(), focus.unwrap_or(0), room);
    for (line, slot) in (0..form_area.height).zip(&slots[first..]) {
        if let Some(index) = *slot {
            form_row(menu, context, canvas, row_of(form_area, line), index, rows[index]);
        }
    }

    below(form_area, slots.len() as u16 + 1)
}

fn form_row(
    menu: &MenuScreen,
    context: &Context,
    canvas: &mut Canvas<'_>,
    area: Rect,
    index: usize,
    row: Row,
) {
    let palette = canvas.palette;
    let has_focus = row == menu.focus;
    let label_style = if has_focus { palette.accent } else { palette.text };
    let arrow_style = if has_focus { palette.accent } else { palette.faint };
    let value_style = if has_focus { palette.accent.reversed() } else { palette.text.bold() };
    let mut spans = vec![Span::styled(if has_focus { "▸ " } else { "  " }, palette.accent)];
    if row.control() == Control::Text {
        let width = usize::from(VALUE_WIDTH);
        let text = match &menu.typed {
            Some(typed) if has_focus => fitted(&(tail(&printable(typed), width - 1) + "_"), width),
            _ => format!("{:^width$}", fitted(&menu.form.value(row), width).trim_end()),
        };
        spans.extend([
            Span::styled(format!("{:1$} ", row.label(), usize::from(LABEL_WIDTH)), label_style),
            Span::styled(format!(" {} ", fitted(text.trim_end(), width)), value_style),
        ]);
        canvas.clickable(area, Target::Item(index, Some(Action::Place)));
    } else if row.control() == Control::Choice {
        let theme = capitalised(&context.remembered.choices.theme);
        let text = if row == Row::Theme { theme } else { menu.form.value(row) };
        let label_width = usize::from(LABEL_WIDTH);
        let value_width = usize::from(VALUE_WIDTH + 2);
        spans.extend([
            Span::styled(format!("{:label_width$}", row.label()), label_style),
            Span::styled("‹", arrow_style),
            Span::styled(format!("{text:^value_width$.value_width$}"), value_style),
            Span::styled("›", arrow_style),
        ]);
        let value = right_of(area, 1 + LABEL_WIDTH);
        canvas.clickable(area, Target::Item(index, None));
        canvas.clickable(value, Target::Item(index, Some(Action::Right)));
        if row == Row::Puzzle {
            canvas.clickable(
                Rect { width: 3 + VALUE_WIDTH, ..value },
                Target::Item(index, Some(Action::Place)),
            );
        }
        canvas.clickable(Rect { width: 3, ..value }, Target::Item(index, Some(Action::Left)));
    } else {
        spans.push(Span::styled(format!("[ {} ]", row.label()), value_style));
        canvas.clickable(area, Target::Item(index, Some(Action::Place)));
    }
    canvas.line(area, 0, spans);
}

/// Draws the name of the game, its board and its rules.
fn preview(canvas: &mut Canvas<'_>, area: Rect, position: &Position, context: &Context) {
    let board = position.board();
    let width = area.inner(Margin::new(1, 0)).width.min(60);
    let styled = |text: &str, style| -> Vec<Line<'_>> {
        wrap(text, width).into_iter().map(|line| Line::styled(line, style)).collect()
    };
    let outlook =
        board.what_to_expect().map(|outlook| styled(outlook, canvas.palette.accent.not_bold()));
    let rules = [styled(&board.rules(), canvas.palette.text), outlook.unwrap_or_default()].concat();
    let text_height = rules.len() as u16 + 1;
    let geometry = Geometry::fit(board, below(area, text_height).as_size());
    let gap = u16::from(area.height >= geometry.size().height + text_height + 2);
    let block = middle(area, area.width, geometry.size().height + text_height + 2 * gap);
    canvas.line(block, 0, Line::styled(board.title(), canvas.palette.text.bold()).centered());
    let board_area = Rect {
        height: block.height.saturating_sub(text_height + 2 * gap),
        ..below(block, 1 + gap)
    };
    BoardView::new(position, context.settings.display.coordinates.notation(board))
        .draw(canvas, board_area, geometry);
    for (row, line) in (board_area.height + 1 + 2 * gap..).zip(rules) {
        canvas.line(block, row, line.centered());
    }
}

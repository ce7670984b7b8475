//! How the menu is laid out.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use super::{
    Menu,
    row::{Control, Row},
};
use crate::{
    game::{Board, Mark, Position},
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

pub fn draw(menu: &Menu, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let position = match menu.unfinished(context) {
        Some((_, game)) if menu.focus == Row::Continue => game.position().clone(),
        _ if menu.focus == Row::Theme => sample(menu.form.board()),
        _ if menu.focus == Row::Puzzle => Position::new(menu.form.puzzle_board()),
        _ => Position::new(menu.form.board()),
    };
    if area.width < 2 * FORM_WIDTH {
        let rules = position.board().rules();
        return column(menu, context, canvas, middle(area, FORM_WIDTH + 8, 24), &rules);
    }
    let page = middle(area, 132, 34);
    let gap = (page.width.saturating_sub(76) / 8).max(1);
    let left = Rect { x: page.x + gap, width: FORM_WIDTH, ..page };
    // The top stays put as rows come and go, so that the form holds still under the mouse.
    column(menu, context, canvas, below(left, left.height.saturating_sub(22) / 2), "");
    preview(canvas, right_of(page, FORM_WIDTH + 2 * gap), &position);
}

/// A few marks, to show a theme's colours on.
fn sample(board: Board) -> Position {
    let cells: Vec<_> = [board.centre()]
        .into_iter()
        .chain(board.neighbours(board.centre()).step_by(2))
        .take(4)
        .collect();
    Position::new(board).after(&cells)
}

/// The logo, the greeting, the form, and a word on the row in focus.
fn column(menu: &Menu, context: &Context, canvas: &mut Canvas<'_>, area: Rect, otherwise: &str) {
    let palette = canvas.palette;
    let rows = menu.rows();
    let is_roomy = usize::from(area.height) >= rows.len() + 8;
    let form_area = if is_roomy {
        let colours = [palette.mark(Mark::X), palette.text, palette.mark(Mark::O)];
        for (row, words) in (0..).zip(LOGO) {
            let words =
                words.into_iter().zip(colours).map(|(word, colour)| Span::styled(word, colour));
            canvas.line(right_of(area, 2), row, Line::from_iter(words));
        }
        canvas.line(right_of(area, 2), 4, GREETING);
        below(area, 6)
    } else {
        canvas.line(area, 0, vec![Span::styled("inarow  ", palette.accent), GREETING.into()]);
        below(area, 1)
    };

    // Where there is room, a blank line sets the buttons apart from the form.
    let mut slots: Vec<Option<usize>> = Vec::new();
    for (index, &row) in rows.iter().enumerate() {
        let gap = (row == Row::Board && index > 0) || row == Row::Puzzle;
        slots.extend((is_roomy && gap).then_some(None));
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

    let about = match (menu.focus, menu.unfinished(context)) {
        (Row::Continue, Some((setup, game))) => {
            let [x, o] = Mark::BOTH.map(|mark| setup.name(mark));
            format!("{x} against {o}, after {}.", counted(game.length(), "move"))
        }
        (row, _) if menu.recent.has_damage && menu.form.about(row).is_empty() => {
            "A saved game cannot be read: see History.".to_owned()
        }
        (Row::Board, _) => menu.fault.clone().unwrap_or_default(),
        (row, _) => menu.form.about(row).to_owned(),
    };
    let rest = right_of(below(form_area, slots.len() as u16 + u16::from(is_roomy)), 2);
    canvas.prose(rest, if about.is_empty() { otherwise } else { &about }, palette.faint);
}

fn form_row(
    menu: &Menu,
    context: &Context,
    canvas: &mut Canvas<'_>,
    area: Rect,
    index: usize,
    row: Row,
) {
    let palette = canvas.palette;
    let has_focus = row == menu.focus;
    let (label_style, arrow_style, value_style) = match has_focus {
        true => (palette.accent, palette.accent, palette.accent.reversed()),
        false => (palette.text, palette.faint, palette.text.bold()),
    };
    let mut spans = vec![Span::styled(if has_focus { "▸ " } else { "  " }, palette.accent)];
    if row.control() == Control::Text {
        let width = usize::from(VALUE_WIDTH);
        let text = match menu.typed.as_ref().filter(|_| has_focus) {
            Some(typed) => fitted(&(tail(&printable(typed), width - 1) + "_"), width),
            None => format!("{:^width$}", fitted(&menu.form.value(row), width).trim_end()),
        };
        spans.extend([
            Span::styled(format!("{:1$} ", row.label(), usize::from(LABEL_WIDTH)), label_style),
            Span::styled(format!(" {} ", fitted(text.trim_end(), width)), value_style),
        ]);
        canvas.clickable(area, Target::Item(index, Some(Action::Place)));
    } else if row.control() == Control::Choice {
        let theme = capitalised(&context.remembered.choices.theme);
        let text = if row == Row::Theme { theme } else { menu.form.value(row) };
        let (label_width, value_width) = (usize::from(LABEL_WIDTH), usize::from(VALUE_WIDTH));
        spans.extend([
            Span::styled(format!("{:label_width$}", row.label()), label_style),
            Span::styled("‹", arrow_style),
            Span::styled(format!(" {text:^value_width$.value_width$} "), value_style),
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

/// The name of the game, its board and its rules.
fn preview(canvas: &mut Canvas<'_>, area: Rect, position: &Position) {
    let board = position.board();
    let rules = wrap(&board.rules(), area.inner(Margin::new(2, 0)).width.min(50));
    let text_height = rules.len() as u16 + 3;
    let geometry = Geometry::fit(board, below(area, text_height + 1).as_size(), false);
    let block = middle(area, area.width, geometry.size().height + text_height);
    canvas.line(block, 0, Line::styled(board.title(), canvas.palette.text.bold()).centered());
    let board_area = Rect { height: block.height.saturating_sub(text_height), ..below(block, 2) };
    BoardView::new(position).draw(canvas, board_area, geometry);
    for (row, line) in (board_area.height + 3..).zip(rules) {
        canvas.line(block, row, Line::from(line).centered());
    }
}

//! Shows the advice session's advice: on the board, and as the panel's message.

use super::{
    canvas::Canvas,
    styles::Palette,
    widgets::{
        board::{BoardView, CellNote},
        page::PanelText,
    },
};
use crate::{
    coach::{Briefing, Objection, Outlook, Standouts},
    engine::{Analysis, Value},
    game::{Board, Cell},
    keys::Action,
    session::{Advice, wording},
};

pub const THINKING: &str = "Thinking it through…";

/// If more cells than this have the same value, its note is drawn faint. On a large board, one
/// note in nearly every cell would hide the marks and the exceptions.
const MOST_ALIKE: usize = 30;

/// Marks `advice` on the board, and returns its words.
pub fn show(advice: Advice, board: &mut BoardView<'_>, canvas: &Canvas<'_>) -> PanelText {
    let palette = &canvas.palette;
    let key_hint = |action, what: &str| format!("{} {what}", canvas.keys.label(action));
    let follow_hint = key_hint(Action::Follow, "follows the line");
    let (reason, asides) = match advice {
        Advice::Thinking => return vec![(THINKING.to_owned(), palette.faint)],
        Advice::Hint(step) => {
            let mut asides = Vec::new();
            match step.cell {
                Some(cell) => {
                    board.show_play(&step.play, None, palette);
                    board.notes.insert(0, recommended(cell, palette));
                }
                None => asides.push(key_hint(Action::Hint, "tells more")),
            }
            if !step.play.is_empty() {
                asides.push(follow_hint);
            }
            (step.reason, asides)
        }
        Advice::Cell { reason, legend, has_play: true } => (reason, vec![legend, follow_hint]),
        Advice::Cell { reason, legend, has_play: false } => (reason, vec![legend]),
        Advice::Line(reason) => (reason, vec![key_hint(Action::Lines, "goes on")]),
        Advice::Walk { reason, index, length } => {
            board.show_play(&reason.play, Some(index), palette);
            let next = key_hint(Action::Follow, "goes on");
            (reason, vec![format!("Step {} of {length} · {next}", index + 1)])
        }
    };
    board.highlighted = reason.lines;
    let mut message = vec![(reason.sentence, palette.text)];
    message.extend(asides.into_iter().map(|aside| (aside, palette.faint)));
    message
}

/// Marks the few cells that differ from the rest, and returns the briefing's words.
pub fn show_briefing(
    briefing: &Briefing,
    board: &mut BoardView<'_>,
    palette: &Palette,
) -> PanelText {
    let mut message = PanelText::new();
    if let Some(reason) = &briefing.reason {
        board.highlighted = reason.lines.clone();
        message.push((reason.sentence.clone(), palette.text));
    }
    match &briefing.standouts {
        Standouts::None => {}
        Standouts::Hold(cells) => {
            board.notes.extend(cells.iter().map(|&cell| recommended(cell, palette)));
            message.push(("Every move but ◆ loses".to_owned(), palette.faint));
        }
        Standouts::Lose(cells) => {
            let note = |&cell| CellNote::new(cell, "L".to_owned(), palette.loss.not_bold());
            board.notes.extend(cells.iter().map(note));
            message.push(("L loses".to_owned(), palette.faint));
        }
    }
    message
}

/// Numbers the punishment on the board, and returns the objection with its question.
pub fn show_objection(
    objection: &Objection,
    board: &mut BoardView<'_>,
    canvas: &Canvas<'_>,
) -> PanelText {
    board.cursor = None;
    board.highlighted = objection.reason.lines.clone();
    board.show_play(&objection.punishment, Some(0), &canvas.palette);
    vec![
        (objection.reason.sentence.clone(), canvas.palette.text.bold()),
        canvas.question(wording::TAKE_IT_BACK),
    ]
}

/// Marks what is proved of each cell, and the engine's favourites if nothing is.
pub fn show_values(analysis: &Analysis, board: &mut BoardView<'_>, palette: &Palette) {
    let position = board.position;
    let values: Vec<Value> = analysis.moves.iter().map(|verdict| verdict.value).collect();
    for verdict in analysis.moves.iter().filter(|verdict| verdict.value != Value::Unknown) {
        let mut note = value_note(verdict.cell, verdict.value, position.board(), palette);
        if values.iter().filter(|&&value| value == verdict.value).count() > MOST_ALIKE {
            note.style = palette.faint;
        }
        board.notes.push(note);
    }
    if !analysis.exact {
        board.outlook = Outlook::new(position.side(), analysis.value(), Some(analysis));
    }
    if analysis.value() == Value::Unknown {
        board.notes.extend(analysis.candidates.iter().map(|best| recommended(best.cell, palette)));
    }
}

pub fn value_note(cell: Cell, value: Value, board: Board, palette: &Palette) -> CellNote {
    let text = value.symbol(board);
    match value {
        Value::Win(_) => CellNote { cell, text, short_text: "W".to_owned(), style: palette.win },
        Value::Loss(_) => {
            CellNote { cell, text, short_text: "L".to_owned(), style: palette.loss.not_bold() }
        }
        Value::Draw | Value::Unknown => CellNote::new(cell, text, palette.text),
    }
}

/// The mark on a cell that the coach recommends.
pub fn recommended(cell: Cell, palette: &Palette) -> CellNote {
    CellNote::new(cell, "◆".to_owned(), palette.accent)
}

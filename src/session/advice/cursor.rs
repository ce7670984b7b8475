//! What the coach says about the cell under the cursor.

use crate::{
    coach::{self, Reason, Voice},
    engine::{Analysis, Value},
    game::{Cell, Line, Mark, Position},
};

/// What playing `cell` would do.
pub fn describe_cell(position: &Position, analysis: &Analysis, cell: Cell, voice: Voice) -> Reason {
    let Some(verdict) = analysis.of(cell) else {
        return Reason::plain("Move to an empty cell to see what it does.");
    };
    let name = voice.cell(cell);
    let reason = coach::explain(position, verdict, analysis.exact, voice);
    let sentence = match verdict.value {
        Value::Draw => format!("{name} draws. {}", reason.sentence),
        _ => format!("{name} · {}", reason.sentence),
    };
    Reason { sentence, ..reason }
}

/// How to read the values that stand in the cells.
pub fn legend(analysis: &Analysis, voice: Voice) -> String {
    if analysis.value() == Value::Unknown {
        format!("◆ {}", coach::best_moves(analysis, voice))
    } else if voice.notation.board.is_scored() {
        "W wins · L loses · = draws".to_owned()
    } else if analysis.exact {
        "W3 wins in 3 · L2 loses in 2 · = draws".to_owned()
    } else {
        "W3 wins in at most 3 · L2 loses in at most 2".to_owned()
    }
}

/// The lines to step through at `cell`: those through it that can still be completed. On a
/// mark in a game of most lines, they are all the lines that have scored.
pub fn lines_at(position: &Position, cell: Cell) -> Vec<Line> {
    let board = position.board();
    let has_scored = position.score().is_some_and(|score| score != [0, 0]);
    if has_scored && position.mark(cell).is_some() {
        let scored_by =
            |mark| board.lines().filter(move |&line| position.need(line, mark) == Some(0));
        return Mark::BOTH.into_iter().flat_map(scored_by).collect();
    }
    let is_live = |&line: &Line| Mark::BOTH.iter().any(|&mark| position.is_live(line, mark));
    board.lines_through(cell).filter(is_live).collect()
}

/// How the line at `index` of [`lines_at`] stands.
pub fn describe_line(position: &Position, cell: Cell, index: usize, voice: Voice) -> Reason {
    let lines = lines_at(position, cell);
    let Some(&line) = lines.get(index) else {
        return Reason::plain(format!("No live line passes through {}.", voice.cell(cell)));
    };
    let state = match line.cells().find_map(|cell| position.mark(cell)) {
        Some(mark) if position.need(line, mark) == Some(0) => format!("a point for {mark}"),
        Some(mark) => {
            format!("{mark} needs {} more", position.need(line, mark).unwrap_or_default())
        }
        None => "still empty".to_owned(),
    };
    let sentence =
        format!("Line {} of {}: {}, {state}.", index + 1, lines.len(), voice.notation.line(line));
    Reason { lines: vec![line], ..Reason::plain(sentence) }
}

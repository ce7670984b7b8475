//! The coach, the hint and the lines through the cursor, for any screen on
//! which a person chooses a move.

use ratatui::style::Style;

use super::{
    context::Context,
    palette::Palette,
    widgets::{board::BoardView, page::Message},
};
use crate::{
    coach::{self, Hint, HintSteps, Reason},
    engine::{Analysis, Limits, SharedEngine, Value},
    game::{Cell, Line, Mark, Notation, Position},
    keys::{Action, Keymap},
    tasks::Task,
};

/// More cells than this with the same note are a crowd.
const CROWD: usize = 30;

pub struct Advisor {
    coach_is_on: bool,
    engine: SharedEngine,
    hint: HintSteps,
    /// Which of the lines through the cursor is lit.
    line: Option<usize>,
    analysis: Option<Analysis>,
    task: Option<Task<Analysis>>,
}

impl Advisor {
    pub fn new(notation: Notation) -> Advisor {
        let (engine, hint) = (SharedEngine::new(notation.board), HintSteps::default());
        Advisor { coach_is_on: false, engine, hint, line: None, analysis: None, task: None }
    }

    pub fn coach_is_on(&self) -> bool {
        self.coach_is_on
    }

    /// Forgets all about the old position.
    pub fn reset(&mut self) {
        self.dismiss();
        (self.analysis, self.task) = (None, None);
    }

    pub fn ask_for_hint(&mut self, position: &Position) {
        self.line = None;
        self.hint.ask(position);
    }

    pub fn toggle_coach(&mut self) {
        self.dismiss();
        self.coach_is_on = !self.coach_is_on;
    }

    /// Lights the next live line through `cursor`, and none after the last.
    pub fn next_line(&mut self, position: &Position, cursor: Cell) {
        let next = self.line.map_or(0, |line| line + 1);
        self.line = Some(next).filter(|&next| next < live_lines(position, cursor).len().max(1));
    }

    /// Whether the engine's values have been asked for.
    pub fn is_wanted(&self, position: &Position) -> bool {
        self.coach_is_on || self.hint.step(position).is_some()
    }

    /// A hint stays up while the cursor goes to look, unless it hides the coach.
    pub fn cursor_moved(&mut self) {
        self.line = None;
        if self.coach_is_on {
            self.hint.close();
        }
    }

    /// Closes the hint and the lit line, and says whether either was open.
    pub fn dismiss(&mut self) -> bool {
        self.line.take().is_some() | self.hint.close()
    }

    /// Starts the analysis of `position` once it is wanted, and takes it in once it is done.
    pub fn keep_up(&mut self, position: &Position, context: &Context) {
        if let Some(task) = &self.task {
            self.analysis = self.analysis.take().or_else(|| task.take());
        } else if self.is_wanted(position) {
            let (position, engine) = (position.clone(), self.engine.clone());
            self.task = Some(context.workers().spawn(move |cancel| {
                engine.with(|engine| engine.analyse(&position, None, &Limits::usual(cancel)).ok())
            }));
        }
    }

    /// Marks up `board`, and returns what there is to say about it.
    pub fn advise(
        &self,
        board: &mut BoardView<'_>,
        palette: &Palette,
        keys: &Keymap,
    ) -> Option<Message> {
        let (position, cursor) = (board.position, board.cursor?);
        let analysis = self.analysis.as_ref();
        if let Some(analysis) = analysis.filter(|_| self.coach_is_on) {
            let known = analysis.moves.iter().filter(|verdict| verdict.value != Value::Unknown);
            board.notes = known.map(|verdict| note(verdict.cell, verdict.value, palette)).collect();
            fade_crowds(&mut board.notes, palette);
            let opinion = analysis.best.filter(|_| analysis.value() == Value::Unknown);
            board.notes.extend(opinion.map(|cell| (cell, "◆".to_owned(), palette.accent)));
        }

        let more = |action, what| format!("{} {what}", keys.label(action));
        let (reason, aside) = match (self.line, analysis) {
            (Some(index), _) => {
                (describe_line(position, cursor, index), more(Action::Lines, "goes on"))
            }
            (None, None) => {
                return self
                    .task
                    .as_ref()
                    .map(|_| vec![("Thinking it through…".to_owned(), palette.faint)]);
            }
            (None, Some(analysis)) if self.hint.step(position).is_some() => {
                let step = self.hint.step(position)?;
                let hint = Hint::new(position, analysis)?;
                let is_last = step + 1 == Hint::STEPS;
                if is_last && !self.coach_is_on {
                    board.notes.push((hint.cell, "◆".to_owned(), palette.accent));
                }
                let aside = if is_last { String::new() } else { more(Action::Hint, "tells more") };
                (hint.steps[step].clone(), aside)
            }
            (None, Some(analysis)) if self.coach_is_on => {
                (describe_cell(position, analysis, cursor), legend(analysis))
            }
            (None, Some(_)) => return None,
        };
        board.lit = reason.lines;
        Some(vec![(reason.sentence, palette.text), (aside, palette.faint)])
    }
}

/// A value as it stands in a cell.
pub fn note(cell: Cell, value: Value, palette: &Palette) -> (Cell, String, Style) {
    let style = match value {
        Value::Win(_) => palette.win,
        Value::Loss(_) => palette.loss.not_bold(),
        _ => palette.text,
    };
    (cell, value.symbol(), style)
}

/// On a large board, one note in nearly every cell would hide the marks and the exceptions.
fn fade_crowds(notes: &mut [(Cell, String, Style)], palette: &Palette) {
    let mut texts: Vec<String> = notes.iter().map(|(_, text, _)| text.clone()).collect();
    texts.sort_unstable();
    for crowd in texts.chunk_by(|a, b| a == b).filter(|alike| alike.len() > CROWD) {
        let alike = notes.iter_mut().filter(|(_, text, _)| *text == crowd[0]);
        alike.for_each(|(.., style)| *style = palette.faint);
    }
}

fn legend(analysis: &Analysis) -> String {
    let rest = if analysis.exact { "= draws" } else { "◆ the engine's opinion" };
    format!("W3 wins in 3 · L2 loses in 2 · {rest}")
}

fn describe_cell(position: &Position, analysis: &Analysis, cell: Cell) -> Reason {
    let name = position.board().cell_name(cell);
    let Some(verdict) = analysis.of(cell) else {
        return Reason {
            sentence: "Move to an empty cell to see what it does.".to_owned(),
            lines: Vec::new(),
        };
    };
    let reason = coach::explain(position, verdict, analysis.exact);
    let sentence = match verdict.value {
        Value::Draw | Value::Unknown => format!("{name} {}. {}", verdict.value, reason.sentence),
        _ => format!("{name} · {}", reason.sentence),
    };
    Reason { sentence, ..reason }
}

fn live_lines(position: &Position, cell: Cell) -> Vec<Line> {
    let is_live = |&line: &Line| Mark::BOTH.iter().any(|&mark| position.is_live(line, mark));
    position.board().lines_through(cell).filter(is_live).collect()
}

fn describe_line(position: &Position, cell: Cell, index: usize) -> Reason {
    let (board, lines) = (position.board(), live_lines(position, cell));
    let Some(&line) = lines.get(index) else {
        return Reason {
            sentence: format!("No live line passes through {}.", board.cell_name(cell)),
            lines,
        };
    };
    let state = match line.cells().find_map(|cell| position.mark(cell)) {
        Some(mark) => {
            format!("{mark} needs {} more", position.need(line, mark).unwrap_or_default())
        }
        None => "still empty".to_owned(),
    };
    let sentence =
        format!("Line {} of {}: {}, {state}.", index + 1, lines.len(), board.line_name(line));
    Reason { sentence, lines: vec![line] }
}

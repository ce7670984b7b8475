//! The coach, the hint, a line of play and the lines through the cursor, for any
//! screen on which a person chooses a move.

use ratatui::style::Style;

use super::{
    context::Context,
    palette::Palette,
    widgets::{board::BoardView, page::Message},
};
use crate::{
    coach::{self, Hint, HintSteps, Outlook, Reason, Voice},
    engine::{Analysis, Limits, SharedEngine, Value},
    game::{Board, Cell, Line, Mark, Notation, Position},
    keys::{Action, Keymap},
    tasks::Task,
};

/// More cells than this with the same note are a crowd.
const CROWD: usize = 30;

pub struct Advisor {
    notation: Notation,
    coach_is_on: bool,
    engine: SharedEngine,
    hint: HintSteps,
    /// Which of the lines through the cursor is lit.
    line: Option<usize>,
    /// The comments on a line of play, and the one on show.
    walk: Option<(Vec<Reason>, usize)>,
    /// An analysis means nothing without its position, so the two are kept together.
    known: Option<(Position, Analysis)>,
    task: Option<Task<(Position, Analysis)>>,
}

impl Advisor {
    pub fn new(notation: Notation) -> Advisor {
        let (engine, hint) = (SharedEngine::new(notation.board), HintSteps::default());
        Advisor {
            notation,
            coach_is_on: false,
            engine,
            hint,
            line: None,
            walk: None,
            known: None,
            task: None,
        }
    }

    pub fn coach_is_on(&self) -> bool {
        self.coach_is_on
    }

    /// Forgets all about the old position.
    pub fn reset(&mut self) {
        self.dismiss();
        (self.known, self.task) = (None, None);
    }

    pub fn ask_for_hint(&mut self, position: &Position) {
        (self.line, self.walk) = (None, None);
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

    /// Steps along the line of play on show, or else begins on `play`.
    pub fn follow(&mut self, position: &Position, play: &[Cell], voice: Voice) {
        let walk = self.walk.take().map(|(steps, step)| (steps, step + 1));
        let walk = walk.unwrap_or_else(|| (coach::walk(position, play, voice), 0));
        self.walk = Some(walk).filter(|(steps, step)| *step < steps.len());
    }

    /// The line of play behind what is being said about `cursor`.
    pub fn play_at(&self, position: &Position, cursor: Cell) -> Vec<Cell> {
        let Some(analysis) = self.analysis_of(position) else { return Vec::new() };
        let cell = match self.hint.step(position) {
            Some(step) => analysis.best.filter(|_| step + 1 == Hint::STEPS),
            None => self.coach_is_on.then_some(cursor),
        };
        cell.map(|cell| analysis.line_after(cell)).filter(|play| play.len() > 1).unwrap_or_default()
    }

    /// The person who asks is the one to move.
    pub fn voice(&self, position: &Position) -> Voice {
        Voice { notation: self.notation, you: Some(position.side()) }
    }

    /// Whether the engine's values have been asked for.
    pub fn is_wanted(&self, position: &Position) -> bool {
        self.coach_is_on || self.hint.step(position).is_some()
    }

    /// A hint stays up while the cursor goes to look, unless it hides the coach.
    pub fn cursor_moved(&mut self) {
        (self.line, self.walk) = (None, None);
        if self.coach_is_on {
            self.hint.close();
        }
    }

    /// Closes whatever is open, and says whether anything was.
    pub fn dismiss(&mut self) -> bool {
        self.line.take().is_some() | self.walk.take().is_some() | self.hint.close()
    }

    /// Starts the analysis of `position` once it is wanted, and takes it in once it is done.
    pub fn keep_up(&mut self, position: &Position, context: &Context) {
        if let Some(task) = &self.task {
            self.known = self.known.take().or_else(|| task.take());
        } else if self.is_wanted(position) {
            let (position, engine) = (position.clone(), self.engine.clone());
            self.task = Some(context.workers().spawn(move |cancel| {
                let analysis =
                    engine.with(|engine| engine.analyse(&position, None, &Limits::usual(cancel)));
                Some((position, analysis.ok()?))
            }));
        }
    }

    /// For a screen that has an engine of its own.
    pub fn adopt(&mut self, position: &Position, analysis: Option<&Analysis>) {
        if self.analysis_of(position) != analysis {
            self.known = analysis.map(|analysis| (position.clone(), analysis.clone()));
        }
    }

    fn analysis_of(&self, position: &Position) -> Option<&Analysis> {
        self.known.as_ref().filter(|(known, _)| known == position).map(|(_, analysis)| analysis)
    }

    /// Marks up `board`, and returns what there is to say about it.
    pub fn advise(
        &self,
        board: &mut BoardView<'_>,
        palette: &Palette,
        keys: &Keymap,
    ) -> Option<Message> {
        let more = |action, what: &str| format!("{} {what}", keys.label(action));
        let (position, voice) = (board.position, self.voice(board.position));
        if let Some((steps, step)) = &self.walk {
            let Reason { sentence, lines, play } = steps[*step].clone();
            board.show_play(&play, Some(*step), palette);
            board.lit = lines;
            let aside = format!(
                "Step {} of {} · {}",
                step + 1,
                steps.len(),
                more(Action::Follow, "goes on")
            );
            return Some(vec![(sentence, palette.text), (aside, palette.faint)]);
        }
        // Scored lines can be stepped through once the board is full.
        let cursor = board.cursor.or(board.last.filter(|_| self.line.is_some()))?;
        if let Some(analysis) = self.analysis_of(position).filter(|_| self.coach_is_on) {
            annotate(board, analysis, palette);
        }
        let play = self.play_at(position, cursor);
        let follows =
            if play.is_empty() { String::new() } else { more(Action::Follow, "follows the line") };
        let (reason, asides) =
            match (self.line, self.analysis_of(position), self.hint.step(position)) {
                (Some(index), ..) => (
                    describe_line(position, cursor, index, voice),
                    vec![more(Action::Lines, "goes on")],
                ),
                (None, None, _) => {
                    return self
                        .task
                        .as_ref()
                        .map(|_| vec![("Thinking it through…".to_owned(), palette.faint)]);
                }
                (None, Some(analysis), Some(step)) => {
                    let hint = Hint::new(position, analysis, voice)?;
                    if step + 1 == Hint::STEPS {
                        board.show_play(&play, None, palette);
                        board.notes.insert(0, (hint.cell, "◆".to_owned(), palette.accent));
                    }
                    let aside = if step + 1 == Hint::STEPS {
                        follows
                    } else {
                        more(Action::Hint, "tells more")
                    };
                    (hint.steps[step].clone(), vec![aside])
                }
                (None, Some(analysis), None) if self.coach_is_on => (
                    describe_cell(position, analysis, cursor, voice),
                    vec![legend(analysis, voice), follows],
                ),
                (None, Some(_), None) => return None,
            };
        board.lit = reason.lines;
        let asides = asides.into_iter().map(|aside| (aside, palette.faint));
        Some([(reason.sentence, palette.text)].into_iter().chain(asides).collect())
    }
}

/// A value as it stands in a cell.
pub fn note(cell: Cell, value: Value, board: Board, palette: &Palette) -> (Cell, String, Style) {
    let style = match value {
        Value::Win(_) => palette.win,
        Value::Loss(_) => palette.loss.not_bold(),
        _ => palette.text,
    };
    (cell, value.symbol(board), style)
}

/// What is proved of each cell, and the engine's favourites where nothing is.
fn annotate(board: &mut BoardView<'_>, analysis: &Analysis, palette: &Palette) {
    let known = analysis.moves.iter().filter(|verdict| verdict.value != Value::Unknown);
    board.notes = known
        .map(|verdict| note(verdict.cell, verdict.value, board.position.board(), palette))
        .collect();
    // On a large board, one note in nearly every cell would hide the marks and the exceptions.
    let mut texts: Vec<String> = board.notes.iter().map(|(_, text, _)| text.clone()).collect();
    texts.sort_unstable();
    for crowd in texts.chunk_by(|a, b| a == b).filter(|alike| alike.len() > CROWD) {
        let alike = board.notes.iter_mut().filter(|(_, text, _)| *text == crowd[0]);
        alike.for_each(|(.., style)| *style = palette.faint);
    }
    if !analysis.exact {
        board.outlook = Outlook::new(board.position.side(), analysis.value(), Some(analysis));
    }
    if analysis.value() == Value::Unknown {
        board
            .notes
            .extend(analysis.candidates.iter().map(|it| (it.cell, "◆".to_owned(), palette.accent)));
    }
}

fn legend(analysis: &Analysis, voice: Voice) -> String {
    match analysis.value() {
        Value::Unknown => format!("◆ {}", coach::best_moves(analysis, voice)),
        _ if voice.notation.board.is_scored() => "W wins · L loses · = draws".to_owned(),
        _ if analysis.exact => "W3 wins in 3 · L2 loses in 2 · = draws".to_owned(),
        _ => "W3 wins in at most 3 · L2 loses in at most 2".to_owned(),
    }
}

fn describe_cell(position: &Position, analysis: &Analysis, cell: Cell, voice: Voice) -> Reason {
    let Some(verdict) = analysis.of(cell) else {
        return Reason::plain("Move to an empty cell to see what it does.");
    };
    let (name, reason) =
        (voice.cell(cell), coach::explain(position, verdict, analysis.exact, voice));
    let sentence = match verdict.value {
        Value::Draw => format!("{name} draws. {}", reason.sentence),
        _ => format!("{name} · {}", reason.sentence),
    };
    Reason { sentence, ..reason }
}

/// The live lines through `cell`. On a mark in a game of most lines, all that have scored.
fn live_lines(position: &Position, cell: Cell) -> Vec<Line> {
    if position.score().is_some_and(|score| score != [0, 0]) && position.mark(cell).is_some() {
        let of = |mark| {
            position.board().lines().filter(move |&line| position.need(line, mark) == Some(0))
        };
        return Mark::BOTH.into_iter().flat_map(of).collect();
    }
    let is_live = |&line: &Line| Mark::BOTH.iter().any(|&mark| position.is_live(line, mark));
    position.board().lines_through(cell).filter(is_live).collect()
}

fn describe_line(position: &Position, cell: Cell, index: usize, voice: Voice) -> Reason {
    let lines = live_lines(position, cell);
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

//! The board as a person works it, on any screen: the cursor, typed moves, the
//! coach, the cube in perspective, and the brief animation of a move.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use super::{
    advice,
    canvas::Canvas,
    context::Context,
    input::Typing,
    picker::CellPicker,
    widgets::{
        board::{BoardView, CellNote},
        cube::Angle,
        page::{CubeRoom, PanelText},
    },
};
use crate::{
    game::{Board, Cell, Game, Mark, Notation, Position},
    keys::Action,
    session::{Adviser, wording},
};

/// How long a mark takes to be drawn.
const PLACING: Duration = Duration::from_millis(120);
/// How long the stroke through a win takes after that.
const STRIKING: Duration = Duration::from_millis(360);
const FRAME: Duration = Duration::from_millis(20);

pub struct Playfield {
    pub notation: Notation,
    pub adviser: Adviser,
    pub picker: CellPicker,
    /// The cell that has been chosen once, where moves are confirmed by choosing twice.
    pub unconfirmed: Option<Cell>,
    /// Whether the last key threw a half-typed move away. It may have been a slip of the finger,
    /// so a move that follows at once has to be confirmed.
    pub has_dropped_move: bool,
    /// Whether the values were on show before the last action.
    pub had_values: bool,
    /// Why the last input did nothing.
    pub refusal: Option<String>,
    /// Whether a win across layers brings up the cube in perspective.
    pub shows_wins_on_cube: bool,
    pub cube_angle: Angle,
    /// Whether the cube has been brought up, so that the arrows turn it.
    pub is_cube_open: bool,
    shown: Option<Position>,
    /// When the last mark began to be drawn, until its animation is over.
    animation_began: Option<Instant>,
}

impl Playfield {
    pub fn new(board: Board, context: &Context) -> Playfield {
        let notation = context.notation(board);
        Playfield {
            notation,
            adviser: Adviser::new(notation, context.workers()),
            picker: CellPicker::new(board),
            unconfirmed: None,
            has_dropped_move: false,
            had_values: false,
            refusal: None,
            shows_wins_on_cube: true,
            cube_angle: Angle::USUAL,
            is_cube_open: false,
            shown: None,
            animation_began: None,
        }
    }

    /// Makes ready for the next game on the same board.
    pub fn restart(&mut self) {
        self.picker = CellPicker::new(self.notation.board);
        self.is_cube_open = false;
    }

    /// Makes ready for a position that was set, and not played up to.
    pub fn start_at(&mut self, game: &Game) {
        self.picker = CellPicker::for_exercise(game);
        self.is_cube_open = false;
    }

    /// Shows why something was refused, if it was.
    pub fn report(&mut self, result: Result<(), impl Display>) {
        self.refusal = result.err().map(|refusal| refusal.to_string());
    }

    pub fn point_at(&mut self, cell: Cell) {
        if cell != self.picker.cursor() {
            self.adviser.cursor_moved();
            self.unconfirmed = None;
        }
        self.picker.point_at(cell);
    }

    /// Steps along the line of play behind the hint or the coach's remark.
    pub fn follow_advice(&mut self, position: &Position) {
        let play = self.adviser.play_at(position, self.picker.cursor());
        self.adviser.walk(position, &play, self.adviser.voice(position));
    }

    /// Keeps up with the position on show, with the settings and with the time.
    pub fn poll(&mut self, position: &Position, context: &Context) {
        self.notation = context.notation(self.notation.board);
        self.adviser.set_notation(self.notation);
        if self.shown.as_ref() != Some(position) {
            self.change_position(position, context);
        }
        self.adviser.poll();
        let length = if position.outcome().is_some() { PLACING + STRIKING } else { PLACING };
        if self.animation_began.is_some_and(|began| context.now >= began + length) {
            self.animation_began = None;
            self.is_cube_open |= self.shows_wins_on_cube && position.is_won_across_layers();
        }
    }

    fn change_position(&mut self, position: &Position, context: &Context) {
        let old = self.shown.replace(position.clone());
        // The cube that a win brought up goes with the win.
        if old.as_ref().is_some_and(Position::is_won_across_layers) {
            self.is_cube_open = false;
        }
        let is_a_move = old.is_some_and(|old| old.ply() + 1 == position.ply());
        // A change that is not animated is treated as an animation that has just finished.
        self.animation_began = Some(if is_a_move && context.settings.display.animation {
            context.now
        } else {
            context.now.checked_sub(PLACING + STRIKING).unwrap_or(context.now)
        });
        self.adviser.position_changed();
        self.unconfirmed = None;
        self.refusal = None;
    }

    /// When the next frame of an animation is due.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.animation_began.and(Some(now + FRAME))
    }

    /// The board of `game`, and what the coach has to say about it.
    pub fn view<'a>(
        &self,
        game: &'a Game,
        has_cursor: bool,
        canvas: &Canvas<'_>,
        now: Instant,
    ) -> (BoardView<'a>, Option<PanelText>) {
        let age = self
            .animation_began
            .map_or(Duration::MAX, |began| now.saturating_duration_since(began));
        let mut board = BoardView {
            cursor: has_cursor.then(|| self.picker.cursor()),
            last: game.last_move(),
            mark_progress: age.div_duration_f32(PLACING).min(1.0),
            stroke_progress: age.saturating_sub(PLACING).div_duration_f32(STRIKING).min(1.0),
            ..BoardView::new(game.position(), self.notation)
        };
        if let Some(cell) = self.unconfirmed {
            board.notes.push(CellNote::new(cell, "?".to_owned(), canvas.palette.accent));
        }
        if self.refusal.is_some()
            && let Some(foul) = game.position().foul(self.picker.cursor(), game.position().side())
        {
            board.highlighted = foul.lines;
            return (board, None);
        }
        let Some(advice) = self.adviser.advice(game, board.cursor) else { return (board, None) };
        if let Some(analysis) = self.adviser.values(game.position()) {
            advice::show_values(analysis, &mut board, &canvas.palette);
        }
        let message = advice::show(advice, &mut board, canvas);
        (board, Some(message))
    }

    /// The move being typed or waiting to be confirmed, or else why the last input did nothing.
    pub fn prompt(&self, canvas: &Canvas<'_>) -> Option<PanelText> {
        let question = self.unconfirmed.map(|cell| {
            let key = canvas.keys.label(Action::Place);
            let question = wording::before_move(cell, self.notation);
            (format!("{question} {key} or a click confirms."), canvas.palette.accent)
        });
        let refusal = self.refusal.as_ref().map(|why| (format!("{why}."), canvas.palette.loss));
        self.picker.prompt(canvas).or(question).or(refusal).map(|paragraph| vec![paragraph])
    }

    pub fn cube(&self) -> (Angle, CubeRoom) {
        (self.cube_angle, if self.is_cube_open { CubeRoom::Wanted } else { CubeRoom::IfSpare })
    }

    pub fn typing(&self) -> Typing {
        self.picker.typing()
    }

    /// What the help says of any board.
    pub fn guide(&self) -> String {
        let board = self.notation.board;
        let typed = self.notation.move_format();
        let signs =
            if board.rule().restricts(Mark::X) { " × or # marks a forbidden point." } else { "" };
        format!(
            "{}{signs} Place a mark with the keys or a click, or type {typed}. A dot, brackets or ▲ show \
             the last move, and a tint or a stroke shows a line in question.",
            board.rules()
        )
    }
}

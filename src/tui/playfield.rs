//! The board as a person works it, on any screen: the cursor, typed moves, the
//! coach, the cube in perspective, and the brief animation of a move.

use std::time::{Duration, Instant};

use super::{
    advisor::Advisor,
    canvas::Canvas,
    context::Context,
    picker::CellPicker,
    screens::{Input, Typing},
    widgets::{
        board::BoardView,
        cube::Angle,
        footer::Offer,
        page::{CubeRoom, Message},
    },
};
use crate::{
    game::{Board, Cell, Game, Notation, Position},
    keys::Action,
};

/// How long a mark takes to be drawn, and then the stroke through a win.
const PLACING: Duration = Duration::from_millis(120);
const STRIKING: Duration = Duration::from_millis(360);
const FRAME: Duration = Duration::from_millis(20);

pub struct Playfield {
    pub notation: Notation,
    pub advisor: Advisor,
    picker: CellPicker,
    /// Why the last input did nothing.
    pub refusal: Option<String>,
    /// Whether a win across layers does so.
    pub brings_up_cube: bool,
    angle: Angle,
    /// Whether the cube has been brought up, so that the arrows turn it.
    is_turning: bool,
    /// The position on show, and when its last mark began to be drawn.
    shown: Option<(Position, Option<Instant>)>,
}

/// What became of an input.
pub enum Handled {
    Chosen(Cell),
    Consumed,
    Passed,
}

impl Playfield {
    pub fn new(board: Board, context: &Context) -> Playfield {
        let notation = context.settings.display.coordinates.notation(board);
        Playfield {
            notation,
            advisor: Advisor::new(notation),
            picker: CellPicker::new(board),
            refusal: None,
            brings_up_cube: true,
            angle: Angle::USUAL,
            is_turning: false,
            shown: None,
        }
    }

    /// For the next game on the same board.
    pub fn restart(&mut self) {
        (self.picker, self.is_turning) = (CellPicker::new(self.notation.board), false);
    }

    /// For a position that was set, and not played up to.
    pub fn start_at(&mut self, position: &Position) {
        (self.picker, self.is_turning) = (CellPicker::on_a_free_cell(position), false);
    }

    /// A cell can be chosen only if the position `is_open`.
    pub fn handle(&mut self, input: Input, position: &Position, is_open: bool) -> Handled {
        self.refusal = None;
        let is_typing = self.picker.is_typing();
        match input {
            Input::Drag(across, down) => self.angle = self.angle.turned(across, 2 * down),
            Input::Action(Action::Cube) if position.board().is_layered() => self.is_turning ^= true,
            Input::Action(Action::Left) if self.is_turning => self.angle = self.angle.turned(-3, 0),
            Input::Action(Action::Right) if self.is_turning => self.angle = self.angle.turned(3, 0),
            Input::Action(Action::Up) if self.is_turning => self.angle = self.angle.turned(0, -2),
            Input::Action(Action::Down) if self.is_turning => self.angle = self.angle.turned(0, 2),
            Input::Action(Action::Back) if !is_typing => {
                if !self.advisor.dismiss() && !std::mem::take(&mut self.is_turning) {
                    return Handled::Passed;
                }
            }
            Input::Action(Action::Lines) if is_open || position.board().is_scored() => {
                self.advisor.next_line(position, self.picker.cursor())
            }
            _ if !is_open => return Handled::Passed,
            Input::Action(Action::Follow) if self.advisor.is_wanted(position) => {
                let play = self.advisor.play_at(position, self.picker.cursor());
                self.advisor.follow(position, &play, self.advisor.voice(position));
            }
            _ => return self.pick(input, position),
        }
        Handled::Consumed
    }

    fn pick(&mut self, input: Input, position: &Position) -> Handled {
        let cursor = self.picker.cursor();
        let picked = self.picker.handle(input);
        if self.picker.cursor() != cursor {
            self.advisor.cursor_moved();
        }
        match picked {
            Ok(Handled::Chosen(cell)) if position.mark(cell).is_some() => {
                self.refusal = Some(format!("{} is taken", self.notation.cell(cell)));
            }
            Ok(handled) => return handled,
            Err(refusal) => self.refusal = Some(refusal),
        }
        Handled::Consumed
    }

    /// Keeps up with the position on show, and with the time.
    pub fn follow(&mut self, position: &Position, context: &Context) {
        let old = self.shown.as_ref().map(|(shown, _)| shown);
        if old != Some(position) {
            let is_a_move = old.is_some_and(|old| old.ply() + 1 == position.ply());
            // The cube that a win brought up goes with the win.
            self.is_turning &= !old.is_some_and(is_won_across_layers);
            let began = if is_a_move && context.settings.display.animation {
                context.now
            } else {
                context.now.checked_sub(PLACING + STRIKING).unwrap_or(context.now)
            };
            self.shown = Some((position.clone(), Some(began)));
            self.advisor.reset();
            self.refusal = None;
        }
        let length = if position.outcome().is_some() { PLACING + STRIKING } else { PLACING };
        let began = self.shown.as_mut().map(|(_, began)| began);
        if began.and_then(|began| began.take_if(|began| context.now >= *began + length)).is_some() {
            self.is_turning |= self.brings_up_cube && is_won_across_layers(position);
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.began().and(Some(now + FRAME))
    }

    fn began(&self) -> Option<Instant> {
        self.shown.as_ref().and_then(|&(_, began)| began)
    }

    /// The board of `game`, and what the coach or the prompt has to say about it.
    pub fn view<'a>(
        &self,
        game: &'a Game,
        is_open: bool,
        canvas: &Canvas<'_>,
        now: Instant,
    ) -> (BoardView<'a>, Option<Message>) {
        let age = self.began().map_or(Duration::MAX, |began| now.saturating_duration_since(began));
        let mut board = BoardView {
            cursor: is_open.then(|| self.picker.cursor()),
            last: game.last_move(),
            placed: age.div_duration_f32(PLACING).min(1.0),
            struck: age.saturating_sub(PLACING).div_duration_f32(STRIKING).min(1.0),
            ..BoardView::new(game.position(), self.notation)
        };
        let advice = self.advisor.advise(&mut board, &canvas.palette, canvas.keys);
        (board, advice)
    }

    /// The move being typed, or else why the last input did nothing.
    pub fn prompt(&self, canvas: &Canvas<'_>) -> Option<Message> {
        let refusal = self.refusal.as_ref().map(|why| (format!("{why}."), canvas.palette.loss));
        self.picker.prompt(canvas).or(refusal).map(|paragraph| vec![paragraph])
    }

    pub fn cube(&self) -> (Angle, CubeRoom) {
        (self.angle, if self.is_turning { CubeRoom::Wanted } else { CubeRoom::IfSpare })
    }

    pub fn typing(&self) -> Typing {
        self.picker.typing()
    }

    /// The keys that come before a screen's own, and those that come after.
    pub fn offers(&self, is_open: bool, can_place: bool) -> [Vec<(bool, Offer)>; 2] {
        let mut first = vec![
            (is_open && !self.is_turning, Offer::arrows("move")),
            (can_place, Offer::new(Action::Place, "place")),
        ];
        let mut last = vec![(self.notation.board.is_scored(), Offer::new(Action::Lines, "lines"))];
        if self.notation.board.is_layered() {
            first.insert(0, (self.is_turning, Offer::arrows("turn")));
            first.push((
                true,
                Offer::new(Action::Cube, if self.is_turning { "close cube" } else { "3D cube" }),
            ));
            last = vec![
                (is_open || self.notation.board.is_scored(), Offer::new(Action::Lines, "lines")),
                (is_open, Offer::new(Action::NextLayer, "layer")),
            ];
        }
        last.push((
            is_open && self.notation.is_by_letter(),
            Offer::new(Action::Prompt, "type a move"),
        ));
        [first, last]
    }

    /// What the help says of any board.
    pub fn guide(&self) -> String {
        let board = self.notation.board;
        let typed = match self.notation.is_by_letter() {
            true => format!("a colon and its name, such as {}", self.notation.cell(board.centre())),
            false => board.notation(),
        };
        format!(
            "{} Place a mark with the keys or a click, or type {typed}. A dot or ( ) shows the \
             last move, and » « a line in question.",
            board.rules()
        )
    }
}

fn is_won_across_layers(position: &Position) -> bool {
    position.winning_lines().iter().any(|line| line.direction().layer != 0)
}

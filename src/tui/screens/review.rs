//! A game, move by move, with what each move changed.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Input, Play, Screen, Step};
use crate::{
    coach::{self, Remark},
    engine::Value,
    game::{Cell, Game, Mark},
    keys::Action,
    referee::Kickoff,
    setup::Setup,
    tasks::Task,
    tui::{
        advisor::note,
        canvas::{Canvas, first_shown},
        context::Context,
        palette::Palette,
        widgets::{
            board::BoardView,
            cube::Angle,
            footer::Offer,
            page::{BoardPage, CubeRoom, Message},
            panel::{MoveList, Panel, Player},
        },
    },
};

pub struct Review {
    setup: Setup,
    /// Its cursor is after the move on show.
    game: Game,
    moves: Vec<Cell>,
    /// The remarks found so far. They come from the last move backwards.
    remarks: Vec<Option<Remark>>,
    task: Task<(usize, Remark)>,
    /// The move on show.
    ply: usize,
    /// The move before which a turning point is being waited for.
    seeking: Option<usize>,
    has_stepped: bool,
}

impl Review {
    /// `game` has at least one move.
    pub fn new(setup: Setup, game: Game, context: &Context) -> Review {
        let (copy, moves) = (game.clone(), game.moves());
        let task = context.workers().stream(move |reporter| {
            let _ =
                coach::review(&copy, &reporter.cancel, |ply, remark| reporter.send((ply, remark)));
        });
        let (remarks, ply) = (vec![None; moves.len()], moves.len() - 1);
        Review { setup, game, moves, remarks, task, ply, seeking: None, has_stepped: false }
    }

    fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.moves.len() - 1);
        while self.game.length() > self.ply + 1 && self.game.back() {}
        while self.game.length() <= self.ply && self.game.forward() {}
        self.seeking = None;
        self.has_stepped = true;
    }

    /// Goes back to the nearest turning point, round the start if need be. The
    /// last one of a game is the move that lost it or let the win go.
    fn seek(&mut self) {
        let Some(before) = self.seeking else { return };
        let mut plies = (0..before).rev().chain((before..self.moves.len()).rev());
        let stop =
            plies.find(|&ply| self.remarks[ply].as_ref().is_none_or(Remark::is_turning_point));
        if let Some(ply) = stop.filter(|&ply| self.remarks[ply].is_some()) {
            self.go_to(ply);
        }
    }

    /// Who could force a win after each move.
    fn strip(&self, palette: &Palette, width: u16) -> Line<'static> {
        let room = usize::from(width).saturating_sub(12);
        let shown = self
            .remarks
            .iter()
            .enumerate()
            .skip(first_shown(self.moves.len(), self.ply, room))
            .take(room);
        let spans = shown.flat_map(|(ply, remark)| {
            let symbol = match remark.as_ref().map(|remark| (remark.leader(), remark.after)) {
                Some((Some(mark), _)) => Span::styled(mark.to_string(), palette.mark(mark)),
                Some((None, value)) => Span::styled(value.symbol(), palette.faint),
                None => Span::styled("·", palette.faint),
            };
            let bracket =
                |side| Span::styled(if ply == self.ply { side } else { "" }, palette.accent);
            [bracket("["), symbol, bracket("]")]
        });
        std::iter::once(Span::raw("Winning: ")).chain(spans).collect()
    }

    fn message(&self, palette: &Palette) -> Message {
        let board = self.setup.board;
        let played = format!(
            "{} plays {}.",
            !self.game.position().side(),
            board.cell_name(self.moves[self.ply])
        );
        let is_done = self.remarks.iter().all(Option::is_some);
        match &self.remarks[self.ply] {
            _ if self.seeking.is_some() && is_done => {
                vec![("No move is known to have changed the outcome.".to_owned(), palette.text)]
            }
            Some(remark) if self.seeking.is_none() => {
                let style =
                    if remark.is_turning_point() { palette.text.bold() } else { palette.text };
                let better =
                    board.cell_names(remark.better.iter().map(|&(cell, _)| cell)).join(" ");
                let aside = match remark.after {
                    _ if !better.is_empty() => (format!("Better: {better}"), palette.win),
                    Value::Draw => ("Best play draws from here.".to_owned(), palette.faint),
                    _ => Default::default(),
                };
                vec![(format!("{played} {}", remark.reason.sentence), style), aside]
            }
            _ => vec![(format!("{played} Thinking it through…"), palette.faint)],
        }
    }
}

impl Screen for Review {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        match input {
            Input::Action(Action::Left | Action::Up | Action::Undo) => {
                self.go_to(self.ply.saturating_sub(1))
            }
            Input::Action(Action::Right | Action::Down | Action::Redo) => self.go_to(self.ply + 1),
            Input::Item(ply, _) => self.go_to(ply),
            Input::Action(Action::Mistake) => {
                self.seeking = Some(self.ply + usize::from(!self.has_stepped))
            }
            Input::Action(Action::Place) => {
                self.game.back();
                let referee = context.referee(Kickoff::play_on(&self.setup, &self.game));
                return Step::Switch(Box::new(Play::new(referee, context)));
            }
            Input::Action(Action::Back | Action::Review) => return Step::Close,
            _ => {}
        }
        Step::Stay
    }

    fn collect(&mut self, _: &mut Context) {
        while let Some((ply, remark)) = self.task.take() {
            self.remarks[ply] = Some(remark);
        }
        self.seek();
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let notation = context.settings.display.coordinates.notation(self.setup.board);
        let mut board = BoardView {
            last: Some(self.moves[self.ply]),

            ..BoardView::new(self.game.position(), notation)
        };
        if let Some(remark) = &self.remarks[self.ply] {
            board.notes =
                remark.better.iter().map(|&(cell, value)| note(cell, value, &palette)).collect();
            board.lit = remark.reason.lines.clone();
        }
        let player = |mark| Player {
            mark,
            name: self.setup.name(mark),
            is_to_move: false,
            figures: String::new(),
        };
        let panel = Panel {
            title: self.setup.board.title(),
            corner: format!("Review · move {} of {}", self.ply + 1, self.moves.len()),
            players: Mark::BOTH.map(player).into(),
            status: self.strip(&palette, 30),
            message: self.message(&palette),
            moves: MoveList { cells: self.moves.clone(), ..MoveList::of(&self.game, notation) },
        };
        BoardPage { board, cube: (Angle::USUAL, CubeRoom::IfSpare), panel }.draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        Offer::those([
            (true, Offer::several(&[Action::Left, Action::Right], "step")),
            (true, Offer::new(Action::Mistake, "mistake")),
            (true, Offer::new(Action::Place, "try this move again")),
            (true, Offer::new(Action::Back, "back")),
        ])
    }

    fn guide(&self) -> String {
        "The strip shows who could force a win after each move: X, O, = for nobody, and ? where \
         nothing is proved. At a mistake, the better moves are marked on the board."
            .to_owned()
    }
}

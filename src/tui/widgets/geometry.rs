//! Where every cell of a board goes, at the largest scale that fits.

use ratatui::layout::{Rect, Size};

use crate::game::{Board, Cell};

/// The lines drawn with the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridLines {
    Bare,
    /// Around each layer only.
    Frame,
    /// Between the cells.
    Boxes,
    /// Through the cells, as on a Go board. The marks are stones.
    Crossings,
}

/// The insides of boxes. A character is about twice as tall as it is wide, so
/// with its line each of these looks square.
const BOXES: [(u16, u16); 7] = [(19, 9), (15, 7), (11, 5), (9, 4), (7, 3), (6, 2), (3, 1)];
/// From one crossing to the next.
const CROSSINGS: [(u16, u16); 4] = [(6, 3), (4, 2), (3, 1), (2, 1)];
/// A flat board with no side shorter than this is played with stones.
const STONE_SIDE: usize = 9;

/// Places are counted from the top left corner of the whole board.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    board: Board,
    cell: Size,
    pub grid_lines: GridLines,
    /// Layers side by side before the next row of them begins.
    across: u16,
}

impl Geometry {
    /// The best geometry within `room`, or else the smallest, to be scrolled.
    pub fn fit(board: Board, room: Size) -> Geometry {
        let layers = board.layers() as u16;
        let digits = if board.is_layered() { board.cell_count().ilog10() as u16 + 1 } else { 1 };
        let tight = (digits + 2, 1);
        let scales: Vec<_> = match has_stones(board) {
            true => CROSSINGS.map(|cell| (cell, GridLines::Crossings)).into(),
            false => (BOXES.into_iter().filter(|&(width, _)| width >= digits))
                .map(|cell| (cell, GridLines::Boxes))
                .chain([(tight, GridLines::Frame), (tight, GridLines::Bare)])
                .collect(),
        };
        let geometry = |across, (cell, grid_lines): ((u16, u16), _)| Geometry {
            board,
            cell: cell.into(),
            grid_lines,
            across,
        };
        let arrangements = [layers, if layers > 3 { layers.div_ceil(2) } else { layers }];
        let mut all = arrangements
            .into_iter()
            .flat_map(|across| scales.iter().map(move |&scale| geometry(across, scale)));
        all.find(|it| it.fits(room)).unwrap_or(geometry(layers, scales[scales.len() - 1]))
    }

    pub fn fits(self, room: Size) -> bool {
        self.size().width <= room.width && self.size().height <= room.height
    }

    /// Of two geometries for one board, the one with the greater rank looks better.
    pub fn rank(self) -> impl Ord {
        (self.across, self.cell.height, self.grid_lines, self.cell.width)
    }

    pub fn size(self) -> Size {
        let (right, bottom) =
            (self.pane(self.across as usize - 1), self.pane(self.board.layers() - 1));
        // The bracket of a stone on the last column stands beyond its cell.
        let overhangs = self.grid_lines == GridLines::Crossings && matches!(self.cell.width, 2 | 6);
        Size::new(right.right() + u16::from(overhangs), bottom.bottom())
    }

    /// The columns of a flat board's row labels.
    pub fn gutter(self) -> u16 {
        if self.board.is_layered() { 0 } else { self.board.rows().ilog10() as u16 + 2 }
    }

    /// One layer with its lines. The row above it is for labels.
    pub fn pane(self, layer: usize) -> Rect {
        let (border, between) = self.spacing();
        let span = |cells: usize, size: u16| cells as u16 * (size + between) - between + 2 * border;
        let (width, height) =
            (span(self.board.cols(), self.cell.width), span(self.board.rows(), self.cell.height));
        let gap = if self.grid_lines == GridLines::Bare { 2 } else { 1 + self.cell.width / 7 };
        let (column, row) = (layer as u16 % self.across, layer as u16 / self.across);
        Rect::new(self.gutter() + column * (width + gap), 1 + row * (height + 1), width, height)
    }

    /// The inside of a cell, without its lines.
    pub fn cell(self, cell: Cell) -> Rect {
        let at = self.board.coords(cell);
        let pane = self.pane(at.layer as usize);
        let (border, between) = self.spacing();
        Rect::new(
            pane.x + border + at.col as u16 * (self.cell.width + between),
            pane.y + border + at.row as u16 * (self.cell.height + between),
            self.cell.width,
            self.cell.height,
        )
    }

    /// The column and the row of the middle of a cell.
    pub fn centre(self, cell: Cell) -> (u16, u16) {
        let area = self.cell(cell);
        (area.x + area.width / 2, area.y + (area.height - 1) / 2)
    }

    /// The thickness of the line around a layer, and of those between its cells.
    fn spacing(self) -> (u16, u16) {
        let has_border = matches!(self.grid_lines, GridLines::Frame | GridLines::Boxes);
        (has_border.into(), (self.grid_lines == GridLines::Boxes).into())
    }
}

pub fn has_stones(board: Board) -> bool {
    board.rows().min(board.cols()) >= STONE_SIDE
}

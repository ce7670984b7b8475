//! Where every cell of a board goes, at the largest scale that fits.

use ratatui::layout::{Rect, Size};

use crate::game::{Board, Cell};

/// The lines that are drawn with the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridLines {
    /// No lines.
    Bare,
    /// Lines around each layer only.
    Frame,
    /// Lines between the cells.
    Boxes,
    /// Lines through the cells, as on a Go board. The marks are stones.
    Crossings,
}

/// The sizes of the inside of a box, the largest first. A character is about twice as tall as
/// it is wide, so each of these boxes looks square together with its line.
const BOX_SIZES: [(u16, u16); 7] = [(19, 9), (15, 7), (11, 5), (9, 4), (7, 3), (6, 2), (3, 1)];
/// The distances from one crossing to the next, the largest first.
const CROSSING_SIZES: [(u16, u16); 4] = [(6, 3), (4, 2), (3, 1), (2, 1)];
/// A flat board with no side shorter than this is played with stones.
const STONE_SIDE: usize = 9;

/// The layout of one board. Its coordinates count from the top left corner of the whole board.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    board: Board,
    cell_size: Size,
    pub grid_lines: GridLines,
    /// How many layers stand side by side before the next row of layers begins.
    layers_per_row: u16,
}

impl Geometry {
    /// The best geometry that fits in `room`. If none fits, the result is the smallest, which
    /// must be scrolled.
    pub fn fit(board: Board, room: Size) -> Geometry {
        let layers = board.layers() as u16;
        let scales = scales(board);
        // More than three layers may wrap into two rows, if they do not fit in one.
        let wrapped = if layers > 3 { layers.div_ceil(2) } else { layers };
        let with_scale = |(cell_size, grid_lines), layers_per_row| Geometry {
            board,
            cell_size,
            grid_lines,
            layers_per_row,
        };
        let mut candidates = Vec::new();
        for layers_per_row in [layers, wrapped] {
            candidates.extend(scales.iter().map(|&scale| with_scale(scale, layers_per_row)));
        }
        let best = candidates
            .into_iter()
            .filter(|geometry| geometry.fits(room))
            .max_by_key(|geometry| geometry.rank());
        best.unwrap_or(with_scale(scales[scales.len() - 1], layers))
    }

    /// Whether the whole board fits in `room`.
    pub fn fits(self, room: Size) -> bool {
        self.size().width <= room.width && self.size().height <= room.height
    }

    /// Of two geometries for one board, the one with the greater rank looks better. Drawn marks
    /// matter most, and then that a line across the layers is straight.
    pub fn rank(self) -> impl Ord {
        (
            self.has_tall_cells(),
            self.layers_per_row,
            self.cell_size.height,
            self.grid_lines,
            self.cell_size.width,
        )
    }

    pub fn size(self) -> Size {
        let rightmost = self.pane(self.layers_per_row as usize - 1);
        let lowest = self.pane(self.board.layers() - 1);
        if !self.has_stones() {
            return Size::new(rightmost.right(), lowest.bottom());
        }
        // A cell of an even size has no middle, so its stone and its brackets reach into the next.
        let margin = if self.has_tall_cells() { 2 } else { 1 - self.cell_size.width % 2 };
        Size::new(rightmost.right() + margin, lowest.bottom() + 1 - self.cell_size.height % 2)
    }

    /// Whether the marks are stones on crossings.
    pub fn has_stones(self) -> bool {
        self.grid_lines == GridLines::Crossings
    }

    /// Whether the cells have room for marks that are larger than one character.
    pub fn has_tall_cells(self) -> bool {
        self.cell_size.height > 1
    }

    /// Whether the marks are stones that fill their points.
    pub fn has_large_stones(self) -> bool {
        self.has_stones() && self.has_tall_cells()
    }

    /// Whether the layers stand in two rows.
    pub fn is_wrapped(self) -> bool {
        usize::from(self.layers_per_row) < self.board.layers()
    }

    /// How many columns the row labels of a flat board take.
    pub fn gutter(self) -> u16 {
        if self.board.is_layered() {
            return 0;
        }
        // The labels of a board with stones stand on the board, and keep clear of its edge.
        let margin = u16::from(self.has_stones() && self.cell_size.width > 2);
        margin + self.board.rows().ilog10() as u16 + 2
    }

    /// The area of one layer with its lines. The row above that area is for labels.
    pub fn pane(self, layer: usize) -> Rect {
        let (border, between) = self.spacing();
        let span = |cells: usize, size: u16| cells as u16 * (size + between) - between + 2 * border;
        let width = span(self.board.cols(), self.cell_size.width);
        let height = span(self.board.rows(), self.cell_size.height);
        let gap = if self.grid_lines == GridLines::Bare { 2 } else { 1 + self.cell_size.width / 7 };
        let column = layer as u16 % self.layers_per_row;
        let row = layer as u16 / self.layers_per_row;
        Rect::new(self.gutter() + column * (width + gap), 1 + row * (height + 1), width, height)
    }

    /// The inside of a cell, without its lines.
    pub fn cell(self, cell: Cell) -> Rect {
        let at = self.board.coords(cell);
        let pane = self.pane(at.layer as usize);
        let (border, between) = self.spacing();
        Rect::new(
            pane.x + border + at.col as u16 * (self.cell_size.width + between),
            pane.y + border + at.row as u16 * (self.cell_size.height + between),
            self.cell_size.width,
            self.cell_size.height,
        )
    }

    /// The column and the row of the character in the middle of a cell.
    pub fn centre(self, cell: Cell) -> (u16, u16) {
        let area = self.cell(cell);
        let above = if self.has_stones() { area.height / 2 } else { (area.height - 1) / 2 };
        (area.x + area.width / 2, area.y + above)
    }

    /// The exact middle of the mark on a cell, in columns and rows. That of a drawn mark may lie
    /// between two characters.
    pub fn middle(self, cell: Cell) -> (f32, f32) {
        let area = self.cell(cell);
        let (x, y) = self.centre(cell);
        if self.has_stones() || !self.has_tall_cells() {
            return (f32::from(x) + 0.5, f32::from(y) + 0.5);
        }
        (f32::from(2 * area.x + area.width) / 2.0, f32::from(2 * area.y + area.height) / 2.0)
    }

    /// The thickness of the line around a layer, and that of the lines between its cells.
    fn spacing(self) -> (u16, u16) {
        match self.grid_lines {
            GridLines::Bare | GridLines::Crossings => (0, 0),
            GridLines::Frame => (1, 0),
            GridLines::Boxes => (1, 1),
        }
    }
}

/// Each size of cell that `board` can be drawn with, and its grid lines, the largest first.
fn scales(board: Board) -> Vec<(Size, GridLines)> {
    if has_stones(board) {
        return CROSSING_SIZES.map(|size| (size.into(), GridLines::Crossings)).into();
    }
    // A cell of a cube must have room for its number.
    let digits = if board.is_layered() { board.cell_count().ilog10() as u16 + 1 } else { 1 };
    let boxes = BOX_SIZES.into_iter().filter(|&(width, _)| width >= digits);
    let mut scales: Vec<_> = boxes.map(|size| (size.into(), GridLines::Boxes)).collect();
    let smallest = Size::new(digits + 2, 1);
    scales.push((smallest, GridLines::Frame));
    scales.push((smallest, GridLines::Bare));
    scales
}

/// Whether `board` is drawn with stones on crossings, and not with marks in boxes.
pub fn has_stones(board: Board) -> bool {
    board.rows().min(board.cols()) >= STONE_SIDE
}

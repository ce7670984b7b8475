//! Where every cell of a board goes, at the largest scale that fits.

use ratatui::layout::{Rect, Size};

use crate::game::{Board, Cell};

/// The lines drawn around cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridLines {
    Bare,
    /// Around each layer only.
    Frame,
    Grid,
}

/// Cell sizes for drawn marks. A character is about twice as tall as it is wide.
const LARGE: [Size; 5] =
    [Size::new(20, 9), Size::new(16, 7), Size::new(12, 5), Size::new(10, 4), Size::new(8, 3)];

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
    /// With `notes`, a cube's cells get a second row if there is space for it.
    pub fn fit(board: Board, room: Size, notes: bool) -> Geometry {
        let layers = board.layers() as u16;
        let name_width =
            if board.is_layered() { board.cell_count().ilog10() as u16 + 1 } else { 1 };
        let tight = Size::new(name_width + 2, 1);
        let scales = LARGE
            .into_iter()
            .chain((notes && board.is_layered()).then_some(Size::new(5, 2)))
            .chain([Size::new(5, 1), tight])
            .map(|cell| (cell, GridLines::Grid))
            .chain([(tight, GridLines::Frame), (tight, GridLines::Bare)]);
        let arrangements = [layers, if layers > 3 { layers.div_ceil(2) } else { layers }];
        let mut all = arrangements.into_iter().flat_map(|across| {
            scales.clone().map(move |(cell, grid_lines)| Geometry {
                board,
                cell,
                grid_lines,
                across,
            })
        });
        all.find(|geometry| geometry.fits(room)).unwrap_or(Geometry {
            board,
            cell: tight,
            grid_lines: GridLines::Bare,
            across: layers,
        })
    }

    pub fn fits(self, room: Size) -> bool {
        self.size().width <= room.width && self.size().height <= room.height
    }

    /// Of two geometries for one board, the one with the greater rank looks better.
    pub fn rank(self) -> impl Ord {
        (self.across, self.cell.width, self.cell.height, self.grid_lines)
    }

    pub fn size(self) -> Size {
        Size::new(
            self.pane(self.across as usize - 1).right(),
            self.pane(self.board.layers() - 1).bottom(),
        )
    }

    /// The columns of a flat board's row labels.
    pub fn gutter(self) -> u16 {
        if self.board.is_layered() { 0 } else { self.board.rows().ilog10() as u16 + 2 }
    }

    /// One layer with its rules. The row above it is for labels.
    pub fn pane(self, layer: usize) -> Rect {
        let (border, between) = self.spacing();
        let span = |cells: usize, size: u16| cells as u16 * (size + between) - between + 2 * border;
        let (width, height) =
            (span(self.board.cols(), self.cell.width), span(self.board.rows(), self.cell.height));
        let gap = if self.grid_lines == GridLines::Bare { 2 } else { 1 + self.cell.width / 8 };
        let (column, row) = (layer as u16 % self.across, layer as u16 / self.across);
        Rect::new(self.gutter() + column * (width + gap), 1 + row * (height + 1), width, height)
    }

    /// The inside of a cell, without its rules.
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

    /// The thickness of the rule around a layer, and of those between its cells.
    fn spacing(self) -> (u16, u16) {
        (
            u16::from(self.grid_lines != GridLines::Bare),
            u16::from(self.grid_lines == GridLines::Grid),
        )
    }
}

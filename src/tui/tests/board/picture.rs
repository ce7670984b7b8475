//! A board drawn on its own, in any look, so that a test can ask what stands on each cell.

use std::collections::HashSet;

use ratatui::{
    buffer::{self, Buffer},
    layout::{Position as Point, Rect},
    style::{Color, Modifier},
};

use crate::{
    game::{Cell, Notation, Position},
    store::{Places, Settings, Themes},
    testing,
    text::Glyphs,
    tui::{
        canvas::{Canvas, FrameLayout, Target},
        styles::{ColourDepth, Palette},
        widgets::{
            board::BoardView,
            cube::{self, Angle},
            geometry::Geometry,
        },
    },
};

pub struct Picture {
    pub buffer: Buffer,
    pub layout: FrameLayout,
}

pub fn palette(theme: &str, depth: ColourDepth, glyphs: Glyphs) -> Palette {
    Palette::new(Themes::load(&Places::default()).get(theme).unwrap(), depth, glyphs)
}

pub fn dark() -> Palette {
    palette("dark", ColourDepth::True, Glyphs::Unicode)
}

/// The monochrome theme, `NO_COLOR` with a theme that has colours, and ASCII without colour.
pub fn colourless() -> [Palette; 3] {
    [
        palette("monochrome", ColourDepth::True, Glyphs::Unicode),
        palette("dark", ColourDepth::None, Glyphs::Unicode),
        palette("monochrome", ColourDepth::None, Glyphs::Ascii),
    ]
}

pub fn every_look() -> Vec<Palette> {
    let coloured = [
        dark(),
        palette("light", ColourDepth::Ansi256, Glyphs::Unicode),
        palette("terminal", ColourDepth::Ansi16, Glyphs::Unicode),
        palette("terminal", ColourDepth::Ansi16, Glyphs::Console),
    ];
    coloured.into_iter().chain(colourless()).collect()
}

pub fn position(board: &str, moves: &str) -> Position {
    testing::game(board, moves).position().clone()
}

pub fn view(position: &Position) -> BoardView<'_> {
    BoardView::new(position, Notation::letters(position.board()))
}

pub fn cell(position: &Position, name: &str) -> Cell {
    position.board().parse_cell(name).unwrap()
}

impl Picture {
    pub fn of_board(view: &BoardView<'_>, palette: Palette, room: (u16, u16)) -> Picture {
        let geometry = Geometry::fit(view.position.board(), room.into());
        Picture::drawn(palette, room, |canvas, area| view.draw(canvas, area, geometry))
    }

    pub fn of_cube(view: &BoardView<'_>, palette: Palette, room: (u16, u16)) -> Picture {
        Picture::drawn(palette, room, |canvas, area| cube::draw(canvas, area, view, Angle::USUAL))
    }

    fn drawn(
        palette: Palette,
        (width, height): (u16, u16),
        draw: impl Fn(&mut Canvas<'_>, Rect),
    ) -> Picture {
        let keys = Settings::parse("", &Themes::load(&Places::default())).unwrap().keys;
        let area = Rect::new(0, 0, width, height);
        let mut buffer = Buffer::empty(area);
        let mut canvas =
            Canvas { buffer: &mut buffer, palette, keys: &keys, layout: FrameLayout::default() };
        draw(&mut canvas, area);
        let layout = canvas.layout;
        Picture { buffer, layout }
    }

    /// Where a click picks `cell`.
    pub fn area(&self, cell: Cell) -> Rect {
        self.layout.targets().iter().find(|(_, target)| *target == Target::Cell(cell)).unwrap().0
    }

    /// The crossing of a `cell` on a board with stones.
    pub fn crossing(&self, cell: Cell) -> Point {
        let area = self.area(cell);
        Point::new(area.x + area.width / 2, area.y + area.height / 2)
    }

    pub fn characters(&self, cell: Cell) -> Vec<&buffer::Cell> {
        self.area(cell).positions().map(|point| &self.buffer[point]).collect()
    }

    /// What can be seen of `cell` without colour: its symbols, and which of them are reversed.
    pub fn shape(&self, cell: Cell) -> Vec<(&str, bool)> {
        let characters = self.characters(cell).into_iter();
        characters
            .map(|shown| (shown.symbol(), shown.modifier.contains(Modifier::REVERSED)))
            .collect()
    }

    pub fn text(&self) -> String {
        let rows = self.buffer.content.chunks(self.buffer.area.width.into());
        rows.flat_map(|row| row.iter().map(|shown| shown.symbol()).chain(["\n"])).collect()
    }

    /// The characters that have any of these `colours`, as their ink or their ground.
    pub fn points_in(&self, colours: &[Option<Color>]) -> HashSet<Point> {
        let has_colour = |point: &Point| {
            let shown = &self.buffer[*point];
            colours.contains(&Some(shown.fg)) || colours.contains(&Some(shown.bg))
        };
        self.buffer.area.positions().filter(has_colour).collect()
    }
}

/// Whether each of `points` can be reached from any other, by steps to a side or a corner.
pub fn is_one_piece(mut points: HashSet<Point>) -> bool {
    let Some(&first) = points.iter().next() else { return false };
    let mut reached = vec![first];
    while let Some(point) = reached.pop() {
        let around = Rect::new(point.x.saturating_sub(1), point.y.saturating_sub(1), 3, 3);
        reached.extend(around.positions().filter(|next| points.remove(next)));
    }
    points.is_empty()
}

//! Renju's forbidden points for the searches: on bitboards that are updated with each move.
//!
//! `game::renju` has the same rule in the words of its text, and a test holds this file to that.

use super::bits::set_bits;
use crate::game::{Board, Cell, Mark};

/// The steps in rows and columns along the four directions.
const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// The largest board has this many diagonals each way.
const MOST_RAYS: usize = 2 * Board::MAX_SIDE - 1;
/// The bit of the point in question, in a window that reaches five places each way.
const CENTRE: u32 = 5;
const WINDOW: u32 = (1 << (2 * CENTRE + 1)) - 1;
/// No foul can be made with fewer marks than this in line with the point.
const FEWEST_FOR_A_FOUL: u32 = 4;

#[derive(Clone, Debug)]
pub struct ForbiddenPoints {
    cols: usize,
    cell_count: usize,
    /// By direction, every ray of the board. Each begins with [`CENTRE`] places off the board.
    rays: [[Places; MOST_RAYS]; 4],
}

/// Places in a row, with one bit for each. A place in neither set is O's, or off the board.
#[derive(Clone, Copy, Debug, Default)]
struct Places {
    crosses: u32,
    empty: u32,
}

/// What an X on some point would make, before any three has been shown to be open.
enum Appearance {
    Five,
    Allowed,
    /// An overline, or two fours.
    Forbidden,
    /// In two directions or more, these places of the window would make a straight four.
    Threes([u32; 4]),
}

impl ForbiddenPoints {
    /// The empty board, or `None` if its rule forbids nothing.
    pub fn new(board: Board) -> Option<Box<ForbiddenPoints>> {
        if !board.rule().restricts(Mark::X) {
            return None;
        }
        let rays = [[Places::default(); MOST_RAYS]; 4];
        let mut points =
            ForbiddenPoints { cols: board.cols(), cell_count: board.cell_count(), rays };
        for cell in board.cells() {
            points.toggle(cell, Mark::O);
        }
        Some(Box::new(points))
    }

    /// Puts `mark` on an empty `cell`, or takes the mark off again.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, mark: Mark) {
        for (direction, (ray, place)) in self.spots(cell).into_iter().enumerate() {
            let ray = &mut self.rays[direction][ray];
            ray.empty ^= 1 << (place + CENTRE);
            ray.crosses ^= u32::from(mark == Mark::X) << (place + CENTRE);
        }
    }

    /// Whether the empty `cell` is forbidden to X.
    pub fn contains(&self, cell: Cell) -> bool {
        self.is_foul(cell, self.appearance(cell))
    }

    /// Whether the empty `cell` is forbidden to `side`. A search gives both as plain indexes.
    #[inline(always)]
    pub fn bar(&self, cell: usize, side: usize) -> bool {
        side == Mark::X.index() && self.contains(Cell::new(cell))
    }

    /// Whether the empty `cell` would be forbidden to X once `mark` stood on `other`.
    pub fn contains_after(&mut self, cell: Cell, other: Cell, mark: Mark) -> bool {
        self.toggle(other, mark);
        let is_forbidden = self.contains(cell);
        self.toggle(other, mark);
        is_forbidden
    }

    /// Whether X may play on `cell` only because something that looks like a three is not one.
    /// Only then can a mark of O's make the point forbidden.
    pub fn has_false_three(&self, cell: Cell) -> bool {
        matches!(self.appearance(cell), Appearance::Threes(_)) && !self.contains(cell)
    }

    /// Whether X is sure to have a legal move, even with one more mark anywhere on the board.
    pub fn leave_room(&self) -> bool {
        let is_remote = |&cell: &Cell| {
            let windows = self.windows(cell);
            let crosses: u32 = windows.iter().map(|window| window.crosses.count_ones()).sum();
            windows[0].empty >> CENTRE & 1 == 1 && crosses + 1 < FEWEST_FOR_A_FOUL
        };
        (0..self.cell_count).map(Cell::new).filter(is_remote).nth(1).is_some()
    }

    fn is_foul(&self, cell: Cell, appearance: Appearance) -> bool {
        match appearance {
            Appearance::Five | Appearance::Allowed => false,
            Appearance::Forbidden => true,
            Appearance::Threes(completions) => {
                let mut next = self.clone();
                next.toggle(cell, Mark::X);
                let is_open =
                    |&direction: &usize| next.can_complete(cell, direction, completions[direction]);
                (0..4).filter(is_open).nth(1).is_some()
            }
        }
    }

    /// Whether one of the `places` around `cell` is allowed to X, and makes no five.
    fn can_complete(&self, cell: Cell, direction: usize, places: u32) -> bool {
        let (rows, cols) = STEPS[direction];
        let stride = rows * self.cols as isize + cols;
        set_bits(places).any(|place| {
            let steps = place as isize - CENTRE as isize;
            let point = Cell::new(cell.index().wrapping_add_signed(steps * stride));
            let appearance = self.appearance(point);
            !matches!(appearance, Appearance::Five) && !self.is_foul(point, appearance)
        })
    }

    #[inline]
    fn appearance(&self, cell: Cell) -> Appearance {
        let mut has_overline = false;
        let mut fours = 0;
        let mut completions = [0; 4];
        for (direction, window) in self.windows(cell).into_iter().enumerate() {
            // Clearing the lowest bit leaves nothing, unless there are two marks or more.
            if window.crosses & window.crosses.wrapping_sub(1) == 0 {
                continue;
            }
            let window = window.with_centre();
            match window.run() {
                5 => return Appearance::Five,
                6.. => has_overline = true,
                _ => {
                    fours += window.fours();
                    completions[direction] = window.straight_four_places();
                }
            }
        }
        if has_overline || fours > 1 {
            Appearance::Forbidden
        } else if completions.iter().filter(|&&places| places != 0).count() > 1 {
            Appearance::Threes(completions)
        } else {
            Appearance::Allowed
        }
    }

    /// The places around `cell`, in each direction.
    #[inline]
    fn windows(&self, cell: Cell) -> [Places; 4] {
        let spots = self.spots(cell);
        std::array::from_fn(|direction| {
            let (ray, place) = spots[direction];
            let Places { crosses, empty } = self.rays[direction][ray];
            Places { crosses: crosses >> place & WINDOW, empty: empty >> place & WINDOW }
        })
    }

    /// In each direction, the ray of `cell` and its place on that ray.
    #[inline]
    fn spots(&self, cell: Cell) -> [(usize, u32); 4] {
        let (row, col) = (cell.index() / self.cols, cell.index() % self.cols);
        let diagonal = row + Board::MAX_SIDE - 1 - col;
        [(row, col), (col, row), (diagonal, row), (row + col, row)]
            .map(|(ray, place)| (ray, place as u32))
    }
}

/// What a window holds through its centre.
impl Places {
    fn with_centre(self) -> Places {
        Places { crosses: self.crosses | 1 << CENTRE, empty: self.empty & !(1 << CENTRE) }
    }

    fn run(self) -> u32 {
        (self.crosses >> CENTRE).trailing_ones() + (self.crosses << (32 - CENTRE)).leading_ones()
    }

    /// The two lines of a straight four hold the same marks, and count as one.
    fn fours(self) -> u32 {
        let mut count = 0;
        let mut last_marks = 0;
        for start in 1..=CENTRE {
            let (line, ends) = (0b11111 << start, 0b1000001 << (start - 1));
            if self.gap_in(line) != 0 && self.crosses & ends == 0 {
                count += u32::from(self.crosses & line != last_marks);
                last_marks = self.crosses & line;
            }
        }
        count
    }

    /// The places on which one more mark would make a straight four.
    fn straight_four_places(self) -> u32 {
        let mut places = 0;
        for start in 2..=CENTRE {
            let (ends, beyond_ends) = (0b100001 << (start - 1), 0b10000001 << (start - 2));
            if self.empty & ends == ends && self.crosses & beyond_ends == 0 {
                places |= self.gap_in(0b1111 << start);
            }
        }
        places
    }

    /// The one place of `line` that holds no X, if there is just one and it is empty, and else 0.
    fn gap_in(self, line: u32) -> u32 {
        let missing = line & !self.crosses;
        if missing.is_power_of_two() { missing & self.empty } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{board, crowded_position};

    #[test]
    fn the_points_are_those_of_the_plain_rule_as_marks_come_and_go() {
        let (mut forbidden, mut false_threes) = (0, 0);
        for name in ["renju", "20x20+renju", "7x12+renju", "20x5+renju", "6x6+renju"] {
            let mut points = ForbiddenPoints::new(board(name)).unwrap();
            for seed in 0..400 {
                let position = crowded_position(board(name), seed);
                let cells = || position.board().cells();
                let marks = || cells().filter_map(|cell| Some((cell, position.mark(cell)?)));
                marks().for_each(|(cell, mark)| points.toggle(cell, mark));
                for cell in cells().filter(|&cell| position.mark(cell).is_none()) {
                    let is_foul = position.foul(cell, Mark::X).is_some();
                    assert_eq!(points.contains(cell), is_foul, "{name} {position} {cell:?}");
                    forbidden += usize::from(is_foul);
                    false_threes += usize::from(points.has_false_three(cell));
                }
                marks().for_each(|(cell, mark)| points.toggle(cell, mark));
            }
        }
        assert!(forbidden > 5000 && false_threes > 300, "{forbidden}, {false_threes}");
    }
}

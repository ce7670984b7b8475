//! Big noughts and crosses, drawn at any size in half-block pixels.

use crate::game::Mark;

/// The rows of `mark` for a cell that is `rows` tall. Each is `2 * rows` wide.
pub fn drawn(mark: Mark, rows: u16) -> Vec<String> {
    let side = 2 * i32::from(rows);
    let diameter = if rows >= 5 { side - 2 } else { side };
    let stroke = (diameter + 3) / 7;
    // `x` and `y` are half-pixels from the centre, which keeps them whole numbers.
    let is_inked = |column: i32, row: i32| {
        let (x, y) = ((2 * column + 1 - side).abs(), (2 * row + 1 - side).abs());
        match mark {
            Mark::X => x.max(y) < diameter && (x - y).abs() <= 2 * ((diameter + 2) / 10),
            Mark::O => ((diameter - 2 * stroke).pow(2)..diameter.pow(2)).contains(&(x * x + y * y)),
        }
    };
    let block = |column, row| match (is_inked(column, 2 * row), is_inked(column, 2 * row + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..rows.into()).map(|row| (0..side).map(|column| block(column, row)).collect()).collect()
}

//! A bot for inarow. Try it with:
//!
//! ```sh
//! rustc -O starter.rs
//! inarow play --o bot:./starter
//! ```

/// The index of the cell in which to put `mark`, which is 'X' or 'O'.
/// `cells` holds 'X', 'O' or '.' for each cell, row by row and layer by layer.
fn choose(cells: &[char], _mark: char) -> usize {
    // Make this better: win if you can, and otherwise block.
    cells.iter().position(|&cell| cell == '.').expect("a cell is empty")
}

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let words: Vec<&str> = line.split(' ').collect();
        let [_board, mark, diagram, _milliseconds] = words[..] else { panic!("not four words") };
        let cells: Vec<char> = diagram.chars().filter(|c| !"/|".contains(*c)).collect();
        let cell = choose(&cells, mark.parse().expect("a mark is one letter"));
        let width = diagram.find('/').unwrap_or(cells.len());
        // Rust flushes its output at the end of each line.
        if diagram.contains('|') {
            println!("{}", cell + 1);
        } else {
            println!("{},{}", cell / width + 1, cell % width + 1);
        }
    }
}

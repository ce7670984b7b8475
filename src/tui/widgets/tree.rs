//! A window on a tree of variations. The line on show runs along one row, and the other moves that
//! were tried at each turn hang above and below it. Only the turns near the cursor are looked at, so
//! a library of any size is drawn as fast as a game.
//!
//! ```text
//!  3       4       5
//!         ┌g9›
//! ─h9─────┼i8!:A──┬j7──
//!         └g8›    └g7
//! ```

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    game::{Game, Mark, Node, Notation},
    session::TreeMove,
    text::fitted,
    tui::canvas::{Canvas, Target, below, first_shown, right_of, row_of},
};

const COLUMN: u16 = 9;

pub struct TreeView {
    pub game: Game,
    /// The start, and then each move of the line on show.
    pub line: Vec<Node>,
    pub notation: Notation,
}

/// The moves that were tried at one turn of the line.
struct Turn {
    number: usize,
    mark: Mark,
    moves: Vec<TreeMove>,
    /// The index of the line's own move.
    on_line: usize,
}

impl TreeView {
    /// The rows that show every move near the cursor, in an area this wide.
    pub fn height(&self, width: u16) -> u16 {
        let [above, under] = reach(&self.turns(width));
        (2 + above + under) as u16
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let turns = self.turns(area.width);
        if turns.is_empty() {
            return canvas.line(area, 0, Span::styled("No moves yet.", canvas.palette.faint));
        }
        let body = below(area, u16::from(area.height > 2));
        let rows = usize::from(body.height);
        let [above, under] = reach(&turns);
        let line_row = above.min((rows / 2).max(rows.saturating_sub(under + 1)));
        for (column, turn) in (0..).zip(&turns) {
            let place = |area| Rect { width: COLUMN, ..right_of(area, column * COLUMN) };
            canvas.line(
                place(area),
                0,
                Span::styled(format!(" {}", turn.number), canvas.palette.faint),
            );
            self.draw_turn(canvas, place(body).intersection(body), turn, line_row);
        }
    }

    fn draw_turn(&self, canvas: &mut Canvas<'_>, area: Rect, turn: &Turn, line_row: usize) {
        let palette = canvas.palette;
        for row in 0..area.height {
            let Some(index) = (turn.on_line + usize::from(row)).checked_sub(line_row) else {
                continue;
            };
            let Some(tree_move) = turn.moves.get(index) else { break };
            let is_on_line = index == turn.on_line;
            let hidden_above = if row == 0 { index } else { 0 };
            let hidden_under =
                if row + 1 == area.height { turn.moves.len() - 1 - index } else { 0 };
            if !is_on_line && hidden_above + hidden_under > 0 {
                let more = format!("╎{} more", 1 + hidden_above + hidden_under);
                canvas.line(area, row, Span::styled(more, palette.faint));
                continue;
            }
            let joint = match (is_on_line, index == 0, index + 1 == turn.moves.len()) {
                (true, true, true) => "─",
                (true, true, false) => "┬",
                (true, false, true) => "┴",
                (true, false, false) => "┼",
                (false, true, _) => "┌",
                (false, false, true) => "└",
                (false, false, false) => "├",
            };
            let style = match is_on_line {
                _ if tree_move.node == self.game.cursor() => palette.mark(turn.mark).reversed(),
                true => palette.mark(turn.mark),
                false => palette.mark(turn.mark).not_bold(),
            };
            let onward = match (tree_move.goes_on, is_on_line) {
                (false, _) => String::new(),
                (true, true) => "─".repeat(COLUMN.into()),
                (true, false) => "›".to_owned(),
            };
            let name = fitted(&tree_move.name(self.notation), usize::from(COLUMN) - 2);
            let spans = vec![
                Span::styled(joint, palette.faint),
                Span::styled(name.trim_end().to_owned(), style),
                Span::styled(onward, palette.faint),
            ];
            canvas.line(area, row, Line::from(spans));
            canvas.clickable(row_of(area, row), Target::Node(tree_move.node));
        }
    }

    /// The turns that fit in `width`, around the one that is next at the cursor.
    fn turns(&self, width: u16) -> Vec<Turn> {
        let count = self.line.len() - 1;
        let room = usize::from(width / COLUMN).max(1);
        let first = first_shown(count, self.game.length(), room);
        let turn = |ply: usize| {
            let moves = TreeMove::all_at(&self.game, self.line[ply]);
            let on_line = moves.iter().position(|it| it.node == self.line[ply + 1]).unwrap_or(0);
            let mark = Mark::at_ply(self.game.start().side().index() + ply);
            Turn { number: ply + 1, mark, moves, on_line }
        };
        (first..count).take(room).map(turn).collect()
    }
}

/// The most moves that hang above the line, and the most that hang under it.
fn reach(turns: &[Turn]) -> [usize; 2] {
    let most = |count: fn(&Turn) -> usize| turns.iter().map(count).max().unwrap_or(0);
    [most(|turn| turn.on_line), most(|turn| turn.moves.len() - 1 - turn.on_line)]
}

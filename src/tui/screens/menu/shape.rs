//! The menu's choice of board: a named one, or a custom size.

use super::row::{Row, cycle};
use crate::game::{Board, Rule};

/// The board of tournament gomoku.
pub const EXACT_GOMOKU: Board = Board::GOMOKU.with_rule(Rule::Exact);

/// `None` stands for the custom size.
const BOARDS: [Option<Board>; 11] = [
    Some(Board::FIVE),
    Some(Board::CUBE),
    Some(Board::known(5, 1, 4)),
    Some(Board::known(3, 1, 3)),
    Some(Board::known(4, 1, 4)),
    Some(Board::QUBIC),
    Some(Board::GOMOKU),
    Some(EXACT_GOMOKU),
    Some(Board::CUBE.with_rule(Rule::MostLines)),
    Some(Board::known(5, 1, 3).with_rule(Rule::MostLines)),
    None,
];

#[derive(Debug)]
pub struct BoardChoice {
    named: Option<Board>,
    custom: Board,
}

impl BoardChoice {
    pub fn new(board: Board) -> BoardChoice {
        if BOARDS.contains(&Some(board)) {
            BoardChoice { named: Some(board), custom: Board::known(9, 1, 5) }
        } else {
            BoardChoice { named: None, custom: board }
        }
    }

    pub fn board(&self) -> Board {
        self.named.unwrap_or(self.custom)
    }

    pub fn rows(&self) -> Vec<Row> {
        match self.named {
            Some(_) => vec![Row::Board],
            None if self.custom.is_layered() => vec![Row::Board, Row::Layers, Row::Run, Row::Rule],
            None => vec![Row::Board, Row::Layers, Row::Rows, Row::Columns, Row::Run, Row::Rule],
        }
    }

    pub fn change(&mut self, row: Row, by: isize) {
        let board = self.custom;
        let step = |now, most| cycle(&(Board::MIN_SIDE..=most).collect::<Vec<_>>(), &now, by);
        let longest = |sides: &[usize]| sides[0].max(sides[1]);
        let mut sides = vec![board.rows(), board.cols()];
        if board.is_layered() {
            sides.push(board.layers());
        }
        let mut run = board.run();
        let mut rule = board.rule();
        match row {
            Row::Board => self.named = cycle(&BOARDS, &self.named, by),
            Row::Layers => {
                let mut layer_counts = vec![1];
                layer_counts.extend(Board::MIN_SIDE..=Board::MAX_CUBE_SIDE);
                match cycle(&layer_counts, &board.layers(), by) {
                    1 => sides.truncate(2),
                    side => {
                        sides = vec![side; 3];
                        run = side;
                    }
                }
            }
            Row::Rule => rule = cycle(&Rule::ALL, &rule, by),
            Row::Rows => sides[0] = step(sides[0], Board::MAX_SIDE),
            Row::Columns => sides[1] = step(sides[1], Board::MAX_SIDE),
            Row::Run => run = step(run, longest(&sides)),
            _ => {}
        }
        self.custom =
            Board::new(&sides, Some(run.min(longest(&sides)))).unwrap_or(board).with_rule(rule);
    }

    pub fn value(&self, row: Row) -> String {
        match (row, self.named) {
            (Row::Layers, _) if self.custom.is_layered() => {
                format!("Cube of {}", self.custom.layers())
            }
            (Row::Layers, _) => "Flat".to_owned(),
            (Row::Rows, _) => self.custom.rows().to_string(),
            (Row::Columns, _) => self.custom.cols().to_string(),
            (Row::Run, _) => format!("{} in a row", self.custom.run()),
            (Row::Rule, _) => self.custom.rule().title().to_owned(),
            (_, Some(board)) if board.is_scored() => {
                format!("{}, most lines", if board.is_layered() { "Cube" } else { "5×5" })
            }
            (_, Some(EXACT_GOMOKU)) => "Tournament gomoku".to_owned(),
            (_, None) => "Custom".to_owned(),
            (_, Some(Board::QUBIC)) => "Qubic".to_owned(),
            (_, Some(Board::GOMOKU)) => "Gomoku".to_owned(),
            (_, Some(board)) if board.run() < board.rows() => {
                format!("{}, {} in a row", board.size_name(), board.run())
            }
            (_, Some(board)) => board.size_name(),
        }
    }
}

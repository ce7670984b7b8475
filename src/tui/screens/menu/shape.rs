//! The menu's choice of board: a named one, or a custom size.

use super::row::{Row, cycle};
use crate::game::{Board, Rule};

/// With swap2, this is tournament gomoku.
pub const EXACT_GOMOKU: Board = Board::GOMOKU.under(Rule::Exact);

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
    Some(Board::CUBE.under(Rule::MostLines)),
    Some(Board::known(5, 1, 3).under(Rule::MostLines)),
    None,
];

#[derive(Debug)]
pub struct Shape {
    named: Option<Board>,
    custom: Board,
}

impl Shape {
    pub fn new(board: Board) -> Shape {
        match BOARDS.contains(&Some(board)) {
            true => Shape { named: Some(board), custom: Board::known(9, 1, 5) },
            false => Shape { named: None, custom: board },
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
        let step = |now, most| cycle(&Vec::from_iter(Board::MIN_SIDE..=most), &now, by);
        let longest = |sides: &[usize]| sides[0].max(sides[1]);
        let (mut sides, mut run) = (vec![board.rows(), board.cols()], board.run());
        sides.extend(board.is_layered().then_some(board.layers()));
        match row {
            Row::Board => self.named = cycle(&BOARDS, &self.named, by),
            Row::Layers => {
                let cubes = Board::MIN_SIDE..=Board::MAX_CUBE_SIDE;
                (sides, run) =
                    match cycle(&Vec::from_iter([1].into_iter().chain(cubes)), &board.layers(), by)
                    {
                        1 => (sides[..2].to_vec(), run),
                        side => (vec![side; 3], side),
                    }
            }
            Row::Rows => sides[0] = step(sides[0], Board::MAX_SIDE),
            Row::Columns => sides[1] = step(sides[1], Board::MAX_SIDE),
            Row::Run => run = step(run, longest(&sides)),
            _ => {}
        }
        let rule = cycle(&Rule::ALL, &board.rule(), if row == Row::Rule { by } else { 0 });
        self.custom =
            Board::new(&sides, Some(run.min(longest(&sides)))).unwrap_or(board).under(rule);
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

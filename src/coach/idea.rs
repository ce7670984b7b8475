//! The one thing that a move is about, as far as the board shows it without any
//! search. A sentence, its lit lines and every step of a hint come from this.

use super::Voice;
use crate::{
    game::{Board, Cell, Line, Mark, Position},
    text::{counted, listed},
};

/// A cell on which a side would complete a line.
type Threat = (Cell, Line);

/// In the order in which they are looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Idea {
    /// In a game of most lines: the lines made, those denied, and those left one short.
    Counts([Vec<Line>; 3]),
    Wins(Line),
    /// The line that was one move from done, and any threats that the block makes.
    Blocks(Line, Vec<Threat>),
    Fork(Vec<Threat>),
    FourThree(Threat, Line),
    Threatens(Threat),
    /// The three that is stopped, and any that the block makes.
    BlocksThree(Line, Option<Line>),
    DoubleThree([Line; 2]),
    OpenThree(Line),
    /// The lines on which the other side would have made threats here.
    StopsFork(Vec<Line>),
    Extends(Line),
    Spoils(Line),
    /// Live lines that held no mark.
    Starts(Vec<Line>),
    Idle,
}

/// Whether players speak of threes and fours: five in a row, with room for open ends.
pub fn has_threes(board: Board) -> bool {
    board.run() == 5 && !board.is_layered() && board.rows().min(board.cols()) >= 7
}

impl Idea {
    /// `cell` is a legal move in `position`.
    pub fn of(position: &Position, cell: Cell) -> Idea {
        let (us, them, after) = (position.side(), !position.side(), position.after(&[cell]));
        let needing = |mark, need| {
            position
                .board()
                .lines_through(cell)
                .filter(move |&line| position.need(line, mark) == Some(need))
        };
        let threats_by = |mark| {
            let gap =
                |line: Line| gaps(position, line).find(|&gap| gap != cell).map(|gap| (gap, line));
            let mut threats: Vec<Threat> = needing(mark, 2).filter_map(gap).collect();
            threats.sort_by_key(|&(gap, _)| gap);
            threats.dedup_by_key(|&mut (gap, _)| gap);
            threats
        };
        if position.board().is_scored() {
            let counts = [(us, 1), (them, 1), (us, 2)]
                .map(|(mark, need)| Vec::from_iter(needing(mark, need)));
            let is_quiet = counts.iter().all(Vec::is_empty);
            return if is_quiet { Idea::quiet(position, cell) } else { Idea::Counts(counts) };
        }
        if let Some(line) = needing(us, 1).next() {
            return Idea::Wins(line);
        }
        let threats = threats_by(us);
        if let Some(line) = needing(them, 1).next() {
            return Idea::Blocks(line, threats);
        }
        let is_new =
            |three: &Line| threats.iter().all(|(_, four)| four.direction() != three.direction());
        let threes: Vec<Line> = open_threes(&after, us, cell).into_iter().filter(is_new).collect();
        let is_stopped = |three: &Line| {
            let mut marks = three.cells().filter(|&other| position.mark(other).is_some());
            marks.all(|own| {
                open_threes(&after, them, own).iter().all(|it| it.direction() != three.direction())
            })
        };
        let stopped = open_threes(position, them, cell).into_iter().find(is_stopped);
        match (&threats[..], &threes[..], stopped, threats_by(them)) {
            ([_, _, ..], ..) => Idea::Fork(threats),
            (&[four], &[three, ..], ..) => Idea::FourThree(four, three),
            (&[threat], ..) => Idea::Threatens(threat),
            (_, &[first, second, ..], None, _) => Idea::DoubleThree([first, second]),
            (_, own, Some(three), _) => Idea::BlocksThree(three, own.first().copied()),
            (_, &[three], ..) => Idea::OpenThree(three),
            (.., denied) if denied.len() > 1 => {
                Idea::StopsFork(denied.into_iter().map(|(_, line)| line).collect())
            }
            _ => Idea::quiet(position, cell),
        }
    }

    /// The fullest live line through the cell, or else all the empty ones.
    fn quiet(position: &Position, cell: Cell) -> Idea {
        let (board, us) = (position.board(), position.side());
        let live =
            |mark| board.lines_through(cell).filter(move |&line| position.is_live(line, mark));
        let lines = [us, !us].into_iter().flat_map(|mark| live(mark).map(move |line| (mark, line)));
        let need = |&(mark, line): &(Mark, Line)| position.need(line, mark);
        match lines.min_by_key(need) {
            Some(best @ (mark, line)) if mark == us && need(&best) < Some(board.run()) => {
                Idea::Extends(line)
            }
            Some((mark, _)) if mark == us => Idea::Starts(live(us).collect()),
            Some((_, line)) => Idea::Spoils(line),
            None => Idea::Idle,
        }
    }

    /// The lines that it is about, the chief one first. Each passes through the move.
    pub fn lines(&self) -> Vec<Line> {
        let of = |threats: &[Threat]| Vec::from_iter(threats.iter().map(|&(_, line)| line));
        match self {
            Idea::Counts(counts) => counts.concat(),
            Idea::Blocks(line, threats) => [vec![*line], of(threats)].concat(),
            Idea::Fork(threats) => of(threats),
            Idea::FourThree((_, four), three) => vec![*four, *three],
            Idea::BlocksThree(line, own) => [*line].into_iter().chain(*own).collect(),
            Idea::DoubleThree(lines) => lines.to_vec(),
            Idea::StopsFork(lines) | Idea::Starts(lines) => lines.clone(),
            Idea::Wins(line)
            | Idea::Threatens((_, line))
            | Idea::OpenThree(line)
            | Idea::Extends(line)
            | Idea::Spoils(line) => vec![*line],
            Idea::Idle => Vec::new(),
        }
    }

    /// Whether it neither makes a threat of any kind nor meets one.
    pub fn is_quiet(&self) -> bool {
        matches!(self, Idea::Extends(_) | Idea::Spoils(_) | Idea::Starts(_) | Idea::Idle)
    }

    /// The cells on which the move threatens to win.
    pub fn threats(&self) -> Vec<Cell> {
        match self {
            Idea::Blocks(_, threats) | Idea::Fork(threats) => {
                threats.iter().map(|it| it.0).collect()
            }
            Idea::FourThree((cell, _), _) | Idea::Threatens((cell, _)) => vec![*cell],
            _ => Vec::new(),
        }
    }

    /// What the move of `us` does, to follow the name of the move: `blocks O's row 3`.
    pub fn told(&self, us: Mark, voice: Voice) -> String {
        let (them, notation) = (!us, voice.notation);
        let (has_threes, cells) = (has_threes(notation.board), self.threats());
        let at = listed(&notation.cells(cells.iter().copied().take(3)));
        let threats = match (cells.len(), self.name(notation.board)) {
            (1, _) if has_threes => format!("makes a four, which threatens to win at {at}"),
            (1, _) => format!("threatens to win at {at}"),
            (_, "an open four") => format!("makes an open four, which wins at {at}"),
            (2, _) => format!("forks with two threats, at {at}"),
            (count, _) => format!("forks with {count} threats"),
        };
        match self {
            Idea::Counts(counts) => {
                let deeds = ["makes", "denies", "prepares"].into_iter().zip(counts);
                let deeds = deeds.filter(|(_, lines)| !lines.is_empty());
                listed(&Vec::from_iter(
                    deeds.map(|(verb, lines)| format!("{verb} {}", counted(lines.len(), "line"))),
                ))
            }
            Idea::Wins(line) => format!("completes {} and wins", notation.phrase(*line)),
            Idea::Blocks(line, own) => {
                let block = match has_threes {
                    true => format!("blocks {} four", voice.whose(them)),
                    false => format!("blocks {}", voice.line_of(them, *line)),
                };
                if own.is_empty() { block } else { format!("{block} and {threats}") }
            }
            Idea::Fork(_) | Idea::Threatens(_) => threats,
            Idea::FourThree(..) => {
                format!("makes a four-three: a threat at {at}, and an open three")
            }
            Idea::BlocksThree(_, own) => {
                let also = if own.is_some() { " and makes an open three" } else { "" };
                format!("blocks {} open three{also}", voice.whose(them))
            }
            Idea::DoubleThree(_) => "makes a double three".to_owned(),
            Idea::OpenThree(_) => "makes an open three".to_owned(),
            Idea::StopsFork(_) => format!("takes the cell where {} would fork", voice.who(them)),
            Idea::Extends(line) => format!("extends {}", voice.line_of(us, *line)),
            Idea::Spoils(line) => format!("spoils {}", voice.line_of(them, *line)),
            Idea::Starts(lines) => format!("starts {}", counted(lines.len(), "open line")),
            Idea::Idle => "lies on no line that can still be completed".to_owned(),
        }
    }

    /// The idea without its place, as advice to `us`.
    pub fn advice(&self, us: Mark, voice: Voice) -> String {
        let (them, board) = (!us, voice.notation.board);
        match self {
            Idea::Counts([made, ..]) if !made.is_empty() => "Score a line.".to_owned(),
            Idea::Counts([_, denied, _]) if !denied.is_empty() => format!("Deny {them} a line."),
            Idea::Counts(_) => "Bring a line within one mark.".to_owned(),
            Idea::Wins(_) => "Complete a line.".to_owned(),
            Idea::Blocks(..) => format!("{them} threatens to win, so block."),
            Idea::Fork(_) => format!("Make {}: two threats at once.", self.name(board)),
            Idea::Threatens(_) => format!("Make {} that {them} must block.", self.name(board)),
            Idea::FourThree(..) | Idea::DoubleThree(_) | Idea::OpenThree(_) => {
                format!("Make {}.", self.name(board))
            }
            Idea::BlocksThree(..) => format!("Block {them}'s open three."),
            Idea::StopsFork(_) => format!("Take away {them}'s fork."),
            Idea::Extends(_) => "Extend one of your lines.".to_owned(),
            Idea::Spoils(_) => format!("Spoil one of {them}'s lines."),
            Idea::Starts(_) => "Start on a cell where open lines meet.".to_owned(),
            Idea::Idle => "A cell on no live line will do.".to_owned(),
        }
    }

    /// What players call an attacking move.
    pub fn name(&self, board: Board) -> &'static str {
        match self {
            Idea::Fork(threats) | Idea::Blocks(_, threats) if threats.len() > 1 => {
                match &threats[..] {
                    [(a, first), (b, second)]
                        if has_threes(board)
                            && first.direction() == second.direction()
                            && first.ends()[0] == *a
                            && second.ends()[1] == *b
                            && first.contains(second.cells().nth(3).unwrap_or(*b)) =>
                    {
                        "an open four"
                    }
                    _ => "a fork",
                }
            }
            Idea::FourThree(..) => "a four-three",
            Idea::DoubleThree(_) => "a double three",
            Idea::OpenThree(_) => "an open three",
            _ if has_threes(board) => "a four",
            _ => "a threat",
        }
    }
}

fn gaps(position: &Position, line: Line) -> impl Iterator<Item = Cell> {
    line.cells().filter(|&cell| position.mark(cell).is_none())
}

/// The open threes of `mark` that `cell` is part of or borders, one for each
/// direction. An open three is three marks within the middle four of six cells,
/// with the rest empty. Each comes as one of its two lines that holds `cell`.
fn open_threes(position: &Position, mark: Mark, cell: Cell) -> Vec<Line> {
    let board = position.board();
    if !has_threes(board) {
        return Vec::new();
    }
    let is_open_three = |&line: &Line| {
        let is_empty = |cell: Option<Cell>| cell.is_some_and(|cell| position.mark(cell).is_none());
        let beyond = |end, by| board.cell_at(board.coords(end).advance(line.direction(), by));
        let [first, last] = line.ends();
        let spoils = |cell: Option<Cell>| {
            board.has_flanks() && cell.is_some_and(|cell| position.mark(cell) == Some(mark))
        };
        let is_open = |start, end, by| {
            is_empty(Some(start)) && is_empty(beyond(end, by)) && !spoils(beyond(end, 2 * by))
        };
        position.need(line, mark) == Some(2)
            && (is_open(first, last, 1) || is_open(last, first, -1))
    };
    let mut threes: Vec<Line> = board.lines_through(cell).filter(is_open_three).collect();
    threes.dedup_by_key(|line| line.direction());
    threes
}

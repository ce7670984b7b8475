//! The one thing that a move is about, as far as the board shows it without any search.
//!
//! The coach's sentence on a move, the lines that it highlights and every step of a hint all
//! come from the move's [`Idea`].

pub mod wording;

use super::threes::{is_open_three, open_threes};
use crate::game::{Cell, Foul, FoulKind, Line, Mark, Position};

/// A line that one more mark would complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    /// The empty cell of the line.
    pub cell: Cell,
    pub line: Line,
    /// What the other side would make by blocking, if that is forbidden to it.
    pub foul: Option<FoulKind>,
}

/// What a move does. A move that does several of these things has the idea that is listed first,
/// except that the last four are chosen by how full their lines are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Idea {
    /// The move is forbidden, and so loses. Only a file or another program can have made it.
    Forbidden(Foul),
    /// In a game of most lines, the move changes the score or is about to.
    Scoring {
        /// The lines that the move completes.
        made: Vec<Line>,
        /// The lines that the other side would have completed on this cell.
        denied: Vec<Line>,
        /// The lines that the move leaves one mark short.
        prepared: Vec<Line>,
    },
    /// The move completes this line.
    Wins(Line),
    /// The move blocks a line that the other side was about to complete. It may make threats too.
    Blocks {
        line: Line,
        /// Whether the move stops a line by shutting it from beyond its end.
        shuts: bool,
        threats: Vec<Threat>,
    },
    /// The move makes two threats or more.
    Fork(Vec<Threat>),
    FourThree {
        four: Threat,
        three: Line,
    },
    Threatens(Threat),
    /// The move stops an open three of the other side. It may make an open three too.
    BlocksThree {
        stopped: Line,
        made: Option<Line>,
    },
    DoubleThree([Line; 2]),
    OpenThree(Line),
    /// The move takes a cell on which the other side would have made threats on these lines.
    StopsFork(Vec<Line>),
    /// The move fills this line, which the rule does not count.
    FillsVoid(Line),
    /// The move adds a mark to a live line of its own side.
    Extends(Line),
    /// The move puts a mark into a live line of the other side.
    Spoils(Line),
    /// The move puts the first mark on this many live lines.
    Starts(usize),
    /// The move lies on no live line.
    Idle,
}

impl Idea {
    /// The idea of `cell`, which must be an empty cell of a game in progress.
    pub fn of(position: &Position, cell: Cell) -> Idea {
        if let Some(foul) = position.foul(cell, position.side()) {
            return Idea::Forbidden(foul);
        }
        let tactic = if position.board().is_scored() {
            scoring_tactic(position, cell)
        } else {
            first_line_tactic(position, cell)
        };
        tactic.unwrap_or_else(|| quiet_idea(position, cell))
    }

    /// The lines that the idea is about, the chief one first. Each passes through the move, or
    /// ends next to a move that shuts it.
    pub fn lines(&self) -> Vec<Line> {
        match self {
            Idea::Scoring { made, denied, prepared } => [&made[..], denied, prepared].concat(),
            Idea::Blocks { line, threats, .. } => [vec![*line], lines_of(threats)].concat(),
            Idea::Fork(threats) => lines_of(threats),
            Idea::FourThree { four, three } => vec![four.line, *three],
            Idea::Threatens(threat) => vec![threat.line],
            Idea::BlocksThree { stopped, made: Some(made) } => vec![*stopped, *made],
            Idea::BlocksThree { stopped, made: None } => vec![*stopped],
            Idea::DoubleThree(lines) => lines.to_vec(),
            Idea::StopsFork(lines) | Idea::Forbidden(Foul { lines, .. }) => lines.clone(),
            Idea::Wins(line)
            | Idea::OpenThree(line)
            | Idea::FillsVoid(line)
            | Idea::Extends(line)
            | Idea::Spoils(line) => {
                vec![*line]
            }
            Idea::Starts(_) | Idea::Idle => Vec::new(),
        }
    }

    /// Whether the move neither makes a threat of any kind nor answers one.
    pub fn is_quiet(&self) -> bool {
        matches!(
            self,
            Idea::FillsVoid(_) | Idea::Extends(_) | Idea::Spoils(_) | Idea::Starts(_) | Idea::Idle
        )
    }

    /// How many lines the move makes and denies, in a game of most lines.
    pub fn points(&self) -> usize {
        match self {
            Idea::Scoring { made, denied, .. } => made.len() + denied.len(),
            _ => 0,
        }
    }

    /// Whether the move wins or threatens to, so that the other side has no choice.
    pub fn is_forcing(&self) -> bool {
        !self.threats().is_empty() || matches!(self, Idea::Wins(_))
    }

    /// Whether the move makes threats that cannot be blocked.
    pub fn is_unstoppable(&self) -> bool {
        self.threats().len() > 1 || self.trap().is_some()
    }

    /// The move's one threat, if the block is forbidden.
    pub fn trap(&self) -> Option<Threat> {
        match *self.threats() {
            [threat @ Threat { foul: Some(_), .. }] => Some(threat),
            _ => None,
        }
    }

    /// Whether the move makes an open three and no threat.
    pub fn is_a_three(&self) -> bool {
        matches!(
            self,
            Idea::OpenThree(_) | Idea::DoubleThree(_) | Idea::BlocksThree { made: Some(_), .. }
        )
    }

    /// The threats to win that the move makes, in the order of their cells.
    pub fn threats(&self) -> &[Threat] {
        match self {
            Idea::Blocks { threats, .. } | Idea::Fork(threats) => threats,
            Idea::FourThree { four: threat, .. } | Idea::Threatens(threat) => {
                std::slice::from_ref(threat)
            }
            _ => &[],
        }
    }
}

/// What `cell` attacks or defends in a game that the first line wins, or `None` for a quiet move.
fn first_line_tactic(position: &Position, cell: Cell) -> Option<Idea> {
    let us = position.side();
    if let Some(line) = lines_needing(position, cell, us, 1).next() {
        return Some(Idea::Wins(line));
    }
    let threats = threats_made(position, cell, us);
    let after = position.after(&[cell]);
    let is_stopped =
        |&line: &Line| position.need(line, !us) == Some(1) && after.need(line, !us).is_none();
    let stopped: Vec<Line> = lines_touching(position, cell).filter(is_stopped).collect();
    if let Some(&line) = stopped.first() {
        let shuts = stopped.iter().any(|line| !line.contains(cell));
        return Some(Idea::Blocks { line, shuts, threats });
    }
    if threats.len() > 1 {
        return Some(Idea::Fork(threats));
    }

    let threes = open_threes(&after, us, cell);
    if let Some(&four) = threats.first() {
        // A three in the direction of the four is made of the four's own marks.
        let crossing = threes.into_iter().find(|three| three.direction() != four.line.direction());
        return Some(match crossing {
            Some(three) if four.foul.is_none() => Idea::FourThree { four, three },
            _ => Idea::Threatens(four),
        });
    }
    if let Some(stopped) = stopped_three(position, &after, cell) {
        return Some(Idea::BlocksThree { stopped, made: threes.first().copied() });
    }
    match threes[..] {
        [first, second, ..] => return Some(Idea::DoubleThree([first, second])),
        [three] => return Some(Idea::OpenThree(three)),
        [] => {}
    }

    let their_threats = threats_made(position, cell, !us);
    if their_threats.len() > 1 { Some(Idea::StopsFork(lines_of(&their_threats))) } else { None }
}

/// What `cell` scores, denies and prepares in a game of most lines, or `None` for a quiet move.
fn scoring_tactic(position: &Position, cell: Cell) -> Option<Idea> {
    let us = position.side();
    let made: Vec<Line> = lines_needing(position, cell, us, 1).collect();
    let denied: Vec<Line> = lines_needing(position, cell, !us, 1).collect();
    let prepared: Vec<Line> = lines_needing(position, cell, us, 2).collect();
    if made.is_empty() && denied.is_empty() && prepared.is_empty() {
        return None;
    }
    Some(Idea::Scoring { made, denied, prepared })
}

/// The idea of a quiet move, which is decided by the fullest live line through `cell`. Between
/// lines that are equally full, one of the mover's own is preferred.
fn quiet_idea(position: &Position, cell: Cell) -> Idea {
    let board = position.board();
    let us = position.side();
    let is_filled =
        |line: &Line| line.cells().all(|it| it == cell || position.mark(it) == Some(us));
    if let Some(line) = board.lines_through(cell).find(is_filled) {
        return Idea::FillsVoid(line);
    }
    let fullest = [us, !us]
        .into_iter()
        .flat_map(|owner| position.live_lines(cell, owner).map(move |line| (owner, line)))
        .min_by_key(|&(owner, line)| position.need(line, owner));
    let Some((owner, line)) = fullest else { return Idea::Idle };
    if owner != us {
        Idea::Spoils(line)
    } else if position.need(line, us) == Some(board.run()) {
        Idea::Starts(position.live_lines(cell, us).count())
    } else {
        Idea::Extends(line)
    }
}

/// The lines in which a mark on `cell` can stop the other side: those through the cell, and then
/// any that it could shut from beyond an end.
fn lines_touching(position: &Position, cell: Cell) -> impl Iterator<Item = Line> {
    let board = position.board();
    let can_shut = board.rule().voids_shut_lines();
    let nearby = board.neighbours(cell).filter(move |_| can_shut);
    let lines_nearby = nearby.flat_map(move |neighbour| board.lines_through(neighbour));
    let ends_at_cell = move |&line: &Line| board.beyond(line).contains(&Some(cell));
    board.lines_through(cell).chain(lines_nearby.filter(ends_at_cell))
}

/// The lines through `cell` on which `mark` needs exactly `need` more marks.
fn lines_needing(
    position: &Position,
    cell: Cell,
    mark: Mark,
    need: usize,
) -> impl Iterator<Item = Line> {
    position
        .board()
        .lines_through(cell)
        .filter(move |&line| position.need(line, mark) == Some(need))
}

/// The threats that `mark` would make by playing `cell`: one for each cell on which it could
/// then win, in rising order. Threats that one move would block together count as one.
fn threats_made(position: &Position, cell: Cell, mark: Mark) -> Vec<Threat> {
    let threat_on = |line: Line| {
        let gap = line.cells().find(|&other| other != cell && position.mark(other).is_none())?;
        Some(Threat { cell: gap, line, foul: None })
    };
    let mut threats: Vec<Threat> =
        lines_needing(position, cell, mark, 2).filter_map(threat_on).collect();
    threats.sort_by_key(|threat| threat.cell);
    threats.dedup_by_key(|threat| threat.cell);
    if threats.is_empty() || position.foul(cell, mark).is_some() {
        return Vec::new();
    }
    let marked = position.edited(|other, old| if other == cell { Some(mark) } else { old });
    let marked = if marked.side() == mark { marked.passed() } else { marked };
    if let [only] = &mut threats[..] {
        only.foul = marked.foul(only.cell, !mark).map(|foul| foul.kind);
    } else if let Some(&block) = marked.blocks().first() {
        threats.sort_by_key(|threat| threat.cell != block);
        threats.truncate(1);
    }
    threats
}

/// An open three of the other side that the move on `cell`, from `before` to `after`, stops.
/// A three is stopped once none of its marks is part of an open three in the same direction.
fn stopped_three(before: &Position, after: &Position, cell: Cell) -> Option<Line> {
    let them = !before.side();
    lines_touching(before, cell).filter(|&line| is_open_three(before, them, line)).find(|three| {
        let marked_cells = three.cells().filter(|&other| before.mark(other).is_some());
        let mut threes_left = marked_cells.flat_map(|marked| open_threes(after, them, marked));
        threes_left.all(|left| left.direction() != three.direction())
    })
}

fn lines_of(threats: &[Threat]) -> Vec<Line> {
    threats.iter().map(|threat| threat.line).collect()
}

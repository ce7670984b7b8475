//! Renju's forbidden points, written as the rule's text has them.
//!
//! This is the rule that games are played by. The searches have a quicker one of their own, in
//! `engine::forbidden`, and a test holds that one to this.

use std::{fmt, ops::RangeInclusive};

use super::{
    Cell, Coords, Line, Mark,
    marks_view::{MarksView, Occupant},
};

const CROSS: Occupant = Occupant::Mark(Mark::X);
/// The point in question. Every other place is given as a step from it.
const ORIGIN: Coords = Coords::new(0, 0, 0);

/// Why a point is forbidden to X.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    pub kind: FoulKind,
    /// The overline, or the fours or the threes, each from its first mark to its last.
    pub lines: Vec<Line>,
}

/// Where several kinds apply, the first of these is the one that is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoulKind {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl FoulKind {
    /// JSON holds these words, so they can never change.
    pub fn name(self) -> &'static str {
        match self {
            FoulKind::Overline => "overline",
            FoulKind::DoubleFour => "double four",
            FoulKind::DoubleThree => "double three",
        }
    }
}

/// Writes the name with its article.
impl fmt::Display for FoulKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if *self == FoulKind::Overline { "an" } else { "a" };
        write!(f, "{article} {}", self.name())
    }
}

/// Why X may not play on the empty `cell`, or `None` if X may.
pub fn foul(marks: &impl MarksView, cell: Cell) -> Option<Foul> {
    let trial = Trial { marks, cell, place: ORIGIN, earlier: None };
    let (kind, rows) = trial.foul()?;
    let line = |(direction, steps)| marks.line_along(cell, direction, steps);
    Some(Foul { kind, lines: rows.into_iter().map(line).collect() })
}

/// Marks in one direction, by the steps from a trial's place to the first and to the last.
type Row = (Coords, RangeInclusive<i8>);

/// The board with an X tried on `place`, after the `earlier` trials.
struct Trial<'a, M> {
    marks: &'a M,
    cell: Cell,
    place: Coords,
    earlier: Option<&'a Trial<'a, M>>,
}

impl<M: MarksView> Trial<'_, M> {
    /// X may not make an overline, two fours or two open threes, unless the move makes five.
    fn foul(&self) -> Option<(FoulKind, Vec<Row>)> {
        if !self.has_marks_for_a_foul() || self.makes_five() {
            return None;
        }
        let directions = Coords::FLAT_DIRECTIONS;
        let runs = directions.iter().map(|&direction| (direction, self.run(direction)));
        let overlines: Vec<Row> = runs.filter(|(_, run)| run.len() > 5).collect();
        if !overlines.is_empty() {
            return Some((FoulKind::Overline, overlines));
        }
        let fours: Vec<Row> = directions.iter().flat_map(|&it| self.fours(it)).collect();
        if fours.len() > 1 {
            return Some((FoulKind::DoubleFour, fours));
        }
        let threes: Vec<Row> = directions.iter().filter_map(|&it| self.open_three(it)).collect();
        (threes.len() > 1).then_some((FoulKind::DoubleThree, threes))
    }

    /// A quick test that nearly every point fails. A foul takes two other marks in each of two
    /// directions, or else four in one.
    fn has_marks_for_a_foul(&self) -> bool {
        let pairs = |&direction: &Coords| {
            let steps = [-4, -3, -2, -1, 1, 2, 3, 4].into_iter();
            steps.filter(|&steps| self.at(direction, steps) == CROSS).count() / 2
        };
        Coords::FLAT_DIRECTIONS.iter().map(pairs).sum::<usize>() >= 2
    }

    fn makes_five(&self) -> bool {
        Coords::FLAT_DIRECTIONS.iter().any(|&direction| self.run(direction).len() == 5)
    }

    /// A four is four marks that one more would turn into five. Two can lie on one line, but the
    /// two ends of a straight four complete the same marks, and so make only one.
    fn fours(&self, direction: Coords) -> Vec<Row> {
        let mut fours: Vec<Row> = (-4..=4)
            .filter_map(|gap| Some((gap, self.run_with(direction, gap)?)))
            .filter(|(_, run)| run.len() == 5)
            .map(|(gap, run)| (direction, without(run, gap)))
            .collect();
        fours.dedup();
        fours
    }

    /// An open three is three marks that one more would turn into a straight four, by a move that
    /// is itself allowed and makes no five.
    fn open_three(&self, direction: Coords) -> Option<Row> {
        (-3..=3).find_map(|gap| {
            let four = self.run_with(direction, gap).filter(|run| run.len() == 4)?;
            let makes_five_at = |end: i8, outwards: i8| {
                self.at(direction, end + outwards) == Occupant::Empty
                    && self.at(direction, end + 2 * outwards) != CROSS
            };
            let next = self.and_then(direction, gap);
            let is_open = makes_five_at(*four.start(), -1)
                && makes_five_at(*four.end(), 1)
                && !next.makes_five()
                && next.foul().is_none();
            is_open.then(|| (direction, without(four, gap)))
        })
    }

    /// The unbroken run of marks through this trial's place.
    fn run(&self, direction: Coords) -> RangeInclusive<i8> {
        let reach = |way: i8| (1..).take_while(|&n| self.at(direction, way * n) == CROSS).last();
        -reach(-1).unwrap_or(0)..=reach(1).unwrap_or(0)
    }

    /// The run that a further mark `gap` steps away would make, if that place is empty and the
    /// run takes in this trial's place.
    fn run_with(&self, direction: Coords, gap: i8) -> Option<RangeInclusive<i8>> {
        if self.at(direction, gap) != Occupant::Empty {
            return None;
        }
        let run = self.and_then(direction, gap).run(direction);
        Some(run.start() + gap..=run.end() + gap).filter(|run| run.contains(&0))
    }

    fn and_then(&self, direction: Coords, steps: i8) -> Trial<'_, M> {
        Trial { place: self.place.advance(direction, steps), earlier: Some(self), ..*self }
    }

    /// What stands so many `steps` from this trial's place.
    fn at(&self, direction: Coords, steps: i8) -> Occupant {
        let place = self.place.advance(direction, steps);
        let mut trials = std::iter::successors(Some(self), |trial| trial.earlier);
        if trials.any(|trial| trial.place == place) {
            CROSS
        } else {
            self.marks.look(self.cell, place, 1)
        }
    }
}

/// From the first mark of `run` to its last, once the mark at `gap` is taken away.
fn without(run: RangeInclusive<i8>, gap: i8) -> RangeInclusive<i8> {
    let (first, last) = run.into_inner();
    first + i8::from(gap == first)..=last - i8::from(gap == last)
}

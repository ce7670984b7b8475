//! Sets an exam's positions.
//!
//! A position is built around a few planted marks, such as all but one cell of a line. Random
//! marks make up the counts, and the whole is played out move by move, so it arises in legal play.

use std::collections::HashSet;

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

use super::skill::Skill;
use crate::{
    engine::{Cancel, SeededRng, Solver, seeded_rng},
    game::{Board, Cell, Game, Line, Mark, Position},
};

/// A small board's lines are gone through several times, to give about this many questions of a
/// skill. A seat that overlooks a line then cannot pass by lucky guesses.
const ENOUGH_ON_LINES: usize = 600;
/// With more gaps than this on a board, each line is asked about at one gap only, for each mark.
const MOST_GAPS: usize = 2000;
/// About how many questions there are of each other skill.
const ENOUGH_OF_OTHERS: usize = 100;
/// How often a position is built before its question is dropped.
const TRIES: usize = 100;
/// The most pairs of marks that are added beyond those that a position needs.
const MOST_CLUTTER: usize = 12;

pub struct Question {
    pub skill: Skill,
    pub game: Game,
    /// Every move that passes.
    pub right: Vec<Cell>,
    /// The line that is to be completed or blocked.
    pub line: Option<Line>,
    /// Whether a move would make a run that is longer than a line.
    pub has_overline: bool,
}

impl Question {
    /// Whether a move at `cell` shows `skill`, which is the question's own, or else legality.
    pub fn is_passed_by(&self, cell: Cell, skill: Skill) -> bool {
        match skill {
            Skill::Legal => self.game.position().is_legal(cell),
            _ => self.right.contains(&cell),
        }
    }
}

/// All the questions: skill by skill, and within a skill from the fewest marks up.
pub fn set(board: Board, seed: u64) -> Vec<Question> {
    let mut setter =
        Setter { board, rng: seeded_rng(seed, 0), questions: Vec::new(), seen: HashSet::new() };
    setter.add_legal();
    if board.rule().restricts(Mark::X) {
        setter.add_fouls();
    }
    // Where the most lines win, no single line wins or must be blocked.
    if !board.is_scored() {
        setter.add_on_lines(Skill::Wins);
        setter.add_on_lines(Skill::Blocks);
        setter.add_overlines(Skill::Wins);
        setter.add_overlines(Skill::Blocks);
        setter.add_forks();
    }
    if let Some(mut solver) = Solver::new(board) {
        setter.add_best(&mut solver);
    }
    let mut questions = setter.questions;
    questions.sort_by_key(|question| (question.skill, question.game.position().ply()));
    questions
}

/// The marks that a position is built around.
struct Plan {
    to_move: Mark,
    marks: Vec<(Cell, Mark)>,
    kept_empty: Vec<Cell>,
}

impl Plan {
    fn new(to_move: Mark) -> Plan {
        Plan { to_move, marks: Vec::new(), kept_empty: Vec::new() }
    }

    /// Gives `owner` all of `line` but its `gaps`. A cell that is spoken for stays as it is.
    fn with_line(mut self, line: Line, owner: Mark, gaps: &[Cell]) -> Plan {
        self.kept_empty.extend(gaps);
        for cell in line.cells() {
            if self.is_free(cell) {
                self.marks.push((cell, owner));
            }
        }
        self
    }

    /// Blocks every line that `owner` could complete on a free cell, such as the far end of a four.
    fn with_others_blocked(mut self, board: Board, owner: Mark) -> Plan {
        let Some(&(planted, _)) = self.marks.first() else { return self };
        for line in board.lines_through(planted) {
            let rest: Vec<Cell> =
                line.cells().filter(|&cell| !self.marks.contains(&(cell, owner))).collect();
            if let [cell] = rest[..]
                && self.is_free(cell)
            {
                self.marks.push((cell, !owner));
            }
        }
        self
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.kept_empty.contains(&cell) && self.marks.iter().all(|&(taken, _)| taken != cell)
    }
}

struct Setter {
    board: Board,
    rng: SeededRng,
    questions: Vec<Question>,
    /// The diagrams that each skill has been tried on.
    seen: HashSet<(Skill, String)>,
}

impl Setter {
    /// Positions from the empty board to a nearly full one.
    fn add_legal(&mut self) {
        let cells = self.board.cell_count();
        for number in 0..ENOUGH_OF_OTHERS {
            let mut game = Game::new(self.board);
            for _ in 0..(number * cells).div_ceil(ENOUGH_OF_OTHERS) {
                let position = game.position();
                let wins = position.winning_cells(position.side());
                let quiet = position.legal_moves().filter(|cell| !wins.contains(cell));
                match quiet.choose(&mut self.rng) {
                    Some(cell) if position.ply() + 1 < cells => game = game.after(&[cell]),
                    _ => break,
                }
            }
            let legal = |it: &Position| it.to_move().map(|_| it.legal_moves().collect());
            self.add(Skill::Legal, game, None, legal);
        }
    }

    /// Forbidden points that tempt X: a double four or a double three, which is often the one
    /// block of a four too.
    fn add_fouls(&mut self) {
        for number in 0..4 * ENOUGH_OF_OTHERS {
            let line = self.board.lines().choose(&mut self.rng);
            let fork = line.and_then(|line| self.with_fork(Plan::new(Mark::X), line, Mark::X));
            let Some(mut plan) = fork else { continue };
            let crossing = plan.kept_empty[0];
            // With a mark less in each of its lines, a double four is a double three.
            if number % 2 == 0 {
                plan.marks.pop();
                plan.marks.remove(0);
            }
            if self.rng.random()
                && let Some(four) = self.board.lines_through(crossing).choose(&mut self.rng)
            {
                plan = plan.with_line(four, Mark::O, &[]);
            }
            if let Some(game) = self.build(&plan, false) {
                let judge =
                    |it: &Position| it.foul(crossing, Mark::X).map(|_| it.legal_moves().collect());
                self.add(Skill::Legal, game, None, judge);
            }
        }
    }

    /// Wins or blocks: every line, for both marks, with its gap in every place.
    fn add_on_lines(&mut self, skill: Skill) {
        let gaps = self.board.lines().count() * Mark::BOTH.len() * self.board.run();
        for round in 0..ENOUGH_ON_LINES.div_ceil(gaps) {
            for (line, to_move) in lines_and_marks(self.board) {
                let count = if gaps > MOST_GAPS { 1 } else { self.board.run() };
                for gap in line.cells().sample(&mut self.rng, count) {
                    // The first round has no clutter, so that a mistake has a small example.
                    self.add_on_line(skill, line, gap, to_move, round > 0);
                }
            }
        }
    }

    fn add_on_line(
        &mut self,
        skill: Skill,
        line: Line,
        gap: Cell,
        to_move: Mark,
        is_cluttered: bool,
    ) {
        let owner = if skill == Skill::Wins { to_move } else { !to_move };
        // The gap must be right for this line's sake alone.
        let judge = |position: &Position| {
            let others = position.winning_cells(!owner);
            let is_clear =
                if skill == Skill::Wins { !others.contains(&gap) } else { others.is_empty() };
            let is_only_threat = position.threats(owner).eq([(gap, line)]);
            (is_clear && is_only_threat).then(|| answers(skill, position)).flatten()
        };
        for _ in 0..TRIES {
            let mut plan = Plan::new(to_move)
                .with_line(line, owner, &[gap])
                .with_others_blocked(self.board, owner);
            // Some wins come with a threat to block, which is the classic way to miss one.
            if skill == Skill::Wins && self.rng.random_bool(0.25) {
                plan = self.with_threat(plan, !to_move);
            }
            if let Some(game) = self.build(&plan, is_cluttered)
                && self.add(skill, game, Some(line), judge)
            {
                return;
            }
        }
    }

    /// Wins or blocks beside a gap that would make an overline. Where the rule lets that win, it is
    /// the answer. Where it does not, it is a decoy, and another line is the answer.
    fn add_overlines(&mut self, skill: Skill) {
        let board = self.board;
        let shifted = |line: Line| {
            let second = line.cells().nth(1)?;
            let mut others = board.lines_through(second);
            others.find(|it| it.direction() == line.direction() && it.ends()[0] == second)
        };
        let runs: Vec<[Line; 2]> =
            board.lines().filter_map(|line| Some([line, shifted(line)?])).collect();
        for to_move in Mark::BOTH.into_iter().cycle().take(ENOUGH_OF_OTHERS) {
            let owner = if skill == Skill::Wins { to_move } else { !to_move };
            let Some(&[line, next]) = runs.choose(&mut self.rng) else { return };
            let gap = line.cells().skip(1).sample(&mut self.rng, 1);
            let mut plan =
                Plan::new(to_move).with_line(line, owner, &gap).with_line(next, owner, &[]);
            if self.rng.random() {
                plan = self.with_threat(plan, owner);
            }
            let Some(game) = self.build(&plan, false) else { continue };
            let (cells, against) =
                [owner, !owner].map(|it| game.position().winning_cells(it)).into();
            let line = game.position().threats(owner).next().map(|(_, line)| line);
            if cells.len() == 1
                && against.is_empty()
                && let Some(right) = answers(skill, game.position())
                && self.seen.insert((skill, game.position().to_string()))
            {
                self.questions.push(Question { skill, game, right, line, has_overline: true });
            }
        }
    }

    /// Wins in two: every line, for both marks, crossed by another.
    fn add_forks(&mut self) {
        let lines = lines_and_marks(self.board).count();
        for round in 0..ENOUGH_OF_OTHERS.div_ceil(lines) {
            for (line, to_move) in lines_and_marks(self.board) {
                for _ in 0..TRIES {
                    if let Some(plan) = self.with_fork(Plan::new(to_move), line, to_move)
                        && let Some(game) = self.build(&plan, round > 0)
                        && self.add(Skill::Forks, game, None, wins_in_two)
                    {
                        break;
                    }
                }
            }
        }
    }

    /// Quiet positions in which some moves keep the value, and others give it away.
    fn add_best(&mut self, solver: &mut Solver) {
        let mut count = 0;
        for (number, to_move) in (0..4 * ENOUGH_OF_OTHERS).zip(Mark::BOTH.into_iter().cycle()) {
            // In a random position of 5x5 hardly any move loses, so half have a fork to prevent.
            let plan = match self.board.lines().choose(&mut self.rng) {
                Some(line) if number % 4 < 2 => self.with_fork(Plan::new(to_move), line, !to_move),
                _ => Some(Plan::new(to_move)),
            };
            if let Some(game) = plan.and_then(|plan| self.build(&plan, true)) {
                let judge = |position: &Position| moves_that_keep_value(position, solver);
                count += usize::from(self.add(Skill::Best, game, None, judge));
            }
            if count == ENOUGH_OF_OTHERS {
                return;
            }
        }
    }

    /// Adds a question, if its position is new and `judge` gives the right moves for it.
    fn add(
        &mut self,
        skill: Skill,
        game: Game,
        line: Option<Line>,
        judge: impl FnOnce(&Position) -> Option<Vec<Cell>>,
    ) -> bool {
        let diagram = (skill, game.position().to_string());
        if self.seen.contains(&diagram) {
            return false;
        }
        let Some(right) = judge(game.position()) else { return false };
        self.seen.insert(diagram);
        self.questions.push(Question { skill, game, right, line, has_overline: false });
        true
    }

    /// `plan` with a threat of `owner`, if a line is free for one.
    fn with_threat(&mut self, plan: Plan, owner: Mark) -> Plan {
        let free = self.board.lines().filter(|line| line.cells().all(|cell| plan.is_free(cell)));
        let Some(line) = free.choose(&mut self.rng) else { return plan };
        plan.with_line(line, owner, &line.cells().sample(&mut self.rng, 1))
    }

    /// `plan` with `line` and a line that crosses it, each two marks short for `owner`.
    fn with_fork(&mut self, plan: Plan, line: Line, owner: Mark) -> Option<Plan> {
        let crossing = line.cells().choose(&mut self.rng)?;
        let others = self.board.lines_through(crossing).filter(|&other| other != line);
        [line, others.choose(&mut self.rng)?].into_iter().try_fold(plan, |plan, line| {
            let free = line.cells().filter(|&cell| cell != crossing && plan.is_free(cell));
            let gap = free.choose(&mut self.rng)?;
            Some(plan.with_line(line, owner, &[crossing, gap]))
        })
    }

    /// A game that reaches the marks of `plan`, unless it would end on the way.
    fn build(&mut self, plan: &Plan, is_cluttered: bool) -> Option<Game> {
        let mut own = Mark::BOTH.map(|mark| {
            let planted = plan.marks.iter().filter(|&&(_, owner)| owner == mark);
            planted.map(|&(cell, _)| cell).collect::<Vec<Cell>>()
        });
        let most_clutter =
            if is_cluttered { MOST_CLUTTER.min(self.board.cell_count() / 4) } else { 0 };
        let x_lead = usize::from(plan.to_move == Mark::O);
        let pairs = own[0].len().saturating_sub(x_lead).max(own[1].len())
            + self.rng.random_range(0..=most_clutter);

        let free: Vec<Cell> = self.board.cells().filter(|&cell| plan.is_free(cell)).collect();
        let mut fillers = free.sample(&mut self.rng, 2 * pairs + x_lead).copied();
        for (cells, count) in own.iter_mut().zip([pairs + x_lead, pairs]) {
            cells.extend(fillers.by_ref().take(count - cells.len()));
            cells.shuffle(&mut self.rng);
        }
        let mut game = Game::new(self.board);
        for ply in 0..2 * pairs + x_lead {
            game.play(own[ply % 2].pop()?).ok()?;
        }
        game.ending().is_none().then_some(game)
    }
}

fn lines_and_marks(board: Board) -> impl Iterator<Item = (Line, Mark)> {
    board.lines().flat_map(|line| Mark::BOTH.map(|mark| (line, mark)))
}

/// The moves that win, or that block, unless there are none.
fn answers(skill: Skill, position: &Position) -> Option<Vec<Cell>> {
    let cells = if skill == Skill::Wins {
        position.winning_cells(position.side())
    } else {
        position.blocks()
    };
    (!cells.is_empty()).then_some(cells)
}

fn is_quiet(position: &Position) -> bool {
    Mark::BOTH.into_iter().all(|mark| position.threats(mark).next().is_none())
}

/// The moves that make threats which cannot be blocked, if neither side has a threat yet.
fn wins_in_two(position: &Position) -> Option<Vec<Cell>> {
    let (board, side) = (position.board(), position.side());
    let is_fork = |&cell: &Cell| {
        board.lines_through(cell).any(|line| position.need(line, side) == Some(2))
            && position.after(&[cell]).blocks().is_empty()
    };
    let forks: Vec<Cell> = position.legal_moves().filter(is_fork).collect();
    (is_quiet(position) && !forks.is_empty()).then_some(forks)
}

/// The moves that keep a win or a draw, if there is no threat and some other move does not.
fn moves_that_keep_value(position: &Position, solver: &mut Solver) -> Option<Vec<Cell>> {
    if !is_quiet(position) {
        return None;
    }
    let cancel = Cancel::new();
    let score = solver.solve(position, &cancel).score();
    let (right, wrong): (Vec<Cell>, Vec<Cell>) = position.legal_moves().partition(|&cell| {
        solver.solve(&position.after(&[cell]), &cancel).for_previous_move().score() == score
    });
    (!wrong.is_empty()).then_some(right)
}

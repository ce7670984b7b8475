//! Why a bad move is bad. A cause is given only if it holds of that move and not of the better one,
//! so that the advice which follows from it would have told the two apart.

use super::judged_line::Review;
use crate::{
    coach::{
        Reason, Voice,
        continuation::describe_continuation,
        idea::{Idea, wording::AttackKind},
        plan::{MOST_PLIES_FOLLOWED, Plan},
        reason::as_sentence,
        threes::{any_open_three, has_threes},
    },
    engine::{MoveVerdict, Value},
    game::{Board, Cell, FoulKind, Line, Mark, Position},
    text::counted,
};

/// One live line more or less is seldom why a move loses.
const CLEARLY_MORE_LINES: usize = 2;

/// What tells a bad move from a better one, the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The move is on a forbidden point.
    Forbidden(FoulKind),
    /// The better move completes this line.
    MissedWin(Line),
    MissedBlock(Line),
    IgnoredThree(Line),
    /// The move is a threat, and the block that it forces is a threat too.
    Backfired,
    WrongBlock,
    /// The move makes this point forbidden, and the other side wins by a trap on it.
    MadeFoul(Cell),
    /// The other side now wins by this plan.
    Allowed(Plan),
    /// The better move wins by this plan.
    Missed(Plan),
    /// In a game of most lines, the better move makes and denies more lines.
    FewerPoints,
    /// The move lies on this many live lines, and the better one on more.
    FewerLines(usize),
}

/// A turning point, explained.
pub struct Diagnosis<'a> {
    position: &'a Position,
    /// What the position was worth before the move.
    before: Value,
    played: MoveVerdict,
    pub better: Cell,
    /// `None` if no simple idea tells the two moves apart.
    pub cause: Option<Cause>,
}

impl Review {
    /// `None` unless the move at `ply` is a turning point, and a better one is known.
    pub fn diagnose(&self, ply: usize) -> Option<Diagnosis<'_>> {
        if !self.is_turning_point(ply) {
            return None;
        }
        let before = &self.positions[ply];
        let played = self.positions[ply + 1].verdict_on(self.moves[ply]);
        let mut candidates = before.analysis.as_ref()?.candidates.iter().map(|best| best.cell);
        let richer = if self.is_slip(ply) { None } else { self.richer_move(ply) };
        let better = richer
            .or(before.play.first().copied())
            .or(candidates.find(|&cell| cell != played.cell))?;
        let position = &before.position;
        let win = if matches!(before.value, Value::Win(_)) { &before.play[..] } else { &[] };
        let cause = tactical_cause(position, &played, better, win)
            .or_else(|| counted_cause(position, played.cell, better));
        Some(Diagnosis { position, before: before.value, played, better, cause })
    }
}

/// `win` is the line of play with which `better` wins, or is empty.
fn tactical_cause(
    position: &Position,
    played: &MoveVerdict,
    better: Cell,
    win: &[Cell],
) -> Option<Cause> {
    let [idea, better_idea] = [played.cell, better].map(|cell| Idea::of(position, cell));
    let next = position.after(&[played.cell]);
    match (&idea, &better_idea) {
        (Idea::Forbidden(foul), _) => return Some(Cause::Forbidden(foul.kind)),
        (_, &Idea::Wins(line)) => return Some(Cause::MissedWin(line)),
        (_, &Idea::Blocks { line, .. }) if !position.blocks().contains(&played.cell) => {
            return Some(Cause::MissedBlock(line));
        }
        _ => {}
    }
    let missed = Plan::of(position, win);
    if !matches!(played.value, Value::Loss(_)) {
        return (missed != Plan::Quiet).then_some(Cause::Missed(missed));
    }
    let blocks_three = |idea: &Idea| matches!(idea, Idea::BlocksThree { .. });
    let allowed = Plan::of(&next, played.play.get(1..).unwrap_or_default());
    if let Some(three) = any_open_three(&next, next.side())
        && !idea.is_forcing()
        && (blocks_three(&better_idea) || better_idea.is_forcing())
    {
        Some(Cause::IgnoredThree(three))
    } else if allowed == Plan::Trap
        && let Some(&point) = played.play.last()
        && position.foul(point, Mark::X).is_none()
        && next.foul(point, Mark::X).is_some()
    {
        Some(Cause::MadeFoul(point))
    } else if backfires(position, played.cell) && !backfires(position, better) {
        Some(Cause::Backfired)
    } else if blocks_three(&idea) && blocks_three(&better_idea) {
        Some(Cause::WrongBlock)
    } else if matches!(missed, Plan::Double(_)) {
        Some(Cause::Missed(missed))
    } else if allowed != Plan::Quiet {
        Some(Cause::Allowed(allowed))
    } else {
        (missed != Plan::Quiet).then_some(Cause::Missed(missed))
    }
}

/// Whether `cell` makes one threat, and the block makes a threat in return.
fn backfires(position: &Position, cell: Cell) -> bool {
    match Idea::of(position, cell).threats() {
        [threat] => Idea::of(&position.after(&[cell]), threat.cell).is_forcing(),
        _ => false,
    }
}

/// A cause that a player could have found by counting lines.
fn counted_cause(position: &Position, played: Cell, better: Cell) -> Option<Cause> {
    let board = position.board();
    if board.is_scored() {
        let points = |cell| Idea::of(position, cell).points();
        return (points(played) < points(better)).then_some(Cause::FewerPoints);
    }
    // Among threes and fours nearly every point lies on many lines, and nobody counts them.
    let [own, more] =
        [played, better].map(|cell| position.live_lines(cell, position.side()).count());
    (own + CLEARLY_MORE_LINES <= more && !has_threes(board)).then_some(Cause::FewerLines(own))
}

impl Diagnosis<'_> {
    /// What is wrong with the move, as a phrase that follows its name. It gives no better move away.
    pub fn fault(&self, voice: Voice) -> String {
        let board = self.position.board();
        let us = self.position.side();
        let result = match (self.before, self.played.value) {
            (Value::Unknown, Value::Loss(_)) => "is where a loss is first proved",
            (_, Value::Loss(_)) => "loses against best play",
            (Value::Win(_), Value::Draw) => "lets a forced win go",
            _ => "is weak, in the engine's opinion",
        };
        match self.cause {
            Some(Cause::Forbidden(foul)) => format!("makes {foul}, which is forbidden and loses"),
            Some(Cause::MissedWin(_)) => "misses a win on the spot".to_owned(),
            Some(Cause::MissedBlock(_)) if has_threes(board) => {
                format!("leaves {} four unblocked", voice.whose(!us))
            }
            Some(Cause::MissedBlock(line)) => {
                format!("leaves {} unblocked", voice.line_of(!us, line))
            }
            Some(Cause::IgnoredThree(_)) => {
                format!("leaves {} open three unblocked", voice.whose(!us))
            }
            Some(Cause::Backfired) => "makes a threat that backfires".to_owned(),
            Some(Cause::WrongBlock) => "blocks the open three at the wrong point".to_owned(),
            Some(Cause::MadeFoul(point)) => {
                format!("makes {} forbidden, and so allows a trap", voice.cell(point))
            }
            Some(Cause::Allowed(plan)) => format!("allows {}", plan.name(board)),
            Some(Cause::Missed(plan)) => format!("misses a win by {}", plan.name(board)),
            Some(Cause::FewerLines(lines)) => {
                format!("lies on only {}, and {result}", counted(lines, "live line"))
            }
            Some(Cause::FewerPoints) => "makes and denies fewer lines than it could".to_owned(),
            None => result.to_owned(),
        }
    }

    /// The fault and its punishment in one sentence, whose subject is `subject` if there is one.
    pub fn reason(&self, subject: &str, voice: Voice) -> Reason {
        let play =
            if matches!(self.played.value, Value::Loss(_)) { &self.played.play[..] } else { &[] };
        let mut fault = self.fault(voice);
        if self.cause.is_none() {
            let idea = Idea::of(self.position, self.played.cell);
            fault = format!("{}, but {fault}", idea.describe(self.position.side(), voice));
        }
        let text = match (describe_continuation(self.position, play, voice), self.cause) {
            (None, _) => fault,
            (Some(punishment), Some(Cause::Missed(_) | Cause::MissedWin(_))) => {
                format!("{fault}, and loses: {punishment}")
            }
            // The fault has named the plan, so all that is left to tell is where it begins.
            (Some(_), Some(Cause::Allowed(Plan::Double(_)))) => {
                format!("{fault}, at {}", voice.cell(play[1]))
            }
            (Some(_), Some(Cause::Allowed(_))) if play.len() >= MOST_PLIES_FOLLOWED => {
                format!("{fault}, starting at {}", voice.cell(play[1]))
            }
            (Some(punishment), _) => format!("{fault}: {punishment}"),
        };
        let lines = match self.cause {
            Some(Cause::MissedBlock(line) | Cause::IgnoredThree(line)) => vec![line],
            _ => match play {
                [cell, reply, ..] => Idea::of(&self.position.after(&[*cell]), *reply).lines(),
                _ => Vec::new(),
            },
        };
        let sentence = as_sentence(format!("{subject} {text}").trim_start());
        Reason { sentence, lines, play: self.played.play.clone() }
    }

    /// The part of the punishment that a person can follow, from the other side's reply on.
    pub fn punishment(&self) -> &[Cell] {
        let (Value::Loss(_), [cell, rest @ ..]) = (self.played.value, &self.played.play[..]) else {
            return &[];
        };
        match Plan::of(&self.position.after(&[*cell]), rest) {
            // The last two moves would be a futile one, and a five that hides the forbidden point.
            Plan::Trap => &rest[..rest.len() - 2],
            Plan::Quiet if rest.len() >= MOST_PLIES_FOLLOWED => &rest[..1],
            _ => rest,
        }
    }

    /// A sentence on what the better move would have done.
    pub fn alternative(&self, voice: Voice) -> String {
        let position = self.position;
        let us = position.side();
        let name = voice.cell(self.better);
        let [own, other] = [self.played.cell, self.better]
            .map(|cell| Idea::of(position, cell).describe(us, voice));
        let effect = match self.cause {
            Some(Cause::FewerLines(_)) => {
                format!(
                    ", which lies on {}",
                    counted(position.live_lines(self.better, us).count(), "live line")
                )
            }
            _ if own == other => String::new(),
            _ => format!(", which {other}"),
        };
        let keeps_a_win = matches!(self.before, Value::Win(2..));
        format!("Better was {}{name}{effect}.", if keeps_a_win { "to win with " } else { "" })
    }
}

impl Cause {
    /// What to practise, as a phrase that follows that word.
    pub fn skill(self) -> String {
        match self {
            Cause::Forbidden(_) => "seeing which points are forbidden".to_owned(),
            Cause::MissedWin(_) => "looking for a line to complete before anything else".to_owned(),
            Cause::MissedBlock(_) => "checking every line for a threat to block".to_owned(),
            Cause::IgnoredThree(_) => "answering an open three at once".to_owned(),
            Cause::Backfired => {
                "asking what the block will do, before you make a threat".to_owned()
            }
            Cause::WrongBlock => "choosing where to block an open three".to_owned(),
            Cause::Allowed(Plan::Double(kind)) => format!("seeing {kind} a move before it comes"),
            Cause::MadeFoul(_) | Cause::Allowed(Plan::Trap) => {
                "keeping your forbidden points off O's lines".to_owned()
            }
            Cause::Missed(Plan::Trap) => "aiming your fours at X's forbidden points".to_owned(),
            Cause::Allowed(_) => "following the other side's threats to their end".to_owned(),
            Cause::Missed(Plan::Double(kind)) => format!("looking for {kind} at every turn"),
            Cause::Missed(_) => "following your own threats to their end".to_owned(),
            Cause::FewerPoints => "counting the lines that each cell makes and denies".to_owned(),
            Cause::FewerLines(_) => "taking the cells that lie on the most live lines".to_owned(),
        }
    }

    /// The name of the lesson that teaches the skill on `board`.
    pub fn lesson_name(self, board: Board) -> &'static str {
        let is_cube = board == Board::CUBE;
        match self {
            Cause::MissedWin(line) | Cause::MissedBlock(line) if line.direction().layer != 0 => {
                match (line.direction().row != 0, line.direction().col != 0) {
                    (false, false) => "straight-down",
                    (true, true) => "corner-to-corner",
                    _ => "stairs",
                }
            }
            Cause::Forbidden(_) => "forbidden-points",
            Cause::MadeFoul(_) | Cause::Allowed(Plan::Trap) | Cause::Missed(Plan::Trap) => "traps",
            Cause::MissedWin(_) | Cause::MissedBlock(_) if has_threes(board) => "fours",
            Cause::MissedWin(_) => "lines",
            Cause::MissedBlock(_) => "blocks",
            Cause::IgnoredThree(_) | Cause::WrongBlock => "threes",
            Cause::FewerPoints => "most-lines",
            Cause::FewerLines(_) if is_cube => "the-centre",
            Cause::FewerLines(_) if board.is_layered() => "rich-cells",
            Cause::FewerLines(_) => "beating-a-blocker",
            Cause::Allowed(Plan::Double(kind)) | Cause::Missed(Plan::Double(kind)) => match kind {
                AttackKind::OpenFour => "fours",
                AttackKind::Fork => "forks",
                _ => "double-threats",
            },
            _ if has_threes(board) => "attacks",
            _ if is_cube => "the-centre",
            _ if board.is_layered() => "runs-of-threats",
            _ => "saving-threats",
        }
    }
}

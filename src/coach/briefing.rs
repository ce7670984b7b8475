//! What the coach says unasked: the one thing that matters to the side to move, and a word of
//! praise for a good move. It names a danger with the moves that meet it. Of a chance it says only
//! what kind it is.

use super::{
    Reason, Voice,
    danger::Danger,
    idea::Idea,
    plan::Plan,
    reason::{as_sentence, when_lost},
};
use crate::{
    engine::{Analysis, Cancel, Halt, Value},
    game::{Cell, Line, Position},
    text::{alternatives, counted},
};

/// Moves stand out if there are at most so many, and at most a third of all moves, rounded up.
const MOST_STANDOUTS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Briefing {
    /// `None` if there is nothing to say.
    pub reason: Option<Reason>,
    pub standouts: Standouts,
    /// Whether the words announce a long win, which need not be done again on each of its moves.
    pub is_about_own_run: bool,
}

/// The few moves whose result differs from that of all the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Standouts {
    #[default]
    None,
    /// Every move but these is proved to lose.
    Hold(Vec<Cell>),
    /// Only these moves are proved to lose.
    Lose(Vec<Cell>),
}

impl Standouts {
    fn of(analysis: &Analysis) -> Standouts {
        let mut holding = Vec::new();
        let mut losing = Vec::new();
        for verdict in &analysis.moves {
            let loses = matches!(verdict.value, Value::Loss(_));
            if loses { &mut losing } else { &mut holding }.push(verdict.cell);
        }
        let most = MOST_STANDOUTS.min(analysis.moves.len().div_ceil(3));
        let are_few = |cells: &[Cell]| (1..=most).contains(&cells.len());
        if are_few(&holding) && !losing.is_empty() {
            Standouts::Hold(holding)
        } else if are_few(&losing) && !holding.is_empty() && analysis.exact {
            Standouts::Lose(losing)
        } else {
            Standouts::None
        }
    }
}

impl Briefing {
    /// The briefing for the side to move in `position`, which `last_move` has led to. `known` is
    /// the last result that was proved for that side, which is not announced again.
    pub fn new(
        position: &Position,
        last_move: Option<Cell>,
        analysis: &Analysis,
        known: Value,
        voice: Voice,
        cancel: &Cancel,
    ) -> Result<Briefing, Halt> {
        let value = analysis.value();
        let is_news = value.score() != known.score();
        let plan = winning_plan(position, analysis);
        let danger = Danger::of(position, cancel)?;
        let must_block = matches!(danger, Some(Danger::Threats(_))) && plan != Some(Plan::Line);
        if let Some(plan) = plan.filter(|&plan| plan != Plan::Quiet && !must_block) {
            let reason = Some(Reason::plain(chance(plan, position)));
            let is_about_own_run =
                matches!(plan, Plan::Trap | Plan::RunOfThreats | Plan::ThreesAndFours);
            return Ok(Briefing { reason, standouts: Standouts::None, is_about_own_run });
        }

        if position.forbidden_block().is_some() {
            let reason = Some(Reason::plain(when_lost(position)));
            return Ok(Briefing { reason, ..Briefing::default() });
        }

        // To be told at every turn of a run that cannot be stopped helps nobody.
        let is_lost = matches!(value, Value::Loss(_));
        let danger = danger.filter(|danger| !(is_lost && danger.is_a_run()));
        let standouts = Standouts::of(analysis);
        let danger_in_words = danger.as_ref().map(|danger| danger.describe(position, voice));
        let mut reason = danger_in_words
            .or_else(|| purpose(position, &idea_of_last_move(position, last_move?), voice));
        // On a board too large to solve, a win without a simple plan is beyond a person.
        let standing = match (&standouts, value) {
            _ if must_block => two_blocks(position, voice),
            (Standouts::Hold(cells), _) if danger.is_some() => {
                Some(way_out(cells, position, voice))
            }
            (_, Value::Win(_)) if is_news && analysis.exact => {
                Some("You can force a win from here.".to_owned())
            }
            (_, Value::Win(_)) => None,
            (Standouts::Hold(cells), _) => Some(way_out(cells, position, voice)),
            (_, Value::Loss(_)) if is_news => Some(when_lost(position)),
            _ => None,
        };
        if let Some(standing) = standing {
            let reason = reason.get_or_insert_default();
            reason.sentence = format!("{} {standing}", reason.sentence).trim_start().to_owned();
        }
        Ok(Briefing { reason, standouts, is_about_own_run: false })
    }
}

/// A few words on `cell`, if it is a move that deserves them. `known` is as for a [`Briefing`].
pub fn praise(
    position: &Position,
    cell: Cell,
    analysis: &Analysis,
    known: Value,
) -> Option<String> {
    let verdict = analysis.of(cell)?;
    let idea = Idea::of(position, cell);
    let board = position.board();
    let is_plain_block = matches!(idea, Idea::Blocks { .. });
    let are_few = matches!(Standouts::of(analysis), Standouts::Hold(_));
    let merit = match (verdict.value, Plan::of(position, &verdict.play)) {
        (Value::Loss(_), _) | (Value::Win(_), Plan::Line) => return None,
        (Value::Win(3), Plan::Trap) => "that forces X onto a forbidden point".to_owned(),
        (Value::Win(_), Plan::Double(kind)) => format!("that is {kind}"),
        _ if is_plain_block => return None,
        (Value::Win(_), _) if matches!(known, Value::Win(_)) => return None,
        (Value::Win(_), Plan::Quiet) if are_few && analysis.exact => {
            "few other moves win".to_owned()
        }
        (Value::Win(_), Plan::Quiet) => return None,
        (Value::Win(_), plan) => format!("that starts {}", plan.name(board)),
        _ if !are_few => return None,
        _ => match idea {
            Idea::StopsFork(_) => "that stops the fork".to_owned(),
            Idea::BlocksThree { .. } => "that stops the three".to_owned(),
            _ if analysis.exact => "that holds".to_owned(),
            _ => return None,
        },
    };
    Some(format!("Good: {merit}."))
}

/// How the side to move wins, if that is proved.
fn winning_plan(position: &Position, analysis: &Analysis) -> Option<Plan> {
    let best = analysis.of(analysis.best?)?;
    matches!(best.value, Value::Win(_)).then(|| Plan::of(position, &best.play))
}

fn chance(plan: Plan, position: &Position) -> String {
    let name = plan.name(position.board());
    match plan {
        Plan::Line => "You can win with this move.".to_owned(),
        Plan::Double(_) => format!("You can make {name}, and win."),
        Plan::Trap => "You can win by forcing X onto a forbidden point.".to_owned(),
        _ => format!("You can win by {name}."),
    }
}

/// A sentence on `cells`, which are the only moves that do not lose.
fn way_out(cells: &[Cell], position: &Position, voice: Voice) -> String {
    let either = |cells: &[Cell]| alternatives(&voice.notation.cells(cells.iter().copied()));
    let stops_three = |&cell: &Cell| matches!(Idea::of(position, cell), Idea::BlocksThree { .. });
    let (blocks, others): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|cell| stops_three(cell));
    if blocks.is_empty() || !others.iter().all(|&cell| Idea::of(position, cell).is_forcing()) {
        format!("Play {}: every other move loses.", either(cells))
    } else if others.is_empty() {
        format!("Stop it at {}.", either(&blocks))
    } else {
        format!("Stop it at {}, or make a four first.", either(&blocks))
    }
}

/// A sentence on the two ways to stop a four, where there are two.
fn two_blocks(position: &Position, voice: Voice) -> Option<String> {
    let [block, shut] = position.blocks()[..] else { return None };
    Some(format!("Block at {}, or shut it in at {}.", voice.cell(block), voice.cell(shut)))
}

fn idea_of_last_move(position: &Position, last: Cell) -> Idea {
    Idea::of(&position.before(last), last)
}

/// What the move with this `idea`, which led to `position`, was for, unless that is plain to see.
fn purpose(position: &Position, idea: &Idea, voice: Voice) -> Option<Reason> {
    let us = position.side();
    let run = position.board().run();
    let own_marks =
        |line: Line| line.cells().filter(|&cell| position.mark(cell) == Some(us)).count();
    let effect = match *idea {
        Idea::Scoring { ref prepared, .. } if !prepared.is_empty() => {
            format!("leaves {} one mark short", counted(prepared.len(), "line"))
        }
        Idea::StopsFork(_) => idea.describe(!us, voice),
        Idea::Extends(line) if position.need(line, !us) == Some(2) => {
            format!("prepares a threat on {}", voice.notation.phrase(line))
        }
        Idea::Spoils(line) if own_marks(line) + 2 == run && run > 3 => idea.describe(!us, voice),
        _ => return None,
    };
    let lines = match idea {
        Idea::Scoring { prepared, .. } => prepared.clone(),
        _ => idea.lines(),
    };
    let sentence = as_sentence(&format!("{} move {effect}", voice.whose(!us)));
    Some(Reason { lines, ..Reason::plain(sentence) })
}

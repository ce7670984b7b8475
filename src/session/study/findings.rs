//! The answer to an inquiry, in the words that both front ends show.

use std::time::Duration;

use crate::{
    coach::headline,
    engine::{Defence, Defences, ForcedWin, Progress, Prospect, Solver, Value, WinKind},
    game::{Cell, Notation, Position},
    text::{counted, listed},
};

pub struct Findings {
    pub headline: String,
    pub rows: Vec<Finding>,
    /// What there is to add after the rows.
    pub footnote: Option<String>,
}

/// A line of play that can be shown on the board, or played onto it.
pub struct Finding {
    /// There is at least one move.
    pub line: Vec<Cell>,
    /// What the first move is worth, in a few words.
    pub worth: String,
    /// What is proved of the first move.
    pub value: Value,
}

impl Findings {
    pub fn saying(headline: impl Into<String>) -> Findings {
        Findings { headline: headline.into(), rows: Vec::new(), footnote: None }
    }

    /// What is said of a search that has nothing to show after so much `time`.
    pub fn searching(what: &str, time: Duration) -> Findings {
        let time = if time.as_secs() > 0 { stopwatch(time) } else { String::new() };
        Findings::saying(format!("Looking for {what}… {time}").trim_end())
    }

    pub fn of_analysis(
        progress: &Progress,
        time: Duration,
        is_running: bool,
        notation: Notation,
    ) -> Findings {
        let Progress { analysis, depth, nodes } = progress;
        let rows = analysis.serious_candidates().map(|candidate| {
            let value = analysis.of(candidate.cell).map_or(Value::Unknown, |verdict| verdict.value);
            let worth = match value {
                Value::Unknown => format!("{:.0}%", 100.0 * candidate.chances),
                _ => headline(value, true, notation.board),
            };
            Finding { line: candidate.line.clone(), worth, value }
        });
        let mut parts = Vec::new();
        if *depth > 0 {
            parts.push(format!("Depth {depth}"));
            let speed = *nodes as f64 / time.as_secs_f64().max(0.001);
            parts.push(format!("{:.0} kN/s", speed / 1000.0));
        } else {
            parts.push(if analysis.exact { "Solved" } else { "Analysis" }.to_owned());
        }
        if !analysis.exact {
            parts.push(stopwatch(time));
        }
        let footnote =
            (!is_running && !analysis.exact).then(|| "The analysis has ended.".to_owned());
        Findings { headline: parts.join(" · "), rows: rows.collect(), footnote }
    }

    pub fn of_win(
        position: &Position,
        kind: WinKind,
        found: &ForcedWin,
        notation: Notation,
    ) -> Findings {
        let side = position.side();
        let wanted = match kind {
            WinKind::Fours if position.board().run() == 5 => "win by fours",
            WinKind::Fours => "win by a run of threats",
            WinKind::Any => "forced win",
        };
        match found {
            ForcedWin::Found(line) => {
                let is_fastest = kind == WinKind::Any && Solver::fits(notation.board);
                Findings {
                    headline: format!("{side} has a {wanted}."),
                    rows: vec![Finding::of_win(line, is_fastest, notation)],
                    footnote: forbidden_block(position, line, notation),
                }
            }
            ForcedWin::None => Findings::saying(format!("{side} has no {wanted}: that is proved.")),
            ForcedWin::GivenUp | ForcedWin::Unknown => {
                let footnote = match found {
                    ForcedWin::GivenUp => {
                        "The search has tried all that it knows, so more time would not help."
                    }
                    _ => "The search was still going, so more time may help.",
                };
                let headline = format!("No {wanted} was found for {side}, but there may be one.");
                Findings { footnote: Some(footnote.to_owned()), ..Findings::saying(headline) }
            }
        }
    }

    pub fn of_defences(
        position: &Position,
        defences: Option<&Defences>,
        notation: Notation,
    ) -> Findings {
        let (us, them) = (position.side(), !position.side());
        let Some(Defences { threat, stops, delays, own_win }) = defences else {
            return Findings::saying(format!("No threat by {them} was found."));
        };
        let danger = match threat.len().div_ceil(2) {
            1 => format!("{them} threatens to win at {}.", notation.cell(threat[0])),
            moves => {
                format!("{them} threatens to win in {moves}, from {}.", notation.cell(threat[0]))
            }
        };
        let rows: Vec<Finding> =
            stops.iter().map(|stop| Finding::of_defence(stop, notation)).collect();
        let lost = rows.iter().filter(|row| matches!(row.value, Value::Loss(_))).count();
        let tally = match (rows.len(), lost) {
            (0, _) if delays.is_empty() => "Every move loses.".to_owned(),
            (0, _) => "No quiet move stops it.".to_owned(),
            (count, 0) => format!("{}:", counted(count, "defence")),
            (1, _) => "1 defence, which loses:".to_owned(),
            (count, _) if lost == count => format!("{count} defences, which all lose:"),
            (count, 1) => format!("{count} defences, of which 1 loses:"),
            (count, _) => format!("{count} defences, of which {lost} lose:"),
        };
        let footnote = match own_win {
            Some(win) => Some(format!("{us} has a forced win, from {}.", notation.cell(win[0]))),
            None if delays.is_empty() => None,
            None => Some(format!(
                "Only a delay, unless it begins a long attack: {}.",
                listed(&notation.cells(delays.iter().copied()))
            )),
        };
        Findings { headline: format!("{danger} {tally}"), rows, footnote }
    }
}

impl Finding {
    fn of_win(line: &[Cell], is_fastest: bool, notation: Notation) -> Finding {
        let value = Value::Win(line.len() as u16);
        Finding { line: line.to_vec(), worth: headline(value, is_fastest, notation.board), value }
    }

    fn of_defence(defence: &Defence, notation: Notation) -> Finding {
        let undecided = |worth: &str| Finding {
            line: vec![defence.cell],
            worth: worth.to_owned(),
            value: Value::Unknown,
        };
        match &defence.prospect {
            Prospect::Wins(line) => Finding::of_win(line, false, notation),
            Prospect::Holds => undecided("holds"),
            Prospect::MayHold => undecided("may hold"),
            Prospect::Loses(line) => {
                let value = Value::Loss(line.len() as u16);
                Finding { line: line.clone(), worth: format!("but {value}"), value }
            }
        }
    }

    /// The first move, what it is worth, and the moves after it.
    pub fn parts(&self, notation: Notation) -> [String; 3] {
        let rest = notation.cells(self.line[1..].iter().copied()).join(" ");
        [notation.cell(self.line[0]), self.worth.clone(), rest]
    }
}

/// Why the loser of `win` does not block its last move, if the rule forbids that.
fn forbidden_block(position: &Position, win: &[Cell], notation: Notation) -> Option<String> {
    let [before @ .., _, last] = win else { return None };
    let loser = !position.side();
    let foul = position.after(before).foul(*last, loser)?;
    Some(format!("{loser} may not block at {}: it makes {}.", notation.cell(*last), foul.kind))
}

fn stopwatch(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

//! What a tournament prints at its end: the standings, and each seat's points against each other.

use unicode_width::UnicodeWidthStr;

use crate::{
    arena::{Results, Standing, Tournament},
    text::{counted, fitted, listed, printable},
};

/// A crosstable that is wider than this is printed in several parts.
const PAGE_WIDTH: usize = 80;
/// The crosstable repeats a seat's short name, and no more than this of it.
const LONGEST_TITLE: usize = 12;

pub fn text(tournament: &Tournament, results: &Results) -> String {
    let Tournament { board, seats, rounds, seed, .. } = tournament;
    let standings = results.standings();
    let heading = format!(
        "{} on {board}: {} a pair, {} in all, seed {seed}",
        counted(seats.len(), "seat"),
        counted(*rounds, "game"),
        tournament.games()
    );
    let parts = [
        heading,
        standings_table(tournament, &standings).join("\n"),
        footnotes(results, &standings).join("\n"),
        "Points of each row against each column:".to_owned(),
        crosstable(tournament, results, &standings).join("\n\n"),
    ];
    parts.join("\n\n")
}

/// What a reader must know before grading by the table.
fn footnotes(results: &Results, standings: &[Standing]) -> Vec<String> {
    let mut notes =
        vec!["Elo is the lead over the average seat, with its 95% interval.".to_owned()];
    if results.has_many_repeats() {
        notes.push(format!(
            "{} repeated an earlier one, so the intervals are too narrow.\nA different opening for every two rounds, from --openings, prevents that.",
            counted(results.repeats, "game")
        ));
    }
    let places = (1..).zip(standings).filter(|(_, it)| it.tally.is_by_walkovers_alone());
    let places: Vec<String> = places.map(|(place, _): (usize, _)| format!("#{place}")).collect();
    if !places.is_empty() {
        notes.push(format!(
            "{} finished no game, and won only where the other side forfeited first.",
            listed(&places)
        ));
    }
    notes
}

/// The seat comes last, so that a long command pushes nothing out of line.
fn standings_table(tournament: &Tournament, standings: &[Standing]) -> Vec<String> {
    let row = |[place, points, won, drawn, lost, forfeits, elo, margin, seat]: [&str; 9]| {
        format!(
            "{place:>3}{points:>8}{won:>6}{drawn:>6}{lost:>6}{forfeits:>9}{elo:>7} {margin:<7} {seat}"
        )
    };
    let mut lines =
        vec![row(["#", "Points", "Won", "Drawn", "Lost", "Forfeits", "Elo", "", "Seat"])];
    for (Standing { entrant, tally, rating }, place) in standings.iter().zip(1..) {
        let cells = [
            format!("{place}"),
            format!("{:.1}", tally.points()),
            tally.wins.to_string(),
            tally.draws.to_string(),
            tally.losses.to_string(),
            tally.forfeits.to_string(),
            format!("{:+}", rating.elo.round() as i64),
            format!("+/-{:.0}", rating.margin),
            printable(&tournament.seats[*entrant].to_string()),
        ];
        lines.push(row(cells.each_ref().map(String::as_str)));
    }
    lines
}

/// Rows and columns go by the places in the standings.
fn crosstable(tournament: &Tournament, results: &Results, standings: &[Standing]) -> Vec<String> {
    let places: Vec<(usize, usize)> = (1..).zip(standings.iter().map(|it| it.entrant)).collect();
    let titles: Vec<String> =
        (0..standings.len()).map(|entrant| tournament.title(entrant)).collect();
    let title_width =
        titles.iter().map(|title| title.width()).max().unwrap_or(0).min(LONGEST_TITLE);
    let cell_width = format!(" {}.0", tournament.rounds).len() + 1;
    let margin = 4 + title_width;

    let part = |columns: &[(usize, usize)]| {
        let heads: String =
            columns.iter().map(|(place, _)| format!("{place:>cell_width$}")).collect();
        let mut lines = vec![format!("{:margin$}{heads}", "")];
        for &(place, entrant) in &places {
            let cell = |&(_, opponent): &(usize, usize)| match results.between(entrant, opponent) {
                _ if opponent == entrant => format!("{:>cell_width$}", "-"),
                tally => format!("{:>cell_width$.1}", tally.points()),
            };
            let cells: String = columns.iter().map(cell).collect();
            lines.push(format!("{place:>3} {}{cells}", fitted(&titles[entrant], title_width)));
        }
        lines.join("\n")
    };
    places.chunks((PAGE_WIDTH - margin) / cell_width).map(part).collect()
}

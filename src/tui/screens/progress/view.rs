//! What the Progress place shows.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    game::Board,
    progress::{GameResult, PlayerRating, ResultTally, Stats},
    text::{counted, fitted},
    tui::{
        canvas::{Canvas, Target, below, right_of, wrap_paragraphs},
        context::Context,
        navigation::Place,
        profile::Records,
        styles::Palette,
        widgets::{
            list::meter,
            list_page::{self, place_bar},
            rating_chart, tabs,
        },
    },
};

/// The width of the words, where a chart stands beside them.
const TEXT_WIDTH: u16 = 38;
const NARROWEST_CHART: u16 = 30;
const TALLEST_CHART: u16 = 22;
/// Several charts stand one above the other only if each can have so many rows.
const LOWEST_SHARED_CHART: u16 = 14;
const NAME_WIDTH: usize = 10;

pub fn draw(page: usize, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let palette = canvas.palette;
    let body = place_bar(canvas, area, Place::Progress);
    let Some(records) = &context.profile.records else { return list_page::reading(canvas, body) };
    let stats = &records.stats;
    let boards = stats.boards();
    let page = page.min(boards.len());
    let mut names = vec!["Overview".to_owned()];
    names.extend(boards.iter().map(|board| board.common_name()));
    tabs::draw(canvas, right_of(body, 1), &names, page, palette.accent.underlined(), Target::Tab);

    let body = below(body, 1 + u16::from(body.height >= 12)).inner(Margin::new(2, 0));
    let board = page.checked_sub(1).map(|index| boards[index]);
    // The overview has the charts of the boards that have been played most.
    let wanted = board.map_or(boards, |board| vec![board]);
    let charts: Vec<_> =
        wanted.iter().filter_map(|board| stats.ratings.get_key_value(board)).collect();
    let mut text_area = body;
    if !charts.is_empty() && body.width >= TEXT_WIDTH + NARROWEST_CHART {
        text_area.width = TEXT_WIDTH.max(body.width * 2 / 5);
        let mut beside = right_of(body, text_area.width + 3);
        let count = (body.height / LOWEST_SHARED_CHART).clamp(1, charts.len() as u16);
        let height = ((body.height + 1) / count - 1).min(TALLEST_CHART);
        for &(&board, standing) in charts.iter().take(count.into()) {
            draw_chart(canvas, Rect { height, ..beside }, board, standing);
            beside = below(beside, height + 1);
        }
    } else if let (Some(board), [(_, standing)]) = (board, &charts[..]) {
        let height = (body.height / 2).max(7).min(body.height);
        draw_chart(canvas, Rect { height, ..body }, board, standing);
        text_area = below(body, height);
    }
    let lines = match board {
        Some(board) => results(stats, board, text_area.width, &palette),
        None => overview(records, text_area.width, &palette),
    };
    canvas.scrolling(text_area, lines);
}

fn draw_chart(canvas: &mut Canvas<'_>, area: Rect, board: Board, standing: &PlayerRating) {
    let title = format!("{}: {:.0}", board.common_name(), standing.rating.rating);
    rating_chart::draw(canvas, area, standing);
    canvas.line(area, 0, Line::styled(title, canvas.palette.text.bold()).right_aligned());
}

fn overview(records: &Records, width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let stats = &records.stats;
    let prose = |texts: Vec<String>, style| {
        let paragraphs: Vec<_> = texts.into_iter().map(|text| (text, style)).collect();
        wrap_paragraphs(&paragraphs, width)
    };
    let (done, total) = stats.journey.tally();
    let damaged = records.journal.damaged.iter().map(ToString::to_string).collect();
    let sections = [
        ("What to practise".to_owned(), prose(vec![stats.what_to_practise()], palette.text)),
        (format!("Journey: {done} of {total} steps"), journey_bars(stats, width, palette)),
        ("Against the computer, newest last".to_owned(), recent_results(stats, width, palette)),
        ("So far".to_owned(), prose(stats.totals(), palette.text)),
        ("Between friends".to_owned(), prose(stats.pair_scores(), palette.text)),
        ("Files that cannot be read".to_owned(), prose(damaged, palette.loss)),
    ];
    let mut lines = Vec::new();
    for (title, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Line::styled(title, palette.text.bold()));
        lines.extend(section);
    }
    lines
}

fn journey_bars(stats: &Stats, width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let bar_width = usize::from(width).saturating_sub(NAME_WIDTH + 10).clamp(4, 30);
    let mut lines = Vec::new();
    for stage in &stats.journey.stages {
        let done = stage.steps_done();
        let total = stage.steps.len();
        let mut line = Line::from(fitted(stage.name, NAME_WIDTH + 1));
        line.spans.extend(meter(palette, done, total, bar_width));
        line.push_span(Span::styled(format!(" {done} of {total}"), palette.faint));
        lines.push(line);
    }
    lines
}

/// One labelled row for each kind of result, with a mark for each game.
fn recent_results(stats: &Stats, width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let room = usize::from(width).saturating_sub(6);
    let recent = &stats.recent[stats.recent.len().saturating_sub(room)..];
    if recent.is_empty() {
        return Vec::new();
    }
    let row = |(name, symbol, result, style): (&str, &'static str, GameResult, _)| {
        let mark = |&other: &GameResult| {
            if other == result {
                Span::styled(symbol, style)
            } else {
                Span::styled("·", palette.grid)
            }
        };
        [Span::styled(format!("{name:6}"), palette.faint)]
            .into_iter()
            .chain(recent.iter().map(mark))
            .collect()
    };
    let rows = [
        ("Won", "▲", GameResult::Win, palette.win),
        ("Drawn", "●", GameResult::Draw, palette.text),
        ("Lost", "▼", GameResult::Loss, palette.loss),
    ];
    rows.map(row).into()
}

/// The rating on `board`, and a bar for the results against each opponent there.
fn results(stats: &Stats, board: Board, width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let rating = match stats.ratings.get(&board) {
        Some(standing) => standing.in_words() + ".",
        None => {
            "No rating here yet: that takes a game against the computer without help.".to_owned()
        }
    };
    let mut lines = wrap_paragraphs(&[(rating, palette.text)], width);
    let results = stats.results_on(board);
    let games: usize = results.iter().map(|(_, tally)| tally.games).sum();
    lines.push(Line::default());
    lines.push(Line::from(vec![
        Span::styled(format!("{}: ", counted(games, "game")), palette.text.bold()),
        Span::styled("█ won ", palette.win),
        Span::styled("▒ drawn ", palette.faint),
        Span::styled("░ lost", palette.loss),
    ]));
    for (opponent, tally) in results {
        let words = format!("{}: {}", opponent.title(), tally.with_help_noted());
        lines.push(Line::default());
        lines.extend(wrap_paragraphs(&[(words, palette.text)], width));
        lines.push(Line::from_iter(result_bar(tally, width.min(TEXT_WIDTH).into(), palette)));
    }
    lines
}

/// A bar of `width` columns, shared out among the wins, the draws and the losses.
fn result_bar(tally: ResultTally, width: usize, palette: &Palette) -> [Span<'static>; 3] {
    let columns_for = |games: usize| (games * width + tally.games / 2) / tally.games;
    let won = columns_for(tally.wins);
    let not_lost = columns_for(tally.wins + tally.draws);
    [
        Span::styled("█".repeat(won), palette.win),
        Span::styled("▒".repeat(not_lost - won), palette.faint),
        Span::styled("░".repeat(width - not_lost), palette.loss),
    ]
}

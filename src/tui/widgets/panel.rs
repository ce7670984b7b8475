//! What stands beside or under a board: the players, the status, a message and the moves.

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{banner, board::symbol, chart::Chart, findings::FindingsView, tree::TreeView};
use crate::{
    game::{Cell, Game, Mark, Notation},
    text::fitted,
    tui::{
        canvas::{Canvas, Target, below, middle, right_of, row_of, wrap_paragraphs},
        styles::Palette,
    },
};

/// The width of one column of moves.
const COLUMN: u16 = 20;
/// The rows that are kept for the message, so that the moves never shift.
const MESSAGE_ROWS: u16 = 8;
const WIDEST_INSET: u16 = 64;

/// What stands between the parts of a line.
pub const SEPARATOR: &str = " · ";

/// Paragraphs, the most important first.
pub type PanelText = Vec<(String, Style)>;

pub struct Panel {
    pub title: String,
    /// A few short parts to go with the title, the most important last.
    pub corner: Vec<String>,
    pub players: Vec<PlayerLine>,
    /// A result, to be drawn in large letters where there is room. The status must repeat it.
    pub banner: Option<(String, Style)>,
    pub status: Line<'static>,
    pub message: PanelText,
    pub moves: MoveList,
    pub chart: Option<Chart>,
    pub inset: Option<Inset>,
    /// Whether a band under the board is to have extra rows, though the board must shrink for it.
    pub is_tall: bool,
    /// Whether the message may be a person's long comment, and so gets more rows than the moves.
    pub is_wordy: bool,
}

/// What stands between the status and the message. The moves give way to it.
pub enum Inset {
    Tree(Box<TreeView>),
    Findings(FindingsView),
}

impl Inset {
    /// Draws the inset at the top of `area`, and returns the room under it.
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let wanted = match self {
            Inset::Tree(tree) => tree.height(area.width),
            Inset::Findings(findings) => findings.height(area.width),
        };
        // A third of a tall area is kept for the message.
        let kept = if area.height > 6 { area.height / 3 } else { 0 };
        let height = wanted.min(area.height - kept);
        match self {
            Inset::Tree(tree) => tree.draw(canvas, Rect { height, ..area }),
            Inset::Findings(findings) => findings.draw(canvas, Rect { height, ..area }),
        }
        below(area, height + u16::from(area.height > height + 4))
    }
}

pub struct PlayerLine {
    pub mark: Mark,
    pub name: String,
    pub is_to_move: bool,
    pub clock: Option<String>,
    pub score: Option<String>,
}

impl PlayerLine {
    /// The clock and the score.
    fn figures(&self) -> String {
        let figures: Vec<&str> =
            [&self.clock, &self.score].into_iter().filter_map(Option::as_deref).collect();
        figures.join("  ")
    }
}

pub struct MoveList {
    pub notation: Notation,
    pub first: Mark,
    pub cells: Vec<Cell>,
    /// The move to pick out and keep in view.
    pub current: Option<usize>,
    /// The sign after each move, such as `?`. Moves past the end of this list have none.
    pub signs: Vec<Span<'static>>,
}

impl Panel {
    /// Draws the panel as a column, with the title on top.
    pub fn draw_beside(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        let gap = u16::from(area.height >= 16);
        canvas.line(area, 0, Line::styled(self.title.as_str(), palette.text.bold()));
        canvas.line(
            area,
            1,
            Line::styled(last_parts(&self.corner, area.width.into()), palette.faint),
        );
        let mut rest = below(area, 2 + gap);
        for player in &self.players {
            canvas.line(rest, 0, self.player(player, area.width.min(30), &palette));
            rest = below(rest, 1);
        }
        rest = below(rest, gap.min(self.players.len() as u16));
        if area.height >= 18 && self.draw_banner(canvas, rest, Alignment::Left) {
            rest = below(rest, banner::HEIGHT + 1);
        }
        if self.status.width() > area.width.into()
            && let [first_parts @ .., _separator, last_part] = &self.status.spans[..]
            && !first_parts.is_empty()
        {
            // A long status has its last part on a second line, without the separator.
            canvas.line(rest, 0, first_parts.to_vec());
            canvas.line(rest, 1, last_part.clone());
        } else {
            canvas.line(rest, 0, self.status.clone());
        }
        rest = below(rest, 2);
        if let Some(inset) = &self.inset {
            let rest = inset.draw(canvas, rest);
            return self.draw_message(canvas, rest, false);
        }
        if let Some(chart) = &self.chart
            && rest.height >= 10
        {
            let height = chart_height(rest);
            chart.draw(canvas, Rect { height, ..rest });
            rest = below(rest, height + u16::from(rest.height >= 20));
        }
        let message_rows = match self.chart {
            Some(_) => rest.height.saturating_sub(4).clamp(MESSAGE_ROWS - 1, MESSAGE_ROWS + 4),
            None if self.is_wordy => MESSAGE_ROWS.max(rest.height * 2 / 3),
            None => MESSAGE_ROWS,
        };
        let moves = below(rest, message_rows);
        if moves.height >= 3 && !self.moves.cells.is_empty() {
            self.draw_message(canvas, Rect { height: message_rows, ..rest }, false);
            self.moves.draw(canvas, moves);
        } else {
            self.draw_message(canvas, rest, false);
        }
    }

    /// Draws the panel as a band, without its title.
    pub fn draw_under(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let mut rest = below(area, u16::from(area.height >= 9));
        let has_banner = area.height >= 9 && self.draw_banner(canvas, area, Alignment::Center);
        if has_banner {
            rest = below(area, banner::HEIGHT);
        }
        let has_clocks = self.players.iter().any(|player| player.clock.is_some());
        if let Some(chart) = &self.chart
            && area.height >= 7
        {
            rest = area;
            let band = Rect { height: chart_height(area).min(area.height - 4), ..rest };
            self.draw_chart_and_moves(canvas, band, chart);
            rest = below(rest, band.height);
        } else if !self.players.is_empty() && (area.height >= 5 || has_clocks) {
            let players = self.players_side_by_side(area.width, &canvas.palette);
            canvas.line(rest, 0, players.centered());
            rest = below(rest, if area.height >= 7 && !has_banner { 2 } else { 1 });
        }
        canvas.line(rest, 0, self.status.clone().centered());
        let text = middle(below(rest, 1), area.width.min(100) - 2, rest.height);
        if let Some(inset) = &self.inset {
            let rest = inset.draw(canvas, middle(text, WIDEST_INSET, text.height));
            return self.draw_message(canvas, rest, false);
        }
        let has_moves = text.height >= 9 && self.chart.is_none() && !self.moves.cells.is_empty();
        self.draw_message(canvas, if has_moves { Rect { height: 4, ..text } } else { text }, true);
        if has_moves {
            let columns = (self.moves.cells.len() as u16).div_ceil(2 * (text.height - 6)).max(1);
            self.moves.draw(canvas, middle(below(text, 5), COLUMN * columns, text.height));
        }
    }

    /// Draws the chart, and the moves at its right if the band is wide enough for both.
    fn draw_chart_and_moves(&self, canvas: &mut Canvas<'_>, band: Rect, chart: &Chart) {
        let columns = (band.width / (2 * COLUMN)).min(3);
        let chart_width = chart.full_width().min(band.width - 2 - columns * COLUMN);
        let both = middle(band, chart_width + columns * COLUMN, band.height);
        chart.draw(canvas, Rect { width: chart_width, ..both });
        if columns > 0 {
            self.moves.draw_rows(canvas, right_of(both, chart_width));
        }
    }

    /// Returns whether there is a banner that fits.
    fn draw_banner(&self, canvas: &mut Canvas<'_>, area: Rect, alignment: Alignment) -> bool {
        let Some((text, style)) = &self.banner else { return false };
        banner::draw(canvas, area, text, *style, alignment)
    }

    fn players_side_by_side(&self, width: u16, palette: &Palette) -> Line<'static> {
        let spans_of = |player: &PlayerLine| {
            let wanted = 8 + player.name.len() + player.figures().len();
            self.player(player, (wanted as u16).min(width / 2 - width / 40 * 2), palette).spans
        };
        let players: Vec<_> = self.players.iter().map(spans_of).collect();
        Line::from(players.join(&Span::raw(" ".repeat(usize::from(width / 40 * 3)))))
    }

    fn player(&self, player: &PlayerLine, width: u16, palette: &Palette) -> Line<'static> {
        let figures = player.figures();
        let stone = symbol(self.moves.notation.board, player.mark, palette);
        let mark =
            if stone.is_ascii() { stone.to_string() } else { format!("{stone} {}", player.mark) };
        let room = usize::from(width).saturating_sub(4 + mark.chars().count() + figures.len());
        let style = if player.is_to_move { palette.text.bold() } else { palette.text };
        Line::from(vec![
            Span::styled(if player.is_to_move { "▸ " } else { "  " }, palette.accent),
            Span::styled(mark, palette.mark(player.mark)),
            Span::styled(format!(" {} {figures}", fitted(&player.name, room)), style),
        ])
    }

    fn draw_message(&self, canvas: &mut Canvas<'_>, area: Rect, is_centred: bool) {
        let alignment = if is_centred { Alignment::Center } else { Alignment::Left };
        let lines = wrap_paragraphs(&self.message, area.width).into_iter();
        canvas.scrolling(area, lines.map(|line| line.alignment(alignment)).collect());
    }
}

/// An odd number of rows for the bars, so that one of them is level, and one for the moves.
fn chart_height(room: Rect) -> u16 {
    if room.height >= 20 { 6 } else { 4 }
}

/// As many of the last of `parts` as fit in `width` columns, as one line.
pub fn last_parts(parts: &[String], width: usize) -> String {
    let mut tails = (0..parts.len()).map(|first| parts[first..].join(SEPARATOR));
    tails.find(|tail| tail.chars().count() <= width).unwrap_or_default()
}

impl MoveList {
    /// The moves up to the cursor.
    pub fn of(game: &Game, notation: Notation) -> MoveList {
        MoveList {
            notation,
            first: game.start().side(),
            cells: game.moves(),
            current: game.length().checked_sub(1),
            signs: Vec::new(),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        canvas.line(area, 0, Span::styled("Moves", canvas.palette.faint));
        self.draw_rows(canvas, below(area, 1));
    }

    /// Draws one turn of both players to a row, in as many columns as fit. Each move has a number
    /// of its own, as it has in a review's words and on a numbered board.
    fn draw_rows(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        // If O moves first, the first turn has a gap where X's move would be.
        let gap = self.first.index();
        let slots = usize::from(area.height * (area.width / COLUMN).max(1));
        let first_turn = self.current.map_or(0, |ply| ((ply + gap) / 2 + 1).saturating_sub(slots));
        for (ply, &cell) in self.cells.iter().enumerate() {
            let turn = (ply + gap) / 2;
            if !(first_turn..first_turn + slots).contains(&turn) {
                continue;
            }
            let slot = (turn - first_turn) as u16;
            let mark = Mark::at_ply(ply + gap);
            let row = row_of(right_of(area, slot / area.height * COLUMN), slot % area.height);
            let half = right_of(row, COLUMN / 2 * mark.index() as u16);
            canvas.line(half, 0, Span::styled(format!("{:>2}.", ply + 1), palette.faint));
            let place = Rect { width: 6, ..right_of(half, if ply < 99 { 4 } else { 5 }) };
            let style = palette.mark(mark);
            let style =
                if self.current == Some(ply) { style.underlined() } else { style.not_bold() };
            let sign = self.signs.get(ply).cloned().unwrap_or_default();
            canvas.line(place, 0, vec![Span::styled(self.notation.cell(cell), style), sign]);
            canvas.clickable(place, Target::Item(ply, None));
        }
    }
}

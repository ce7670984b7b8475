//! What stands beside or under a board: the players, the status, a message and the moves.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{board::symbol, chart::Chart};
use crate::{
    game::{Cell, Game, Mark, Notation},
    text::fitted,
    tui::{
        canvas::{Canvas, Target, below, middle, right_of, row_of, wrap},
        palette::Palette,
    },
};

/// The width of one column of moves.
const COLUMN: u16 = 16;
/// The rows that are kept for the message, so that the moves never shift.
const MESSAGE_ROWS: u16 = 8;

/// Paragraphs, the most important first.
pub type Message = Vec<(String, Style)>;

pub struct Panel {
    pub title: String,
    /// A few words to go with the title.
    pub corner: String,
    pub players: Vec<Player>,
    pub status: Line<'static>,
    pub message: Message,
    pub moves: MoveList,
    /// It comes before the moves, if there is room for only one.
    pub chart: Option<Chart>,
}

pub struct Player {
    pub mark: Mark,
    pub name: String,
    pub is_to_move: bool,
    /// The clock and the score.
    pub figures: String,
}

pub struct MoveList {
    pub notation: Notation,
    pub first: Mark,
    pub cells: Vec<Cell>,
    /// The move to pick out and keep in view.
    pub current: Option<usize>,
}

impl Panel {
    /// As a column, with the title on top.
    pub fn draw_beside(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (palette, gap) = (canvas.palette, u16::from(area.height >= 16));
        canvas.line(area, 0, Line::styled(self.title.as_str(), palette.text.bold()));
        canvas.line(area, 1, Line::styled(self.corner.as_str(), palette.faint));
        let mut rest = below(area, 2 + gap);
        for player in &self.players {
            canvas.line(rest, 0, self.player(player, area.width.min(30), &palette));
            rest = below(rest, 1);
        }
        rest = below(rest, gap.min(self.players.len() as u16));
        // A long status goes on under its headline.
        let (head, tail) = self.status.spans.split_at(self.status.spans.len().min(1));
        match self.status.width() <= area.width.into() {
            true => canvas.line(rest, 0, self.status.clone()),
            false => {
                canvas.line(rest, 0, head.to_vec());
                canvas.line(rest, 1, tail.get(1..).unwrap_or_default().to_vec());
            }
        }
        rest = below(rest, 2);
        if let Some(chart) = self.chart.as_ref().filter(|_| rest.height >= 10) {
            let height = (rest.height / 4).clamp(4, 7);
            chart.draw(canvas, Rect { height, ..rest });
            rest = below(rest, height);
        }
        let moves = below(rest, MESSAGE_ROWS + self.chart.as_ref().map_or(0, |_| 4));
        let has_moves = moves.height >= 3;
        self.draw_message(
            canvas,
            Rect { height: rest.height - if has_moves { moves.height } else { 0 }, ..rest },
            false,
        );
        if has_moves {
            self.moves.draw(canvas, moves);
        }
    }

    /// As a band. The title is not part of it.
    pub fn draw_under(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (palette, gap) = (canvas.palette, u16::from(area.height >= 9));
        let mut rest = below(area, gap);
        let has_figures = self.players.iter().any(|player| player.figures.contains(':'));
        if let Some(chart) = self.chart.as_ref().filter(|_| area.height >= 6) {
            let height = (area.height / 3).clamp(2, 6);
            chart.draw(
                canvas,
                middle(
                    Rect { height, ..rest },
                    (3 * chart.moves.len() as u16).min(area.width - 2),
                    height,
                ),
            );
            rest = below(rest, height);
        } else if !self.players.is_empty() && (area.height >= 5 || has_figures) {
            let players = self.players.iter().map(|player| {
                let whole = 8 + player.name.len() + player.figures.len();
                self.player(
                    player,
                    (whole as u16).min(area.width / 2 - area.width / 40 * 2),
                    &palette,
                )
                .spans
            });
            let gap = Span::raw(" ".repeat(usize::from(area.width / 40 * 3)));
            canvas.line(rest, 0, Line::from(Vec::from_iter(players).join(&gap)).centered());
            rest = below(rest, 1 + u16::from(area.height >= 7));
        }
        canvas.line(rest, 0, self.status.clone().centered());
        let text = middle(below(rest, 1), area.width.min(100) - 2, rest.height);
        self.draw_message(canvas, Rect { height: text.height.min(4), ..text }, true);
        if text.height >= 9 {
            self.moves.draw(
                canvas,
                middle(
                    below(text, 5),
                    COLUMN * (self.moves.cells.len() as u16).div_ceil(2 * (text.height - 6)).max(1),
                    text.height,
                ),
            );
        }
    }

    fn player(&self, player: &Player, width: u16, palette: &Palette) -> Line<'static> {
        let stone = symbol(self.moves.notation.board, player.mark, palette);
        let mark =
            if stone.is_ascii() { stone.to_string() } else { format!("{stone} {}", player.mark) };
        let room =
            usize::from(width).saturating_sub(4 + mark.chars().count() + player.figures.len());
        let style = if player.is_to_move { palette.text.bold() } else { palette.text };
        Line::from(vec![
            Span::styled(if player.is_to_move { "▸ " } else { "  " }, palette.accent),
            Span::styled(mark, palette.mark(player.mark)),
            Span::styled(format!(" {} {}", fitted(&player.name, room), player.figures), style),
        ])
    }

    fn draw_message(&self, canvas: &mut Canvas<'_>, area: Rect, is_centred: bool) {
        let paragraphs = self.message.iter().filter(|(paragraph, _)| !paragraph.is_empty());
        let lines = paragraphs.flat_map(|(paragraph, style)| {
            let lines = wrap(paragraph, area.width);
            (0..lines.len()).rev().zip(lines).map(move |(rest, line)| (line, rest, *style))
        });
        for (row, (line, rest, style)) in (0..area.height).zip(lines) {
            let is_cut = rest > 0 && row + 1 == area.height;
            let text = if is_cut { fitted(&(line + " …"), area.width.into()) } else { line };
            let line = Line::styled(text.trim_end().to_owned(), style);
            canvas.line(area, row, if is_centred { line.centered() } else { line });
        }
    }
}

impl MoveList {
    /// The moves up to the cursor.
    pub fn of(game: &Game, notation: Notation) -> MoveList {
        let (first, current) = (game.start().side(), game.length().checked_sub(1));
        MoveList { notation, first, cells: game.moves(), current }
    }

    /// One turn of both players to a row, in as many columns as fit.
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let palette = canvas.palette;
        canvas.line(
            area,
            0,
            Span::styled(if self.cells.is_empty() { "" } else { "Moves" }, palette.faint),
        );
        let area = below(area, 1);
        let (skip, room) = (self.first.index(), area.height * (area.width / COLUMN).max(1));
        let first =
            self.current.map_or(0, |ply| ((ply + skip) / 2 + 1).saturating_sub(room.into()));
        for (ply, &cell) in self.cells.iter().enumerate() {
            let (turn, mark) = ((ply + skip) / 2, Mark::at_ply(ply + skip));
            let Some(slot) = turn.checked_sub(first).map(|it| it as u16).filter(|&it| it < room)
            else {
                continue;
            };
            let row = row_of(right_of(area, slot / area.height * COLUMN), slot % area.height);
            canvas.line(
                Rect { width: 4, ..row },
                0,
                Span::styled(format!("{:>2}.", turn + 1), palette.faint),
            );
            let place = Rect { width: 5, ..right_of(row, 4 + 6 * mark.index() as u16) };
            let style = palette.mark(mark);
            let style =
                if self.current == Some(ply) { style.underlined() } else { style.not_bold() };
            canvas.line(place, 0, Span::styled(self.notation.cell(cell), style));
            canvas.clickable(place, Target::Item(ply, None));
        }
    }
}

//! What stands beside a list: a title, a picture of a board and a few words.

use ratatui::{layout::Rect, text::Line};

use super::{board::BoardView, geometry::Geometry, list_page::Panes, panel::PanelText};
use crate::{
    coach::Lesson,
    game::{Board, Coords, Mark, Position},
    progress::Challenge,
    store::{Coordinates, Record},
    text::{counted, fitted},
    tui::{
        canvas::{Canvas, below, middle, wrap_paragraphs},
        styles::Palette,
    },
};

/// The picture leaves at least this many rows for the words, so that it keeps its size as the
/// focus moves.
const TEXT_ROWS: u16 = 3;
const WIDEST_TEXT: u16 = 64;

pub struct Preview {
    pub title: String,
    pub position: Option<Position>,
    /// In a small window only this is shown, and only its first lines.
    pub text: PanelText,
}

impl Preview {
    /// A game's name, a few marks on its board, and its rules.
    pub fn of_game(board: Board, palette: &Palette) -> Preview {
        let mut text = vec![(board.rules(), palette.text)];
        text.extend(board.what_to_expect().map(|outlook| (outlook.to_owned(), palette.faint)));
        Preview { title: board.title(), position: Some(sample(board)), text }
    }

    /// Where a saved game or study stands.
    pub fn of_record(record: &Record, palette: &Palette) -> Preview {
        let [x, o] = Mark::BOTH.map(|mark| record.setup.name(mark));
        let moves = counted(record.game.length(), "move");
        let mut text = vec![(format!("{x} against {o}, {moves}."), palette.text)];
        text.extend(record.game.ending().map(|ending| (format!("{ending}."), palette.text)));
        if record.assisted {
            text.push(("Played with help.".to_owned(), palette.faint));
        }
        Preview {
            title: record.setup.board.title(),
            position: Some(record.game.position().clone()),
            text,
        }
    }

    /// The first scene of a lesson.
    pub fn of_lesson(lesson: &Lesson, coordinates: Coordinates, palette: &Palette) -> Preview {
        let scene = lesson.scenes(coordinates.notation(lesson.board())).swap_remove(0);
        let length = format!(
            "A demonstration, {}, and a game.",
            counted(lesson.steps.len() - 1, "exercise")
        );
        Preview {
            title: lesson.title.clone(),
            position: Some(scene.game.position().clone()),
            text: vec![(scene.reason.sentence, palette.text), (length, palette.faint)],
        }
    }

    pub fn of_challenge(challenge: Challenge, palette: &Palette) -> Preview {
        let opponent = challenge.opponent;
        Preview {
            title: challenge.full_title(),
            position: Some(sample(challenge.board)),
            text: vec![
                (challenge.terms().to_owned(), palette.text),
                (format!("{}: {}", opponent.title(), opponent.summary()), palette.faint),
            ],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, panes: &Panes, coordinates: Coordinates) {
        let area = panes.preview;
        if !panes.is_side_by_side() {
            // Right under a list, plain words would pass for more of its rows.
            let palette = canvas.palette;
            let quiet = |line: Line<'static>| {
                if line.style == palette.text { line.style(palette.faint) } else { line }
            };
            let lines = wrap_paragraphs(&self.text, area.width).into_iter().map(quiet);
            return draw_text(canvas, area, lines.collect());
        }
        let gap = u16::from(area.height >= 26);
        let lines = wrap_paragraphs(&self.text, (area.width - 2).min(WIDEST_TEXT));
        let text_rows = TEXT_ROWS.max(lines.len() as u16);
        let picture = self.picture(below(area, 1 + 2 * gap), text_rows);
        let picture_rows = picture.map_or(0, |(_, geometry)| geometry.size().height);
        // Words alone stay at the top, near the list's first rows.
        let wanted_rows =
            if picture.is_some() { picture_rows + text_rows + 3 } else { area.height };
        let block = middle(area, area.width, wanted_rows);

        let title = fitted(&self.title, area.width.into()).trim_end().to_owned();
        canvas.line(block, 0, Line::styled(title, canvas.palette.text.bold()).centered());
        let mut rest = below(block, 1 + u16::from(block.height == wanted_rows));
        if let Some((position, geometry)) = picture {
            let view = BoardView::new(position, coordinates.notation(position.board()));
            view.draw(canvas, Rect { height: picture_rows, ..rest }, geometry);
            rest = below(rest, picture_rows);
            rest = below(rest, u16::from(rest.height > text_rows));
        }
        draw_text(canvas, rest, lines.into_iter().map(Line::centered).collect());
    }

    /// The position, and the largest geometry for it that leaves `text_rows` of `area`. A large
    /// board cannot shrink any further, and is worth a line or two of the words.
    fn picture(&self, area: Rect, text_rows: u16) -> Option<(&Position, Geometry)> {
        let position = self.position.as_ref()?;
        [text_rows, TEXT_ROWS - 1].into_iter().find_map(|rows| {
            let room = below(area, rows).as_size();
            let geometry = Geometry::fit(position.board(), room);
            geometry.fits(room).then_some((position, geometry))
        })
    }
}

/// Draws as many of `lines` as fit. If that is not all, the last ends in an ellipsis.
fn draw_text(canvas: &mut Canvas<'_>, area: Rect, lines: Vec<Line<'_>>) {
    let is_cut = lines.len() > area.height.into();
    for (row, mut line) in (0..area.height).zip(lines) {
        if is_cut && row + 1 == area.height && !line.to_string().ends_with('.') {
            let text = fitted(&format!("{line} …"), area.width.into());
            line.spans = vec![text.trim_end().to_owned().into()];
        }
        canvas.line(area, row, line);
    }
}

/// A few marks, to show how a game looks.
pub fn sample(board: Board) -> Position {
    let centre = board.coords(board.centre());
    let mut position = Position::new(board);
    let layer = i8::from(board.is_layered());
    for step in [(0, 0, 0), (-layer, -1, 1), (-layer, -1, -1), (layer, 1, 1), (0, 1, -1)] {
        let cell = board.cell_at(centre.advance(Coords::new(step.0, step.1, step.2), 1));
        position = position.after(cell.as_slice());
    }
    position
}

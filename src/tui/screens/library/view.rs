//! What the Study place shows.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::state::{Item, LibraryScreen, Shelf};
use crate::{
    game::Node,
    progress::{GameResult, PastGame},
    session::wording,
    store::Record,
    text::{counted, excerpt, fitted, printable},
    tui::{
        canvas::{Canvas, Target, below, right_of},
        context::Context,
        list_commands::ListScreen,
        navigation::Place,
        styles::Palette,
        widgets::{
            list::{self, List, ListRow},
            list_page::{self, place_bar},
            preview::Preview,
            tabs,
        },
    },
};

const DATE_WIDTH: u16 = 10;
const RESULT_WIDTH: u16 = 10;

pub fn draw(library: &LibraryScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let palette = canvas.palette;
    let body = place_bar(canvas, area, Place::Study);
    let panes = list_page::panes(body, (body.width / 2).clamp(44, 60));
    let names = ["Your games", "Your studies"].map(String::from);
    let chosen_style = palette.accent.underlined();
    tabs::draw(
        canvas,
        right_of(panes.list, 1),
        &names,
        library.shelf as usize,
        chosen_style,
        Target::Tab,
    );

    let area = below(panes.list, 1 + u16::from(panes.list.height >= 12));
    let focus = library.focus(context);
    let list = List { length: library.length(context), focus, label_width: DATE_WIDTH };
    list.draw(canvas, area, |row| match library.item(row, context) {
        Some(Item::NewStudy) => ListRow::link(
            "New study",
            Span::styled(context.form.board().common_name(), palette.faint),
        ),
        Some(Item::OpenFile) => {
            ListRow::link("Open file", Span::styled("SGF, RenLib, PSQ", palette.faint))
        }
        Some(Item::Damaged(error)) => {
            let name = error.path.file_name().unwrap_or_default().to_string_lossy();
            ListRow::link("Damaged", Span::styled(printable(&name), palette.loss))
        }
        Some(Item::Record(past)) => record_row(past, library.shelf, area.width, context, &palette),
        None => ListRow::Gap,
    });
    let under = below(area, list.length as u16 + 1);
    match library.history(context) {
        None => list_page::reading(canvas, under),
        Some(history) if history.games.is_empty() => {
            let none = match library.shelf {
                Shelf::Games => wording::NO_GAMES,
                Shelf::Studies => wording::NO_STUDIES,
            };
            canvas.prose(right_of(under, list::MARGIN), none, palette.faint);
        }
        Some(_) => {}
    }
    if let Some(item) = library.item(focus, context) {
        let preview = preview(item, library.shelf, context, &palette);
        preview.draw(canvas, &panes, context.settings.display.coordinates);
    }
}

fn record_row(
    past: &PastGame,
    shelf: Shelf,
    width: u16,
    context: &Context,
    palette: &Palette,
) -> ListRow {
    let record = past.record();
    let (result, style) = match (record.game.outcome(), past.result()) {
        _ if shelf == Shelf::Studies => (counted(record.game.moves_added(), "move"), palette.text),
        (Some(outcome), _) if past.opponent().is_here() => (outcome.to_string(), palette.text),
        (_, Some(GameResult::Win)) => ("Won".to_owned(), palette.win),
        (_, Some(GameResult::Draw)) => ("Draw".to_owned(), palette.text),
        (_, Some(GameResult::Loss)) => ("Lost".to_owned(), palette.loss),
        (_, None) => (wording::UNFINISHED.to_owned(), palette.faint),
    };
    let game = record.setup.board.common_name();
    let about = match record.setup.own_mark() {
        _ if shelf == Shelf::Studies => study_name(record),
        Some(mark) => format!("{} · {game}", record.setup.name(!mark)),
        None => format!("Two people · {game}"),
    };
    let room = width.saturating_sub(list::MARGIN + DATE_WIDTH + RESULT_WIDTH + 2);
    let note = vec![Span::raw(fitted(&about, room.into()) + " "), Span::styled(result, style)];
    let today = (context.services.calendar)().date();
    let date = past.date();
    let when = match date {
        // Studies are often alike in all else.
        _ if date == today && shelf == Shelf::Studies => past.time().strftime("%H:%M").to_string(),
        _ if date == today => "Today".to_owned(),
        _ if date.year() == today.year() => date.strftime("%-d %b").to_string(),
        _ => date.strftime("%b %Y").to_string(),
    };
    ListRow::link(when, Line::from(note))
}

/// The title of a study, or else what it is a study of.
pub fn study_name(record: &Record) -> String {
    let game = record.setup.board.common_name();
    let untitled = || if record.game.is_set_up() { format!("{game}, set up") } else { game };
    record.title().unwrap_or_else(untitled)
}

fn preview(item: Item<'_>, shelf: Shelf, context: &Context, palette: &Palette) -> Preview {
    match item {
        Item::NewStudy => {
            let about = "Try moves for both sides, with the engine's help. For another board, choose that game under Play first.";
            Preview {
                text: vec![(about.to_owned(), palette.text)],
                ..Preview::of_game(context.form.board(), palette)
            }
        }
        Item::OpenFile => Preview {
            title: "Open a file".to_owned(),
            position: None,
            text: vec![("Study a game or a library of openings from another program. Its file stays as it is.".to_owned(), palette.text)],
        },
        Item::Damaged(error) => Preview {
            title: "This file cannot be read".to_owned(),
            position: None,
            text: vec![(error.to_string(), palette.loss)],
        },
        Item::Record(past) => {
            let mut preview = Preview::of_record(past.record(), palette);
            if shelf == Shelf::Studies {
                let game = &past.record().game;
                let about =
                    format!("Begun on {}, with {}.", past.date(), counted(game.moves_added(), "move"));
                preview.title = past.record().title().unwrap_or(preview.title);
                preview.text = vec![(about, palette.text)];
                let comment = game.comment(Node::START);
                preview.text.extend(comment.map(|text| (excerpt(&text), palette.faint)));
            }
            preview
        }
    }
}

//! What a page of the form shows.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    row::{Row, rows_of},
    state::{HomeScreen, next_challenge, next_lesson, unfinished},
};
use crate::{
    game::Mark,
    keys::Action,
    text::{capitalised, counted, listed, printable},
    tui::{
        canvas::{Canvas, below, right_of},
        context::Context,
        form::{FIRST_GAMES, NAMED_GAMES},
        list_commands::ListScreen,
        navigation::{FormPage, Place},
        styles::Palette,
        widgets::{
            list::{self, List, ListRow},
            list_page::{self, page_bar, place_bar},
            preview::Preview,
        },
    },
};

const LIST_WIDTH: u16 = 38;
const LABEL_WIDTH: u16 = 11;
/// The rows under the list that are kept for a word on the row in focus.
const ABOUT_ROWS: u16 = 2;
/// "in a row", one word to a colour.
const LOGO: [[&str; 3]; 3] = [
    ["▀ ▄▄▄  ", " ▄▄  ", "▄ ▄▄  ▄▄  ▄   ▄"],
    ["█ █  █ ", " ▄▄█ ", "█▀   █  █ █ ▄ █"],
    ["█ █  █ ", "▀▄▄█ ", "█    ▀▄▄▀ ▀▄▀▄▀"],
];
/// The most rows that the first page has, so that nothing moves as Continue comes and goes.
const MOST_ROWS: u16 = 13;
/// The rows that the first page takes with its logo and with air between its parts.
const TALLEST: u16 = 22;

pub fn draw(home: &HomeScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let palette = canvas.palette;
    let body = match home.page {
        FormPage::Main => place_bar(canvas, area, Place::Play),
        FormPage::Options => page_bar(canvas, area, "Options"),
        FormPage::CustomBoard => page_bar(canvas, area, "Custom board"),
        FormPage::Friends => page_bar(canvas, area, "A friend on another machine"),
    };
    let panes = list_page::panes(body, LIST_WIDTH);
    let mut list_area = panes.list;
    if home.page == FormPage::Main {
        let spare = list_area.height.saturating_sub(TALLEST);
        list_area = draw_welcome(canvas, below(list_area, spare / 2), context);
    }
    let rows = rows_of(home.page, context);
    let mut preview = preview(home, context, &palette);
    let about = about(home, context);
    let room_under = below(list_area, rows.len() as u16);
    if panes.is_side_by_side() && room_under.height >= ABOUT_ROWS {
        let about_area =
            right_of(below(room_under, u16::from(room_under.height > ABOUT_ROWS)), list::MARGIN);
        canvas.prose(about_area, &about.unwrap_or_default(), palette.faint);
    } else if let Some(about) = about {
        preview.text = vec![(about, palette.faint)];
    }
    let list = List { length: rows.len(), focus: home.focus(context), label_width: LABEL_WIDTH };
    list.draw(canvas, list_area, |index| list_row(home, rows[index], context, &palette));
    preview.draw(canvas, &panes, context.settings.display.coordinates);
}

/// Draws the logo if there is room, and a greeting. Returns the room that is left.
fn draw_welcome(canvas: &mut Canvas<'_>, area: Rect, context: &Context) -> Rect {
    let palette = canvas.palette;
    let mut rest = area;
    if area.height >= MOST_ROWS + ABOUT_ROWS + 5 && palette.glyphs.has_pixels() {
        let colours = [palette.mark(Mark::X), palette.text, palette.mark(Mark::O)];
        for (row, words) in (0..).zip(LOGO) {
            let words =
                words.into_iter().zip(colours).map(|(word, colour)| Span::styled(word, colour));
            canvas.line(right_of(area, list::MARGIN), row, Line::from_iter(words));
        }
        rest = below(area, 3);
    }
    let greeting = match context.form.names.own.given() {
        _ if context.profile.is_newcomer() => {
            format!("Welcome! {} starts a game.", canvas.keys.label(Action::Place))
        }
        Some(name) => format!("Welcome back, {}.", printable(name)),
        None => "Welcome back.".to_owned(),
    };
    canvas.line(right_of(rest, list::MARGIN), 0, greeting);
    below(rest, 1 + u16::from(rest.height >= MOST_ROWS + 2))
}

fn list_row(home: &HomeScreen, row: Row, context: &Context, palette: &Palette) -> ListRow {
    let form = &context.form;
    let faint = |text: &str| Span::styled(text.to_owned(), palette.faint);
    let stats = context.profile.stats();
    // What a suggestion says if there is nothing to suggest.
    let none = faint(if stats.is_some() { "all done" } else { "…" });
    match row {
        Row::Gap => ListRow::Gap,
        Row::Game => {
            let names = form.boards_on_offer().into_iter().map(|board| board.common_name());
            let more = if form.boards_on_offer().len() > FIRST_GAMES.len() {
                "More…"
            } else {
                "More games…"
            };
            ListRow::Tabs {
                names: names.chain([more.to_owned()]).collect(),
                chosen: home.game_tab(context),
            }
        }
        Row::Field(field) if field.is_name() => {
            let typed = if row == home.focus { home.typed.as_deref().map(printable) } else { None };
            ListRow::Text {
                label: field.label().to_owned(),
                is_typed: typed.is_some(),
                text: typed.unwrap_or_else(|| form.value(field)),
            }
        }
        Row::Field(field) => {
            ListRow::Choice { label: field.label().to_owned(), value: form.value(field) }
        }
        Row::Start => ListRow::Button("Start"),
        Row::Invite => ListRow::Button("Invite a friend"),
        Row::Join => ListRow::Button("Join a friend"),
        Row::Options => match form.options_in_force().join(", ") {
            options if options.is_empty() => {
                ListRow::link("Options", faint("clock, opening, name"))
            }
            options => ListRow::link("Options", Span::styled(options, palette.accent)),
        },
        Row::Friends => ListRow::link("Friends", faint("play on two machines")),
        Row::Suggestions => ListRow::heading(match stats.map(|stats| stats.journey.tally()) {
            _ if context.profile.is_newcomer() => "New here? Your journey begins".to_owned(),
            Some((done, total)) => format!("Your journey: {done} of {total} steps"),
            None => "Your journey".to_owned(),
        }),
        Row::Continue => ListRow::link(
            "Continue",
            unfinished(context).map_or(String::new(), |record| {
                format!(
                    "{}, {}",
                    record.setup.board.common_name(),
                    counted(record.game.length(), "move")
                )
            }),
        ),
        Row::Lesson => ListRow::link(
            "Lesson",
            next_lesson(context).map_or(none, |lesson| lesson.title.clone().into()),
        ),
        Row::Challenge => ListRow::link(
            "Next game",
            next_challenge(context).map_or(none, |challenge| {
                let fits = challenge.full_title().chars().count()
                    <= usize::from(LIST_WIDTH - LABEL_WIDTH - list::MARGIN);
                if fits { challenge.full_title() } else { challenge.title() }.into()
            }),
        ),
        Row::Puzzle => ListRow::link(
            "Puzzle",
            match stats {
                Some(stats) => stats.daily_standing().into(),
                None => none,
            },
        ),
    }
}

fn preview(home: &HomeScreen, context: &Context, palette: &Palette) -> Preview {
    let of_form = || Preview::of_game(context.form.board(), palette);
    match home.focus {
        Row::Game if home.is_on_more_games => {
            let others = NAMED_GAMES[FIRST_GAMES.len()..]
                .iter()
                .map(|(board, _)| (board.common_name(), palette.text));
            let text =
                others.chain([("or a size of your own".to_owned(), palette.faint)]).collect();
            Preview { title: "More games".to_owned(), position: None, text }
        }
        Row::Continue => {
            unfinished(context).map_or_else(of_form, |record| Preview::of_record(record, palette))
        }
        Row::Lesson => {
            let coordinates = context.settings.display.coordinates;
            next_lesson(context)
                .map_or_else(of_form, |it| Preview::of_lesson(it, coordinates, palette))
        }
        Row::Challenge => next_challenge(context)
            .map_or_else(of_form, |challenge| Preview::of_challenge(challenge, palette)),
        Row::Puzzle => Preview::of_game(context.puzzle_board(), palette),
        _ => of_form(),
    }
}

/// A word on the row in focus, or else on a file that could not be read.
fn about(home: &HomeScreen, context: &Context) -> Option<String> {
    let records = context.profile.records.as_ref();
    Some(match home.focus {
        Row::Game if home.is_on_more_games => {
            "Gomoku, Qubic and more, or a size of your own.".to_owned()
        }
        Row::Field(field) => context.form.about(field).to_owned(),
        Row::Options => match context.form.options_in_force()[..] {
            [] => "Set a clock, a fairer opening, or your name.".to_owned(),
            ref options => format!("{}. Open this to change that.", capitalised(&listed(options))),
        },
        Row::Friends => "Invite a friend, or take up an invitation.".to_owned(),
        Row::Invite => {
            "You get a line to send to your friend. The game is the one chosen here.".to_owned()
        }
        Row::Join => "Paste the invitation that a friend sent.".to_owned(),
        Row::Continue if unfinished(context)?.game.ending().is_some() => {
            "Your friend has yet to see how it ended.".to_owned()
        }
        Row::Puzzle => "Find the forced win. One puzzle a day keeps a streak going.".to_owned(),
        Row::Continue | Row::Lesson | Row::Challenge => return None,
        _ if records.is_some_and(|records| !records.games.damaged.is_empty()) => {
            "A saved game cannot be read: see Study.".to_owned()
        }
        _ => format!("menu.toml: {}.", context.memory_fault.as_ref()?.cause()),
    })
}

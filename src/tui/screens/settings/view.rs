//! What the Settings place shows.

use ratatui::{layout::Rect, text::Span};

use super::{
    state::{Edit, SettingsRow, SettingsScreen},
    value,
};
use crate::{
    game::Board,
    store::Setting,
    text::printable,
    tui::{
        canvas::{Canvas, below, right_of, wrap},
        context::Context,
        navigation::Place,
        styles::Palette,
        widgets::{
            list::{self, List, ListRow},
            list_page::{self, place_bar},
            panel::PanelText,
            preview::{Preview, sample},
        },
    },
};

const LIST_WIDTH: u16 = 43;
const LABEL_WIDTH: u16 = 18;

pub fn draw(screen: &SettingsScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let palette = canvas.palette;
    let body = place_bar(canvas, area, Place::Settings);
    let body = draw_file_note(screen, canvas, body, context);
    let panes = list_page::panes(body, LIST_WIDTH);
    let values = value::in_force(context);
    let label_width = LABEL_WIDTH.min(panes.list.width / 2);
    let list = List { length: screen.rows.len(), focus: screen.focus, label_width };
    list.draw(canvas, panes.list, |index| match &screen.rows[index] {
        SettingsRow::Gap => ListRow::Gap,
        SettingsRow::Section(title) => ListRow::heading(title),
        SettingsRow::Setting(setting) => {
            let edit = if index == screen.focus { screen.edit.as_ref() } else { None };
            setting_row(setting, setting.value_in(&values), edit, context, &palette)
        }
    });
    let setting = screen.setting();
    let shows_on_a_board = matches!(setting.key.as_str(), "theme" | "ascii" | "coordinates");
    let preview = Preview {
        title: setting.label.clone(),
        position: shows_on_a_board.then(|| sample(Board::FIVE)),
        text: about(screen, context, &palette),
    };
    preview.draw(canvas, &panes, context.settings.display.coordinates);
}

/// Says at the foot of `body` why changes cannot be saved, or else where they go if there is room.
/// Returns what is left of `body`.
fn draw_file_note(
    screen: &SettingsScreen,
    canvas: &mut Canvas<'_>,
    body: Rect,
    context: &Context,
) -> Rect {
    let (note, style) = match (&screen.file_fault, &context.settings_file.path) {
        (Some(fault), _) => {
            (format!("Changes last only until you quit. {fault}."), canvas.palette.loss)
        }
        (None, Some(path)) if body.height >= 16 => (
            format!("Changes are saved in {}", printable(&path.to_string_lossy())),
            canvas.palette.faint,
        ),
        (None, _) => return body,
    };
    let inside = right_of(body, list::MARGIN);
    let rows = (wrap(&note, inside.width).len() as u16).min(body.height / 3);
    canvas.prose(below(inside, body.height - rows), &note, style);
    Rect { height: body.height - rows, ..body }
}

fn setting_row(
    setting: &Setting,
    current: &toml::Value,
    edit: Option<&Edit>,
    context: &Context,
    palette: &Palette,
) -> ListRow {
    let label = setting.label.clone();
    let shown = value::shown(setting, current);
    match edit {
        Some(Edit::Typing(typed)) => {
            ListRow::Text { label, text: printable(typed), is_typed: true }
        }
        Some(Edit::Binding(_)) => {
            ListRow::Text { label, text: "press a key".to_owned(), is_typed: false }
        }
        None if value::options(setting, context).is_empty() => {
            ListRow::link(label, Span::styled(format!(" {shown}"), palette.text.bold()))
        }
        None => ListRow::Choice { label, value: shown },
    }
}

fn about(screen: &SettingsScreen, context: &Context, palette: &Palette) -> PanelText {
    let setting = screen.setting();
    let mut text = PanelText::new();
    text.extend(screen.refusal.clone().map(|refusal| (refusal, palette.loss)));
    match &screen.edit {
        // The quotation marks belong to the file, and are not typed here.
        Some(Edit::Typing(_)) => text.push((setting.syntax.replace('"', ""), palette.text)),
        Some(Edit::Binding(None)) => {
            let keys = value::shown(setting, &screen.value(context));
            text.push((
                "Press a new key, or one that it has to remove that.".to_owned(),
                palette.text,
            ));
            text.push((format!("Now: {keys}"), palette.faint));
        }
        &Some(Edit::Binding(Some(key))) => {
            let owner = context.settings.keys.action(key).map(|action| action.to_string());
            let owner = owner.unwrap_or_default().replace('_', " ");
            text.push((
                format!("{} is the key for {owner}. Press it again to take it.", key.label()),
                palette.accent,
            ));
        }
        None => {
            text.push((setting.description.clone(), palette.text));
            if screen.value(context) != setting.default {
                text.push((
                    format!("Default: {}", value::shown(setting, &setting.default)),
                    palette.faint,
                ));
            }
        }
    }
    text
}

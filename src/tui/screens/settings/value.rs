//! A setting's value as the screen shows it, and the values that Left and Right go through.

use toml::Value;

use crate::{
    engine::Skill,
    game::Board,
    keys::Key,
    setup::{Seat, TimeControl},
    store::Setting,
    text::{capitalised, printable},
    tui::{context::Context, form::NAMED_GAMES},
};

const PAUSES_MS: [i64; 6] = [0, 100, 250, 500, 1000, 2000];

/// Every setting's value, with the theme that is really in force.
pub fn in_force(context: &Context) -> toml::Table {
    let mut settings = context.settings.clone();
    settings.display.theme = context.theme.clone();
    settings.to_table()
}

/// The values on offer. A setting that has none is typed, or is a key.
pub fn options(setting: &Setting, context: &Context) -> Vec<Value> {
    fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<Value> {
        items.into_iter().map(|item| item.to_string().into()).collect()
    }
    match (setting.section.as_str(), setting.key.as_str()) {
        ("keys", _) | (_, "listen") => Vec::new(),
        (_, "board") => texts(NAMED_GAMES.map(|(board, _)| board)),
        (_, "x" | "o") => {
            let levels = Skill::all().into_iter().map(Seat::Computer);
            let engines = context.services.programs.seats().iter().cloned();
            texts([Seat::Human].into_iter().chain(levels).chain(engines))
        }
        (_, "clock") => texts(TimeControl::USUAL),
        (_, "pause_ms") => PAUSES_MS.map(Value::from).into(),
        (_, "theme") => texts(context.themes.names()),
        (_, "ascii") => vec!["auto".into(), true.into(), false.into()],
        (_, "coordinates") => texts(["auto", "numbers", "letters"]),
        _ => vec![false.into(), true.into()],
    }
}

/// Whether the setting takes more values than its [`options`], so that one can be typed.
pub fn can_be_typed(setting: &Setting) -> bool {
    matches!(setting.key.as_str(), "board" | "x" | "o" | "clock" | "pause_ms" | "listen")
}

/// `value` as it is typed.
pub fn as_typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// What the player has typed as a value for a setting that now holds `current`.
pub fn from_typed(typed: &str, current: &Value) -> Value {
    match typed.trim().parse::<i64>() {
        Ok(number) if current.is_integer() => number.into(),
        _ => typed.trim().into(),
    }
}

/// The keys of a key binding's `value`.
pub fn keys_in(value: &Value) -> Vec<Key> {
    value.as_array().into_iter().flatten().filter_map(|name| name.as_str()?.parse().ok()).collect()
}

/// `value` in a player's words.
pub fn shown(setting: &Setting, value: &Value) -> String {
    match value {
        Value::Boolean(true) => "On".to_owned(),
        Value::Boolean(false) => "Off".to_owned(),
        Value::Integer(milliseconds) => format!("{} s", *milliseconds as f64 / 1000.0),
        Value::Array(names) if names.is_empty() => "no key".to_owned(),
        Value::Array(_) => {
            keys_in(value).into_iter().map(Key::label).collect::<Vec<_>>().join("  ")
        }
        _ => {
            let text = as_typed(value);
            match setting.key.as_str() {
                "board" => text.parse().map_or(text, Board::common_name),
                "x" | "o" if text == Seat::Human.to_string() => "A person".to_owned(),
                "x" | "o" => text.parse().map_or(text, |seat: Seat| seat.title()),
                "listen" => printable(&text),
                _ => capitalised(&text),
            }
        }
    }
}

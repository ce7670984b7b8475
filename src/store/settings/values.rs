//! The settings in force, as they are read from the text of `config.toml`.

use serde::{Deserialize, Serialize};

use crate::{
    game::{Board, Notation},
    keys::{Action, KeyConflict, Keymap},
    net::Address,
    setup::{Seat, Setup, TimeControl},
    store::{
        Fault, Themes,
        document::{Document, as_text},
    },
    text::Glyphs,
};

const LONGEST_PAUSE_MS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: GameSettings,
    pub display: DisplaySettings,
    pub friends: FriendSettings,
    pub keys: Keymap,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table")]
pub struct FriendSettings {
    #[serde(with = "as_text")]
    pub listen: Address,
    pub bell: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table")]
pub struct GameSettings {
    #[serde(with = "as_text")]
    pub board: Board,
    #[serde(with = "as_text")]
    pub x: Seat,
    #[serde(with = "as_text")]
    pub o: Seat,
    #[serde(with = "as_text")]
    pub clock: TimeControl,
    pub confirm: bool,
    pub bell: bool,
    pub coach: bool,
    pub pause_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a table")]
pub struct DisplaySettings {
    pub theme: String,
    pub ascii: Ascii,
    pub mouse: bool,
    pub animation: bool,
    pub coordinates: Coordinates,
    pub speech: bool,
}

/// The `ascii` setting: `"auto"`, `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "toml::Value")]
pub enum Ascii {
    Auto,
    #[serde(untagged)]
    Only(bool),
}

/// The `coordinates` setting: whether a cell is shown as `8,8` or as `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Coordinates {
    Auto,
    Numbers,
    Letters,
}

impl Ascii {
    pub fn glyphs(self) -> Glyphs {
        match self {
            Ascii::Auto => Glyphs::from_environment(),
            Ascii::Only(true) => Glyphs::Ascii,
            Ascii::Only(false) => Glyphs::Unicode,
        }
    }
}

impl TryFrom<toml::Value> for Ascii {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Ascii, &'static str> {
        match value {
            toml::Value::Boolean(is_ascii) => Ok(Ascii::Only(is_ascii)),
            toml::Value::String(text) if text.trim().eq_ignore_ascii_case("auto") => {
                Ok(Ascii::Auto)
            }
            _ => Err("write \"auto\", or true or false without quotes"),
        }
    }
}

impl Coordinates {
    pub fn notation(self, board: Board) -> Notation {
        match self {
            Coordinates::Numbers => Notation::numbers(board),
            Coordinates::Auto if board.cols() < 10 => Notation::numbers(board),
            Coordinates::Auto | Coordinates::Letters => Notation::letters(board),
        }
    }
}

impl TryFrom<String> for Coordinates {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Coordinates, &'static str> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Coordinates::Auto),
            "numbers" => Ok(Coordinates::Numbers),
            "letters" => Ok(Coordinates::Letters),
            _ => Err("write \"auto\", \"numbers\" or \"letters\""),
        }
    }
}

impl Settings {
    /// The commented default file. It is the only list of keys and defaults.
    pub const DEFAULT: &str = include_str!("../../../config.toml");

    pub fn parse(text: &str, themes: &Themes) -> Result<Settings, Fault> {
        let document = Document::parse(text)?;
        let mut settings: Settings = document.read_with_defaults(Settings::DEFAULT)?;
        resolve_key_conflicts(&mut settings.keys, &document)?;
        if settings.game.pause_ms > LONGEST_PAUSE_MS {
            return Err(document.fault("game.pause_ms", format!("the limit is {LONGEST_PAUSE_MS}")));
        }
        let theme = themes
            .proper_name(&settings.display.theme)
            .map_err(|why| document.fault("display.theme", why))?;
        settings.display.theme = theme.to_owned();
        Ok(settings)
    }

    /// Whether the bell rings when the turn comes to the person at this keyboard.
    pub fn rings(&self, has_friend: bool) -> bool {
        self.game.bell || (has_friend && self.friends.bell)
    }

    /// Every setting as TOML, in a table for each section.
    pub fn to_table(&self) -> toml::Table {
        toml::Table::try_from(self).unwrap_or_default()
    }

    pub fn setup(&self) -> Setup {
        let GameSettings { board, x, o, clock, .. } = self.game.clone();
        Setup { clock, ..Setup::new(board, x, o) }
    }
}

/// Leaves each key with one action. If the user has bound a key twice, the fault is on the
/// later of the two lines.
fn resolve_key_conflicts(keys: &mut Keymap, document: &Document<'_>) -> Result<(), Fault> {
    let path = |action: Action| format!("keys.{action}");
    let line = |action| document.line_of(&path(action));
    let Err(KeyConflict { key, mut actions }) =
        keys.resolve_conflicts(|action| line(action).is_some())
    else {
        return Ok(());
    };
    actions.sort_by_key(|&action| line(action));
    let [earlier, later] = actions.map(path);
    let message = format!("\"{key}\" is also the key of `{earlier}`: change one of them");
    Err(document.fault(&later, message))
}

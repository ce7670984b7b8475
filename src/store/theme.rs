//! Colour themes: the built-in ones, and the user's in `themes/`.

use std::path::PathBuf;

use serde::Deserialize;

use super::{Colour, Fault, FileError, Places, document::Document, file};
use crate::text::{excerpt, printable};

/// The default theme, which also gives every other theme the colours that it leaves out.
const TERMINAL: &str = include_str!("../../assets/themes/terminal.toml");

/// The name and the text of each built-in theme.
const BUILT_IN: [(&str, &str); 5] = [
    ("terminal", TERMINAL),
    ("dark", include_str!("../../assets/themes/dark.toml")),
    ("light", include_str!("../../assets/themes/light.toml")),
    ("colour-blind", include_str!("../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../assets/themes/monochrome.toml")),
];

/// The colour of each part of the screen. `Theme::default()` has no colours at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Theme {
    pub background: Colour,
    pub text: Colour,
    pub faint: Colour,
    pub grid: Colour,
    pub x: Colour,
    pub o: Colour,
    pub accent: Colour,
    pub win: Colour,
    pub loss: Colour,
}

/// Every theme, in the menu's order. A faulty theme is an error only once it is chosen.
#[derive(Clone, Debug)]
pub struct Themes(Vec<NamedTheme>);

#[derive(Clone, Debug)]
struct NamedTheme {
    /// The name, in lower case.
    name: String,
    theme: Result<Theme, FileError>,
}

impl Theme {
    pub fn parse(text: &str) -> Result<Theme, Fault> {
        Document::parse(text)?.read_with_defaults(TERMINAL)
    }
}

impl Themes {
    /// Reads every theme. A user's theme replaces a built-in theme of the same name.
    pub fn load(places: &Places) -> Themes {
        let mut themes = Vec::new();
        for (name, text) in BUILT_IN {
            let theme = Theme::parse(text).map_err(|fault| fault.in_file(name.as_ref()));
            themes.push(NamedTheme { name: name.to_owned(), theme });
        }
        for path in user_theme_files(places) {
            let name =
                printable(&path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
            let theme = file::load(&path, Theme::parse);
            match themes.iter_mut().find(|other| other.name == name) {
                Some(namesake) => namesake.theme = theme,
                None => themes.push(NamedTheme { name, theme }),
            }
        }
        Themes(themes)
    }

    /// The names of the themes that can be used.
    pub fn names(&self) -> Vec<&str> {
        self.0.iter().filter(|named| named.theme.is_ok()).map(|named| named.name.as_str()).collect()
    }

    pub fn faults(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().filter_map(|named| named.theme.as_ref().err())
    }

    pub fn get(&self, name: &str) -> Option<Theme> {
        self.0.iter().find(|named| named.name == name)?.theme.clone().ok()
    }

    /// The proper name of the theme that the user calls `name`.
    pub(super) fn proper_name(&self, name: &str) -> Result<&str, String> {
        let normalised =
            |name: &str| name.trim().to_lowercase().replace("colour", "color").replace('-', "");
        let exact = self.0.iter().find(|named| named.name == name.to_lowercase());
        let similar = self.0.iter().find(|named| normalised(&named.name) == normalised(name));
        let Some(found) = exact.or(similar) else {
            let choices = self.names().join(", ");
            return Err(format!("\"{}\" is not a theme: choose {choices}", excerpt(name)));
        };
        match &found.theme {
            Ok(_) => Ok(&found.name),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// The files in `themes/`, sorted by name. A folder that cannot be listed has none.
fn user_theme_files(places: &Places) -> Vec<PathBuf> {
    let Some(folder) = places.themes_folder() else { return Vec::new() };
    let entries = file::toml_files(&folder).unwrap_or_default();
    let mut paths: Vec<PathBuf> = entries.iter().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

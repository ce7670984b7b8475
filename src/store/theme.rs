//! Colour themes: the built-in ones, and the user's in `themes/`.

use serde::Deserialize;

use super::{
    Colour, FileError, Places,
    document::Document,
    file::{self, Fault},
};
use crate::text::{excerpt, printable};

/// The first is the default, and fills the gaps in every other.
const BUILT_IN: [(&str, &str); 5] = [
    ("terminal", include_str!("../../assets/themes/terminal.toml")),
    ("dark", include_str!("../../assets/themes/dark.toml")),
    ("light", include_str!("../../assets/themes/light.toml")),
    ("colour-blind", include_str!("../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../assets/themes/monochrome.toml")),
];

/// The default has no colours.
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

/// Every theme by its lower-case name. A faulty one stops nothing until it is chosen.
#[derive(Clone, Debug)]
pub struct Themes(Vec<(String, Result<Theme, FileError>)>);

impl Theme {
    pub fn parse(text: &str) -> Result<Theme, Fault> {
        Document::parse(text)?.read_over(BUILT_IN[0].1)
    }
}

impl Themes {
    pub fn load(places: &Places) -> Themes {
        let built_in = BUILT_IN.map(|(name, text)| {
            (name.to_owned(), Theme::parse(text).map_err(|fault| fault.in_file(name.as_ref())))
        });
        let mut themes = Vec::from(built_in);
        let own =
            places.config.as_ref().and_then(|folder| file::toml_files(&folder.join("themes")).ok());
        let mut paths: Vec<_> = own.iter().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            let name =
                printable(&path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
            let theme = file::load(&path, Theme::parse);
            match themes.iter_mut().find(|(other, _)| *other == name) {
                Some((_, replaced)) => *replaced = theme,
                None => themes.push((name, theme)),
            }
        }
        Themes(themes)
    }

    /// The names of the themes that can be used.
    pub fn names(&self) -> Vec<&str> {
        self.0.iter().filter(|(_, theme)| theme.is_ok()).map(|(name, _)| name.as_str()).collect()
    }

    pub fn faults(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().filter_map(|(_, theme)| theme.as_ref().err())
    }

    pub fn get(&self, name: &str) -> Option<Theme> {
        self.0.iter().find(|(other, _)| other == name).and_then(|(_, theme)| theme.clone().ok())
    }

    /// The proper name of the theme that the user calls `name`.
    pub(super) fn find(&self, name: &str) -> Result<&str, String> {
        let spelling =
            |name: &str| name.trim().to_lowercase().replace("colour", "color").replace('-', "");
        let exact = self.0.iter().find(|(other, _)| *other == name.to_lowercase());
        match exact.or_else(|| self.0.iter().find(|(other, _)| spelling(other) == spelling(name))) {
            Some((name, Ok(_))) => Ok(name),
            Some((_, Err(error))) => Err(error.to_string()),
            None => Err(format!(
                "\"{}\" is not a theme: choose {}",
                excerpt(name),
                self.names().join(", ")
            )),
        }
    }
}

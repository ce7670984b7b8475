//! A colour as a theme writes it: `#rrggbb`, a number or a name.

use serde::Deserialize;

use crate::text::excerpt;

/// The first eight of a terminal's colours. The next eight are their bright forms.
const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "gray"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Colour {
    /// The terminal's own text or background colour.
    #[default]
    Default,
    /// One of the terminal's 256 colours.
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        if let Ok(index) = text.parse() {
            return Ok(Colour::Indexed(index));
        }
        from_hex(&text).or_else(|| from_name(&text)).ok_or_else(|| {
            format!(
                "\"{}\" is not a colour: write \"#rrggbb\", \"default\", a name such as \
                 \"bright-blue\", or \"0\" to \"255\"",
                excerpt(&text)
            )
        })
    }
}

fn from_hex(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Colour::Rgb(red, green, blue))
}

fn from_name(text: &str) -> Option<Colour> {
    let name = text.to_lowercase().replace([' ', '-', '_'], "");
    let name = name.replace("bright", "light").replace("grey", "gray").replace("silver", "gray");
    let index_of = |name| NAMES.iter().position(|&other| other == name).map(|index| index as u8);
    let index = match name.as_str() {
        "default" | "reset" => return Some(Colour::Default),
        "darkgray" => 8,
        "white" | "lightwhite" => 15,
        name => match name.strip_prefix("light") {
            Some(base) => 8 + index_of(base)?,
            None => index_of(name)?,
        },
    };
    Some(Colour::Indexed(index))
}

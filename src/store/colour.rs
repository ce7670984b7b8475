use serde::Deserialize;

use crate::text::excerpt;

/// The first eight of a terminal's colours. The next eight are their bright forms.
const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "gray"];

/// A colour as a theme names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Colour {
    /// The terminal's own.
    #[default]
    Default,
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        let hex = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let rgb = hex.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
        let rgb = rgb.map(|[_, r, g, b]| Colour::Rgb(r, g, b));
        rgb.or(text.parse().ok().map(Colour::Indexed)).or(named(&text)).ok_or_else(|| {
            format!(
                "\"{}\" is not a colour: write \"#rrggbb\", \"default\", a name such as \
                 \"bright-blue\", or \"0\" to \"255\"",
                excerpt(&text)
            )
        })
    }
}

fn named(text: &str) -> Option<Colour> {
    let name = text.to_lowercase().replace([' ', '-', '_'], "");
    let name = name.replace("bright", "light").replace("grey", "gray").replace("silver", "gray");
    let index = |name| NAMES.iter().position(|&other| other == name).map(|index| index as u8);
    Some(match name.as_str() {
        "default" | "reset" => Colour::Default,
        "darkgray" => Colour::Indexed(8),
        "white" | "lightwhite" => Colour::Indexed(15),
        name => Colour::Indexed(match name.strip_prefix("light") {
            Some(dull) => 8 + index(dull)?,
            None => index(name)?,
        }),
    })
}

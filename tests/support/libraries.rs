//! Large files of many shapes.

/// The limit for another program's file, less room for a header.
pub const LARGEST: usize = (16 << 20) - 100;

/// `SZ[15];B[hh]` and then lines of five moves, as a library of openings has them, up to so many bytes.
pub fn sgf(bytes: usize, comment: &str) -> String {
    fn branch(text: &mut String, depth: usize, bytes: usize, comment: &str) {
        for cell in 40 * depth..40 * depth + 24 {
            if text.len() + 40 < bytes && cell != 112 {
                let [col, row] = [cell % 15, cell / 15].map(|n| char::from(b'a' + n as u8));
                *text += &format!("(;{}[{col}{row}]{comment}", ["W", "B"][depth % 2]);
                if depth < 4 {
                    branch(text, depth + 1, bytes, comment);
                }
                text.push(')');
            }
        }
    }
    let mut text = "(;SZ[15];B[hh]".to_owned();
    branch(&mut text, 0, bytes, comment);
    text + ")"
}

/// Files of the greatest size, each of which fills one of the readers' lists as fast as it can be filled.
pub fn extremes() -> impl Iterator<Item = (&'static str, String)> {
    let filled = |head: &str, piece: &str, tail: &str| {
        format!("{head}{}{tail}", piece.repeat(LARGEST / piece.len()))
    };
    let record = "format = 2\nboard = '3x3'\nx = 'human'\no = 'human'\nmoves = []\n";
    (0..).map_while(move |index| {
        Some(match index {
            0 => ("variations", sgf(LARGEST, "")),
            1 => ("comments", sgf(LARGEST, "C[x]")),
            2 => ("empty games", filled("", "(;)", "")),
            3 => ("one long comment", filled("(;C[", "word ", "])")),
            4 => ("a comment in pieces", filled("(", ";C[x]", ")")),
            5 => ("illegal side lines", filled("(;B[aa](;W[bb])", "(;W[aa])", ")")),
            6 => ("tags", filled("", "[a b]\n*\n", "")),
            7 => ("one line of words", filled("", "* ", "")),
            8 => ("a PSQ trailer", filled("Piskvorky 15x15\n", "a\n", "")),
            9 => ("a TOML array", filled(&format!("{record}more = ["), "1,", "]")),
            _ => return None,
        })
    })
}

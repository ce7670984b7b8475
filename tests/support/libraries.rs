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

/// A library of this many moves, in lines of six. Each move has a comment, and its point a label.
pub fn labelled_sgf(moves: usize) -> String {
    fn branch(text: &mut String, depth: usize, left: &mut usize) {
        let point = |cell: usize| {
            String::from_iter([cell % 15, cell / 15].map(|n| char::from(b'a' + n as u8)))
        };
        let cells = if depth < 6 { 32 * depth..32 * depth + 9 } else { 0..0 };
        for cell in cells.clone() {
            *text += &format!("LB[{}:A]", point(cell));
        }
        for cell in cells {
            if *left > 0 {
                *left -= 1;
                *text += &format!("(;{}[{}]C[Level.]", ["B", "W"][depth % 2], point(cell));
                branch(text, depth + 1, left);
                text.push(')');
            }
        }
    }
    let mut text = "(;SZ[15]".to_owned();
    branch(&mut text, 0, &mut { moves });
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
            10 => ("labels", filled("(;LB", "[aa:A]", ")")),
            11 => ("rectangles", filled("(;TR", "[aa:oo]", ")")),
            12 => ("unknown properties", filled("(;", "X[]", ")")),
            _ => return None,
        })
    })
}

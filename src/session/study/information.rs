//! A game's information as a person reads and edits it: one list of fields, each a text.

use crate::{
    game::{Cause, Ending, Mark, Outcome},
    store::{Detail, Record},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfoField {
    Detail(Detail),
    Name(Mark),
    /// How the main line ends.
    Result,
}

impl InfoField {
    /// Every field, in the order of a form.
    pub fn all() -> Vec<InfoField> {
        let mut fields = Vec::from(Detail::ALL.map(InfoField::Detail));
        fields
            .splice(1..1, [InfoField::Name(Mark::X), InfoField::Name(Mark::O), InfoField::Result]);
        fields
    }

    pub fn label(self) -> &'static str {
        match self {
            InfoField::Detail(detail) => detail.label(),
            InfoField::Name(Mark::X) => "X",
            InfoField::Name(Mark::O) => "O",
            InfoField::Result => "Result",
        }
    }

    /// The field's name as one word: `x-rank`.
    pub fn word(self) -> String {
        self.label().to_lowercase().replace("'s ", "-")
    }

    /// The field's text in `record`, which may hold any character.
    pub fn value(self, record: &Record) -> String {
        match self {
            InfoField::Detail(detail) => record.details.get(&detail).cloned(),
            InfoField::Name(mark) => record.setup.names[mark.index()].given().map(str::to_owned),
            InfoField::Result => {
                let mut game = record.game.clone();
                game.go_to_main_end();
                game.ending().map(|ending| ending.to_string())
            }
        }
        .unwrap_or_default()
    }

    /// Gives the field a new text. An empty one clears it.
    pub(super) fn set(self, record: &mut Record, text: &str) -> Result<(), String> {
        match (self, text.trim()) {
            (InfoField::Detail(detail), "") => _ = record.details.remove(&detail),
            (InfoField::Detail(detail), text) => _ = record.details.insert(detail, text.to_owned()),
            (InfoField::Name(mark), text) => record.setup.names[mark.index()] = text.parse()?,
            (InfoField::Result, text) => {
                let ending = if text.is_empty() { None } else { Some(parse_result(text)?) };
                let game = &mut record.game;
                let cursor = game.cursor();
                game.go_to_main_end();
                if game.position().outcome().is_some() {
                    return Err("the moves of the main line decide the result".to_owned());
                }
                game.reopen();
                game.erase(game.cursor(), |annotation| annotation.is_foreign_result());
                ending.map_or(Ok(()), |ending| game.declare(ending))?;
                game.go_to(cursor);
            }
        }
        Ok(())
    }
}

/// Reads a result as a person may type it, or as the program prints it.
fn parse_result(text: &str) -> Result<Ending, String> {
    let text = text.to_lowercase();
    // SGF's words, such as W+R.
    let cause = match text.split_once('+').map(|(_, cause)| cause) {
        Some("r" | "resign") => " by resignation",
        Some("t" | "time") => " on time",
        Some("f" | "forfeit") => " by forfeit",
        _ => "",
    };
    let text = text + cause;
    let side = match text.split([' ', ':', ',', '+']).next() {
        Some("x" | "b" | "black" | "1-0") => Mark::X,
        Some("o" | "w" | "white" | "0-1") => Mark::O,
        Some("draw" | "1/2" | "1/2-1/2") => return Ok(Ending::stated(Outcome::Draw)),
        _ => return Err("write X, O or draw, and maybe a cause: \"X by resignation\"".to_owned()),
    };
    let causes =
        [("resign", Cause::Resignation), ("time", Cause::Time), ("forfeit", Cause::Forfeit)];
    let named = causes.into_iter().find(|(word, _)| text.contains(word));
    // "X resigned" names the loser.
    let names_loser = named.is_some()
        && !text.contains("wins")
        && !text.contains(" by ")
        && !text.contains(" on ");
    let outcome = Outcome::Win(if names_loser { !side } else { side });
    Ok(Ending { outcome, cause: named.map_or(Cause::Unstated, |(_, cause)| cause) })
}

//! The rows of each page of the form.

use crate::tui::{context::Context, form::Field, navigation::FormPage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Gap,
    Continue,
    /// The games, side by side.
    Game,
    Field(Field),
    Options,
    Friends,
    Start,
    Invite,
    Join,
    /// The heading of the rows below, which suggest what to do.
    Suggestions,
    Puzzle,
    Lesson,
    Challenge,
}

impl Row {
    pub fn can_focus(self) -> bool {
        !matches!(self, Row::Gap | Row::Suggestions)
    }

    /// The field, if this row is typed into.
    pub fn name_field(self) -> Option<Field> {
        match self {
            Row::Field(field) if field.is_name() => Some(field),
            _ => None,
        }
    }
}

/// The rows that matter to the choices made so far.
pub fn rows_of(page: FormPage, context: &Context) -> Vec<Row> {
    let fields = |fields: &[Field]| fields.iter().copied().map(Row::Field).collect::<Vec<Row>>();
    let mut rows;
    match page {
        FormPage::Main => {
            let can_continue =
                context.parked.is_some() || context.profile.recent.unfinished.is_some();
            rows = if can_continue { vec![Row::Continue] } else { Vec::new() };
            rows.extend([Row::Game, Row::Field(Field::Mode)]);
            rows.extend(fields(&context.form.player_fields()));
            rows.extend([Row::Start, Row::Options, Row::Friends, Row::Gap, Row::Suggestions]);
            rows.extend([Row::Lesson, Row::Challenge, Row::Puzzle]);
        }
        FormPage::Options => {
            rows = fields(&[Field::Clock, Field::Opening, Field::OwnName]);
            rows.push(Row::Start);
        }
        FormPage::CustomBoard => {
            rows = fields(&[Field::Layers]);
            if !context.form.board().is_layered() {
                rows.extend(fields(&[Field::Rows, Field::Columns]));
            }
            rows.extend(fields(&[Field::Run, Field::Rule]));
            rows.push(Row::Start);
        }
        FormPage::Friends => {
            rows = vec![Row::Invite, Row::Join, Row::Gap, Row::Game];
            rows.extend(fields(&[
                Field::FriendStarter,
                Field::Clock,
                Field::Opening,
                Field::OwnName,
            ]));
        }
    }
    rows
}

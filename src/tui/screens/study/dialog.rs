//! The boxes that take over a study's keys: a text to write, the game's information, an export.

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::{
    formats::Format,
    game::{Cell, Notation},
    session::{Edit, InfoField, sharing::ExportOutcome},
    store::Record,
    tasks::Task,
    text::{fitted, printable},
    tui::{
        canvas::{Canvas, below, wrap_paragraphs},
        text_editor::TextEditor,
        widgets::{
            list::{self, List, ListRow},
            page::PanelText,
            popup,
        },
    },
};

const WIDEST: u16 = 72;
/// A panel this large has room for a dialog, which then hides nothing of the board.
const LEAST_PANEL: (u16, u16) = (26, 12);
const LABEL_WIDTH: u16 = 10;
/// The rows that a text of several lines has from the start.
const LEAST_ROWS: usize = 3;

pub enum Dialog {
    Writing(Writing),
    /// The list of the game's information, with the focus on the field at this index.
    Information(usize),
    /// An export is under way, to the file of this name.
    Exporting(String, Task<ExportOutcome>),
    /// The file of this name exists, and this question asks whether to replace it.
    Replacing(String, String),
}

pub struct Writing {
    pub subject: Subject,
    pub editor: TextEditor,
    original: String,
    /// Whether the text is only a suggestion, which the first character that is typed replaces.
    pub is_suggested: bool,
    /// Why the text was not accepted.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Comment,
    Label(Cell),
    /// The field at this index of [`InfoField::all`].
    Field(usize),
    ExportName,
    PastedGame,
}

impl Writing {
    pub fn new(subject: Subject, text: String) -> Writing {
        Writing {
            subject,
            editor: TextEditor::new(text.clone()),
            original: text,
            is_suggested: false,
            fault: None,
        }
    }

    pub fn has_lines(&self) -> bool {
        matches!(self.subject, Subject::Comment | Subject::PastedGame)
    }

    pub fn insert(&mut self, text: &str) {
        if self.is_suggested {
            self.editor = TextEditor::new(String::new());
        }
        let text = if self.has_lines() { text.to_owned() } else { text.replace('\n', " ") };
        self.editor.insert(&text.replace(|c: char| c.is_control() && c != '\n', ""));
    }

    /// The change that the text would make to the study, if it has been changed and is part of it.
    pub fn edit(&self) -> Option<Edit> {
        let text = self.editor.text();
        match self.subject {
            _ if text == self.original => None,
            Subject::Comment => Some(Edit::Comment(text.to_owned())),
            Subject::Label(cell) => Some(Edit::Label(cell, text.to_owned())),
            Subject::Field(index) => {
                Some(Edit::Information(InfoField::all()[index], text.to_owned()))
            }
            Subject::ExportName | Subject::PastedGame => None,
        }
    }

    fn title(&self, notation: Notation) -> String {
        match self.subject {
            Subject::Comment => "Comment".to_owned(),
            Subject::Label(cell) => format!("Label of {}", notation.cell(cell)),
            Subject::Field(index) => InfoField::all()[index].label().to_owned(),
            Subject::ExportName => "Export to".to_owned(),
            Subject::PastedGame => "Paste a game".to_owned(),
        }
    }

    fn advice(&self, canvas: &Canvas<'_>, record: &Record) -> PanelText {
        if let Some(fault) = &self.fault {
            return vec![(format!("{fault}."), canvas.palette.loss)];
        }
        let advice = match self.subject {
            Subject::Field(index) if InfoField::all()[index] == InfoField::Result => {
                "X, O or draw, and maybe \"by resignation\"."
            }
            Subject::ExportName if Format::best_for(record) != Format::Sgf => {
                "End it in .toml, or in .txt for the moves alone. ~ is your home folder."
            }
            Subject::ExportName => "End it in .sgf, .psq, .toml or .txt. ~ is your home folder.",
            Subject::PastedGame => "SGF, PSQ, a record or moves. Use your terminal's paste key.",
            Subject::Comment | Subject::Label(_) | Subject::Field(_) => "",
        };
        vec![(advice.to_owned(), canvas.palette.faint)]
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, record: &Record, notation: Notation) {
        let width = inner_width(area);
        let advice = wrap_paragraphs(&self.advice(canvas, record), width);
        let room = usize::from(area.height.saturating_sub(popup::FRAME_HEIGHT));
        let least = if self.has_lines() { LEAST_ROWS } else { 1 };
        let rows =
            self.editor.height(width).max(least).min(room.saturating_sub(advice.len()).max(1));
        let frame = popup::at_foot(area, width, (rows + advice.len()).min(room) as u16);
        let inside = popup::frame(canvas, frame, &self.title(notation), "");
        self.editor.draw(canvas, Rect { height: inside.height.min(rows as u16), ..inside });
        for (row, line) in (0..).zip(advice) {
            canvas.line(below(inside, rows as u16), row, line);
        }
    }
}

impl Dialog {
    /// Draws the dialog in the `panel` if it fits there, and otherwise at the foot of the `page`.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        [page, panel]: [Rect; 2],
        record: &Record,
        notation: Notation,
    ) {
        let area = if panel.width >= LEAST_PANEL.0 && panel.height >= LEAST_PANEL.1 {
            panel
        } else {
            page
        };
        match self {
            Dialog::Writing(writing) => writing.draw(canvas, area, record, notation),
            Dialog::Information(focus) => draw_information(canvas, area, record, *focus),
            Dialog::Exporting(..) => {
                draw_words(canvas, area, ("Exporting…".to_owned(), canvas.palette.faint));
            }
            Dialog::Replacing(_, question) => {
                draw_words(canvas, area, canvas.question(question));
            }
        }
    }
}

fn inner_width(area: Rect) -> u16 {
    area.width.min(WIDEST) - popup::FRAME_WIDTH
}

fn draw_words(canvas: &mut Canvas<'_>, area: Rect, words: (String, Style)) {
    let lines = wrap_paragraphs(&[words], inner_width(area));
    let frame = popup::at_foot(area, inner_width(area), lines.len() as u16);
    let inside = popup::frame(canvas, frame, "", "");
    for (row, line) in (0..).zip(lines) {
        canvas.line(inside, row, line);
    }
}

fn draw_information(canvas: &mut Canvas<'_>, area: Rect, record: &Record, focus: usize) {
    let fields = InfoField::all();
    let frame = popup::at_foot(area, inner_width(area), fields.len() as u16);
    let inside = popup::frame(canvas, frame, "Game information", "");
    let room = usize::from(inside.width.saturating_sub(list::MARGIN + LABEL_WIDTH));
    List { length: fields.len(), focus, label_width: LABEL_WIDTH }.draw(canvas, inside, |index| {
        let start: String = fields[index].value(record).chars().take(2 * room).collect();
        let value = fitted(&printable(&start.replace('\n', " ")), room);
        ListRow::link(fields[index].label(), Span::raw(value))
    });
}

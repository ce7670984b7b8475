//! The Puzzles place: a board, and the kinds of puzzle to solve on it.

use ratatui::{layout::Rect, text::Span};

use crate::{
    coach::PuzzleKind,
    game::Board,
    keys::Action,
    progress::PuzzleRating,
    session::ExerciseSource,
    text::counted,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        form::{cycle, puzzle_boards},
        input::Input,
        list_commands::{self, ListScreen},
        navigation::{Destination, FilePurpose, Place, Transition},
        screen::Screen,
        styles::Palette,
        widgets::{
            list::{List, ListRow},
            list_page::{self, place_bar},
            preview::Preview,
        },
    },
};

const LIST_WIDTH: u16 = 38;
const LABEL_WIDTH: u16 = 14;

#[derive(Clone, Copy, PartialEq)]
enum PuzzleRow {
    Board,
    Gap,
    Daily,
    Endless,
    Rush,
    Mistakes,
    Book,
    Kind(PuzzleKind),
    Rating,
}

pub struct PuzzlesScreen {
    focus: PuzzleRow,
}

fn rows(context: &Context) -> Vec<PuzzleRow> {
    use PuzzleRow::*;
    let kinds = PuzzleKind::all(context.puzzle_board()).into_iter().map(Kind);
    [Board, Rating, Gap, Daily, Endless, Rush, Mistakes, Book, Gap]
        .into_iter()
        .chain(kinds)
        .collect()
}

impl PuzzlesScreen {
    pub fn new() -> PuzzlesScreen {
        PuzzlesScreen { focus: PuzzleRow::Daily }
    }

    fn commands(&self) -> Commands<PuzzlesScreen> {
        let mut table = Commands::<PuzzlesScreen>::new();
        table.add(Action::Place, "solve", |screen, context| match screen.focus {
            PuzzleRow::Book => Destination::Files(FilePurpose::Book),
            _ => Destination::Drill(screen.source(context)),
        });
        list_commands::add_focus(&mut table);
        table.add_several(&[Action::Left, Action::Right], "board", |screen, key, context| {
            let boards: Vec<Board> = puzzle_boards().collect();
            context.chosen_puzzle_board =
                Some(cycle(&boards, &context.puzzle_board(), direction(key)));
            screen.set_focus(screen.focus(context), context);
        });
        list_commands::add_places(&mut table, Place::Puzzles);
        list_commands::add_back(&mut table);
        table
    }

    fn source(&self, context: &Context) -> ExerciseSource {
        let board = context.puzzle_board();
        match rows(context)[self.focus(context)] {
            PuzzleRow::Endless => ExerciseSource::Endless(board),
            PuzzleRow::Rush => ExerciseSource::Rush(board),
            PuzzleRow::Mistakes => ExerciseSource::Mistakes,
            PuzzleRow::Kind(kind) => ExerciseSource::random(board, kind, &context.services),
            _ => ExerciseSource::daily(board, &context.services),
        }
    }

    fn about(&self) -> String {
        match self.focus {
            PuzzleRow::Endless => {
                "One after another, each near your rating, and each counts for it.".to_owned()
            }
            PuzzleRow::Rush => "Three minutes or three misses, and every puzzle harder.".to_owned(),
            PuzzleRow::Mistakes => {
                "Wins that you missed, and games that you could have held.".to_owned()
            }
            PuzzleRow::Book => {
                "The problems of an SGF file, in their order. Your place is kept.".to_owned()
            }
            PuzzleRow::Kind(kind) => kind.task(),
            _ => "The same puzzle for everyone today. Any board keeps your streak.".to_owned(),
        }
    }
}

fn list_row(row: PuzzleRow, context: &Context, palette: &Palette) -> ListRow {
    let records = context.profile.records.as_ref();
    let board = context.puzzle_board();
    let link = |label: &str, note: Option<String>| {
        ListRow::link(label, Span::styled(note.unwrap_or_default(), palette.faint))
    };
    match row {
        PuzzleRow::Board => {
            ListRow::Choice { label: "Board".to_owned(), value: board.common_name() }
        }
        PuzzleRow::Gap => ListRow::Gap,
        PuzzleRow::Daily => {
            link("Daily puzzle", records.map(|records| records.stats.daily_standing()))
        }
        PuzzleRow::Endless => link("Endless run", Some("At your rating".to_owned())),
        PuzzleRow::Rush => match records.and_then(|records| records.journal.best_rush(board)) {
            Some(best) => link("Rush", Some(format!("Best: {best}"))),
            None => link("Rush", Some("Against the clock".to_owned())),
        },
        PuzzleRow::Mistakes => link("Your mistakes", Some("On any board".to_owned())),
        PuzzleRow::Book => link("Problem book", Some("From a file".to_owned())),
        PuzzleRow::Kind(PuzzleKind::Defence) => link("Only defence", None),
        PuzzleRow::Kind(PuzzleKind::Win(depth @ ..=PuzzleKind::DEEPEST_EXACT)) => {
            link(&format!("Win in {depth}"), None)
        }
        PuzzleRow::Kind(PuzzleKind::Win(depth)) => link(&format!("Run of {depth}"), None),
        PuzzleRow::Rating => link(
            "Rating",
            records.map(|records| match records.stats.puzzle_rating {
                PuzzleRating { rating, puzzles: 0 } => format!("{rating} to begin with"),
                PuzzleRating { rating, puzzles } => {
                    format!("{rating}, from {}", counted(puzzles, "puzzle"))
                }
            }),
        ),
    }
}

impl ListScreen for PuzzlesScreen {
    fn length(&self, context: &Context) -> usize {
        rows(context).len()
    }

    fn can_focus(&self, row: usize, context: &Context) -> bool {
        !matches!(rows(context)[row], PuzzleRow::Gap | PuzzleRow::Rating)
    }

    /// A board may lack the kind that had the focus on another.
    fn focus(&self, context: &Context) -> usize {
        let rows = rows(context);
        rows.iter().position(|&row| row == self.focus).unwrap_or(rows.len() - 1)
    }

    fn set_focus(&mut self, row: usize, context: &Context) {
        self.focus = rows(context)[row];
    }
}

impl Screen for PuzzlesScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = self.commands().find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let panes = list_page::panes(place_bar(canvas, area, Place::Puzzles), LIST_WIDTH);
        let rows = rows(context);
        let list =
            List { length: rows.len(), focus: self.focus(context), label_width: LABEL_WIDTH };
        list.draw(canvas, panes.list, |index| list_row(rows[index], context, &palette));
        let preview = Preview {
            text: vec![(self.about(), palette.text)],
            ..Preview::of_game(context.puzzle_board(), &palette)
        };
        preview.draw(canvas, &panes, context.settings.display.coordinates);
    }

    fn guide(&self) -> String {
        "Any move that does what a puzzle asks is right. A puzzle counts for your rating by your first \
         try, and a hint counts as a miss. A rush has a score of its own.".to_owned()
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Puzzles)
    }
}

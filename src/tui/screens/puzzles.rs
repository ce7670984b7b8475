//! The Puzzles place: a board, and the kinds of puzzle to solve on it.

use ratatui::{layout::Rect, text::Span};

use crate::{
    game::Board,
    keys::Action,
    progress::PuzzleTally,
    session::ExerciseSource,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands, direction},
        context::Context,
        form::{cycle, puzzle_boards},
        input::Input,
        list_commands::{self, ListScreen},
        navigation::{Destination, Place, Transition},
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
    Mistakes,
    Depth(u16),
    Tally,
}

const ROWS: [PuzzleRow; 11] = {
    use PuzzleRow::*;
    [Board, Gap, Daily, Endless, Mistakes, Gap, Depth(2), Depth(3), Depth(4), Gap, Tally]
};

pub struct PuzzlesScreen {
    board: Board,
    focus: PuzzleRow,
}

impl PuzzlesScreen {
    pub fn new(context: &Context) -> PuzzlesScreen {
        PuzzlesScreen { board: context.form.puzzle_board(), focus: PuzzleRow::Daily }
    }

    fn commands(&self) -> Commands<PuzzlesScreen> {
        let mut table = Commands::<PuzzlesScreen>::new();
        table.add(Action::Place, "solve", |screen, context| {
            Destination::Drill(screen.source(context))
        });
        list_commands::add_focus(&mut table);
        table.add_several(&[Action::Left, Action::Right], "board", |screen, key, _| {
            let boards: Vec<Board> = puzzle_boards().collect();
            screen.board = cycle(&boards, &screen.board, direction(key));
        });
        list_commands::add_places(&mut table, Place::Puzzles);
        list_commands::add_back(&mut table);
        table
    }

    fn source(&self, context: &Context) -> ExerciseSource {
        match self.focus {
            PuzzleRow::Endless => ExerciseSource::Endless(self.board),
            PuzzleRow::Mistakes => ExerciseSource::Mistakes,
            PuzzleRow::Depth(depth) => ExerciseSource::random(self.board, depth, &context.services),
            _ => ExerciseSource::daily(self.board, &context.services),
        }
    }

    fn list_row(&self, row: PuzzleRow, context: &Context, palette: &Palette) -> ListRow {
        let records = context.profile.records.as_ref();
        let faint = |text: Option<String>| Span::styled(text.unwrap_or_default(), palette.faint);
        match row {
            PuzzleRow::Board => {
                ListRow::Choice { label: "Board".to_owned(), value: self.board.common_name() }
            }
            PuzzleRow::Gap => ListRow::Gap,
            PuzzleRow::Daily => ListRow::link(
                "Daily puzzle",
                faint(records.map(|records| records.stats.daily_standing())),
            ),
            PuzzleRow::Endless => {
                let depth = records.map(|records| records.journal.endless_depth(self.board));
                ListRow::link(
                    "Endless run",
                    faint(depth.map(|depth| format!("Now at win in {depth}"))),
                )
            }
            PuzzleRow::Mistakes => {
                ListRow::link("Your mistakes", faint(Some("On any board".to_owned())))
            }
            PuzzleRow::Depth(depth) => ListRow::link(format!("Win in {depth}"), ""),
            PuzzleRow::Tally => match records.map(|records| records.stats.puzzles) {
                Some(PuzzleTally { solved, failed, .. }) if solved + failed > 0 => {
                    ListRow::heading(format!(
                        "{solved} of {} solved at the first try",
                        solved + failed
                    ))
                }
                _ => ListRow::Gap,
            },
        }
    }

    fn about(&self) -> String {
        match self.focus {
            PuzzleRow::Endless => "One after another, deeper as you solve them.".to_owned(),
            PuzzleRow::Mistakes => {
                "Wins that you missed, and games that you could have held.".to_owned()
            }
            PuzzleRow::Depth(depth) => {
                format!("Force a line in {depth} moves, whatever the reply.")
            }
            _ => "The same puzzle for everyone today. Any board keeps your streak.".to_owned(),
        }
    }
}

impl ListScreen for PuzzlesScreen {
    fn length(&self, _: &Context) -> usize {
        ROWS.len()
    }

    fn can_focus(&self, row: usize, _: &Context) -> bool {
        !matches!(ROWS[row], PuzzleRow::Gap | PuzzleRow::Tally)
    }

    fn focus(&self, _: &Context) -> usize {
        ROWS.iter().position(|&row| row == self.focus).unwrap_or(0)
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = ROWS[row];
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
        let list =
            List { length: ROWS.len(), focus: self.focus(context), label_width: LABEL_WIDTH };
        list.draw(canvas, panes.list, |index| self.list_row(ROWS[index], context, &palette));
        let preview = Preview {
            text: vec![(self.about(), palette.text)],
            ..Preview::of_game(self.board, &palette)
        };
        preview.draw(canvas, &panes, context.settings.display.coordinates);
    }

    fn guide(&self) -> String {
        "In a puzzle you can force a win, and any move that does so in time is right.".to_owned()
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Puzzles)
    }
}

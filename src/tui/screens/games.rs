//! The list of games, each with its picture and one line.

use ratatui::{layout::Rect, text::Span};

use crate::{
    game::Board,
    keys::Action,
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands},
        context::Context,
        form::{FIRST_GAMES, NAMED_GAMES},
        input::Input,
        list_commands::{self, ListScreen},
        navigation::{Destination, FormPage, Transition},
        screen::Screen,
        widgets::{
            list::{List, ListRow},
            list_page::{self, page_bar},
            preview::Preview,
        },
    },
};

const LIST_WIDTH: u16 = 38;
/// The board that a custom one starts from.
const FIRST_CUSTOM: Board = Board::known(9, 1, 5);
const CUSTOM_LINE: &str = "Any size and rule that you like.";

pub struct GamesScreen {
    /// The index among the named games. The custom board comes after them.
    focus: usize,
    custom: Board,
}

impl GamesScreen {
    /// The focus starts on the first game that home does not name by itself.
    pub fn new(context: &Context) -> GamesScreen {
        let row_of = |board| NAMED_GAMES.iter().position(|&(named, _)| named == board);
        match context
            .form
            .boards_on_offer()
            .get(FIRST_GAMES.len())
            .map(|&board| (board, row_of(board)))
        {
            Some((custom, None)) => GamesScreen { focus: NAMED_GAMES.len(), custom },
            Some((_, Some(focus))) => GamesScreen { focus, custom: FIRST_CUSTOM },
            None => GamesScreen { focus: FIRST_GAMES.len(), custom: FIRST_CUSTOM },
        }
    }

    fn commands(&self) -> Commands<GamesScreen> {
        let mut table = Commands::<GamesScreen>::new();
        table.add(Action::Place, "pick", |screen, context| screen.pick(context));
        list_commands::add_focus(&mut table);
        list_commands::add_back(&mut table);
        table
    }

    /// The board, the name and the line of the game at `index`.
    fn game(&self, index: usize) -> (Board, String, &'static str) {
        match NAMED_GAMES.get(index) {
            Some(&(board, line)) => (board, board.common_name(), line),
            None => (self.custom, "Custom…".to_owned(), CUSTOM_LINE),
        }
    }

    fn pick(&self, context: &mut Context) -> Transition {
        let (board, ..) = self.game(self.focus);
        context.form.set_board(board);
        context.remember();
        if self.focus < NAMED_GAMES.len() {
            Transition::Close
        } else {
            Transition::Replace(Destination::Page(FormPage::CustomBoard))
        }
    }
}

impl ListScreen for GamesScreen {
    fn length(&self, _: &Context) -> usize {
        NAMED_GAMES.len() + 1
    }

    fn focus(&self, _: &Context) -> usize {
        self.focus
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = row;
    }
}

impl Screen for GamesScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = self.commands().find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let panes = list_page::panes(page_bar(canvas, area, "Games"), LIST_WIDTH);
        let (board, _, line) = self.game(self.focus);
        let mut preview = Preview::of_game(board, &palette);
        let list =
            List { length: self.length(context), focus: self.focus, label_width: LIST_WIDTH };
        if panes.is_side_by_side() {
            // The game's own line says what to expect, so the rules are enough here.
            preview.text.truncate(1);
            list.draw_with_captions(canvas, panes.list, |index| {
                let (_, name, line) = self.game(index);
                (ListRow::link(name, ""), Span::styled(line, palette.faint))
            });
        } else {
            list.draw(canvas, panes.list, |index| ListRow::link(self.game(index).1, ""));
            preview.text = vec![(line.to_owned(), palette.faint)];
        }
        preview.draw(canvas, &panes, context.settings.display.coordinates);
    }

    fn guide(&self) -> String {
        let (board, ..) = self.game(self.focus);
        format!("{}. {}", board.title(), board.rules())
    }
}

//! The computer's levels in one list, the weakest first, with the player's record against each.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    engine::Skill,
    keys::Action,
    progress::PlayerRating,
    setup::Seat,
    text::fitted,
    tui::{
        canvas::{Canvas, below, right_of},
        command::{CommandLabel, Commands},
        context::Context,
        form::Field,
        input::Input,
        list_commands::{self, ListScreen},
        navigation::Transition,
        screen::Screen,
        styles::Palette,
        widgets::{
            list::{self, List, ListRow},
            list_page::page_bar,
        },
    },
};

const NAME_WIDTH: u16 = 10;
const RATING_WIDTH: usize = 8;
const RECORD_WIDTH: usize = 15;
/// The width from which each row has room for its line on how the level plays.
const WIDE: u16 = 78;

pub struct OpponentsScreen {
    field: Field,
    opponents: Vec<(Seat, Option<f64>)>,
    focus: usize,
}

impl OpponentsScreen {
    pub fn new(field: Field, context: &Context) -> OpponentsScreen {
        let opponents = context.form.opponents();
        let chosen = context.form.opponent(field);
        let focus = opponents.iter().position(|(seat, _)| *seat == chosen).unwrap_or(0);
        OpponentsScreen { field, opponents, focus }
    }

    fn commands(&self) -> Commands<OpponentsScreen> {
        let mut table = Commands::<OpponentsScreen>::new();
        table.add(Action::Place, "pick", |screen, context| {
            let (seat, _) = &screen.opponents[screen.focus];
            context.form.set_opponent(screen.field, seat.clone());
            context.remember();
            Transition::Close
        });
        list_commands::add_focus(&mut table);
        list_commands::add_back(&mut table);
        table
    }

    fn row(&self, index: usize, is_wide: bool, context: &Context, palette: &Palette) -> ListRow {
        let (seat, rating) = &self.opponents[index];
        let rating = match rating {
            Some(rating) => format!("{rating:4.0}"),
            None if seat.skill() == Some(Skill::EvenRival) => "yours".to_owned(),
            None => String::new(),
        };
        let key = (context.form.board(), seat.clone());
        let record = match context.profile.stats().and_then(|stats| stats.rows.get(&key)) {
            Some(tally) => {
                let text = format!("{:>3} {:>5} {:>4}", tally.wins, tally.draws, tally.losses);
                Span::styled(text, if tally.wins > 0 { palette.win } else { palette.text })
            }
            None => Span::styled(format!("{:>3} {:>5} {:>4}", "·", "·", "·"), palette.faint),
        };
        let mut note = Line::from(vec![Span::raw(fitted(&rating, RATING_WIDTH)), record]);
        if is_wide {
            note.push_span(Span::styled(format!("  {}", seat.summary()), palette.faint));
        }
        ListRow::link(seat.title(), note)
    }
}

impl ListScreen for OpponentsScreen {
    fn length(&self, _: &Context) -> usize {
        self.opponents.len()
    }

    fn focus(&self, _: &Context) -> usize {
        self.focus
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.focus = row;
    }
}

impl Screen for OpponentsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = self.commands().find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let board = context.form.board();
        let body = page_bar(canvas, area, &format!("Levels at {}", board.common_name()));
        let is_wide = body.width >= WIDE;
        let how = if is_wide { " How it plays" } else { "" };
        let heading = format!("{:RATING_WIDTH$}{:RECORD_WIDTH$}{how}", "Rating", "Won Drawn Lost");
        canvas.line(
            right_of(body, list::MARGIN + NAME_WIDTH),
            0,
            Span::styled(heading, palette.faint),
        );

        let length = self.opponents.len();
        let rest = below(body, 1);
        let list_area = Rect { height: rest.height.saturating_sub(2).min(length as u16), ..rest };
        let list = List { length, focus: self.focus, label_width: NAME_WIDTH };
        list.draw(canvas, list_area, |index| self.row(index, is_wide, context, &palette));

        let under = right_of(below(rest, list_area.height + u16::from(is_wide)), list::MARGIN);
        let standing = context.profile.stats().and_then(|stats| stats.ratings.get(&board));
        let own_rating =
            standing.map_or("You have no rating here yet".to_owned(), PlayerRating::in_words);
        let (seat, _) = &self.opponents[self.focus];
        let text = if is_wide { own_rating + "." } else { seat.summary().to_owned() };
        canvas.prose(under, &text, palette.faint);
    }

    fn guide(&self) -> String {
        "The ratings come from games between the levels on this board, or on the most similar one. \
         Won, drawn and lost are your own results."
            .to_owned()
    }
}

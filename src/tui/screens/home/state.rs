//! What a page of the form holds, and what its commands do.

use super::row::{Row, rows_of};
use crate::{
    coach::Lesson,
    progress::{Activity, Challenge},
    session::{ExerciseSource, GameStart},
    setup::{Name, Seat},
    store::Record,
    tui::{
        context::Context,
        form::Field,
        input::Input,
        list_commands::ListScreen,
        navigation::{Destination, FormPage, Place, Transition},
        shortcut::Shortcut,
    },
};

pub struct HomeScreen {
    pub(super) page: FormPage,
    /// Whether this is the screen under all others, from which there is no way back.
    pub(super) is_bottom: bool,
    pub(super) focus: Row,
    /// Whether the focus is on the last name of the row of games, which opens the list of all.
    pub(super) is_on_more_games: bool,
    /// The name as it has been typed on the row in focus, with any space at its end.
    pub(super) typed: Option<String>,
    /// Whether the player has gone to a game since this screen was last on show.
    pub(super) awaits_game: bool,
    /// The field whose list of levels is open, and the level that it had.
    level_before_list: Option<(Field, Seat)>,
}

impl HomeScreen {
    pub fn new(page: FormPage) -> HomeScreen {
        let focus = match page {
            FormPage::Main => Row::Game,
            FormPage::Options => Row::Field(Field::Clock),
            FormPage::CustomBoard => Row::Field(Field::Layers),
            FormPage::Friends => Row::Invite,
        };
        HomeScreen {
            page,
            is_bottom: false,
            focus,
            is_on_more_games: false,
            typed: None,
            awaits_game: false,
            level_before_list: None,
        }
    }

    pub fn at_the_bottom() -> HomeScreen {
        HomeScreen { is_bottom: true, awaits_game: true, ..HomeScreen::new(FormPage::Main) }
    }

    /// Puts the focus where Enter is likeliest to be wanted, now that the screen is on show again.
    pub(super) fn refocus(&mut self, context: &Context) {
        self.is_on_more_games = false;
        // Once a level has been picked from the list, one more Enter starts the game.
        if let Some((field, level)) = self.level_before_list.take()
            && context.form.opponent(field) != level
        {
            self.focus = Row::Start;
        }
        let was_in_a_game = std::mem::take(&mut self.awaits_game);
        // Enter goes on with the last game, but not with a game that was left for another.
        let can_go_on = context.parked.is_some() || context.profile.recent.is_latest;
        if self.page == FormPage::Main && was_in_a_game && can_go_on {
            self.focus = Row::Continue;
        } else if !rows_of(self.page, context).contains(&self.focus) {
            self.focus = HomeScreen::new(self.page).focus;
        }
    }

    /// The place of the focus in the row of games.
    pub(super) fn game_tab(&self, context: &Context) -> usize {
        let boards = context.form.boards_on_offer();
        match boards.iter().position(|&board| board == context.form.board()) {
            Some(index) if !self.is_on_more_games => index,
            _ => boards.len(),
        }
    }

    pub(super) fn choose_game_tab(&mut self, index: usize, context: &mut Context) {
        let board = context.form.boards_on_offer().get(index).copied();
        self.focus = Row::Game;
        self.typed = None;
        self.is_on_more_games = board.is_none();
        if let Some(board) = board {
            context.form.set_board(board);
            context.remember();
        }
    }

    /// Changes the choice on the row in focus.
    pub(super) fn change(&mut self, by: isize, context: &mut Context) {
        if let Row::Field(field) = self.focus {
            context.form.change(field, by);
            context.remember();
        } else {
            let tabs = context.form.boards_on_offer().len() as isize + 1;
            let index = (self.game_tab(context) as isize + by).rem_euclid(tabs);
            self.choose_game_tab(index as usize, context);
        }
    }

    /// What the place key does on the row in focus, in a word or two.
    pub(super) fn verb(&self) -> &'static str {
        match self.focus {
            Row::Game if self.is_on_more_games => "list the games",
            Row::Field(Field::Level | Field::Against) => "list the levels",
            Row::Field(field) if field.is_name() => "next",
            Row::Options | Row::Friends => "open",
            Row::Join => "join",
            Row::Continue => "continue",
            Row::Puzzle => "solve",
            Row::Lesson | Row::Challenge => "begin",
            _ if self.page == FormPage::Friends => "invite",
            _ => "start",
        }
    }

    /// Does what [`verb`](HomeScreen::verb) says.
    pub(super) fn open(&mut self, context: &mut Context) -> Transition {
        let destination = match self.focus {
            Row::Game if self.is_on_more_games => Destination::Games,
            Row::Field(field @ (Field::Level | Field::Against)) => {
                self.level_before_list = Some((field, context.form.opponent(field)));
                Destination::Opponents(field)
            }
            Row::Field(field) if field.is_name() => {
                self.set_focus((self.focus(context) + 1) % self.length(context), context);
                return Transition::Stay;
            }
            Row::Options => Destination::Page(FormPage::Options),
            Row::Friends => Destination::Page(FormPage::Friends),
            Row::Join => Destination::Join,
            Row::Continue => match (context.parked.take(), &context.profile.recent.unfinished) {
                (Some(session), _) => Destination::Session(Box::new(session)),
                (None, Some(saved)) => {
                    Destination::Game(Box::new(GameStart::Resume(saved.clone())))
                }
                (None, None) => return Transition::Stay,
            },
            Row::Puzzle => Shortcut::DailyPuzzle.take(context),
            Row::Lesson => match next_lesson(context) {
                Some(lesson) => Destination::Drill(ExerciseSource::Lesson(lesson.clone())),
                None => Destination::Place(Place::Learn),
            },
            Row::Challenge => match next_challenge(context) {
                Some(challenge) => context.begin_step(&Activity::Game(challenge)),
                None => Destination::Place(Place::Learn),
            },
            _ if self.page == FormPage::Friends => {
                let address = context.settings.friends.listen.clone();
                Destination::Game(Box::new(GameStart::host(context.form.friend_setup(), address)))
            }
            _ => Destination::Game(context.new_game(context.form.setup())),
        };
        self.awaits_game = matches!(destination, Destination::Game(_) | Destination::Session(_));
        destination.into()
    }

    /// Takes a typed or an erased character of the name in `field`. The name is kept as it is typed.
    pub(super) fn edit_name(&mut self, field: Field, input: Input, context: &mut Context) {
        let name = context.form.name(field);
        let typed = self.typed.get_or_insert_with(|| name.given().unwrap_or_default().to_owned());
        input.edit(typed, Name::LONGEST);
        *name = typed.parse().unwrap_or_default();
        context.remember();
    }
}

impl ListScreen for HomeScreen {
    fn length(&self, context: &Context) -> usize {
        rows_of(self.page, context).len()
    }

    fn can_focus(&self, row: usize, context: &Context) -> bool {
        rows_of(self.page, context)[row].can_focus()
    }

    fn focus(&self, context: &Context) -> usize {
        rows_of(self.page, context).iter().position(|&row| row == self.focus).unwrap_or(0)
    }

    fn set_focus(&mut self, row: usize, context: &Context) {
        self.focus = rows_of(self.page, context)[row];
        self.is_on_more_games = false;
        self.typed = None;
    }
}

/// The game that Continue opens.
pub(super) fn unfinished(context: &Context) -> Option<&Record> {
    match &context.parked {
        Some(parked) => Some(parked.referee().record()),
        None => context.profile.recent.unfinished.as_ref().map(|saved| &saved.record),
    }
}

pub(super) fn next_lesson(context: &Context) -> Option<&Lesson> {
    context.profile.stats()?.journey.next_lesson()
}

pub(super) fn next_challenge(context: &Context) -> Option<Challenge> {
    context.profile.stats()?.journey.next_challenge()
}

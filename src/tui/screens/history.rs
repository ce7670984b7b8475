//! Past games, the statistics, and saved studies.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use crate::{
    keys::Action,
    progress::{GameResult, History, PastGame, Stats},
    session::{GameStart, note_review, wording},
    setup::AllowedPrograms,
    store::{Coordinates, Journal, Saved},
    tasks::Task,
    text::{counted, fitted},
    tui::{
        canvas::{Canvas, Target, below, first_shown, middle, right_of, row_of, wrap},
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::Input,
        navigation::{Destination, Transition},
        screen::Screen,
        styles::Palette,
        widgets::{board::BoardView, geometry::Geometry, page::title_bar},
    },
};

const LIST_WIDTH: u16 = 44;
/// How many rows the page keys jump.
const PAGE: isize = 15;

const TABS: [(Tab, &str); 3] =
    [(Tab::Games, " Games "), (Tab::Progress, " Progress "), (Tab::Studies, " Studies ")];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Games,
    Progress,
    Studies,
}

struct Loaded {
    games: History,
    stats: Stats,
    studies: History,
    programs: AllowedPrograms,
    journal: Journal,
}

#[derive(Default)]
pub struct HistoryScreen {
    task: Option<Task<Loaded>>,
    loaded: Option<Loaded>,
    /// The place in [`TABS`] of the tab on show.
    tab: usize,
    /// The game in focus, or the first line of the statistics on show.
    place: usize,
}

impl HistoryScreen {
    pub fn on_progress() -> HistoryScreen {
        HistoryScreen { tab: 1, ..HistoryScreen::default() }
    }

    fn tab(&self) -> Tab {
        TABS[self.tab].0
    }

    fn list(&self) -> Option<&History> {
        let loaded = self.loaded.as_ref()?;
        match self.tab() {
            Tab::Games => Some(&loaded.games),
            Tab::Studies => Some(&loaded.studies),
            Tab::Progress => None,
        }
    }

    fn commands(&self) -> Commands<HistoryScreen> {
        let is_study = self.tab() == Tab::Studies;
        let focused = self.focused().map(|game| &game.saved);
        let has_moves = focused.is_some_and(|saved| saved.record.game.length() > 0);
        let turn_page =
            |screen: &mut HistoryScreen, key, _: &mut Context| screen.scroll(direction(key) * PAGE);
        let mut table = Commands::<HistoryScreen>::new();
        table.add_several(&[Action::Left, Action::Right], "tab", |screen, key, _| {
            screen.change_tab(direction(key))
        });
        if is_study {
            table
                .add(Action::Place, "open", |screen, _| screen.open_study())
                .when(focused.is_some());
        } else {
            table
                .add(Action::Place, "review", |screen, context| screen.review(context))
                .when(has_moves);
        }
        table
            .add(Action::Review, "review", |screen, context| screen.review(context))
            .when(has_moves)
            .unlisted();
        table
            .add(Action::Yes, "continue", |screen, context| screen.resume(context))
            .when(focused.is_some_and(|saved| self.can_continue(saved)));
        let arrows = if self.list().is_some() { "choose" } else { "scroll" };
        table.add_several(&[Action::Up, Action::Down], arrows, |screen, key, _| {
            screen.scroll(direction(key))
        });
        table.add_several(&[Action::NextLayer], "page", turn_page);
        table.add_several(&[Action::PreviousLayer], "page", turn_page).unlisted();
        table.add(Action::Back, "menu", |_, _| Transition::Close);
        table
    }

    fn change_tab(&mut self, by: isize) {
        self.tab = (self.tab as isize + by).rem_euclid(TABS.len() as isize) as usize;
        self.place = 0;
    }

    fn scroll(&mut self, by: isize) {
        self.go_to(self.place.saturating_add_signed(by));
    }

    fn open_study(&self) -> Transition {
        let Some(PastGame { saved, .. }) = self.focused() else { return Transition::Stay };
        Transition::Open(Destination::Study(Box::new((saved.record.clone(), Some(saved.clone())))))
    }

    fn review(&self, context: &Context) -> Transition {
        let Some(PastGame { saved, .. }) = self.focused() else { return Transition::Stay };
        note_review(&context.services.store, &saved.path);
        Transition::Open(Destination::Review(Box::new(saved.record.clone())))
    }

    fn resume(&self, context: &mut Context) -> Transition {
        let Some(PastGame { saved, .. }) = self.focused() else { return Transition::Stay };
        let session = context.game_session(GameStart::Resume(saved.clone()));
        Transition::Switch(Destination::Game(Box::new(session)))
    }

    fn can_continue(&self, saved: &Saved) -> bool {
        self.tab() == Tab::Games
            && self.loaded.as_ref().is_some_and(|loaded| saved.can_continue(&loaded.programs))
    }

    fn focused(&self) -> Option<&PastGame> {
        self.list()?.games.get(self.place)
    }

    fn go_to(&mut self, place: usize) {
        let lines = |loaded: &Loaded| {
            loaded.stats.report().len()
                + 3 * (loaded.games.damaged.len() + loaded.journal.damaged.len())
        };
        let length = self.list().map(|list| list.games.len()).or(self.loaded.as_ref().map(lines));
        self.place = place.min(length.unwrap_or(0).saturating_sub(1));
    }

    fn draw_games(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        history: &History,
        coordinates: Coordinates,
    ) {
        let palette = canvas.palette;
        if history.games.is_empty() {
            let has_studies =
                self.loaded.as_ref().is_some_and(|loaded| !loaded.studies.games.is_empty());
            let none = match self.tab() {
                Tab::Games if has_studies => "No games yet. Your studies are in the Studies tab.",
                Tab::Games => wording::NO_GAMES,
                _ => "No studies yet. Study, on the menu, begins one.",
            };
            canvas.prose(area, none, palette.text);
        }
        let list = Rect {
            width: area.width.min(LIST_WIDTH),
            height: area.height.saturating_sub(1),
            ..area
        };
        let first = first_shown(history.games.len(), self.place, list.height.into());
        for (row, (index, game)) in
            (0..list.height).zip(history.games.iter().enumerate().skip(first))
        {
            let has_focus = index == self.place;
            canvas.line(list, row, game_line(game, self.tab(), has_focus, list.width, &palette));
            canvas.clickable(
                row_of(list, row),
                Target::Item(index, has_focus.then_some(Action::Place)),
            );
        }
        let note = match history.damaged.len() {
            0 if history.games.iter().any(|game| game.saved.record.assisted) => {
                Line::styled("  * assisted by undo or the coach", palette.faint)
            }
            0 => Line::default(),
            count => {
                Line::styled(format!("  Unreadable files: {count}. See Progress."), palette.loss)
            }
        };
        canvas.line(area, list.height, note);

        let beside = right_of(list.union(area), LIST_WIDTH + 1);
        if let Some(position) = self.focused().map(|game| game.record().game.position()) {
            let geometry = Geometry::fit(position.board(), beside.as_size());
            if geometry.fits(beside.as_size()) {
                BoardView::new(position, coordinates.notation(position.board()))
                    .draw(canvas, beside, geometry);
            }
        }
    }

    fn draw_stats(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        Loaded { games, stats, studies, journal, .. }: &Loaded,
    ) {
        let palette = canvas.palette;
        let report = stats.report().into_iter().map(|(text, result)| match result {
            Some(GameResult::Win) => Line::styled(text, palette.win),
            Some(GameResult::Loss) => Line::styled(text, palette.loss),
            _ => Line::from(text),
        });
        let damaged = games
            .damaged
            .iter()
            .chain(&studies.damaged)
            .chain(&journal.damaged)
            .flat_map(|error| wrap(&format!("\n{error}"), area.width));
        let lines = report.chain(damaged.map(|text| Line::styled(text, palette.loss)));
        for (row, line) in (0..area.height).zip(lines.skip(self.place)) {
            canvas.line(area, row, line);
        }
    }
}

fn game_line(
    game: &PastGame,
    tab: Tab,
    has_focus: bool,
    width: u16,
    palette: &Palette,
) -> Line<'static> {
    let record = &game.saved.record;
    let (result, style) = match (record.game.outcome(), game.result()) {
        _ if tab == Tab::Studies => (counted(record.game.length(), "move"), palette.text),
        (Some(outcome), _) if game.opponent().is_here() => (outcome.to_string(), palette.text),
        (_, Some(GameResult::Win)) => ("Won".to_owned(), palette.win),
        (_, Some(GameResult::Draw)) => ("Draw".to_owned(), palette.text),
        (_, Some(GameResult::Loss)) => ("Lost".to_owned(), palette.loss),
        (_, None) => (wording::UNFINISHED.to_owned(), palette.faint),
    };
    let when = game.date().strftime(if width < LIST_WIDTH { "%m-%d" } else { "%Y-%m-%d" });
    let opponent = match record.setup.own_mark() {
        Some(mark) => record.setup.name(!mark),
        None if tab == Tab::Studies => "Study".to_owned(),
        None => "Two people".to_owned(),
    };
    let about = format!("{when} {:8} {}", record.setup.board, fitted(&opponent, 10));
    Line::from(vec![
        Span::styled(if has_focus { "▸ " } else { "  " }, palette.accent),
        Span::styled(about, if has_focus { palette.accent.reversed() } else { palette.text }),
        Span::styled(format!(" {result}{}", if record.assisted { "*" } else { "" }), style),
    ])
}

impl Screen for HistoryScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Some(command) = self.commands().find(input) {
            return command.run(self, context);
        }
        match input {
            Input::Item(_, Some(action)) => return self.handle(Input::Action(action), context),
            Input::Item(index, None) => self.go_to(index),
            _ => {}
        }
        Transition::Stay
    }

    fn labels(&self) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    /// The files are read each time, since a review or a study may have changed them.
    fn show(&mut self, context: &mut Context) {
        let programs = context.services.programs.clone();
        self.task = Some(context.read(|store| {
            let games = History::load(&store.games());
            let journal = Journal::load(store);
            Loaded {
                stats: Stats::of(&games, &journal),
                games,
                journal,
                studies: History::load(&store.studies()),
                programs,
            }
        }));
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        if let Some(loaded) = self.task.as_ref().and_then(Task::take) {
            self.loaded = Some(loaded);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        title_bar(canvas, area, "History", &[]);
        let spacing = u16::from(area.height >= 18);
        let page = middle(below(area, 1 + spacing), 110, area.height).inner(Margin::new(1, 0));
        let mut place = row_of(page, 0);
        for (index, (_, name)) in TABS.into_iter().enumerate() {
            let style = if index == self.tab { palette.accent.reversed() } else { palette.faint };
            place.width = name.len() as u16;
            canvas.line(place, 0, Span::styled(name, style));
            if index != self.tab {
                let is_next = index == (self.tab + 1) % TABS.len();
                canvas.clickable(
                    place,
                    Target::Key(if is_next { Action::Right } else { Action::Left }),
                );
            }
            place.x += place.width + 1;
        }
        let body = below(page, 1 + spacing);
        match (&self.loaded, self.list()) {
            (None, _) => canvas.line(body, 0, Line::styled("Reading your games…", palette.faint)),
            (Some(loaded), None) => self.draw_stats(canvas, body, loaded),
            (_, Some(list)) => {
                self.draw_games(canvas, body, list, context.settings.display.coordinates)
            }
        }
    }

    fn guide(&self) -> String {
        "Every game with a person in it is saved after each move. A game is assisted if anyone used \
         undo, a hint, the coach or a review before it ended."
            .to_owned()
    }
}

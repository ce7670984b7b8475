//! Past games, the statistics, and saved studies.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use super::{Input, Play, Screen, Step, StudyScreen};
use crate::{
    keys::Action,
    progress::{Fate, History, PastGame, Stats},
    session::{GameStart, note_review},
    setup::AllowedEngines,
    store::{Coordinates, Journal, Saved},
    tasks::Task,
    text::{counted, fitted},
    tui::{
        canvas::{Canvas, Target, below, first_shown, middle, right_of, row_of, wrap},
        context::Context,
        palette::Palette,
        widgets::{board::BoardView, footer::Offer, geometry::Geometry, page::title_bar},
    },
};

const LIST_WIDTH: u16 = 44;
/// How far Tab jumps in a list.
const PAGE: usize = 15;

const TABS: [(Tab, &str); 3] =
    [(Tab::Games, " Games "), (Tab::Statistics, " Progress "), (Tab::Studies, " Studies ")];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Games,
    Statistics,
    Studies,
}

struct Loaded {
    games: History,
    stats: Stats,
    studies: History,
    engines: AllowedEngines,
    journal: Journal,
}

#[derive(Default)]
pub struct HistoryScreen {
    task: Option<Task<Loaded>>,
    loaded: Option<Loaded>,
    /// Its place in [`TABS`].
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
        let loaded = self.loaded.as_ref().filter(|_| self.tab() != Tab::Statistics)?;
        Some(if self.tab() == Tab::Games { &loaded.games } else { &loaded.studies })
    }

    fn can_continue(&self, saved: &Saved) -> bool {
        self.tab() == Tab::Games
            && self.loaded.as_ref().is_some_and(|it| saved.can_continue(&it.engines))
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
            let has_studies = self.loaded.as_ref().is_some_and(|it| !it.studies.games.is_empty());
            let none = match self.tab() {
                Tab::Games if has_studies => "No games yet. Your studies are in the Studies tab.",
                Tab::Games => "No games yet. Every game you play is kept here.",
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
        let report = stats.report().into_iter().map(|(text, fate)| match fate {
            Some(Fate::Win) => Line::styled(text, palette.win),
            Some(Fate::Loss) => Line::styled(text, palette.loss),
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
    let (result, style) = match (record.game.outcome(), game.fate()) {
        _ if tab == Tab::Studies => (counted(record.game.length(), "move"), palette.text),
        (Some(outcome), _) if game.opponent().is_here() => (outcome.to_string(), palette.text),
        (_, Some(Fate::Win)) => ("Won".to_owned(), palette.win),
        (_, Some(Fate::Draw)) => ("Draw".to_owned(), palette.text),
        (_, Some(Fate::Loss)) => ("Lost".to_owned(), palette.loss),
        (_, None) => ("Unfinished".to_owned(), palette.faint),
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
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        let action = match input {
            Input::Action(action) | Input::Item(_, Some(action)) => action,
            Input::Item(index, None) => {
                self.go_to(index);
                return Step::Stay;
            }
            _ => return Step::Stay,
        };
        match (action, self.focused().map(|game| &game.saved)) {
            (Action::Up, _) => self.go_to(self.place.saturating_sub(1)),
            (Action::Down, _) => self.go_to(self.place + 1),
            (Action::PreviousLayer, _) => self.go_to(self.place.saturating_sub(PAGE)),
            (Action::NextLayer, _) => self.go_to(self.place + PAGE),
            (Action::Left, _) => {
                (self.tab, self.place) = ((self.tab + TABS.len() - 1) % TABS.len(), 0)
            }
            (Action::Right, _) => (self.tab, self.place) = ((self.tab + 1) % TABS.len(), 0),
            (Action::Place, Some(saved)) if self.tab() == Tab::Studies => {
                return Step::Open(Box::new(StudyScreen::studying(
                    saved.record.clone(),
                    Some(saved.clone()),
                    context,
                )));
            }
            (Action::Place | Action::Review, Some(saved)) if saved.record.game.length() > 0 => {
                note_review(&context.services.store, &saved.path);

                return Step::Open(Box::new(StudyScreen::reviewing(saved.record.clone(), context)));
            }
            (Action::Yes, Some(saved)) if self.can_continue(saved) => {
                let referee = context.referee(GameStart::Resume(saved.clone()));
                return Step::Switch(Box::new(Play::new(referee, context)));
            }
            (Action::Back, _) => return Step::Close,
            _ => {}
        }
        Step::Stay
    }

    /// A review or a study may have changed the files.
    fn show(&mut self, context: &mut Context) {
        let engines = context.services.engines.clone();
        self.task = Some(context.read(|store| {
            let (games, journal) = (History::load(&store.games()), Journal::load(store));
            Loaded {
                stats: Stats::of(&games, &journal),
                games,
                journal,
                studies: History::load(&store.studies()),
                engines,
            }
        }));
    }

    fn collect(&mut self, _: &mut Context) -> Step {
        self.loaded = self.task.as_ref().and_then(Task::take).or(self.loaded.take());
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        title_bar(canvas, area, "History", "");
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

    fn offers(&self) -> Vec<Offer> {
        let (saved, is_study) =
            (self.focused().map(|game| &game.saved), self.tab() == Tab::Studies);
        Offer::those([
            (true, Offer::several(&[Action::Left, Action::Right], "tab")),
            (
                saved.is_some_and(|saved| is_study || saved.record.game.length() > 0),
                Offer::new(Action::Place, if is_study { "open" } else { "review" }),
            ),
            (
                saved.is_some_and(|saved| self.can_continue(saved)),
                Offer::new(Action::Yes, "continue"),
            ),
            (
                true,
                Offer::several(
                    &[Action::Up, Action::Down],
                    if self.list().is_some() { "choose" } else { "scroll" },
                ),
            ),
            (true, Offer::new(Action::NextLayer, "page")),
            (true, Offer::new(Action::Back, "menu")),
        ])
    }

    fn guide(&self) -> String {
        "Every game with a person in it is saved after each move. A game is assisted if anyone used \
         undo, a hint, the coach or a review before it ended."
            .to_owned()
    }
}

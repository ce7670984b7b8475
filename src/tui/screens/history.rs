//! Past games, and the statistics.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};

use super::{Input, Play, Review, Screen, Step};
use crate::{
    keys::Action,
    progress::{Fate, History, PastGame, Stats},
    referee::{Kickoff, note_review},
    store::Coordinates,
    tasks::Task,
    text::fitted,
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

pub struct HistoryScreen {
    task: Task<(History, Stats)>,
    loaded: Option<(History, Stats)>,
    shows_stats: bool,
    /// The game in focus, or the first line of the statistics on show.
    place: usize,
}

impl HistoryScreen {
    pub fn new(context: &Context) -> HistoryScreen {
        let games = context.venue.games.clone();
        let task = context.venue.games.disk.ask(context.workers(), move || {
            let history = History::load(&games);
            let stats = Stats::of(&history);
            (history, stats)
        });
        HistoryScreen { task, loaded: None, shows_stats: false, place: 0 }
    }

    fn focused(&self) -> Option<&PastGame> {
        self.loaded.as_ref().filter(|_| !self.shows_stats)?.0.games.get(self.place)
    }

    fn go_to(&mut self, place: usize) {
        let length = self.loaded.as_ref().map_or(0, |(history, stats)| match self.shows_stats {
            true => stats.report().len() + 3 * history.damaged.len(),
            false => history.games.len(),
        });
        self.place = place.min(length.saturating_sub(1));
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
            canvas.prose(area, "No games yet. Every game you play is kept here.", palette.text);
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
            canvas.line(list, row, game_line(game, has_focus, list.width, &palette));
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
                Line::styled(format!("  Unreadable files: {count}. See Statistics."), palette.loss)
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

    fn draw_stats(&self, canvas: &mut Canvas<'_>, area: Rect, history: &History, stats: &Stats) {
        let palette = canvas.palette;
        let report = stats.report().into_iter().map(|(text, fate)| match fate {
            Some(Fate::Win) => Line::styled(text, palette.win),
            Some(Fate::Loss) => Line::styled(text, palette.loss),
            _ => Line::from(text),
        });
        let damaged =
            history.damaged.iter().flat_map(|error| wrap(&format!("\n{error}"), area.width));
        let lines = report.chain(damaged.map(|text| Line::styled(text, palette.loss)));
        for (row, line) in (0..area.height).zip(lines.skip(self.place)) {
            canvas.line(area, row, line);
        }
    }
}

fn game_line(game: &PastGame, has_focus: bool, width: u16, palette: &Palette) -> Line<'static> {
    let record = &game.saved.record;
    let (result, style) = match (record.game.outcome(), game.fate()) {
        (Some(outcome), _) if game.opponent().is_here() => (outcome.to_string(), palette.text),
        (_, Some(Fate::Win)) => ("Won".to_owned(), palette.win),
        (_, Some(Fate::Draw)) => ("Draw".to_owned(), palette.text),
        (_, Some(Fate::Loss)) => ("Lost".to_owned(), palette.loss),
        (_, None) => ("Unfinished".to_owned(), palette.faint),
    };
    let when = game.date().strftime(if width < LIST_WIDTH { "%m-%d" } else { "%Y-%m-%d" });
    let opponent = match record.setup.own_mark() {
        Some(mark) => record.setup.name(!mark),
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
            (Action::Left | Action::Right, _) => {
                (self.shows_stats, self.place) = (!self.shows_stats, 0)
            }
            (Action::Place | Action::Review, Some(saved)) if saved.record.game.length() > 0 => {
                note_review(&context.venue.games, &saved.path);
                let record = saved.record.clone();
                return Step::Open(Box::new(Review::new(record.setup, record.game, context)));
            }
            (Action::Yes, Some(saved)) if saved.can_be_continued() => {
                let referee = context.referee(Kickoff::Resume(saved.clone()));
                return Step::Switch(Box::new(Play::new(referee, context)));
            }
            (Action::Back, _) => return Step::Close,
            _ => {}
        }
        Step::Stay
    }

    fn collect(&mut self, _: &mut Context) {
        self.loaded = self.loaded.take().or_else(|| self.task.take());
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        title_bar(canvas, area, "History", "");
        let spacing = u16::from(area.height >= 18);
        let page = middle(below(area, 1 + spacing), 110, area.height).inner(Margin::new(1, 0));
        let tab = |name, is_open| {
            Span::styled(name, if is_open { palette.accent.reversed() } else { palette.faint })
        };
        canvas.line(
            page,
            0,
            vec![
                tab(" Games ", !self.shows_stats),
                "  ".into(),
                tab(" Statistics ", self.shows_stats),
            ],
        );
        let other_tab = if self.shows_stats {
            Rect { width: 7, ..page }
        } else {
            Rect { width: 12, ..right_of(page, 9) }
        };
        canvas.clickable(row_of(other_tab, 0), Target::Key(Action::Right));

        let body = below(page, 1 + spacing);
        match &self.loaded {
            None => canvas.line(body, 0, Line::styled("Reading your games…", palette.faint)),
            Some((history, stats)) if self.shows_stats => {
                self.draw_stats(canvas, body, history, stats)
            }
            Some((history, _)) => {
                self.draw_games(canvas, body, history, context.settings.display.coordinates)
            }
        }
    }

    fn offers(&self) -> Vec<Offer> {
        let saved = self.focused().map(|game| &game.saved);
        Offer::those([
            (
                true,
                Offer::several(
                    &[Action::Left, Action::Right],
                    if self.shows_stats { "games" } else { "statistics" },
                ),
            ),
            (
                saved.is_some_and(|saved| saved.record.game.length() > 0),
                Offer::new(Action::Place, "review"),
            ),
            (
                saved.is_some_and(|saved| saved.can_be_continued()),
                Offer::new(Action::Yes, "continue"),
            ),
            (
                true,
                Offer::several(
                    &[Action::Up, Action::Down],
                    if self.shows_stats { "scroll" } else { "choose" },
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

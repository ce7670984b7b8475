//! The Learn place: the journey's ladder of lessons, opponents and feats.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    keys::Action,
    progress::{Activity, JourneyStep, Stage},
    tui::{
        canvas::Canvas,
        command::{CommandLabel, Commands},
        context::Context,
        input::Input,
        list_commands::{self, ListScreen},
        navigation::{Place, Transition},
        screen::Screen,
        styles::Palette,
        widgets::{
            list::{self, List, ListRow, meter},
            list_page::{self, place_bar},
            preview::Preview,
        },
    },
};

const LIST_WIDTH: u16 = 38;
/// The room at the right of a row, for a step's kind or a stage's count.
const NOTE_WIDTH: u16 = 6;
const METER_WIDTH: usize = 6;

#[derive(Default)]
pub struct JourneyScreen {
    row: usize,
    /// Whether the player has put the focus on `row`. If not, the focus is on the first step from
    /// there on that is not done.
    is_pinned: bool,
}

#[derive(Clone, Copy)]
enum Rung<'a> {
    Gap,
    Stage(&'a Stage),
    Step(&'a JourneyStep),
}

/// The ladder's rows. There are none until the records have been read.
fn rungs(context: &Context) -> Vec<Rung<'_>> {
    let mut rungs = Vec::new();
    for stage in context.profile.stats().iter().flat_map(|stats| &stats.journey.stages) {
        if !rungs.is_empty() {
            rungs.push(Rung::Gap);
        }
        rungs.push(Rung::Stage(stage));
        rungs.extend(stage.steps.iter().map(Rung::Step));
    }
    rungs
}

impl JourneyScreen {
    fn commands(&self, context: &Context) -> Commands<JourneyScreen> {
        let mut table = Commands::<JourneyScreen>::new();
        table
            .add(Action::Place, "begin", |screen, context| screen.begin(context))
            .when(self.focused(context).is_some());
        list_commands::add_focus(&mut table);
        list_commands::add_places(&mut table, Place::Learn);
        list_commands::add_back(&mut table);
        table
    }

    fn focused<'a>(&self, context: &'a Context) -> Option<&'a JourneyStep> {
        match rungs(context).get(self.focus(context)) {
            Some(Rung::Step(step)) => Some(step),
            _ => None,
        }
    }

    fn begin(&mut self, context: &Context) -> Transition {
        let Some(step) = self.focused(context) else { return Transition::Stay };
        self.row = self.focus(context);
        self.is_pinned = step.is_done;
        context.begin_step(&step.activity).into()
    }
}

fn list_row(rung: Rung<'_>, palette: &Palette) -> ListRow {
    let faint = |text: String| Span::styled(text, palette.faint);
    match rung {
        Rung::Gap => ListRow::Gap,
        Rung::Stage(stage) => {
            let bar = meter(palette, stage.steps_done(), stage.steps.len(), METER_WIDTH);
            let title = format!("{}: {} of {}", stage.name, stage.steps_done(), stage.steps.len());
            ListRow::Heading(title, Line::from(bar))
        }
        Rung::Step(step) => {
            let (label, kind) = match &step.activity {
                Activity::Lesson(lesson) if step.needed_hints => (lesson.title.clone(), "hinted"),
                Activity::Lesson(lesson) => (lesson.title.clone(), "lesson"),
                Activity::Game(challenge) if challenge.is_feat() => (challenge.title(), "feat"),
                Activity::Game(challenge) => (challenge.title(), "game"),
            };
            ListRow::Link {
                label,
                note: faint(kind.to_owned()).into(),
                is_done: Some(step.is_done),
            }
        }
    }
}

impl ListScreen for JourneyScreen {
    fn length(&self, context: &Context) -> usize {
        rungs(context).len()
    }

    fn can_focus(&self, row: usize, context: &Context) -> bool {
        matches!(rungs(context)[row], Rung::Step(_))
    }

    fn focus(&self, context: &Context) -> usize {
        let rungs = rungs(context);
        let is_open = |&row: &usize| matches!(rungs[row], Rung::Step(step) if !step.is_done);
        let next_open = if self.is_pinned { None } else { (self.row..rungs.len()).find(is_open) };
        // The first row is a heading.
        next_open.unwrap_or(self.row.max(1))
    }

    fn set_focus(&mut self, row: usize, _: &Context) {
        self.row = row;
        self.is_pinned = true;
    }
}

impl Screen for JourneyScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = self.commands(context).find(input);
        list_commands::handle(self, input, command, context)
    }

    fn labels(&self, context: &Context) -> Vec<CommandLabel> {
        self.commands(context).labels()
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let palette = canvas.palette;
        let panes = list_page::panes(place_bar(canvas, area, Place::Learn), LIST_WIDTH);
        let Some(step) = self.focused(context) else {
            return list_page::reading(canvas, panes.list);
        };
        let rungs = rungs(context);
        let label_width = panes.list.width.min(LIST_WIDTH) - list::MARGIN - NOTE_WIDTH;
        let list = List { length: rungs.len(), focus: self.focus(context), label_width };
        list.draw(canvas, panes.list, |index| list_row(rungs[index], &palette));
        let mut preview = match &step.activity {
            Activity::Lesson(lesson) => {
                Preview::of_lesson(lesson, context.settings.display.coordinates, &palette)
            }
            &Activity::Game(challenge) => Preview::of_challenge(challenge, &palette),
        };
        if step.needed_hints {
            preview.text.push(("Done with hints. Try it unaided.".to_owned(), palette.accent));
        }
        preview.draw(canvas, &panes, context.settings.display.coordinates);
    }

    fn guide(&self) -> String {
        "The journey leads from a first game to gomoku. Nothing is locked: take any step when you \
         like. Every game that you have played counts, wherever you began it."
            .to_owned()
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Learn)
    }
}

//! The list of lessons.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    coach::Lesson,
    keys::Action,
    session::ExerciseSource,
    store::Journal,
    tasks::Task,
    tui::{
        canvas::{Canvas, Target, below, first_shown, middle, row_of},
        command::{CommandLabel, Commands, direction},
        context::Context,
        input::Input,
        navigation::{Destination, Transition},
        screen::Screen,
        widgets::page::title_bar,
    },
};

pub struct LessonsScreen {
    /// Each lesson, with whether it has been done.
    lessons: Vec<(Lesson, bool)>,
    /// `None` until the player moves it. The focus is then on the first lesson that is not done.
    focus: Option<usize>,
    task: Option<Task<Journal>>,
}

impl LessonsScreen {
    pub fn new() -> LessonsScreen {
        LessonsScreen {
            lessons: Lesson::all().into_iter().map(|lesson| (lesson, false)).collect(),
            focus: None,
            task: None,
        }
    }

    fn focus(&self) -> usize {
        self.focus.or(self.lessons.iter().position(|&(_, is_done)| !is_done)).unwrap_or(0)
    }

    fn commands(&self) -> Commands<LessonsScreen> {
        let mut table = Commands::<LessonsScreen>::new();
        table.add_several(&[Action::Up, Action::Down], "choose", |screen, key, _| {
            let next = screen.focus() as isize + direction(key);
            screen.focus = Some(next.rem_euclid(screen.lessons.len() as isize) as usize);
        });
        table.add(Action::Place, "begin", |screen, _| screen.begin(screen.focus()));
        table.add(Action::Back, "menu", |_, _| Transition::Close);
        table
    }

    fn begin(&self, index: usize) -> Transition {
        let (lesson, _) = &self.lessons[index];
        Transition::Open(Destination::Drill(ExerciseSource::Lesson(lesson.clone())))
    }
}

impl Screen for LessonsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        if let Some(command) = self.commands().find(input) {
            return command.run(self, context);
        }
        match input {
            Input::Item(index, _) => self.begin(index),
            _ => Transition::Stay,
        }
    }

    fn labels(&self) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn show(&mut self, context: &mut Context) {
        self.task = Some(context.read(Journal::load));
        self.focus = None;
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        if let Some(journal) = self.task.as_ref().and_then(Task::take) {
            for (lesson, is_done) in &mut self.lessons {
                *is_done = journal.has_done(lesson);
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let palette = canvas.palette;
        let count = self.lessons.len();
        let done = self.lessons.iter().filter(|&&(_, is_done)| is_done).count();
        title_bar(canvas, area, "Lessons", &[format!("{done} of {count} done")]);
        let list = middle(below(area, 1), 44, count as u16);
        let first = first_shown(count, self.focus(), list.height.into());
        for (row, index) in (0..list.height).zip(first..) {
            let (lesson, is_done) = &self.lessons[index];
            let has_focus = index == self.focus();
            let is_new_topic = index == first || self.lessons[index - 1].0.topic != lesson.topic;
            let line = Line::from(vec![
                Span::styled(
                    format!("{:9}", if is_new_topic { &lesson.topic } else { "" }),
                    palette.faint,
                ),
                Span::styled(if has_focus { "▸" } else { " " }, palette.accent),
                Span::styled(if *is_done { "✓" } else { " " }, palette.win),
                Span::styled(
                    format!(" {} ", lesson.title),
                    if has_focus { palette.accent.reversed() } else { palette.text },
                ),
            ]);
            canvas.line(list, row, line);
            canvas.clickable(row_of(list, row), Target::Item(index, None));
        }
    }

    fn guide(&self) -> String {
        "Each lesson is a few moves on a real board. Every good move is accepted, and a bad one is shown why.".to_owned()
    }
}

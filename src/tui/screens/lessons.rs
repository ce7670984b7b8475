//! The list of lessons.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{DrillScreen, Input, Screen, Step};
use crate::{
    coach::Lesson,
    keys::Action,
    session::Syllabus,
    store::Journal,
    tasks::Task,
    tui::{
        canvas::{Canvas, Target, below, first_shown, middle, row_of},
        context::Context,
        widgets::{footer::Offer, page::title_bar},
    },
};

pub struct Lessons {
    /// Each with whether it has been done.
    lessons: Vec<(Lesson, bool)>,
    /// `None` until the player chooses: then it is the first not done.
    focus: Option<usize>,
    task: Option<Task<Journal>>,
}

impl Lessons {
    pub fn new() -> Lessons {
        Lessons {
            lessons: Lesson::all().into_iter().map(|it| (it, false)).collect(),
            focus: None,
            task: None,
        }
    }

    fn focus(&self) -> usize {
        self.focus.or(self.lessons.iter().position(|&(_, is_done)| !is_done)).unwrap_or(0)
    }
}

impl Screen for Lessons {
    fn handle(&mut self, input: Input, context: &mut Context) -> Step {
        let count = self.lessons.len();
        let chosen = match input {
            Input::Action(Action::Back) => return Step::Close,
            Input::Action(Action::Place) => self.focus(),
            Input::Item(index, _) => index,
            Input::Action(action @ (Action::Up | Action::Down)) => {
                self.focus =
                    Some((self.focus() + if action == Action::Up { count - 1 } else { 1 }) % count);
                return Step::Stay;
            }
            _ => return Step::Stay,
        };
        Step::Open(Box::new(DrillScreen::new(
            Syllabus::Lesson(self.lessons[chosen].0.clone()),
            context,
        )))
    }

    fn show(&mut self, context: &mut Context) {
        self.task = Some(context.read(Journal::load));
        self.focus = None;
    }

    fn collect(&mut self, _: &mut Context) -> Step {
        if let Some(journal) = self.task.as_ref().and_then(Task::take) {
            self.lessons
                .iter_mut()
                .for_each(|(lesson, is_done)| *is_done = journal.has_done(lesson));
        }
        Step::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let (palette, count) = (canvas.palette, self.lessons.len());
        let done = self.lessons.iter().filter(|&&(_, is_done)| is_done).count();
        title_bar(canvas, area, "Lessons", &format!("{done} of {count} done"));
        let list = middle(below(area, 1), 44, count as u16);
        let first = first_shown(count, self.focus(), list.height.into());
        for (row, index) in (0..list.height).zip(first..) {
            let ((lesson, is_done), has_focus) = (&self.lessons[index], index == self.focus());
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

    fn offers(&self) -> Vec<Offer> {
        let own = [
            Offer::several(&[Action::Up, Action::Down], "choose"),
            Offer::new(Action::Place, "begin"),
            Offer::new(Action::Back, "menu"),
        ];
        Offer::those(own.map(|offer| (true, offer)))
    }

    fn guide(&self) -> String {
        "Each lesson is a few moves on a real board. Every good move is accepted, and a bad one is shown why.".to_owned()
    }
}

//! A puzzle, or a step of a lesson.

use std::time::Instant;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Input, Screen, Step, Typing};
use crate::{
    coach::{Goal, Hint, HintSteps},
    keys::Action,
    session::{Drill, DrillState, Syllabus},
    tui::{
        canvas::Canvas,
        context::Context,
        playfield::{Handled, Playfield},
        widgets::{
            board::BoardView,
            footer::Offer,
            page::{BoardPage, Message},
            panel::{MoveList, Panel},
        },
    },
};

pub struct DrillScreen {
    drill: Drill,
    field: Playfield,
    hint: HintSteps,
}

impl DrillScreen {
    pub fn new(syllabus: Syllabus, context: &Context) -> DrillScreen {
        let drill = Drill::new(syllabus, context.settings.display.coordinates, &context.services);
        DrillScreen {
            field: Playfield::new(drill.board(), context),
            drill,
            hint: HintSteps::default(),
        }
    }

    fn is(&self, state: DrillState) -> bool {
        self.drill.state == state
    }

    /// What goes on from a solved exercise.
    fn onward(&self) -> &'static str {
        match self.drill.syllabus {
            Syllabus::Lesson(_) if self.drill.ends_a_lesson() => "next lesson",
            Syllabus::Lesson(_) => "go on",
            _ => "another",
        }
    }

    fn status(&self, canvas: &Canvas<'_>) -> Line<'static> {
        let (palette, game) = (canvas.palette, self.drill.game());
        let side = self
            .drill
            .exercise
            .as_ref()
            .map_or(game.position().side(), |it| it.game.position().side());
        match &self.drill.state {
            DrillState::Preparing => "Making a puzzle…".into(),
            DrillState::Empty(_) => "Nothing to solve".into(),
            DrillState::Solved if self.drill.ends_a_lesson() => {
                Line::styled("Lesson done!", palette.win)
            }
            DrillState::Solved => Line::styled(
                game.outcome().map_or("Right!".to_owned(), |it| format!("Solved! {it}")),
                palette.win,
            ),
            DrillState::Refuted(_) => Line::styled("Not that one", palette.loss),
            DrillState::Judging | DrillState::YourMove => Line::from(vec![
                Span::styled(format!("{side} to move"), palette.mark(side)),
                self.drill.goal().map(Goal::phrase).unwrap_or_default().into(),
            ]),
        }
    }

    fn message(&self, board: &mut BoardView<'_>, canvas: &Canvas<'_>) -> Message {
        let (palette, key) = (canvas.palette, |action| canvas.keys.label(action));
        let hint = self.hint.step(board.position).map(|step| (step, self.drill.hint.as_ref()));
        match (&self.drill.state, &self.drill.exercise, hint) {
            (DrillState::Empty(why), ..) => vec![(why.clone(), palette.text)],
            (DrillState::Solved, Some(exercise), _) => {
                let question = format!(
                    "{}? ({}/{})",
                    crate::text::capitalised(self.onward()),
                    key(Action::Yes),
                    key(Action::No)
                );
                vec![(exercise.done.clone(), palette.text), (question, palette.accent)]
            }
            (DrillState::Refuted(reason), ..) => {
                board.lit = reason.lines.clone();
                vec![
                    (reason.sentence.clone(), palette.text),
                    (format!("{} takes it back.", key(Action::Undo)), palette.accent),
                ]
            }
            (DrillState::YourMove, _, Some((_, None))) => {
                vec![("Thinking it through…".to_owned(), palette.faint)]
            }
            (DrillState::YourMove, _, Some((step, Some(hint)))) => {
                let is_last = step + 1 == Hint::STEPS;
                board.lit = hint.steps[step].lines.clone();
                board.notes.extend(is_last.then(|| (hint.cell, "◆".to_owned(), palette.accent)));
                let more = (!is_last)
                    .then(|| (format!("{} tells more", key(Action::Hint)), palette.faint));
                [(hint.steps[step].sentence.clone(), palette.text)]
                    .into_iter()
                    .chain(more)
                    .collect()
            }
            (DrillState::YourMove, ..) if self.drill.can_undo() => {
                vec![("Right. That was the longest defence; go on.".to_owned(), palette.text)]
            }
            (DrillState::YourMove, Some(exercise), _) => vec![(exercise.say.clone(), palette.text)],
            _ => Vec::new(),
        }
    }
}

impl Screen for DrillScreen {
    fn handle(&mut self, input: Input, _: &mut Context) -> Step {
        let (is_open, is_solved) = (self.is(DrillState::YourMove), self.is(DrillState::Solved));
        match (self.field.handle(input, self.drill.game().position(), is_open), input) {
            (Handled::Chosen(cell), _) => {
                self.field.refusal = self.drill.play(cell).err().map(|why| why.to_string())
            }
            (Handled::Passed, Input::Action(action)) => match action {
                Action::Back if !self.hint.close() => return Step::Close,
                Action::No if is_solved => return Step::Close,
                Action::Yes | Action::Place if is_solved => self.drill.next(),
                Action::Undo | Action::Place => _ = self.drill.undo(),
                Action::Hint if is_open => {
                    self.hint.ask(self.drill.game().position());
                    self.drill.ask_for_hint();
                }
                _ => {}
            },
            _ => {}
        }
        Step::Stay
    }

    fn collect(&mut self, context: &mut Context) -> Step {
        let was_preparing = self.is(DrillState::Preparing);
        self.drill.collect();
        if self.field.notation != self.drill.notation() {
            self.field = Playfield::new(self.drill.board(), context);
        }
        if was_preparing && self.is(DrillState::YourMove) {
            self.field.start_at(self.drill.game().position());
        }
        if !self.is(DrillState::YourMove) {
            self.hint.close();
        }
        self.field.follow(self.drill.game().position(), context);
        Step::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.field.deadline(now)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let game = self.drill.game();
        let (mut board, lines) =
            self.field.view(game, self.is(DrillState::YourMove), canvas, context.now);
        let own = lines.unwrap_or_else(|| self.message(&mut board, canvas));
        let panel = Panel {
            title: game.position().title(),
            corner: self.drill.exercise.as_ref().map(|it| it.heading.clone()).unwrap_or_default(),
            players: Vec::new(),
            status: self.status(canvas),
            message: [self.field.prompt(canvas).unwrap_or_default(), own].concat(),
            moves: MoveList { cells: Vec::new(), ..MoveList::of(game, self.field.notation) },
            chart: None,
        };
        BoardPage { board, cube: self.field.cube(), panel }.draw(canvas, area);
    }

    fn offers(&self) -> Vec<Offer> {
        let is_open = self.is(DrillState::YourMove);
        let [first, last] = self.field.offers(is_open, is_open);
        let own = vec![
            (self.drill.can_undo(), Offer::new(Action::Undo, "undo")),
            (is_open, Offer::new(Action::Hint, "hint")),
            (true, Offer::new(Action::Back, "back")),
        ];
        Offer::those(
            [
                vec![(self.is(DrillState::Solved), Offer::new(Action::Yes, self.onward()))],
                first,
                own,
                last,
            ]
            .concat(),
        )
    }

    fn guide(&self) -> String {
        // A small window may have cut the task short.
        let task = self.drill.exercise.as_ref().map_or("", |exercise| &exercise.say);
        format!("{task} Any move that does what is asked is right. {}", self.field.guide())
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }
}

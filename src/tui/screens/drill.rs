//! A puzzle, or a step of a lesson.

use std::time::Instant;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use crate::{
    game::{Cell, Notation, Position},
    keys::Action,
    session::{Drill, DrillPhase, ExerciseSource, wording},
    text::capitalised,
    tui::{
        advice,
        board_commands::{self, BoardScreen},
        canvas::Canvas,
        command::{CommandLabel, Commands, Listing},
        context::Context,
        input::{Input, Typing},
        navigation::Transition,
        playfield::Playfield,
        screen::Screen,
        widgets::{
            board::BoardView,
            page::{BoardPage, PanelText},
            panel::{MoveList, Panel},
        },
    },
};

const BEFORE_HINT: &str = "With a hint this puzzle counts as helped. Go on?";

pub struct DrillScreen {
    drill: Drill,
    field: Playfield,
}

impl DrillScreen {
    pub fn new(source: ExerciseSource, context: &Context) -> DrillScreen {
        let drill = Drill::new(source, context.settings.display.coordinates, &context.services);
        DrillScreen { field: Playfield::new(drill.board(), context), drill }
    }

    fn commands(&self) -> Commands<DrillScreen> {
        let is_solved = *self.drill.phase() == DrillPhase::Solved;
        let can_undo = self.drill.can_undo();
        let undo =
            |screen: &mut DrillScreen, _: &mut Context| screen.field.report(screen.drill.undo());
        let mut table = Commands::<DrillScreen>::new();
        table
            .add(Action::Yes, self.what_follows(), |screen, _| screen.drill.next())
            .when(is_solved);
        board_commands::add_main(&mut table, self, self.has_cursor());
        table.add(Action::Undo, "undo", undo).when(can_undo);
        table
            .add(Action::Hint, "hint", |screen, _| screen.drill.next_hint())
            .when(self.has_cursor())
            .asks(self.drill.is_hint_costly().then_some(BEFORE_HINT));
        table.add(Action::Back, "back", |screen, _| {
            if screen.drill.close_hint() { Transition::Stay } else { Transition::Close }
        });
        board_commands::add_minor(&mut table, self);
        table.add_listed_in(Listing::Nowhere, |table| {
            table.add(Action::No, "back", |_, _| Transition::Close).when(is_solved);
            table.add(Action::Place, "go on", |screen, _| screen.drill.next()).when(is_solved);
            table.add(Action::Place, "undo", undo).when(can_undo);
        });
        table
    }

    /// What comes after a solved exercise, in a word or two.
    fn what_follows(&self) -> &'static str {
        match self.drill.source() {
            ExerciseSource::Lesson(_) if self.drill.ends_a_lesson() => "next lesson",
            ExerciseSource::Lesson(_) => "go on",
            _ => "another",
        }
    }

    fn status(&self, canvas: &Canvas<'_>) -> Line<'static> {
        let palette = canvas.palette;
        match self.drill.phase() {
            DrillPhase::Preparing => "Making a puzzle…".into(),
            DrillPhase::Empty(_) => "Nothing to solve".into(),
            DrillPhase::Solved if self.drill.ends_a_lesson() => {
                Line::styled(format!("{}!", wording::LESSON_DONE), palette.win)
            }
            DrillPhase::Solved => Line::styled(self.drill.praise(), palette.win),
            DrillPhase::Refuted(_) => Line::styled("Not that one", palette.loss),
            DrillPhase::Judging | DrillPhase::YourMove => {
                let game =
                    self.drill.exercise().map_or(self.drill.game(), |exercise| &exercise.game);
                let side = game.position().side();
                Line::from(vec![
                    Span::styled(format!("{side} to move"), palette.mark(side)),
                    self.drill.goal_phrase().into(),
                ])
            }
        }
    }

    /// Marks up the board, and returns what there is to say about the exercise.
    fn message(&self, board: &mut BoardView<'_>, canvas: &Canvas<'_>) -> PanelText {
        let palette = canvas.palette;
        match (self.drill.phase(), self.drill.exercise()) {
            (DrillPhase::Empty(why), _) => vec![(why.clone(), palette.text)],
            (DrillPhase::Solved, Some(exercise)) => {
                let question = canvas.question(&format!("{}?", capitalised(self.what_follows())));
                vec![(exercise.conclusion.clone(), palette.text), question]
            }
            (DrillPhase::Refuted(reason), _) => {
                board.highlighted = reason.lines.clone();
                let way_back = format!("{} takes it back.", canvas.keys.label(Action::Undo));
                vec![(reason.sentence.clone(), palette.text), (way_back, palette.accent)]
            }
            (DrillPhase::YourMove, Some(exercise)) => match self.drill.advice() {
                Some(hint) => advice::show(hint, board, canvas),
                None if self.drill.can_undo() => {
                    vec![("Right. That was the longest defence; go on.".to_owned(), palette.text)]
                }
                None => vec![(exercise.introduction.clone(), palette.text)],
            },
            _ => Vec::new(),
        }
    }
}

impl BoardScreen for DrillScreen {
    fn field(&self) -> &Playfield {
        &self.field
    }

    fn field_mut(&mut self) -> &mut Playfield {
        &mut self.field
    }

    fn position(&self) -> &Position {
        self.drill.game().position()
    }

    fn has_cursor(&self) -> bool {
        *self.drill.phase() == DrillPhase::YourMove
    }

    fn is_move_binding(&self) -> bool {
        true
    }

    fn choose(&mut self, cell: Cell, _: &mut Context) {
        self.field.report(self.drill.play(cell));
    }
}

impl Screen for DrillScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = self.commands().find(input);
        board_commands::handle(self, input, command, context)
    }

    fn labels(&self, _: &Context) -> Vec<CommandLabel> {
        self.commands().labels()
    }

    fn poll(&mut self, context: &mut Context) -> Transition {
        let was_preparing = *self.drill.phase() == DrillPhase::Preparing;
        self.drill.set_coordinates(context.settings.display.coordinates);
        self.drill.poll();
        if self.field.notation.board != self.drill.board() {
            self.field = Playfield::new(self.drill.board(), context);
        }
        if !self.has_cursor() {
            self.drill.close_hint();
        } else if was_preparing {
            self.field.start_at(self.drill.game().position());
        }
        self.field.poll(self.drill.game().position(), context);
        Transition::Stay
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.field.deadline(now)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        let game = self.drill.game();
        let (mut board, lit_line) = self.field.view(game, self.has_cursor(), canvas, context.now);
        let mut message = self.field.prompt(canvas).unwrap_or_default();
        message.extend(lit_line.unwrap_or_else(|| self.message(&mut board, canvas)));
        let panel = Panel {
            title: game.position().title(),
            corner: self
                .drill
                .exercise()
                .map(|exercise| exercise.heading.clone())
                .unwrap_or_default(),
            players: Vec::new(),
            banner: None,
            status: self.status(canvas),
            message,
            moves: MoveList { cells: Vec::new(), ..MoveList::of(game, self.field.notation) },
            chart: None,
        };
        BoardPage { board, cube: self.field.cube(), panel }.draw(canvas, area);
    }

    fn guide(&self) -> String {
        // The help repeats the task, since a small window may have cut it short.
        let task = self.drill.exercise().map_or("", |exercise| &exercise.introduction);
        format!("{task} Any move that does what is asked is right. {}", self.field.guide())
    }

    fn may_save(&self) -> bool {
        true
    }

    fn has_many_keys(&self) -> bool {
        true
    }

    fn notation(&self) -> Option<Notation> {
        self.has_cursor().then_some(self.field.notation)
    }

    fn typing(&self) -> Typing {
        self.field.typing()
    }
}

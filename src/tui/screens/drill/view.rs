//! What the screen of a drill shows.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{commands::what_follows, state::DrillScreen};
use crate::{
    keys::Action,
    session::{Attempt, AttemptPhase, Closing, DrillStage, ExerciseSource},
    text::capitalised,
    tui::{
        advice,
        board_commands::BoardScreen,
        canvas::Canvas,
        context::Context,
        widgets::{
            board::BoardView,
            page::{BoardPage, PanelText},
            panel::{MoveList, Panel},
        },
    },
};

pub fn draw(screen: &DrillScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let DrillScreen { drill, field, .. } = screen;
    let palette = canvas.palette;
    let game = drill.game();
    let (mut board, lit_line) = field.view(game, screen.has_cursor(), canvas, context.now);
    let lit = board.highlighted.clone();
    let mut corner = Vec::new();
    let (status, text) = match drill.stage() {
        DrillStage::Preparing if matches!(drill.source(), ExerciseSource::Lesson(_)) => {
            Default::default()
        }
        DrillStage::Preparing if matches!(drill.source(), ExerciseSource::Book(..)) => {
            ("Reading the problem…".into(), Vec::new())
        }
        DrillStage::Preparing => ("Making a puzzle…".into(), Vec::new()),
        DrillStage::Showing(scene, index, count) => {
            if let ExerciseSource::Lesson(lesson) = drill.source() {
                corner.push(lesson.title.clone());
            }
            board.highlighted = scene.reason.lines.clone();
            let status = Line::styled(format!("Watch · {} of {count}", index + 1), palette.accent);
            (status, vec![(scene.reason.sentence.clone(), palette.text)])
        }
        DrillStage::Asking(attempt) => {
            corner = attempt.exercise.heading.clone();
            (status(screen, attempt, canvas), message(screen, attempt, &mut board, canvas))
        }
        DrillStage::Closed(closing) => {
            (Line::styled(closing.title.clone(), palette.accent), closing_text(closing, canvas))
        }
    };
    let mut message =
        Vec::from_iter(drill.rush().map(|rush| (rush.standing(context.now), palette.accent)));
    message.extend(field.prompt(canvas).unwrap_or_default());
    if let Some(lit_line) = lit_line {
        board.highlighted = lit;
        message.extend(lit_line);
    }
    message.extend(text);
    let panel = Panel {
        title: game.position().title(),
        corner,
        players: Vec::new(),
        banner: None,
        status,
        message,
        moves: MoveList { cells: Vec::new(), ..MoveList::of(game, field.notation) },
        chart: None,
        inset: None,
        is_tall: false,
        is_wordy: false,
    };
    BoardPage { board, cube: field.cube(), panel }.draw(canvas, area);
}

fn closing_text(closing: &Closing, canvas: &Canvas<'_>) -> PanelText {
    let mut text: PanelText =
        closing.text.iter().map(|text| (text.clone(), canvas.palette.text)).collect();
    if let Some((sequel, _)) = &closing.sequel {
        text.push(canvas.question(&format!("{}?", capitalised(sequel))));
    }
    text
}

fn status(screen: &DrillScreen, attempt: &Attempt, canvas: &Canvas<'_>) -> Line<'static> {
    let palette = canvas.palette;
    match attempt.phase() {
        AttemptPhase::Solved => Line::styled(screen.drill.praise(), palette.win),
        AttemptPhase::Refuted if screen.drill.rush().is_some() => {
            Line::styled("A miss", palette.loss)
        }
        AttemptPhase::Refuted if attempt.starts_again() => {
            Line::styled("Not this time", palette.loss)
        }
        AttemptPhase::Refuted => Line::styled("Not that one", palette.loss),
        AttemptPhase::Judging | AttemptPhase::YourMove => {
            let (side, goal) = attempt.prompt();
            let style = palette.mark(attempt.exercise.game.position().side());
            Line::from(vec![Span::styled(side, style), goal.into()])
        }
    }
}

/// Marks up the board, and returns what there is to say about the exercise. What is newest comes
/// first, and the task stays beside it for as long as it is open.
fn message(
    screen: &DrillScreen,
    attempt: &Attempt,
    board: &mut BoardView<'_>,
    canvas: &Canvas<'_>,
) -> PanelText {
    let palette = canvas.palette;
    let exercise = &attempt.exercise;
    let news = screen.drill.news().iter().map(|news| (news.clone(), palette.text));
    let key_for =
        |action, what: &str| (format!("{} {what}", canvas.keys.label(action)), palette.accent);
    let mut message = PanelText::new();
    if let Some(hint) = attempt.advice() {
        message = advice::show(hint, board, canvas);
    } else if let Some(remark) = attempt.remark() {
        board.highlighted = remark.lines.clone();
        message.push((remark.sentence.clone(), palette.text));
    }
    match attempt.phase() {
        AttemptPhase::Solved => {
            if !exercise.conclusion.is_empty() {
                message.insert(0, (exercise.conclusion.clone(), palette.text.bold()));
            }
            message.extend(news);
            message.push(key_for(Action::Place, &format!("· {}", what_follows(screen, attempt))));
        }
        AttemptPhase::Refuted if screen.drill.rush().is_some() => {
            message.extend(news);
            message.push(key_for(Action::Place, "goes on."));
        }
        AttemptPhase::Refuted => {
            message.push(key_for(
                Action::Undo,
                if attempt.starts_again() { "starts again." } else { "takes it back." },
            ));
            message.extend(news);
        }
        // The words of a task are about its first position.
        AttemptPhase::Judging | AttemptPhase::YourMove if attempt.has_begun() => {}
        AttemptPhase::Judging | AttemptPhase::YourMove => {
            let style = if message.is_empty() { palette.text } else { palette.faint };
            message.insert(message.len().min(1), (exercise.task.clone(), style));
            message.extend(exercise.label.clone().map(|label| (label, palette.faint)));
        }
    }
    message
}

//! What the screen of a review or a study says.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Mode, Question, StudyScreen};
use crate::{
    coach,
    engine::Value,
    game::{Game, Mark},
    keys::Action,
    text::printable,
    tui::{
        advisor::note,
        canvas::Canvas,
        context::Context,
        palette::Palette,
        widgets::{
            board::BoardView,
            chart::Chart,
            page::{BoardPage, Message},
            panel::{MoveList, Panel, Player},
        },
    },
};

pub fn draw(screen: &StudyScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let (study, field, palette) = (&screen.study, &screen.field, canvas.palette);
    let (review, length) = (study.review(), study.game().length());
    let draft = if let Mode::SetUp(position) = &screen.mode {
        Some(Game::starting_at(position.clone()))
    } else {
        None
    };
    let game = draft.as_ref().unwrap_or(study.game());
    let (mut board, advice) = field.view(game, screen.has_cursor(), canvas, context.now);
    let key = |action| canvas.keys.label(action);
    let question = screen.question.map(|question| match question {
        Question::Save => "Save this study?",
        Question::Delete => "Delete this move and all after it?",
    });
    let question =
        question.map(|text| format!("{text} ({}/{})", key(Action::Yes), key(Action::No)));
    let urgent = question.or(screen.notice.clone()).map(|text| vec![(text, palette.accent)]);
    let urgent = match &screen.saving {
        Some(saving) if saving.is_modal() || urgent.is_none() => Some(saving.message(canvas)),
        _ => urgent,
    };
    let usual = match (&draft, advice) {
        (Some(_), _) => {
            board = BoardView {
                cursor: board.cursor,
                ..BoardView::new(game.position(), field.notation)
            };
            vec![("X needs as many marks as O, or one more.".to_owned(), palette.text)]
        }
        (None, Some(advice)) => advice,
        (None, None) => commentary(screen, &mut board, &palette),
    };
    if screen.shows_numbers {
        board.notes.extend(
            game.moves()
                .into_iter()
                .zip(1..)
                .map(|(cell, n): (_, u16)| (cell, n.to_string(), palette.text)),
        );
    }
    board.outlook = review.steps[length].outlook().filter(|_| draft.is_none());

    let player = |mark| Player {
        mark,
        name: study.setup().name(mark),
        is_to_move: game.to_move() == Some(mark),
        figures: String::new(),
    };
    let chart = (screen.mode == Mode::Review).then(|| Chart {
        moves: (0..review.moves.len())
            .map(|ply| (review.steps[ply + 1].outlook(), review.is_turning_point(ply)))
            .collect(),
        current: length.checked_sub(1),
    });
    let panel = Panel {
        title: game.position().title(),
        corner: match screen.mode {
            Mode::Review => format!("Review · move {length} of {}", review.moves.len()),
            Mode::Study => format!("Study · move {length} of {}", review.moves.len()),
            Mode::SetUp(_) => "Study".to_owned(),
        } + if study.has_unsaved_work() { " · unsaved" } else { "" },
        players: if study.setup().names.iter().any(|name| !name.is_empty()) {
            Mark::BOTH.map(player).into()
        } else {
            Vec::new()
        },
        status: if draft.is_some() {
            Line::styled("Set up a position", palette.accent)
        } else {
            status(screen, &palette)
        },
        message: urgent.or(field.prompt(canvas)).unwrap_or(usual),
        moves: MoveList {
            cells: if draft.is_some() { Vec::new() } else { review.moves.clone() },
            ..MoveList::of(game, field.notation)
        },
        chart,
    };
    BoardPage { board, cube: field.cube(), panel }.draw(canvas, area);
}

/// How the position at the cursor stands.
fn status(screen: &StudyScreen, palette: &Palette) -> Line<'static> {
    let (study, game) = (&screen.study, screen.study.game());
    let (step, side) = (&study.review().steps[game.length()], game.position().side());
    if let Some(ending) = game.ending() {
        return Line::styled(ending.to_string(), palette.text.bold());
    }
    let standing = match (step.value, step.outlook()) {
        (Value::Unknown, None) => "thinking…".to_owned(),
        (Value::Unknown, Some(outlook)) => {
            format!(
                "opinion: {:.0}%{}",
                100.0 * outlook.of(side),
                if study.is_deepening() { "…" } else { "" }
            )
        }
        (value, _) => coach::headline(
            value,
            step.analysis.as_ref().is_some_and(|it| it.exact),
            step.position.board(),
        ),
    };
    Line::from(vec![
        Span::styled(format!("{side} to move"), palette.mark(side)),
        Span::styled(" · ", palette.faint),
        standing.into(),
    ])
}

/// Marks up the board with all that is named: the remark on the last move, and what could come next.
fn commentary(screen: &StudyScreen, board: &mut BoardView<'_>, palette: &Palette) -> Message {
    let (study, notation) = (&screen.study, screen.field.notation);
    let (game, review, voice) = (study.game(), study.review(), study.voice(notation));
    let mut message = Message::new();
    if let Some(cell) = game.last_move() {
        let played = format!("{} plays {}.", !game.position().side(), voice.cell(cell));
        match study.remark(notation).filter(|_| screen.seeking.is_none()) {
            None => message.push((format!("{played} Thinking it through…"), palette.faint)),
            Some(remark) => {
                let has_turned = review.is_turning_point(game.length() - 1);
                let style = if has_turned { palette.text.bold() } else { palette.text };
                message.push((format!("{played} {}", remark.reason.sentence), style));
                board.lit = remark.reason.lines;
                board
                    .notes
                    .extend(remark.instead.map(|cell| (cell, "◆".to_owned(), palette.accent)));
                board.notes.extend(
                    remark
                        .better
                        .iter()
                        .map(|&(cell, value)| note(cell, value, voice.notation.board, palette)),
                );
                if remark.better.is_empty() && screen.mode == Mode::Review {
                    board.show_play(remark.reason.play.get(1..).unwrap_or_default(), None, palette);
                }
                if !remark.better.is_empty() {
                    let names = notation.cells(remark.better.iter().take(4).map(|&(cell, _)| cell));
                    let more = if remark.better.len() > 4 { " …" } else { "" };
                    message.push((format!("Better: {}{more}", names.join(" ")), palette.win));
                }
            }
        }
    }
    let tried = study.variations();
    if tried.len() > 1 {
        let named = tried.iter().zip(notation.cells(game.cells(&tried)));
        let names = named
            .map(|(&node, name)| if node == game.cursor() { format!("[{name}]") } else { name });
        message.push((format!("Variations: {}", Vec::from_iter(names).join(" ")), palette.accent));
    }
    let comment = game
        .comment(game.cursor())
        .map(|text| printable(&Vec::from_iter(text.split_whitespace().take(200)).join(" ")));
    message.extend(comment.map(|text| (format!("Comment: {text}"), palette.text)));
    match (&screen.mode, study.analysis()) {
        (Mode::Study, Some(analysis)) if analysis.best.is_some() => {
            board.notes.extend(
                analysis.candidates.iter().map(|it| (it.cell, "◆".to_owned(), palette.accent)),
            );
            message.push((format!("◆ {}", coach::best_moves(analysis, voice)), palette.faint));
        }
        (Mode::Review, _) if game.length() == review.moves.len() && review.is_complete() => {
            message.push((review.summary(voice).join(" "), palette.accent.not_bold()));
        }
        _ => {}
    }
    message
}

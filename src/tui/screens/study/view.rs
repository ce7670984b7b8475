//! What the screen of a review or a study shows.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::state::{StudyMode, StudyScreen};
use crate::{
    coach::{self, Review},
    engine::Value,
    game::{Game, Mark, Notation},
    keys::Action,
    session::{Event, Study, report, wording},
    tui::{
        advice::{THINKING, recommended, value_note},
        board_commands::BoardScreen,
        canvas::Canvas,
        context::Context,
        styles::Palette,
        widgets::{
            board::{BoardView, CellNote},
            chart::Chart,
            page::{BoardPage, PanelText},
            panel::{MoveList, Panel, PlayerLine},
        },
    },
};

/// The most better moves that are named, and marked.
const MOST_BETTER: usize = 4;
/// A comment may be megabytes long, so only as much is laid out as the scroll has reached, and so
/// many lines more. No line of the panel has more characters than `LONGEST_LINE`.
const LINES_AHEAD: usize = 50;
const LONGEST_LINE: usize = 100;
/// The lowest window with room for the chart and the moves beside a summary.
const LOWEST_FOR_ALL: u16 = 32;

pub fn draw(screen: &StudyScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let StudyScreen { study, field, mode, .. } = screen;
    let palette = canvas.palette;
    let review = study.review();
    let length = study.game().length();
    let draft = match mode {
        StudyMode::SetUp(position) => Some(Game::starting_at(position.clone())),
        StudyMode::Review | StudyMode::Study => None,
    };
    let game = draft.as_ref().unwrap_or(study.game());
    let (mut board, advice) = field.view(game, screen.has_cursor(), canvas, context.now);
    let mut moves = MoveList { cells: Vec::new(), ..MoveList::of(game, field.notation) };
    let (status, message);
    if draft.is_some() {
        board =
            BoardView { cursor: board.cursor, ..BoardView::new(game.position(), field.notation) };
        status = Line::styled("Set up a position", palette.accent);
        message = vec![("X needs as many marks as O, or one more.".to_owned(), palette.text)];
    } else {
        status = standing(study, &palette);
        message = match advice {
            Some(advice) => advice,
            None if screen.is_on_summary => summary(screen, canvas),
            None => commentary(screen, &mut board, canvas),
        };
        board.outlook = review.positions[length].outlook();
        moves.cells = review.moves.clone();
        moves.flagged =
            (0..review.moves.len()).filter(|&ply| review.is_turning_point(ply)).collect();
    }
    if screen.shows_numbers {
        let numbered = game.moves().into_iter().zip(1_u16..);
        board.notes.extend(
            numbered.map(|(cell, number)| CellNote::new(cell, number.to_string(), palette.text)),
        );
    }
    // In a low window the summary needs all the room.
    let has_only_words = screen.is_on_summary && area.height < LOWEST_FOR_ALL;
    if has_only_words {
        moves.cells.clear();
    }
    let panel = Panel {
        title: game.position().title(),
        corner: corner(screen),
        players: named_players(study, game),
        banner: None,
        is_tall: *mode == StudyMode::Review,
        status,
        message: urgent_message(screen, canvas).unwrap_or(message),
        moves,
        chart: (*mode == StudyMode::Review && !has_only_words).then(|| chart(review, length)),
    };
    BoardPage { board, cube: field.cube(), panel }.draw(canvas, area);
}

/// A question, a save, a notice or a move being typed, any of which hides the commentary.
fn urgent_message(screen: &StudyScreen, canvas: &Canvas<'_>) -> Option<PanelText> {
    if let Some(dialog) = screen.modal_save() {
        Some(dialog.message(canvas))
    } else if screen.is_asking_to_save {
        Some(vec![canvas.question("Save this study?")])
    } else if let Some(notice) = &screen.notice {
        Some(vec![(notice.clone(), canvas.palette.accent)])
    } else if let Some(dialog) = &screen.saving {
        Some(dialog.message(canvas))
    } else {
        screen.field.prompt(canvas)
    }
}

fn corner(screen: &StudyScreen) -> Vec<String> {
    let study = &screen.study;
    let place = format!("move {} of {}", study.game().length(), study.review().moves.len());
    let mut corner = match screen.mode {
        StudyMode::Review if screen.is_on_summary => {
            vec!["Review".to_owned(), "summary".to_owned()]
        }
        StudyMode::Review => vec!["Review".to_owned(), place],
        StudyMode::Study => vec!["Study".to_owned(), place],
        StudyMode::SetUp(_) => vec!["Study".to_owned()],
    };
    if study.has_unsaved_work() {
        corner.push("unsaved".to_owned());
    }
    corner
}

/// The two players, if either has a name.
fn named_players(study: &Study, game: &Game) -> Vec<PlayerLine> {
    if study.setup().names.iter().all(|name| name.is_empty()) {
        return Vec::new();
    }
    let player = |mark| PlayerLine {
        mark,
        name: study.setup().name(mark),
        is_to_move: game.to_move() == Some(mark),
        clock: None,
        score: None,
    };
    Mark::BOTH.map(player).into()
}

fn chart(review: &Review, length: usize) -> Chart {
    let column = |ply: usize| (review.positions[ply + 1].outlook(), review.is_turning_point(ply));
    Chart { moves: (0..review.moves.len()).map(column).collect(), current: length.checked_sub(1) }
}

/// How the position at the cursor stands.
fn standing(study: &Study, palette: &Palette) -> Line<'static> {
    let game = study.game();
    if let Some(ending) = game.ending() {
        return Line::styled(ending.to_string(), palette.text.bold());
    }
    let step = &study.review().positions[game.length()];
    let side = game.position().side();
    let standing = match (step.value, step.outlook()) {
        (Value::Unknown, None) => "thinking…".to_owned(),
        (Value::Unknown, Some(outlook)) => {
            let more = if study.is_deepening() { "…" } else { "" };
            format!("opinion: {side} {:.0}%{more}", 100.0 * outlook.of(side))
        }
        // The remark on the last move counts this win from that move. A count from here would be
        // one less, and two counts for one line confuse.
        (Value::Loss(_), _) if game.length() > 0 => format!("{} has a forced win", !side),
        (value, _) => {
            let is_exact = step.analysis.as_ref().is_some_and(|analysis| analysis.exact);
            coach::result_in_words(value, is_exact, game.board())
        }
    };
    Line::from(vec![
        Span::styled(format!("{side} to move"), palette.mark(side)),
        Span::styled(" · ", palette.faint),
        standing.into(),
    ])
}

/// How well each side played, the moments that mattered, and what to do about them.
fn summary(screen: &StudyScreen, canvas: &Canvas<'_>) -> PanelText {
    let palette = canvas.palette;
    let Some((summary, chances)) = &screen.summary else {
        let positions = &screen.study.review().positions;
        let done = positions.iter().filter(|step| step.analysis.is_some()).count();
        return vec![(format!("{THINKING} {}%", 100 * done / positions.len()), palette.faint)];
    };
    let mut text = Vec::from(summary.sides.clone().map(|side| (side, palette.text.bold())));
    text.extend(summary.moments.iter().map(|moment| (moment.clone(), palette.text)));
    let key_for =
        |action, what: String| (format!("{} · {what}", canvas.keys.label(action)), palette.accent);
    if !chances.is_empty() {
        text.push(key_for(Action::Place, wording::SECOND_CHANCES.to_owned()));
    }
    if let Some((skill, lesson)) = &summary.advice {
        text.push(key_for(Action::Yes, format!("Lesson: {}", lesson.title)));
        text.push((skill.clone(), palette.faint));
    }
    text
}

/// What there is to say of the last move and of what could come next. The cells that it
/// names are marked on the board.
fn commentary(screen: &StudyScreen, board: &mut BoardView<'_>, canvas: &Canvas<'_>) -> PanelText {
    let palette = &canvas.palette;
    let study = &screen.study;
    let game = study.game();
    let voice = study.voice(screen.field.notation);
    let mut message = about_last_move(screen, board, palette);
    if let Some(variations) = variations(study, voice.notation) {
        message.push((variations, palette.accent));
    }
    if let Some(comment) = game.comment(game.cursor()) {
        let length = (canvas.layout.text_scroll.first + LINES_AHEAD) * LONGEST_LINE;
        let words = comment.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        let start: String = words.take(length).collect();
        message.push((wording::comment(start.trim_end()), palette.text));
    }
    if let (StudyMode::Study, Some(analysis)) = (&screen.mode, study.analysis())
        && analysis.best.is_some()
    {
        board.notes.extend(analysis.candidates.iter().map(|best| recommended(best.cell, palette)));
        message.push((format!("◆ {}", coach::best_moves(analysis, voice)), palette.faint));
    }
    message
}

fn about_last_move(
    screen: &StudyScreen,
    board: &mut BoardView<'_>,
    palette: &Palette,
) -> PanelText {
    let study = &screen.study;
    let notation = screen.field.notation;
    let game = study.game();
    let Some(cell) = game.last_move() else { return PanelText::new() };
    let played = Event::Moved(!game.position().side(), cell).describe(notation) + ".";
    let remark = match study.remark(notation) {
        Some(remark) if screen.seeking.is_none() => remark,
        _ => return vec![(format!("{played} {THINKING}"), palette.faint)],
    };
    let is_turning_point = study.review().is_turning_point(game.length() - 1);
    let style = if is_turning_point { palette.text.bold() } else { palette.text };
    let mut message = vec![(format!("{played} {}", remark.reason.sentence), style)];
    board.highlighted = remark.reason.lines;
    if let Some(cell) = remark.instead {
        board.notes.push(recommended(cell, palette));
    }
    for &(cell, value) in remark.better.iter().take(MOST_BETTER) {
        board.notes.push(value_note(cell, value, notation.board, palette));
    }
    if remark.better.len() > 1 {
        message
            .push((report::better_moves(&remark.better, MOST_BETTER, " …", notation), palette.win));
    } else if screen.mode == StudyMode::Review && remark.better.is_empty() {
        board.show_play(remark.reason.play.get(1..).unwrap_or_default(), None, palette);
    }
    message
}

/// The moves that were tried in place of the last, with the one on show in brackets.
fn variations(study: &Study, notation: Notation) -> Option<String> {
    let game = study.game();
    let nodes = study.variations();
    if nodes.len() < 2 {
        return None;
    }
    let named = nodes.iter().zip(notation.cells(game.cells(&nodes)));
    let names: Vec<String> = named
        .map(|(&node, name)| if node == game.cursor() { format!("[{name}]") } else { name })
        .collect();
    Some(format!("Variations: {}", names.join(" ")))
}

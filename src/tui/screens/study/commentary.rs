//! What a study says of the position on show: what is written there, and what the engine finds.
//! The cells that it names are marked on the board.

use super::state::{StudyMode, StudyScreen};
use crate::{
    coach,
    engine::Value,
    game::{Game, Node, Notation, Shape},
    keys::Action,
    session::{Event, Findings, InfoField, InquiryKind, Markup, Study, TreeMove, report, wording},
    store::Detail,
    text::{excerpt_of, printable},
    tui::{
        advice::{THINKING, recommended, value_note},
        canvas::Canvas,
        styles::Palette,
        widgets::{
            board::{BoardView, CellNote},
            page::PanelText,
            panel::SEPARATOR,
        },
    },
};

/// The most better moves that are named, and marked.
const MOST_BETTER: usize = 4;
/// The most moves that a list of variations names.
const MOST_NAMED: usize = 12;
/// A comment may be megabytes long, so only as much is laid out as the scroll has reached, and so
/// many lines more. No line of the panel has more characters than `LONGEST_LINE`.
const LINES_AHEAD: usize = 50;
const LONGEST_LINE: usize = 100;

/// A person's words come before the engine's, and so do their marks.
pub fn commentary(
    screen: &StudyScreen,
    board: &mut BoardView<'_>,
    canvas: &Canvas<'_>,
) -> PanelText {
    let palette = &canvas.palette;
    let study = &screen.study;
    let game = study.game();
    let notation = screen.field.notation;
    let next = TreeMove::all_at(game, game.cursor());
    let markup = Markup::at(game, game.cursor());
    mark_tree(screen, &markup, &next, board, palette);

    let elsewhere = TreeMove::elsewhere(game);
    board.notes.extend(elsewhere.iter().map(|it| {
        CellNote::label(it.cell, it.label.clone().unwrap_or("◦".to_owned()), palette.accent)
    }));

    let mut message = PanelText::from_iter(markup.name().map(|name| (name, palette.text.bold())));
    message.extend(comment(game, canvas));
    if game.cursor() == Node::START {
        message.push((information(study), palette.faint));
    }
    if screen.mode != StudyMode::Tree {
        message.extend(next_moves(&next, notation).map(|next| (next, palette.accent)));
    }
    message.extend(about_last_move(screen, board, palette));
    // A lit line would make a library's labels hard to read.
    if next.len() > 1 || !markup.labels.is_empty() || !elsewhere.is_empty() {
        board.highlighted.clear();
    }
    if screen.mode != StudyMode::Tree {
        message.extend(variations(study, notation).map(|variations| (variations, palette.accent)));
    }
    if let count @ 1.. = study.transposition_count() {
        let key = canvas.keys.label(Action::Find);
        message.push((
            format!("{} {key} goes there.", wording::transpositions(count)),
            palette.accent,
        ));
    }
    if !elsewhere.is_empty() {
        message.push((format!("Tried there: {}", names(&elsewhere, notation)), palette.accent));
    }
    if let (StudyMode::Study, Some(analysis)) = (&screen.mode, study.analysis())
        && analysis.best.is_some()
    {
        board
            .notes
            .extend(analysis.serious_candidates().map(|best| recommended(best.cell, palette)));
        message.push((
            format!("◆ {}", coach::best_moves(analysis, study.voice(notation))),
            palette.faint,
        ));
    }
    if !markup.labels.is_empty()
        && let marked @ [_, ..] = &markup.in_words(&next, notation)[..]
    {
        message.push((format!("Marked: {}", marked.join(", ")), palette.faint));
    }
    message
}

/// Marks the engine's `findings` on the board, and returns what there is to add to their list.
pub fn about_findings(
    screen: &StudyScreen,
    findings: &Findings,
    board: &mut BoardView<'_>,
    canvas: &Canvas<'_>,
) -> PanelText {
    let palette = &canvas.palette;
    let game = screen.study.game();
    let mut message = PanelText::new();
    if let Some(row) = screen.chosen_row().map(|index| &findings.rows[index]) {
        board.show_play(&row.line, Some(0), palette);
        let moves = screen.field.notation.cells(row.line.iter().copied());
        message.push((moves.join(" "), palette.text));
    } else {
        let is_ranked = screen.study.inquiry().is_some_and(|it| it.kind == InquiryKind::Analysis);
        for (row, rank) in findings.rows.iter().zip(1_usize..) {
            board.notes.push(if is_ranked {
                let text = row.worth.ends_with('%').then(|| row.worth.clone());
                let note = CellNote::new(row.line[0], rank.to_string(), palette.accent);
                CellNote { text: text.unwrap_or(row.value.symbol(game.board())), ..note }
            } else if let Value::Win(_) | Value::Loss(_) = row.value {
                value_note(row.line[0], row.value, game.board(), palette)
            } else {
                recommended(row.line[0], palette)
            });
        }
        let next = TreeMove::all_at(game, game.cursor());
        mark_tree(screen, &Markup::at(game, game.cursor()), &next, board, palette);
    }
    message.extend(findings.footnote.clone().map(|footnote| (footnote, palette.text)));
    message.extend(comment(game, canvas));
    message
}

/// Marks the labels and the shapes, and then the `next` moves that have neither.
fn mark_tree(
    screen: &StudyScreen,
    markup: &Markup,
    next: &[TreeMove],
    board: &mut BoardView<'_>,
    palette: &Palette,
) {
    let mover = palette.mark(board.position.side());
    let style =
        |cell| if next.iter().any(|it| it.cell == cell) { mover } else { palette.text.bold() };
    for &cell in markup.labels.keys() {
        board
            .notes
            .extend(markup.label(cell).map(|label| CellNote::label(cell, label, style(cell))));
    }
    for (&cell, shape) in &markup.shapes {
        let sign = match shape {
            Shape::Triangle => "△",
            Shape::Square => "□",
            Shape::Circle => "◯",
            Shape::Cross => "×",
        };
        board.notes.push(CellNote::new(cell, sign.to_owned(), style(cell)));
    }
    if screen.mode != StudyMode::Review || next.len() > 1 {
        for TreeMove { cell, quality, .. } in next {
            let sign = quality.map_or("◦", |quality| quality.sign());
            board.notes.push(CellNote::label(*cell, sign.to_owned(), mover));
        }
    }
}

fn comment(game: &Game, canvas: &Canvas<'_>) -> PanelText {
    let Some(comment) = game.comment(game.cursor()) else { return PanelText::new() };
    let length = (canvas.layout.text_scroll.first + LINES_AHEAD) * LONGEST_LINE;
    let start: String = comment.chars().take(length).collect();
    let paragraph = |(index, line): (usize, &str)| {
        let line = line.replace('\t', " ");
        (if index == 0 { wording::comment(&line) } else { printable(&line) }, canvas.palette.text)
    };
    start.trim().lines().enumerate().map(paragraph).collect()
}

/// The game's information on one line, apart from what the panel's head shows.
fn information(study: &Study) -> String {
    let is_in_head = |field: &InfoField| {
        matches!(
            field,
            InfoField::Name(_) | InfoField::Detail(Detail::Title | Detail::XRank | Detail::ORank)
        )
    };
    let values =
        InfoField::all().into_iter().filter(|field| !is_in_head(field)).filter_map(|field| {
            let value = excerpt_of(
                &field.value(study.record()).replace('\n', " "),
                LINES_AHEAD * LONGEST_LINE,
            );
            match field {
                _ if value.is_empty() => None,
                InfoField::Result
                | InfoField::Detail(Detail::Round | Detail::Annotator | Detail::Source) => {
                    Some(format!("{}: {value}", field.label()))
                }
                _ => Some(value),
            }
        });
    values.collect::<Vec<_>>().join(SEPARATOR)
}

/// The moves that have been tried from here, unless there is just one with nothing to say of it.
fn next_moves(next: &[TreeMove], notation: Notation) -> Option<String> {
    let is_worth_listing = next.len() > 1 || next.iter().any(|it| it.label.is_some());
    is_worth_listing.then(|| format!("Next: {}", names(next, notation)))
}

fn names(moves: &[TreeMove], notation: Notation) -> String {
    let names: Vec<String> = moves.iter().take(MOST_NAMED).map(|it| it.name(notation)).collect();
    match moves.len() - names.len() {
        0 => names.join(", "),
        more => format!("{}, and {more} more", names.join(", ")),
    }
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
    let sign = game.quality(game.cursor()).map_or(".", |quality| quality.sign());
    let played = Event::Moved(!game.position().side(), cell).describe(notation) + sign;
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
    if nodes.len() > MOST_NAMED {
        let index = nodes.iter().position(|&node| node == game.cursor())?;
        return Some(format!("Variation {} of {}", index + 1, nodes.len()));
    }
    let named = nodes.iter().zip(notation.cells(game.cells(&nodes)));
    let names: Vec<String> = named
        .map(|(&node, name)| if node == game.cursor() { format!("[{name}]") } else { name })
        .collect();
    Some(format!("Variations: {}", names.join(" ")))
}

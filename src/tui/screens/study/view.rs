//! What the screen of a review or a study shows.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{
    commentary::{about_findings, commentary},
    state::{StudyMode, StudyScreen},
};
use crate::{
    coach::{self, Review},
    engine::Value,
    game::{Game, Mark},
    keys::Action,
    session::{Study, wording},
    store::Detail,
    text::{excerpt, fitted},
    tui::{
        advice::THINKING,
        board_commands::BoardScreen,
        canvas::{Canvas, Target},
        context::Context,
        styles::Palette,
        widgets::{
            board::{BoardView, CellNote},
            chart::Chart,
            findings::FindingsView,
            page::{BoardPage, PanelText},
            panel::{Inset, MoveList, Panel, PlayerLine},
            tree::TreeView,
        },
    },
};

/// The most characters of a study's title that are shown.
const LONGEST_TITLE: usize = 24;
/// The lowest window with room for the chart and the moves beside a summary.
const LOWEST_FOR_ALL: u16 = 32;
/// The lowest window with room for a question beside the tree or the engine's lines.
const LOWEST_FOR_BOTH: u16 = 20;

pub fn draw(screen: &StudyScreen, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
    let StudyScreen { study, field, mode, .. } = screen;
    let palette = canvas.palette;
    let review = study.review();
    let length = study.game().length();
    let draft = match mode {
        StudyMode::SetUp(set_up) => Some(Game::starting_at(set_up.draft())),
        StudyMode::Review | StudyMode::Study | StudyMode::Tree => None,
    };
    let game = draft.as_ref().unwrap_or(study.game());
    let (mut board, advice) = field.view(game, screen.has_cursor(), canvas, context.now);
    let mut moves = MoveList { cells: Vec::new(), ..MoveList::of(game, field.notation) };
    let findings = screen.findings();
    let (status, mut message);
    if draft.is_some() {
        board =
            BoardView { cursor: board.cursor, ..BoardView::new(game.position(), field.notation) };
        let side = game.position().side();
        status = Line::styled("Set up a position", palette.accent);
        let key = canvas.keys.label(Action::ToMove);
        message = vec![
            (format!("{side} to move"), palette.mark(side)),
            (
                format!("Any numbers of marks will do. Press {key} to give {} the move.", !side),
                palette.text,
            ),
        ];
    } else {
        status = standing(study, &palette);
        message = match (advice, &findings) {
            (Some(advice), _) => advice,
            _ if screen.is_on_summary => summary(screen, canvas),
            (None, Some(findings)) => about_findings(screen, findings, &mut board, canvas),
            (None, None) => commentary(screen, &mut board, canvas),
        };
        board.outlook = review.positions[length].outlook();
        moves.cells = review.moves.clone();
        moves.signs = signs(study, &palette);
    }
    message.splice(..0, screen.notice.clone().map(|notice| (notice, palette.accent)));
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
    let urgent = urgent_message(screen, canvas);
    let notation = field.notation;
    let inset = match findings {
        // A low panel has no room for both, and a question must be seen.
        _ if screen.is_on_summary || (urgent.is_some() && area.height < LOWEST_FOR_BOTH) => None,
        Some(findings) => {
            Some(Inset::Findings(FindingsView { findings, chosen: screen.chosen_row(), notation }))
        }
        None => (*mode == StudyMode::Tree).then(|| {
            Inset::Tree(Box::new(TreeView {
                game: game.clone(),
                line: study.line().to_vec(),
                notation,
            }))
        }),
    };
    let has_chart = *mode == StudyMode::Review && !has_only_words && inset.is_none();
    let title = if game.board().is_scored() { None } else { study.record().own_title() };
    let panel = Panel {
        title: match title {
            Some(title) => fitted(&excerpt(title), LONGEST_TITLE).trim_end().to_owned(),
            None => game.position().title(),
        },
        corner: corner(screen),
        players: named_players(study, game),
        banner: None,
        is_tall: matches!(mode, StudyMode::Review | StudyMode::Tree) || study.inquiry().is_some(),
        is_wordy: true,
        status,
        message: urgent.unwrap_or(message),
        moves,
        chart: has_chart.then(|| chart(review, length)),
        inset,
    };
    let panel_area = BoardPage { board, cube: field.cube(), panel }.draw(canvas, area);
    if let Some(dialog) = &screen.dialog
        && screen.modal_save().is_none()
    {
        // Nothing under a dialog can be clicked.
        canvas.clickable(area, Target::Nothing);
        dialog.draw(canvas, [area, panel_area], study.record(), notation);
    }
}

/// The sign of each move of the line: the annotator's, or else the engine's at a turning point.
fn signs(study: &Study, palette: &Palette) -> Vec<Span<'static>> {
    let sign = |(ply, &node)| match study.game().quality(node) {
        Some(quality) => Span::styled(quality.sign(), palette.accent),
        None if study.review().is_turning_point(ply) => Span::styled("?", palette.loss),
        None => Span::default(),
    };
    study.line()[1..].iter().enumerate().map(sign).collect()
}

/// A question, a save or a move being typed, any of which hides the commentary.
fn urgent_message(screen: &StudyScreen, canvas: &Canvas<'_>) -> Option<PanelText> {
    if let Some(dialog) = screen.modal_save() {
        Some(dialog.message(canvas))
    } else if screen.is_asking_to_save {
        Some(vec![canvas.question("Save this study?")])
    } else if let (Some(dialog), None) = (&screen.saving, &screen.notice) {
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
        StudyMode::Tree => vec!["Tree".to_owned(), place],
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
    let player = |mark: Mark| PlayerLine {
        mark,
        name: match study.record().details.get(&[Detail::XRank, Detail::ORank][mark.index()]) {
            Some(rank) => format!("{} ({})", study.setup().name(mark), excerpt(rank)),
            None => study.setup().name(mark),
        },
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
            let more = if study.is_looking_closer() { "…" } else { "" };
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

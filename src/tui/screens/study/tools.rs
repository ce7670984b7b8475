//! The commands that a club player uses: to annotate, to find the way through a library, to ask
//! the engine, and to exchange games. Few of them are in the footer, so that a study stays simple.

use super::{
    dialog::{Dialog, Subject},
    state::{Errand, StudyMode, StudyScreen},
};
use crate::{
    engine::WinKind,
    game::{Cell, MoveQuality, Shape},
    keys::Action,
    session::{Edit, InquiryKind, Markup, Study, sharing},
    text::capitalised,
    tui::{
        board_commands::BoardScreen,
        command::{Commands, Listing, direction},
        context::Context,
        navigation::{Destination, FilePurpose},
    },
};

/// Terminals put no more than about this many bytes on the clipboard, and do not say so.
const LONGEST_COPY: usize = 100_000;

type StudyCommands = Commands<StudyScreen>;

/// The commands of the engine's answer, while one is open. They go before all others.
pub fn add_findings(table: &mut StudyCommands, screen: &StudyScreen) {
    let row_count = screen.findings().map_or(0, |findings| findings.rows.len());
    table
        .add_several(&[Action::PreviousLine, Action::NextLine], "line", move |screen, key, _| {
            let by = direction(key);
            let next = screen.chosen_row().map_or(by.min(0), |index| index as isize + by);
            screen.choose_row(next.rem_euclid(row_count as isize) as usize);
        })
        .when(row_count > 0)
        .in_footer(row_count > 1 || screen.chosen_row().is_none());
    table
        .add(Action::Follow, "follow line", |screen, _| screen.follow_row())
        .when(row_count > 0)
        .in_footer(screen.chosen_row().is_some())
        .harmless()
        .keeps_typing();
    table.add(Action::PlayLine, "play line", |screen, _| screen.play_row()).when(row_count > 0);
    let is_open = screen.study.inquiry().is_some() || screen.study.is_analysing();
    let close = |screen: &mut StudyScreen, _: &mut Context| screen.study.close_inquiry();
    table.add(Action::Analyse, "stop analysis", close).when(screen.study.is_analysing());
    let is_running = screen.study.inquiry().is_some_and(|inquiry| inquiry.is_running());
    table
        .add(Action::Back, if is_running { "stop" } else { "close" }, close)
        .when(is_open)
        .in_footer(!screen.study.is_analysing());
}

pub fn add_tools(table: &mut StudyCommands, screen: &StudyScreen) {
    let history = screen.study.history();
    table
        .add(Action::UndoChange, "undo", |screen, _| screen.report(Study::undo))
        .succeeds_if(history.can_undo());
    table.add(Action::Comment, "comment", |screen, _| {
        let game = screen.study.game();
        screen.write(Subject::Comment, game.comment(game.cursor()).unwrap_or_default());
    });
    table.add(Action::Analyse, "analyse", |screen, _| screen.inquire(InquiryKind::Analysis));
    table.add_listed_in(Listing::Help, |table| {
        table
            .add(Action::RedoChange, "redo", |screen, _| screen.report(Study::redo))
            .succeeds_if(history.can_redo());
        add_annotating(table, screen);
        add_library(table);
        add_engine(table);
        add_exchange(table);
    });
}

fn add_annotating(table: &mut StudyCommands, screen: &StudyScreen) {
    let has_moves = screen.study.game().length() > 0;
    table
        .add(Action::Label, "label", |screen, _| {
            let Some(cell) = pointed_cell(screen) else { return };
            let label = markup(screen).labels.remove(&cell);
            screen.write(Subject::Label(cell), label.unwrap_or_default());
        })
        .when(screen.has_cursor() || has_moves)
        .keeps_typing();
    table
        .add(Action::Shape, "mark", |screen, _| {
            let Some(cell) = pointed_cell(screen) else { return };
            let shape = following(&Shape::ALL, markup(screen).shapes.get(&cell).copied());
            screen.edit(&Edit::Shape(cell, shape));
        })
        .when(screen.has_cursor() || has_moves)
        .keeps_typing();
    table
        .add(Action::Judge, "judge move", |screen, _| {
            let game = screen.study.game();
            screen.edit(&Edit::Quality(following(&MoveQuality::ALL, game.quality(game.cursor()))));
        })
        .succeeds_if(has_moves);
    table.add(Action::Information, "game information", |screen, _| {
        screen.dialog = Some(Dialog::Information(0));
    });
}

fn add_library(table: &mut StudyCommands) {
    table.add(Action::Tree, "tree", |screen, _| screen.mode = StudyMode::Tree);
    table.add(Action::Find, "find position", |screen, _| {
        screen.report(|study| study.find(&study.game().position().clone()));
    });
}

fn add_engine(table: &mut StudyCommands) {
    let win = |kind| {
        move |screen: &mut StudyScreen, _: &mut Context| screen.inquire(InquiryKind::Win(kind))
    };
    table.add(Action::FindWin, "forced win", win(WinKind::Any));
    table.add(Action::FindFours, "win by fours", win(WinKind::Fours));
    table.add(Action::Defences, "defences", |screen, _| screen.inquire(InquiryKind::Defences));
}

fn add_exchange(table: &mut StudyCommands) {
    table.add(Action::Open, "open file", |_, _| Destination::Files(FilePurpose::Study));
    table.add(Action::Export, "export", |screen, _| {
        let name = sharing::suggested_name(screen.study.record());
        screen.write(Subject::ExportName, name);
        if let Some(Dialog::Writing(writing)) = &mut screen.dialog {
            writing.is_suggested = true;
        }
    });
    table.add(Action::Copy, "copy game", copy_game);
    table.add(Action::CopyMoves, "copy moves", |screen, context| {
        screen.copy(sharing::moves_as_text(screen.study.game(), screen.field.notation), context);
    });
    table.add(Action::Paste, "paste game", |screen, _| {
        screen.write(Subject::PastedGame, String::new())
    });
}

fn copy_game(screen: &mut StudyScreen, context: &mut Context) {
    let (record, notation) = (screen.study.to_record(), screen.field.notation);
    screen.errand = Some(context.workers().spawn(move |_| {
        Some(match sharing::as_text(&record, notation) {
            Ok(export) if export.text.len() <= LONGEST_COPY => Errand::Copy(export.text),
            Ok(_) => {
                Errand::Failed("This study is too long for a terminal to copy: export it".into())
            }
            Err(why) => Errand::Failed(capitalised(&why)),
        })
    }));
}

fn markup(screen: &StudyScreen) -> Markup {
    Markup::at(screen.study.game(), screen.study.game().cursor())
}

/// The cell that has been typed, or else the cursor's. Without a cursor, it is that of the last move.
fn pointed_cell(screen: &mut StudyScreen) -> Option<Cell> {
    if !screen.has_cursor() {
        return screen.study.game().last_move();
    }
    let field = &mut screen.field;
    match field.picker.take_choice(field.notation) {
        Ok(cell) => field.point_at(cell),
        Err(why) => field.refusal = Some(why),
    }
    field.refusal.is_none().then(|| field.picker.cursor())
}

/// What comes after `current` in a round through `all`, and then through nothing.
fn following<T: Copy + PartialEq>(all: &[T], current: Option<T>) -> Option<T> {
    let next = all.iter().position(|&item| Some(item) == current).map_or(0, |index| index + 1);
    all.get(next).copied()
}

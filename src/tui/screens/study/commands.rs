//! The table of commands of a review or a study.

use super::{
    dialog_commands,
    saving::{AfterSave, SaveDialog, SavePhase},
    set_up::SetUp,
    state::{StudyMode, StudyScreen},
    tools,
};
use crate::{
    keys::Action,
    session::{Edit, ExerciseSource},
    tui::{
        board_commands::{self, BoardScreen},
        command::{Commands, Listing, direction},
        navigation::{Destination, Transition},
    },
};

const BEFORE_LOSING_A_DRAFT: &str = "Give up the position that you are setting up?";
/// A deletion can be undone, but quitting saves it for good.
const BEFORE_DELETING: &str = "Delete this move, with its notes and all that follows it?";

type StudyCommands = Commands<StudyScreen>;

pub fn commands(screen: &StudyScreen) -> StudyCommands {
    if let Some(dialog) = screen.modal_save() {
        return for_save_dialog(dialog);
    }
    if let Some(dialog) = &screen.dialog {
        return dialog_commands::commands(dialog);
    }
    let mut table = StudyCommands::new();
    table
        .add(Action::Quit, "quit", |screen, _| screen.leave(AfterSave::Quit))
        .asks(screen.has_draft().then_some(BEFORE_LOSING_A_DRAFT))
        .unlisted();
    match screen.mode {
        _ if screen.is_asking_to_save => add_save_question(&mut table),
        StudyMode::Review => add_review(&mut table, screen),
        StudyMode::Study => add_study(&mut table, screen),
        StudyMode::Tree => add_tree(&mut table, screen),
        StudyMode::SetUp(_) => add_set_up(&mut table, screen),
    }
    table
}

/// In a review the arrows step through the game. A study's editing keys work too.
fn add_review(table: &mut StudyCommands, screen: &StudyScreen) {
    board_commands::add_dismiss(table, screen);
    if screen.field.is_cube_open {
        board_commands::add_turn(table, screen);
    }
    tools::add_findings(table, screen);
    if screen.is_on_summary {
        add_summary(table, screen);
    }
    add_stepping(table, screen);
    table
        .add(Action::Coach, "summary", |screen, _| screen.show_summary())
        .when(!screen.is_on_summary)
        .retractable();
    table
        .add(Action::Follow, "follow line", |screen, _| screen.follow_remark())
        .when(!screen.is_on_summary)
        .harmless();
    table.add(Action::Study, "study", |screen, _| screen.mode = StudyMode::Study).retractable();
    table
        .add(Action::Place, "try again", |screen, _| screen.try_again())
        .when(screen.study.game().length() > 0 && !screen.is_on_summary);
    board_commands::add_cube(table, screen);
    add_common(table);
    table.add_listed_in(Listing::Help, |table| {
        add_editing(table, screen);
        board_commands::add_minor(table, screen);
    });
}

fn add_summary(table: &mut StudyCommands, screen: &StudyScreen) {
    let Some((summary, chances)) = &screen.summary else { return };
    if !chances.is_empty() {
        let source = ExerciseSource::Review(chances.clone());
        table.add(Action::Place, "retry mistakes", |_, _| Destination::Drill(source));
    }
    if let Some((_, lesson)) = summary.advice.clone() {
        table.add(Action::Yes, "lesson", |_, _| Destination::Drill(ExerciseSource::Lesson(lesson)));
    }
}

/// In a study the arrows move a cursor, and either side can be played.
fn add_study(table: &mut StudyCommands, screen: &StudyScreen) {
    let has_cursor = screen.has_cursor();
    board_commands::add_main(table, screen, has_cursor);
    tools::add_findings(table, screen);
    add_editing(table, screen);
    table.add(Action::Study, "review", |screen, _| screen.mode = StudyMode::Review).retractable();
    board_commands::add_values(table, screen).in_footer(false);
    table
        .add(Action::Coach, "values", |screen, _| screen.field.adviser.toggle_values())
        .when(has_cursor)
        .unlisted()
        .retractable();
    table
        .add(Action::Hint, "hint", |screen, _| {
            screen.field.adviser.next_hint(screen.study.game().position())
        })
        .when(has_cursor)
        .in_footer(false)
        .retractable();
    table
        .add(Action::Follow, "follow line", |screen, _| {
            screen.field.follow_advice(screen.study.game().position())
        })
        .when(has_cursor && screen.field.adviser.wants_analysis(screen.position()))
        .in_footer(false)
        .harmless()
        .keeps_typing();
    board_commands::add_minor(table, screen);
    add_common(table);
    table.add_listed_in(Listing::Help, |table| {
        table.add(Action::Follow, "follow line", |screen, _| screen.follow_remark()).harmless();
        // These have the arrows once the game is over, when there is no cursor to move.
        add_stepping(table, screen);
    });
}

/// In the tree the arrows walk from move to move. A study's editing keys work too.
fn add_tree(table: &mut StudyCommands, screen: &StudyScreen) {
    let close = |screen: &mut StudyScreen, _: &mut _| screen.mode = StudyMode::Study;
    board_commands::add_dismiss(table, screen);
    board_commands::add_turn(table, screen);
    table
        .add_several(&[Action::Left, Action::Right], "step", |screen, key, _| {
            screen.step(direction(key))
        })
        .harmless();
    table
        .add_several(&[Action::Up, Action::Down], "variation", |screen, key, _| {
            screen.field.report(screen.study.switch_variation(direction(key)))
        })
        .harmless();
    tools::add_findings(table, screen);
    table.add(Action::Back, "close tree", close);
    table
        .add_several(&[Action::Tree, Action::Place], "close tree", move |screen, _, it| {
            close(screen, it)
        })
        .unlisted();
    table.add_listed_in(Listing::Help, |table| {
        add_editing(table, screen);
        board_commands::add_cube(table, screen);
        add_common(table);
    });
}

fn add_stepping(table: &mut StudyCommands, screen: &StudyScreen) {
    let has_arrows = !screen.field.is_cube_open;
    table
        .add_several(&[Action::Left, Action::Right], "step", |screen, key, _| {
            screen.step(direction(key))
        })
        .when(has_arrows)
        .harmless();
    table
        .add_several(&[Action::Up, Action::Down], "variation", |screen, key, _| {
            screen.switch_or_step(direction(key))
        })
        .when(has_arrows)
        .succeeds_if(screen.study.variations().len() > 1)
        .harmless();
    table.add(Action::Mistake, "mistake", |screen, _| screen.seek_turning_point()).retractable();
}

fn add_editing(table: &mut StudyCommands, screen: &StudyScreen) {
    let has_moves = screen.study.game().length() > 0;
    let has_variations = screen.study.variations().len() > 1;
    let has_next = screen.study.game().length() < screen.study.review().moves.len();
    table
        .add(Action::Undo, "step back", |screen, _| screen.step(-1))
        .succeeds_if(has_moves)
        .harmless();
    table.add(Action::Redo, "step on", |screen, _| screen.step(1)).succeeds_if(has_next).harmless();
    table
        .add(Action::Variation, "variation", |screen, _| {
            screen.field.report(screen.study.switch_variation(1))
        })
        .succeeds_if(has_variations)
        .harmless();
    table
        .add(Action::Promote, "promote", |screen, _| screen.edit(&Edit::Promote))
        .when(has_moves)
        .in_footer(!screen.study.game().is_on_main_line());
    table
        .add(Action::Delete, "delete", |screen, context| screen.delete(context))
        .when(has_moves)
        .asks(screen.study.deletes_more_than_a_move().then_some(BEFORE_DELETING));
    tools::add_tools(table, screen);
    table
        .add(Action::SetUp, "set up", |screen, _| screen.begin_set_up())
        .in_footer(!has_moves)
        .retractable();
    table.add(Action::Save, "save", |screen, _| screen.save(AfterSave::Stay));
    table.add(Action::PlayOn, "play on", |screen, _| screen.play_on());
}

/// What a review and a study both list last.
fn add_common(table: &mut StudyCommands) {
    table.add(Action::Back, "back", |screen, _| screen.close_or_ask());
    table.add(Action::Review, "back", |screen, _| screen.close_or_ask()).unlisted();
    table.add(Action::Numbers, "numbers", |screen, _| screen.shows_numbers = !screen.shows_numbers);
    table.add(Action::First, "first move", |screen, _| screen.go_to(0)).in_footer(false);
    table.add(Action::Last, "last move", |screen, _| screen.go_to(usize::MAX)).in_footer(false);
}

fn add_set_up(table: &mut StudyCommands, screen: &StudyScreen) {
    board_commands::add_dismiss(table, screen);
    if screen.field.is_cube_open {
        board_commands::add_turn(table, screen);
    }
    board_commands::add_cursor(table, screen, "X, O or empty", true);
    table.add(Action::SetUp, "done", |screen, context| screen.finish_set_up(context));
    table.add(Action::ToMove, "side to move", |screen, _| screen.change_set_up(SetUp::change_side));
    table
        .add(Action::Delete, "clear", |screen, _| screen.change_set_up(SetUp::clear))
        .asks(Some("Take every mark off the board?"));
    table
        .add(Action::Back, "cancel", |screen, _| screen.mode = StudyMode::Study)
        .asks(screen.has_draft().then_some(BEFORE_LOSING_A_DRAFT));
    table.add_listed_in(Listing::Help, |table| {
        table.add(Action::Find, "find position", |screen, _| screen.find_set_up());
        board_commands::add_cube(table, screen);
        board_commands::add_minor(table, screen);
    });
}

/// Any input takes the question away, so going back has nothing more to do.
fn add_save_question(table: &mut StudyCommands) {
    table.add(Action::Yes, "yes", |screen, _| screen.leave(AfterSave::Close));
    table.add(Action::No, "no", |screen, _| {
        screen.study.discard();
        Transition::Close
    });
    table.add(Action::Back, "go back", |_, _| ());
}

fn for_save_dialog(dialog: &SaveDialog) -> StudyCommands {
    let after = dialog.after;
    let mut table = StudyCommands::new();
    // The first quit waits for the save, and a second does not.
    table.add_listed_in(Listing::Nowhere, |table| {
        table
            .add(Action::Quit, "quit anyway", move |screen, _| screen.skip_save(after))
            .when(after == AfterSave::Quit);
        table.add(Action::Quit, "quit", |screen, _| {
            edit_dialog(screen, |dialog| dialog.after = AfterSave::Quit)
        });
    });
    match dialog.phase {
        SavePhase::Writing => {
            table.add(Action::Back, "go back", |screen, _| {
                edit_dialog(screen, |dialog| dialog.after = AfterSave::Stay);
            });
            return table;
        }
        SavePhase::Failed(_) => {
            table.add(Action::Yes, "save elsewhere", |screen, _| {
                edit_dialog(screen, |dialog| dialog.phase = SavePhase::Naming(String::new()));
            });
            let no = if after == AfterSave::Stay { "not now" } else { "leave anyway" };
            table.add(Action::No, no, move |screen, _| screen.skip_save(after));
        }
        SavePhase::Naming(_) => {
            table.add(Action::Place, "save", |screen, _| {
                if let Some(dialog) = &mut screen.saving {
                    dialog.save_as_named(&mut screen.study);
                }
            });
        }
    }
    table.add(Action::Back, "go back", |screen, _| screen.skip_save(AfterSave::Stay));
    table
}

fn edit_dialog(screen: &mut StudyScreen, edit: impl FnOnce(&mut SaveDialog)) {
    if let Some(dialog) = &mut screen.saving {
        edit(dialog);
    }
}

//! The keys of a study while a dialog is open, and what finishing each dialog does.

use super::{
    dialog::{Dialog, Subject, Writing},
    saving::AfterSave,
    state::StudyScreen,
};
use crate::{
    keys::Action,
    session::{
        InfoField,
        sharing::{self, ExportOutcome},
    },
    tui::{
        command::{Commands, direction},
        context::Context,
        input::Input,
        text_editor::EDITING_KEYS,
    },
};

pub fn commands(dialog: &Dialog) -> Commands<StudyScreen> {
    let mut table = Commands::<StudyScreen>::new();
    table
        .add(Action::Quit, "quit", |screen, _| {
            screen.keep_writing();
            screen.leave(AfterSave::Quit)
        })
        .unlisted();
    match dialog {
        Dialog::Writing(writing) => add_writing(&mut table, writing),
        &Dialog::Information(focus) => {
            table.add(Action::Place, "edit", move |screen, _| edit_field(screen, focus));
            table.add_several(&[Action::Up, Action::Down], "choose", move |screen, key, _| {
                let count = InfoField::all().len() as isize;
                let next = (focus as isize + direction(key)).rem_euclid(count);
                screen.dialog = Some(Dialog::Information(next as usize));
            });
            table.add(Action::Back, "close", |screen, _| screen.dialog = None);
        }
        // The export goes on, but a disk that hangs must not trap the player.
        Dialog::Exporting(..) => {
            _ = table.add(Action::Back, "close", |screen, _| screen.dialog = None)
        }
        Dialog::Replacing(name, _) => {
            let [name, other_name] = [name.clone(), name.clone()];
            table
                .add(Action::Yes, "replace", |screen, context| export(screen, name, true, context));
            table.add_several(&[Action::No, Action::Back], "another name", |screen, _, _| {
                screen.write(Subject::ExportName, other_name);
            });
        }
    }
    table
}

fn add_writing(table: &mut Commands<StudyScreen>, writing: &Writing) {
    let subject = writing.subject;
    let done = match subject {
        Subject::ExportName => "export",
        Subject::PastedGame => "open",
        Subject::Comment | Subject::Label(_) | Subject::Field(_) => "done",
    };
    table.add(Action::Place, done, finish);
    table
        .add(Action::NewLine, "new line", |screen, _| {
            change(screen, |writing| writing.insert("\n"))
        })
        .when(writing.has_lines());
    let loses_words = subject == Subject::Comment && writing.edit().is_some();
    table
        .add(Action::Back, "cancel", move |screen, _| screen.dialog = dialog_under(subject))
        .asks(loses_words.then_some("Give up what you have written?"));
    table
        .add_several(&EDITING_KEYS, "move", |screen, key, _| {
            change(screen, |writing| writing.editor.press(key));
        })
        .unlisted();
}

/// Takes a typed character, an erasure or a click on a field.
pub fn take(screen: &mut StudyScreen, input: Input) {
    match (&mut screen.dialog, input) {
        (Some(Dialog::Information(focus)), Input::Item(index))
            if index < InfoField::all().len() =>
        {
            *focus = index;
        }
        (&mut Some(Dialog::Information(focus)), Input::Typed(_)) => {
            edit_field(screen, focus);
            take(screen, input);
        }
        (_, Input::Typed(character)) => change(screen, |it| it.insert(&character.to_string())),
        (_, Input::Erase) => change(screen, |writing| writing.editor.erase()),
        (_, Input::Clear) => change(screen, |writing| writing.editor.erase_line()),
        _ => {}
    }
}

/// Follows an export that is under way.
pub fn poll(screen: &mut StudyScreen) {
    let Some(Dialog::Exporting(name, task)) = &screen.dialog else { return };
    let (name, Some(outcome)) = (name.clone(), task.take()) else { return };
    screen.dialog = match outcome {
        ExportOutcome::Written(sentence) => {
            screen.notice = Some(sentence);
            None
        }
        ExportOutcome::Exists(question) => Some(Dialog::Replacing(name, question)),
        ExportOutcome::Failed(why) => {
            let mut writing = Writing::new(Subject::ExportName, name);
            writing.fault = Some(why);
            Some(Dialog::Writing(writing))
        }
    };
}

pub fn change(screen: &mut StudyScreen, change: impl FnOnce(&mut Writing)) {
    if let Some(Dialog::Writing(writing)) = &mut screen.dialog {
        writing.fault = None;
        change(writing);
        writing.is_suggested = false;
    }
}

fn edit_field(screen: &mut StudyScreen, index: usize) {
    screen.write(Subject::Field(index), InfoField::all()[index].value(screen.study.record()));
}

fn finish(screen: &mut StudyScreen, context: &mut Context) {
    let Some(Dialog::Writing(writing)) = &mut screen.dialog else { return };
    let text = writing.editor.text().to_owned();
    match (writing.subject, writing.edit()) {
        (Subject::ExportName, _) => export(screen, text, false, context),
        (Subject::PastedGame, _) => screen.open_text(text, context),
        (subject, None) => screen.dialog = dialog_under(subject),
        (subject, Some(edit)) => match screen.study.edit(&edit, screen.field.notation) {
            Ok(_) => screen.dialog = dialog_under(subject),
            Err(why) => writing.fault = Some(why),
        },
    }
}

fn export(screen: &mut StudyScreen, name: String, may_replace: bool, context: &Context) {
    let (record, notation) = (screen.study.to_record(), screen.field.notation);
    let task = sharing::export(record, &name, may_replace, notation, &context.services);
    screen.dialog = Some(Dialog::Exporting(name, task));
}

/// The dialog that is open again once the text about `subject` is done with.
fn dialog_under(subject: Subject) -> Option<Dialog> {
    if let Subject::Field(index) = subject { Some(Dialog::Information(index)) } else { None }
}

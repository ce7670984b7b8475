//! A study at the prompt.

mod files;
mod output;
mod words;

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use self::words::{StudyCommand, StudyWord};
use super::{Console, Stop, advice::AdvicePrinter, prompt::Typed};
use crate::{
    game::Notation,
    session::{Edit, Inquiry, InquiryKind, Services, Study, StudyStart},
    store::Settings,
    text::capitalised,
};

/// How long an analysis runs before a person is shown how it stands. Each wait is twice the last.
const FIRST_REPORT: Duration = Duration::from_secs(1);
const SCRIPTS_TIME: Duration = Duration::from_secs(5);

struct StudyPrompt<'a> {
    console: &'a Console,
    services: &'a Services,
    study: Study,
    advice: AdvicePrinter,
}

/// Runs a study, saves any changes, and then plays on from it if the player has asked to.
pub fn study(
    console: &Console,
    start: StudyStart,
    services: &Services,
    settings: &Settings,
) -> Result<(), Stop> {
    let advice = AdvicePrinter::new(start.record.setup.board, console);
    let mut prompt = StudyPrompt { console, services, study: Study::new(start, services), advice };
    let ending = prompt.converse();
    let mut study = prompt.study;
    if study.needs_saving() {
        let is_attended = matches!(ending, Ok(()) | Err(Stop::Quit));
        // If this save fails, the study is put among the temporary files as it is dropped.
        match files::save(console, &mut study, is_attended && console.is_live) {
            Ok(()) | Err(Stop::Io(_) | Stop::Quit | Stop::InputEnded) => {}
            Err(stop) => return Err(stop),
        }
    }
    let start = study.play_on();
    drop(study);
    match (ending, start) {
        (Ok(()), Ok(start)) => super::play(console, start, services, settings),
        (Ok(()) | Err(Stop::InputEnded), _) => Ok(()),
        (Err(stop), _) => Err(stop),
    }
}

impl StudyPrompt<'_> {
    fn notation(&self) -> Notation {
        self.console.notation(self.study.game().board())
    }

    /// Takes commands until the player wants to play on.
    fn converse(&mut self) -> Result<(), Stop> {
        self.introduce()?;
        loop {
            let game = self.study.game();
            let state = match game.position().outcome() {
                Some(outcome) => outcome.to_string(),
                None => format!("{} to move", game.position().side()),
            };
            let question = format!("Move {}, {state}:", game.length());
            match self.console.ask(&question, |text| words::read(self.notation(), text))? {
                StudyCommand::Common(Typed::Word(StudyWord::Play)) => {
                    match self.study.check_not_over() {
                        Ok(()) => return Ok(()),
                        Err(refusal) => self.console.refuse(refusal)?,
                    }
                }
                command => self.obey(command)?,
            }
        }
    }

    fn introduce(&self) -> Result<(), Stop> {
        let title = self.study.game().board().title();
        self.console
            .say(format!("Study on {title}. Type {}, or help.", self.notation().move_format()))?;
        self.console.present(self.study.game())?;
        Ok(output::show_notes(self.console, &self.study)?)
    }

    fn obey(&mut self, command: StudyCommand) -> Result<(), Stop> {
        let console = self.console;
        let game = self.study.game();
        match command {
            StudyCommand::Common(Typed::Look(look)) => Ok(console.look(look, game)?),
            StudyCommand::Common(Typed::Move(cell)) => self.edit(&Edit::Play(vec![cell])),
            StudyCommand::Common(Typed::Word(word)) => self.obey_word(word),
            StudyCommand::Edit(edit) => self.edit(&edit),
            StudyCommand::AddComment(line) => {
                let old = game.comment(game.cursor()).unwrap_or_default();
                self.edit(&Edit::Comment(format!("{old}\n{line}")))
            }
            StudyCommand::Back(moves) => self.go_to(game.length().saturating_sub(moves)),
            StudyCommand::Next(moves) => self.go_to(game.length().saturating_add(moves)),
            StudyCommand::Redo => self.act(Study::redo),
            StudyCommand::Notes => Ok(output::show_notes(console, &self.study)?),
            StudyCommand::Information => Ok(output::show_information(console, &self.study)?),
            StudyCommand::Tree(depth) => Ok(output::show_tree(console, game, depth)?),
            StudyCommand::Find => self.act(|study| study.find(&study.game().position().clone())),
            StudyCommand::Inquire(kind, time) => self.inquire(kind, time),
            StudyCommand::Take(index) => {
                let findings =
                    self.study.inquiry().map(|inquiry| inquiry.findings(self.notation()));
                match findings.and_then(|findings| findings.rows.into_iter().nth(index)) {
                    Some(row) => self.edit(&Edit::Play(row.line)),
                    None => Ok(console.refuse("The engine has listed no such line here")?),
                }
            }
            StudyCommand::Open(name, game) => self.turn_to(files::open(&name, game, self.services)),
            StudyCommand::Export(name) => files::export(console, &self.study, &name, self.services),
            StudyCommand::Copy => files::copy(console, &self.study),
            StudyCommand::Paste => self.turn_to(files::paste(console, game.board())?),
        }
    }

    fn obey_word(&mut self, word: StudyWord) -> Result<(), Stop> {
        let length = self.study.game().length();
        match word {
            StudyWord::Advice(topic) => {
                self.advice.ask(topic, self.console, self.study.record());
                self.await_advice()
            }
            StudyWord::Back => self.go_to(length.saturating_sub(1)),
            StudyWord::Next => self.go_to(length + 1),
            StudyWord::First => self.go_to(0),
            StudyWord::Last => self.go_to(usize::MAX),
            StudyWord::Other => self.act(|study| study.switch_variation(1).map(|()| String::new())),
            StudyWord::Promote => self.edit(&Edit::Promote),
            StudyWord::Delete => self.edit(&Edit::Delete),
            StudyWord::Undo => self.act(Study::undo),
            StudyWord::Setup => {
                self.turn_to(Ok(files::set_up(self.console, self.study.game().board())?))
            }
            StudyWord::Save => files::save(self.console, &mut self.study, self.console.is_live),
            StudyWord::More => Ok(self.console.say(words::MORE)?),
            StudyWord::Play => Ok(()),
        }
    }

    fn go_to(&mut self, length: usize) -> Result<(), Stop> {
        self.act(|study| {
            study.go_to(length);
            Ok::<_, String>(String::new())
        })
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Stop> {
        let notation = self.notation();
        // One move is announced with the board, and needs no other word.
        let is_one_move = matches!(edit, Edit::Play(cells) if cells.len() == 1);
        self.act(|study| {
            study.edit(edit, notation).map(|done| if is_one_move { String::new() } else { done })
        })
    }

    /// Runs `action`, and says what it did or why it did nothing. If it has moved the cursor, the
    /// position there is shown.
    fn act<E: Display>(
        &mut self,
        action: impl FnOnce(&mut Study) -> Result<String, E>,
    ) -> Result<(), Stop> {
        let before = self.study.game().cursor();
        match action(&mut self.study) {
            Ok(sentence) if sentence.is_empty() => {}
            Ok(sentence) => self.console.say(sentence)?,
            Err(refusal) => self.console.refuse(refusal)?,
        }
        if self.study.game().cursor() != before {
            self.console.announce(self.study.game())?;
            output::show_notes(self.console, &self.study)?;
        }
        Ok(())
    }

    /// Saves any changes, and goes on with another study. If there is none, this says why.
    fn turn_to(&mut self, start: Result<StudyStart, String>) -> Result<(), Stop> {
        let start = match start {
            Ok(start) => start,
            Err(why) => return Ok(self.console.refuse(why)?),
        };
        if self.study.needs_saving() {
            files::save(self.console, &mut self.study, self.console.is_live)?;
        }
        for note in &start.notes {
            self.console.say(capitalised(note) + ".")?;
        }
        self.advice = AdvicePrinter::new(start.record.setup.board, self.console);
        self.study = Study::new(start, self.services);
        self.introduce()
    }

    /// Waits for the coach's answer. A line that is typed meanwhile stops the coach.
    fn await_advice(&mut self) -> Result<(), Stop> {
        self.advice.poll(self.console)?;
        while self.advice.is_thinking() {
            if self.console.sleep(self.advice.deadline())? {
                self.advice.cancel();
            }
            self.advice.poll(self.console)?;
        }
        Ok(())
    }

    /// Lets the engine work until it is done, its `time` is up, or a person types a line. A script
    /// cannot stop it in that way, so an open-ended inquiry has a time even if it names none.
    fn inquire(&mut self, kind: InquiryKind, time: Option<Duration>) -> Result<(), Stop> {
        let console = self.console;
        if let Err(refusal) = self.study.inquire(kind) {
            return Ok(console.refuse(refusal)?);
        }
        let began = Instant::now();
        let end = time.or((!console.is_live).then_some(SCRIPTS_TIME)).map(|time| began + time);
        let mut wait = FIRST_REPORT;
        loop {
            self.study.poll_inquiry();
            let Some(inquiry) = self.study.inquiry().filter(|inquiry| inquiry.is_running()) else {
                break;
            };
            let deadline = match kind {
                InquiryKind::Analysis => end.filter(|_| inquiry.has_answer()),
                InquiryKind::Win(_) => end,
                // That search ends by itself, and has nothing to show until it does.
                InquiryKind::Defences => None,
            };
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
            if console.is_live && began.elapsed() >= wait {
                self.report(inquiry)?;
                console.say("Enter stops it.")?;
                console.listen();
                wait *= 2;
            }
            let next_report = console.is_live.then_some(began + wait);
            if console.sleep(deadline.into_iter().chain(next_report).min())? {
                break;
            }
        }
        self.study.stop_inquiry();
        self.study.inquiry().map_or(Ok(()), |inquiry| self.report(inquiry))
    }

    fn report(&self, inquiry: &Inquiry) -> Result<(), Stop> {
        Ok(output::show_findings(
            self.console,
            &inquiry.findings(self.notation()),
            self.notation(),
        )?)
    }
}

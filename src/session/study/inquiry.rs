//! A question that the engine works on for as long as it takes, or until it is stopped.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::findings::Findings;
use crate::{
    engine::{self, Analysis, Defences, Engine, ForcedWin, Limits, Progress, WinKind},
    game::{Notation, Position},
    session::Services,
    tasks::Task,
};

/// How many lines an analysis ranks.
const LINES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InquiryKind {
    /// The best few lines, ever deeper.
    Analysis,
    Win(WinKind),
    Defences,
}

pub struct Inquiry {
    pub kind: InquiryKind,
    pub position: Position,
    began: Instant,
    answer: Option<InquiryAnswer>,
    /// The work, while it goes on. It sends `None` as it ends.
    task: Option<Task<Option<InquiryAnswer>>>,
}

enum InquiryAnswer {
    /// How the analysis stood after so much time.
    Progress(Progress, Duration),
    Win(ForcedWin),
    Defences(Option<Defences>),
}

/// Lets one inquiry run at a time. Each has large tables, and a person who steps through a game
/// starts them faster than they can be freed.
#[derive(Clone, Default)]
pub struct Turnstile(Arc<Mutex<()>>);

impl Inquiry {
    /// `position` is a game in progress.
    pub fn start(
        kind: InquiryKind,
        position: &Position,
        turnstile: &Turnstile,
        services: &Services,
    ) -> Inquiry {
        let (asked, turnstile, threads) = (position.clone(), turnstile.clone(), services.cores);
        let task = services.workers.stream(move |reporter| {
            let _turn = turnstile.0.lock().unwrap_or_else(PoisonError::into_inner);
            if reporter.cancel.is_cancelled() {
                return;
            }
            let limits = Limits { threads, top: LINES, ..Limits::endless(&reporter.cancel) };
            answer(kind, &asked, &limits, |answer| reporter.send(Some(answer)));
            reporter.send(None);
        });
        Inquiry {
            kind,
            position: position.clone(),
            began: Instant::now(),
            answer: None,
            task: Some(task),
        }
    }

    /// Takes in what has been found, and returns true if there was anything.
    pub fn poll(&mut self) -> bool {
        let mut has_news = false;
        while let Some(news) = self.task.as_ref().and_then(Task::take) {
            has_news = true;
            match news {
                Some(answer) => self.answer = Some(answer),
                None => self.task = None,
            }
        }
        has_news
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// Ends the work, and keeps what has been found.
    pub fn stop(&mut self) {
        self.task = None;
    }

    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.answer {
            Some(InquiryAnswer::Progress(progress, _)) => Some(&progress.analysis),
            _ => None,
        }
    }

    pub fn findings(&self, notation: Notation) -> Findings {
        let position = &self.position;
        match (&self.answer, self.kind) {
            (Some(InquiryAnswer::Progress(progress, time)), _) => {
                Findings::of_analysis(progress, *time, self.is_running(), notation)
            }
            (Some(InquiryAnswer::Win(found)), InquiryKind::Win(kind)) => {
                Findings::of_win(position, kind, found, notation)
            }
            (Some(InquiryAnswer::Defences(defences)), _) => {
                Findings::of_defences(position, defences.as_ref(), notation)
            }
            _ if !self.is_running() => Findings::saying("Stopped, with nothing found."),
            (_, InquiryKind::Analysis) => Findings::saying("Analysing…"),
            (_, InquiryKind::Win(_)) => Findings::searching(
                &format!("a forced win by {}", position.side()),
                self.began.elapsed(),
            ),
            (_, InquiryKind::Defences) => Findings::searching(
                &format!("{}'s defences", position.side()),
                self.began.elapsed(),
            ),
        }
    }
}

fn answer(kind: InquiryKind, position: &Position, limits: &Limits, send: impl Fn(InquiryAnswer)) {
    let began = Instant::now();
    match kind {
        InquiryKind::Analysis => Engine::run_analysis(position, limits, |progress| {
            send(InquiryAnswer::Progress(progress, began.elapsed()));
        }),
        InquiryKind::Win(kind) => {
            send(InquiryAnswer::Win(engine::forced_win(position, kind, limits)))
        }
        InquiryKind::Defences => {
            if let Ok(defences) = engine::defences(position, &Limits::usual(&limits.cancel)) {
                send(InquiryAnswer::Defences(defences));
            }
        }
    }
}

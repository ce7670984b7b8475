//! One game at the prompt, from the first move to the result, and with a friend any that follow.

mod output;
mod words;

use std::time::{Duration, Instant};

use self::words::{GameCommand, WORDS};
use super::{
    Console, Stop,
    advice::AdvicePrinter,
    console::ConsoleInput,
    prompt::{self, Typed},
    warn,
};
use crate::{
    session::{
        Act, Event, GameSession, GameStart, Link, LinkState, Referee, Services, Wakeup, wording,
    },
    store::{Disk, Settings},
};

/// How long a move waits to be saved before it is announced. A script that has
/// read of a move can then count on its file, and a slow disk stops nothing.
const SAVE_PATIENCE: Duration = Duration::from_millis(50);
/// How long the first line, which names the rival, waits for the rating that picks that rival.
const RATING_PATIENCE: Duration = Duration::from_secs(2);
/// How long the program stays for a friend to learn how the game ended.
const LINGER: Duration = Duration::from_secs(15);

struct GamePrompt<'a> {
    console: &'a Console,
    disk: &'a Disk,
    session: GameSession,
    /// `None` until the game has been introduced. A game with a friend waits for the link.
    advice: Option<AdvicePrinter>,
    /// What a script has sent out of turn, and must wait for its turn: a command, or the
    /// end of the input.
    held: Option<Result<GameCommand, Stop>>,
    /// Whether it has been said that no line can be completed.
    has_said_dead: bool,
    /// What the person has been asked to confirm, with the question.
    unconfirmed: Option<(GameCommand, String)>,
    settings: &'a Settings,
}

pub fn play(
    console: &Console,
    start: GameStart,
    services: &Services,
    settings: &Settings,
) -> Result<(), Stop> {
    let mut session = GameSession::new(start, services);
    session.await_rating(RATING_PATIENCE);
    // A script does not expect the coach's questions, unless it has asked for them.
    if settings.game.coach && console.is_live && session.may_start_with_coach() {
        let _ = session.start_coach(console.notation(session.referee().board()));
    }
    let mut game = GamePrompt {
        console,
        disk: &services.store.disk,
        settings,
        session,
        advice: None,
        held: None,
        has_said_dead: false,
        unconfirmed: None,
    };
    let result = game.play();
    game.session.pause(Instant::now());
    match result {
        Ok(()) | Err(Stop::InputEnded | Stop::Quit) if game.referee().is_over() => game.linger(),
        _ => result,
    }
}

impl GamePrompt<'_> {
    fn play(&mut self) -> Result<(), Stop> {
        if self.session.link().is_none() {
            self.introduce()?;
            if let Some(ending) = self.referee().game().ending() {
                return self.show(&Event::Ended(ending));
            }
        }
        self.session.run(Instant::now());
        if self.has_met_friend() {
            match self.referee().game().ending() {
                Some(ending) => self.console.say(format!("{ending}."))?,
                None => {
                    self.console.say("Waiting for your friend. Type resign to give the game up.")?
                }
            }
            self.say_what_to_do_while_apart()?;
        }
        loop {
            if let Some(advice) = &mut self.advice {
                advice.poll(self.console)?;
            }
            if !self.is_advice_due() {
                if !self.awaits_you() {
                    // A friend may take long, and the person here can resign or leave meanwhile.
                    if self.has_met_friend() && self.held.is_none() {
                        self.console.listen();
                    }
                } else if let Some(held) = self.held.take() {
                    self.obey(held?)?;
                    continue;
                } else {
                    self.ask()?;
                }
            }
            let deadline = self.advice.as_ref().and_then(AdvicePrinter::deadline);
            match self.session.wait(&self.console.inbox, deadline) {
                Wakeup::Input(input) => self.read(input)?,
                Wakeup::Event(event) => {
                    self.ring_if_called()?;
                    self.show(&event)?;
                    if self.is_last(&event) {
                        return Ok(());
                    }
                }
                Wakeup::Other => {}
            }
        }
    }

    fn referee(&self) -> &Referee {
        self.session.referee()
    }

    fn has_met_friend(&self) -> bool {
        self.session.link().is_some_and(Link::has_met)
    }

    fn is_introduced(&self) -> bool {
        self.advice.is_some()
    }

    fn is_advice_due(&self) -> bool {
        self.advice.as_ref().is_some_and(AdvicePrinter::is_thinking)
    }

    /// Whether the coach has asked whether to take the last move back.
    fn is_objected_to(&self) -> bool {
        self.session.coach().is_some_and(|coach| coach.objection().is_some())
    }

    fn cancel_advice(&mut self) {
        if let Some(advice) = &mut self.advice {
            advice.cancel();
        }
    }

    /// Whether the game has been introduced, and waits for the person here.
    fn awaits_you(&self) -> bool {
        self.session.awaits_you() && self.is_introduced()
    }

    /// Whether there is nothing left to do after `event`. A rematch is offered only to a person
    /// who is there to answer, and only with a friend who is there too.
    fn is_last(&self, event: &Event) -> bool {
        let is_friend_there =
            self.session.link().is_some_and(|link| *link.state() != LinkState::Left);
        let may_go_on = self.console.is_live && is_friend_there && self.is_introduced();
        let is_final = match event {
            Event::Ended(_) | Event::Link(LinkState::Left) => self.referee().is_over(),
            // This host has come back only to tell how the game ended.
            Event::Link(LinkState::Up) => self.session.is_end_undelivered(),
            _ => false,
        };
        is_final && !may_go_on
    }

    /// Stays a while for any friend to learn how the game ended.
    fn linger(&mut self) -> Result<(), Stop> {
        let last = Instant::now() + LINGER;
        loop {
            while self.session.poll(Instant::now()).is_some() {}
            if self.session.link().is_none_or(Link::is_settled) || Instant::now() >= last {
                break;
            }
            self.console.sleep(Some(last))?;
        }
        if self.session.is_end_undelivered() {
            warn(
                "your friend has not seen the end. To tell them, each of you must run inarow play --resume",
            );
        }
        Ok(())
    }

    fn read(&mut self, input: ConsoleInput) -> Result<(), Stop> {
        let was_thinking = self.is_advice_due();
        self.cancel_advice();
        let text = match self.console.answer(input) {
            Ok(Ok(line)) if was_thinking && line.is_empty() => return Ok(()),
            Err(Stop::InputEnded) if !self.awaits_you() => {
                self.held = Some(Err(Stop::InputEnded));
                return Ok(());
            }
            answer => answer?,
        };
        let answer = match text.as_deref().map(str::to_lowercase).as_deref() {
            Ok("y" | "yes") => Some(true),
            Ok("n" | "no" | "") => Some(false),
            _ => None,
        };
        match (self.unconfirmed.take(), answer) {
            (Some((command, _)), Some(true)) => return self.obey(command),
            (Some(_), Some(false)) => return Ok(()),
            (None, Some(true)) if self.is_objected_to() => {
                return self.obey(GameCommand::Act(Act::Undo));
            }
            (None, Some(false)) if self.is_objected_to() => {
                self.session.play_on();
                return Ok(());
            }
            _ => {}
        }
        let command = match text.and_then(|text| prompt::read(self.notation(), WORDS, &text)) {
            Ok(Typed::Move(cell)) => GameCommand::Act(Act::Move(cell)),
            Ok(Typed::Word(command)) => command,
            Ok(Typed::Look(look)) => return Ok(self.console.look(look, self.referee().game())?),
            Err(reason) => return Ok(self.console.refuse(reason)?),
        };
        // A script that sends its next move has no wish to take back its last.
        if matches!(command, GameCommand::Act(Act::Move(_))) && !self.console.is_live {
            self.session.play_on();
        }
        // A script may run ahead of the game, but a person who moves out of turn has slipped.
        if !self.awaits_you() && !self.console.is_live && self.must_wait(command) {
            self.held = Some(Ok(command));
            return Ok(());
        }
        if let Some(question) = self.question_before(command) {
            self.unconfirmed = Some((command, question));
            return Ok(());
        }
        self.obey(command)
    }

    /// What a person is asked before `command` is carried out. A script is asked nothing.
    fn question_before(&self, command: GameCommand) -> Option<String> {
        if !self.console.is_live || !self.awaits_you() {
            return None;
        }
        let is_at_stake = self.session.is_rating_at_stake();
        match command {
            GameCommand::Advice(_) if is_at_stake => Some(wording::before_unrating("Advice")),
            GameCommand::Coach(true) if is_at_stake => Some(wording::before_unrating("The coach")),
            GameCommand::Act(Act::Undo) if is_at_stake && self.referee().can_undo() => {
                Some(wording::before_unrating("An undo"))
            }
            GameCommand::Act(Act::Move(cell))
                if self.settings.game.confirm && self.referee().position().mark(cell).is_none() =>
            {
                Some(wording::before_move(cell, self.notation()))
            }
            _ => None,
        }
    }

    /// Whether a script's `command` that has come early is held until its turn.
    fn must_wait(&self, command: GameCommand) -> bool {
        match command {
            GameCommand::Act(Act::Move(_) | Act::Choose(_) | Act::Accept | Act::Decline) => true,
            GameCommand::Act(Act::Resign) => self.session.is_sending(),
            _ => self.session.is_sending() || !self.is_introduced(),
        }
    }

    fn obey(&mut self, command: GameCommand) -> Result<(), Stop> {
        let now = Instant::now();
        let ruling = match command {
            GameCommand::Act(act @ (Act::Accept | Act::Decline)) if self.console.is_live => {
                self.session.check_answer(now).and_then(|()| self.session.act(act, now))
            }
            GameCommand::Act(act) => self.session.act(act, now),
            GameCommand::Advice(_) => self.session.begin_advice(now),
            GameCommand::Coach(true) => self.session.start_coach(self.notation()),
            GameCommand::Coach(false) => {
                self.session.stop_coach();
                Ok(())
            }
        };
        if let Err(refusal) = ruling {
            return Ok(self.console.refuse(refusal.in_notation(self.notation()))?);
        }
        if let (GameCommand::Advice(topic), Some(advice)) = (command, &mut self.advice) {
            advice.ask(topic, self.console, self.session.referee().record());
            return Ok(());
        }
        if let GameCommand::Coach(is_on) = command {
            self.console.say(if is_on { "The coach is on." } else { "The coach is off." })?;
        }
        self.disk.flush(SAVE_PATIENCE);
        if matches!(command, GameCommand::Act(Act::Move(_))) && self.session.is_sending() {
            self.say_what_to_do_while_apart()?;
        }
        Ok(())
    }
}

//! One game, from the first move to the result, and with a friend any that follow.

use std::time::{Duration, Instant};

use super::{
    Console, Stop,
    advice::{Advice, Adviser},
    console::Heard,
    prompt::{self, Typed, Words},
    warn,
};
use crate::{
    game::{Mark, Notation},
    session::{Act, Event, GameStart, LinkState, Next, Proposal, Referee, Services, clock_face},
    setup::Choice,
    store::Store,
};

/// How long a move waits to be saved before it is announced. A script that has
/// read of a move can then count on its file, and a slow disk stops nothing.
const SAVE_PATIENCE: Duration = Duration::from_millis(50);
const RATING_PATIENCE: Duration = Duration::from_secs(2);
/// How long a host stays for its friend to learn how the game ended.
const LAST_WORD: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
enum Word {
    Advice(Advice),
    Act(Act),
}

const WORDS: &Words<Word> = &[
    ("hint", "a nudge; ask again for more", Word::Advice(Advice::Hint)),
    ("coach", "the value of every empty cell", Word::Advice(Advice::Values)),
    ("line", "the best line of play, move by move", Word::Advice(Advice::Line)),
    ("review", "what each move so far has changed", Word::Advice(Advice::Review)),
    ("undo", "take back your last move", Word::Act(Act::Undo)),
    ("redo", "play it again", Word::Act(Act::Redo)),
    ("draw", "end a game that nobody can win", Word::Act(Act::Stop)),
    ("offer", "offer a draw", Word::Act(Act::Offer(Proposal::Draw))),
    ("accept", "agree to what was offered or asked", Word::Act(Act::Accept)),
    ("decline", "turn it down", Word::Act(Act::Decline)),
    ("resign", "give the game up", Word::Act(Act::Resign)),
    ("x", "in a swap2 opening, play as X", Word::Act(Act::Choose(Choice::Take(Mark::X)))),
    ("o", "or as O", Word::Act(Act::Choose(Choice::Take(Mark::O)))),
    ("two", "or add two marks", Word::Act(Act::Choose(Choice::AddTwo))),
    ("rematch", "ask a friend for another game", Word::Act(Act::Offer(Proposal::Rematch))),
];

struct Sitting<'a> {
    console: &'a Console,
    store: &'a Store,
    referee: Referee,
    /// `None` until the game has been introduced.
    adviser: Option<Adviser>,
    /// What came out of turn and must wait for it: a move, or the end of the input.
    held: Option<Result<Word, Stop>>,
    /// Whether it has been said that no line can be completed.
    has_said_dead: bool,
    rings: bool,
}

/// With `bell`, a friend's move rings it.
pub fn play(
    console: &Console,
    kickoff: GameStart,
    services: &Services,
    bell: bool,
) -> Result<(), Stop> {
    let mut referee = Referee::new(kickoff, services);
    // The rating is on its way from the disk, and the first line names the rival.
    referee.seat_rival(RATING_PATIENCE);
    let rings = bell && console.is_live && referee.link().is_some();
    let mut sitting = Sitting {
        console,
        store: &services.store,
        referee,
        adviser: None,
        held: None,
        has_said_dead: false,
        rings,
    };
    let result = sitting.play();
    sitting.referee.pause(Instant::now());
    match result {
        Ok(()) | Err(Stop::InputEnded | Stop::Quit) if sitting.is_over() => sitting.linger(),
        _ => result,
    }
}

impl Sitting<'_> {
    fn play(&mut self) -> Result<(), Stop> {
        if self.referee.link().is_none() {
            self.introduce()?;
            if let Some(ending) = self.referee.game().ending() {
                return self.tell(&Event::Ended(ending));
            }
        }
        self.referee.run(Instant::now());
        if self.referee.link().is_some_and(|link| link.has_met) {
            let ending = self.referee.game().ending().map(|ending| format!("{ending}."));
            self.console.say(ending.unwrap_or(
                "Waiting for your friend. Type resign to give the game up.".to_owned(),
            ))?;
            self.say_what_to_do_meanwhile()?;
        }
        loop {
            let is_thinking = match &mut self.adviser {
                Some(adviser) => adviser.keep_up(self.console)?,
                None => false,
            };
            let is_due = self.is_due() && !is_thinking;
            if let Some(held) = self.held.take_if(|_| is_due) {
                self.obey(held?)?;
                continue;
            }
            let has_met = self.referee.link().is_some_and(|link| link.has_met);
            if is_due {
                self.ask()?;
            } else if has_met && !is_thinking && self.held.is_none() {
                // A friend may take long, and one can resign or leave meanwhile.
                self.console.listen();
            }
            let deadline = self.adviser.as_ref().and_then(Adviser::deadline);
            match self.referee.next(&self.console.inbox, deadline) {
                Next::Input(heard) => self.read(heard)?,
                Next::Event(event) => {
                    self.tell(&event)?;
                    if self.is_last(&event) {
                        return Ok(());
                    }
                }
                Next::Woken => {}
            }
        }
    }

    /// Whether the game has been introduced, and waits for the person here.
    fn is_due(&self) -> bool {
        self.referee.awaits_you() && self.adviser.is_some()
    }

    /// Whether there is nothing left to do after `event`. Only a person who is there
    /// to answer is asked for a rematch, and only by a friend who is there too.
    fn is_last(&self, event: &Event) -> bool {
        let is_friend_there = self.referee.link().is_some_and(|it| it.state != LinkState::Left);
        let may_go_on = self.console.is_live && is_friend_there && self.adviser.is_some();
        let is_final = match event {
            Event::Ended(_) | Event::Link(LinkState::Left) => self.is_over(),
            // This host has come back only to tell how the game ended.
            Event::Link(LinkState::Up) => self.referee.is_untold(),
            _ => false,
        };
        is_final && !may_go_on
    }

    fn is_over(&self) -> bool {
        self.referee.game().ending().is_some()
    }

    /// Stays a while for the friend to learn how the game ended.
    fn linger(&mut self) -> Result<(), Stop> {
        let last = Instant::now() + LAST_WORD;
        loop {
            while self.referee.poll(Instant::now()).is_some() {}
            if self.referee.is_settled() || Instant::now() >= last {
                break;
            }
            self.console.sleep(Some(last))?;
        }
        if self.referee.is_untold() {
            warn(
                "your friend has not seen the end. To tell them, each of you must run inarow play --resume",
            );
        }
        Ok(())
    }

    fn introduce(&mut self) -> Result<(), Stop> {
        let (board, setup) = (self.referee.board(), self.referee.setup());
        let [x, o] = Mark::BOTH.map(|mark| match setup.names[mark.index()].is_empty() {
            true => setup.seat(mark).to_string(),
            false => format!("{} ({})", setup.name(mark), setup.seat(mark)),
        });
        self.console.say(format!("{}. X is {x}, O is {o}.", board.title()))?;
        self.console.present(self.referee.game())?;
        if !setup.people().is_empty() {
            self.console.say(format!("Type {}, or help.", board.notation()))?;
        }
        self.adviser = Some(Adviser::new(board));
        self.say_who_is_awaited()
    }

    fn say_what_to_do_meanwhile(&self) -> Result<(), Stop> {
        if let Some(advice) = self.referee.while_apart(Notation::numbers(self.referee.board())) {
            self.console.say(advice)?;
        }
        Ok(())
    }

    fn say_who_is_awaited(&self) -> Result<(), Stop> {
        let awaited = Some(self.referee.seat_to_act())
            .filter(|_| !self.is_over() && !self.referee.is_your_turn());
        if let Some(mark) = awaited.filter(|_| self.referee.link().is_some()) {
            self.console.say(format!("Waiting for {}.", self.referee.setup().name(mark)))?;
        }
        Ok(())
    }

    fn ask(&mut self) -> Result<(), Stop> {
        let is_dead = self.referee.can_stop();
        if is_dead && !self.has_said_dead {
            self.console
                .say("No line can be completed any more. Type draw to end the game, or play on.")?;
        }
        self.has_said_dead = is_dead;
        let side = self.referee.seat_to_act();
        let advice = self.referee.opening_advice().filter(|_| self.referee.is_your_turn());
        let task = match (self.referee.choices().len(), advice) {
            (_, None) => format!("{side} to move:"),
            (0, Some(advice)) => format!("{advice}\n{} at:", self.referee.position().side()),
            (2, Some(advice)) => format!("{advice}\nType x or o:"),
            (_, Some(advice)) => {
                format!("{advice}\nType x, o, or two to add two marks and let them pick:")
            }
        };
        let time = self.referee.clock().map(|clock| {
            let [own, other] =
                [side, !side].map(|mark| clock_face(clock.left(mark, Instant::now())));
            format!("({own} left, {} has {other}) ", !side)
        });
        self.console.prompt(&match self.referee.is_your_turn() {
            true => time.unwrap_or_default() + &task,
            false if self.is_over() => "Type rematch, review or quit:".to_owned(),
            false => "Type accept or decline:".to_owned(),
        })?;
        self.console.listen();
        Ok(())
    }

    fn read(&mut self, heard: Heard) -> Result<(), Stop> {
        let was_thinking = self.adviser.as_mut().is_some_and(Adviser::cancel);
        let is_early = !self.is_due();
        let text = match self.console.answer(heard) {
            Ok(Ok(line)) if was_thinking && line.is_empty() => return Ok(()),
            Err(Stop::InputEnded) if is_early => {
                self.held = Some(Err(Stop::InputEnded));
                return Ok(());
            }
            answer => answer?,
        };
        let word = match text.and_then(|text| prompt::read(self.referee.board(), WORDS, &text)) {
            Ok(Typed::Move(cell)) => Word::Act(Act::Move(cell)),
            Ok(Typed::Word(word)) => word,
            Ok(Typed::Look(look)) => return Ok(self.console.look(look, self.referee.game())?),
            Err(reason) => return Ok(self.console.say(format!("{reason}."))?),
        };
        // A script may run ahead of the game, but a person who moves out of turn has slipped.
        let is_sending = self.referee.link().is_some_and(|link| link.is_sending());
        let is_waiting_to_resume =
            self.adviser.is_none() && !matches!(word, Word::Act(Act::Resign));
        let can_wait = is_sending
            || is_waiting_to_resume
            || matches!(
                word,
                Word::Act(Act::Move(_) | Act::Choose(_) | Act::Accept | Act::Decline)
            );
        if is_early && can_wait && !self.console.is_live {
            self.held = Some(Ok(word));
            return Ok(());
        }
        self.obey(word)
    }

    fn obey(&mut self, word: Word) -> Result<(), Stop> {
        let (console, now) = (self.console, Instant::now());
        let ruling = match word {
            Word::Act(act @ (Act::Accept | Act::Decline)) if console.is_live => {
                self.referee.check_answer(now).and_then(|()| self.referee.act(act, now))
            }
            Word::Act(act) => self.referee.act(act, now),
            Word::Advice(_) => self.referee.consult(now),
        };
        match (ruling, word, &mut self.adviser) {
            (Err(refusal), ..) => console.say(format!("{refusal}."))?,
            (_, Word::Advice(advice), Some(adviser)) => {
                adviser.ask(advice, console, self.referee.game(), self.referee.setup().own_mark());
            }
            _ => {
                self.store.disk.settle(SAVE_PATIENCE);
                if self.referee.link().is_some_and(|link| link.is_sending())
                    && matches!(word, Word::Act(Act::Move(_)))
                {
                    self.say_what_to_do_meanwhile()?;
                }
            }
        }
        Ok(())
    }

    fn tell(&mut self, event: &Event) -> Result<(), Stop> {
        let (console, game) = (self.console, self.referee.game());
        let told = event.told(Notation::numbers(game.board()));
        // Advice on a position that has gone would mislead.
        if let (Event::Moved(..) | Event::Ended(_), Some(adviser)) = (event, &mut self.adviser) {
            adviser.cancel();
        }
        match event {
            Event::Moved(_, cell) if Some(*cell) == game.last_move() => {
                if self.referee.is_your_turn() {
                    self.store.disk.settle(SAVE_PATIENCE);
                    console.ring(self.rings)?;
                }
                console.announce(game)?;
                self.say_who_is_awaited()?;
            }
            Event::TakenBack | Event::PlayedAgain => {
                console.say(told)?;
                console.present(game)?;
            }
            Event::Offered(by, _) if self.referee.offered().is_some() => {
                console.say(format!("{told} {}, type accept or decline.", !*by))?;
            }
            Event::Ended(_) => {
                self.store.disk.settle(SAVE_PATIENCE);
                let lines = game.position().tally().map(|tally| format!("Lines: {tally}."));
                let news = lines.into_iter().chain(self.referee.pair_news());
                news.chain(self.referee.rating_news()).try_for_each(|news| console.say(news))?;
                for line in game.position().winning_lines() {
                    console.say(format!("Winning line: {}", game.board().line_name(line)))?;
                }
                console.say(told)?;
            }
            Event::Rematch => {
                let [x, o] = Mark::BOTH.map(|mark| {
                    format!("{} {}", self.referee.setup().name(mark), self.referee.wins(mark))
                });
                console.say(format!("{told} The score is {x}, {o}."))?;
                self.introduce()?;
            }
            Event::Listening => {
                let [line, addresses] =
                    self.referee.link().and_then(|link| link.directions()).unwrap_or_default();
                console.say(format!(
                    "{addresses} Send your friend this line:\n{line}\nWaiting for them to join."
                ))?;
            }
            Event::Link(LinkState::Failed(why)) => return Err(Stop::Link(why.clone())),
            Event::Link(LinkState::Up) if self.adviser.is_none() => self.introduce()?,
            Event::Link(LinkState::Left) if self.is_over() && !console.is_live => {}
            Event::Link(LinkState::Left) => {
                console.say(told)?;
                self.say_what_to_do_meanwhile()?;
            }
            _ => console.say(told)?,
        }
        Ok(())
    }
}

//! One game, from the first move to the result.

use std::time::{Duration, Instant};

use super::{
    Console, Stop,
    advice::{Advice, Adviser},
    prompt::{self, Typed, Words},
    warn,
};
use crate::{
    game::Mark,
    referee::{Act, Event, Kickoff, Next, Referee, Venue, clock_face},
    store::Games,
};

/// How long a move waits to be saved before it is announced. A script that has
/// read of a move can then count on its file, and a slow disk stops nothing.
const SAVE_PATIENCE: Duration = Duration::from_millis(50);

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
    ("offer", "offer a draw", Word::Act(Act::Offer)),
    ("accept", "take the draw that was offered", Word::Act(Act::Accept)),
    ("decline", "turn it down", Word::Act(Act::Decline)),
    ("resign", "give the game up", Word::Act(Act::Resign)),
];

struct Sitting<'a> {
    console: &'a Console,
    games: &'a Games,
    referee: Referee,
    adviser: Adviser,
    /// Whether it has been said that no line can be completed.
    has_said_dead: bool,
}

pub fn play(console: &Console, kickoff: Kickoff, games: &Games) -> Result<(), Stop> {
    let workers = console.inbox.workers();
    let referee =
        Referee::new(kickoff, &Venue { workers, games: games.clone(), pause: Duration::ZERO });
    let adviser = Adviser::new(referee.board());
    let mut sitting = Sitting { console, games, referee, adviser, has_said_dead: false };
    let result = sitting.play();
    sitting.referee.pause(Instant::now());
    result
}

impl Sitting<'_> {
    fn play(&mut self) -> Result<(), Stop> {
        self.introduce()?;
        if let Some(ending) = self.referee.game().ending() {
            return self.tell(&Event::Ended(ending));
        }
        self.referee.run(Instant::now());
        loop {
            if self.referee.awaits_you() {
                self.ask()?;
            }
            match self.referee.next(&self.console.inbox) {
                Next::Input(reading) => {
                    let answer = self.console.answer(reading)?;
                    self.obey(answer)?;
                }
                Next::Event(event) => {
                    self.tell(&event)?;
                    if matches!(event, Event::Ended(_)) {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn introduce(&self) -> Result<(), Stop> {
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
        Ok(())
    }

    fn ask(&mut self) -> Result<(), Stop> {
        let is_dead = self.referee.can_stop();
        if is_dead && !self.has_said_dead {
            let advice =
                "No line can be completed any more. Type draw to end the game, or play on.";
            self.console.say(advice)?;
        }
        self.has_said_dead = is_dead;
        let side = self.referee.position().side();
        let time = self.referee.clock().map(|clock| {
            let [own, other] =
                [side, !side].map(|mark| clock_face(clock.left(mark, Instant::now())));
            format!("({own} left, {} has {other}) ", !side)
        });
        self.console.prompt(&format!("{}{side} to move:", time.unwrap_or_default()))?;
        self.console.listen();
        Ok(())
    }

    fn obey(&mut self, answer: Result<String, String>) -> Result<(), Stop> {
        let (console, now) = (self.console, Instant::now());
        let word = match answer.and_then(|text| prompt::read(self.referee.board(), WORDS, &text)) {
            Ok(Typed::Move(cell)) => Word::Act(Act::Move(cell)),
            Ok(Typed::Word(word)) => word,
            Ok(Typed::Look(look)) => return Ok(console.look(look, self.referee.game())?),
            Err(reason) => return Ok(console.say(format!("{reason}."))?),
        };
        match word {
            Word::Act(act) => {
                if let Err(refusal) = self.referee.act(act, now) {
                    console.say(format!("{refusal}."))?;
                }
                self.games.disk.settle(SAVE_PATIENCE);
                Ok(())
            }
            Word::Advice(advice) => {
                self.referee.consult(now);
                self.adviser.give(
                    advice,
                    console,
                    self.referee.game(),
                    self.referee.setup().own_mark(),
                )
            }
        }
    }

    fn tell(&self, event: &Event) -> Result<(), Stop> {
        let (console, position) = (self.console, self.referee.position());
        let told = event.told(position.board());
        match event {
            Event::Warning(warning) => warn(warning),
            Event::Moved(..) | Event::TakenBack | Event::PlayedAgain => {
                if self.referee.awaits_you() {
                    self.games.disk.settle(SAVE_PATIENCE);
                }
                if matches!(event, Event::Moved(..)) {
                    console.announce(self.referee.game())?;
                } else {
                    console.say(told)?;
                    console.present(self.referee.game())?;
                }
            }
            Event::Offered(by) if self.referee.is_offered_draw() => {
                console.say(format!("{told} {}, type accept or decline.", !*by))?;
            }
            Event::Ended(_) => {
                for line in position.winning_lines() {
                    console.say(format!("Winning line: {}", position.board().line_name(line)))?;
                }
                console.say(told)?;
            }
            _ => console.say(told)?,
        }
        Ok(())
    }
}

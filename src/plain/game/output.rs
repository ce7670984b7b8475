//! What is printed in a game: its events, and the question that stands.

use std::time::Instant;

use super::{GamePrompt, SAVE_PATIENCE};
use crate::{
    game::{Cell, Mark, Notation},
    plain::{Stop, advice::AdvicePrinter},
    session::{Event, LinkState, Referee, clock_face, wording},
    setup::Choice,
};

impl GamePrompt<'_> {
    pub(super) fn notation(&self) -> Notation {
        self.console.notation(self.referee().board())
    }

    pub(super) fn introduce(&mut self) -> Result<(), Stop> {
        let board = self.referee().board();
        let setup = self.referee().setup();
        let [x, o] = Mark::BOTH.map(|mark| {
            if setup.names[mark.index()].is_empty() {
                setup.seat(mark).to_string()
            } else {
                format!("{} ({})", setup.name(mark), setup.seat(mark))
            }
        });
        self.console.say(format!("{}. X is {x}, O is {o}.", board.title()))?;
        self.console.present(self.referee().game())?;
        if !setup.people().is_empty() {
            self.console.say(format!("Type {}, or help.", self.notation().move_format()))?;
        }
        self.advice = Some(AdvicePrinter::new(board, self.console));
        self.say_if_friend_is_awaited()
    }

    pub(super) fn say_what_to_do_while_apart(&self) -> Result<(), Stop> {
        if let Some(link) = self.session.link()
            && let Some(advice) = wording::while_apart(link, self.referee(), self.notation())
        {
            self.console.say(advice)?;
        }
        Ok(())
    }

    fn say_if_friend_is_awaited(&self) -> Result<(), Stop> {
        let referee = self.referee();
        if self.session.link().is_some() && !referee.is_over() && !referee.is_your_turn() {
            let friend = referee.setup().name(referee.side_to_act());
            self.console.say(format!("Waiting for {friend}."))?;
        }
        Ok(())
    }

    pub(super) fn ask(&mut self) -> Result<(), Stop> {
        let is_dead = self.referee().can_claim_draw();
        if is_dead && !self.has_said_dead {
            let dead = wording::DEAD_POSITION;
            self.console.say(format!("{dead} Type draw to end the game, or play on."))?;
        }
        self.has_said_dead = is_dead;
        if let Some((_, question)) = &self.unconfirmed {
            self.console.prompt(&format!("{question} (y/n)"))?;
        } else if self.is_objected_to() {
            self.console.prompt(&format!("{} (y/n)", wording::TAKE_IT_BACK))?;
        } else if self.referee().is_your_turn() {
            self.console.prompt(&turn_prompt(self.referee()))?;
        } else if self.referee().is_over() {
            self.console.prompt("Type rematch, review or quit:")?;
        } else {
            self.console.prompt("Type accept or decline:")?;
        }
        self.console.listen();
        Ok(())
    }

    pub(super) fn ring_if_called(&mut self) -> Result<(), Stop> {
        let has_friend = self.session.link().is_some();
        if self.session.take_call() && self.console.is_live && self.settings.rings(has_friend) {
            self.console.ring()?;
        }
        Ok(())
    }

    pub(super) fn show(&mut self, event: &Event) -> Result<(), Stop> {
        // The answer to a question must not be taken for one about what has happened since.
        self.unconfirmed = None;
        // Advice on a position that has gone would mislead.
        if matches!(event, Event::Moved(..) | Event::Ended(_)) {
            self.cancel_advice();
        }
        let console = self.console;
        let referee = self.referee();
        let sentence = event.describe(self.notation());
        match event {
            Event::Moved(_, cell) => self.show_move(*cell, &sentence)?,
            Event::TakenBack | Event::Redone => {
                console.say(sentence)?;
                console.present(referee.game())?;
            }
            Event::Offered(offer) if referee.proposal_to_answer().is_some() => {
                console.say(format!("{sentence} {}, type accept or decline.", !offer.by))?;
            }
            Event::Ended(_) => {
                self.show_final_position()?;
                console.say(sentence)?;
            }
            Event::Rematch => {
                let wins = referee.score().wins;
                let [x, o] = Mark::BOTH
                    .map(|mark| format!("{} {}", referee.setup().name(mark), wins[mark.index()]));
                console.say(format!("{sentence} The score is {x}, {o}."))?;
                self.introduce()?;
            }
            Event::Failed(_, forfeit) => {
                console.say(sentence)?;
                for line in forfeit.details() {
                    console.say(format!("  {line}"))?;
                }
            }
            Event::Coach(_) => console.say_paragraph(&sentence)?,
            Event::Listening => self.show_invitation()?,
            Event::Link(LinkState::Failed(why)) => return Err(Stop::Link(why.clone())),
            Event::Link(LinkState::Up) if !self.is_introduced() => self.introduce()?,
            Event::Link(LinkState::Left) if referee.is_over() && !console.is_live => {}
            Event::Link(LinkState::Left) => {
                console.say(sentence)?;
                self.say_what_to_do_while_apart()?;
            }
            _ => console.say(sentence)?,
        }
        Ok(())
    }

    /// Of several moves that come at once, only the last is shown on a board.
    fn show_move(&self, cell: Cell, sentence: &str) -> Result<(), Stop> {
        let game = self.referee().game();
        if game.last_move() != Some(cell) {
            return Ok(self.console.say(sentence)?);
        }
        if self.referee().is_your_turn() {
            self.disk.flush(SAVE_PATIENCE);
        }
        self.console.announce(game)?;
        self.say_if_friend_is_awaited()
    }

    /// Prints what goes before the result: the score, the rating and the winning lines.
    fn show_final_position(&self) -> Result<(), Stop> {
        self.disk.flush(SAVE_PATIENCE);
        let position = self.referee().position();
        if let Some(tally) = position.score_text() {
            self.console.say(format!("Lines: {tally}."))?;
        }
        if let Some(news) = wording::pair_news(self.referee()) {
            self.console.say(news)?;
        }
        for news in self.session.rating_news() {
            self.console.say(news)?;
        }
        for line in position.winning_lines() {
            self.console.say(format!("Winning line: {}", self.notation().line(line)))?;
        }
        Ok(())
    }

    fn show_invitation(&self) -> Result<(), Stop> {
        if let Some(link) = self.session.link()
            && let Some(command) = wording::join_command(link)
        {
            self.console.say(format!(
                "{} {}:",
                wording::listening_on(link),
                wording::SEND_INVITATION
            ))?;
            self.console.say(command)?;
            self.console.say(format!("{}.", wording::AWAITING_GUEST))?;
        }
        Ok(())
    }
}

/// The question for a person whose turn it is, with the clocks before it.
fn turn_prompt(referee: &Referee) -> String {
    let seat = referee.side_to_act();
    let question = match (wording::opening_advice(referee), referee.choices()) {
        (None, _) => format!("{seat} to move:"),
        (Some(advice), []) => format!("{advice}\n{} at:", referee.position().side()),
        (Some(advice), choices) => format!("{advice}\n{}", Choice::question(choices)),
    };
    let Some(clock) = referee.clock() else { return question };
    let [own, other] = [seat, !seat].map(|mark| clock_face(clock.left(mark, Instant::now())));
    format!("({own} left, {} has {other}) {question}", !seat)
}

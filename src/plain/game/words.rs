//! The words that can be typed in a game.

use crate::{
    game::Mark,
    plain::{advice::word_for, prompt::Words},
    session::{Act, Proposal, Topic},
    setup::Choice,
};

#[derive(Clone, Copy)]
pub enum GameCommand {
    Advice(Topic),
    /// Turn the coach on or off.
    Coach(bool),
    Act(Act),
}

pub const WORDS: &Words<GameCommand> = &[
    word_for(Topic::Hint, GameCommand::Advice(Topic::Hint)),
    word_for(Topic::Values, GameCommand::Advice(Topic::Values)),
    ("coach on", "the coach speaks at every turn", GameCommand::Coach(true)),
    ("coach off", "and is silent again", GameCommand::Coach(false)),
    word_for(Topic::BestLine, GameCommand::Advice(Topic::BestLine)),
    word_for(Topic::Review, GameCommand::Advice(Topic::Review)),
    ("undo", "take back your last move", GameCommand::Act(Act::Undo)),
    ("redo", "play it again", GameCommand::Act(Act::Redo)),
    ("draw", "end a game that nobody can win", GameCommand::Act(Act::ClaimDraw)),
    ("offer", "offer a draw", GameCommand::Act(Act::Offer(Proposal::Draw))),
    ("accept", "agree to what was offered or asked", GameCommand::Act(Act::Accept)),
    ("decline", "turn it down", GameCommand::Act(Act::Decline)),
    ("resign", "give the game up", GameCommand::Act(Act::Resign)),
    choice_word(Choice::Take(Mark::X)),
    choice_word(Choice::Take(Mark::O)),
    choice_word(Choice::AddTwo),
    ("rematch", "ask a friend for another game", GameCommand::Act(Act::Offer(Proposal::Rematch))),
];

const fn choice_word(choice: Choice) -> (&'static str, &'static str, GameCommand) {
    let (word, help) = choice.word();
    (word, help, GameCommand::Act(Act::Choose(choice)))
}

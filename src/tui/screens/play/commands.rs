//! The table of commands of a game's screen.

use super::state::PlayScreen;
use crate::{
    keys::Action,
    session::{Act, Link, Proposal, wording},
    tui::{
        board_commands::{self, BoardScreen},
        command::{ARROWS, Commands, direction},
        navigation::Transition,
    },
};

pub fn commands(play: &PlayScreen) -> Commands<PlayScreen> {
    let mut table = Commands::<PlayScreen>::new();
    let referee = play.referee();
    if play.open_report().is_some() {
        table.add(Action::Back, "close", |play, _| play.show_report(false));
        return table;
    }
    table
        .add(Action::Hint, "why it failed", |play, _| play.show_report(true))
        .when(play.report.is_some());
    add_answers(&mut table, play);
    if play.objection().is_some() {
        table.add(Action::Yes, "take it back", |play, context| play.act(Act::Undo, context));
        table.add(Action::No, "play on", |play, _| play.session.play_on()).harmless();
    }
    if play.is_choosing() {
        table.add_several(&ARROWS, "change", |play, key, _| play.change_choice(direction(key)));
        table.add(Action::Place, "pick", |play, context| play.make_choice(context));
    } else {
        board_commands::add_main(&mut table, play, referee.is_your_turn());
    }
    table
        .add(Action::Undo, "undo", |play, context| play.act(Act::Undo, context))
        .asks(before_help(play, "An undo"))
        .succeeds_if(referee.can_undo());
    table
        .add(Action::Redo, "redo", |play, context| play.act(Act::Redo, context))
        .succeeds_if(referee.can_redo());
    add_advice(&mut table, play);
    if !play.is_choosing() {
        board_commands::add_minor(&mut table, play);
    }
    add_ways_out(&mut table, play);
    table
}

/// What the end of the game, an offer or a dead position asks for.
fn add_answers(table: &mut Commands<PlayScreen>, play: &PlayScreen) {
    let referee = play.referee();
    let is_over = referee.is_over();
    let is_offered = referee.proposal_to_answer().is_some();
    let has_moves = referee.game().length() > 0;
    table
        .add(Action::Yes, "rematch", |play, context| {
            play.answer(Act::Offer(Proposal::Rematch), context)
        })
        .when(is_over && !is_offered)
        .succeeds_if(referee.offer().is_none());
    if let Some(step) = play.session.next_step() {
        table.add(Action::PlayOn, "next step", move |_, context| {
            Transition::Replace(context.begin_step(&step))
        });
    }
    table
        .add(Action::No, "back", |play, context| {
            if play.may_answer(context) { Transition::Close } else { Transition::Stay }
        })
        .when(is_over && !is_offered);
    table
        .add(Action::Review, "review", |play, context| play.review(context))
        .when(has_moves || !play.session.allows_advice())
        .asks(before_help(play, "A review"))
        .succeeds_if(play.session.allows_advice())
        .in_footer(is_over);
    table
        .add(Action::Yes, "accept", |play, context| play.answer(Act::Accept, context))
        .when(is_offered);
    table
        .add(Action::No, "decline", |play, context| play.answer(Act::Decline, context))
        .when(is_offered);
    table
        .add(Action::Draw, "end it", |play, context| play.act(Act::ClaimDraw, context))
        .when(referee.can_claim_draw());
}

fn add_advice(table: &mut Commands<PlayScreen>, play: &PlayScreen) {
    let has_coach = play.session.allows_advice();
    let adviser = &play.field.adviser;
    // With a friend, these keys only say why there is no coach.
    table
        .add_several(
            &[Action::Hint, Action::Coach, Action::Values],
            "no coach",
            |play, _, context| {
                play.may_advise(context);
            },
        )
        .when(play.has_cursor() && !has_coach)
        .unlisted();
    table
        .add(Action::Hint, "hint", |play, _| {
            play.field.adviser.next_hint(play.session.referee().position())
        })
        .when(play.has_cursor() && has_coach && play.referee().is_your_turn())
        .asks(before_help(play, "A hint"))
        .retractable();
    let is_on = play.session.coach().is_some();
    let (description, question) =
        if is_on { ("coach off", None) } else { ("coach", before_help(play, "The coach")) };
    table
        .add(Action::Coach, description, move |play, _| play.set_coach(!is_on))
        .when(play.has_cursor() && has_coach)
        .asks(question)
        .retractable();
    board_commands::add_values(table, play)
        .when(has_coach)
        .asks(before_help(play, "Seeing the values"))
        .in_footer(is_on || adviser.shows_values());
    table
        .add(Action::Follow, "follow line", |play, _| {
            play.field.follow_advice(play.session.referee().position())
        })
        .when(play.has_cursor() && adviser.wants_analysis(play.position()))
        .in_footer(false)
        .harmless()
        .keeps_typing();
}

fn add_ways_out(table: &mut Commands<PlayScreen>, play: &PlayScreen) {
    let referee = play.referee();
    let goes_on = !referee.is_over();
    let has_people = !referee.setup().people().is_empty();
    let link = play.session.link();
    let is_friend_waiting = goes_on && link.is_some_and(Link::is_up);
    table
        .add(Action::Copy, "copy invitation", |play, context| play.copy_invitation(context))
        .when(link.is_some_and(|link| !link.is_up() && link.invitation().is_some()));
    table
        .add(Action::Back, "back", |_, _| Transition::Close)
        .in_footer(goes_on)
        .asks(is_friend_waiting.then_some("Leave your friend waiting? The game is kept."));
    // Where two share the keyboard, the offer is itself a question.
    let is_alone = referee.setup().own_mark().is_some();
    table
        .add(Action::Draw, "offer a draw", |play, context| {
            play.act(Act::Offer(Proposal::Draw), context)
        })
        .when(goes_on && !referee.can_claim_draw())
        .asks(is_alone.then_some("Offer a draw?"))
        .succeeds_if(has_people);
    table
        .add(Action::Resign, "resign", |play, context| play.act(Act::Resign, context))
        .when(goes_on && has_people)
        .asks(Some(before_resigning(play)));
}

/// The question to ask before `help` is given, if it would cost the game its rating.
fn before_help(play: &PlayScreen, help: &str) -> Option<String> {
    play.session.is_rating_at_stake().then(|| wording::before_unrating(help))
}

fn before_resigning(play: &PlayScreen) -> String {
    let referee = play.referee();
    if referee.setup().own_mark().is_none() {
        format!("Resign this game for {}?", referee.side_to_act())
    } else if play.session.is_rating_at_stake() {
        "Resign this game? It is rated as a loss.".to_owned()
    } else {
        "Resign this game?".to_owned()
    }
}

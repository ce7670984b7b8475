//! The guest's half: it asks for its acts, and checks all that the host says was done.

use std::time::Instant;

use super::{
    Friend, LinkState,
    message::{self, Message, Side, Snapshot},
};
use crate::{
    game::{Board, Cause, Ending, Game, Mark, Node, Outcome},
    session::{Act, Clock, Event, Proposal, Referee, score::Score},
    setup::{Seat, Setup},
    store::Record,
};

impl Friend {
    pub(super) fn ask_host(&mut self, referee: &mut Referee, now: Instant) {
        let is_linked = self.channel.is_some() && self.is_greeted;
        // The host may never come back, so a resignation closes the game here without it.
        if !is_linked && referee.link_mut().is_wanted(Act::Resign) {
            referee.link_mut().has_resigned_alone = true;
            referee.end(Outcome::Win(!referee.own_mark()), Cause::Resignation, now);
        }
        let (board, is_over) = (referee.board(), referee.game().ending().is_some());
        let left_ms = referee.own_time_left_ms(now);
        let link = referee.link_mut();
        let is_end_new = !std::mem::replace(&mut link.is_end_seen, is_over) && is_over;
        if !is_linked {
            return;
        }
        if is_end_new {
            self.send(&Message::Seen);
        }
        let left_ms = left_ms.filter(|_| link.has_own_clocks);
        for &(act, at) in link.wanted.iter().skip(self.sent) {
            self.send(&Message::Want { act: message::word(act, board), at, left_ms });
        }
        self.sent = link.wanted.len();
    }

    pub(super) fn hear_host(
        &mut self,
        message: Message,
        is_greeted: bool,
        referee: &mut Referee,
        now: Instant,
    ) -> Result<(), String> {
        match (message, is_greeted) {
            (Message::Game(snapshot), false) => {
                adopt(*snapshot, self.is_witness, referee, now)?;
                self.is_witness = true;
            }
            (Message::Did { by, act, time_left_ms }, true) => {
                let act = message::act(&act, referee.board())?;
                let has_own_clocks = referee.link_mut().has_own_clocks;
                let needs_asking = by == Side::Guest && (act != Act::Flag || has_own_clocks);
                if needs_asking && self.answered(referee) != Some(act) {
                    return Err("the host acted in your name".to_owned());
                }
                let mark = by.mark(!referee.own_mark());
                referee
                    .rule(mark, act, now)
                    .map_err(|refusal| format!("an illegal move was sent: {refusal}"))?;
                referee.follow_up(now);
                if let Some(time_left_ms) = time_left_ms {
                    take_times(time_left_ms, referee, now);
                }
            }
            (Message::Refused, true) => {
                self.answered(referee);
                referee.follow_up(now);
            }
            _ => return Err("a message was out of place".to_owned()),
        }
        Ok(())
    }

    /// The oldest request, now that the host has ruled on it.
    fn answered(&mut self, referee: &mut Referee) -> Option<Act> {
        self.sent = self.sent.checked_sub(1)?;
        referee.link_mut().wanted.pop_front().map(|(act, _)| act)
    }
}

/// Sets the clocks by the host's word. A guest that keeps its own time knows that
/// better, but takes the host's at the end, so that the two records agree.
fn take_times(time_left_ms: [u32; 2], referee: &mut Referee, now: Instant) {
    let (own, is_over) = (referee.own_mark(), referee.game().ending().is_some());
    let keeps_own = referee.link_mut().has_own_clocks && !is_over;
    let Some(clock) = &mut referee.clock else { return };
    for mark in Mark::BOTH {
        if !(mark == own && keeps_own) {
            clock.set(mark, message::time(time_left_ms[mark.index()]), now);
        }
    }
    referee.save(now);
}

/// Takes the host's game for this side's, if it is legal and puts nothing in this side's mouth.
fn adopt(
    snapshot: Snapshot,
    is_witness: bool,
    referee: &mut Referee,
    now: Instant,
) -> Result<(), String> {
    let host = if snapshot.x == Side::Host { Mark::X } else { Mark::O };
    let board: Board =
        snapshot.board.parse().map_err(|_| "the host's board is unknown here: upgrade inarow")?;
    let seats = Mark::BOTH.map(|mark| if mark == host { Seat::Friend } else { Seat::Human });
    let setup = Setup {
        seats,
        names: snapshot.names.clone(),
        clock: snapshot.clock.parse()?,
        swap2: snapshot.swap2,
        ..Setup::new(board, Seat::Human, Seat::Human)
    };
    let old = &referee.record;
    let earlier = Score { wins: snapshot.wins, draws: snapshot.draws };
    let round = referee.earlier.games();
    let is_same = old.started.is_some()
        && round == earlier.games()
        && (old.setup.board, first_seat(&old.setup)) == (board, first_seat(&setup));
    let is_chosen = is_same && old.setup.swap2 != setup.swap2;

    // Moves that the host no longer has stay in the record, as a variation.
    let mut game = if is_same { old.game.clone() } else { Game::new(board) };
    game.reopen();
    game.go_to(Node::START);
    game.explore_named(snapshot.moves.iter().map(String::as_str))
        .map_err(|why| format!("an illegal game was sent: {why}"))?;
    game.promote();
    if let Some((cause, winner)) = snapshot.ending {
        game.declare(Ending {
            cause,
            outcome: winner.map_or(Outcome::Draw, |side| Outcome::Win(side.mark(host))),
        })?;
    }
    let known = if is_same { old.game.moves() } else { Vec::new() };
    let (moves, had_ended) = (game.moves(), is_same && old.game.ending() == game.ending());
    let shared = moves.iter().zip(&known).take_while(|(new, old)| new == old).count();
    let resignation =
        Ending { outcome: Outcome::Win(!referee.own_mark()), cause: Cause::Resignation };
    let is_resignation_untold =
        is_same && old.game.ending() == Some(resignation) && game.ending().is_none();
    let is_own_choice = || {
        referee
            .link
            .iter()
            .flat_map(|link| &link.wanted)
            .any(|(act, _)| matches!(act, Act::Choose(_)))
    };
    let is_forged = is_chosen && !referee.choices().is_empty() && !is_own_choice();
    if is_witness && (is_forged || !is_own_doing(referee, &setup, &game, shared, had_ended)) {
        return Err("the host acted in your name".to_owned());
    }

    if !is_same {
        referee.begin(Record {
            started: Some(snapshot.started),
            contact: old.contact.clone(),
            ..Record::new(setup.clone(), Game::new(board))
        });
    }
    (referee.record.setup, referee.record.game) = (setup, game);
    referee.record.assisted |= snapshot.assisted;
    referee.earlier = earlier;
    referee.clock = Clock::new(
        referee.setup().clock,
        snapshot.time_left_ms.map(|both| both.map(message::time)),
    );
    let offer = snapshot.offer.map(|(side, proposal)| (side.mark(host), proposal));
    let is_new_offer = std::mem::replace(&mut referee.offer, offer) != offer;

    // A request that the game has moved past was done, or never will be. The rest go out again.
    let stamp = referee.stamp();
    let link = referee.link_mut();
    let has_met = link.has_met;
    let had_resigned_alone = std::mem::take(&mut link.has_resigned_alone) && is_same;
    link.is_end_seen = false;
    link.has_own_clocks = snapshot.own_clocks;
    link.wanted.retain(|&(act, at)| match act {
        Act::Resign => is_same,
        Act::Flag => snapshot.own_clocks && at.is_same_move(stamp),
        _ => at.is_same_move(stamp),
    });
    if is_resignation_untold && !link.is_wanted(Act::Resign) {
        link.wanted.push_back((Act::Resign, stamp));
    }
    referee.set_link(LinkState::Up, now);
    if has_met {
        let change = match (is_same, shared < known.len()) {
            (false, _) => Some(Event::Rematch),
            (true, is_shorter) => is_shorter.then_some(Event::TakenBack),
        };
        referee.news.extend(change);
        let told = is_chosen.then(|| Event::Notice(referee.choice_told()));
        referee.news.extend(told);
        referee
            .news
            .extend((shared..moves.len()).map(|ply| Event::Moved(Mark::at_ply(ply), moves[ply])));
    }
    referee
        .news
        .extend(offer.filter(|_| is_new_offer).map(|(by, proposal)| Event::Offered(by, proposal)));
    if let Some(ending) = referee.game().ending().filter(|_| !had_ended || had_resigned_alone) {
        if had_resigned_alone && !had_ended {
            let notice = "The game had already ended, so your resignation does not count";
            referee.news.push_back(Event::Notice(notice.to_owned()));
        }
        referee.news.push_back(Event::Ended(ending));
    }
    referee.follow_up(now);
    referee.save(now);
    Ok(())
}

/// Who began the game as X.
fn first_seat(setup: &Setup) -> &Seat {
    setup.seat(setup.moved(Mark::X))
}

/// Whether all that `game` has this side do, beyond its first `shared` moves, was asked for here.
fn is_own_doing(
    referee: &Referee,
    setup: &Setup,
    game: &Game,
    shared: usize,
    had_ended: bool,
) -> bool {
    let own = setup.own_mark().unwrap_or(Mark::O);
    let mover = |ply| setup.swap2.map_or(Mark::at_ply(ply), |swap2| swap2.mover(ply));
    let asked = |act| referee.link().is_some_and(|link| link.is_wanted(act));
    let mut moves = game.moves().into_iter().enumerate().skip(shared);
    let draw = Act::Offer(Proposal::Draw);
    moves.all(|(ply, cell)| mover(ply) != own || asked(Act::Move(cell)))
        && game.ending().filter(|_| !had_ended).is_none_or(
            |Ending { outcome, cause }| match cause {
                Cause::Resignation | Cause::Forfeit => {
                    outcome == Outcome::Win(own) || asked(Act::Resign)
                }
                Cause::Agreement => {
                    // A resignation that was made alone has swept away any offer before it.
                    asked(Act::Accept)
                        || asked(Act::Resign)
                        || asked(draw)
                        || referee.offer == Some((own, Proposal::Draw))
                }
                Cause::Time => referee.clock.is_some(),
                Cause::Line | Cause::Full | Cause::Dead => true,
            },
        )
}

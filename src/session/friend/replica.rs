//! The host's game, as a guest reads it and compares it with its own replica.

use super::message::{GameMessage, Peer, from_millis};
use crate::{
    game::{Board, Cause, Ending, Game, Mark, Node, Outcome},
    session::{
        Act, Offer, Proposal, Referee,
        referee::{Score, Snapshot},
    },
    setup::{Opening, Seat, Setup},
};

/// The host's game, and how it differs from the replica.
pub struct Update {
    pub snapshot: Snapshot,
    /// If this is false, the host has gone on to another game.
    pub is_same_game: bool,
    /// Whether a choice has been made in the opening.
    pub has_new_choice: bool,
    /// How many of the first moves are the same in both.
    pub shared_moves: usize,
    /// Whether the replica has moves that the host does not.
    pub has_lost_moves: bool,
    /// Whether the replica has the same ending as the host, or like the host has none.
    pub has_same_ending: bool,
}

impl Update {
    /// Reads the host's `message`, or says why it holds no legal game.
    pub fn read(message: GameMessage, replica: &Referee) -> Result<Update, String> {
        let host = if message.x == Peer::Host { Mark::X } else { Mark::O };
        let setup = read_setup(&message, host)?;
        let earlier = Score { wins: message.wins, draws: message.draws };
        let old = replica.record();
        let is_same_game = old.started.is_some()
            && replica.earlier_score().games() == earlier.games()
            && old.setup.board == setup.board
            && first_player(&old.setup) == first_player(&setup);

        let known = if is_same_game { old.game.clone() } else { Game::new(setup.board) };
        let known_moves = known.moves();
        let game = read_game(&message, host, known)?;
        let shared_moves =
            game.moves().iter().zip(&known_moves).take_while(|(new, old)| new == old).count();
        Ok(Update {
            is_same_game,
            has_new_choice: is_same_game && old.setup.opening != setup.opening,
            shared_moves,
            has_lost_moves: shared_moves < known_moves.len(),
            has_same_ending: is_same_game && old.game.ending() == game.ending(),
            snapshot: Snapshot {
                started: message.started,
                setup,
                game,
                assisted: message.assisted,
                earlier,
                time_left: message.time_left_ms.map(|both| both.map(from_millis)),
                offer: message
                    .offer
                    .map(|(peer, proposal)| Offer { by: peer.mark(host), proposal }),
            },
        })
    }

    /// Whether everything new that the host's game has the guest do is among the acts that
    /// the guest has `requested`.
    pub fn is_honest(&self, replica: &Referee, requested: &[Act]) -> bool {
        let Snapshot { setup, game, .. } = &self.snapshot;
        let guest = if setup.seat(Mark::X).is_here() { Mark::X } else { Mark::O };

        let was_guests_choice = self.has_new_choice && !replica.choices().is_empty();
        if was_guests_choice && !requested.iter().any(|act| matches!(act, Act::Choose(_))) {
            return false;
        }
        for (ply, cell) in game.moves().into_iter().enumerate().skip(self.shared_moves) {
            if setup.opening.mover(ply) == guest && !requested.contains(&Act::Move(cell)) {
                return false;
            }
        }
        match game.ending() {
            Some(ending) if !self.has_same_ending => has_consent(ending, guest, replica, requested),
            _ => true,
        }
    }
}

/// Whether `ending` could have come about with no more than the guest has done.
fn has_consent(ending: Ending, guest: Mark, replica: &Referee, requested: &[Act]) -> bool {
    match ending.cause {
        Cause::Resignation | Cause::Forfeit | Cause::Unstated => {
            ending.outcome == Outcome::Win(guest) || requested.contains(&Act::Resign)
        }
        // A resignation that was made without the host has swept away any offer before it.
        Cause::Agreement => {
            let acts = [Act::Accept, Act::Offer(Proposal::Draw), Act::Resign];
            acts.iter().any(|act| requested.contains(act))
                || replica.offer() == Some(Offer { by: guest, proposal: Proposal::Draw })
        }
        Cause::Time => replica.clock().is_some(),
        Cause::Line | Cause::Full | Cause::Dead | Cause::Forbidden => true,
    }
}

fn read_setup(message: &GameMessage, host: Mark) -> Result<Setup, String> {
    let board: Board =
        message.board.parse().map_err(|_| "the host's board is unknown here: upgrade inarow")?;
    let [x, o] = Mark::BOTH.map(|mark| if mark == host { Seat::Friend } else { Seat::Human });
    Ok(Setup {
        names: message.names.clone(),
        clock: message.clock.parse()?,
        opening: Opening::from_stored(message.swap2),
        ..Setup::new(board, x, o)
    })
}

/// The host's moves and ending, laid over the `game` that is known here. Moves that the host
/// no longer has stay in it, as a variation.
fn read_game(message: &GameMessage, host: Mark, mut game: Game) -> Result<Game, String> {
    game.reopen();
    game.go_to(Node::START);
    game.explore_named(message.moves.iter().map(String::as_str))
        .map_err(|why| format!("an illegal game was sent: {why}"))?;
    game.promote();
    if let Some((cause, winner)) = message.ending {
        let outcome = winner.map_or(Outcome::Draw, |peer| Outcome::Win(peer.mark(host)));
        game.declare(Ending { cause, outcome })?;
    }
    Ok(game)
}

/// Who began the game as X.
fn first_player(setup: &Setup) -> &Seat {
    setup.seat(setup.opening.present_seat(Mark::X))
}

//! The ways in which a game comes to be played.

use jiff::Timestamp;

use crate::{
    engine::Level,
    game::{Board, Game, Mark},
    net::{Address, Code, Invitation},
    setup::{Name, Seat, Setup},
    store::{Contact, Record, Saved, Store},
};

/// A game that a guest has been in before is looked for among this many.
const RECENT_GAMES: usize = 50;

pub enum GameStart {
    New(Record),
    Resume(Saved),
    /// A guest's new invitation and name, for a game that they have been in.
    Rejoin(Saved, Invitation, Name),
}

/// A game that goes on from the cursor of `game`. A head start is assistance.
pub(super) fn fresh(setup: Setup, game: Game, seed: u64) -> Record {
    Record {
        seed: Some(seed),
        started: Some(Timestamp::now()),
        assisted: game.position().ply() > 0,
        ..Record::new(setup, game)
    }
}

impl GameStart {
    pub fn new(setup: Setup, game: Game, seed: u64) -> GameStart {
        GameStart::New(fresh(setup, game, seed))
    }

    /// A person has the next move of `game`, against the computer of `setup` or else `master`.
    pub fn play_on(setup: &Setup, game: &Game, seed: u64) -> GameStart {
        let computer = Seat::Computer(setup.level().unwrap_or(Level::Master.into()));
        let as_x = Setup::new(game.board(), Seat::Human, computer);
        let setup = if game.position().side() == Mark::X { as_x } else { as_x.swapped() };
        let game = Game::starting_at(game.start().clone()).after(&game.moves());
        GameStart::New(Record { assisted: true, ..fresh(setup, game, seed) })
    }

    /// One seat of `setup` is [`Seat::Friend`].
    pub fn host(setup: Setup, address: Address) -> GameStart {
        let (contact, game) = (
            Contact::new(true, Invitation { address, code: Code::random() }),
            Game::new(setup.board),
        );
        GameStart::New(Record { contact: Some(contact), ..fresh(setup, game, rand::random()) })
    }

    /// The host will say what the game is. If this side has been in it, that is `saved`.
    pub fn join(invitation: Invitation, name: Name, saved: Option<Saved>) -> GameStart {
        if let Some(saved) = saved {
            return GameStart::Rejoin(saved, invitation, name);
        }
        let setup = Setup {
            names: [Name::default(), name],
            ..Setup::new(Board::FIVE, Seat::Friend, Seat::Human)
        };
        GameStart::New(Record {
            contact: Some(Contact::new(false, invitation)),
            ..Record::new(setup, Game::new(Board::FIVE))
        })
    }

    /// The last game that this side played as the guest of `code`. This reads the disk.
    pub fn joined_before(store: &Store, code: Code) -> Option<Saved> {
        let is_it = |contact: &Contact| !contact.hosts && contact.invitation.code == code;
        store
            .games()
            .newest_first()
            .take(RECENT_GAMES)
            .flatten()
            .find(|saved| saved.record.contact.as_ref().is_some_and(is_it))
    }
}

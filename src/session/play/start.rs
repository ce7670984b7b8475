//! The ways in which a game comes to be played.

use crate::{
    engine::Level,
    game::{Board, Game, Mark},
    net::{Address, Invitation, InviteCode},
    session::referee::new_record,
    setup::{Name, Seat, Setup},
    store::{Contact, Record, Saved, Store},
};

/// A game that a guest has been in before is looked for among this many.
const RECENT_GAMES: usize = 50;

pub enum GameStart {
    New(Record),
    Resume(Saved),
    /// A game that this guest has been in, with their new invitation and name.
    Rejoin(Saved, Invitation, Name),
}

impl GameStart {
    /// A game that goes on from the cursor of `game`.
    pub fn new(setup: Setup, game: Game, seed: u64) -> GameStart {
        GameStart::New(new_record(setup, game, seed))
    }

    /// A person has the next move of `game`, against the computer of `setup` or else `master`.
    pub fn play_on(setup: &Setup, game: &Game, seed: u64) -> GameStart {
        let computer = Seat::Computer(setup.skill().unwrap_or(Level::Master.into()));
        let as_x = Setup::new(game.board(), Seat::Human, computer);
        let setup = if game.position().side() == Mark::X { as_x } else { as_x.swapped() };
        let game = Game::starting_at(game.start().clone()).after(&game.moves());
        GameStart::New(Record { assisted: true, ..new_record(setup, game, seed) })
    }

    /// A game to invite a friend to. One seat of `setup` must be [`Seat::Friend`].
    pub fn host(setup: Setup, address: Address) -> GameStart {
        let contact = Contact::host(Invitation { address, code: InviteCode::random() });
        let game = Game::new(setup.board);
        GameStart::New(Record { contact: Some(contact), ..new_record(setup, game, rand::random()) })
    }

    /// A game as a guest, which is `saved` if this side has been in it before. If not, the
    /// record is a placeholder until the host says what the game is.
    pub fn join(invitation: Invitation, name: Name, saved: Option<Saved>) -> GameStart {
        if let Some(saved) = saved {
            return GameStart::Rejoin(saved, invitation, name);
        }
        let setup = Setup {
            names: [Name::default(), name],
            ..Setup::new(Board::FIVE, Seat::Friend, Seat::Human)
        };
        GameStart::New(Record {
            contact: Some(Contact::guest(invitation)),
            ..Record::new(setup, Game::new(Board::FIVE))
        })
    }

    /// The last game that this side played as the guest of `code`. This reads the disk.
    pub fn joined_before(store: &Store, code: InviteCode) -> Option<Saved> {
        let has_code = |contact: &Contact| !contact.hosts && contact.invitation.code == code;
        let mut recent = store.games().newest_first().take(RECENT_GAMES).flatten();
        recent.find(|saved| saved.record.contact.as_ref().is_some_and(has_code))
    }

    /// The record to play from, and the file that the game has already.
    pub(super) fn into_record(self) -> (Record, Option<Saved>) {
        match self {
            GameStart::New(record) => (record, None),
            GameStart::Resume(saved) => (saved.record.clone(), Some(saved)),
            GameStart::Rejoin(saved, invitation, name) => {
                let mut record = saved.record.clone();
                if let Some(contact) = &mut record.contact {
                    contact.invitation = invitation;
                }
                let guest = record.setup.own_mark().unwrap_or(Mark::O);
                record.setup.names[guest.index()] = name;
                (record, Some(saved))
            }
        }
    }
}

//! What the referee holds, and what can be asked of it. `ruling.rs` has what acts do to it.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use jiff::Timestamp;

use super::{
    clock::{Clock, ClockTurn},
    score::Score,
};
use crate::{
    game::{Board, Game, Mark, Position},
    session::{Event, Offer, Proposal},
    setup::{Choice, Name, OpeningTurn, Seat, Setup},
    store::{Contact, Record},
};

/// One game, and the score of the games that led up to it.
pub struct Referee {
    pub(super) record: Record,
    pub(super) clock: Option<Clock>,
    pub(super) offer: Option<Offer>,
    /// The score of the games before this one.
    pub(super) earlier: Score,
    /// In the second of a pair of games of most lines, each player's lines in the first.
    pub(super) first_leg: Option<[usize; 2]>,
    pub(super) changes: Changes,
    events: VecDeque<Event>,
}

/// What has happened since the referee's owner last asked, and calls for work outside it.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// Another game has begun, which needs a file and players of its own.
    pub is_new_game: bool,
    /// The record has changed, and needs saving.
    pub is_unsaved: bool,
}

/// A whole game as another referee has it.
pub struct Snapshot {
    pub started: Timestamp,
    pub setup: Setup,
    pub game: Game,
    pub assisted: bool,
    pub earlier: Score,
    pub time_left: Option<[Duration; 2]>,
    pub offer: Option<Offer>,
}

/// The record of a game that begins now, from the cursor of `game`. A head start is assistance.
pub fn new_record(setup: Setup, game: Game, seed: u64) -> Record {
    Record {
        seed: Some(seed),
        started: Some(Timestamp::now()),
        assisted: game.position().ply() > 0,
        ..Record::new(setup, game)
    }
}

/// Questions about the game.
impl Referee {
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub fn board(&self) -> Board {
        self.record.setup.board
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn is_over(&self) -> bool {
        self.game().ending().is_some()
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// The time that each side is known to have left, in a timed game.
    pub fn time_left(&self, now: Instant) -> Option<[Duration; 2]> {
        self.clock.map(|clock| clock.known_times(now))
    }

    /// The side whose flag falls next on this machine, and when.
    pub fn flag_deadline(&self) -> Option<(Mark, Instant)> {
        self.clock?.flag()
    }

    /// The side that has run out of time, if one has and the game has yet to end for it.
    pub fn fallen_flag(&self, now: Instant) -> Option<Mark> {
        let (side, falls) = self.flag_deadline()?;
        (now >= falls).then_some(side)
    }

    pub fn offer(&self) -> Option<Offer> {
        self.offer
    }

    /// What the opening waits for, while it is under way.
    pub fn opening_turn(&self) -> Option<OpeningTurn> {
        if self.is_over() { None } else { self.setup().opening.turn(self.position().ply()) }
    }

    /// The seat that the game waits for, or would wait for if it went on.
    pub fn side_to_act(&self) -> Mark {
        self.opening_turn().map_or(self.position().side(), OpeningTurn::seat)
    }

    pub fn is_turn_of(&self, seat: Mark) -> bool {
        !self.is_over() && self.side_to_act() == seat
    }

    /// Whether the player of `mark` is a person at this keyboard.
    pub fn is_here(&self, mark: Mark) -> bool {
        self.setup().seat(mark).is_here()
    }

    /// Whether the game waits for a person at this keyboard to move or to choose.
    pub fn is_your_turn(&self) -> bool {
        !self.is_over() && self.is_here(self.side_to_act())
    }

    /// The proposal that a person at this keyboard has to answer.
    pub fn proposal_to_answer(&self) -> Option<Proposal> {
        let offer = self.offer?;
        self.is_here(!offer.by).then_some(offer.proposal)
    }

    /// What a person at this keyboard may choose from now, if anything.
    pub fn choices(&self) -> &'static [Choice] {
        if self.is_your_turn() { self.setup().opening.choices(self.position().ply()) } else { &[] }
    }

    /// Whether the game may be ended as a draw, because no line can be completed.
    pub fn can_claim_draw(&self) -> bool {
        !self.is_over() && self.position().is_dead()
    }

    /// The score of the games before this one.
    pub fn earlier_score(&self) -> Score {
        self.earlier
    }

    /// The score with this game counted, if it is over.
    pub fn score(&self) -> Score {
        self.earlier.counting(self.game().outcome())
    }

    /// Each side's lines, once a game of most lines has been played out.
    pub fn final_lines(&self) -> Option<[usize; 2]> {
        self.position().outcome().and(self.position().score())
    }

    /// Each player's lines in the first game of a pair, if this game is the second. Games of
    /// most lines come in pairs, since moving first is an edge.
    pub fn first_leg(&self) -> Option<[usize; 2]> {
        self.first_leg
    }
}

/// Upkeep by `GameSession`, its rating and its `Link`. A `Player` is given only a `View`.
impl Referee {
    /// A referee for `record`, with the clock stopped.
    pub(in crate::session) fn new(record: Record) -> Referee {
        let earlier = match &record.contact {
            Some(contact) => Score { wins: contact.wins, draws: contact.draws },
            None => Score::default(),
        };
        Referee {
            clock: Clock::new(record.setup.clock, record.time_left),
            record,
            offer: None,
            earlier,
            first_leg: None,
            changes: Changes::default(),
            events: VecDeque::new(),
        }
    }

    /// Queues an event to be shown.
    pub(in crate::session) fn announce(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub(in crate::session) fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub(in crate::session) fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub(in crate::session) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// The record, brought up to date with the clock and with how to reach any friend.
    pub(in crate::session) fn record_to_save(
        &mut self,
        contact: Option<Contact>,
        now: Instant,
    ) -> &Record {
        self.record.time_left = self.time_left(now);
        if contact.is_some() {
            self.record.contact = contact;
        }
        &self.record
    }

    /// Notes that a player has had help with a game that is not over.
    pub(in crate::session) fn note_assistance(&mut self) {
        if !self.is_over() && !self.record.assisted {
            self.record.assisted = true;
            self.changes.is_unsaved |= !self.game().is_blank();
        }
    }

    pub(in crate::session) fn set_seat(&mut self, mark: Mark, seat: Seat) {
        self.record.setup.seats[mark.index()] = seat;
    }

    pub(in crate::session) fn set_name(&mut self, mark: Mark, name: Name) {
        self.record.setup.names[mark.index()] = name;
    }

    /// Runs the time of `turn`, or stops the clock.
    pub(in crate::session) fn run_clock(&mut self, turn: Option<ClockTurn>, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.switch_to(turn, now);
        }
    }

    /// Takes another machine's word for the time that `mark` has left.
    pub(in crate::session) fn set_time(&mut self, mark: Mark, left: Duration, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.set(mark, left, now);
        }
    }

    /// Charges nobody for the time between `from` and `to`.
    pub(in crate::session) fn forgive_time(&mut self, from: Instant, to: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.forgive(from, to);
        }
    }

    /// Makes this referee a replica of the one that gave `snapshot`, with the clock stopped.
    /// Unless that `is_same_game` as the one here, another game begins.
    pub(in crate::session) fn restore(&mut self, snapshot: Snapshot, is_same_game: bool) {
        let Snapshot { started, setup, game, assisted, earlier, time_left, offer } = snapshot;
        if is_same_game {
            self.record.setup = setup;
            self.record.game = game;
        } else {
            self.begin(Record { started: Some(started), ..Record::new(setup, game) });
        }
        self.record.assisted |= assisted;
        self.earlier = earlier;
        self.clock = Clock::new(self.setup().clock, time_left);
        self.offer = offer;
        self.changes.is_unsaved = true;
    }

    /// Turns to another game, in which the players have changed seats.
    pub(super) fn begin(&mut self, record: Record) {
        self.first_leg = match (self.first_leg, self.final_lines()) {
            (None, Some([x, o])) => Some([o, x]),
            _ => None,
        };
        self.clock = Clock::new(record.setup.clock, None);
        self.offer = None;
        self.record = record;
        self.changes.is_new_game = true;
    }
}

//! Drives one game, and the rematches after it: passes acts to the referee, runs the clock,
//! polls the players and the friend, and saves every change.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{
    answer_guard::AnswerGuard,
    coach::{GameCoach, is_coached_turn},
    rating::GameRating,
    start::GameStart,
};
use crate::{
    game::{Mark, Notation},
    progress::{Activity, Challenge, is_rating_at_stake},
    session::{
        Act, Event, Link, Proposal, Referee, Services, act::Refusal, players::SeatedPlayer,
        referee::ClockTurn,
    },
    store::{SaveState, Saver},
    tasks::Inbox,
};

/// While a clock runs, the session asks to be polled at least this often.
const POLL_EVERY: Duration = Duration::from_millis(500);
/// A longer gap between polls means that the program was stopped, or the machine asleep.
const STALL: Duration = Duration::from_millis(1500);
/// A running clock is saved this often, so that killing the program wins back no more time.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A front end hands in what its people do, with [`act`](GameSession::act), shows the events
/// from [`poll`](GameSession::poll), and reads the game from the [`Referee`].
pub struct GameSession {
    referee: Referee,
    pub(super) players: Vec<SeatedPlayer>,
    link: Option<Link>,
    rating: Option<GameRating>,
    /// `None` while the coach is off.
    coach: Option<GameCoach>,
    /// `None` if no person plays, since such a game is not kept.
    saver: Option<Saver>,
    answer_guard: AnswerGuard,
    /// While this is false, the clock stands still and no player thinks.
    is_running: bool,
    /// Whether the game was waiting for the computer or a friend when it was last polled.
    was_others_turn: bool,
    /// See [`take_call`](GameSession::take_call).
    has_call: bool,
    last_polled: Option<Instant>,
    last_saved: Option<Instant>,
    pub(super) services: Services,
}

/// What ended a [`wait`](GameSession::wait).
pub enum Wakeup<I> {
    Event(Event),
    Input(I),
    /// A task has reported, or a deadline has come.
    Other,
}

impl GameSession {
    /// The game stands still until it is [`run`](GameSession::run).
    pub fn new(start: GameStart, services: &Services) -> GameSession {
        let is_resumed = matches!(start, GameStart::Resume(_));
        let (record, saved) = start.into_record();
        let has_people = !record.setup.people().is_empty();
        let referee = Referee::new(record);
        GameSession {
            players: SeatedPlayer::all(referee.setup(), services),
            link: Link::open(&referee, is_resumed, services),
            rating: GameRating::load(referee.record(), is_resumed, services),
            coach: None,
            saver: has_people
                .then(|| Saver::new(&services.store.games(), saved, &services.workers)),
            answer_guard: AnswerGuard::default(),
            is_running: false,
            was_others_turn: false,
            has_call: false,
            last_polled: None,
            last_saved: None,
            services: services.clone(),
            referee,
        }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The link to a friend, if the game is with one.
    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    /// The game's file, once it has one.
    pub fn path(&self) -> Option<PathBuf> {
        self.saver.as_ref()?.path()
    }

    pub fn has_save_failed(&self) -> bool {
        self.saver.as_ref().is_some_and(|saver| matches!(saver.state(), SaveState::Failed(_)))
    }

    /// Whether something done here is still on its way to a friend.
    pub fn is_sending(&self) -> bool {
        self.link.as_ref().is_some_and(Link::is_sending)
    }

    /// Whether the game is over here, and a friend may not know.
    pub fn is_end_undelivered(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.is_end_undelivered(&self.referee))
    }

    /// Whether a front end should hold on to this session when the player leaves it, since the
    /// game's file does not keep the score of earlier games. A friend's link must be closed.
    pub fn is_worth_parking(&self) -> bool {
        let referee = &self.referee;
        let has_progress = referee.can_undo() || referee.can_redo() || referee.score().games() > 0;
        has_progress && !referee.is_over() && self.link.is_none()
    }

    /// Whether the game waits for nobody but a person at this keyboard.
    pub fn awaits_you(&self) -> bool {
        let referee = &self.referee;
        let coach = self.coach.as_ref();
        if referee.has_events()
            || self.is_sending()
            || coach.is_some_and(|coach| coach.is_about_to_speak(referee))
        {
            return false;
        }
        if coach.is_some_and(GameCoach::holds_the_game) {
            return true;
        }
        let awaits_answer = referee.offer().is_some_and(|offer| !referee.is_here(!offer.by));
        if self.link.is_none() {
            return referee.is_your_turn() && !awaits_answer;
        }
        let may_ask_for_rematch = referee.is_over() && !awaits_answer;
        referee.is_your_turn() || referee.proposal_to_answer().is_some() || may_ask_for_rematch
    }

    /// What a finished game did to the rating, and maybe what to try next.
    pub fn rating_news(&self) -> Vec<String> {
        match &self.rating {
            Some(rating) => rating.news(self.referee.record()),
            None => Vec::new(),
        }
    }

    /// The journey's next step, if this game has just done a step of it.
    pub fn next_step(&self) -> Option<Activity> {
        self.rating.as_ref()?.journey_step(self.referee.record())?.1
    }

    /// The steps of the journey that this game is an attempt at.
    pub fn challenges(&self) -> Vec<Challenge> {
        let rating = self.rating.as_ref();
        rating.map(|rating| rating.challenges(self.referee.record())).unwrap_or_default()
    }

    /// Waits at most `patience` for the rating, which gives an even rival its step.
    pub fn await_rating(&mut self, patience: Duration) {
        if let Some(rating) = &mut self.rating {
            rating.poll(&mut self.referee, patience);
        }
    }

    /// Carries out what a person at this keyboard asks for.
    pub fn act(&mut self, act: Act, now: Instant) -> Result<(), Refusal> {
        self.keep_time(now);
        let by = self.actor(act).ok_or(Refusal::Spectator)?;
        // A friend has to be asked for a take-back.
        let is_take_back = act == Act::Undo && self.link.is_some();
        let coached = is_coached_turn(&self.referee).then(|| self.referee.position().clone());
        self.submit(by, if is_take_back { Act::Offer(Proposal::TakeBack) } else { act }, now)?;
        if let Some(coach) = &mut self.coach {
            coach.let_go();
            if let (Act::Move(cell), Some(position)) = (act, coached)
                && !self.referee.is_over()
            {
                coach.scrutinise(position, cell);
            }
            self.follow_changes(now);
        }
        self.answer_guard.forget();
        self.was_others_turn = self.is_others_turn();
        Ok(())
    }

    /// Refuses a yes or a no that is typed just after a friend has changed the question. A front
    /// end calls this for a person's answers, and not for piped input.
    pub fn check_answer(&self, now: Instant) -> Result<(), Refusal> {
        if self.answer_guard.is_guarding(now) { Err(Refusal::NewQuestion) } else { Ok(()) }
    }

    /// There is no advice on a game with a friend until it is over.
    pub fn allows_advice(&self) -> bool {
        self.link.is_none() || self.referee.is_over()
    }

    /// Whether an undo or advice would make this game an unrated one. A front end asks a person
    /// before it does either.
    pub fn is_rating_at_stake(&self) -> bool {
        is_rating_at_stake(self.referee.record())
    }

    /// A front end must call this before it shows a hint, the coach or a review. Advice makes
    /// a game that is not over an assisted one.
    pub fn begin_advice(&mut self, now: Instant) -> Result<(), Refusal> {
        if !self.allows_advice() {
            return Err(Refusal::NoCoach);
        }
        self.referee.note_assistance();
        self.follow_changes(now);
        Ok(())
    }

    /// The coach, if it is on.
    pub fn coach(&self) -> Option<&GameCoach> {
        self.coach.as_ref()
    }

    /// Turns the coach on, to speak in `notation`. Every game that it sees is an assisted one.
    pub fn start_coach(&mut self, notation: Notation) -> Result<(), Refusal> {
        if self.link.is_some() {
            return Err(Refusal::NoCoach);
        }
        match &mut self.coach {
            Some(coach) => coach.notation = notation,
            None => self.coach = Some(GameCoach::new(notation, &self.services.workers)),
        }
        Ok(())
    }

    /// Whether the setting that starts each game with the coach applies to this one. A game that was
    /// begun as a rated one does not lose its rating by being continued.
    pub fn may_start_with_coach(&self) -> bool {
        let is_under_way = self.is_rating_at_stake() && self.referee.can_undo();
        self.link.is_none() && self.saver.is_some() && !is_under_way
    }

    pub fn stop_coach(&mut self) {
        self.coach = None;
    }

    /// Lets a move stand that the coach has objected to.
    pub fn play_on(&mut self) {
        if let Some(coach) = &mut self.coach {
            coach.play_on();
        }
    }

    /// Starts the clock and the players.
    pub fn run(&mut self, now: Instant) {
        self.keep_time(now);
        self.is_running = true;
        self.follow_changes(now);
    }

    /// Stops the clock and the players, while the game is out of sight. What is queued for a
    /// friend is sent, and nothing more is received until the next [`poll`](GameSession::poll).
    pub fn pause(&mut self, now: Instant) {
        self.keep_time(now);
        let was_timed = self.referee.flag_deadline().is_some();
        self.is_running = false;
        self.follow_changes(now);
        self.poll_others(now);
        if was_timed && self.referee.record().has_begun() {
            self.save(now);
        }
    }

    /// Does whatever is due, and returns the next event to show. It never waits. Players and
    /// friends do nothing new until every event has been taken, so the game is as the events left it.
    pub fn poll(&mut self, now: Instant) -> Option<Event> {
        self.keep_time(now);
        self.was_others_turn |= self.is_others_turn();
        self.poll_coach(now);
        self.poll_others(now);
        self.answer_guard.follow(self.friends_question(), now);
        let event = self
            .referee
            .next_event()
            .or_else(|| self.coach.as_mut()?.next_words().map(Event::Coach));
        self.follow_turn(event.as_ref());
        event
    }

    /// Whether the computer or a friend has done something that the person here should look at:
    /// ended its turn, or made an offer. Asking clears the answer, so that a bell rings once.
    pub fn take_call(&mut self) -> bool {
        std::mem::take(&mut self.has_call)
    }

    /// Sets the least time that the computer takes over its next moves.
    pub fn set_pause(&mut self, pause: Duration) {
        self.services.pause = pause;
    }

    /// When to [`poll`](GameSession::poll) again, if nothing wakes the loop first.
    pub fn deadline(&self) -> Option<Instant> {
        self.players.iter().filter_map(SeatedPlayer::deadline).chain(self.clock_deadline()).min()
    }

    /// Polls, and then sleeps until something happens in the game or in `inbox`, or at most
    /// `until`. The session's workers must be those of `inbox`.
    pub fn wait<I: Send + 'static>(
        &mut self,
        inbox: &Inbox<I>,
        until: Option<Instant>,
    ) -> Wakeup<I> {
        let awaited_you = self.awaits_you();
        if let Some(event) = self.poll(Instant::now()) {
            return Wakeup::Event(event);
        }
        // The turn can come to a person without an event, as when the coach has nothing to say.
        if self.awaits_you() && !awaited_you {
            return Wakeup::Other;
        }
        let deadline = [self.deadline(), until].into_iter().flatten().min();
        inbox.wait(deadline).map_or(Wakeup::Other, Wakeup::Input)
    }

    /// The seat for which a person at this keyboard does `act`. If two people share the
    /// keyboard, the one to move acts, and the one who was made an offer answers it.
    fn actor(&self, act: Act) -> Option<Mark> {
        let expected = match (act, self.referee.offer()) {
            (Act::Accept | Act::Decline, Some(offer)) => !offer.by,
            _ => self.referee.side_to_act(),
        };
        let person = [expected, !expected].into_iter().find(|&mark| self.referee.is_here(mark));
        match act {
            // Someone who only watches two programs may still do these.
            Act::ClaimDraw | Act::Offer(Proposal::Rematch) => person.or(Some(expected)),
            _ => person,
        }
    }

    /// Every act from this machine reaches the referee this way.
    fn submit(&mut self, by: Mark, act: Act, now: Instant) -> Result<(), Refusal> {
        match &mut self.link {
            Some(link) => link.submit(by, act, &mut self.referee, now)?,
            None => self.referee.apply(by, act, now)?,
        }
        self.follow_changes(now);
        Ok(())
    }

    /// The yes-or-no question that stands in a game with a friend. A finished game asks
    /// whether to play again.
    fn friends_question(&self) -> Option<Proposal> {
        self.link.as_ref()?;
        self.referee.proposal_to_answer().or(self.referee.is_over().then_some(Proposal::Rematch))
    }

    /// Whether the one person at this keyboard waits for the other side to act.
    fn is_others_turn(&self) -> bool {
        let referee = &self.referee;
        referee.setup().own_mark().is_some() && !referee.is_over() && !referee.is_your_turn()
    }

    fn follow_turn(&mut self, event: Option<&Event>) {
        let is_others_turn = self.is_others_turn();
        let is_offer =
            matches!(event, Some(Event::Offered(offer)) if !self.referee.is_here(offer.by));
        self.has_call |= is_offer || (self.was_others_turn && !is_others_turn);
        self.was_others_turn = is_others_turn;
    }

    fn poll_coach(&mut self, now: Instant) {
        if let Some(coach) = &mut self.coach {
            coach.poll(&self.referee);
            self.referee.note_assistance();
        }
        self.follow_changes(now);
    }

    /// Whether the clock runs and the players may think.
    fn is_under_way(&self) -> bool {
        self.is_running && !self.coach.as_ref().is_some_and(GameCoach::holds_the_game)
    }

    fn poll_others(&mut self, now: Instant) {
        self.await_rating(Duration::ZERO);
        for index in 0..self.players.len() {
            self.poll_player(index, now);
        }
        self.poll_link(now);
    }

    fn poll_player(&mut self, index: usize, now: Instant) {
        if !self.is_under_way() {
            return self.players[index].stop();
        }
        let player = &mut self.players[index];
        let Some(answer) = player.poll(&self.referee, &self.services, now) else { return };
        let side = player.side(self.referee.setup());
        let ruling = answer
            .and_then(|act| self.submit(side, act, now).map_err(|why| why.to_string().into()));
        if let Err(forfeit) = ruling {
            self.referee.forfeit(side, forfeit);
            self.follow_changes(now);
        }
    }

    /// Takes the network's news until there is none, or there is an event to show.
    fn poll_link(&mut self, now: Instant) {
        while let Some(link) = &mut self.link {
            link.send_due(&mut self.referee, now);
            let had_news = !self.referee.has_events() && link.receive(&mut self.referee, now);
            self.follow_changes(now);
            if !had_news {
                return;
            }
        }
    }

    /// Brings the players, the clock and the file into line with the referee and the link.
    fn follow_changes(&mut self, now: Instant) {
        let changes = self.referee.take_changes();
        if changes.is_new_game {
            self.prepare_new_game();
        }
        self.referee.run_clock(self.clock_turn(), now);
        // A game with a friend is saved even before its first move, since it holds the score.
        let link_is_unsaved = match &mut self.link {
            Some(link) => link.take_unsaved() || changes.is_new_game,
            None => false,
        };
        if changes.is_unsaved || link_is_unsaved {
            self.save(now);
        }
    }

    fn prepare_new_game(&mut self) {
        let services = &self.services;
        if let Some(rating) = &self.rating {
            rating.restore_even_rival(&mut self.referee);
        }
        self.players = SeatedPlayer::all(self.referee.setup(), services);
        self.rating = GameRating::load(self.referee.record(), false, services);
        if let Some(coach) = &mut self.coach {
            *coach = GameCoach::new(coach.notation, &services.workers);
        }
        if self.saver.is_some() {
            self.saver = Some(Saver::new(&services.store.games(), None, &services.workers));
        }
    }

    /// Whose time should be running. A player is charged only for time in which they could act.
    fn clock_turn(&self) -> Option<ClockTurn> {
        if !self.is_under_way() || self.referee.is_over() {
            return None;
        }
        let side = self.referee.side_to_act();
        let Some(link) = &self.link else { return Some(ClockTurn { side, is_remote: false }) };
        let is_remote = !link.keeps_time_of(side, &self.referee);
        // A guest can do nothing while its last act is on the way to the host.
        let can_act = link.is_up() && (is_remote || !link.is_sending());
        can_act.then_some(ClockTurn { side, is_remote })
    }

    /// Brings the clock up to `now`. Every method that changes the game calls this first.
    pub(super) fn keep_time(&mut self, now: Instant) {
        let last_polled = self.last_polled.replace(now).unwrap_or(now);
        if self.referee.flag_deadline().is_none() {
            return;
        }
        if now > last_polled + STALL {
            self.referee.forgive_time(last_polled, now);
        }
        let is_save_due = self.last_saved.is_none_or(|saved| now >= saved + SAVE_EVERY);
        if let Some(late) = self.referee.fallen_flag(now) {
            // A clock runs only for the side to act, so its flag is never refused.
            let _ = self.submit(late, Act::Flag, now);
        } else if is_save_due && self.referee.record().has_begun() {
            self.save(now);
        }
    }

    /// When [`keep_time`](GameSession::keep_time) is next due.
    pub(super) fn clock_deadline(&self) -> Option<Instant> {
        let (_, falls) = self.referee.flag_deadline()?;
        Some(self.last_polled.map_or(falls, |polled| falls.min(polled + POLL_EVERY)))
    }

    /// Queues a save. A game with a friend who has yet to come is not kept.
    fn save(&mut self, now: Instant) {
        self.last_saved = Some(now);
        let contact = self.link.as_ref().map(|link| link.contact(&self.referee));
        let record = self.referee.record_to_save(contact, now);
        if let Some(saver) = &self.saver
            && self.link.as_ref().is_none_or(Link::has_met)
        {
            saver.save(record);
        }
    }
}

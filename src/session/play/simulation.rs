//! Host against guest on a test clock, through cuts, silences, stalls and restarts.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use tempfile::TempDir;

use crate::{
    game::{Cause, Mark},
    net::{
        Invitation,
        simulated::{Conditions, GUEST, HOST, Simulated},
    },
    session::{Act, Event, GameSession, GameStart, LinkState, Proposal, Services, act::Refusal},
    setup::{Opening, Seat, Setup, TimeControl},
    store::Record,
    tasks::Inbox,
    testing::{board, random_act, store_in},
};

const TICK: Duration = Duration::from_millis(50);
/// A stall of one's own that is shorter than this passes for thought.
const BRIEF: Duration = Duration::from_millis(1500);
/// The most time that a kill may give back.
const SAVE_GAP: Duration = Duration::from_millis(1100);

struct Simulation {
    network: Arc<Simulated>,
    invitation: Invitation,
    sides: [Machine; 2],
    now: Instant,
    /// Until when nothing that each side sends gets through.
    silent_until: [Instant; 2],
    control: TimeControl,
    /// By round and side: how long that side has seen its own turn, with a link to move on.
    thought: BTreeMap<(u32, usize), Duration>,
    /// By round: how much of the host's thought its kills and brief stalls may have hidden.
    forgiven: BTreeMap<u32, Duration>,
}

struct Machine {
    /// `None` while its program has ended.
    session: Option<GameSession>,
    /// Until when its program is stopped, or gone.
    away_until: Instant,
    services: Services,
    _home: TempDir,
}

impl Simulation {
    /// Two friends who have just met.
    fn new(setup: Setup) -> Simulation {
        let (network, now) = (Arc::new(Simulated::default()), Instant::now());
        let mut sides = [HOST, GUEST].map(|_| {
            let home = TempDir::new().unwrap();
            let services = Services::new(
                Inbox::<()>::new().workers(),
                &store_in(home.path()),
                &Default::default(),
            );
            Machine {
                session: None,
                away_until: now,
                services: Services { network: network.clone(), ..services },
                _home: home,
            }
        });
        let control = setup.clock;
        sides[HOST].start(GameStart::host(setup, "127.0.0.1:7373".parse().unwrap()), now);
        let mut simulation = Simulation {
            invitation: network.invitation(HOST).unwrap(),
            network,
            sides,
            now,
            silent_until: [now; 2],
            control,
            thought: BTreeMap::new(),
            forgiven: BTreeMap::new(),
        };
        simulation.pass(0.5);
        simulation
    }

    fn timed(clock: &str) -> Simulation {
        Simulation::new(Setup {
            clock: clock.parse().unwrap(),
            ..Setup::new(board("3x3"), Seat::Human, Seat::Friend)
        })
    }

    fn session(&mut self, side: usize) -> &mut GameSession {
        self.sides[side].session.as_mut().unwrap()
    }

    fn act(&mut self, side: usize, act: Act) -> &mut Simulation {
        let now = self.now;
        self.session(side).act(act, now).unwrap();
        self.poll(side);
        self
    }

    fn play(&mut self, side: usize, name: &str) -> &mut Simulation {
        self.act(side, Act::Move(board("3x3").parse_cell(name).unwrap()))
    }

    fn stall(&mut self, side: usize, seconds: f64) -> &mut Simulation {
        let length = Duration::from_secs_f64(seconds);
        self.sides[side].away_until = self.now + length;
        if let Some(round) = self.sides[side].thinks_in().filter(|_| length < BRIEF) {
            *self.thought.entry((round, side)).or_default() += length;
        }
        if side == HOST {
            self.forgive(BRIEF);
        }
        self
    }

    fn quit(&mut self, side: usize, seconds: f64) -> &mut Simulation {
        let now = self.now;
        self.session(side).pause(now);
        self.end(side, seconds)
    }

    fn kill(&mut self, side: usize, seconds: f64) -> &mut Simulation {
        if side == HOST {
            self.forgive(SAVE_GAP);
        }
        self.network.cut();
        self.end(side, seconds)
    }

    fn end(&mut self, side: usize, seconds: f64) -> &mut Simulation {
        self.sides[side].session = None;
        self.sides[side].away_until = self.now + Duration::from_secs_f64(seconds);
        self
    }

    fn forgive(&mut self, time: Duration) {
        let round = self.session(HOST).referee().earlier_score().games();
        *self.forgiven.entry(round).or_default() += time;
    }

    fn pass(&mut self, seconds: f64) -> &mut Simulation {
        (0..(seconds / TICK.as_secs_f64()).round() as u32).for_each(|_| self.tick());
        self
    }

    fn is_present(&self, side: usize) -> bool {
        self.sides[side].session.is_some() && self.now >= self.sides[side].away_until
    }

    fn tick(&mut self) {
        for side in [HOST, GUEST] {
            if let Some(round) = self.sides[side].thinks_in().filter(|_| self.is_present(side)) {
                *self.thought.entry((round, side)).or_default() += TICK;
            }
        }
        self.now += TICK;
        for side in [HOST, GUEST] {
            if self.sides[side].session.is_none() && self.now >= self.sides[side].away_until {
                self.restart(side);
            }
        }
        let runs = [HOST, GUEST].map(|side| self.is_present(side));
        self.network.step(
            self.now,
            Conditions { passes: self.silent_until.map(|until| self.now >= until), runs },
        );
        for side in [HOST, GUEST].into_iter().filter(|&side| runs[side]) {
            self.poll(side);
            self.check_clocks(side);
        }
    }

    /// The guest joins again, and the host goes on with its last game if that is on offer.
    fn restart(&mut self, side: usize) {
        let store = &self.sides[side].services.store;
        let start = if side == GUEST {
            let before = GameStart::joined_before(store, self.invitation.code);
            Some(GameStart::join(self.invitation.clone(), Default::default(), before))
        } else {
            store
                .games()
                .newest_first()
                .flatten()
                .next()
                .filter(|it| it.is_waiting(true))
                .map(GameStart::Resume)
        };
        match start {
            Some(start) => self.sides[side].start(start, self.now),
            None => self.sides[side].away_until = self.now + Duration::from_secs(3600),
        }
    }

    fn poll(&mut self, side: usize) {
        let now = self.now;
        while let Some(event) = self.session(side).poll(now) {
            let is_fault = matches!(event, Event::LinkFault(_) | Event::Link(LinkState::Failed(_)));
            assert!(!is_fault, "{event:?}");
        }
    }

    /// Nobody is charged more than they have thought, and the host not much less.
    fn check_clocks(&self, viewer: usize) {
        let session = self.sides[viewer].session.as_ref().unwrap();
        let (Some(clock), TimeControl::On { base, increment }) =
            (session.referee().clock(), self.control)
        else {
            return;
        };
        let round = session.referee().earlier_score().games();
        let own = session.referee().setup().own_mark().unwrap();
        for side in [HOST, GUEST] {
            let mark = if side == viewer { own } else { !own };
            let moves = (session.referee().game().length() + usize::from(mark == Mark::X)) / 2;
            let charged = (base + increment * moves as u32)
                .saturating_sub(clock.known_times(self.now)[mark.index()]);
            let thought = self.thought.get(&(round, side)).copied().unwrap_or_default();
            assert!(charged <= thought + 2 * TICK, "side {side} paid {charged:?} for {thought:?}");
            if side == HOST && viewer == HOST && increment.is_zero() {
                let forgiven = self.forgiven.get(&round).copied().unwrap_or_default();
                assert!(
                    thought <= charged + forgiven + 2 * TICK,
                    "the host paid {charged:?} for {thought:?}"
                );
            }
        }
    }

    /// Each saved game of a side, the first first.
    fn records(&self, side: usize) -> Vec<Record> {
        let mut records = Vec::from_iter(
            self.sides[side].services.store.games().newest_first().map(|it| it.unwrap().record),
        );
        records.reverse();
        records
    }

    fn assert_records_agree(&self) {
        let [host, guest] = [HOST, GUEST].map(|side| {
            let summary = |it: Record| {
                (
                    it.game.moves(),
                    it.game.ending(),
                    it.time_left,
                    it.setup.opening,
                    it.setup.seats[0].is_here() == (side == HOST),
                )
            };
            Vec::from_iter(self.records(side).into_iter().map(summary))
        });
        assert_eq!(host, guest);
    }

    fn ending(&self, side: usize) -> Option<String> {
        self.records(side).pop()?.game.ending().map(|ending| ending.to_string())
    }

    fn make_trouble(&mut self, rng: &mut ChaCha8Rng) {
        let (side, seconds) =
            (rng.random_range(0..2), *[0.3, 1.0, 3.0, 6.5, 13.0].choose(rng).unwrap());
        match rng.random_range(0..6) {
            0 => self.network.cut(),
            1 => self.silent_until[side] = self.now + Duration::from_secs_f64(seconds),
            2 => self.silent_until = [self.now + Duration::from_secs_f64(seconds); 2],
            _ if !self.is_present(side) => {}
            3 => _ = self.stall(side, seconds),
            4 => _ = self.kill(side, seconds),
            _ => _ = self.quit(side, seconds),
        }
    }

    /// Each person who is there does something about once in two seconds.
    fn let_people_act(&mut self, may_rematch: bool, rng: &mut ChaCha8Rng) {
        for side in [HOST, GUEST] {
            if self.is_present(side) && rng.random_range(0..40) == 0 {
                let (now, session) = (self.now, self.session(side));
                if session.link().is_some_and(|it| it.has_met())
                    && (may_rematch || session.referee().game().ending().is_none())
                {
                    let _ = session.act(random_act(session.referee(), rng), now);
                    self.poll(side);
                }
            }
        }
    }
}

impl Machine {
    fn start(&mut self, start: GameStart, now: Instant) {
        self.session.insert(GameSession::new(start, &self.services)).run(now);
    }

    /// The round, if the person here sees their own turn and could move.
    fn thinks_in(&self) -> Option<u32> {
        let session = self.session.as_ref()?;
        let link = session.link()?;
        (session.referee().is_your_turn() && link.is_up() && !link.is_sending())
            .then(|| session.referee().earlier_score().games())
    }
}

/// Plays through a minute of trouble, and then in peace until the game is over. Returns how each
/// game ended.
fn simulate(seed: u64) -> Vec<Cause> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let clock = *["off", "0.1+0", "0.1+1", "0.3+0", "1+2"].choose(rng).unwrap();
    let as_x = Setup {
        clock: clock.parse().unwrap(),
        opening: if !clock.ends_with(['1', '2']) && rng.random_bool(0.3) {
            Opening::SWAP2
        } else {
            Opening::Free
        },
        ..Setup::new(
            board(["3x3", "4x4:3", "3x3x3", "3x3+most"].choose(rng).unwrap()),
            Seat::Human,
            Seat::Friend,
        )
    };
    let mut simulation = Simulation::new(if rng.random() { as_x.swapped() } else { as_x });
    for _ in 0..1200 {
        if rng.random_range(0..80) == 0 {
            simulation.make_trouble(rng);
        }
        simulation.let_people_act(true, rng);
        simulation.tick();
    }
    simulation.pass(25.0);
    for _ in 0..10_000 {
        let is_playing = |side: &Machine| {
            side.session.as_ref().is_some_and(|it| it.referee().game().ending().is_none())
        };
        if simulation.sides.iter().any(is_playing) {
            simulation.let_people_act(false, rng);
            simulation.tick();
        }
    }
    simulation.pass(1.0).assert_records_agree();
    simulation
        .records(HOST)
        .into_iter()
        .map(|it| it.game.ending().expect("every game has ended").cause)
        .collect()
}

#[test]
fn a_draw_that_was_accepted_unseen_stands_over_a_resignation_made_alone() {
    let mut simulation = one_move_from_the_end();
    simulation.act(GUEST, Act::Offer(Proposal::Draw)).pass(0.2).network.cut();
    simulation.poll(GUEST);
    simulation.act(HOST, Act::Accept).act(GUEST, Act::Resign).pass(1.0).assert_records_agree();
    assert_eq!(simulation.ending(GUEST).unwrap(), "Draw: by agreement");
}

/// `SIMULATIONS=N` runs more of them.
#[test]
fn through_any_trouble_the_records_end_the_same_and_nobody_pays_for_the_others() {
    let count = std::env::var("SIMULATIONS").map_or(60, |count| count.parse().unwrap());
    let mut causes = HashSet::new();
    for seed in 0..count {
        let ended = std::panic::catch_unwind(|| simulate(seed));
        causes.extend(
            ended
                .unwrap_or_else(|_| panic!("seed {seed} failed"))
                .into_iter()
                .map(|it| format!("{it:?}")),
        );
    }
    for cause in ["Line", "Full", "Resignation", "Time", "Agreement"] {
        assert!(causes.contains(cause), "no game ended by {cause}");
    }
}

#[test]
fn a_guest_who_moves_at_once_pays_nothing_for_a_stalled_host_or_a_silent_link() {
    for is_stalled in [true, false] {
        let mut simulation = Simulation::timed("0.1+0");
        simulation.play(HOST, "2,2").pass(0.1);
        if is_stalled {
            simulation.stall(HOST, 13.0);
        } else {
            simulation.silent_until = [simulation.now + Duration::from_secs(13); 2];
        }
        simulation.pass(0.2).play(GUEST, "1,1").pass(13.5);
        let (now, host) = (simulation.now, simulation.session(HOST));
        assert_eq!((host.referee().game().length(), host.referee().game().ending()), (2, None));
        assert!(host.referee().clock().unwrap().left(Mark::O, now) > Duration::from_millis(5600));
    }
}

#[test]
fn a_guest_who_really_runs_out_of_time_loses() {
    let mut simulation = Simulation::timed("0.1+0");
    simulation.play(HOST, "2,2").pass(6.5).assert_records_agree();
    assert_eq!(simulation.ending(HOST).unwrap(), "X wins: O ran out of time");
}

#[test]
fn a_kill_gives_either_side_back_at_most_about_a_second() {
    for (side, mark) in [(HOST, Mark::X), (GUEST, Mark::O)] {
        let mut simulation = Simulation::timed("1+0");
        if side == GUEST {
            simulation.play(HOST, "2,2");
        }
        simulation.pass(20.0).kill(side, 5.0).pass(5.3);
        let now = simulation.now;
        let left =
            simulation.session(HOST).referee().clock().unwrap().left(mark, now).as_secs_f64();
        assert!((39.0..41.2).contains(&left), "{mark} has {left}");
    }
}

fn one_move_from_the_end() -> Simulation {
    let mut simulation = Simulation::timed("off");
    for (side, name) in [(HOST, "1,1"), (GUEST, "2,1"), (HOST, "1,2"), (GUEST, "2,2")] {
        simulation.play(side, name).pass(0.2);
    }
    simulation
}

#[test]
fn a_guest_who_missed_the_end_learns_it_from_a_host_that_resumes() {
    let mut simulation = one_move_from_the_end();
    simulation.quit(GUEST, 5.0).pass(1.0).play(HOST, "1,3").quit(HOST, 2.0).pass(1.0);
    assert!(simulation.records(HOST)[0].is_end_undelivered() && simulation.ending(GUEST).is_none());
    simulation.pass(5.0).assert_records_agree();
    assert!(!simulation.records(HOST)[0].is_end_undelivered());
}

#[test]
fn a_guest_can_close_a_game_without_its_host_who_is_told_if_they_meet_again() {
    let mut simulation = one_move_from_the_end();
    simulation.quit(HOST, 10.0).pass(1.0).act(GUEST, Act::Resign).quit(GUEST, 1.0);
    assert_eq!(simulation.ending(GUEST).unwrap(), "X wins: O resigned");
    assert!(simulation.records(GUEST)[0].is_end_undelivered());
    simulation.pass(11.0).assert_records_agree();
    assert!(!simulation.records(GUEST)[0].is_end_undelivered());
    assert_eq!(simulation.ending(HOST).unwrap(), "X wins: O resigned");
}

#[test]
fn a_guests_move_that_the_host_has_missed_is_played_after_both_restart() {
    let mut simulation = one_move_from_the_end();
    simulation.play(HOST, "3,3").pass(0.2).quit(HOST, 5.0).pass(0.2);
    simulation.play(GUEST, "2,3").kill(GUEST, 2.0).pass(6.0).assert_records_agree();
    assert_eq!(simulation.ending(HOST).unwrap(), "O wins");
}

#[test]
fn a_question_that_replaces_another_ignores_answers_for_a_moment() {
    let mut simulation = one_move_from_the_end();
    let may_answer = |simulation: &mut Simulation| {
        let now = simulation.now;
        simulation.session(GUEST).check_answer(now)
    };
    assert_eq!(may_answer(simulation.act(HOST, Act::Undo).pass(0.1)), Ok(()));
    simulation.play(HOST, "3,3").act(HOST, Act::Offer(Proposal::Draw)).pass(0.05);
    assert_eq!(simulation.session(GUEST).referee().proposal_to_answer(), Some(Proposal::Draw));
    assert_eq!(may_answer(&mut simulation), Err(Refusal::NewQuestion));
    assert_eq!(may_answer(simulation.pass(1.0)), Ok(()));
}

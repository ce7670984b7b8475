//! A machine with the program on it: a home folder, a window, a clock and a network, none of them
//! real.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use clap::Parser;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;

use super::{choices, ledger::Ledger, script::MonkeyStep};
use crate::{
    cli::{self, Cli, Platform},
    keys::{Action, Key},
    net::simulated::{Conditions, GUEST, HOST, Simulated},
    session::{GameSession, GameStart, Services},
    setup::{Opening, Seat, Setup},
    store::{Disk, SettingsFile, Themes},
    tasks::{Inbox, Job, Workers},
    testing,
    tui::{App, ColourDepth, TerminalEvent, input::Typing},
};

/// The work of one search. It is enough for small boards, and lets any other stop early.
const WORK: u64 = 6_000;
/// How often a key may have to be pressed to leave: once for each thing that can be open.
const MOST_PRESSES: usize = 16;

/// The one file of the player's own: problems with and without solutions, one that cannot be read,
/// and a library.
const BOOK: &str = "(;SZ[9]AB[cc:ec]AW[aa]PL[B]C[Win.];B[fc]TE[1];W[gc];B[bc])(;SZ[7]AW[bb:db])(;B[zz])\
    (;SZ[9]GN[天元]LB[ee:天元][aa:A]SQ[bb];B[ee](;W[ed];B[de]C[x])(;W[de];B[ed]BM[2])(;W[]))";

pub struct Machine {
    /// `None` while the program is not running.
    pub app: Option<App>,
    pub buffer: Buffer,
    /// The other side of a game with a friend.
    friend: Option<GameSession>,
    pub network: Arc<Simulated>,
    workers: Workers,
    tasks: Receiver<Job>,
    waiting: Vec<Job>,
    seeds: Arc<AtomicU64>,
    now: Instant,
    config: String,
    ledger: Ledger,
    home: TempDir,
}

impl Machine {
    pub fn new() -> Machine {
        let ((queue, tasks), home) = (mpsc::channel(), TempDir::new().unwrap());
        fs::create_dir(home.path().join("config")).unwrap();
        fs::create_dir(home.path().join("home")).unwrap();
        fs::write(home.path().join("home/book.sgf"), BOOK).unwrap();
        Machine {
            app: None,
            buffer: Buffer::empty(Rect::new(0, 0, 80, 24)),
            friend: None,
            network: Arc::default(),
            workers: Inbox::<()>::new().workers().queued(queue, WORK),
            tasks,
            waiting: Vec::new(),
            seeds: Arc::default(),
            // The engine reads the real clock, and must never find its time up.
            now: Instant::now() + Duration::from_secs(1_000_000),
            config: String::new(),
            ledger: Ledger::new(home.path()),
            home,
        }
    }

    /// Takes a step, and panics if the program does, or if anything is amiss afterwards.
    pub fn take(&mut self, step: &MonkeyStep) {
        match step {
            MonkeyStep::Config(line) => self.config += &format!("{line}\n"),
            MonkeyStep::Block(folder) => drop(fs::write(self.home.path().join(folder), "")),
            MonkeyStep::Run(args) => self.run(args),
            MonkeyStep::Key(key) => self.press(*key),
            &MonkeyStep::Click(x, y) => self.send(TerminalEvent::Click((x, y).into())),
            &MonkeyStep::Drag(x, y) => self.send(TerminalEvent::Drag((x, y).into())),
            MonkeyStep::Paste(text) => self.send(TerminalEvent::Paste(text.clone())),
            &MonkeyStep::Resize(width, height) => {
                self.buffer.resize(Rect::new(0, 0, width, height));
                self.send(TerminalEvent::Wake);
            }
            &MonkeyStep::Wait(millis) => {
                self.now += Duration::from_millis(millis);
                self.send(TerminalEvent::Wake);
            }
            MonkeyStep::Work => {
                self.waiting.extend(self.tasks.try_iter());
                self.waiting.drain(..).for_each(|task| task());
                self.send(TerminalEvent::Wake);
            }
            &MonkeyStep::Friend(seed) => self.let_friend_act(seed),
            MonkeyStep::Escape => self.escape(),
            MonkeyStep::Quit => self.quit(),
        }
        if step.is_input() {
            self.check_way_out();
        }
    }

    pub fn has_tasks(&mut self) -> bool {
        self.waiting.extend(self.tasks.try_iter());
        !self.waiting.is_empty()
    }

    /// Ends the program, and checks every file.
    pub fn finish(mut self) {
        self.send(TerminalEvent::Quit);
        self.ledger.check_files();
    }

    fn run(&mut self, args: &str) {
        self.send(TerminalEvent::Quit);
        let home = self.home.path();
        let places = testing::places(home);
        SettingsFile::load(None, &places, &Themes::load(&places)).expect("changed settings load");
        fs::write(home.join("config/config.toml"), &self.config).unwrap();
        // A move list is written with `_` for its spaces, and `@` is the newest file of a folder.
        let newest = |folder| {
            Some(
                fs::read_dir(home.join(folder))
                    .ok()?
                    .flatten()
                    .max_by_key(|it| it.metadata().unwrap().modified().unwrap())?
                    .path(),
            )
        };
        let words = args.split_whitespace().map(|word| match word.strip_prefix('@') {
            Some(folder) => newest(folder).unwrap_or(home.join("missing")).into_os_string(),
            None => word.replace('_', " ").into(),
        });
        let cli = Cli::try_parse_from(["inarow".into()].into_iter().chain(words)).unwrap();
        let platform =
            Platform { places, disk: Disk::inline(drop), is_terminal: true, is_dumb: false };
        let Ok(Some(launch)) = cli::dispatch(cli, &platform) else { return };
        let seeds = self.seeds.clone();
        let services = Services {
            network: self.network.clone(),
            new_seed: Arc::new(move || seeds.fetch_add(1, Ordering::Relaxed)),
            calendar: Arc::new(|| {
                jiff::ZonedDateTime::now()
                    .with()
                    .date(jiff::civil::date(2027, 1, 1))
                    .build()
                    .unwrap()
            }),
            ..Services::new(self.workers.clone(), &launch.store, &launch.programs)
        };
        self.app = Some(App::new(launch, services, ColourDepth::True, self.now));
        self.send(TerminalEvent::Wake);
    }

    fn press(&mut self, key: Key) {
        self.send(TerminalEvent::Key(key, key.character()));
    }

    /// Does as the real loop does with an event.
    fn send(&mut self, event: TerminalEvent) {
        let Some(app) = &mut self.app else { return };
        let [may_discard, may_replace] = [Action::No, Action::Yes].map(|answer| match event {
            TerminalEvent::Quit => false,
            // The palette can answer a screen's question too.
            _ if app.receiver() == "CommandPalette" => {
                app.labels().iter().any(|label| label.actions == [answer])
            }
            TerminalEvent::Key(key, _) => app.action_of(key) == Some(answer),
            TerminalEvent::Click(pointer) => app.targets().iter().any(|&(area, it)| {
                area.contains(pointer) && it == crate::tui::canvas::Target::Key(answer)
            }),
            _ => false,
        });
        if may_replace {
            self.ledger.forget_exports();
        }
        self.now += Duration::from_millis(30);
        if app.handle(event, self.now).is_break() {
            app.pause(self.now);
            self.app = None;
        } else {
            self.buffer.reset();
            app.draw(&mut self.buffer);
            // The event can make something due at once, as by starting a clock that has no time left.
            let is_due = |app: &App| app.deadline().is_some_and(|due| due <= self.now);
            if is_due(app) {
                assert!(app.handle(TerminalEvent::Wake, self.now).is_continue());
                assert!(!is_due(app), "the loop would never sleep");
                self.buffer.reset();
                app.draw(&mut self.buffer);
            }
        }
        let screens = self.app.as_ref().map_or(&[][..], App::screens);
        self.ledger.follow(screens, may_discard);
        // A game with a friend goes on under other screens.
        let covered = screens.iter().enumerate().rev().skip(1);
        for (depth, screen) in covered.filter(|(_, screen)| screen.runs_when_covered()) {
            self.ledger.follow_covered(screen.as_ref(), &screens[..depth]);
        }
        if self.app.is_none() {
            self.ledger.close();
        }
    }

    /// The first key of `action`, which the monkey may have changed in the settings.
    fn key_of(app: &App, action: Action) -> Key {
        app.context().settings.keys.keys(action)[0]
    }

    /// The key that goes back now. Esc ends any typing, whatever it is bound to.
    fn back_key(app: &App) -> Key {
        let is_typed = matches!(app.typing(), Typing::Text | Typing::Key);
        if is_typed { "esc".parse().unwrap() } else { Machine::key_of(app, Action::Back) }
    }

    /// The key to quit or the key to go back must be understood. [`MonkeyStep::Quit`] and
    /// [`MonkeyStep::Escape`] follow those ways to their end.
    fn check_way_out(&mut self) {
        let Some(app) = &self.app else { return };
        let can_quit = app.action_of(Machine::key_of(app, Action::Quit)) == Some(Action::Quit);
        let can_go_back = app.action_of(Machine::back_key(app)) == Some(Action::Back);
        assert!(can_quit || can_go_back, "neither q nor Esc can leave");
    }

    /// Esc goes back from a question about unsaved work, so that is answered with no. A question
    /// that Esc itself has raised is answered with yes.
    fn escape(&mut self) {
        let depth = self.app.as_ref().map_or(0, |app| app.screens().len());
        for _ in 0..MOST_PRESSES * depth {
            // No key acts in a window that is too small.
            let Some(app) = self.app.as_ref().filter(|app| !app.targets().is_empty()) else {
                return;
            };
            if app.screens().len() == 1 {
                return;
            }
            let was_asked = app.receiver() == "Question";
            let is_about_saving = app.top().has_unsaved_work()
                && app.offers().iter().any(|it| it.actions == [Action::No]);
            let key = if is_about_saving {
                Machine::key_of(app, Action::No)
            } else {
                Machine::back_key(app)
            };
            self.press(key);
            if let Some(app) =
                self.app.as_ref().filter(|app| app.receiver() == "Question" && !was_asked)
            {
                self.press(Machine::key_of(app, Action::Yes));
            }
        }
        assert!(self.app.is_none(), "Esc does not lead home");
    }

    fn quit(&mut self) {
        for _ in 0..MOST_PRESSES {
            let Some(app) = &self.app else { return };
            let quit = Machine::key_of(app, Action::Quit);
            let is_understood = app.action_of(quit) == Some(Action::Quit);
            self.press(if is_understood { quit } else { Machine::back_key(app) });
        }
        panic!("q does not end the program");
    }

    /// The friend takes whichever side is free, and then plays, leaves or loses the link.
    fn let_friend_act(&mut self, seed: u64) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        match [HOST, GUEST].map(|side| self.network.invitation(side)) {
            [Some(_), Some(_)] => {}
            _ if self.friend.is_some() => self.friend = None,
            [Some(invitation), None] => {
                self.seat_friend(GameStart::join(invitation, "Zoë 🇫🇷".parse().unwrap(), None))
            }
            [None, Some(invitation)] => {
                let as_x = Setup {
                    clock: choices::clock(rng).parse().unwrap(),
                    opening: if rng.random_bool(0.2) { Opening::SWAP2 } else { Opening::Free },
                    ..Setup::new(choices::board(rng), Seat::Human, Seat::Friend)
                };
                self.seat_friend(GameStart::host(
                    if rng.random() { as_x.swapped() } else { as_x },
                    invitation.address,
                ));
            }
            [None, None] => {}
        }
        match (rng.random_range(0..100), &mut self.friend) {
            (0, _) => self.friend = None,
            (1..3, _) => self.network.cut(),
            (_, Some(friend)) if friend.link().is_some_and(|link| link.has_met()) => {
                _ = friend.act(testing::random_act(friend.referee(), rng), self.now)
            }
            _ => {}
        }
        for _ in 0..2 {
            if let Some(friend) = &mut self.friend {
                while friend.poll(self.now).is_some() {}
            }
            self.network.step(self.now, Conditions::PERFECT);
            self.send(TerminalEvent::Wake);
        }
    }

    fn seat_friend(&mut self, start: GameStart) {
        let services = Services {
            network: self.network.clone(),
            ..Services::new(self.workers.clone(), &testing::no_store(), &Default::default())
        };
        self.friend.insert(GameSession::new(start, &services)).run(self.now);
    }
}

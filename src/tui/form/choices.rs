//! The value of each field, and the game that they add up to.

use super::{
    field::{Field, cycle},
    games::{EXACT_GOMOKU, FIRST_GAMES, reshaped},
};
use crate::{
    engine::{Level, Skill},
    game::{Board, Mark},
    progress::PlayerRating,
    setup::{AllowedPrograms, Name, Opening, Seat, Setup, TimeControl},
    store::{Choices, MenuState, Names},
    text::{capitalised, printable},
};

const CLASSIC: Seat = Seat::Computer(Skill::Level(Level::Classic));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlayMode {
    Computer,
    People,
    Watch,
}

#[derive(Debug)]
pub struct Form {
    board: Board,
    /// The last board that was chosen beyond the first two games.
    other_board: Option<Board>,
    mode: PlayMode,
    /// `None` until the player has chosen one.
    level: Option<Seat>,
    /// Who plays O, when the computer plays itself.
    against: Seat,
    /// The outside engines that the settings name.
    engines: Vec<Seat>,
    computer_starts: bool,
    friend_starts: bool,
    pub clock: TimeControl,
    /// `None` until the player has chosen one. The board then has its usual opening.
    opening: Option<Opening>,
    pub names: Names,
}

impl Form {
    pub fn new(remembered: &MenuState, engines: &AllowedPrograms) -> Form {
        let setup = remembered.choices.setup();
        let mut form = Form {
            board: setup.board,
            other_board: None,
            mode: PlayMode::Computer,
            level: None,
            against: CLASSIC,
            engines: Vec::new(),
            computer_starts: false,
            friend_starts: false,
            clock: setup.clock,
            opening: None,
            names: remembered.names.clone(),
        };
        form.set_board(setup.board);
        form.set_players(&setup, engines);
        if !remembered.chose_level && form.level == Some(CLASSIC) {
            form.level = None;
        }
        form
    }

    /// Takes the mode, the levels and who starts from the seats of `setup`.
    pub fn set_players(&mut self, setup: &Setup, engines: &AllowedPrograms) {
        let is_offered = |seat: &&Seat| seat.is_computer() && engines.allows(seat);
        let level = setup.seats.iter().find(is_offered).unwrap_or(&CLASSIC);
        let o = setup.seat(Mark::O);
        self.mode = match setup.people().len() {
            0 => PlayMode::Watch,
            1 => PlayMode::Computer,
            _ => PlayMode::People,
        };
        self.level = Some(level.clone());
        self.against = if is_offered(&o) { o.clone() } else { level.clone() };
        self.engines = engines.seats().to_vec();
        self.computer_starts = !setup.seats[0].is_here();
    }

    /// What the form opens with next time. A level that was only proposed is left out.
    pub fn to_remember(&self, theme: &str) -> MenuState {
        MenuState {
            choices: Choices::new(self.setup_with(self.level.clone().unwrap_or(CLASSIC)), theme),
            names: self.names.clone(),
            chose_level: self.level.is_some(),
        }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The boards that the first screen names.
    pub fn boards_on_offer(&self) -> Vec<Board> {
        FIRST_GAMES.into_iter().chain(self.other_board).collect()
    }

    pub fn set_board(&mut self, board: Board) {
        if board != self.board {
            self.opening = None;
        }
        self.board = board;
        if !FIRST_GAMES.contains(&board) {
            self.other_board = Some(board);
        }
    }

    /// The computer that is chosen in `field`, which is the level or who it plays against.
    pub fn opponent(&self, field: Field) -> Seat {
        match &self.level {
            _ if field == Field::Against => self.or_master(&self.against),
            Some(level) => self.or_master(level),
            None if FIRST_GAMES.contains(&self.board) || self.mode == PlayMode::Watch => CLASSIC,
            None => Seat::Computer(Skill::EvenRival),
        }
    }

    pub fn set_opponent(&mut self, field: Field, seat: Seat) {
        if field == Field::Against { self.against = seat } else { self.level = Some(seat) }
    }

    /// Everyone who can play this board for the computer, with any rating, the weakest first.
    pub fn opponents(&self) -> Vec<(Seat, Option<f64>)> {
        let levels = PlayerRating::new(self.board).opponents().into_iter();
        let engines = self.engines.iter().filter(|seat| self.can_play(seat));
        let levels = levels.map(|(skill, rating)| (Seat::Computer(skill), rating));
        levels.chain(engines.map(|seat| (seat.clone(), None))).collect()
    }

    /// `seat`, or `master` in the place of an outside engine that cannot play this game.
    fn or_master(&self, seat: &Seat) -> Seat {
        if self.can_play(seat) { seat.clone() } else { Seat::Computer(Level::Master.into()) }
    }

    fn can_play(&self, seat: &Seat) -> bool {
        let setup = Setup::new(self.board, Seat::Human, seat.clone());
        Setup { opening: self.opening(), ..setup }.check_outside_engine().is_ok()
    }

    fn opening(&self) -> Opening {
        let usual = if self.board == EXACT_GOMOKU { Opening::TOURNAMENT } else { Opening::Free };
        self.opening.unwrap_or(usual)
    }

    pub fn setup(&self) -> Setup {
        self.setup_with(self.opponent(Field::Level))
    }

    /// The game to invite a friend to.
    pub fn friend_setup(&self) -> Setup {
        let as_x = self.setup_between(Seat::Human, Seat::Friend);
        if self.friend_starts { as_x.swapped() } else { as_x }
    }

    fn setup_with(&self, computer: Seat) -> Setup {
        match self.mode {
            PlayMode::Computer if self.computer_starts => self.setup_between(computer, Seat::Human),
            PlayMode::Computer => self.setup_between(Seat::Human, computer),
            PlayMode::People => self.setup_between(Seat::Human, Seat::Human),
            PlayMode::Watch => self.setup_between(computer, self.opponent(Field::Against)),
        }
    }

    fn setup_between(&self, x: Seat, o: Seat) -> Setup {
        let setup = Setup::new(self.board, x, o);
        Setup { names: self.names.of(&setup), clock: self.clock, opening: self.opening(), ..setup }
    }

    /// The two fields that say who plays, in the mode that is chosen.
    pub fn player_fields(&self) -> [Field; 2] {
        match self.mode {
            PlayMode::Computer => [Field::Level, Field::Starter],
            PlayMode::People => [Field::PairName(0), Field::PairName(1)],
            PlayMode::Watch => [Field::Level, Field::Against],
        }
    }

    /// The options that make this an unusual game, so that none is in force unseen.
    pub fn options_in_force(&self) -> Vec<String> {
        let clock = (!self.clock.is_off()).then(|| format!("clock {}", self.clock));
        clock.into_iter().chain(self.opening().name().map(String::from)).collect()
    }

    pub fn change(&mut self, field: Field, by: isize) {
        match field {
            Field::Mode => {
                let modes = [PlayMode::Computer, PlayMode::People, PlayMode::Watch];
                self.mode = cycle(&modes, &self.mode, by);
            }
            Field::Level | Field::Against => {
                let seats: Vec<Seat> = self.opponents().into_iter().map(|(seat, _)| seat).collect();
                self.set_opponent(field, cycle(&seats, &self.opponent(field), by));
            }
            Field::Starter => self.computer_starts = !self.computer_starts,
            Field::FriendStarter => self.friend_starts = !self.friend_starts,
            Field::Clock => self.clock = cycle(&TimeControl::USUAL, &self.clock, by),
            Field::Opening => self.opening = Some(cycle(&Opening::ALL, &self.opening(), by)),
            Field::Layers | Field::Rows | Field::Columns | Field::Run | Field::Rule => {
                self.set_board(reshaped(self.board, field, by));
            }
            Field::OwnName | Field::PairName(_) => {}
        }
    }

    pub fn name(&mut self, field: Field) -> &mut Name {
        match field {
            Field::PairName(index) => &mut self.names.pair[index],
            _ => &mut self.names.own,
        }
    }

    pub fn value(&self, field: Field) -> String {
        let board = self.board;
        match field {
            Field::Mode => match self.mode {
                PlayMode::Computer => "vs computer".to_owned(),
                PlayMode::People => "Two people".to_owned(),
                PlayMode::Watch => "Watch".to_owned(),
            },
            Field::Level | Field::Against => self.opponent(field).title(),
            Field::Starter if self.computer_starts => "Computer".to_owned(),
            Field::FriendStarter if self.friend_starts => "Friend".to_owned(),
            Field::Starter | Field::FriendStarter => "You".to_owned(),
            Field::Opening => self.opening().title().to_owned(),
            Field::Clock => capitalised(&self.clock.to_string()),
            Field::OwnName => printable(self.names.own.given().unwrap_or("You")),
            Field::PairName(index) => self.setup().name(Mark::BOTH[index]),
            Field::Layers if board.is_layered() => format!("Cube of {}", board.layers()),
            Field::Layers => "Flat".to_owned(),
            Field::Rows => board.rows().to_string(),
            Field::Columns => board.cols().to_string(),
            Field::Run => format!("{} in a row", board.run()),
            Field::Rule => board.rule().title().to_owned(),
        }
    }

    /// A sentence about the choice in `field`.
    pub fn about(&self, field: Field) -> &'static str {
        match field {
            Field::Mode => match self.mode {
                PlayMode::Computer => "You against the computer. Two people can play here, too.",
                PlayMode::People => "Take turns at this keyboard.",
                PlayMode::Watch => "The computer plays itself.",
            },
            Field::Level | Field::Against => self.opponent(field).summary(),
            Field::Starter | Field::FriendStarter => "Whoever starts plays X. A rematch swaps.",
            Field::Opening => Opening::SUMMARY,
            Field::Clock => "Minutes each, plus seconds for every move.",
            Field::OwnName | Field::PairName(_) => "Type a name, for the history and the scores.",
            Field::Layers => "A flat board, or a cube of layers.",
            Field::Rows | Field::Columns => "From 3 to 20.",
            Field::Run => "How long a line has to be.",
            Field::Rule => "Which lines count. Renju and caro need a flat five.",
        }
    }
}

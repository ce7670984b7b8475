//! The still pictures. The player's past games in them are played by levels of the computer.

use crate::{
    support::{Home, Pty},
    svg,
};

pub struct Shot {
    pub name: &'static str,
    pub theme: &'static str,
    size: (u16, u16),
    args: &'static str,
    keys: &'static str,
    /// A text that shows that the screen is ready.
    shows: &'static str,
}

const PLACE: Shot = Shot { name: "", theme: "dark", size: (80, 24), args: "", keys: "", shows: "" };

pub const SHOTS: [Shot; 6] = [
    Shot { name: "home", shows: "steps", ..PLACE },
    Shot { name: "journey", keys: "2", shows: "The cube", ..PLACE },
    Shot { name: "progress", theme: "light", keys: "5", shows: "Rated games", ..PLACE },
    Shot {
        name: "win",
        theme: "light",
        args: "play --x human --o classic --moves '3,3 2,3 2,2 1,2 4,4 4,3 1,1 3,4'",
        keys: "55\r",
        shows: "You win",
        ..PLACE
    },
    Shot {
        name: "gomoku",
        size: (140, 44),
        args: "play --board gomoku --x human --o master \
               --moves 'h8 i9 h9 h10 g11 i8 i7 j8 g9 j6 j10 k7 l6 k8 l8 j7'",
        shows: "your turn",
        ..PLACE
    },
    Shot {
        name: "qubic",
        size: (160, 48),
        args: "play --board qubic --x human --o human --moves '1 4 22 23 43 39 16 27'",
        keys: "64\r",
        shows: "close cube",
        ..PLACE
    },
];

/// The board, the level that stands in for the player, the opponent, and how many games they play.
const PAST_GAMES: [(&str, &str, &str, u32); 5] = [
    ("5x5", "rival:2", "easy", 3),
    ("5x5", "rival:2", "master", 2),
    ("3x3x3", "easy", "rival:3", 6),
    ("3x3x3", "rival:1", "rival:3", 8),
    ("3x3x3", "rival:5", "rival:3", 12),
];

impl Shot {
    pub fn take(&self, home: &Home) -> String {
        add_past_games(home);
        let (columns, rows) = self.size;
        let mut pty = Pty::spawn(home.builder(&home.program, self.args), columns, rows);
        pty.until("help").send(self.keys).until(self.shows).settle();
        svg::still(pty.screen())
    }
}

fn add_past_games(home: &Home) {
    let mut started: jiff::Timestamp = "2026-01-01T12:00:00Z".parse().expect("this is a time");
    for (board, player, opponent, count) in PAST_GAMES {
        let args = format!(
            "match --board {board} --x {player} --o {opponent} --games {count} --seed 1 --json"
        );
        for game in home.run(&args, "").json().iter().filter(|line| line["moves"].is_array()) {
            started += jiff::SignedDuration::from_hours(1);
            let record = format!(
                "format = 2\nboard = '{board}'\nx = 'human'\no = '{opponent}'\nmoves = {}\nstarted = {started}",
                game["moves"]
            );
            home.write(&format!("data/inarow/games/{}.toml", started.as_second()), record);
        }
    }
}

//! How the monkey picks its next step. It learns the keys from the key map and the
//! footer, and what can be clicked from the last frame, so it needs no word of a new one.

use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{machine::Machine, script::MonkeyStep};
use crate::{
    coach::Lesson,
    engine::Skill,
    game::{Board, Rule},
    keys::{Action, Key},
    net::simulated::{GUEST, HOST},
    testing,
    tui::{App, command::Listing, input::Typing, navigation::Place},
};

/// The commands that open a screen. Each word in capitals is filled in at random.
pub const COMMANDS: [&str; 23] = [
    "",
    "",
    "play --board BOARD --x SEAT --o SEAT --clock CLOCK --seed NUMBER",
    "play --board BOARD --x human --o SEAT --seed NUMBER --moves MOVES",
    "play --board BOARD --x SEAT --o human --seed NUMBER --opening swap2",
    "play --board BOARD --x human --o bot:echo_no_move",
    "play --resume",
    "host --board BOARD --clock CLOCK --listen 127.0.0.1:7373",
    "join 127.0.0.1:7373/7K3M-9XQ2-4TDA-H8WE",
    "review",
    "review --board BOARD --moves MOVES",
    "study --board BOARD --moves MOVES",
    "study @games",
    "study @home",
    "study --board BOARD --letters",
    "puzzle --file @home",
    "study @studies",
    "puzzle --board BOARD --depth DEPTH --seed NUMBER",
    "puzzle --board BOARD --endless",
    "puzzle --board BOARD --rush",
    "puzzle --board BOARD --defence --seed NUMBER",
    "puzzle --mistakes",
    "learn LESSON",
];

const CONFIGS: [&str; 9] = [
    "game.confirm = true",
    "game.bell = true",
    "display.theme = 'dark'",
    "display.animation = false",
    "game.coach = true",
    "game.pause_ms = 0",
    "friends.bell = true",
    "keys.save = ['ctrl-s', 'u']",
    "keys.hint = []",
];
const PASTES: [&str; 10] = [
    "",
    "3,3\rq\r",
    "Zoë 🇫🇷 太郎 e\u{301}\u{200d}",
    "\u{1b}[2J\u{9b}\u{202e}\0",
    "inarow join 127.0.0.1:7373/7K3M-9XQ2-4TDA-H8WE",
    "h8",
    "one\n\ntwo",
    "(;SZ[7]AB[aa][bb]PL[B]LB[cc:天元];B[dd]TE[2](;W[ee]C[x])(;W[]))",
    "X.O|...",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
];
const WINDOWS: [(u16, u16); 7] =
    [(80, 24), (80, 24), (30, 10), (40, 12), (100, 30), (120, 40), (160, 48)];

/// The settings and the state of the disk that a machine begins with.
pub fn beginning(rng: &mut ChaCha8Rng) -> Vec<MonkeyStep> {
    let mut lines =
        Vec::from_iter(CONFIGS.into_iter().filter(|_| rng.random_bool(0.2)).map(String::from));
    lines.push(format!("display.ascii = {}", rng.random_bool(0.15)));
    lines.push(format!(
        "display.coordinates = '{}'",
        ["auto", "auto", "letters", "numbers"].choose(rng).unwrap()
    ));
    lines.push(format!("game.board = '{}'", board(rng)));
    let blocked = ["games", "studies", "progress"].into_iter().filter(|_| rng.random_bool(0.12));
    let blocks = Vec::from_iter(blocked.map(|folder| MonkeyStep::Block(folder.to_owned())));
    lines.into_iter().map(MonkeyStep::Config).chain(blocks).chain([resize(rng)]).collect()
}

pub fn next(machine: &mut Machine, rng: &mut ChaCha8Rng) -> Vec<MonkeyStep> {
    if machine.has_tasks() && rng.random_bool(0.5) {
        return vec![MonkeyStep::Work];
    }
    let Some(app) = &machine.app else { return vec![MonkeyStep::Run(command(rng))] };
    let has_link = [HOST, GUEST].into_iter().any(|side| machine.network.invitation(side).is_some());
    if has_link && rng.random_bool(0.3) {
        return vec![MonkeyStep::Friend(rng.random_range(0..100_000))];
    }
    let area = machine.buffer.area;
    let is_hidden = app.targets().is_empty();
    let anywhere = [area.width, area.height].map(|length| rng.random_range(0..=length));
    let mut steps = match rng.random_range(0..1000) {
        0..300 if is_hidden => vec![resize(rng)],
        0..420 => offered_key(app, rng),
        420..560 => Vec::from_iter(
            app.context()
                .settings
                .keys
                .bindings()
                .choose(rng)
                .and_then(|(action, _)| key_of(action, app, rng)),
        ),
        560..610 => vec![any_key(rng)],
        610..640 => {
            let arrow = key(["left", "right", "up", "down"].choose(rng).unwrap());
            vec![arrow; rng.random_range(2..24)]
        }
        640..690 => typed_move(rng),
        690..720 => typed_command(app, rng),
        720..890 => match app.targets().choose(rng) {
            Some((area, _)) => {
                vec![MonkeyStep::Click(area.x + rng.random_range(0..=area.width), area.y)]
            }
            None => Vec::new(),
        },
        890..905 => vec![MonkeyStep::Click(anywhere[0], anywhere[1])],
        905..920 => vec![MonkeyStep::Drag(anywhere[0], anywhere[1])],
        920..935 => vec![MonkeyStep::Paste(PASTES.choose(rng).unwrap().to_string())],
        935..960 => vec![resize(rng)],
        960..990 => vec![MonkeyStep::Wait(*[100, 400, 1000, 1400, 60_000].choose(rng).unwrap())],
        990..994 => vec![MonkeyStep::Escape],
        994..997 => vec![MonkeyStep::Quit],
        _ => vec![MonkeyStep::Run(command(rng))],
    };
    // A typed path could lead out of the monkey's own folder.
    steps.retain(|step| {
        !matches!(step, MonkeyStep::Key(key) if matches!(key.character(), Some('/' | '\\')))
            || app.typing() != Typing::Text
    });
    // The ways out are taken seldom, so that the monkey gets deep into each screen.
    let leaves = |step: &MonkeyStep| matches!(step, MonkeyStep::Key(key) if app.action_of(*key) == Some(Action::Quit));
    if steps.iter().any(leaves) && rng.random_bool(0.9) {
        steps.clear();
    }
    steps
}

pub fn board(rng: &mut ChaCha8Rng) -> Board {
    let known =
        ["5x5", "3x3x3", "3x3", "5x5:4", "qubic", "gomoku", "9x9", "5x5x5", "20x20", "3x20"];
    let shape = if rng.random_bool(0.7) {
        testing::board(known.choose(rng).unwrap())
    } else {
        let [rows, cols] = [(); 2].map(|()| rng.random_range(Board::MIN_SIDE..=Board::MAX_SIDE));
        let sides = if rng.random_bool(0.2) {
            vec![rng.random_range(Board::MIN_SIDE..=Board::MAX_CUBE_SIDE); 3]
        } else {
            vec![rows, cols]
        };
        Board::new(&sides, Some(rng.random_range(3..=sides[0].max(sides[1])))).unwrap()
    };
    match rng.random_range(0..100) {
        ..55 => shape,
        55..88 => shape.under(*Rule::ALL.choose(rng).unwrap()).unwrap_or(shape),
        _ => *[Board::RENJU, Board::RENJU, Board::CARO].choose(rng).unwrap(),
    }
}

pub fn clock(rng: &mut ChaCha8Rng) -> &'static str {
    ["off", "off", "0.05+0", "1+1", "1440+3600"].choose(rng).unwrap()
}

fn command(rng: &mut ChaCha8Rng) -> String {
    let (template, board) = (COMMANDS.choose(rng).unwrap(), board(rng));
    let words = template.split_whitespace().map(|word| match word {
        "BOARD" => board.to_string(),
        "SEAT" if rng.random() => "human".to_owned(),
        "SEAT" => Skill::all().choose(rng).unwrap().to_string(),
        "CLOCK" => clock(rng).to_owned(),
        "NUMBER" => rng.random_range(0..1000).to_string(),
        "DEPTH" => rng.random_range(2..=5).to_string(),
        "LESSON" => rng.random_range(1..=Lesson::all().len()).to_string(),
        // A random game seldom has a forbidden point, and this one has some, with a trap to come.
        "MOVES" if board == Board::RENJU && rng.random() => {
            "g8_g7_h7_f6_f8_e5_h6_i4_d4_j12_g9_k3".to_owned()
        }
        "MOVES" => {
            let moves = testing::random_game(board, rng.random());
            let most = if rng.random_bool(0.03) { moves.len() } else { moves.len().min(30) };
            board.cell_names(moves[..rng.random_range(1..=most)].to_vec()).join("_")
        }
        _ => word.to_owned(),
    });
    Vec::from_iter(words).join(" ")
}

fn resize(rng: &mut ChaCha8Rng) -> MonkeyStep {
    let (width, height) = match rng.random_range(0..10) {
        0..4 => *WINDOWS.choose(rng).unwrap(),
        4..7 => (rng.random_range(28..110), rng.random_range(8..32)),
        7..9 => (rng.random_range(0..=300), rng.random_range(0..=100)),
        _ => (*[0, 1, 30, 300].choose(rng).unwrap(), *[0, 1, 10, 100].choose(rng).unwrap()),
    };
    MonkeyStep::Resize(width, height)
}

fn key(name: &str) -> MonkeyStep {
    MonkeyStep::Key(name.parse().unwrap())
}

fn key_of(action: Action, app: &App, rng: &mut ChaCha8Rng) -> Option<MonkeyStep> {
    app.context().settings.keys.keys(action).choose(rng).copied().map(MonkeyStep::Key)
}

/// The key of something that the footer or the help offers.
fn offered_key(app: &App, rng: &mut ChaCha8Rng) -> Vec<MonkeyStep> {
    let offers = app.offers();
    let command = offers
        .iter()
        .filter(|it| it.listing == Listing::Footer || rng.random_bool(0.2))
        .collect::<Vec<_>>()
        .choose(rng)
        .copied();
    let action = command.and_then(|command| command.actions.choose(rng).copied());
    let is_kept = action != Some(Action::Back) || rng.random_bool(0.3);
    Vec::from_iter(action.filter(|_| is_kept).and_then(|action| key_of(action, app, rng)))
}

fn any_key(rng: &mut ChaCha8Rng) -> MonkeyStep {
    let name = match rng.random_range(0..10) {
        0 => ["backspace", "insert", "pageup", "pagedown", "ctrl-h", "é", "й", "太"]
            .choose(rng)
            .unwrap()
            .to_string(),
        1 => format!("{}-{}", ["ctrl", "alt"].choose(rng).unwrap(), rng.random_range('d'..='y')),
        2 => "backspace".to_owned(),
        _ => rng.random_range('!'..='~').to_string(),
    };
    MonkeyStep::Key(name.parse::<Key>().unwrap())
}

fn typed_move(rng: &mut ChaCha8Rng) -> Vec<MonkeyStep> {
    let [a, b] = [(); 2].map(|()| rng.random_range(0..6) * rng.random_range(1..=4));
    let text = match rng.random_range(0..4) {
        0 => format!("{a},{b}"),
        2 => format!("{}{b}", rng.random_range('a'..='p')),
        1 => format!(":{}{b}", rng.random_range('a'..='u')),
        _ => (a + b).to_string(),
    };
    entered(&text)
}

/// The name of a command or a place, typed into the command palette.
fn typed_command(app: &App, rng: &mut ChaCha8Rng) -> Vec<MonkeyStep> {
    let commands = app.offers().into_iter().filter(|label| label.actions != [Action::Quit]);
    let names = commands.map(|label| label.description).chain(Place::ALL.map(Place::title));
    entered(&format!(":{}", names.choose(rng).unwrap()))
}

fn entered(text: &str) -> Vec<MonkeyStep> {
    text.chars().map(|c| key(&c.to_string())).chain([key("enter")]).collect()
}

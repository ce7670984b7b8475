//! Short ways for unit tests to get boards, positions and games.

use std::{collections::HashMap, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

use crate::{
    engine::{Analysis, Cancel, Engine, Limits, Value},
    game::{Board, Cell, Game, Mark, Outcome, Position, Rule},
    session::{Act, Proposal, Referee},
    setup::Setup,
    store::{Disk, Places, Store},
};

pub fn board(name: &str) -> Board {
    name.parse().unwrap()
}

pub fn at(name: &str, moves: &str) -> Position {
    Position::from_moves(board(name), moves).unwrap()
}

pub fn diagram(name: &str, marks: &str) -> Position {
    Position::from_diagram(board(name), marks).unwrap()
}

/// The position of `crosses` and `noughts`, which are lists of cells, with `side` to move.
pub fn set_up(name: &str, crosses: &str, noughts: &str, side: Mark) -> Position {
    let board = board(name);
    let mut marks = vec![None; board.cell_count()];
    for (cells, mark) in [(crosses, Mark::X), (noughts, Mark::O)] {
        for cell in cells.split_whitespace() {
            marks[board.parse_cell(cell).unwrap().index()] = Some(mark);
        }
    }
    Position::set_up(board, marks, side).unwrap()
}

/// The moves of a whole game between two random players.
pub fn random_game(board: Board, seed: u64) -> Vec<Cell> {
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut position = Position::new(board);
    let mut moves = Vec::new();
    while let Some(index) = cells.iter().position(|&cell| position.is_legal(cell)) {
        moves.push(cells.remove(index));
        position = position.after(&moves[moves.len() - 1..]);
    }
    moves
}

/// Marks at random, most of them X's, so that many points are forbidden or nearly so. No game
/// need lead to the position.
pub fn crowded_position(board: Board, seed: u64) -> Position {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (crosses, noughts) = (rng.random_range(15..40), rng.random_range(0..12));
    let mark = |_| match rng.random_range(0..100) {
        n if n < crosses => Some(Mark::X),
        n if n < crosses + noughts => Some(Mark::O),
        _ => None,
    };
    Position::arranged(board, board.cells().map(mark).collect(), Mark::X)
}

/// Any board within the limits.
pub fn any_board() -> impl Strategy<Value = Board> {
    let flat = (3..=20usize, 3..=20usize).prop_map(|(rows, cols)| vec![rows, cols]);
    let cube = (3..=5usize).prop_map(|side| vec![side; 3]);
    prop_oneof![3 => flat, 1 => cube].prop_flat_map(|sides| {
        (3..=sides[0].max(sides[1]), 0..Rule::ALL.len()).prop_map(move |(run, rule)| {
            // A rule that needs five in a row gets that, if the board has room for it.
            let under_rule = |run| Board::new(&sides, Some(run))?.under(Rule::ALL[rule]);
            under_rule(run).or(under_rule(5)).or(Board::new(&sides, Some(run))).unwrap()
        })
    })
}

/// Property tests run the same cases every time, and write no files.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A position some way into a random game, with the game not yet over.
pub fn random_position(board: Board, seed: u64) -> Position {
    let game = random_game(board, seed);
    Position::new(board)
        .after(&game[..(crate::engine::next_seed(seed) % game.len() as u64) as usize])
}

/// Minimax with nothing clever in it.
pub fn minimax(position: &Position, seen: &mut HashMap<Position, Value>) -> Value {
    let value = match (position.outcome(), seen.get(position)) {
        (Some(Outcome::Win(_)), _) => return Value::Loss(0),
        (Some(Outcome::Draw), _) => return Value::Draw,
        (None, Some(&value)) => return value,
        (None, None) => position
            .legal_moves()
            .map(|cell| minimax(&position.after(&[cell]), seen).for_previous_move()),
    };
    let value = value.max_by_key(|value| value.merit()).unwrap();
    seen.insert(position.clone(), value);
    value
}

/// What the engine makes of a position, with its usual work.
pub fn analysis(position: &Position) -> Analysis {
    Engine::new(position.board()).analyse(position, None, &Limits::usual(&Cancel::new())).unwrap()
}

pub fn game(name: &str, moves: &str) -> Game {
    Game::from_moves(board(name), moves).unwrap()
}

pub fn setup(name: &str, x: &str, o: &str) -> Setup {
    Setup::new(board(name), x.parse().unwrap(), o.parse().unwrap())
}

/// Every place inside `home`.
pub fn places(home: &Path) -> Places {
    let inside = |name| Some(home.join(name));
    Places {
        config: inside("config"),
        data: Some(home.to_owned()),
        home: inside("home"),
        working: inside("home"),
        temporary: inside("tmp"),
    }
}

/// A store that writes at once, inside `home`. Warnings are dropped unless someone listens.
pub fn store_in(home: &Path) -> Store {
    Store::new(&places(home), Disk::inline(drop))
}

/// A store with no home folder, so that every save fails.
pub fn no_store() -> Store {
    Store::new(&Places::default(), Disk::inline(drop))
}

/// Something that the person at `referee` might do now. It is mostly a move, and may be refused.
pub fn random_act(referee: &Referee, rng: &mut ChaCha8Rng) -> Act {
    let cell = referee.position().legal_moves().choose(rng);
    match (rng.random_range(0..100), referee.choices().choose(rng), cell) {
        (..35, ..) if referee.proposal_to_answer().is_some() => Act::Accept,
        (..70, ..) if referee.proposal_to_answer().is_some() => Act::Decline,
        _ if referee.game().ending().is_some() => Act::Offer(Proposal::Rematch),
        (..85, Some(&choice), _) => Act::Choose(choice),
        (..85, _, Some(cell)) => Act::Move(cell),
        (..93, ..) => Act::Undo,
        (..97, ..) => Act::Offer(Proposal::Draw),
        (..99, ..) => Act::ClaimDraw,
        _ => Act::Resign,
    }
}

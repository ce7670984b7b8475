//! The search as its callers see it: root moves, Lazy SMP and the principal variation.

use std::{cmp::Reverse, thread};

use super::{
    alpha_beta::AlphaBeta,
    board::SearchBoard,
    move_order::MoveOrder,
    movegen::{candidates, urgent_moves},
    node::DECIDED,
    root::{RootMove, SearchOptions},
    transposition::TranspositionTable,
    tuning::{PLY, Tuning},
};
use crate::{
    engine::{
        budget::{Budget, Halt},
        cancel::Cancel,
        eval::{LOGIT, Weights},
        ranked_move::{RankedMove, chances},
        thought::{NodeCount, Observer, Thought},
    },
    game::{Board, Cell, Position, Rule},
};

/// The memory that one thread needs, apart from the transposition table.
const THREAD_BYTES: usize = 2 << 20;
/// How many of the most central cells are searched on an empty board.
const FIRST_MOVE_COUNT: usize = 9;

/// Whether the scores of the alpha-beta search mean anything under `rule`.
pub fn is_sound_for(rule: Rule) -> bool {
    match rule {
        // The search assumes that the first line wins. The shapes allow for lines that are spoilt
        // or shut, and no move is tried that is forbidden.
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Caro => true,
        // A threat forces no reply, since no line ends the game.
        Rule::MostLines => false,
    }
}

/// The legal moves of a position, in order before any search.
pub struct RootMoves {
    /// Every legal move, the most promising first. Each has the position's static evaluation.
    pub all: Vec<RootMove>,
    /// How many moves at the front are candidates, which means worth searching. At least one is.
    pub candidate_count: usize,
}

impl RootMoves {
    pub fn into_candidates(mut self) -> Vec<RootMove> {
        self.all.truncate(self.candidate_count);
        self.all
    }
}

/// What one thread keeps between searches.
struct SearchThread {
    board: SearchBoard,
    order: MoveOrder,
}

/// The alpha-beta search for one board. It keeps its transposition table from move to move.
pub struct Searcher {
    weights: Weights,
    pub tuning: Tuning,
    table: TranspositionTable,
    /// The main thread, and then the helpers. Each is created when it is first needed.
    threads: Vec<SearchThread>,
    max_threads: usize,
    /// Who is told of each iteration, unless the search is for traps.
    pub observer: Option<Observer>,
    pub nodes: NodeCount,
}

impl Searcher {
    /// The table takes at most `bytes`, and so do the threads beyond the first two.
    pub fn new(board: Board, bytes: usize) -> Searcher {
        Searcher::with_weights(board, bytes, Weights::shipped(board))
    }

    pub fn with_weights(board: Board, bytes: usize, weights: Weights) -> Searcher {
        assert!(is_sound_for(board.rule()));
        Searcher {
            weights,
            tuning: Tuning::of(weights.network),
            table: TranspositionTable::within(bytes),
            threads: Vec::new(),
            max_threads: 2 + bytes / THREAD_BYTES,
            observer: None,
            nodes: NodeCount::default(),
        }
    }

    /// The legal moves: the candidates first, and then by policy, by rays and by centrality.
    pub fn root_moves(&mut self, position: &Position) -> RootMoves {
        self.set_position(position, 1);
        let board = &mut self.threads[0].board;
        let usual = candidates(board);
        // If nothing stops every fork, blocking one of the forks is the best that is left.
        let by_urgency =
            [urgent_moves(board), usual, board.state.theirs().forks, board.state.empty];
        let legal = by_urgency.map(|cells| board.allowed(cells, board.state.side));
        let searched = legal.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default();

        let (score, policy) = (board.evaluate(), board.whole_policy());
        let mut all: Vec<RootMove> =
            position.legal_moves().map(|cell| RootMove { cell, score, bonus: 0 }).collect();
        let centre = position.board().centre();
        all.sort_by_cached_key(|&RootMove { cell, .. }| {
            let index = cell.index();
            let merit = (searched.contains(index), policy[index], board.shapes.ray_count(index));
            (Reverse(merit), position.board().distance_squared(cell, centre))
        });

        let mut candidate_count = searched.cells().count();
        // The network sees nothing on an empty board, so only the most central cells are searched.
        if position.ply() == 0 {
            candidate_count = candidate_count.min(FIRST_MOVE_COUNT);
        }
        RootMoves { all, candidate_count }
    }

    /// Searches until the budget ends, and brings the best of `moves` to the front.
    pub fn search(
        &mut self,
        position: &Position,
        moves: &mut [RootMove],
        options: SearchOptions,
        budget: &mut Budget,
    ) {
        // Running out of budget is the usual end of a search, and leaves the moves in order.
        let _ = self.search_with_progress(position, moves, options, budget, &|_| ());
    }

    /// Like [`search`](Searcher::search), but every thread calls `on_iteration` with its own
    /// moves after each of its iterations, and a search that the budget stops returns an error.
    ///
    /// The threads use Lazy SMP: helpers search the same moves as the main thread, every other
    /// helper half a ply deeper, and they help only by filling the shared transposition table.
    pub(super) fn search_with_progress(
        &mut self,
        position: &Position,
        moves: &mut [RootMove],
        options: SearchOptions,
        budget: &mut Budget,
        on_iteration: &(impl Fn(&[RootMove]) + Sync),
    ) -> Result<(), Halt> {
        let thread_count = options.threads.min(self.max_threads);
        self.set_position(position, thread_count);
        self.table.new_search();
        let [main, helpers @ ..] = &mut self.threads[..thread_count] else { return Ok(()) };

        let table = &self.table;
        let tuning = if options.seeks_win { self.tuning.for_seeking_wins() } else { self.tuning };
        let careless_side = options.sets_traps.then_some((!position.side()).index());
        let nodes = &self.nodes;
        let run = |thread: &mut SearchThread,
                   moves: &mut [RootMove],
                   budget: &mut Budget,
                   offset,
                   observer: Option<&Observer>| {
            let SearchThread { board, order } = thread;
            let nodes = nodes.counter();
            let mut search =
                AlphaBeta { board, order, table, tuning, budget, nodes, careless_side };
            search.iterative_deepening(moves, options, offset, |search, moves, depth| {
                on_iteration(moves);
                if let Some(observer) = observer {
                    let best = &moves[..options.multi_pv.min(moves.len())];
                    observer.tell(Thought::Iteration {
                        depth: (depth / PLY) as u16,
                        nodes: search.nodes.total(),
                        best: ranked_moves(search.board, table, best),
                    });
                }
            })
        };
        let observer = if options.sets_traps { None } else { self.observer.as_ref() };
        let stop_helpers = Cancel::new();
        thread::scope(|scope| {
            for (index, helper) in helpers.iter_mut().enumerate() {
                let mut moves = moves.to_vec();
                let mut budget = Budget::unlimited(&stop_helpers);
                let depth_offset = if index % 2 == 0 { PLY / 2 } else { 0 };
                scope.spawn(move || run(helper, &mut moves, &mut budget, depth_offset, None));
            }
            let result = run(main, moves, budget, 0, observer);
            stop_helpers.cancel();
            result
        })
    }

    /// `moves`, which have been searched, with their chances and their principal variations.
    pub fn ranked_moves(&mut self, position: &Position, moves: &[RootMove]) -> Vec<RankedMove> {
        self.set_position(position, 1);
        ranked_moves(&mut self.threads[0].board, &self.table, moves)
    }

    /// The move by which the table says that the position with this `hash` is won. It is only advice.
    pub fn winning_move(&self, hash: u64) -> Option<usize> {
        self.table
            .probe(hash)
            .filter(|entry| entry.is_lower_bound && entry.score >= DECIDED)?
            .best_move
    }

    /// Puts `position` on the boards of the first `thread_count` threads.
    fn set_position(&mut self, position: &Position, thread_count: usize) {
        for thread in self.threads.iter_mut().take(thread_count) {
            thread.board.set_position(position);
        }
        while self.threads.len() < thread_count {
            let board = SearchBoard::new(position, self.weights);
            self.threads.push(SearchThread { board, order: MoveOrder::new() });
        }
    }
}

fn ranked_moves(
    board: &mut SearchBoard,
    table: &TranspositionTable,
    moves: &[RootMove],
) -> Vec<RankedMove> {
    let ranked_move = |&RootMove { cell, score, .. }: &RootMove| RankedMove {
        cell,
        chances: chances(score, LOGIT),
        line: principal_variation(board, table, cell),
    };
    moves.iter().map(ranked_move).collect()
}

/// The principal variation that begins with `first`, as far as forced moves and the transposition
/// table give it. The board is left as it was.
fn principal_variation(
    board: &mut SearchBoard,
    table: &TranspositionTable,
    first: Cell,
) -> Vec<Cell> {
    let mut variation = Vec::new();
    let mut played = 0;
    let mut next = Some(first.index());
    while let Some(cell) = next
        && board.is_legal(cell)
    {
        variation.push(Cell::new(cell));
        if board.state.ours().wins.contains(cell) {
            break;
        }
        board.play(cell);
        played += 1;
        let forced = urgent_moves(board).cells().next();
        next = forced.or_else(|| table.probe(board.state.hash)?.best_move);
    }
    for _ in 0..played {
        board.undo();
    }
    variation
}

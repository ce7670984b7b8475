//! Games between two versions of the alpha-beta search, with equal work for each move.

use toml::Table;

use super::openings::balanced_opening;
use crate::{
    engine::{
        Cancel, SeededRng,
        for_tools::{Budget, LOGIT, Network, SearchOptions, Searcher, Tuning, Weights},
    },
    game::{Board, Mark, Outcome, Position},
};

/// A game is called a draw after this many plies.
const MAX_PLIES: usize = 160;

/// The search, with any weights or parameters in place of those that are built in.
pub struct Contestant {
    weights: Option<Weights>,
    /// Values for fields of [`Tuning`].
    settings: Table,
}

impl Contestant {
    pub fn new(weights: Option<Weights>) -> Contestant {
        Contestant { weights, settings: Table::new() }
    }

    /// `settings` has a value for each parameter that is to differ.
    pub fn with_settings(self, settings: Table) -> Result<Contestant, String> {
        let contestant = Contestant { settings, ..self };
        contestant.tuning(Network::Patterns).map_err(|error| error.message().to_owned())?;
        Ok(contestant)
    }

    fn tuning(&self, network: Network) -> Result<Tuning, toml::de::Error> {
        let mut fields = Table::try_from(Tuning::of(network)).unwrap_or_default();
        fields.extend(self.settings.clone());
        fields.try_into()
    }

    /// All that decides how the contestant plays on `board`.
    pub fn make_up(&self, board: Board) -> (Weights, Tuning) {
        let weights = self.weights.unwrap_or_else(|| Weights::shipped(board));
        (weights, self.tuning(weights.network).expect("the settings have been checked"))
    }

    fn searcher(&self, board: Board, work: u64) -> Searcher {
        let (weights, tuning) = self.make_up(board);
        let mut searcher = Searcher::with_weights(board, 16 * work as usize, weights);
        searcher.tuning = tuning;
        searcher
    }
}

/// The scores of the first contestant from one opening: as X, and as O. The second contestant
/// judges that the opening is level.
pub fn play_pair(
    board: Board,
    contestants: [&Contestant; 2],
    work: u64,
    rng: &mut SeededRng,
) -> [f64; 2] {
    let judge = &mut contestants[1].searcher(board, work);
    let opening = Position::new(board).after(&balanced_opening(judge, board, work / 4, LOGIT, rng));
    Mark::BOTH.map(|first_mark| {
        let mut searchers = contestants.map(|contestant| contestant.searcher(board, work));
        let mut position = opening.clone();
        while position.outcome().is_none() && position.ply() < MAX_PLIES && !position.is_dead() {
            let searcher = &mut searchers[usize::from(position.side() != first_mark)];
            let mut moves = searcher.root_moves(&position).into_candidates();
            if moves.len() > 1 {
                let budget = &mut Budget::of_work(work, &Cancel::new());
                searcher.search(&position, &mut moves, SearchOptions::default(), budget);
            }
            position = position.after(&[moves[0].cell]);
        }
        match position.outcome() {
            Some(Outcome::Win(winner)) => f64::from(u8::from(winner == first_mark)),
            _ => 0.5,
        }
    })
}

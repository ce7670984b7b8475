//! A round robin: who meets whom, and the standings that come of it.

use std::{cmp::Reverse, collections::HashSet};

use super::{
    Fixture,
    elo::{self, Pairing, Rating},
};
use crate::{
    game::{Board, Cause, Cell, Game, Mark, Outcome},
    setup::{Seat, Setup},
    text::capitalised,
};

/// An odd number with well-mixed bits, which spreads the meetings' seeds apart.
const SEED_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Tournament {
    pub board: Board,
    /// The entrants, who go by their places in this list.
    pub seats: Vec<Seat>,
    /// Each pair plays one game in each round.
    pub rounds: usize,
    /// Each opens two rounds, so that both seats of a pair get both sides of it.
    pub openings: Vec<Game>,
    pub seed: u64,
}

/// One game of a tournament. Nothing about it depends on how many entrants or rounds there are,
/// so a saved tournament can be given more of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting {
    pub round: usize,
    /// The two entrants, the earlier first.
    pub pair: [usize; 2],
}

impl Meeting {
    /// The entrants by mark. They take turns as X, and an odd last round favours nobody by more
    /// than one game.
    pub fn sides(self) -> [usize; 2] {
        let [a, b] = self.pair;
        if (a + b + self.round) % 2 == 1 { [a, b] } else { [b, a] }
    }

    /// What is added to the tournament's seed to give this game's.
    pub(super) fn seed_offset(self) -> u64 {
        let numbers = [self.round, self.pair[0], self.pair[1]];
        numbers.iter().fold(0, |offset: u64, &number| {
            offset.wrapping_add(number as u64).wrapping_mul(SEED_SPACING)
        })
    }
}

impl Tournament {
    pub fn games(&self) -> usize {
        self.rounds.saturating_mul(pairs(self.seats.len()).count())
    }

    /// Every game, round by round.
    pub fn meetings(&self) -> impl Iterator<Item = Meeting> + use<> {
        let entrants = self.seats.len();
        (0..self.rounds)
            .flat_map(move |round| pairs(entrants).map(move |pair| Meeting { round, pair }))
    }

    pub fn fixture(&self, meeting: Meeting) -> Fixture<'_> {
        let [x, o] = meeting.sides().map(|entrant| self.seats[entrant].clone());
        let name = |entrant| self.nickname(entrant)?.parse().ok();
        let names = meeting.sides().map(|entrant| name(entrant).unwrap_or_default());
        let seed = self.seed.wrapping_add(meeting.seed_offset());
        let opening = self.openings.get(meeting.round / 2 % self.openings.len().max(1));
        Fixture { opening, ..Fixture::new(Setup { names, ..Setup::new(self.board, x, o) }, seed) }
    }

    /// What an entrant is called in a table.
    pub fn title(&self, entrant: usize) -> String {
        self.nickname(entrant).unwrap_or_else(|| self.seats[entrant].title())
    }

    /// The folder that tells an entrant from others of its title, as in `ada/src/bot.py` and
    /// `ben/src/bot.py`.
    fn nickname(&self, entrant: usize) -> Option<String> {
        let seat = &self.seats[entrant];
        let (own, title) = (seat.folders(), seat.title());
        let namesakes = self.seats.iter().filter(|other| *other != seat && other.title() == title);
        let taken: Vec<String> = namesakes.flat_map(Seat::folders).collect();
        let distinct = own.iter().rfind(|folder| !taken.is_empty() && !taken.contains(folder));
        distinct.map(|folder| capitalised(folder))
    }
}

fn pairs(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |a| (a + 1..entrants).map(move |b| [a, b]))
}

/// How some of an entrant's games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// These are among the losses.
    pub forfeits: usize,
    /// The wins by the other side's forfeit.
    pub walkovers: usize,
}

impl Tally {
    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Whether it has points only because others forfeited before it could.
    pub fn is_by_walkovers_alone(self) -> bool {
        self.walkovers > 0 && self.forfeits > 0 && self.walkovers + self.forfeits == self.games()
    }

    fn plus(self, other: &Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
            walkovers: self.walkovers + other.walkovers,
        }
    }
}

/// How each entrant has done against each other.
pub struct Results {
    tallies: Vec<Vec<Tally>>,
    /// The sides and the moves of each game that was played out.
    seen: HashSet<([usize; 2], Vec<Cell>)>,
    /// How many games were one of those over again.
    pub repeats: usize,
}

/// An entrant's row of the table.
pub struct Standing {
    pub entrant: usize,
    pub tally: Tally,
    pub rating: Rating,
}

impl Results {
    pub fn new(entrants: usize) -> Results {
        let tallies = vec![vec![Tally::default(); entrants]; entrants];
        Results { tallies, seen: HashSet::new(), repeats: 0 }
    }

    pub fn add(&mut self, meeting: Meeting, game: &Game) {
        let Some(ending) = game.ending() else { return };
        let (sides, is_forfeit) = (meeting.sides(), ending.cause == Cause::Forfeit);
        if !is_forfeit && !self.seen.insert((sides, game.moves())) {
            self.repeats += 1;
        }
        for mark in Mark::BOTH {
            let tally = &mut self.tallies[sides[mark.index()]][sides[(!mark).index()]];
            match ending.outcome {
                Outcome::Draw => tally.draws += 1,
                Outcome::Win(winner) if winner == mark => {
                    tally.wins += 1;
                    tally.walkovers += usize::from(is_forfeit);
                }
                Outcome::Win(_) => {
                    tally.losses += 1;
                    tally.forfeits += usize::from(is_forfeit);
                }
            }
        }
    }

    /// Whether over a quarter of the games that were played out were repeats.
    pub fn has_many_repeats(&self) -> bool {
        3 * self.repeats > self.seen.len()
    }

    pub fn between(&self, entrant: usize, opponent: usize) -> Tally {
        self.tallies[entrant][opponent]
    }

    /// The table, by points. Entrants that tie stay in the order in which they were given.
    pub fn standings(&self) -> Vec<Standing> {
        let entrants = self.tallies.len();
        // Each entrant is given one draw in all, which keeps every rating finite.
        let added_draws = 1.0 / (entrants - 1) as f64;
        let pairing = |players @ [a, b]: [usize; 2]| {
            let tally = self.between(a, b);
            Pairing { players, points: tally.points(), games: tally.games() as f64 }
                .with_draws(added_draws)
        };
        let ratings = elo::fit(entrants, &pairs(entrants).map(pairing).collect::<Vec<_>>());
        let standing = |(entrant, rating): (usize, Rating)| {
            let tally = self.tallies[entrant].iter().fold(Tally::default(), Tally::plus);
            Standing { entrant, tally, rating }
        };
        let mut standings: Vec<Standing> = ratings.into_iter().enumerate().map(standing).collect();
        standings.sort_by_key(|standing| Reverse(2 * standing.tally.wins + standing.tally.draws));
        standings
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn tournament(entrants: usize, rounds: usize) -> Tournament {
        let seats = vec![Seat::Human; entrants];
        Tournament { board: Board::CUBE, seats, rounds, openings: Vec::new(), seed: 1 }
    }

    #[test]
    fn everybody_is_x_as_often_as_o_or_one_game_from_it() {
        for (entrants, rounds) in [(2, 1), (5, 3), (6, 1), (30, 10)] {
            let mut leads = vec![0i32; entrants];
            for [x, o] in tournament(entrants, rounds).meetings().map(Meeting::sides) {
                leads[x] += 1;
                leads[o] -= 1;
            }
            assert!(leads.iter().all(|lead| lead.abs() <= rounds as i32 % 2), "{leads:?}");
        }
    }

    #[test]
    fn every_game_has_a_seed_of_its_own() {
        let class = tournament(30, 10);
        let seeds: BTreeSet<u64> = class.meetings().map(|it| class.fixture(it).seed).collect();
        assert_eq!((seeds.len(), class.games()), (4350, 4350));
    }
}

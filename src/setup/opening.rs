//! Opening rules: who acts before ordinary play begins, and what they may do.
//!
//! The referee and the front ends ask an [`Opening`], and do not know the steps of swap2. The
//! computer picks its marks and its side in `engine/swap2.rs`, and `protocol/brain/request.rs`
//! has the form that the steps take in the Gomocup protocol.

use serde::{Deserialize, Serialize};

use crate::game::Mark;

/// The first player sets out this many marks in swap2.
const FIRST_MARKS: usize = 3;
/// The second player may add this many, and hand the choice of a side back.
const ADDED_MARKS: usize = 2;

/// A game's opening rule, with the choices that have been made under it so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    /// The sides take turns from the first move.
    #[default]
    Free,
    /// One player sets out a position, and the other picks a side.
    Swap2(Swap2),
}

/// The choices made in a swap2 opening, as records and friends' messages hold them.
/// Until a side is picked, the first player sits as X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Swap2 {
    /// Whether the second player chose to add two marks.
    added_two: bool,
    /// Whether the first player ended up as O, once the sides are settled.
    swapped: Option<bool>,
}

/// What an opening waits for, and from which seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningTurn {
    /// `seat` has `left` more marks to place, of either side.
    Place { seat: Mark, left: usize },
    /// `seat` makes one of [`Opening::choices`].
    Choose { seat: Mark },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Take(Mark),
    AddTwo,
}

impl Opening {
    pub const SWAP2: Opening = Opening::Swap2(Swap2 { added_two: false, swapped: None });
    /// The opening of tournament gomoku.
    pub const TOURNAMENT: Opening = Opening::SWAP2;
    /// What a menu says of the choice of an opening.
    pub const SUMMARY: &str = "Swap2: one sets out, the other picks a side.";
    /// Every opening, as a new game has it.
    pub const ALL: [Opening; 2] = [Opening::Free, Opening::SWAP2];

    /// The opening that a record or a message describes with its `swap2` key.
    pub fn from_stored(swap2: Option<Swap2>) -> Opening {
        swap2.map_or(Opening::Free, Opening::Swap2)
    }

    pub fn stored(self) -> Option<Swap2> {
        match self {
            Opening::Free => None,
            Opening::Swap2(swap2) => Some(swap2),
        }
    }

    /// The same rule for another game, with no choice made.
    pub fn restarted(self) -> Opening {
        match self {
            Opening::Free => Opening::Free,
            Opening::Swap2(_) => Opening::SWAP2,
        }
    }

    /// The word for `--opening`. A free opening is asked for by leaving the flag out.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Opening::Free => None,
            Opening::Swap2(_) => Some("swap2"),
        }
    }

    /// What a screen calls the opening.
    pub fn title(self) -> &'static str {
        match self {
            Opening::Free => "Free",
            Opening::Swap2(_) => "Swap2",
        }
    }

    /// How many marks are set out before ordinary play begins.
    pub fn marks(self) -> usize {
        match self {
            Opening::Free => 0,
            Opening::Swap2(Swap2 { added_two: false, .. }) => FIRST_MARKS,
            Opening::Swap2(Swap2 { added_two: true, .. }) => FIRST_MARKS + ADDED_MARKS,
        }
    }

    /// Checks that a game under this opening may start with so many moves already played.
    pub fn check_head_start(self, moves: usize) -> Result<(), &'static str> {
        match self {
            Opening::Swap2(_) if moves > FIRST_MARKS => {
                Err("with --opening swap2, --moves can give at most the first three marks")
            }
            Opening::Free | Opening::Swap2(_) => Ok(()),
        }
    }

    /// What the opening waits for with `ply` marks on the board, or `None` once it is over.
    pub fn turn(self, ply: usize) -> Option<OpeningTurn> {
        let Opening::Swap2(Swap2 { added_two, swapped: None }) = self else { return None };
        let placer = if added_two { Mark::O } else { Mark::X };
        match self.marks().checked_sub(ply)? {
            0 => Some(OpeningTurn::Choose { seat: !placer }),
            left => Some(OpeningTurn::Place { seat: placer, left }),
        }
    }

    /// What may be chosen with `ply` marks on the board. Outside a choice there is nothing.
    pub fn choices(self, ply: usize) -> &'static [Choice] {
        match self.turn(ply) {
            Some(OpeningTurn::Choose { .. }) if ply == FIRST_MARKS => {
                &[Choice::Take(Mark::X), Choice::Take(Mark::O), Choice::AddTwo]
            }
            Some(OpeningTurn::Choose { .. }) => &[Choice::Take(Mark::X), Choice::Take(Mark::O)],
            Some(OpeningTurn::Place { .. }) | None => &[],
        }
    }

    /// Notes the choice of the player in `seat`.
    pub fn choose(&mut self, seat: Mark, choice: Choice) {
        let Opening::Swap2(swap2) = self else { return };
        match choice {
            Choice::AddTwo => swap2.added_two = true,
            Choice::Take(mark) => swap2.swapped = Some(mark != seat),
        }
    }

    /// The seat that may lift the last of `ply` marks. A player can take back a mark that
    /// they are setting out, until they hand the position over.
    pub fn may_take_back(self, ply: usize) -> Option<Mark> {
        match self.turn(ply)? {
            OpeningTurn::Place { seat, .. } if ply != 0 && ply != FIRST_MARKS => Some(seat),
            OpeningTurn::Place { .. } | OpeningTurn::Choose { .. } => None,
        }
    }

    /// Whether the players may end up with each other's marks.
    pub fn may_swap_seats(self) -> bool {
        match self {
            Opening::Free => false,
            Opening::Swap2(_) => true,
        }
    }

    /// Whether the players have changed seats, or `None` if they have not picked sides.
    pub fn swapped(self) -> Option<bool> {
        self.stored()?.swapped
    }

    /// The present seat of the player who began the game in `seat`.
    pub fn present_seat(self, seat: Mark) -> Mark {
        if self.swapped() == Some(true) { !seat } else { seat }
    }

    /// The present seat of the player who makes the move at `ply`.
    pub fn mover(self, ply: usize) -> Mark {
        if ply >= self.marks() {
            Mark::at_ply(ply)
        } else if ply < FIRST_MARKS {
            self.present_seat(Mark::X)
        } else {
            self.present_seat(Mark::O)
        }
    }

    /// What the last choice has settled, given the players' `names` by their present seats.
    pub fn choice_news(self, [x, o]: [String; 2]) -> String {
        match self.swapped() {
            Some(_) => format!("The sides are settled. X: {x}. O: {o}."),
            None => {
                "The second player adds two marks, and leaves the pick to the first.".to_owned()
            }
        }
    }
}

impl OpeningTurn {
    pub fn seat(self) -> Mark {
        match self {
            OpeningTurn::Place { seat, .. } | OpeningTurn::Choose { seat } => seat,
        }
    }

    /// What to tell the player whose turn this is, when the next mark is `mark`.
    pub fn instruction(self, mark: Mark) -> String {
        match self {
            OpeningTurn::Place { left, .. } => format!(
                "Place an {mark}: {left} to go. Your opponent then picks a side, so keep it even."
            ),
            OpeningTurn::Choose { .. } => "Pick your side. O moves next.".to_owned(),
        }
    }

    /// What to tell anyone else, while the player called `name` takes this turn.
    pub fn description(self, name: &str) -> String {
        match self {
            OpeningTurn::Place { .. } => {
                format!("{name} is setting out the opening. The other player then picks a side.")
            }
            OpeningTurn::Choose { .. } => format!("{name} is picking a side."),
        }
    }
}

impl Choice {
    /// The word that makes this choice at a prompt, and that word's line of the help.
    pub const fn word(self) -> (&'static str, &'static str) {
        match self {
            Choice::Take(Mark::X) => ("x", "in a swap2 opening, play as X"),
            Choice::Take(Mark::O) => ("o", "or as O"),
            Choice::AddTwo => ("two", "or add two marks"),
        }
    }

    /// The question that a prompt asks, for one of `choices`.
    pub fn question(choices: &[Choice]) -> &'static str {
        if choices.contains(&Choice::AddTwo) {
            "Type x, o, or two to add two marks and let them pick:"
        } else {
            "Type x or o:"
        }
    }

    pub fn title(self) -> String {
        match self {
            Choice::Take(mark) => format!("Play as {mark}"),
            Choice::AddTwo => "Add two marks, and let them pick".to_owned(),
        }
    }
}

//! The things that can be chosen about a game, apart from the game itself.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Mode,
    /// The computer's level, or that of X when the computer plays itself.
    Level,
    /// The level of O, when the computer plays itself.
    Against,
    Starter,
    /// Who starts a game with a friend.
    FriendStarter,
    Clock,
    Opening,
    OwnName,
    /// The name of the first or the second of two people.
    PairName(usize),
    Layers,
    Rows,
    Columns,
    Run,
    Rule,
}

impl Field {
    pub fn label(self) -> &'static str {
        match self {
            Field::Mode => "Mode",
            Field::Level => "Level",
            Field::Against => "Against",
            Field::Starter | Field::FriendStarter | Field::PairName(0) => "Starts",
            Field::PairName(_) => "Second",
            Field::Clock => "Clock",
            Field::Opening => "Opening",
            Field::OwnName => "Name",
            Field::Layers => "Shape",
            Field::Rows => "Rows",
            Field::Columns => "Columns",
            Field::Run => "To win",
            Field::Rule => "Rule",
        }
    }

    /// Whether the field is typed into. Left and Right change any other.
    pub fn is_name(self) -> bool {
        matches!(self, Field::OwnName | Field::PairName(_))
    }
}

/// The option `by` places after `current`, going round at the ends.
pub fn cycle<T: Clone + PartialEq>(options: &[T], current: &T, by: isize) -> T {
    let index = options.iter().position(|option| option == current);
    let index = index.map_or(0, |index| index as isize + by);
    options[index.rem_euclid(options.len() as isize) as usize].clone()
}

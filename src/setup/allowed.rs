//! Which outside programs may be started.

use super::Seat;

/// The outside programs that a flag or the settings name. A saved game may name any
/// program, so a seat that comes from a file is checked against this list.
#[derive(Clone, Debug, Default)]
pub struct AllowedPrograms(Vec<Seat>);

impl AllowedPrograms {
    /// Adds those of `seats` that start a program.
    pub fn add<'a>(&mut self, seats: impl IntoIterator<Item = &'a Seat>) {
        for seat in seats {
            if !self.allows(seat) {
                self.0.push(seat.clone());
            }
        }
    }

    /// Whether `seat` starts no program, or one on this list.
    pub fn allows(&self, seat: &Seat) -> bool {
        !seat.starts_program() || self.0.contains(seat)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.0
    }
}

//! Sets held as the bits of an integer.

/// The indexes of the set bits, in rising order.
#[inline]
pub fn set_bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let lowest = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(lowest)
    })
}

/// Whether two or more bits are set.
#[inline]
pub fn more_than_one(set: u32) -> bool {
    set & set.wrapping_sub(1) != 0
}

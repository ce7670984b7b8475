//! Sets as the bits of a number.

/// The members of a set, in rising order.
#[inline]
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let member = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(member)
    })
}

/// Whether a set has two members or more.
#[inline]
pub fn several(set: u32) -> bool {
    set & set.wrapping_sub(1) != 0
}

//! Reads the numbers in the names of boards and cells.

/// Reads a run of ASCII digits. A number that is too large to hold reads as `usize::MAX`, so
/// that the caller refuses it for its size and not for its form.
pub fn parse_number(digits: &str) -> Option<usize> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse().unwrap_or(usize::MAX))
}

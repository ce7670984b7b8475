"""Line patterns, numbered as src/engine/eval/pattern_net/pattern.rs numbers them.

A pattern is what stands on the four places to each side of an empty cell, along one ray.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

EMPTY, OWN, OTHER, EDGE = range(4)
REACH = 4
# The steps along the four rays. The first two are straight, and the others diagonal.
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))

# The places to one side of the cell, the nearest first.
Arm = tuple[int, ...]


def cut(arm: Arm) -> Arm:
    """The arm with the edge in place of all that lies behind the edge, or behind both marks."""
    for length in range(1, REACH):
        if EDGE in arm[:length] or {OWN, OTHER} <= set(arm[:length]):
            return arm[:length] + (EDGE,) * (REACH - length)
    return arm


def swap_sides(arm: Arm) -> Arm:
    return tuple({OWN: OTHER, OTHER: OWN}.get(place, place) for place in arm)


def number(first: Arm, second: Arm) -> int:
    """The number of the pattern with these arms, which is also that of its mirror image."""
    low, high = sorted(ARMS.index(cut(arm)) for arm in (first, second))
    return high * (high + 1) // 2 + low


# By its code, which has two bits for each place and the nearest lowest, every arm.
CODED_ARMS = [arm[::-1] for arm in product(range(4), repeat=REACH)]
ARMS = [arm for arm in CODED_ARMS if cut(arm) == arm]
PATTERNS = [(high, low) for index, high in enumerate(ARMS) for low in ARMS[: index + 1]]
# By pattern, the same pattern as the other side sees it.
SWAPPED = [number(swap_sides(first), swap_sides(second)) for first, second in PATTERNS]
# By the codes of both arms, the pattern's number.
NUMBERS = np.array([number(*arms) for arms in product(CODED_ARMS, repeat=2)], np.uint16)


def read_patterns(marks: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """For boards of `marks`, the pattern of each cell on each of the four rays."""
    _, rows, cols = marks.shape
    # With the boards last, each slice below is a few long runs of memory.
    by_place = marks.transpose(1, 2, 0).astype(np.uint16)
    padded = np.pad(by_place, ((REACH, REACH), (REACH, REACH), (0, 0)), constant_values=EDGE)
    codes = np.zeros((len(STEPS), *by_place.shape), np.uint16)
    for ray, (down, right) in enumerate(STEPS):
        for slot, distance in enumerate([1, 2, 3, 4, -1, -2, -3, -4]):
            top, left = REACH + distance * down, REACH + distance * right
            codes[ray] |= padded[top : top + rows, left : left + cols] << 2 * slot
    return NUMBERS.take(codes.transpose(3, 1, 2, 0))


def open_lines(pattern: tuple[Arm, Arm], side: int, is_exact: bool, can_shut: bool) -> list[int]:
    """By the number of its marks, how many lines through the cell `side` could still fill."""
    places = (EMPTY, *pattern[0][::-1], EMPTY, *pattern[1], EMPTY)
    counts = [0] * (REACH + 1)
    for start in range(1, REACH + 2):
        before, *line, after = places[start - 1 : start + REACH + 2]
        is_void = (is_exact and side in (before, after)) or (
            can_shut and before == after == OWN + OTHER - side
        )
        if set(line) <= {EMPTY, side} and not is_void:
            counts[line.count(side)] += 1
    return counts

"""Sums of chosen rows of a matrix.

Half of a board's cells have no features, and on a processor it pays to leave them out. Looking up
patterns, adding neighbours and pooling are then all sums of rows. The gradient of such a sum is
the sum that goes the other way, which is several times faster than PyTorch's general one.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag

Indexes = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Bags:
    """Bag `n` holds `rows[starts[n]:starts[n + 1]]`, less any that are not `present`."""

    rows: Indexes
    starts: Indexes
    present: NDArray[np.bool_] | None = None

    def sum(self, matrix: Tensor) -> Tensor:
        weights = None if self.present is None else torch.from_numpy(self.present).to(matrix.dtype)
        return embedding_bag(
            torch.from_numpy(self.rows.astype(np.int32)),
            matrix.detach().contiguous(),
            torch.from_numpy(self.starts.astype(np.int32)),
            mode="sum",
            per_sample_weights=weights,
            include_last_offset=True,
        )


@dataclass(frozen=True)
class RowSum:
    """A linear map whose coefficients are all 0 or 1, and its transpose."""

    there: Bags
    back: Bags

    def __call__(self, matrix: Tensor) -> Tensor:
        result: Tensor = Differentiable.apply(matrix, self)  # type: ignore[no-untyped-call]
        return result

    def transposed(self) -> "RowSum":
        return RowSum(self.back, self.there)


class Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: Tensor, row_sum: RowSum) -> Tensor:
        context.back = row_sum.back
        return row_sum.there.sum(matrix)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.back.sum(gradients[0]), None


def look_up(rows: Indexes, table_length: int) -> RowSum:
    """Row `n` of the result is the sum of the table's rows `rows[n]`."""
    flat, width = rows.ravel(), rows.shape[1]
    users = np.argsort(flat, kind="stable") // width
    return RowSum(Bags(flat, even_starts(rows)), Bags(users, starts(flat, table_length)))


def pool(groups: Indexes, group_count: int) -> RowSum:
    """Row `n` of the result is the sum of the rows of group `n`. The `groups` must be in order."""
    members = Bags(np.arange(len(groups)), starts(groups, group_count))
    return RowSum(members, Bags(groups, np.arange(len(groups) + 1)))


def add_neighbours(neighbours: Indexes) -> RowSum:
    """Row `n` of the result is the sum of the rows `neighbours[n]`, of which -1 is none.

    Each row must be a neighbour of its own neighbours.
    """
    flat = neighbours.ravel()
    bags = Bags(np.maximum(flat, 0), even_starts(neighbours), flat >= 0)
    return RowSum(bags, bags)


def starts(keys: Indexes, key_count: int) -> Indexes:
    return np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=key_count))])


def even_starts(rows: Indexes) -> Indexes:
    return np.arange(0, rows.size + 1, rows.shape[1])

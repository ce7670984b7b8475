"""The pattern network, which src/engine/eval/pattern_net runs in integers.

The engine looks each pattern up in a table. Learning that table row by row would leave the rare
patterns unlearnt, so here a small network, the mapping, makes all the rows.
"""

import struct
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

import sparse
from network import Network, Prediction, quantised, rounded
from patterns import EDGE, OTHER, OWN, PATTERNS, REACH, STEPS, SWAPPED, open_lines, read_patterns
from samples import MARK, NEAR, Samples

# From each side's perspective a cell has this many plain features, and as many mixed ones.
CHANNELS = 16
FEATURES = 4 * CHANNELS
HIDDEN = 32
QUADRANT_HIDDEN = 16
MAPPING_HIDDEN = 64
# Sums over the board are multiplied by this.
POOLING = 1 / 8

# The integers that stand for 1 in the engine.
TABLE_SCALE = 32
FEATURE_SCALE = 128
KERNEL_SCALE = 1 << 16
SUM_SCALE = 1 << 20
UNIT_SCALE = 256

# A role is what a rule means for one side: whether an overline is void for that side, whether it
# is for the other, and whether lines can be shut.
ROLES = [
    (False, False, False),
    (True, True, False),
    (True, False, False),
    (False, True, False),
    (True, True, True),
]
# X's role and O's, in the order in which a weights file has the rules.
RULES = {"freestyle": (0, 0), "exact": (1, 1), "renju": (2, 3), "caro": (4, 4)}


class Mapping(nn.Module):
    """Makes the table from each pattern's marks, and from the lines that it leaves open."""

    def __init__(self) -> None:
        super().__init__()
        self.from_lines = nn.Linear(2 * (REACH + 1) ** 2, MAPPING_HIDDEN)
        self.from_marks = nn.Linear(2 * REACH * 3, MAPPING_HIDDEN, bias=False)
        self.role_biases = nn.Parameter(torch.zeros(len(ROLES), MAPPING_HIDDEN))
        self.inner = nn.Linear(MAPPING_HIDDEN, MAPPING_HIDDEN)
        self.to_row = nn.Linear(MAPPING_HIDDEN, 2 * CHANNELS)
        # How a row of a straight ray differs from that of a diagonal one.
        self.to_slant = nn.Linear(MAPPING_HIDDEN, 2 * CHANNELS)
        for weights in self.to_slant.parameters():
            nn.init.zeros_(weights)

    def forward(self, role: int) -> Tensor:
        """One side's rows: for straight and for diagonal rays, by pattern."""
        lines = self.from_lines(line_inputs(role)) + self.role_biases[role]
        # The mean is over a pattern and its mirror image.
        hidden = (lines + self.from_marks(mark_inputs())).relu().mean(0)
        hidden = hidden + self.inner(hidden).relu()
        row, slant = self.to_row(hidden), self.to_slant(hidden)
        rows = torch.stack([row + slant, row - slant]).clamp(-127 / TABLE_SCALE, 127 / TABLE_SCALE)
        return rounded(rows, TABLE_SCALE)


class PatternNet(Network):
    HEADER = struct.pack("<8s4H", b"INAROWPN", 1, len(PATTERNS), FEATURES, HIDDEN)

    def __init__(self) -> None:
        super().__init__()
        self.mapping = Mapping()
        # The weight of a cell's straight neighbours, and that of its diagonal ones.
        self.kernel = nn.Parameter(torch.randn(2, CHANNELS) / 10)
        self.board = nn.Linear(FEATURES, HIDDEN, bias=False)
        self.board_biases = nn.Parameter(torch.zeros(len(ROLES), HIDDEN))
        self.quadrant = nn.Linear(FEATURES, QUADRANT_HIDDEN)
        self.summary = nn.Linear(HIDDEN + QUADRANT_HIDDEN, HIDDEN)
        self.outcome = nn.Linear(HIDDEN, 3)
        self.policy = nn.Linear(HIDDEN, FEATURES)
        self.policy.weight.data /= 10

    def forward(self, batch: Samples) -> Prediction:
        roles = RULES[batch.rule][:: -1 if batch.mover else 1]
        live = LiveCells(batch)
        # Half the bytes make training faster, since most of its time goes on moving them.
        dtype = torch.bfloat16 if self.training else torch.float32
        plain, mixed = (live.look_up(half.to(dtype)) for half in self.table(*roles).chunk(2, -1))
        plain = plain.relu_()
        for add_neighbours, weights in zip(live.neighbours, self.kernel, strict=True):
            mixed = torch.addcmul(mixed, add_neighbours(plain), weights.repeat(2).to(dtype))
        halves = [plain, mixed.relu_()]

        regions = torch.cat([live.by_region(half) for half in halves], -1).float() * POOLING
        summary = self.summarise(regions.view(len(batch), 3, 3, FEATURES), roles[0])
        to_cells = live.by_sample.transposed()
        for_plain, for_mixed = map(to_cells, self.policy(summary).to(dtype).chunk(2, -1))
        logits = torch.addcmul(plain * for_plain, mixed, for_mixed).sum(-1).float()
        return Prediction(self.outcome(summary), live.on_boards(logits))

    def table(self, role: int, other_role: int) -> Tensor:
        """The rows for straight rays and then for diagonal ones, with both perspectives."""
        own = self.mapping(role)
        other = (own if other_role == role else self.mapping(other_role))[:, SWAPPED]
        by_half = [rows.flatten(0, 1).unflatten(-1, (2, CHANNELS)) for rows in (own, other)]
        return torch.cat(by_half, -1).flatten(1)

    def summarise(self, regions: Tensor, role: int) -> Tensor:
        whole = self.board(regions.sum((1, 2))) + self.board_biases[role]
        pairs = regions[:, 1:] + regions[:, :-1]
        quadrants = self.quadrant(pairs[:, :, 1:] + pairs[:, :, :-1])
        units = torch.cat([whole.relu(), quadrants.relu().sum((1, 2))], -1)
        summary: Tensor = self.summary(units).relu()
        return summary

    def outcome_loss(self, prediction: Prediction, batch: Samples) -> Tensor:
        score, draw = batch.field("score"), batch.field("draw")
        target = torch.stack([score - draw / 2, draw, 1 - score - draw / 2], -1)
        return cross_entropy(prediction.outcome, target.clamp(min=0))

    def matrices(self) -> list[Tensor]:
        mapping = self.mapping
        layers = [mapping.from_lines, mapping.from_marks, mapping.inner, mapping.to_row]
        return [layer.weight for layer in [*layers, self.board, self.quadrant, self.summary]]

    def keep_in_range(self) -> None:
        self.kernel.data.clamp_(-32767 / KERNEL_SCALE, 32767 / KERNEL_SCALE)

    def to_file(self) -> bytes:
        """The format is in docs/training.md."""
        unrounded = self.all_weights().numpy().astype("<f4").tobytes()
        parts = [self.HEADER.ljust(64, b"\0")]
        parts += [quantised(self.table(*roles), TABLE_SCALE, "i1") for roles in RULES.values()]
        for roles in RULES.values():
            parts.append(quantised(self.kernel.repeat(1, 2), KERNEL_SCALE, "<i2"))
            parts += [self.head_bytes(side, role) for side, role in enumerate(roles)]
        return b"".join([*parts, unrounded])

    def head_bytes(self, mover: int, role: int) -> bytes:
        # Here the mover's perspective comes first, and in the engine X's does.
        order = torch.arange(FEATURES) ^ (mover * CHANNELS)
        pooled_scale = FEATURE_SCALE / POOLING
        layers = [
            (self.board.weight[:, order], self.board_biases[role], pooled_scale),
            (self.quadrant.weight[:, order], self.quadrant.bias, pooled_scale),
            (self.summary.weight, self.summary.bias, UNIT_SCALE),
            (pad(self.outcome.weight, (0, 0, 0, 5)), pad(self.outcome.bias, (0, 5)), UNIT_SCALE),
            (self.policy.weight[order], self.policy.bias[order], UNIT_SCALE),
        ]
        return b"".join(
            quantised(
                weights.reshape(len(weights), -1, 2).transpose(0, 1), SUM_SCALE / input_scale, "<i2"
            )
            + quantised(biases, SUM_SCALE, "<i4")
            for weights, biases, input_scale in layers
        )

    def read_file(self, file: bytes) -> None:
        length = self.all_weights().nbytes
        self.set_all_weights(torch.tensor(np.frombuffer(file[-length:], "<f4")))


class LiveCells:
    """The cells of a batch that have features: those that are empty and near a mark.

    They are listed by sample, and then by region.
    """

    def __init__(self, batch: Samples) -> None:
        cells = batch.records["cells"]
        regions = (3 * thirds(batch.rows)[:, None] + thirds(batch.cols)).ravel()
        by_region = np.argsort(regions, kind="stable")
        sample, rank = np.nonzero(cells[:, by_region] & NEAR)
        cell = by_region[rank]
        self.shape = cells.shape
        self.indexes = sample * len(regions) + cell
        self.by_sample = sparse.pool(sample, len(batch))
        self.by_region = sparse.pool(9 * sample + regions[cell], 9 * len(batch))

        marks = (cells & MARK).astype(np.uint8).reshape(len(batch), batch.rows, batch.cols)
        rows = read_patterns(marks).reshape(-1, len(STEPS)).take(self.indexes, 0)
        rows[:, 2:] += len(PATTERNS)
        self.look_up = sparse.look_up(rows, 2 * len(PATTERNS))

        # With a border round each board, a neighbour is always the same distance away.
        width = batch.cols + 2
        places = (
            (sample * (batch.rows + 2) + cell // batch.cols + 1) * width + cell % batch.cols + 1
        )
        numbers = np.full(len(batch) * (batch.rows + 2) * width, -1, np.int32)
        numbers[places] = np.arange(len(places))
        self.neighbours = [
            sparse.add_neighbours(numbers.take(places[:, None] + [one, -one, other, -other]))
            for one, other in [(1, width), (width + 1, width - 1)]
        ]

    def on_boards(self, values: Tensor) -> Tensor:
        """A value for each live cell, as a value by sample and cell."""
        boards = torch.zeros(self.shape)
        return (
            boards.flatten().index_copy(0, torch.from_numpy(self.indexes), values).view_as(boards)
        )


def thirds(length: int) -> sparse.Indexes:
    """For each row or column, the third of the board in which it lies."""
    outer = (length + 1) // 3
    return np.repeat([0, 1, 2], [outer, length - 2 * outer, outer])


@cache
def line_inputs(role: int) -> Tensor:
    """By pattern, each count of each side's open lines, in unary."""
    is_exact, is_other_exact, can_shut = ROLES[role]
    counts = [
        open_lines(pattern, OWN, is_exact, can_shut)
        + open_lines(pattern, OTHER, is_other_exact, can_shut)
        for pattern in PATTERNS
    ]
    return (torch.tensor(counts)[..., None] > torch.arange(REACH + 1)).flatten(1).float()


@cache
def mark_inputs() -> Tensor:
    """What stands on each place: for the patterns, and then for their mirror images."""
    places = torch.tensor([[one + other, other + one] for one, other in PATTERNS]).transpose(0, 1)
    return (places[..., None] == torch.tensor([OWN, OTHER, EDGE])).flatten(2).float()

"""Reads training samples from `workshop samples`. src/tools/samples.rs describes them."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

# The bits of a cell that hold its mark, and the flags of an empty cell.
MARK, NEAR, CANDIDATE = 3, 4, 8
# The engine's value or policy for odds of e to 1.
LOGIT = 256
# One sample in this many is held back, to measure the loss on games that were not learnt.
HELD_BACK = 25


@dataclass(frozen=True)
class Samples:
    """Positions of one board, with the same side to move if the rule tells the sides apart."""

    board: str
    rows: int
    cols: int
    mover: int
    records: NDArray[np.void]

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: slice | NDArray[np.int64]) -> "Samples":
        return replace(self, records=self.records[index])

    @property
    def rule(self) -> str:
        return self.board.partition("+")[2] or "freestyle"

    def field(self, name: str) -> Tensor:
        return torch.from_numpy(self.records[name].copy())

    def batches(self, size: int) -> Iterator["Samples"]:
        return (self[start : start + size] for start in range(0, len(self), size))


def load(workshop: Path, arguments: Sequence[str | Path]) -> list[Samples]:
    """The samples that `workshop samples` gives for these `arguments`."""
    if not workshop.is_file():
        raise SystemExit(f"{workshop} is missing: run cargo build --release --features workshop")
    with subprocess.Popen([workshop, "samples", *arguments], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        blocks = list(filter(len, read_blocks(process.stdout)))
    if process.returncode != 0 or not blocks:
        raise SystemExit("there are no samples to use")
    return blocks


def hold_back(blocks: list[Samples]) -> tuple[list[Samples], list[Samples]]:
    """The samples to learn from, and those that are held back."""
    # A game's positions are alike, so the split is by whole stretches and not at random.
    learnt = [block[len(block) // HELD_BACK :] for block in blocks]
    return merge(learnt), merge([block[: len(block) // HELD_BACK] for block in blocks])


def read_blocks(stream: IO[bytes]) -> Iterator[Samples]:
    while line := stream.readline():
        header = json.loads(line)
        layout = np.dtype(
            [
                ("score", "<f4"),
                ("draw", "<f4"),
                ("best", "<i2"),
                ("engine_value", "<i2"),
                ("engine_policy", "<i2"),
                ("mover", "u1"),
                ("cells", "u1", (header["cells"],)),
                ("shapes", "u1", (header["cells"], header["rays"], 2)),
            ]
        )
        records = np.frombuffer(stream.read(header["bytes"]), layout)
        block = Samples(header["board"], header["rows"], header["cols"], 0, records)
        if block.rule == "renju":
            for mover in (0, 1):
                yield replace(block, mover=mover, records=records[records["mover"] == mover])
        else:
            yield block


def merge(blocks: list[Samples]) -> list[Samples]:
    """Joins the blocks that have the same board and mover."""
    alike = defaultdict(list)
    for block in filter(len, blocks):
        alike[block.board, block.mover].append(block)
    return [
        replace(parts[0], records=np.concatenate([part.records for part in parts]))
        for parts in alike.values()
    ]

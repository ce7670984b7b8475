"""Fits a network to self-play games, and writes its weights.

A run that is stopped goes on where it was when it is given the same command again.
"""

import argparse
import io
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, cross_entropy

import samples
from files import WORKSHOP, read_network, write_whole
from network import Network, Prediction
from pattern_net import PatternNet
from samples import CANDIDATE, Samples
from shape_net import ShapeNet

BATCH = 512
# The weight of the policy's loss, beside that of the outcome.
POLICY_WEIGHT = 0.25
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 50
# The learning rate falls to nothing over this last part of a run.
COOL_DOWN = 0.7
SECONDS_BETWEEN_SAVES = 60


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("games", type=Path, nargs="+", help="files from `workshop selfplay`")
    parser.add_argument("--samples", type=int, required=True, help="how many to learn from in all")
    parser.add_argument("--start", type=Path, help="the weights to start from, if not random ones")
    parser.add_argument("--rate", type=float, default=0.006, help="the highest learning rate")
    parser.add_argument("--workshop", type=Path, default=WORKSHOP, help="the workshop program")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    learnt, held_back = samples.hold_back(samples.load(args.workshop, args.games))
    print(f"{sum(map(len, learnt))} positions, and {sum(map(len, held_back))} held back")
    has_shapes = {block.records["shapes"].size > 0 for block in learnt}
    fresh = ShapeNet if True in has_shapes else PatternNet
    network = read_network(args.start) if args.start else fresh()
    if len(has_shapes) > 1 or not isinstance(network, fresh):
        raise SystemExit("these games and weights are not all for the same network")

    run = Run(network, args.rate, steps=args.samples // BATCH)
    # The name differs for any other command, which therefore starts afresh.
    saved_run = args.weights.with_suffix(f".{crc32(repr(args).encode()):08x}.run")
    if saved_run.exists():
        run.resume(saved_run)
    saved_at = time.monotonic()
    for batch in islice(shuffled_batches(learnt), run.step, run.steps):
        run.learn(batch)
        if time.monotonic() > saved_at + SECONDS_BETWEEN_SAVES:
            run.save(saved_run)
            saved_at = time.monotonic()
            print(f"step {run.step} of {run.steps}", flush=True)
    write_whole(args.weights, network.to_file())
    saved_run.unlink(missing_ok=True)
    report(network, held_back)


class Run:
    """A network that is being fitted, with its optimisers."""

    def __init__(self, network: Network, rate: float, steps: int) -> None:
        matrices = network.matrices()
        others = [it for it in network.parameters() if all(it is not each for each in matrices)]
        muon = torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw")
        adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)
        self.rates: dict[torch.optim.Optimizer, float] = {muon: 2 * rate, adam: rate}
        self.network = network
        self.step = 0
        self.steps = steps

    def learn(self, batch: Samples) -> None:
        prediction = self.network(batch)
        outcome_loss = self.network.outcome_loss(prediction, batch)
        self.network.zero_grad()
        torch.autograd.backward(outcome_loss + POLICY_WEIGHT * policy_loss(prediction, batch))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        share = min((self.step + 1) / WARM_UP_STEPS, 1, (1 - self.step / self.steps) / COOL_DOWN)
        for optimiser, rate in self.rates.items():
            optimiser.param_groups[0]["lr"] = share * rate
            optimiser.step()
        self.network.keep_in_range()
        self.step += 1

    def save(self, path: Path) -> None:
        content = io.BytesIO()
        states = [optimiser.state_dict() for optimiser in self.rates]
        torch.save([self.step, self.network.state_dict(), *states], content)
        write_whole(path, content.getvalue())

    def resume(self, path: Path) -> None:
        self.step, weights, *states = torch.load(path)
        self.network.load_state_dict(weights)
        for optimiser, state in zip(self.rates, states, strict=True):
            optimiser.load_state_dict(state)


def shuffled_batches(blocks: list[Samples]) -> Iterator[Samples]:
    """Batches without end, always in the same order. Each pass has every sample once."""
    rng = np.random.default_rng(0)
    while True:
        batches = [
            (block, indexes)
            for block in blocks
            for indexes in np.array_split(rng.permutation(len(block)), len(block) // BATCH or 1)
        ]
        for number in rng.permutation(len(batches)):
            block, indexes = batches[number]
            yield block[indexes]


def policy_loss(prediction: Prediction, batch: Samples) -> Tensor:
    """The cross-entropy of the search's move among the candidates, where there is such a move."""
    logits = prediction.policy.masked_fill(batch.field("cells") & CANDIDATE == 0, -1e4)
    best = batch.field("best").long()
    total = cross_entropy(logits, best, ignore_index=-1, reduction="sum")
    return total / (best >= 0).sum().clamp(min=1)


def divergence(expected: Tensor, target: Tensor) -> Tensor:
    """The Kullback-Leibler divergence of expected scores from their targets."""
    expected, target = (it.clamp(1e-6, 1 - 1e-6) for it in (expected, target))
    return binary_cross_entropy(expected, target) - binary_cross_entropy(target, target)


@torch.no_grad()
def report(network: Network, held_back: list[Samples]) -> None:
    """Prints the losses on games that were not learnt, beside that of the built-in value."""
    network.eval()
    print("board           positions  policy   value  built in")
    for block in held_back:
        totals = torch.zeros(3)
        for batch in block.batches(BATCH):
            prediction, target = network(batch), batch.field("score")
            built_in = (batch.field("engine_value") / samples.LOGIT).sigmoid()
            values = [divergence(it, target) for it in (prediction.expected_score(), built_in)]
            totals += len(batch) * torch.stack([policy_loss(prediction, batch), *values])
        policy, value, built_in = totals / len(block)
        print(f"{block.board:15} {len(block):9} {policy:7.3f} {value:7.4f} {built_in:9.4f}")


if __name__ == "__main__":
    main()

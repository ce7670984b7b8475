"""Checks that the engine's integers give what the trainer's floating-point numbers give."""

import argparse
from pathlib import Path

import torch
from torch import Tensor

import samples
from files import WORKSHOP, read_network
from network import Network
from samples import LOGIT, Samples

# The greatest mean error that passes, in logits. A wrong order or scale gives errors near 1.
TOLERANCE = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("games", type=Path, help="a file from `workshop selfplay`")
    parser.add_argument("--count", default="1000", help="how many of the games to use")
    parser.add_argument("--workshop", type=Path, default=WORKSHOP, help="the workshop program")
    args = parser.parse_args()
    network = read_network(args.weights).eval()
    flags = ["--weights", args.weights, "--games", args.count]

    print("board           positions  value: mean    most  policy: mean    most")
    passes = True
    for block in samples.load(args.workshop, [args.games, *flags]):
        by_batch = zip(*(errors(network, batch) for batch in block.batches(512)), strict=True)
        value, policy = map(torch.cat, by_batch)
        # Rounding down lowers every move's policy alike, which changes no choice.
        value, policy = value.abs(), (policy - policy.mean()).abs()
        print(
            f"{block.board:15} {len(block):9} {value.mean():12.3f} {value.max():7.3f}"
            f" {policy.mean():13.3f} {policy.max():7.3f}"
        )
        passes &= bool(value.mean() <= TOLERANCE and policy.mean() <= TOLERANCE)
    if not passes:
        raise SystemExit(f"the engine differs from the trainer by more than {TOLERANCE}")


@torch.no_grad()
def errors(network: Network, batch: Samples) -> tuple[Tensor, Tensor]:
    """The engine's errors in the value, and in the policy for the best move."""
    prediction = network(batch)
    value = prediction.expected_score().double().logit(1e-7)
    best = batch.field("best").long()
    policy = prediction.policy[torch.arange(len(batch)), best]
    value_errors = value - batch.field("engine_value") / LOGIT
    return value_errors, (policy - batch.field("engine_policy") / LOGIT)[best >= 0]


if __name__ == "__main__":
    main()

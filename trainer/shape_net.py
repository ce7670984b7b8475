"""The shape network, which src/engine/eval/shape_net runs."""

import struct

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

import sparse
from network import Network, Prediction, quantised, rounded
from samples import Samples

SHAPES = 52
FEATURES = 64
HIDDEN = 32
# The sum over the board is multiplied by this.
POOLING = 1 / 4
MAX_POLICY_WEIGHT = 4
# The integers that stand for 1: in a file, and in one of the engine's accumulators.
FILE_SCALE = 2048
FEATURE_SCALE = 128


class ShapeNet(Network):
    HEADER = struct.pack("<8s4H", b"INAROWNN", 1, SHAPES, FEATURES, HIDDEN)

    def __init__(self) -> None:
        super().__init__()
        # These are in the order in which a weights file has them.
        self.embeddings = nn.Parameter(torch.randn(SHAPES, FEATURES) / 50)
        self.policy = nn.Parameter(torch.randn(FEATURES) / 10)
        self.hidden = nn.Parameter(torch.randn(FEATURES, HIDDEN) / 20)
        self.hidden_biases = nn.Parameter(torch.zeros(HIDDEN))
        self.output = nn.Parameter(torch.randn(HIDDEN) / 10)

    def forward(self, batch: Samples) -> Prediction:
        # After the mover's shapes comes a row for no shape, and then the same for the other side.
        own = torch.cat([rounded(self.embeddings, FEATURE_SCALE), torch.zeros(1, FEATURES)])
        table = torch.cat([own, own.roll(FEATURES // 2, 1)])
        rows = np.minimum(batch.records["shapes"], SHAPES) + np.array([0, len(own)], np.uint8)
        look_up = sparse.look_up(rows.reshape(batch.records["cells"].size, -1), len(table))
        features = look_up(table).relu().view(len(batch), -1, FEATURES)

        hidden = (features.sum(1) * POOLING @ self.hidden + self.hidden_biases).relu()
        value = hidden @ self.output
        # This network gives only an expected score, which counts a draw as half a win.
        never = torch.full_like(value, -torch.inf)
        outcome = torch.stack([value, never, torch.zeros_like(value)], -1)
        return Prediction(outcome, features @ self.policy)

    def outcome_loss(self, prediction: Prediction, batch: Samples) -> Tensor:
        return binary_cross_entropy_with_logits(prediction.outcome[:, 0], batch.field("score"))

    def matrices(self) -> list[Tensor]:
        return [self.hidden]

    def keep_in_range(self) -> None:
        self.policy.data.clamp_(-MAX_POLICY_WEIGHT, MAX_POLICY_WEIGHT)

    def to_file(self) -> bytes:
        return self.HEADER + quantised(self.all_weights(), FILE_SCALE, "<i2")

    def read_file(self, file: bytes) -> None:
        weights = np.frombuffer(file, "<i2", offset=len(self.HEADER))
        self.set_all_weights(torch.tensor(weights) / FILE_SCALE)

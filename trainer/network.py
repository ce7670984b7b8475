"""What the trainer needs of a network."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from samples import Samples


@dataclass(frozen=True)
class Prediction:
    # By sample, the logits of a win, a draw and a loss for the mover.
    outcome: Tensor
    # By sample and cell, the logit of the move.
    policy: Tensor

    def expected_score(self) -> Tensor:
        win, draw, _ = self.outcome.softmax(-1).unbind(-1)
        return win + draw / 2


class Network(nn.Module, ABC):
    # The first bytes of a weights file: its magic, its version and the network's sizes.
    HEADER: bytes

    @abstractmethod
    def forward(self, batch: Samples) -> Prediction: ...

    @abstractmethod
    def outcome_loss(self, prediction: Prediction, batch: Samples) -> Tensor: ...

    @abstractmethod
    def matrices(self) -> list[Tensor]:
        """The weights of the inner layers, which are fitted by Muon. AdamW fits the others."""

    @abstractmethod
    def keep_in_range(self) -> None:
        """Brings any weight back into the range that the engine's integers can hold."""

    @abstractmethod
    def to_file(self) -> bytes: ...

    @abstractmethod
    def read_file(self, file: bytes) -> None: ...

    def all_weights(self) -> Tensor:
        return parameters_to_vector(self.parameters()).detach()

    def set_all_weights(self, weights: Tensor) -> None:
        vector_to_parameters(weights, self.parameters())


def rounded(values: Tensor, scale: float) -> Tensor:
    """`values` as the engine has them. The gradient passes as if they were not rounded."""
    return values + (torch.round(values * scale) / scale - values).detach()


def quantised(values: Tensor, scale: float, dtype: str) -> bytes:
    """The bytes of `values * scale`, rounded to integers of `dtype`."""
    integers = torch.round(values.detach().double() * scale).numpy()
    limits = np.iinfo(dtype)
    if not limits.min <= integers.min() <= integers.max() <= limits.max:
        raise SystemExit(f"a weight of {values.abs().max():.1f} is too large for the file")
    return integers.astype(dtype).tobytes()

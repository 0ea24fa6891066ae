"""The networks that the two stages are made of."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Recipe:
    """The size of one network, and how long it is trained."""

    width: int
    depth: int
    dropout: float
    steps: int
    learning_rate: float


class Stage(nn.Module):
    """Predicts one coefficient: a network, mixed by a gate with the experts if it has any.

    The first stage's blocks use GELU; the second's, batch normalisation and a leaky ReLU.
    """

    feature_mean: Tensor
    feature_spread: Tensor
    target_spread: Tensor

    def __init__(self, recipe: Recipe, features: int, experts: int, *, is_first: bool) -> None:
        super().__init__()
        self.network = _network(features, 1, recipe, is_first=is_first)
        self.gate = _network(features, experts + 1, recipe, is_first=True) if experts else None
        self.register_buffer("feature_mean", torch.zeros(features))
        self.register_buffer("feature_spread", torch.ones(features))
        self.register_buffer("target_spread", torch.ones(()))

    def fit_scales(self, features: Tensor, target: Tensor) -> None:
        spread = features.std(dim=0)
        self.feature_mean = features.mean(dim=0)
        self.feature_spread = torch.where(spread > 1e-6, spread, 1)
        self.target_spread = target.std().clamp(min=1e-6)

    def forward(self, features: Tensor, experts: Tensor) -> Tensor:
        scaled = (features - self.feature_mean) / self.feature_spread
        learned: Tensor = self.network(scaled) * self.target_spread
        if self.gate is None:
            return learned[:, 0]
        weights = torch.softmax(self.gate(scaled), dim=1)
        return (weights * torch.cat([experts, learned], dim=1)).sum(dim=1)


def _network(inputs: int, outputs: int, recipe: Recipe, *, is_first: bool) -> nn.Sequential:
    layers = nn.Sequential()
    for width in [inputs] + [recipe.width] * (recipe.depth - 1):
        layers.append(nn.Linear(width, recipe.width))
        if is_first:
            layers.append(nn.GELU())
        else:
            layers.append(nn.BatchNorm1d(recipe.width)).append(nn.LeakyReLU(0.2))
        layers.append(nn.Dropout(recipe.dropout))
    return layers.append(nn.Linear(recipe.width, outputs))

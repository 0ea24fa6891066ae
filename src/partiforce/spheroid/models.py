"""The spheroid paper's PIMoE–DNN.

The first stage mixes the drag correlations with a network, under a penalty on departures from
the sin² law in α_H. The second takes that drag as a further input, and gives lift and torque.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from partiforce.errors import InputError
from partiforce.spheroid.experts import EXPERTS, TARGETS, expert_values, refit_sanjeevi
from partiforce.spheroid.networks import Recipe, Stage

NAME = "PIMoE–DNN"
_FEATURES = 4
_SANJEEVI_CONSTANTS = 17
_LEAST_ROWS = 8


class PimoeDnn(nn.Module):
    sanjeevi: Tensor

    def __init__(self, hyperparameters: Mapping[str, Any]) -> None:
        super().__init__()
        self.recipes = {target: Recipe(**hyperparameters[target]) for target in TARGETS}
        self.cd = Stage(self.recipes["cd"], _FEATURES, len(EXPERTS), is_first=True)
        self.cl = Stage(self.recipes["cl"], _FEATURES + 1, 0, is_first=False)
        self.cm = Stage(self.recipes["cm"], _FEATURES + 1, 0, is_first=False)
        self.register_buffer("sanjeevi", torch.zeros(_SANJEEVI_CONSTANTS, dtype=torch.float64))

    def inputs(self, table: pd.DataFrame) -> tuple[Tensor, Tensor]:
        """The first stage's features, and its experts' drags."""
        features = np.column_stack([np.log(table["re"]), table[["gap", "alpha_h", "alpha_v"]]])
        return _tensor(features), _tensor(expert_values(table, self.sanjeevi.numpy())["cd"])

    def second_inputs(self, table: pd.DataFrame) -> tuple[Tensor, Tensor]:
        """The first stage's features with its drag, and no experts."""
        features, experts = self.inputs(table)
        with torch.no_grad():
            drag = self.cd.eval()(features, experts)
        return torch.column_stack([features, drag]), experts[:, :0]

    def predict(self, table: pd.DataFrame) -> pd.DataFrame:
        features, experts = self.eval().second_inputs(table)
        with torch.no_grad():
            values = [features[:, -1], self.cl(features, experts), self.cm(features, experts)]
        return pd.DataFrame(torch.column_stack(values).numpy(), index=table.index, columns=TARGETS)


def train(training: pd.DataFrame, hyperparameters: Mapping[str, Any]) -> PimoeDnn:
    """Fits the model for a fixed number of steps, so it needs no rows but these."""
    if len(training) < _LEAST_ROWS:
        raise InputError(f"training needs {_LEAST_ROWS} solved rows, and has {len(training)}")
    if training["aspect_ratio"].nunique() > 1:
        raise InputError(f"{NAME} is a model of one aspect ratio, and the dataset has several")
    torch.manual_seed(hyperparameters["seed"])
    model = PimoeDnn(hyperparameters)
    model.sanjeevi = torch.from_numpy(refit_sanjeevi(training))

    inputs, penalty = model.inputs(training), _sine_squared_penalty(model, training)
    weight = hyperparameters["physics_weight"]
    drag = _tensor(training["cd"])
    _fit(model.cd, model.recipes["cd"], inputs, drag, lambda cd: weight * penalty(cd))
    for name, stage in (("cl", model.cl), ("cm", model.cm)):
        _fit(stage, model.recipes[name], model.second_inputs(training), _tensor(training[name]))
    return model.eval()


def _sine_squared_penalty(model: PimoeDnn, table: pd.DataFrame) -> Callable[[Tensor], Tensor]:
    """The mean square of cd − [cd(α_H = 0) cos² α_H + cd(α_H = 90°) sin² α_H]."""
    ends = [model.inputs(table.assign(alpha_h=angle)) for angle in (0.0, 90.0)]
    share = _tensor(np.sin(np.radians(table["alpha_h"])) ** 2)

    def penalty(drag: Tensor) -> Tensor:
        along, across = (model.cd(*inputs) for inputs in ends)
        return nn.functional.mse_loss(drag, torch.lerp(along, across, share))

    return penalty


def _fit(
    stage: Stage,
    recipe: Recipe,
    inputs: tuple[Tensor, Tensor],
    target: Tensor,
    penalty: Callable[[Tensor], Tensor] | None = None,
) -> None:
    stage.fit_scales(inputs[0], target)
    optimiser = torch.optim.Adam(stage.train().parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.learning_rate, recipe.steps)
    for _ in range(recipe.steps):
        predicted = stage(*inputs)
        loss = nn.functional.mse_loss(predicted, target)
        if penalty is not None:
            loss = loss + penalty(predicted)
        optimiser.zero_grad()
        torch.autograd.backward(loss / stage.target_spread**2)
        optimiser.step()
        schedule.step()


def _tensor(values: Any) -> Tensor:
    return torch.from_numpy(np.array(values, dtype=np.float32))

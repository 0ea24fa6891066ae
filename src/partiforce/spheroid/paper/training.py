"""Fitting one stage, for a fixed number of steps, so that it needs no rows but its own."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from partiforce.errors import InputError
from partiforce.spheroid.models import MultiStage, as_tensor
from partiforce.spheroid.models.experts import refit_sanjeevi
from partiforce.spheroid.models.networks import Inputs

_MIN_ROWS = 8
# The last steps run as the model is used: dropout and batch statistics would leave it a bias.
_SETTLING_SHARE = 0.5


def train(
    training: pd.DataFrame, hyperparameters: Mapping[str, Any], first: MultiStage | None = None
) -> MultiStage:
    """Fits each stage that the hyperparameters name. `first` is a drag stage, already fitted."""
    if len(training) < _MIN_ROWS:
        raise InputError(f"training needs {_MIN_ROWS} solved rows, and has {len(training)}")
    if training["aspect_ratio"].nunique() > 1:
        raise InputError("the paper's models are of one aspect ratio, and the dataset has several")
    torch.manual_seed(hyperparameters["seed"])
    model = MultiStage({**(first.hyperparameters if first else {}), **hyperparameters})
    if first:
        model.load_state_dict(first.state_dict(), strict=False)
    else:
        model.sanjeevi = torch.from_numpy(refit_sanjeevi(training))
    for target in model.targets:
        if target in hyperparameters:
            _fit(model, target, training)
    return model.eval()


def _fit(model: MultiStage, target: str, training: pd.DataFrame) -> None:
    stage, inputs = model.stage(target), model.inputs(training, target)
    recipe, wanted = stage.recipe, as_tensor(training[target]) / inputs.unit
    stage.fit_scales(inputs.features, wanted)
    is_informed = target == "cd" and model.hyperparameters.get("first", "PIMoE") == "PIMoE"
    ends = [model.inputs(training.assign(alpha_h=h), target) for h in (0.0, 90.0) if is_informed]
    share = as_tensor(np.sin(np.radians(training["alpha_h"])) ** 2)

    def in_units(given: Inputs, rows: Tensor) -> Tensor:
        values: Tensor = stage(*(part[rows] for part in given)) / given.unit[rows]
        return values

    optimiser = torch.optim.Adam(stage.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.learning_rate, recipe.steps)
    for step in range(recipe.steps):
        stage.train(step < (1 - _SETTLING_SHARE) * recipe.steps)
        rows = torch.randperm(len(wanted))[: recipe.batch]
        predicted = in_units(inputs, rows)
        loss = nn.functional.mse_loss(predicted, wanted[rows])
        if is_informed:  # cd = cd(α_H = 0) cos² α_H + cd(α_H = 90°) sin² α_H
            along, across = (in_units(end, rows) for end in ends)
            departure = nn.functional.mse_loss(predicted, torch.lerp(along, across, share[rows]))
            loss = loss + model.hyperparameters["physics_weight"] * departure
        optimiser.zero_grad()
        torch.autograd.backward(loss / stage.target_spread**2)
        optimiser.step()
        schedule.step()

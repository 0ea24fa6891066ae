"""The viscoelastic paper's learners, by the keywords of their libraries."""

import warnings
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from xgboost import XGBRegressor

from partiforce.errors import InputError
from partiforce.viscoelastic.paper.learners import FEATURES, NAMES

ESTIMATORS = {
    "forest": RandomForestRegressor,
    "xgboost": XGBRegressor,
    "network": MLPRegressor,
    "meta": MLPRegressor,
}
_STARTS, _TRIAL_EPOCHS = 4, 6


def build(learner: str, hyperparameters: Mapping[str, Any], seed: int) -> Any:
    """With its scaling, so that it is fitted to the training rows alone."""
    model = ESTIMATORS[learner](random_state=seed)
    for unknown in hyperparameters.keys() - model.get_params().keys():  # XGBoost takes any
        raise InputError(f"{NAMES[learner]} has no hyperparameter {unknown!r}")
    if isinstance(model, MLPRegressor):
        # Its `tol` is absolute: on chi as it stands, training would stop within a few epochs.
        model = TransformedTargetRegressor(
            model.set_params(**hyperparameters), transformer=StandardScaler()
        )
    else:
        model.set_params(**{"n_jobs": 1, **hyperparameters})
    return Pipeline([("scale", MinMaxScaler()), ("model", model)])


def keyword_prefix(learner: str) -> str:
    """What leads to the estimator's own keywords, in a model from `build`."""
    return "model__regressor__" if ESTIMATORS[learner] is MLPRegressor else "model__"


def good_seed(
    learner: str, hyperparameters: Mapping[str, Any], seed: int, features: Any, chi: Any
) -> int:
    """For a network, the best of a few starts, by its training loss after a few epochs.

    With last layers as narrow as the paper's, about one start in four loses its ReLUs.
    """
    if ESTIMATORS[learner] is not MLPRegressor:
        return seed

    def loss(start: int) -> float:
        model = build(learner, {**hyperparameters, "max_iter": _TRIAL_EPOCHS}, start)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return float(_fitted(learner, model, features, chi)[-1].regressor_.loss_)

    return min(range(_STARTS * seed, _STARTS * (seed + 1)), key=loss)


def fit(learner: str, hyperparameters: Mapping[str, Any], seed: int, rows: pd.DataFrame) -> Any:
    return _fitted(learner, build(learner, hyperparameters, seed), rows[FEATURES], rows["chi"])


def _fitted(learner: str, model: Any, features: Any, chi: Any) -> Any:
    try:
        return model.fit(features, chi)
    except ValueError as error:  # the libraries check a hyperparameter's value only now
        raise InputError(f"{NAMES[learner]}: {str(error).splitlines()[0]}") from error


def transferred(model: Any, rows: pd.DataFrame) -> Any:
    """A copy, trained on from where it stands: a network's weights move, and trees are added."""
    model = deepcopy(model)
    features, chi, last = model[0].transform(rows[FEATURES]), rows["chi"].to_numpy(), model[-1]
    if isinstance(last, XGBRegressor):
        last.fit(features, chi, xgb_model=last.get_booster())
    elif isinstance(last, RandomForestRegressor):
        last.set_params(warm_start=True, n_estimators=2 * last.n_estimators).fit(features, chi)
    else:
        network = last.regressor_.set_params(warm_start=True)
        network.best_loss_ = np.inf  # or the old data's loss would stop it at once
        network.fit(features, last.transformer_.transform(chi[:, None]).ravel())
    return model

"""The meta-model: a network on the three learners' predictions, with a 95% interval."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from partiforce.viscoelastic.paper import models
from partiforce.viscoelastic.paper.learners import META, SINGLE

_COVERAGE = 0.95


def side_by_side(predictions: pd.DataFrame) -> pd.DataFrame:
    """A column for each learner. Each has predicted the same rows, in the same order."""
    own = {name: predictions[predictions["model"] == name] for name in SINGLE}
    values = {name: rows["predicted"].to_numpy() for name, rows in own.items()}
    return own[SINGLE[0]].drop(columns="predicted").assign(model=META, **values)


def stacked(
    predictions: pd.DataFrame, hyperparameters: Mapping[str, Any], seed: int
) -> pd.DataFrame:
    """It learns from out-of-fold predictions, so it sees the learners as they do on new rows.

    The interval is conformal. Its width follows the learners' disagreement, scaled so that it
    holds 95% of the meta-model's own cross-validated errors.
    """
    tables, columns = [], list(SINGLE)
    for repeat, rows in enumerate(rows for _, rows in side_by_side(predictions).groupby("repeat")):
        is_fold = (rows["part"] == "fold").to_numpy()
        known, shown = rows[is_fold], rows[~is_fold]
        start = models.good_seed(
            "meta", hyperparameters, seed + repeat, known[columns], known["solved"]
        )
        model = models.build("meta", hyperparameters, start)
        folds = PredefinedSplit(known["fold"])
        errors = (
            cross_val_predict(model, known[columns], known["solved"], cv=folds) - known["solved"]
        )
        disagreement = rows[columns].std(axis=1).to_numpy()
        scale = disagreement + np.median(abs(errors))
        half_width = scale[~is_fold] * np.quantile(abs(errors) / scale[is_fold], _COVERAGE)
        values = model.fit(known[columns], known["solved"]).predict(shown[columns])
        interval = {"predicted": values, "low": values - half_width, "high": values + half_width}
        tables.append(shown.drop(columns=[*columns, "fold"]).assign(**interval))
    return pd.concat(tables).round(dict.fromkeys(("predicted", "low", "high"), 7))

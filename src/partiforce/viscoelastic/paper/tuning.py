"""The paper's randomised search, cross-validated on the training rows of the first repeat."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, RandomizedSearchCV

from partiforce.reporting.selection import first_repeat, part
from partiforce.viscoelastic.paper import models
from partiforce.viscoelastic.paper.learners import FEATURES, SINGLE
from partiforce.viscoelastic.paper.protocols import Protocol
from partiforce.viscoelastic.paper.stacking import side_by_side

Folds = list[tuple[pd.DataFrame, pd.DataFrame]]


def search(
    rows: pd.DataFrame, set_name: str, learner: str, settings: Mapping[str, Any]
) -> pd.DataFrame:
    """The candidates, best first. For `meta`, the rows are the three learners' predictions."""
    tune, seed = settings["tune"], settings["seed"]
    if learner == "meta":
        folds, columns = _meta_folds(rows, tune["folds"]), list(SINGLE)
    else:
        protocol = Protocol.configured(rows, set_name, settings["split"]["by"], settings, 0)
        folds, columns = list(protocol.folds(tune["folds"])), FEATURES
    # Each fold is balanced by itself, so all their rows are laid end to end.
    pieces = [piece for fold in folds for piece in fold]
    spans = np.split(np.arange(sum(map(len, pieces))), np.cumsum([len(p) for p in pieces])[:-1])
    table, prefix = pd.concat(pieces), models.keyword_prefix(learner)
    models.build(learner, {key: values[0] for key, values in tune[learner].items()}, seed)  # checks
    searched = RandomizedSearchCV(
        models.build(learner, settings["hyperparameters"], seed),
        {prefix + key: values for key, values in tune[learner].items()},
        n_iter=tune["candidates"],
        scoring="neg_root_mean_squared_error",
        cv=list(zip(spans[::2], spans[1::2], strict=True)),
        refit=False,
        random_state=seed,
        error_score="raise",
    )
    results = searched.fit(table[columns], table["chi"]).cv_results_
    candidates = pd.DataFrame(results["params"]).rename(
        columns=lambda key: key.removeprefix(prefix)
    )
    scores = {"rmse": -results["mean_test_score"], "rmse_spread": results["std_test_score"]}
    return candidates.assign(**scores).sort_values("rmse")


def _meta_folds(predictions: pd.DataFrame, count: int) -> Folds:
    rows = side_by_side(part(first_repeat(predictions), "fold")).rename(columns={"solved": "chi"})
    curves = rows.groupby(["re", "zeta", "alpha"]).ngroup()
    folds = GroupKFold(min(count, curves.nunique())).split(rows, groups=curves)
    return [(rows.iloc[kept], rows.iloc[held]) for kept, held in folds]

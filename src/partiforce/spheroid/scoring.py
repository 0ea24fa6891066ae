"""The spheroid's split, and the scores of its model and correlations on the held-out rows."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from partiforce import metrics
from partiforce.datasets import read_dataset, solved_rows
from partiforce.model_files import read_model, write_model
from partiforce.spheroid import models
from partiforce.spheroid.experts import EXPERTS, TARGETS, expert_values
from partiforce.spheroid.study import STUDY
from partiforce.splits import hold_out
from partiforce.tables import write_table

# The paper's own E_r for PIMoE–DNN, on its data and under its random split.
_PAPER_RELATIVE_ERRORS = {"cd": 0.0215, "cl": 0.1131, "cm": 0.068}


def split(
    table: pd.DataFrame, *, by: str, test_share: float, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training and the test rows. By `geometry`, a body and its mirror image stay together."""
    rows = solved_rows(table)
    cases = rows[list(STUDY.inputs)].itertuples(index=False, name=None)
    groups = [STUDY.fold(case)[0][1:] if by == "geometry" else case for case in cases]
    is_test = hold_out(groups, test_share, seed)
    return rows[~is_test], rows[is_test]


def predictions(model: models.PimoeDnn, test: pd.DataFrame) -> pd.DataFrame:
    """A row for each case, coefficient and predictor."""
    ours, experts = model.predict(test), expert_values(test, model.sanjeevi.numpy())
    return pd.concat(
        test[list(STUDY.inputs)].assign(
            coefficient=target, model=name, solved=test[target], predicted=values
        )
        for target in TARGETS
        for name, values in [
            *zip(EXPERTS, experts[target].T, strict=True),
            (models.NAME, ours[target].to_numpy(float)),
        ]
    )


def scores(predicted: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (target, name), group in predicted.groupby(["coefficient", "model"], sort=False):
        pair = group["predicted"].to_numpy(), group["solved"].to_numpy()
        rows.append(
            {
                "coefficient": target,
                "model": name,
                "test_rows": len(group),
                "relative_error": metrics.relative_error(*pair),
                "correlation": metrics.correlation(*pair),
                "mean_squared_error": metrics.mean_squared_error(*pair),
                "paper_relative_error": (
                    _PAPER_RELATIVE_ERRORS[str(target)] if name == models.NAME else None
                ),
            }
        )
    return pd.DataFrame(rows)


def train_to_file(
    dataset: Path, target: Path, how_split: Mapping[str, Any], hyperparameters: Mapping[str, Any]
) -> None:
    training, _ = split(read_dataset(dataset), **how_split)
    write_model(target, models.train(training, hyperparameters), hyperparameters)


def score_to_files(
    dataset: Path, model: Path, how_split: Mapping[str, Any], predicted: Path, scored: Path
) -> None:
    _, test = split(read_dataset(dataset), **how_split)
    table = predictions(read_model(model, models.PimoeDnn), test)
    write_table(predicted, table)
    write_table(scored, scores(table))

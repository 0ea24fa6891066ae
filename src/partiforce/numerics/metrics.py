"""Scores of predictions against solved values."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from partiforce.numerics.arrays import Array

Metric = Callable[[Array, Array], float]


def relative_error(predicted: Array, solved: Array) -> float:
    """E_r: the norm of the error over the norm of the solved values."""
    return float(np.linalg.norm(predicted - solved) / np.linalg.norm(solved))


def mean_squared_error(predicted: Array, solved: Array) -> float:
    return float(np.mean((predicted - solved) ** 2))


def correlation(predicted: Array, solved: Array) -> float:
    """Pearson's r; NaN if either side is constant."""
    if len(solved) < 2:
        return np.nan
    with np.errstate(invalid="ignore", divide="ignore"):
        return float(np.corrcoef(predicted, solved)[0, 1])


def normalised_errors(predicted: Array, solved: Array) -> Array:
    """ε of each row. It is NaN for the twentieth of the rows that are nearest to zero."""
    size = abs(solved)
    is_kept = (size >= np.quantile(size, 0.05)) & (size > 0)
    return abs(predicted - solved) / np.where(is_kept, size, np.nan)


def root_mean_squared_error(predicted: Array, solved: Array) -> float:
    return float(np.sqrt(mean_squared_error(predicted, solved)))


def determination(predicted: Array, solved: Array) -> float:
    """R²; NaN if the solved values are all alike."""
    return 1 - mean_squared_error(predicted, solved) / (float(np.var(solved)) or np.nan)


def mean_relative_error(predicted: Array, solved: Array) -> float:
    """MAPE, as a fraction."""
    return float(np.mean(abs(predicted / solved - 1)))


def scored(
    predictions: pd.DataFrame, by: Sequence[str], metrics: Mapping[str, Metric]
) -> pd.DataFrame:
    """A row for each group, indexed by `by`, from the columns `predicted` and `solved`."""
    rows = {
        key: {
            name: metric(group["predicted"].to_numpy(), group["solved"].to_numpy())
            for name, metric in metrics.items()
        }
        for key, group in predictions.groupby(list(by), sort=False)
    }
    return pd.DataFrame(
        rows.values(), pd.MultiIndex.from_tuples(rows, names=list(by)), list(metrics)
    )


def over_repeats(
    predictions: pd.DataFrame, by: Sequence[str], metrics: Mapping[str, Metric]
) -> pd.DataFrame:
    """The mean of each metric over the repeats, and its standard deviation as <name>_spread."""
    groups = scored(predictions, [*by, "repeat"], metrics).groupby(list(by), sort=False)
    both = groups.mean().join(groups.std().add_suffix("_spread"))
    return both[[column for name in metrics for column in (name, f"{name}_spread")]]

"""Scores of predictions against solved values."""

import numpy as np

from partiforce.arrays import Array


def relative_error(predicted: Array, solved: Array) -> float:
    """E_r: the norm of the error over the norm of the solved values."""
    return float(np.linalg.norm(predicted - solved) / np.linalg.norm(solved))


def mean_squared_error(predicted: Array, solved: Array) -> float:
    return float(np.mean((predicted - solved) ** 2))


def correlation(predicted: Array, solved: Array) -> float:
    """Pearson's r; NaN if either side is constant."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return float(np.corrcoef(predicted, solved)[0, 1])

"""A closure's 95% intervals, from its cross-validated errors."""

import numpy as np

from partiforce.closures.form import Form
from partiforce.closures.series import Series, products
from partiforce.numerics.arrays import Array, Indices

_COVERAGE = 0.95


def calibrated_spread(form: Form, errors: Array, folds: Indices) -> Series:
    """A smooth trend in the size of each sum's errors, raised until it holds 95% of them.

    The trend is cross-validated too. An error of zero, as symmetry gives, does not count.
    """
    each = np.eye(len(form.coordinates), dtype=int)
    degrees = np.vstack([0 * each[:1], each, 2 * each])
    everywhere, trends = products(form.coordinates, degrees).T, []
    for error, unit in zip(abs(errors), form.error_units, strict=True):
        used = (error > 1e-12) & (unit > 0)
        sizes = np.log(error[used] / np.broadcast_to(unit, error.shape)[used])
        basis, excess = everywhere[used], sizes.copy()
        for fold in np.unique(folds[used]):
            held = folds[used] == fold
            excess[held] -= basis[held] @ np.linalg.lstsq(basis[~held], sizes[~held])[0]
        trend = np.linalg.lstsq(basis, sizes)[0]
        trend[0] += np.quantile(excess, _COVERAGE)
        trends.append(trend)
    channels = np.repeat(np.arange(len(errors)), len(degrees))
    return Series(channels, np.tile(degrees, (len(errors), 1)), np.concatenate(trends))

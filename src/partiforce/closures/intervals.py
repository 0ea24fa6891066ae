"""A closure's 95% intervals, from its cross-validated errors."""

import numpy as np

from partiforce.closures.form import Form
from partiforce.closures.series import Series, products
from partiforce.numerics.arrays import Array, Indices

_COVERAGE = 0.95
_DEGREES = np.vstack([np.zeros((1, 4), int), np.eye(4, dtype=int), 2 * np.eye(4, dtype=int)])


def calibrated_spread(form: Form, errors: Array, folds: Indices) -> Series:
    """A smooth trend in the size of each sum's errors, raised until it holds 95% of them.

    The trend is cross-validated too. An error of zero, as symmetry gives, does not count.
    """
    everywhere, trends = products(form.coordinates, _DEGREES).T, []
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
    channels = np.repeat(np.arange(len(errors)), len(_DEGREES))
    return Series(channels, np.tile(_DEGREES, (len(errors), 1)), np.concatenate(trends))

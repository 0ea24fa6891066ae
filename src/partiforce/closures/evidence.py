"""Bayesian least squares, whose prior is learnt from the rows by their marginal likelihood."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular
from scipy.linalg.blas import dger
from scipy.linalg.lapack import dtrtri
from scipy.optimize import minimize

from partiforce.numerics.arrays import Array, Mask

MAX_LOG_VARIANCE = 30


@dataclass(frozen=True)
class Posterior:
    mean: Array  # of the coefficients
    noise: float  # the standard deviation of a row
    _scale: Array
    _factor: Array

    def deviation(self, design: Array) -> Array:
        """The standard deviation of each row's prediction, without its noise."""
        parts = solve_triangular(
            self._factor, (design * self._scale).T, lower=True, check_finite=False
        )
        return np.asarray(self.noise * np.linalg.norm(parts, axis=0))


@dataclass(frozen=True)
class Normal:
    """The normal equations of rows whose noise is independent and of one unknown size."""

    gram: Array
    moment: Array
    energy: float
    rows: int

    @classmethod
    def of(cls, design: Array, target: Array) -> "Normal":
        return cls(design.T @ design, design.T @ target, float(target @ target), len(target))

    def without(self, other: "Normal") -> "Normal":
        return Normal(
            self.gram - other.gram,
            self.moment - other.moment,
            self.energy - other.energy,
            self.rows - other.rows,
        )

    def posterior(self, log_variances: Array) -> Posterior:
        """The coefficients' prior variances are in units of the noise's."""
        scale = np.exp(log_variances / 2)
        factor = self._factor(scale)
        mean = scale * cho_solve((factor, True), scale * self.moment)
        return Posterior(mean, (self._misfit(mean) / max(self.rows, 1)) ** 0.5, scale, factor)

    def negative_log_evidence(self, log_variances: Array) -> tuple[float, Array]:
        """−2 log of the marginal likelihood, but for a constant, and its gradient."""
        scale = np.exp(log_variances / 2)
        factor = self._factor(scale)
        scaled = cho_solve((factor, True), scale * self.moment, check_finite=False)
        misfit = self._misfit(scale * scaled)
        value = self.rows * np.log(misfit) + 2 * np.log(np.diag(factor)).sum()
        inverse = dtrtri(factor, lower=1, overwrite_c=1)[0]
        settled = 1 - np.einsum("ij,ij->j", inverse, inverse)
        return float(value), settled - self.rows * scaled**2 / misfit

    def worthwhile(self, log_variances: Array, least: float, fixed: Mask) -> Mask:
        """The terms left when, one by one, any that lowers the mean squared misfit by less than
        `least` is dropped. Those that are `fixed` stay."""
        scale = np.exp(log_variances / 2)
        inverse = np.asfortranarray(cho_solve((self._factor(scale), True), np.eye(len(scale))))
        mean, kept = inverse @ (scale * self.moment), np.ones(len(scale), dtype=bool)
        while len(free := np.flatnonzero(kept & ~fixed)):
            gains = mean[free] ** 2 / inverse[free, free]
            if gains.min() >= least * self.rows:
                break
            weakest = free[gains.argmin()]
            column, kept[weakest] = inverse[:, weakest].copy(), False
            mean -= column * (mean[weakest] / column[weakest])
            inverse = dger(-1 / column[weakest], column, column, a=inverse, overwrite_a=True)
        return kept

    def _misfit(self, coefficients: Array) -> float:
        return max(self.energy - float(coefficients @ self.moment), 1e-15 * abs(self.energy))

    def _factor(self, scale: Array) -> Array:
        matrix = self.gram * scale * scale[:, None]
        # The second term keeps rounding from spoiling a matrix whose prior is very wide.
        np.fill_diagonal(matrix, 1 + (1 + 1e-13) * np.diag(matrix))
        return cholesky(matrix.T, lower=True, overwrite_a=True, check_finite=False)


def learn_prior(normal: Normal, traits: Array, usual: Array, start: Array, steps: int) -> Array:
    """The log variance of each term is its `traits` times the parameters that this returns.

    They are held loosely to `usual`, which settles those that the rows say nothing about.
    """
    size = np.sqrt(1 + (traits**2).sum(axis=0) / 10)  # so that all steps matter alike

    def objective(steps: Array) -> tuple[float, Array]:
        parameters = start + steps / size
        value, gradient = normal.negative_log_evidence(
            np.minimum(traits @ parameters, MAX_LOG_VARIANCE)
        )
        pull = parameters - usual
        return value + pull @ pull / 4, (traits.T @ gradient + pull / 2) / size

    options = {"maxfun": steps, "maxiter": steps}
    found = minimize(objective, np.zeros_like(start), jac=True, method="L-BFGS-B", options=options)  # type: ignore[call-overload]
    parameters: Array = start + found.x / size
    return parameters

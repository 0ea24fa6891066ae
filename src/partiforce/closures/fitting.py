"""Fitting a closure's series to solved rows, and calibrating its intervals."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import cholesky, solve_triangular

from partiforce.closures.calling import Closure
from partiforce.closures.evidence import Normal, learn_prior
from partiforce.closures.intervals import calibrated_spread
from partiforce.closures.series import Series, products
from partiforce.closures.weights_file import Weights
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array, Indices
from partiforce.registry import find_study

# The rows of a curve share a mesh, and so most of their error. Counted as independent, they
# would make that error look like physics.
_SHARED_ERROR, _SHARED_REACH = 0.7, 0.8
_ALWAYS_KEPT = 2  # in total degree


def fit(
    closure: Closure,
    rows: pd.DataFrame,
    recipe: Mapping[str, Any],
    checksums: Mapping[str, str] | None = None,
) -> tuple[Weights, pd.DataFrame]:
    """The weights, and each row as it is predicted when its curve is left out.

    The rows of the dataset `recipe["calibrate_on"]`, or else all, set the intervals.
    `checksums` are those of the tables that the rows came from.
    """
    if rows["domain"].nunique() > 1:
        raise InputError(f"a closure cannot mix the domains {', '.join(rows['domain'].unique())}")
    if rows[list(closure.outputs)].isna().any(axis=None):
        raise InputError(f"a closure needs {', '.join(closure.outputs)} in every solved row")
    problem = _Problem(closure, _distinct(closure, rows), recipe)
    if problem.curves.max() < recipe["folds"]:
        raise InputError(f"a closure needs over {recipe['folds']} solved curves")
    groups = dict.fromkeys(tuple(channel.factors) for channel in problem.form.channels)
    fitted = [problem.fit_sums(sums) for sums in groups]
    terms = np.vstack([own for own, _, _ in fitted])
    coefficients = np.concatenate([own for _, own, _ in fitted])
    order = np.lexsort(terms.T[::-1])
    series = Series(terms[order, 0], terms[order, 1:], coefficients[order])

    left_out = np.empty_like(problem.targets)
    for sums, (_, _, predicted) in zip(groups, fitted, strict=True):
        left_out[list(sums)] = predicted
    results = problem.form.results(list(left_out))
    table = problem.rows.assign(**{f"{name}_left_out": results[name] for name in closure.outputs})
    spread = _intervals(problem, left_out)
    return Weights(closure.label, closure.scope, series, spread, recipe, checksums or {}), table


def _distinct(closure: Closure, rows: pd.DataFrame) -> pd.DataFrame:
    """Without the mirror images, which would count one solve twice."""
    study = find_study(closure.solved_by or closure.study)
    cases = rows[list(study.inputs)].itertuples(index=False, name=None)
    alike = [study.symmetry.canonical(study.case(case))[0] for case in cases]
    canonical = pd.DataFrame(alike, rows.index, list(study.inputs))
    curves = canonical.groupby(list(study.chunk_columns)).ngroup()
    return rows.assign(curve=curves)[~canonical.duplicated()].reset_index(drop=True)


@dataclass
class _Problem:
    closure: Closure
    rows: pd.DataFrame
    recipe: Mapping[str, Any]

    def __post_init__(self) -> None:
        columns = {
            name: own.to_numpy(float) for name, own in self.rows.select_dtypes("number").items()
        }
        self.form = self.closure.form(
            self.closure.scope, *(columns[name] for name in self.closure.inputs)
        )
        self.targets = np.array(self.closure.sums_of(columns))  # type: ignore[arg-type]
        sizes = self.closure.sizes_of(columns)  # type: ignore[arg-type]
        self.sizes = np.broadcast_to(sizes, self.targets.shape)
        self.curves = self.rows["curve"].to_numpy()
        shuffled = np.random.default_rng(0).permutation(self.curves.max() + 1)
        self.folds = shuffled[self.curves] % self.recipe["folds"]

    @cached_property
    def _noise_factors(self) -> list[tuple[Indices, Array]]:
        """Each curve's rows, and the Cholesky factor of the covariance of their errors."""
        error = self.rows["error"].fillna(self.rows["error"].max()).fillna(0).to_numpy()
        size, factors = self.recipe["least_error"] + error, []
        for own in map(np.asarray, self.rows.groupby("curve").indices.values()):
            along = self.form.coordinates[0][own] / _SHARED_REACH
            shared = np.exp(-((along - along[:, None]) ** 2) / 2)
            correlation = _SHARED_ERROR * shared + (1 - _SHARED_ERROR) * np.eye(len(own))
            factors.append((own, size[own, None] * cholesky(correlation, lower=True)))
        return factors

    def fit_sums(self, sums: tuple[int, ...]) -> tuple[Indices, Array, Array]:
        """The terms and coefficients of the channels that make these sums, and the sums left out.

        Each round keeps the terms that the prior expects most of, then learns the prior anew.
        """
        candidates, traits, usual = self._candidates(sums)
        strength = np.array([_mean_square(channel.factors) for channel in self.form.channels])
        prior = usual
        for count in self.recipe["terms"]:
            promise = traits @ prior + np.log(strength[candidates[:, 0]] + 1e-300)
            # A channel that lost its first terms could never show that it needs more.
            promise[candidates[:, 1:].sum(axis=1) <= _ALWAYS_KEPT] += 1e3
            kept = np.argsort(-promise, kind="stable")[:count]
            design = self._design(candidates[kept], sums)
            whitened, owners = self._whitened(design, sums)
            normal = Normal.of(whitened[:, :-1], whitened[:, -1])
            prior = learn_prior(normal, traits[kept], usual, prior, self.recipe["steps"])

        log_variances = np.minimum(traits[kept] @ prior, 30)
        left_out = np.empty((len(sums), len(self.rows)))
        for fold in range(self.recipe["folds"]):
            held, rows = whitened[self.folds[owners] == fold], self.folds == fold
            others = normal.without(Normal.of(held[:, :-1], held[:, -1]))
            left_out[:, rows] = design[:, rows] @ others.solve(log_variances)
        return candidates[kept], normal.solve(log_variances), left_out

    def _candidates(self, sums: tuple[int, ...]) -> tuple[Indices, Array, Array]:
        """Each possible term as its channel and degrees; its traits; and the usual prior."""
        channels = {
            number: channel.varies_with
            for number, channel in enumerate(self.form.channels)
            if tuple(channel.factors) == sums
        }
        most = self.recipe["degrees"]
        terms = np.array(
            [
                (number, *degrees)
                for number, free in channels.items()
                for degrees in product(
                    *(range(top * (i in free) + 1) for i, top in enumerate(most))
                )
            ]
        )
        columns = [(terms[:, 0] == number, 0.0) for number in channels]
        columns.append((np.ones(len(terms), dtype=bool), -2.0))
        traits: list[tuple[Any, float]] = [*columns]
        for free in dict.fromkeys(channels.values()):  # each kind of channel decays in its own way
            alike = [number for number in channels if channels[number] == free]
            degrees = terms[:, 1:] * np.isin(terms[:, 0], alike)[:, None]
            logs = np.log1p(degrees)
            traits += [(degrees[:, i], -1.0) for i in free] + [(logs[:, i], -1.0) for i in free]
            traits += [(logs[:, i] * logs[:, j], 0.0) for i, j in combinations(free, 2)]
        values, usual = zip(*traits, strict=True)
        return terms, np.column_stack(values), np.array(usual)

    def _design(self, terms: Indices, sums: tuple[int, ...]) -> Array:
        """Each term's part in each sum at each row, shaped (sum, row, term)."""
        basis, ones = products(self.form.coordinates, terms[:, 1:]), np.ones(len(self.rows))
        factors = np.array(
            [
                [ones * channel.factors.get(number, 0) for channel in self.form.channels]
                for number in sums
            ]
        )
        design: Array = (factors[:, terms[:, 0]] * basis).transpose(0, 2, 1)
        return design

    def _whitened(self, design: Array, sums: tuple[int, ...]) -> tuple[Array, Indices]:
        """The design with the target as a last column, and which of our rows each of its is."""
        pieces, owners = [], []
        chosen = self.targets[list(sums)], self.sizes[list(sums)]
        for own_design, target, size in zip(design, *chosen, strict=True):
            for own, factor in self._noise_factors:
                if abs(own_design[own]).max() > 1e-12:  # else symmetry makes it zero
                    both = np.column_stack([own_design[own], target[own]]) / size[own, None]
                    pieces.append(solve_triangular(factor, both, lower=True, check_finite=False))
                    owners.append(own)
        return np.vstack(pieces), np.concatenate(owners)


def _intervals(problem: _Problem, left_out: Array) -> Series:
    is_named = (problem.rows["dataset"] == problem.recipe["calibrate_on"]).to_numpy()
    errors = (left_out - problem.targets) * (is_named | ~is_named.any())
    return calibrated_spread(problem.form, errors, problem.folds)


def _mean_square(factors: Mapping[int, Any]) -> float:
    return float(sum(np.mean(np.square(factor)) for factor in factors.values()))

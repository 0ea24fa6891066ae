"""Both methods on a dataset's test fields, as generated or spoilt as a measurement is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from partiforce.active.cases import PARAMETERS, RADIUS
from partiforce.active.fit import fit_swimmers
from partiforce.active.kernels import GAUSSIAN, force_density
from partiforce.active.paper.datasets import Part, read_part
from partiforce.active.paper.extraction import swimmers_in
from partiforce.active.vectors import VectorField, filled
from partiforce.numerics.arrays import Array

STRENGTHS = ("stresslet", "source_dipole")
_WILDEST = 5.0  # rms speeds

# Gives the swimmers, their standard errors, and the RMSE of the force density if it has one.
Method = Callable[[VectorField, Array], tuple[Array, Array, float]]


def spoilt(
    field: VectorField,
    rng: np.random.Generator,
    noise: float = 0,
    missing: float = 0,
    wild: float = 0,
) -> VectorField:
    """`noise` is each component's standard deviation over the rms speed; the others are shares."""
    rms, pairs = np.sqrt(np.mean(np.abs(field.velocity) ** 2)), (*field.velocity.shape, 2)
    velocity = field.velocity + noise * rms * (rng.normal(size=pairs) @ [1, 1j])
    is_wild, is_missing = np.moveaxis(rng.random(pairs) < [wild, missing], -1, 0)
    velocity[is_wild] = _WILDEST * rms * (rng.uniform(-1, 1, (is_wild.sum(), 2)) @ [1, 1j])
    velocity[is_missing] = np.nan
    return replace(field, velocity=velocity)


def by_fit(field: VectorField, truth: Array) -> tuple[Array, Array, float]:
    fit = fit_swimmers(field, RADIUS, GAUSSIAN)
    return fit.swimmers, fit.errors, np.nan


def by_network(model: Path) -> Method:
    """The paper's method as it stands, without the rescaling and checks of `--method cnn`."""
    from partiforce.active.cnn import read_network  # the fit's jobs need no torch

    def method(field: VectorField, truth: Array) -> tuple[Array, Array, float]:
        force = read_network(model).force(filled(field.velocity))
        swimmers = swimmers_in(force, field.points)
        wrong = (force - force_density(truth, field.points, RADIUS)).view(float)
        return swimmers, np.full(swimmers.shape, np.nan), float(np.sqrt(np.mean(wrong**2)))

    return method


def score_file(
    dataset: Path,
    model: Path | None,
    conditions: Mapping[str, Mapping[str, float]],
    most: int | None = None,
) -> pd.DataFrame:
    """A row for each true swimmer under each condition; by the fit, unless a model is given."""
    part, method = read_part(dataset, "test", most), by_network(model) if model else by_fit
    labels = {"dataset": dataset.stem, "method": "cnn" if model else "fit"}
    tables = (
        _score(part, method, faults).assign(**labels, condition=name, noise=faults.get("noise", 0))
        for name, faults in conditions.items()
    )
    return pd.concat(tables, ignore_index=True)


def noise_sweep(dataset: Path, model: Path, sweep: Mapping[str, Any]) -> pd.DataFrame:
    conditions = {f"noise {level:g}": {"noise": level} for level in sweep["levels"]}
    return pd.concat(
        score_file(dataset, each, conditions, sweep["fields"]) for each in (None, model)
    )


def summary(scores: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Percentages. A swimmer that was missed spoils its field's count, and has no error."""
    rows = []
    for values, own in scores.groupby(list(keys), sort=False):
        fields = own.drop_duplicates("field")
        row: dict[str, Any] = dict(zip(keys, values, strict=True))
        row |= {"fields": len(fields), "swimmers": len(own), "missed": own["x_error"].isna().sum()}
        row["count_right_%"] = 100 * (fields["found"] == fields["count"]).mean()
        for name in STRENGTHS:
            row[f"{name}_error_%"] = 100 * (own[f"{name}_error"] / own[name]).abs().mean()
        row["position_error"] = np.hypot(own["x_error"], own["y_error"]).mean()
        row["theta_error"] = np.degrees(own["theta_error"].abs().mean())
        for name in PARAMETERS:
            # Without noise the errors are only those of the model, for which no interval stands.
            z = (own[f"{name}_error"] / own[f"{name}_se"])[own["noise"] > 0].dropna()
            row[f"{name}_covered_%"] = 100 * (z.abs() < 1.96).mean()
        rows.append(row)
    return pd.DataFrame(rows)


def matched(truth: Array, found: Array) -> tuple[Any, Any]:
    """The rows of true and of found swimmers that pair up, within a radius."""
    distances = np.linalg.norm(truth[:, None, :2] - found[:, :2], axis=2)
    true_rows, found_rows = linear_sum_assignment(np.minimum(distances, RADIUS))
    close = distances[true_rows, found_rows] < RADIUS
    return true_rows[close], found_rows[close]


def _score(part: Part, method: Method, faults: Mapping[str, float]) -> pd.DataFrame:
    blocks = []
    for index, truth in enumerate(part.swimmers):
        rng = np.random.default_rng(truth.view(np.uint32).ravel())  # each field has its own noise
        found, errors, rmse = method(spoilt(part.field(index), rng, **faults), truth)
        true_rows, found_rows = matched(truth, found)
        wrong, spread = np.full((2, *truth.shape), np.nan)
        wrong[true_rows], spread[true_rows] = (
            found[found_rows] - truth[true_rows],
            errors[found_rows],
        )
        wrong[:, 2] = (wrong[:, 2] + np.pi) % (2 * np.pi) - np.pi
        shared = np.tile([index, len(truth), len(found), rmse], (len(truth), 1))
        blocks.append(np.hstack([shared, truth, wrong, spread]))
    names = [name + suffix for suffix in ("", "_error", "_se") for name in PARAMETERS]
    return pd.DataFrame(
        np.vstack(blocks), columns=["field", "count", "found", "force_rmse", *names]
    )

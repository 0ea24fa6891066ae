"""Two solvers on the same cases."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.datasets.rows import read_dataset
from partiforce.errors import InputError
from partiforce.io.csv_files import write_table


def compare(
    ours: pd.DataFrame,
    theirs: pd.DataFrame,
    inputs: Sequence[str],
    limits: Mapping[str, Mapping[str, float]],
) -> pd.DataFrame:
    """A row for each case and output. Its limit is `relative` or `absolute`, whichever is more."""
    parts = []
    for output, limit in limits.items():
        difference = theirs[output] - ours[output]
        allowed = np.maximum(limit["relative"] * ours[output].abs(), limit.get("absolute", 0))
        values = {table["solver"][0]: table[output] for table in (ours, theirs)}
        verdict = {
            "difference": difference,
            "allowed": allowed,
            "agrees": abs(difference) <= allowed,
        }
        part = ours.filter(list(inputs)).assign(output=output, **values, **verdict)
        # Without shear a solved row has no coefficients.
        parts.append(part[ours[output].notna() | (ours["status"] == "failed")])
    return pd.concat(parts).sort_index(kind="stable")


def compare_files(
    ours: Path,
    theirs: Path,
    inputs: Sequence[str],
    limits: Mapping[str, Mapping[str, float]],
    target: Path,
) -> None:
    write_table(target, compare(read_dataset(ours), read_dataset(theirs), inputs, limits))


def require_agreement(paths: Sequence[Path]) -> None:
    for path in paths:
        agrees = pd.read_csv(path)["agrees"]
        if not agrees.all():
            raise InputError(f"the solvers disagree on {(~agrees).sum()} values: see {path}")
        print(f"{path}: all {len(agrees)} values agree")

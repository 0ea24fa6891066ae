"""A closure's predictions for solved rows."""

from pathlib import Path

import pandas as pd

from partiforce.closures.calling import Closure
from partiforce.datasets.rows import solved_rows


def predicted_rows(closure: Closure, weights: Path, rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each case and coefficient. `miss` is the size of the relative error, and `covered`
    says whether the interval holds the solve."""
    rows = solved_rows(rows)
    found = closure.predict(*(rows[name] for name in closure.inputs), weights=weights)
    tables = [
        rows[[*closure.inputs, "error"]].assign(
            coefficient=name,
            solved=rows[name],
            predicted=found[name],
            miss=abs(found[name] - rows[name]) / closure.scale_of(name, rows),
            covered=rows[name].between(found[f"{name}_low"], found[f"{name}_high"]),
        )
        for name in closure.outputs
    ]
    return pd.concat(tables).assign(model="closure").rename_axis("case").reset_index()

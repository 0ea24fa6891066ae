"""Test vectors: random arguments, in and out of the trained range, with Python's results."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pandas as pd

from partiforce.closures.calling import Closure
from partiforce.closures.form import Function, least
from partiforce.closures.weights_file import Weights

_ROWS = 200


@dataclass(frozen=True)
class Vectors:
    study: str
    function: Function
    table: pd.DataFrame  # the arguments, the results, and `in_range` as 0 or 1

    @property
    def file_name(self) -> str:
        return f"{self.study}_{self.function.name}.csv"

    @property
    def argument_columns(self) -> list[tuple[int, int]]:
        """Where each argument starts, and how many columns it has."""
        counts = [len(self.function.elements(name)) for name in self.function.arguments]
        return list(zip(accumulate(counts, initial=0), counts, strict=False))

    @property
    def results(self) -> list[str]:
        return list(self.table.columns[sum(self.argument_columns[-1]) :])


def make_vectors(closure: Closure, function: Function, weights: Mapping[str, Weights]) -> Vectors:
    draw, given = np.random.default_rng(0), {}
    ranges = weights[closure.name].scope.ranges
    for name in function.arguments:
        if shape := function.shape(name):
            given[name] = draw.normal(size=(*shape, _ROWS))
        else:
            low, high = closure.typical.get(name, (0.5, 2))
            given[name] = low * (high / low) ** draw.uniform(size=_ROWS)
            if np.isfinite(ranges.get(name, np.inf)).all():  # a user's range may lie elsewhere
                given[name][::2] = draw.uniform(*ranges[name], _ROWS)[::2]
    results = function.compute(*(weights[name].fitted for name in function.uses), *given.values())
    results["in_range"] = (least(*results.pop("margins").values()) >= 0).astype(int)
    return Vectors(closure.study, function, pd.DataFrame(function.flattened(given | results)))

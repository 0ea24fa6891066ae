"""Holding rows out for testing."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from partiforce.errors import InputError
from partiforce.numerics.arrays import Mask


def repeat_count(by: str, how: Mapping[str, Any]) -> int:
    """How often a split is drawn. `row` is the papers' protocol; `whole` holds nothing out."""
    counts = {"whole": 1, "row": how.get("paper_repeats", how["repeats"])}
    return int(counts.get(by, how["repeats"]))


def hold_out(groups: Sequence[Hashable], share: float, seed: int) -> Mask:
    """Marks the rows of a random `share` of the groups, so that no group is on both sides."""
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    if len(numbers) < 2:
        raise InputError("a split needs at least two groups of solved rows")
    count = np.clip(round(share * len(numbers)), 1, len(numbers) - 1)
    held = np.random.default_rng(seed).permutation(len(numbers))[:count]
    return np.isin([numbers[group] for group in groups], held)

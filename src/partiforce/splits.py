"""Holding rows out for testing."""

from collections.abc import Hashable, Sequence

import numpy as np

from partiforce.arrays import Mask
from partiforce.errors import InputError


def hold_out(groups: Sequence[Hashable], share: float, seed: int) -> Mask:
    """Marks the rows of a random `share` of the groups, so that no group is on both sides."""
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    if len(numbers) < 2:
        raise InputError("a split needs at least two groups of solved rows")
    count = np.clip(round(share * len(numbers)), 1, len(numbers) - 1)
    held = np.random.default_rng(seed).permutation(len(numbers))[:count]
    return np.isin([numbers[group] for group in groups], held)

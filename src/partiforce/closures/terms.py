"""The terms that a series may have, and the traits on which their prior variances depend."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from partiforce.closures.evidence import MAX_LOG_VARIANCE
from partiforce.closures.form import Form
from partiforce.closures.series import products
from partiforce.numerics.arrays import Array, Indices, Mask

_ALWAYS_KEPT = 2  # in total degree


@dataclass(frozen=True)
class Candidates:
    terms: Indices  # each as its channel, then its degrees
    traits: Array
    usual: Array  # the prior's parameters, before any row is seen
    strength: Array  # the log of the mean square of each term's known factor
    # With n levels of a coordinate, the rows cannot tell degree n from lower ones.
    is_seen: Mask

    @classmethod
    def of(cls, form: Form, sums: tuple[int, ...], most: Sequence[int]) -> "Candidates":
        """Of the channels that make these sums, up to the degrees `most`."""
        levels = [len(np.unique(own.round(6))) for own in form.coordinates]
        most = [min(top, n) if n > 1 else 0 for top, n in zip(most, levels, strict=True)]
        channels = {
            number: channel.varies_with
            for number, channel in enumerate(form.channels)
            if tuple(channel.factors) == sums
        }
        terms = np.array(
            [
                (number, *degrees)
                for number, free in channels.items()
                for degrees in product(
                    *(range(top * (i in free) + 1) for i, top in enumerate(most))
                )
            ]
        )
        traits: list[tuple[Any, float]] = [(terms[:, 0] == number, 0.0) for number in channels]
        traits.append((np.full(len(terms), 4), -0.5))  # held loosely: the noise may be any size
        for free in dict.fromkeys(channels.values()):  # each kind of channel decays in its own way
            alike = [number for number in channels if channels[number] == free]
            degrees = terms[:, 1:] * np.isin(terms[:, 0], alike)[:, None]
            logs = np.log1p(degrees)
            traits += [(degrees[:, i], -1.0) for i in free] + [(logs[:, i], -1.0) for i in free]
            traits += [(logs[:, i] * logs[:, j], 0.0) for i, j in combinations(free, 2)]
        values, usual = zip(*traits, strict=True)
        squares = [
            sum(np.mean(np.square(factor)) for factor in channel.factors.values())
            for channel in form.channels
        ]
        strength = np.log(np.array(squares) + 1e-300)[terms[:, 0]]
        is_seen = np.asarray((terms[:, 1:] < levels).all(axis=1))
        return cls(terms, np.column_stack(values), np.array(usual), strength, is_seen)

    def best(self, prior: Array, count: int, *, seen: bool = True) -> Indices:
        """The positions of the terms that the prior expects most of, and one of every channel."""
        total = self.terms[:, 1:].sum(axis=1)
        # A channel that lost its first terms could never show that it needs more.
        promise = self.traits @ prior + self.strength + 1e3 * (total <= _ALWAYS_KEPT)
        order: Indices = np.argsort(-promise - 1e4 * (total == 0), kind="stable")
        return np.extract(self.is_seen[order] == seen, order)[:count]

    def log_variances(self, prior: Array, positions: Indices) -> Array:
        return np.minimum(self.traits[positions] @ prior, MAX_LOG_VARIANCE)


def design(form: Form, terms: Indices, number: int) -> Array:
    """Each term's part in the sum of this number, with a row for each of the form's points."""
    ones = np.ones(len(form.coordinates[0]))
    factors = np.array([ones * channel.factors.get(number, 0) for channel in form.channels])
    parts = products(form.coordinates, terms[:, 1:])
    parts *= factors[terms[:, 0]]
    return parts.T

"""A spheroid at some gap from the wall: all that the Stokes closures know without a fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.form import Value
from partiforce.spheroid.stokes import algebra
from partiforce.spheroid.stokes.algebra import Matrix
from partiforce.spheroid.stokes.far import Far
from partiforce.spheroid.stokes.flows import MOTIONS
from partiforce.spheroid.stokes.lubrication import Film
from partiforce.spheroid.stokes.shape import Shape

MIN_GAP = 1e-12  # below it, rounding would lose the least resistances beside the greatest
MIN_FITTED_GAP = 1e-4  # below it, only the lubrication terms change
MAX_GAP = 1e20  # stands for infinity
MAX_RATIO = 10.0
# The order in which each block's motions are factored. With the spin first, a rod's factor would
# change suddenly as it left the upright.
PIVOTS = ("normal", "slide_x", "roll_x"), ("slide_z", "roll_z", "spin")
# For each block of `flows.MOTIONS`, where its motions lie among the six, and their signs there.
_PLACES = ((1, 1), (0, 1), (5, -1)), ((4, 1), (2, 1), (3, 1))


@dataclass(frozen=True)
class Body:
    shape: Shape
    gap: Value

    @classmethod
    def of(cls, shape: Shape, gap: Value) -> Self:
        return cls(shape, known.clipped(gap, MIN_GAP, MAX_GAP))

    @classmethod
    def of_rows(cls, rows: Mapping[str, Value]) -> Self:
        return cls.of(Shape.tilted(rows["aspect_ratio"], rows["alpha_v"]), rows["gap"])

    @cached_property
    def fitted_gap(self) -> Value:
        return np.maximum(self.gap, MIN_FITTED_GAP)

    @cached_property
    def height(self) -> Value:
        return self.gap + self.shape.reach

    @cached_property
    def far(self) -> Far:
        return Far.of(self.shape, self.fitted_gap + self.shape.reach)

    @cached_property
    def film(self) -> Film:
        return Film.of(self.shape)

    def nearness(self, share: float = 1.0) -> Value:
        """1 in contact; it falls as 1/gap beyond that share of the body's Stokes radius."""
        size = share / (6 * np.pi) * self.far.drag
        return size / (size + self.fitted_gap)

    @cached_property
    def from_centre(self) -> list[Matrix]:
        """For each block, from force and torque about the centre to its three loads."""
        lean, reach = self.shape.lean, self.shape.reach
        even = (0, 1, 0, 0, 0, 0), (1, 0, 0, 0, 0, 0), (reach, -lean, 0, 0, 0, -1)
        return [even, ((0, 0, -lean, 0, 1, 0), (0, 0, 1, 0, 0, 0), (0, 0, reach, 1, 0, 0))]

    @cached_property
    def to_centre(self) -> list[Matrix]:
        """The inverse of that."""
        lean, reach, none = self.shape.lean, self.shape.reach, (0, 0, 0)
        even = (0, 1, 0), (1, 0, 0), none, none, none, (-lean, reach, -1)
        return [even, (none, none, (0, 1, 0), (0, -reach, 1), (1, lean, 0), none)]

    @cached_property
    def pumping(self) -> Value:
        """log(1/gap) near contact; it fades as 1/gap³, as a film's pressure does."""
        thin = 0.25 * self.shape.reach / self.fitted_gap
        share = thin / (1 + thin)
        return np.log(1 + thin) * share * share

    @cached_property
    def _far_blocks(self) -> list[Matrix]:
        return [algebra.congruent(change, self.far.matrix) for change in self.from_centre]

    @cached_property
    def base(self) -> list[Matrix]:
        """For each block, the Cholesky factor of a resistance that has both limits right.

        Its constants decide only how smooth a remainder is left to the fit between the two.
        """
        shape, gap = self.shape, self.fitted_gap
        thin, share = shape.reach / gap, shape.reach / (shape.reach + gap)
        # As the gap opens, the film spreads from the nearest point to under the centre.
        along = np.sqrt(shape.along * shape.along + shape.lean * shape.lean / (1 + 0.36 * thin))
        film = Film.of(replace(shape, along=along))
        wedge = 0, film.wedge[1] * gap * np.log(1 + 0.2 * thin)
        shear = np.log(1 + 0.7 * thin) / (1 + 15 * gap)
        blocks = film.added_to(self._far_blocks, share * share / gap, shear, self.pumping, wedge)
        return factored(blocks)

    @cached_property
    def film_shares(self) -> dict[str, Value]:
        """For the motions that squeeze a film, from 0 without it to 1 where it is all that counts.

        The change from one to the other is too sudden for a short series, so channels carry it.
        """
        (even, odd), (base_x, base_z) = factored(self._far_blocks), self.base
        return {
            "normal": 1 - even[0][0] / base_x[0][0],
            "roll_x": 1 - even[2][2] / base_x[2][2],
            "roll_z": 1 - odd[1][1] / base_z[1][1],
        }

    @cached_property
    def closing(self) -> Value:
        """How much log(1/gap) has grown since the least fitted gap."""
        return np.log(self.fitted_gap / self.gap)

    def closed(self, blocks: list[Matrix]) -> list[Matrix]:
        """The resistance at this gap, from that at the fitted one."""
        inverse = (self.fitted_gap - self.gap) / (self.fitted_gap * self.gap)
        wedge = algebra.scaled(self.closing / np.maximum(inverse, 1e-12), self.film.wedge)
        return self.film.added_to(blocks, inverse, self.closing, self.closing, wedge)

    @cached_property
    def _form_factors(self) -> tuple[Value, Value]:
        """From discs at −1 to rods at 1; and from an axis along the wall to an upright one.

        The second is even in the logarithm of the reach, since a thin body's first degrees of
        tilt lift it off the wall.
        """
        ratio = known.clipped(self.shape.aspect_ratio, 1 / MAX_RATIO, MAX_RATIO)
        length, cos, sin = np.log(ratio), self.shape.cos, self.shape.sin * ratio
        tilt = np.log(cos * cos + sin * sin) * length / (length * length + 1e-30) - 1
        return length / np.log(MAX_RATIO), known.clipped(tilt, -1, 1)

    @cached_property
    def shape_coordinates(self) -> tuple[Value, Value]:
        """Those two, with more room for discs, which trap a wider film, and for steep bodies."""
        length, tilt = self._form_factors
        upright = 2 * self.shape.sin * self.shape.sin - 1
        return length + 0.26 * (1 - length * length), 0.85 * tilt + 0.15 * upright

    @cached_property
    def oval(self) -> Value:
        """It vanishes where the body looks round from the wall: for a sphere, and upright."""
        length, tilt = self._form_factors
        return length * (1 - tilt) / 2

    @cached_property
    def leaning(self) -> Value:
        """It is odd in the tilt, and vanishes for a sphere."""
        shape = self.shape
        return shape.lean / known.length((shape.lean, shape.along, shape.reach))


def factored(blocks: Sequence[Matrix]) -> list[Matrix]:
    """Their Cholesky factors, in the order of `PIVOTS`."""
    orders = (
        [own.index(name) for name in pivots] for own, pivots in zip(MOTIONS, PIVOTS, strict=True)
    )
    return [
        algebra.cholesky([[block[i][j] for j in order] for i in order])
        for block, order in zip(blocks, orders, strict=True)
    ]


def unless_sphere(ratio: Value) -> Value:
    """1, or 0 for a sphere: times its angles, it leaves not even rounding to depend on them."""
    return np.minimum(1e30 * abs(ratio - 1), 1)


def from_block(block: int, loads: known.Vector) -> list[Value]:
    """Force and torque, from a block's loads with its torques taken about the centre."""
    found: list[Value] = [0] * 6
    for (place, sign), load in zip(_PLACES[block], loads, strict=True):
        found[place] = load if sign > 0 else -load
    return found


def in_block(block: int, loads: known.Vector) -> list[Value]:
    """The inverse of `from_block`."""
    return [sign * loads[place] for place, sign in _PLACES[block]]

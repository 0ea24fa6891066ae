"""The Stokes closures: what the wall adds to the exact limits, as series in gap, shape and tilt.

There are three, so that a caller pays only for what it needs: the resistance to motion, the loads
on a fixed body in shear, and those in other flows that stick to the wall.

Each fitted sum is one load in one motion or flow. A body that looks round from the wall cannot
tell x from z, which leaves such a sum zero, or equal to its twin in the other block. The channels'
factors see to that.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np

from partiforce.closures import form as known
from partiforce.closures.calling import Closure
from partiforce.closures.form import Channel, Fitted, Form, Scope, Value
from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes import fixed, flows, moving
from partiforce.spheroid.stokes.body import (
    MAX_RATIO,
    MIN_FITTED_GAP,
    Body,
)
from partiforce.spheroid.stokes.flows import ENTRIES, MOTIONS, Sums
from partiforce.spheroid.stokes.shape import Shape
from partiforce.study import Column

# No mobility magnifies the error of a strain's loads.
_SLACK = dict.fromkeys(sum(flows.STRAINS, ()), 2.5)
# Whose film matters to a sum with each of these motions. The first that applies counts.
_FILMS = {"roll_x": "roll_x", "roll_z": "roll_z", "spin": "roll_z", "normal": "normal"}
_SPHERE_SLACK = 0.1  # most callers have spheres, and exact series to compare with
# A sphere's coupling of sliding and rolling is a small difference of these. It falls as 1/height⁴.
_COUPLED = [f"slide_{x}_by_{motion}_{x}" for x in "xz" for motion in ("slide", "roll")]
_COUPLING_SLACK, _MIN_COUPLING = 0.015, 0.002
_FAR = 0.005
_FORM = "beyond_the_limits", 1
_RANGES = {"gap": (0, np.inf), "aspect_ratio": (1 / MAX_RATIO, MAX_RATIO)}


@dataclass(frozen=True)
class Part:
    """One of the three closures."""

    name: str
    flows: tuple[tuple[str, ...], ...]  # of each block
    place: Callable[[Body], Value]  # the gap, from 0 at infinity to 1 in contact
    reach: float  # of its channels, as `Body.nearness` takes it
    to_columns: Callable[[Body, Sums], dict[str, Value]]
    from_columns: Callable[[Body, Mapping[str, Array]], dict[str, Array]]

    @cached_property
    def entries(self) -> dict[str, tuple[str, str]]:
        """Each column's load and flow."""
        return {
            name: (MOTIONS[block][load], flows.FLOWS[block][flow])
            for name, (block, load, flow) in ENTRIES.items()
            if flows.FLOWS[block][flow] in self.flows[block]
        }

    def form(self, body: Body) -> Form:
        names = list(self.entries)

        def results(sums: Sequence[Value]) -> dict[str, Value]:
            return self.to_columns(body, dict(zip(names, sums, strict=True)))

        coordinates = 2 * self.place(body) - 1, *body.shape_coordinates
        channels = list(_channels(body, body.nearness(self.reach), list(self.entries.values())))
        return Form(coordinates, channels, [1.0] * len(names), shape_margins(body), results)

    def sums(self, body: Body, fitted: Fitted) -> Sums:
        return dict(zip(self.entries, self.form(body).sums(fitted.series), strict=True))

    @property
    def closure(self) -> Closure:
        def form(_: Scope, gap: Value, alpha_v: Value, ratio: Value) -> Form:
            return self.form(Body.of(Shape.tilted(ratio, alpha_v), gap))

        def sums_of(rows: Mapping[str, Array]) -> list[Array]:
            found = self.from_columns(Body.of_rows(rows), rows)
            return [found[name] for name in self.entries]

        def sizes_of(rows: Mapping[str, Array]) -> Array:
            # Far away a shear's loads are multiplied by the height, to give those of a strain.
            slack = [_SLACK.get(flow, 1) for _, flow in self.entries.values()]
            of_shape = np.where(rows["aspect_ratio"] == 1, _SPHERE_SLACK, 1)
            sizes = np.outer(slack, of_shape / (1 + 0.5 * rows["gap"]))
            coupling = np.maximum((1 + 2 * rows["gap"]) ** -4, _MIN_COUPLING)
            is_coupled = np.isin(list(self.entries), _COUPLED)[:, None] & (of_shape < 1)
            return np.where(is_coupled, np.minimum(sizes, _COUPLING_SLACK * coupling), sizes)

        return Closure(
            study="spheroid",
            name=self.name,
            summary="",
            typical={"gap": (1e-6, 100), "alpha_v": (1, 90), "aspect_ratio": (0.08, 12)},
            columns=COLUMNS,
            scope=Scope(*_FORM, _RANGES, tuple(self.entries)),
            forms={_FORM: form},
            sums_of=sums_of,
            sizes_of=sizes_of,
            weights_name=f"{self.name}.npz",
            solved_by="stokes",
            is_base=True,
        )


COLUMNS = (
    Column("gap", 0, np.inf, excludes_low=True),
    Column("alpha_v", -np.inf, np.inf),
    Column("aspect_ratio", 0, np.inf, default=2, excludes_low=True),
)


def shape_margins(body: Body) -> dict[str, Value]:
    """Far enough from the wall, nothing is left to the fit, and any shape is in range."""
    own = known.margin(body.shape.aspect_ratio, *_RANGES["aspect_ratio"])
    return {"aspect_ratio": np.maximum(own, _FAR - body.nearness())}


def _channels(body: Body, nearness: Value, entries: list[tuple[str, str]]) -> Iterator[Channel]:
    @cache
    def factor(power: int, symmetry: str, film: str) -> Value:
        if film:
            return factor(power, symmetry, "") * body.film_shares[film]
        if symmetry:
            return factor(power, "", "") * getattr(body, symmetry)
        return nearness if power == 1 else nearness * nearness

    everything, upright = (0, 1, 2), (0, 1)
    for number, (load, flow) in enumerate(entries):
        # A curved flow's force has Faxén's term, which fades only as its curvature does.
        own = partial(factor, 1 if flow in flows.OF_UNIT_GRADIENT else 2)
        orders = flows.order(load), flows.order(flow)
        films = [film for name, film in _FILMS.items() if name in (load, flow)]
        for film in "", *films[: flow in sum(_MOVING_FLOWS, ())]:
            if sum(orders) % 2:
                yield Channel({number: own("leaning", film)}, everything)
            elif orders[0] != orders[1]:
                yield Channel({number: own("oval", film)}, everything)
            elif not orders[0]:
                yield Channel({number: own("", film)}, upright)
                yield Channel({number: own("oval", film)}, everything)
            elif load.endswith("_x"):
                twin, twin_film = entries.index((_twin(load), _twin(flow))), _twin(film)
                yield Channel({number: own("", film), twin: own("", twin_film)}, upright)
                yield Channel({number: own("oval", film), twin: 0}, everything)
                yield Channel({number: 0, twin: own("oval", twin_film)}, everything)


def _twin(name: str) -> str:
    return name.replace("_x", "_z")


def _by_gap(body: Body) -> Value:
    """Near contact the resistance is a rational function of the gap's logarithm."""

    def stretched(gap: Value) -> Value:
        depth = np.log(1 + 0.4 / gap)
        return depth / (depth + 2.5)

    return stretched(body.fitted_gap) / stretched(MIN_FITTED_GAP)


def _by_height(body: Body) -> Value:
    """A fixed body's loads are smooth in contact."""
    reach = body.shape.reach
    return np.log(1 + 1 / (body.gap + reach)) / np.log(1 + 1 / reach)


def _fixed(name: str, names: tuple[tuple[str, ...], ...]) -> Part:
    return Part(
        name,
        names,
        _by_height,
        1.0,
        partial(fixed.to_columns, names),
        partial(fixed.from_columns, names),
    )


_MOVING_FLOWS = tuple(own + more for own, more in zip(MOTIONS, flows.STRAINS, strict=True))
MOVING = Part("moving", _MOVING_FLOWS, _by_gap, 0.25, moving.to_columns, moving.from_columns)
SHEARED = _fixed("sheared", flows.SHEARS)
CURVED = _fixed("curved", flows.CURVED)

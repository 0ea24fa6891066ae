"""What a richer model would make of a swimmer's residual, to first order: Rao's score test.

It projects the residual on the few flows that a wrong model leaves, and not on the many that only
noise has. So its power is that of a fit of those flows, at any level of noise.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy.special import chdtrc

from partiforce.active.fit.neighbourhood import Neighbourhood
from partiforce.active.kernels.multipoles import multipoles
from partiforce.active.kernels.swimmer import FORCE, Swimmer, Values
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

_PARAMETERS = {"force": FORCE, "side wall": ("side_wall", "wall_bearing")}  # else its own name
_ONE_SIDED = ("tilt", "wall", "side wall", "window")
# A wall's images are those of that wall alone; the parallel one's, of a level swimmer.
_EXCLUDES = {"tilt": ("wall",), "wall": ("tilt", "side wall"), "side wall": ("wall",)}
_TILT, _WALLS = 0.25, (0.8, 0.5, 0.3, 0.15)
_BEARINGS, _FARTHEST_SIDE = np.radians(np.arange(0, 360, 5)), 5.5  # radii
_WINDOWS = (1, 2, 4)  # steps of the grid, as with overlaps of 0, 50 and 75%
_NARROWEST, _WIDEST = 0.2, 2.6  # radii
_UNKNOWN_RADIUS = 0.3
_HUBER = 3.5  # standard deviations


@dataclass(frozen=True)
class Known:
    """What the user and the grid say of every swimmer. Lengths are in radii."""

    radius_error: float | None  # relative; None if no radius was given
    step: float  # between PIV's windows; 0 for tracked particles
    window: float | None = None
    force: bool = False

    def open_extras(self, swimmer: Swimmer) -> list[str]:
        """Those that the data are to decide."""
        settled = {
            "force": self.force,
            "window": self.window is not None,
            "radius": self.radius_error == 0
            or (self.radius_error is None and has(swimmer, "radius")),
        }
        return [extra for extra in swimmer.kernel.extras if not settled.get(extra)]

    def allows(self, swimmer: Swimmer) -> bool:
        """Not a window so wide that it can only be standing in for some other smooth flow."""
        return (
            not has(swimmer, "window") or swimmer.values["window"] <= 2 * _WINDOWS[-1] * self.step
        )

    def applied(self, swimmer: Swimmer) -> Swimmer:
        swimmer = swimmer.having(window=self.window) if self.window else swimmer
        return swimmer.freeing(**dict.fromkeys(FORCE, 0.0)) if self.force else swimmer


@dataclass(frozen=True)
class Rival:
    extra: str
    gain: float  # the fall in χ² that it promises
    error: float  # of its parameter by the data alone, over the size that is plausible
    start: Swimmer  # for its fit
    doubt: Array  # for each measure: the squared shift that it gives, and the variance that it adds


def has(swimmer: Swimmer, extra: str) -> bool:
    return _PARAMETERS.get(extra, (extra,))[0] in swimmer.free


def model_name(swimmer: Swimmer) -> str:
    extras = [extra for extra in swimmer.kernel.extras if extra != "radius" and has(swimmer, extra)]
    return " + ".join([swimmer.kernel.name, *extras])


def without(swimmer: Swimmer, extra: str) -> Swimmer:
    if not has(swimmer, extra):
        return swimmer
    names = _PARAMETERS.get(extra, (extra,))
    values = {name: value for name, value in swimmer.values.items() if name not in names}
    free = tuple(name for name in swimmer.free if name not in names)
    return replace(swimmer, values={"radius": 1.0} | values, free=free)


class Residual:
    """A swimmer's residual in standard deviations, less what its own parameters could take up."""

    def __init__(self, hood: Neighbourhood, swimmer: Swimmer) -> None:
        self.swimmer, fluid = swimmer, ~swimmer.covers(hood.points)
        self._points, self._weights = hood.points[fluid], 1 / hood.noise[fluid]
        self._flow, self._slopes = swimmer.flow(self._points), swimmer.slopes()
        trends = hood.background.basis(self._points)
        columns = np.vstack([swimmer.jacobian(self._points), trends, 1j * trends])
        left = hood.velocity[fluid] - self._flow
        # A wild bin that was missed must not pass for a wrong model.
        precision, sizes = self._weights, np.abs(left) * self._weights
        for _ in range(2):
            limit = _HUBER * max(1, np.median(sizes) / 2) if len(sizes) else _HUBER
            self._weights = precision * limit / np.maximum(sizes, limit)
            self._columns = self._weighted(columns)
            self._inverse = _pseudoinverse(self._columns)
            self._left = self._beyond(self._weighted(left[None]))[0][0]
            sizes = np.abs(self._left.view(complex)) * precision / self._weights

    @property
    def mean_square(self) -> float:
        return float(np.mean(self._left**2)) if len(self._left) else 0.0

    def test(self, order: int = 4) -> tuple[float, float]:
        """Against any multipoles up to that order: the chance that noise leaves as much of them,
        and their size, beyond noise, over that of the swimmer's flow."""
        series = multipoles("3d", order).swimmer(radius=self.swimmer.extent).at(self.swimmer.centre)
        flows = self._weighted(series.turned_flows(self._points - series.centre, np.zeros(1))[0])
        flows /= np.linalg.norm(flows, axis=1, keepdims=True) + np.finfo(float).tiny
        beyond = self._beyond(flows)[0]
        sizes, shapes = np.linalg.eigh(beyond @ beyond.T)
        kept = sizes > 1e-6
        chi2 = np.sum((shapes.T @ beyond @ self._left)[kept] ** 2 / sizes[kept])
        own = np.sum(self._weighted(self._flow[None]) ** 2) + np.finfo(float).tiny
        return float(chdtrc(max(kept.sum(), 1), chi2)), float(
            np.sqrt(max(chi2 - kept.sum(), 0) / own)
        )

    def rivals(self, known: Known, extras: Sequence[str]) -> list[Rival]:
        """One for each size of each extra that the swimmer lacks, the most promising first."""
        found = [
            self.rival(extra, nudged)
            for extra in extras
            if not has(self.swimmer, extra)
            for nudged in self._nudges(extra, known)
        ]
        return sorted(found, key=lambda rival: -rival.gain)

    def rival(self, extra: str, nudged: Sequence[Swimmer]) -> Rival:
        """Each of `nudged` differs from the swimmer in one parameter, by a plausible amount. That
        amount bounds the doubt where the data say nothing."""
        flows = np.array([each.flow(self._points) for each in nudged]) - self._flow
        beyond, taken = self._beyond(self._weighted(flows))
        scores, information, unit = beyond @ self._left, beyond @ beyond.T, np.eye(len(nudged))
        if extra in _ONE_SIDED:
            scores = np.maximum(scores, 0)
        # The noise has a floor, which guards the tests but should not widen the errors.
        variance = np.clip(self.mean_square, 1e-4, 1)
        alone, bounded = (np.linalg.inv(information + each * unit) for each in (1e-2, variance))
        effects = np.array([*map(self.swimmer.changes_to, nudged)])
        effects -= taken[:, : len(self.swimmer.free)] @ self._slopes.T
        doubt = np.array(
            [(scores @ bounded @ effects) ** 2, variance * np.sum(effects * (bounded @ effects), 0)]
        )
        names = _PARAMETERS.get(extra, (extra,))
        values = {name: nudged[0].values[name] for name in names if name in nudged[0].values}
        if extra in ("force", "torque", "radius"):
            values = {name: self.swimmer.values.get(name, 0.0) for name in names}
        start = reduce(without, _EXCLUDES.get(extra, ()), self.swimmer).freeing(**values)
        return Rival(extra, scores @ alone @ scores, np.sqrt(alone[0, 0]), start, doubt)

    def _nudges(self, extra: str, known: Known) -> list[list[Swimmer]]:
        """For each size that is tried, the swimmer with each of the parameters at that size."""
        radius, size = self.swimmer.values["radius"], self.swimmer.size
        widths = [n * known.step for n in _WINDOWS]
        changes: dict[str, Iterable[list[Values]]] = {
            "force": [[dict(zip(FORCE, pair, strict=True)) for pair in ((size, 0), (0, size))]],
            "torque": [[{"torque": size}]],
            "radius": [[{"radius": radius * (1 + (known.radius_error or _UNKNOWN_RADIUS))}]],
            "tilt": [[{"tilt": _TILT}]],
            "wall": [[{"wall": wall}] for wall in _WALLS],
            "side wall": self._side_walls(),
            "window": [[{"window": w}] for w in widths if _NARROWEST <= w / radius <= _WIDEST],
        }
        return [[self.swimmer.having(**change) for change in each] for each in changes[extra]]

    def _side_walls(self) -> Iterator[list[Values]]:
        """A side wall can only be where the vectors end."""
        swimmer = self.swimmer
        offsets = (self._points - swimmer.centre) / (swimmer.heading * swimmer.values["radius"])
        ends = np.outer(np.exp(-1j * _BEARINGS), offsets).real.max(axis=1, initial=1)
        if ends.min() < _FARTHEST_SIDE:
            for gap in (0.2, 1.2):
                yield [
                    {"side_wall": 1 / (ends.min() + gap), "wall_bearing": _BEARINGS[ends.argmin()]}
                ]

    def _weighted(self, flows: Complex) -> Array:
        return np.asarray(flows * self._weights).view(float)

    def _beyond(self, rows: Array) -> tuple[Array, Array]:
        """What the swimmer's parameters and the background leave of each row, and how much of each
        parameter it takes."""
        taken = rows @ self._inverse
        return rows - taken @ self._columns, taken


def _pseudoinverse(rows: Array) -> Array:
    gram = rows @ rows.T
    ridge = np.diag(1e-10 * np.diag(gram) + 1e-14 * gram.max() + np.finfo(float).tiny)
    return np.asarray(rows.T @ np.linalg.inv(gram + ridge))

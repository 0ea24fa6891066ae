"""What every kernel provides, and a swimmer as a kernel with values for its parameters.

A kernel gives closed-form flows at unit viscosity, around a swimmer at the origin that points along
+x. The flow is linear in the strengths; the other parameters are its shape. Lengths are in a unit
near the radius.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from partiforce.active.kernels.windows import averaged
from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array, Mask

Values = Mapping[str, float]
Flows = dict[str, Complex]  # for a unit of each strength
Disc = tuple[complex, float]  # a centre and a radius

PLACE = ("x", "y", "theta")
SWIMMING = ("stresslet", "source_dipole")
FORCE = ("force_along", "force_across")
SHAPES = {  # and the range of each
    "radius": (0.25, 4.0),
    "tilt": (0.0, 0.95),  # the squared sine of the angle from the plane
    "wall": (0.02, 1.0),  # the radius over the distance from the centre to the wall
    "side_wall": (0.02, 1.0),  # likewise
    "wall_bearing": (-np.inf, np.inf),  # the way to a side wall, from the swimmer's axis
    "window": (0.02, 8.0),
    "length": (0.6, 40.0),
    "spread": (0.3, 5.0),
}
_REPORTED = (*PLACE, *SWIMMING, "torque", "radius", "window", "length", "spread")
CORE = 0.7  # radii; a solid body's flow is kept finite within
_NUDGE, _FINE_NUDGE = 1e-5, 1e-8


def round_body(values: Values) -> list[Disc]:
    return [(0j, values["radius"])]


def forwards(values: Values) -> dict[str, float]:
    """The direction that makes the source dipole positive, and that dipole."""
    dipole = values["source_dipole"]
    return {"theta": values["theta"] + np.pi * (dipole < 0), "source_dipole": abs(dipole)}


def force_flows(even: Array, wound: Complex) -> Flows:
    """From the flow of a force F, written as F even + conj(F) wound."""
    return dict(zip(FORCE, (even + wound, 1j * (even - wound)), strict=True))


@dataclass(frozen=True, eq=False)
class Kernel:
    name: str
    dimension: int
    flows: Callable[[Complex, Values], Flows]  # at least those whose strengths have values
    extras: tuple[str, ...]  # what the data may call for; see fit/rivals.py
    strengths: tuple[str, ...] = SWIMMING
    shapes: Sequence[Values] = ({},)  # first guesses at those that are always fitted
    solids: Callable[[Values], list[Disc]] = round_body  # where there is no fluid
    measures: Callable[[Values], dict[str, float]] = forwards  # results that are no parameters

    def swimmer(self, **values: float) -> "Swimmer":
        """One of unit radius at the origin, at rest, but for those values."""
        free = {**dict.fromkeys((*PLACE, *self.strengths), 0.0), **self.shapes[0]}
        return Swimmer(self, {**free, "radius": 1.0, **values}, tuple(free))

    def units(self, radius: float, speed: float = 1.0) -> Array:
        """The units of x, y, theta, the stresslet and the source dipole, in the given ones."""
        stresslet = speed * radius ** (self.dimension - 1)
        return np.array([radius, radius, 1, stresslet, stresslet * radius])


@dataclass(frozen=True, eq=False)
class Swimmer:
    kernel: Kernel
    values: Values
    free: tuple[str, ...]  # the parameters that are fitted

    @property
    def centre(self) -> complex:
        return complex(self.values["x"], self.values["y"])

    @property
    def heading(self) -> complex:
        return complex(np.exp(1j * self.values["theta"]))

    @property
    def strengths(self) -> list[str]:
        return [name for name in self.free if name not in PLACE and name not in SHAPES]

    @property
    def size(self) -> float:
        return float(np.linalg.norm([self.values[name] for name in self.strengths]))

    @property
    def solids(self) -> list[Disc]:
        return self.kernel.solids(self.values)

    @property
    def extent(self) -> float:
        """How far from the centre it acts on the fluid."""
        ends = (abs(at) + radius for at, radius in self.solids)
        return max(self.values["radius"], self.values.get("length", 0) / 2, *ends)

    @property
    def measures(self) -> dict[str, float]:
        """What is reported of it. The force is that on the fluid, in the field's axes."""
        found = {name: self.values[name] for name in _REPORTED if name in self.values}
        if FORCE[0] in self.values:
            force = complex(*(self.values[name] for name in FORCE)) * self.heading
            found |= {"force_x": force.real, "force_y": force.imag}
        return found | self.kernel.measures(self.values)

    def changes_to(self, other: "Swimmer") -> Array:
        """In each of this one's measures."""
        own, others = self.measures, other.measures
        changes = {name: others.get(name, value) - value for name, value in own.items()}
        changes["theta"] = np.angle(np.exp(1j * changes["theta"]))
        return np.array(list(changes.values()))

    def slopes(self) -> Array:
        """Of its measures by its free parameters, indexed [measure, parameter]."""
        nudged = map(self.moved, _FINE_NUDGE * np.eye(len(self.free)))
        return np.transpose([*map(self.changes_to, nudged)]) / _FINE_NUDGE

    def having(self, **values: float) -> Self:
        return replace(self, values={**self.values, **values})

    def freeing(self, **values: float) -> Self:
        return replace(self.having(**values), free=tuple(dict.fromkeys((*self.free, *values))))

    def at(self, centre: complex) -> Self:
        return self.having(x=centre.real, y=centre.imag)

    def moved(self, step: Iterable[float]) -> Self:
        """With the step added to the free parameters, as far as their ranges allow.

        A force does not turn with theta, or the two could not be told apart where swimming is weak.
        """
        values = {}
        for name, change in zip(self.free, step, strict=True):
            low, high = SHAPES.get(name, (-np.inf, np.inf))
            values[name] = min(max(self.values[name] + change, low), high)
        if FORCE[0] in values and "theta" in values:
            force = complex(*(values[name] for name in FORCE))
            force *= np.exp(1j * (self.values["theta"] - values["theta"]))
            values |= dict(zip(FORCE, (force.real, force.imag), strict=True))
        return self.having(**values)

    def covers(self, points: Complex) -> Mask:
        covered = np.zeros(points.shape, dtype=bool)
        for at, radius in self.solids:
            covered |= np.abs(points - (self.centre + at * self.heading)) < radius
        return covered

    def flow(self, points: Complex) -> Complex:
        return self.heading * self._summed((points - self.centre) * self.heading.conjugate())

    def turned_flows(self, offsets: Complex, angles: Array) -> Complex:
        """Each strength's unit flow, indexed [angle, strength, offset], without a window's mean."""
        headings = np.exp(1j * angles)[:, None]
        flows = self.kernel.flows(offsets * headings.conj(), self.values)
        return np.stack([headings * flows[name] for name in self.strengths], axis=1)

    def jacobian(self, points: Complex) -> Complex:
        """The flow's derivative by each free parameter, a row for each."""
        p = self.heading
        z = (points - self.centre) * p.conjugate()
        rows = self._unit_flows(z)
        here = self._summed(z, rows)
        if "x" in self.free:
            along, across = ((self._summed(z + _NUDGE * d) - here) * (1 / _NUDGE) for d in (1, 1j))
            rows["x"] = p.imag * across - p.real * along
            rows["y"] = -p.imag * along - p.real * across
            rows["theta"] = z.imag * along - z.real * across + 1j * here
            if FORCE[0] in self.free:
                ahead, aside = (self.values[name] for name in FORCE)
                rows["theta"] += aside * rows[FORCE[0]] - ahead * rows[FORCE[1]]
        for name in SHAPES.keys() & self.free:
            there = self.having(**{name: self.values[name] + _NUDGE})._summed(z)
            rows[name] = (there - here) * (1 / _NUDGE)
        jacobian = np.empty((len(self.free), len(points)), dtype=complex)
        for row, name in zip(jacobian, self.free, strict=True):
            np.multiply(rows[name], p, out=row)
        return jacobian

    def _unit_flows(self, z: Complex) -> Flows:
        if width := self.values.get("window"):
            body = max((r for at, r in self.solids if not at), default=0.0)
            side = width * self.heading.conjugate()
            return averaged(lambda at: self.kernel.flows(at, self.values), z, side, body)
        return self.kernel.flows(z, self.values)

    def _summed(self, z: Complex, flows: Flows | None = None) -> Complex:
        flows = flows or self._unit_flows(z)
        first, *others = (name for name in flows if name in self.values)
        total = self.values[first] * flows[first]
        for name in others:
            total += self.values[name] * flows[name]
        return total


def superposed(swimmers: Iterable[Swimmer], points: Complex) -> Complex:
    return sum((each.flow(points) for each in swimmers), np.zeros(points.shape, dtype=complex))

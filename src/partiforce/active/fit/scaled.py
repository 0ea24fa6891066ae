"""A field about its middle, in radii and in its highest speed, so that no threshold depends on
the user's units; and a thinned sample of it."""

from functools import cached_property

import numpy as np

from partiforce.active.fit.least_squares import Problem, Solution
from partiforce.active.fit.noise import last_digit, wild_vectors
from partiforce.active.fit.patches import FEWEST_VECTORS
from partiforce.active.fit.tiles import Background
from partiforce.active.vectors import Complex, VectorField

_SEARCH_CELLS, _SEARCH_VECTORS = 2.5, 4000  # thinning leaves this many to a radius, and in all
# Shares of the peak speed: what is smaller counts as noise, even in exact data.
SEARCH_NOISE, FINAL_NOISE, FAINTEST = 0.02, 0.002, 0.001


class Scaled:
    def __init__(self, field: VectorField, radius: float, degree: int | None = None) -> None:
        """`degree` is that of the background; by default it grows with the size of the field."""
        self.origin, self.length = complex(field.x.mean(), field.y.mean()), radius
        in_radii = field.in_units(self.origin, radius)
        self.span = np.array([in_radii.x[-1], in_radii.y[-1]])
        degree = int(np.clip(self.span.max() / 6, 2, 6)) if degree is None else degree
        self.background = Background(degree, self.span)
        self.nodes, velocity = _thinned(in_radii)
        known = velocity[np.isfinite(velocity)]
        self.is_empty = len(known) < FEWEST_VECTORS + 2 * len(self.background.none)
        self.speed = 1.0 if self.is_empty else np.abs(known - known.mean()).max() or 1.0
        self.field = in_radii.in_units(0j, 1.0, self.speed)
        self.sample = self.field.part(self.nodes, velocity / self.speed)

    @cached_property
    def whole(self) -> Problem:
        field = self.field
        return Problem(field.points, field.velocity, self.background, field.scatter)

    @cached_property
    def thin(self) -> Problem:
        return Problem(self.sample.points, self.sample.velocity, self.background)

    @cached_property
    def bare(self) -> Solution:
        """The sample's fit by the background alone."""
        return self.thin.solve([], self.background.none, 1.0, 1.0)

    @cached_property
    def foreground(self) -> Complex:
        """Every node's vector, less that background."""
        return self.whole.on_grid(self.whole.residual([], self.bare.background))

    @cached_property
    def peak(self) -> float:
        """The highest speed against the background, which may be far quicker than any swimmer."""
        return max(float(np.abs(self.bare.left).max()), 1e-6)

    @cached_property
    def rounding(self) -> float:
        return last_digit(self.sample.velocity)

    @property
    def least_noise(self) -> float:
        """A slow flow that was rounded to zero leaves a residual that no noise accounts for."""
        return max(FAINTEST * self.peak, self.rounding / 2)

    def holds(self, place: complex) -> bool:
        return bool((np.abs([place.real, place.imag]) <= self.span * (1 + 1e-9)).all())

    def polished(self, solution: Solution) -> Solution:
        """The fit to every vector."""
        least = FINAL_NOISE * self.peak
        return self.whole.solve(solution.swimmers, solution.background, least, 0.4)

    def sampled(self, values: Complex) -> Complex:
        return np.where(np.isfinite(self.sample.velocity), values[self.nodes], np.nan)


def _thinned(field: VectorField) -> tuple[tuple[slice, slice], Complex]:
    """Enough of the nodes to find swimmers by, and their vectors without the wild ones."""
    known = np.isfinite(field.velocity)
    most = np.sqrt(field.velocity.size / _SEARCH_VECTORS)
    down, across = np.maximum(np.minimum(1 / (_SEARCH_CELLS * field.steps), most), 1).astype(int)
    is_narrow = min(known.shape) < 8 * max(down, across)
    if is_narrow or known[::down, ::across].mean() < known.mean() / 2:
        down = across = 1
    nodes = np.s_[::down, ::across]
    wild = wild_vectors(field.velocity, nodes, field.steps.max() <= 1 / _SEARCH_CELLS)
    velocity = np.where(wild, np.nan, field.velocity[nodes])
    # Wild neighbours hide one another; those that are left now stand alone.
    velocity[wild_vectors(velocity, np.s_[:, :], is_resolved=False)] = np.nan
    return nodes, velocity

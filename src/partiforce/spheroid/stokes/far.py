"""A spheroid far from the wall: Oberbeck's and Jeffery's loads, and the wall's first reflection."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from partiforce.closures.form import Value, Vector
from partiforce.spheroid.stokes.algebra import Matrix, applied, block_diagonal, minus, plus, scaled
from partiforce.spheroid.stokes.shape import Shape

_HALVINGS = 7  # gives ten digits for aspect ratios from 1e-6 to 1e6
_SOFTENING = 1.6


@dataclass(frozen=True)
class Far:
    """In the body's frame, about its centre. It is positive definite at every height."""

    shape: Shape
    translation: Matrix
    rotation: Matrix
    drag: Value  # without the wall, averaged over all directions
    greatest_drag: Value
    tumbling: Value  # the torque for a unit rotation across the axis

    @classmethod
    def of(cls, shape: Shape, height: Value) -> Self:
        ratio, radius, squared = shape.aspect_ratio, shape.across, shape.aspect_ratio**2
        axial = _axial_integral(ratio)
        equatorial = 1 / ratio - axial / 2
        axial = squared * axial
        unit = 1 / (16 * np.pi * radius)
        along, across = 2 * unit * (axial + equatorial), unit * (axial + 3 * equatorial)
        drag = (1 / along + 2 / across) / 3
        # Lorentz's 9a/16h along the wall and twice that towards it, kept below the mobilities.
        nearest = _SOFTENING * 3 / (16 * np.pi) * drag
        wall = 3 / (32 * np.pi) / (height + nearest * nearest / (height + nearest))
        xx, xy, yy = _about_axis(shape, along, across)
        xx, yy = xx - wall, yy - 2 * wall
        inverse = 1 / (xx * yy - xy * xy)
        translation = _mirrored(yy * inverse, -xy * inverse, xx * inverse, 1 / (across - wall))

        unit = 16 * np.pi / 3 * radius * radius * radius
        tumbling = unit * (1 + squared) / (axial + equatorial)
        rotation = _mirrored(*_about_axis(shape, unit / equatorial, tumbling), tumbling)
        return cls(shape, translation, rotation, drag, 1 / np.minimum(along, across), tumbling)

    @property
    def matrix(self) -> Matrix:
        return block_diagonal(self.translation, self.rotation)

    def loads(self, velocity: Vector, gradient: Matrix) -> list[Value]:
        """Force and torque on a fixed body, from the fluid's velocity and ∂uᵢ/∂xⱼ at its centre."""
        strain = [scaled(0.5, plus(gradient[i], [row[i] for row in gradient])) for i in range(3)]
        torque = plus(applied(self.rotation, spin_of(gradient)), self.strain_torque(strain))
        return [*applied(self.translation, velocity), *torque]

    def strain_torque(self, strain: Matrix) -> list[Value]:
        cos, sin, squared = self.shape.cos, self.shape.sin, self.shape.aspect_ratio**2
        crossed = (0, 0, sin), (0, 0, -cos), (-sin, cos, 0)
        turning = applied(crossed, applied(strain, (cos, sin, 0)))
        return scaled(self.tumbling * (squared - 1) / (squared + 1), turning)


def spin_of(gradient: Matrix) -> list[Value]:
    """Half the vorticity."""
    (_, xy, xz), (yx, _, yz), (zx, zy, _) = gradient
    return scaled(0.5, minus((zy, xz, yx), (yz, zx, xy)))


def _axial_integral(ratio: Value) -> Value:
    """∫ (1 + t)^−1 (ratio² + t)^−3/2 dt over t > 0, by Carlson's duplication.

    Its closed forms differ for rods and discs, and both cancel near a sphere.
    """
    long, short, found = ratio, 1.0, 0.0
    for step in range(_HALVINGS):
        mean = 0.5 * (long + short)
        found = found + 0.5 / 4**step / (long * mean * mean)
        long, short = mean, np.sqrt(mean * short)
    middle = 0.6 * long * long + 0.4 * short * short
    return found + 2 / 3 / 4**_HALVINGS / (middle * np.sqrt(middle))


def _about_axis(shape: Shape, along: Value, across: Value) -> tuple[Value, Value, Value]:
    """The xx, xy and yy entries of a tensor with these principal values."""
    x, y = scaled(along - across, (shape.cos, shape.sin))
    return across + x * shape.cos, x * shape.sin, across + y * shape.sin


def _mirrored(xx: Value, xy: Value, yy: Value, zz: Value) -> Matrix:
    return (xx, xy, 0), (xy, yy, 0), (0, 0, zz)

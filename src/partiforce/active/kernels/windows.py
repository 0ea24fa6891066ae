"""What PIV makes of a flow: its mean over the fluid in a square interrogation window."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.legendre import leggauss

from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array

_NEAR = 1.5  # widths from the body; farther off, four points to a window will do
_FINE = 6  # points along a near window's side


def _square_rule(count: int) -> tuple[Complex, Array]:
    nodes, weights = leggauss(count)
    return np.add.outer(0.5j * nodes, 0.5 * nodes).ravel(), np.outer(weights, weights).ravel()


_RULES = _square_rule(_FINE), _square_rule(2)


def averaged(
    flows: Callable[[Complex], dict[str, Complex]], z: Complex, side: complex, body: float
) -> dict[str, Complex]:
    """`side` runs along a window's edge. There are no tracers within `body` of the origin."""
    means: dict[str, Complex] = {}
    is_near = np.abs(z) < body + _NEAR * abs(side)
    for chosen, (nodes, weights) in zip((is_near, ~is_near), _RULES, strict=True):
        points = z[chosen][:, None] + side * nodes
        # The body's edge is blurred over one node, so that the mean moves smoothly with it.
        shares = weights * np.clip((np.abs(points) - body) * _FINE / abs(side) + 0.5, 1e-9, 1)
        shares /= shares.sum(axis=1, keepdims=True)
        for name, flow in flows(points).items():
            means.setdefault(name, np.empty_like(z))[chosen] = np.einsum("ij,ij->i", flow, shares)
    return means

"""What PIV makes of a flow: its mean over the fluid in a square interrogation window."""

from collections.abc import Callable

import numpy as np

from partiforce.active.vectors import Complex

_NEAR = 1.5  # widths from the body; farther off, four points to a window will do
_FINE = 8  # points along a near window's side
_SIDES = (np.arange(_FINE) + 0.5) / _FINE - 0.5, np.array([-1, 1]) / np.sqrt(12)  # and Gauss's
_NODES = [np.add.outer(1j * side, side).ravel() for side in _SIDES]


def averaged(
    flows: Callable[[Complex], dict[str, Complex]], z: Complex, side: complex, body: float
) -> dict[str, Complex]:
    """`side` runs along a window's edge. There are no tracers within `body` of the origin."""
    means: dict[str, Complex] = {}
    is_near = np.abs(z) < body + _NEAR * abs(side)
    for chosen, nodes in zip((is_near, ~is_near), _NODES, strict=True):
        points = z[chosen][:, None] + side * nodes
        # The body's edge is blurred over one node, so that the mean moves smoothly with it.
        shares = np.clip((np.abs(points) - body) * _FINE / abs(side) + 0.5, 1e-9, 1)
        shares /= shares.sum(axis=1, keepdims=True)
        for name, flow in flows(points).items():
            means.setdefault(name, np.empty_like(z))[chosen] = np.einsum("ij,ij->i", flow, shares)
    return means

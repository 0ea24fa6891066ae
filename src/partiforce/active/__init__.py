"""Active swimmers, inferred from the flow around them."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from partiforce.numerics.arrays import Array, Mask

__all__ = ["Swimmers", "infer"]


@dataclass(frozen=True)
class Swimmers:
    """The result columns of `partiforce infer`, with an entry for each swimmer, in order of x."""

    x: Array
    y: Array
    theta: Array
    stresslet: Array
    source_dipole: Array
    x_se: Array
    y_se: Array
    theta_se: Array
    stresslet_se: Array
    source_dipole_se: Array
    ambiguous: Mask
    misfit: Array
    b1: Array | None = None  # these two with flow="3d"
    b2: Array | None = None
    force_x: Array | None = None  # these four with force=True
    force_y: Array | None = None
    force_x_se: Array | None = None
    force_y_se: Array | None = None

    def __len__(self) -> int:
        return len(self.x)


def infer(
    x: ArrayLike,
    y: ArrayLike,
    u: ArrayLike,
    v: ArrayLike,
    radius: float,
    *,
    viscosity: float | None = None,
    flow: str = "2d",
    method: str = "fit",
    force: bool = False,
    background: int | None = None,
) -> Swimmers:
    """The swimmers in one field; none if the model does not explain it. Theta is in degrees.

    The vectors lie on a regular grid, in any order and in any consistent units; NaN or a mask
    marks a missing one. The arrays broadcast, and beside u and v indexed [y, x], x and y may be
    the grid's axes. The options are those of `partiforce infer`.
    """
    from partiforce.active.inference import InferOptions, find_swimmers, swimmer_table
    from partiforce.active.vectors import gridded

    options = InferOptions(radius, viscosity, flow, method, force, background)
    table = swimmer_table(find_swimmers(gridded(x, y, u, v), options), options)
    return Swimmers(**{name: table[name].to_numpy() for name in table.columns})

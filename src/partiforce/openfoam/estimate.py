"""A row's error, from its values on three meshes."""

from dataclasses import dataclass

from partiforce.numerics.arrays import Array

COARSENING = 1.5  # from each mesh to the next


@dataclass(frozen=True)
class ErrorWeights:
    """OpenFOAM's schemes are of second order, but of first at walls and where they are limited.

    The two errors can have opposite signs, and two meshes then agree by luck. The third shows it:
    its change is not what the second order alone would give.
    """

    change: float  # the second order alone leaves 0.8 of the change to the second mesh
    departure: float  # of the third mesh from that order
    unseen: float = 0.0  # of the value: what every mesh shares, and so no change shows

    def error(self, fine: Array, middle: Array, coarse: Array) -> Array:
        change = middle - fine
        departure = coarse - middle - COARSENING**2 * change
        error: Array = self.change * abs(change) + self.departure * abs(departure)
        return error + self.unseen * abs(fine)

"""The noise of measured vectors: the wild ones, its size, and how far neighbours share it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import binary_dilation, median_filter

from partiforce.active.vectors import Complex
from partiforce.numerics.arrays import Array, Mask

Nodes = tuple[slice, slice] | Mask

RAYLEIGH_MEDIAN = np.sqrt(
    2 * np.log(2)
)  # of a vector's length, where each component has unit noise
_WILD = 4.5  # median deviations
_MIN_CHAOS = 0.2  # of the highest speed
_MIN_CORRELATION, _MAX_LAG = 0.1, 8


def wild_vectors(velocity: Complex, nodes: Nodes, is_resolved: bool) -> Mask:
    """Which of those nodes fail a normalised median test, as Westerweel & Scarano's (2005).

    That test passes whole patches of junk, as PIV gives within a body. Where the flow is resolved,
    and so smooth, such a patch shows by its roughness.
    """
    distances, medians = deviations(velocity, nodes)
    own = distances[..., 4]
    wild = own > _WILD * _median(distances)[..., 0]
    if is_resolved and np.isfinite(own).any():
        speed = np.nanmax(np.abs(medians - np.nanmean(medians)))
        limit = _WILD * np.nanmedian(own) + _MIN_CHAOS * speed
        wild |= binary_dilation(median_filter(np.nan_to_num(own), 3) > limit)
    return np.asarray(wild)


def stand_alone(values: Complex, suspects: Mask) -> Mask:
    """Which of the suspects are wild."""
    wild = np.zeros(values.shape, dtype=bool)
    for _ in range(2):  # wild neighbours hide one another
        if (left := suspects & ~wild).any():
            wild[left] = wild_vectors(np.where(wild, np.nan, values), left, is_resolved=False)
        if not wild.any():
            break
    return wild


def deviations(velocity: Complex, nodes: Nodes = np.s_[:, :]) -> tuple[Array, Complex]:
    """For each node, how far the nine vectors around it are from their median; and that median."""
    windows = sliding_window_view(np.pad(velocity, 1, constant_values=np.nan), (3, 3))[nodes]
    block = windows.reshape(*windows.shape[:-2], 9)
    block = np.where(np.isfinite(block), block, complex(np.nan, np.nan))
    medians = _median(block.real) + 1j * _median(block.imag)
    return np.abs(block - medians), medians


def white_noise(values: Complex, lag: int = 1) -> float:
    """The standard deviation of each component, from second differences over that many nodes."""
    both = (each[2 * lag :] - 2 * each[lag:-lag] + each[: -2 * lag] for each in (values, values.T))
    bends = np.abs(np.concatenate([each.ravel() for each in both]))
    bends = bends[np.isfinite(bends)]
    return float(np.median(bends) / np.sqrt(12 * np.log(2))) if len(bends) else 0.0


def noise_level(residual: Complex) -> tuple[float, float]:
    """The standard deviation of each component, and its `sharing`, despite wild vectors."""
    sizes = np.abs(residual)
    known = sizes[np.isfinite(sizes)]
    level = float(np.median(known) / RAYLEIGH_MEDIAN) if len(known) else 0.0
    return level, sharing(residual * (1 / (1 + (sizes / (3 * level or 1)) ** 2)))


def last_digit(velocity: Complex) -> float:
    """The least difference between two components, which is the step that they were rounded to."""
    gaps = np.diff(np.unique(velocity[np.isfinite(velocity)].view(float)))
    return float(gaps.min()) if len(gaps) else 0.0


def sharing(values: Complex) -> float:
    """How many vectors carry one independent value: over 1 where PIV's windows overlap."""
    return _shared(values) * _shared(values.T)


def _shared(values: Complex) -> float:
    """How many successive rows carry one independent value."""
    known, total = np.isfinite(values), 1.0
    values = np.where(known, values, 0)
    variance = np.vdot(values, values).real / max(known.sum(), 1)
    for lag in range(1, min(_MAX_LAG, len(values))):
        pairs = np.sum(known[lag:] & known[:-lag])
        product = np.vdot(values[lag:], values[:-lag]).real
        if product <= _MIN_CORRELATION * variance * pairs:
            break
        total += 2 * product / (variance * pairs)
    return total


def _median(values: Array) -> Array:
    """Along the last axis, without NaN: several times quicker than np.nanmedian on short rows."""
    count = np.isfinite(values).sum(axis=-1, keepdims=True)
    middles = np.concatenate([(count - 1) // 2, count // 2], axis=-1)
    return np.asarray(np.take_along_axis(np.sort(values), middles, -1).mean(-1, keepdims=True))

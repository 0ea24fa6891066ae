"""Where a residual flow looks like that of one more swimmer. Lengths are in radii."""

import numpy as np
from scipy.fft import fft2, ifft2, next_fast_len
from scipy.ndimage import maximum_filter

from partiforce.active.fit.patches import FEWEST_VECTORS, Patch, reach
from partiforce.active.kernels import Kernel, turned
from partiforce.active.vectors import Complex, VectorField, filled
from partiforce.numerics.arrays import Array, Indices

SIGNIFICANT = 50.0  # in χ²; noise alone reaches about 35 somewhere in a million vectors
_MIN_SHARE = 0.3  # of the structure in its patch, that a candidate must account for
_WEAKER = 0.1  # those with less of the best one's score wait until it is subtracted
_MAX_PEAKS, _MAX_CANDIDATES = 400, 64


def peaks(values: Array, threshold: float) -> Indices:
    """The row and column of each local maximum above the threshold, highest first."""
    is_peak = (values == maximum_filter(values, 3)) & (values > threshold)
    return np.argwhere(is_peak)[np.argsort(-values[is_peak])]


def candidates(field: VectorField, residual: Complex, kernel: Kernel, noise: float) -> list[Array]:
    """First guesses at swimmers, far enough apart that none is the echo of another."""
    scores, apart = _scores(field, residual, kernel), 4 / 3 * reach(field)
    shift = field.steps.max() / 3 if field.steps.max() >= 0.5 else 0  # a coarse grid's nodes miss
    found: list[Array] = []
    least = SIGNIFICANT * noise**2
    for row, column in peaks(scores, least / 2)[:_MAX_PEAKS]:
        node = complex(field.x[column], field.y[row])
        if scores[row, column] < least / 2 or len(found) == _MAX_CANDIDATES:
            break
        if any(abs(node - complex(*other[:2])) < apart for other in found):
            continue
        swimmer, gain, share = best_near(field, residual, kernel, node, noise, shift)
        if gain > least and (share > _MIN_SHARE or not found):
            found.append(swimmer)
            least = max(least, _WEAKER * gain)
    return found


def best_near(
    field: VectorField, values: Complex, kernel: Kernel, node: complex, noise: float, shift: float
) -> tuple[Array, float, float]:
    """The best swimmer at the node or `shift` from it, the sum of squares that it accounts for,
    and its share of the patch's."""
    shifts = (-shift, 0, shift) if shift else (0,)
    best = np.empty(0), 0.0, 0.0
    for centre in (node + complex(dx, dy) for dy in shifts for dx in shifts):
        patch = Patch(field, values, centre, kernel.body)
        if len(patch.values) >= FEWEST_VECTORS:
            rest, gain = patch.best_swimmer(kernel)
            total = np.sum(np.abs(patch.values) ** 2) - 2 * len(patch.values) * noise**2
            share = gain / max(total, gain / 2, np.finfo(float).tiny)
            if share > best[2]:
                best = np.array([centre.real, centre.imag, *rest]), gain, share
    return best


def _scores(field: VectorField, residual: Complex, kernel: Kernel) -> Array:
    """For each node, the sum of squares that swimmers' flows centred there could account for."""
    halves = np.minimum(reach(field) // field.steps, residual.shape).astype(int)
    y, x = (step * np.arange(-n, n + 1) for step, n in zip(field.steps, halves, strict=True))
    stencil = VectorField(x, y, np.zeros((len(y), len(x)), dtype=complex))
    patch = Patch(stencil, stencil.velocity, 0j, kernel.body)
    flows = [turned(mode, theta) for mode in kernel.modes(patch.offsets) for theta in (0, 1, 2)]
    _, sizes, shapes = np.linalg.svd(patch.detrended(np.array(flows)).view(float), False)

    padded = np.pad(filled(residual), [(n, n) for n in halves], mode="reflect", reflect_type="odd")
    size = [next_fast_len(n) for n in padded.shape]
    spectrum, scores = fft2(padded, size), np.zeros(size)
    for shape in shapes[sizes > 1e-6 * sizes.max(initial=0)]:
        stencil.velocity[patch.box][patch.used] = shape.view(complex)
        scores += ifft2(spectrum * fft2(stencil.velocity, size).conj()).real ** 2
    return scores[: len(field.y), : len(field.x)]

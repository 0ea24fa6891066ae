"""Where a residual flow looks like that of one more swimmer. Lengths are in radii."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.fft import fft2, ifft2, next_fast_len
from scipy.ndimage import maximum_filter

from partiforce.active.fit.noise import noise_level, white_noise
from partiforce.active.fit.patches import FEWEST_VECTORS, Patch, reach
from partiforce.active.fit.scaled import Scaled
from partiforce.active.kernels.swimmer import Swimmer
from partiforce.active.vectors import Complex, VectorField, filled
from partiforce.numerics.arrays import Array, Indices

SIGNIFICANT = 50.0  # in χ²; noise alone reaches about 35 somewhere in a million vectors
_MIN_SHARE = 0.3  # of the structure in its patch, that a candidate must account for
_WEAKER = 0.1  # those with less of the best one's score wait until it is subtracted
_MAX_PEAKS = 400
MANY_MISSES, FEW_MISSES = 40, 12
_LAG = 3
_MOST_SHARED = 4.0  # times the white noise, as windows that overlap by half give; more is flow


class Candidate(NamedTuple):
    swimmer: Swimmer
    gain: float  # the sum of squares that it accounts for
    share: float  # of its patch's


def peaks(values: Array, threshold: float) -> Indices:
    """The row and column of each local maximum above the threshold, highest first."""
    is_peak = (values == maximum_filter(values, 3)) & (values > threshold)
    return np.argwhere(is_peak)[np.argsort(-values[is_peak])]


def candidates(
    field: VectorField, residual: Complex, model: Swimmer, noise: float, misses: int = MANY_MISSES
) -> Iterator[Candidate]:
    """First guesses at swimmers like the model, far enough apart that none is another's echo.

    It gives up after `misses` places that are not like one.
    """
    scores, apart = _scores(field, residual, model), 4 / 3 * reach(field)
    shift = field.steps.max() / 3 if field.steps.max() >= 0.5 else 0  # a coarse grid's nodes miss
    found: list[complex] = []
    least = SIGNIFICANT * noise**2
    for row, column in peaks(scores, least / 2)[:_MAX_PEAKS]:
        node = complex(field.x[column], field.y[row])
        if scores[row, column] < least / 2:
            break
        if any(abs(node - other) < apart for other in found):
            continue
        best = best_near(field, residual, model.at(node), noise, shift)
        if best.gain > least and (best.share > _MIN_SHARE or not found):
            yield best
            found.append(best.swimmer.centre)
            least = max(least, _WEAKER * best.gain)
        elif not (misses := misses - 1):
            break


def leftovers(
    scaled: Scaled, residual: Complex, model: Swimmer, bodies: Sequence[complex]
) -> Iterator[complex]:
    """Of the masked bodies and the candidates in the sample's residual, those whose flow stands out
    even if the noise is shared between vectors, or is greater there than elsewhere."""
    field, floor = scaled.sample, scaled.least_noise
    white, (level, shared) = max(white_noise(residual), floor), noise_level(residual)
    # A swimmer's flow looks like shared noise in the level, but hardly in the differences.
    most = white * np.clip((white_noise(residual, _LAG) / white) ** 2, 1, _MOST_SHARED)
    noise = float(np.clip(level * np.sqrt(shared), white, most))
    at_bodies = (best_near(field, residual, model.at(place), noise, 0) for place in bodies)
    for found in chain(at_bodies, candidates(field, residual, model, noise, FEW_MISSES)):
        local = white_noise(residual[field.box(found.swimmer.centre, 2 * reach(field))])
        if found.gain > SIGNIFICANT * (noise * max(local / white, 1)) ** 2:
            yield found.swimmer.centre


def best_near(
    field: VectorField, values: Complex, model: Swimmer, noise: float, shift: float
) -> Candidate:
    """The best swimmer at the model's centre, or `shift` from it."""
    shifts = (-shift, 0, shift) if shift else (0,)
    best = Candidate(model, 0.0, 0.0)
    for centre in (model.centre + complex(dx, dy) for dy in shifts for dx in shifts):
        patch = Patch(field, values, model.at(centre))
        if len(patch.values) >= FEWEST_VECTORS:
            swimmer, gain = patch.best_swimmer()
            total = np.sum(np.abs(patch.values) ** 2) - 2 * len(patch.values) * noise**2
            share = gain / max(total, gain / 2, np.finfo(float).tiny)
            if share > best.share:
                best = Candidate(swimmer, gain, share)
    return best


def _scores(field: VectorField, residual: Complex, model: Swimmer) -> Array:
    """For each node, the sum of squares that swimmers' flows centred there could account for."""
    halves = np.minimum(reach(field) // field.steps, residual.shape).astype(int)
    y, x = (step * np.arange(-n, n + 1) for step, n in zip(field.steps, halves, strict=True))
    stencil = VectorField(x, y, np.zeros((len(y), len(x)), dtype=complex))
    patch = Patch(stencil, stencil.velocity, model.at(0j))
    flows = np.concatenate(model.turned_flows(patch.offsets, np.arange(3.0)))
    _, sizes, shapes = np.linalg.svd(patch.detrended(flows).view(float), False)

    padded = np.pad(filled(residual), [(n, n) for n in halves], mode="reflect", reflect_type="odd")
    size = [next_fast_len(n) for n in padded.shape]
    spectrum, scores = fft2(padded, size), np.zeros(size)
    for shape in shapes[sizes > 1e-6 * sizes.max(initial=0)]:
        stencil.velocity[patch.box][patch.used] = shape.view(complex)
        scores += ifft2(spectrum * fft2(stencil.velocity, size).conj()).real ** 2
    return scores[: len(field.y), : len(field.x)]

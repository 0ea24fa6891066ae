"""The single-layer equation of a spheroid near a wall, by Galerkin's method in Fourier space.

The unknown is the force per unit area of the sphere that `Shape` maps to the body, in spherical
harmonics about the nearest point. Two facts leave no singular integral to take:

- Without the wall, an ellipsoid's operator does not couple harmonics of different degrees.
- The wall's part (Blake 1971) is a sum of squares, three for each wave vector along the wall.

In a thin gap the two nearly cancel, so every quadrature here converges exponentially.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, special

from partiforce.numerics.arrays import Array
from partiforce.spheroid.stokes.shape import Shape

# From points about the nearest one, to velocities: (flow, component, point). At most cubic.
Flows = Callable[[Array, Array, Array], Array]
# For flows even and odd in z, whether each component goes as a sine of the azimuth.
_IS_SINE = ((0, 0, 1), (1, 1, 0))
_FLOW_DEGREE = 3
_ROWS_AT_A_TIME = 256


@dataclass(frozen=True)
class Resolution:
    degree: int  # every harmonic up to this is an unknown, if its order is at most `order`
    order: int
    tails: int  # smooth sums of higher degrees, for each order up to `tail_order`
    tail_order: int
    top_degree: int  # where the tails end
    decay: float  # the quadratures' errors are about exp(−decay)


def contact_angle(shape: Shape, gap: float) -> float:
    """The thin gap's angular radius on the unit sphere. Degree l fades as exp(−l × this)."""
    return float(np.arccosh(1 + gap / shape.reach))


def resistances(
    shape: Shape, gap: float, flows: tuple[Flows, Flows], fine: Resolution
) -> list[Array]:
    """For the even and the odd flows: the work of each one's surface force in each other one."""
    basis = _basis(fine, contact_angle(shape, gap))
    operators = _unbounded(shape, basis, fine)
    for rows in _wall_rows(shape, gap, basis, fine):
        for operator, own in zip(operators, rows, strict=True):
            operator -= own.T @ own
    results = []
    for parity, (operator, own_flows) in enumerate(zip(operators, flows, strict=True)):
        if parity == 0:
            # A uniform pressure moves no fluid and does no work; this picks one of its values.
            pressure = _project(shape, basis, parity, lambda *at: _normals(shape, *at))[:, 0]
            operator += operator[0, 0] * np.outer(pressure, pressure) / (pressure @ pressure)
        factor = linalg.cholesky(operator, lower=True, check_finite=False)
        half = linalg.solve_triangular(
            factor, _project(shape, basis, parity, own_flows), lower=True
        )
        results.append(half.T @ half)
    return results


def _basis(fine: Resolution, angle: float) -> list[Array]:
    """For each order, orthonormal columns of coefficients by degree."""
    degrees = np.arange(fine.top_degree + 1)
    basis = []
    beyond = degrees[fine.degree + 1 :] - fine.degree
    tails = np.zeros((len(degrees), min(fine.tails, len(beyond))))
    if tails.size:
        # Polynomials in the logarithm of the degree, times the rate at which the force fades.
        place = np.log(beyond + fine.degree)
        place = np.interp(place, place[[0, -1]], [-1, 1])
        smooth = np.polynomial.chebyshev.chebvander(place, tails.shape[1] - 1)
        tails[fine.degree + 1 :] = linalg.qr(
            smooth * np.exp(-angle * beyond)[:, None], mode="economic"
        )[0]
    for order in range(fine.order + 1):
        single = np.eye(len(degrees), fine.degree + 1)[:, order:]
        basis.append(np.hstack([single, tails]) if order <= fine.tail_order else single)
    return basis


@cache
def _gauss(count: int) -> tuple[Array, Array]:
    """Gauss's nodes, falling, and weights. SciPy's weights lose five digits near the ends."""
    angles = np.arccos(special.roots_legendre(count)[0][::-1][: (count + 1) // 2])
    # Newton's method on the Legendre polynomial's cosine series.
    steps = np.arange(count + 1)
    halves = np.cumprod(np.r_[1, 1 - 0.5 / steps[1:]])
    series, waves = halves * halves[::-1], count - 2 * steps
    for _ in range(2):
        slopes = np.sin(np.outer(angles, waves)) @ (series * waves)
        angles += np.cos(np.outer(angles, waves)) @ series / slopes
    nodes, weights, mirrored = np.cos(angles), 2 / slopes**2, slice(count // 2 - 1, None, -1)
    return np.r_[nodes, -nodes[mirrored]], np.r_[weights, weights[mirrored]]


def _legendre(degree: int, order: int, t: Array) -> Array:
    """(order, degree, point), scaled so that each times `_azimuthal` has unit norm."""
    # SciPy's own overflow beyond degree 645.
    table, ring = np.zeros((order + 1, degree + 2, len(t))), np.sqrt((1 - t) * (1 + t))
    table[0, 0] = 1 / np.sqrt(4 * np.pi)
    for n in range(1, degree + 1):
        m = np.arange(min(n, order + 1))[:, None]
        rising, falling = (np.sqrt((k * k - m * m) / (4 * k * k - 1)) for k in (n, n - 1))
        table[: len(m), n] = (
            t * table[: len(m), n - 1] - falling * table[: len(m), n - 2]
        ) / rising
        if n <= order:
            table[n, n] = np.sqrt(1 + 0.5 / n) * ring * table[n - 1, n - 1]
    return table[:, :-1]


def _azimuthal(order: int, angles: ArrayLike) -> Array:
    """(cosine or sine, order, point)."""
    phases = np.arange(order + 1)[:, None] * np.asarray(angles)
    waves = np.sqrt(2) * np.array([np.cos(phases), np.sin(phases)])
    waves[0, 0] = 1
    return np.asarray(waves)


def _unknowns(basis: list[Array], parity: int) -> dict[tuple[int, int], slice]:
    """Where those of each component and order lie. No sine has order 0."""
    places, start = {}, 0
    for component, is_sine in enumerate(_IS_SINE[parity]):
        for order in range(is_sine, len(basis)):
            places[component, order] = slice(start, start := start + basis[order].shape[1])
    return places


def _count(places: dict[tuple[int, int], slice]) -> int:
    return int(max(place.stop for place in places.values()))


def _normals(shape: Shape, x: Array, y: Array, z: Array) -> Array:
    """The outward normal, times the body's area over the unit sphere's, up to a constant."""
    normal_x = (x - shape.lean * y / shape.reach) / shape.along**2
    normal_y = (y / shape.reach - 1 - shape.lean * normal_x) / shape.reach
    return np.array([[normal_x, normal_y, z / shape.across**2]])


def _project(shape: Shape, basis: list[Array], parity: int, flows: Flows) -> Array:
    """(unknown, flow). A polynomial flow has no harmonic above its own degree."""
    top, count = _FLOW_DEGREE, 2 * _FLOW_DEGREE + 1
    (t, weights), angles = _gauss(top + 1), np.arange(count) * (2 * np.pi / count)
    ring, rise = np.sqrt((1 - t) * (1 + t))[:, None], np.outer(1 - t, np.ones(count))
    x = shape.along * ring * np.cos(angles) + shape.lean * rise
    velocities = flows(x, shape.reach * rise, shape.across * ring * np.sin(angles))
    waves = _azimuthal(top, angles)[list(_IS_SINE[parity])] * (2 * np.pi / count)
    moments = np.einsum("fcta,mlt,cma->cmlf", velocities, _legendre(top, top, t) * weights, waves)
    places = _unknowns(basis, parity)
    projections = np.zeros((_count(places), len(velocities)))
    for (component, order), place in places.items():
        if order <= top:
            projections[place] = basis[order][: top + 1].T @ moments[component, order]
    return projections


def _unbounded(shape: Shape, basis: list[Array], fine: Resolution) -> list[Array]:
    """Degree l's block is the mean of two harmonics times Oseen's tensor in Fourier space."""
    thinness = min(shape.aspect_ratio, 1 / shape.aspect_ratio, 0.9)
    bandwidth = int(fine.decay / np.arctanh(thinness) / 2) + 3  # half that of Oseen's tensor
    t, weights = _gauss(16 * ((fine.top_degree + bandwidth) // 16 + 1))
    t, weights = t[: len(t) // 2], 2 * weights[: len(t) // 2]  # opposite points are alike
    count = fine.order + bandwidth
    angles = (np.arange(count) + 0.5) * (np.pi / count)  # and so are mirror images
    ring = np.sqrt((1 - t) * (1 + t))[:, None]
    k_x, k_z = ring * np.cos(angles) / shape.along, ring * np.sin(angles) / shape.across
    k = np.array([k_x, -(t[:, None] + shape.lean * k_x) / shape.reach, k_z])
    squared = (k * k).sum(axis=0)
    oseen = (np.eye(3)[:, :, None, None] - k[:, None] * k / squared) / squared
    oseen *= weights[:, None] * (2 * np.pi / count) / (shape.along * shape.reach * shape.across)

    waves = _azimuthal(fine.order, angles)[np.array(_IS_SINE)]  # parity, component, order, angle
    legendre = _legendre(fine.top_degree, fine.order, t)
    legendre /= np.sqrt(2 * np.arange(fine.top_degree + 1) + 1)[:, None]
    places = [_unknowns(basis, parity) for parity in (0, 1)]
    operators = [np.zeros((_count(own), _count(own))) for own in places]
    for m in range(fine.order + 1):
        pairs = waves[:, :, None, m, :, None] * waves[:, None].swapaxes(-1, -2)
        rings = oseen @ pairs  # parity, component, component, t, other order
        for n in range(m + 1):
            top = (fine.top_degree if m <= fine.tail_order else fine.degree) + 1
            blocks = rings[..., n] @ (legendre[m, :top] * legendre[n, :top]).T
            blocks = (basis[m][:top].T * blocks[..., None, :]) @ basis[n][:top]
            for parity, i, j in np.ndindex(2, 3, 3):
                if (i, m) in places[parity] and (j, n) in places[parity]:
                    rows, columns = places[parity][i, m], places[parity][j, n]
                    operators[parity][rows, columns] = blocks[parity, i, j]
                    operators[parity][columns, rows] = blocks[parity, i, j].T
    return operators


def _wave_vectors(shape: Shape, gap: float, fine: Resolution) -> tuple[Array, Array, Array, Array]:
    """Radii and angles of (k_x·along, k_z·across) in one quadrant, each with its weights."""
    height = gap + shape.reach
    extent = np.hypot(shape.along, shape.lean)
    slope = max(extent, shape.across) / height
    # The angles are even halfway between the wall's plane and the unit sphere's.
    squeeze = np.sqrt(shape.along / shape.across)
    crowding = max(squeeze, 1 / squeeze)
    for_kernel = fine.decay / 8 * np.hypot(crowding, 2 * shape.lean / height)
    count = int(fine.order * crowding / 2 + for_kernel + 2)
    even = (np.arange(count) + 0.5) * (np.pi / 2 / count)
    angles = np.arctan2(np.sin(even), squeeze * np.cos(even))
    angle_weights = (
        (np.pi / 2 / count) * squeeze / (np.sin(even) ** 2 + (squeeze * np.cos(even)) ** 2)
    )

    k_x, k_z = np.cos(angles) / shape.along, np.sin(angles) / shape.across
    k = np.hypot(k_x, k_z)
    fading = k * height - abs(np.sqrt(1 + (k_x * shape.lean + 1j * k * shape.reach) ** 2).imag)
    # Short waves count until they pass the basis's last degree, or fade across the gap.
    beyond_basis = 1.2 * fine.top_degree + (fine.decay / 2 + 2) / fading.min()
    last = min(beyond_basis, (fine.decay / 2 + 4) / (k.min() * gap))
    first = 2 / (k.max() * height)
    span = np.arcsinh(last / first)
    nodes, weights = _gauss(int(span * (fine.decay + fine.degree) / 3.4 * np.sqrt(1 + slope) + 4))
    place = span * (1 + nodes) / 2
    return (
        first * np.sinh(place),
        first * np.cosh(place) * span / 2 * weights,
        angles,
        angle_weights,
    )


def _wall_rows(
    shape: Shape, gap: float, basis: list[Array], fine: Resolution
) -> Iterator[list[Array]]:
    """For each parity, rows whose squares add up to minus the wall's part of the operator."""
    radii, radial_weights, angles, angle_weights = _wave_vectors(shape, gap, fine)
    k_x, k_z = np.cos(angles) / shape.along, np.sin(angles) / shape.across
    k = np.hypot(k_x, k_z)
    # The kernel's degree in t: from its waves along the wall, and from its decay away from it.
    fading = np.sqrt(2 * fine.decay * radii.max() * k.max() * np.hypot(shape.reach, shape.lean))
    count = int(0.55 * (fine.top_degree + np.hypot(radii.max(), fading) + fine.decay))
    t, weights = _gauss(16 * (count // 16 + 1))  # few sizes, so that the cache serves
    legendre = _legendre(fine.top_degree, fine.order, t) * weights
    profiles = [table.T @ own for table, own in zip(legendre, basis, strict=True)]
    heights, ring = gap + shape.reach * (1 - t), np.sqrt((1 - t) * (1 + t))
    waves = _azimuthal(fine.order, angles) * 1j ** np.arange(fine.order + 1)[:, None]
    # 4 quadrants, 2π from each azimuth, Parseval's 1/(2π)², and the kernel's 1/4k.
    scales = np.sqrt(np.outer(radial_weights, angle_weights / k) / (shape.along * shape.across))
    places = [_unknowns(basis, parity) for parity in (0, 1)]
    cos, sin = (k_x / k)[:, None], (k_z / k)[:, None]

    for group in np.array_split(np.arange(len(radii)), -(-scales.size // _ROWS_AT_A_TIME)):
        radius = radii[group, None, None]
        near = max(np.searchsorted(radius.min() * k.min() * (heights - gap), fine.decay + 4), 1)
        depth = radius * k[:, None] * heights[:near]
        kernel = np.exp(1j * shape.lean * radius * k_x[:, None] * (1 - t[:near]) - depth)
        kernel *= scales[group, :, None]
        kernel = np.concatenate(
            [kernel.real, kernel.imag, kernel.real * depth, kernel.imag * depth], axis=1
        )
        bessel = _bessel(fine.order, radius[:, 0] * ring[:near])
        rows = [np.empty((3, len(group), len(k), _count(own)), complex) for own in places]
        for order, profile in enumerate(profiles):
            parts = (kernel @ (bessel[order][..., None] * profile[:near])).reshape(
                len(group), 4, len(k), -1
            )
            plain, deep = parts[:, 0] + 1j * parts[:, 1], parts[:, 2] + 1j * parts[:, 3]
            # The Stokes flows above a wall that moves along k, across k and along its normal.
            level = np.array([1j * (plain - deep), -1j * deep, np.sqrt(2) * plain])
            upright = np.array([deep, plain + deep, 0 * plain])
            factors = (
                (level, np.array([cos, cos, -sin])),
                (upright, np.ones((3, 1, 1))),
                (level, np.array([sin, sin, cos])),
            )
            for parity, component in np.ndindex(2, 3):
                if (component, order) in places[parity]:
                    flow, factor = factors[component]
                    wave = waves[_IS_SINE[parity][component], order][:, None]
                    target = rows[parity][..., places[parity][component, order]]
                    np.multiply(flow, (factor * wave)[:, None], out=target)
        yield [np.concatenate([own.real, own.imag]).reshape(-1, own.shape[-1]) for own in rows]


def _bessel(order: int, x: Array) -> Array:
    """J₀ to that order, by the recurrence downwards, which is stable."""
    table = np.empty((order + 2, *x.shape))
    table[-2:] = special.jv(order, x), special.jv(order + 1, x)
    for n in range(order, 0, -1):
        table[n - 1] = 2 * n / x * table[n] - table[n + 1]
    return table

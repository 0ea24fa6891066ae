import numpy as np
import pytest
from active.flows import AXIS, POINTS, blake, dragged_sphere, plane
from hypothesis import given
from hypothesis import strategies as st

from partiforce.active.cases import MARGIN, random_swimmers
from partiforce.active.kernels import GAUSSIAN, SPHERE, flow_of, force_density
from partiforce.active.paper.extraction import swimmers_in
from partiforce.active.spectral import periodic_flow

SWIMMER = np.array([[60.3, 70.6, 0.7, -8000, 14000]])


def force_by_definition(swimmer, points):
    """S ∇M·(pp − I/2) − D ∇²M p, with M differentiated numerically."""
    x, y, theta, stresslet, dipole = swimmer
    variance, p, h = 2 * 8**2 / np.pi, np.array([np.cos(theta), np.sin(theta)]), 1e-2

    def m(shift):
        r2 = np.abs(points + shift - complex(x, y)) ** 2
        return np.exp(-r2 / (2 * variance)) / (2 * np.pi * variance)

    gradient = np.stack([m(h) - m(-h), m(1j * h) - m(-1j * h)], axis=-1) / (2 * h)
    laplacian = (m(h) + m(-h) + m(1j * h) + m(-1j * h) - 4 * m(0)) / h**2
    force = stresslet * gradient @ (np.outer(p, p) - np.eye(2) / 2)
    return (force - dipole * laplacian[..., None] * p) @ [1, 1j]


def squirmer(centre, degrees, b1, b2, b, **others):
    strengths = {"stresslet": 4 * np.pi * b**2 * b2, "source_dipole": 4 / 3 * np.pi * b**3 * b1}
    return SPHERE.swimmer(theta=np.radians(degrees), radius=b, **strengths, **others).at(centre)


def test_the_force_density_follows_its_definition():
    expected = force_by_definition(SWIMMER[0], POINTS)
    assert force_density(SWIMMER, POINTS, 8) == pytest.approx(expected, abs=1e-5)


def test_the_generator_gives_the_fft_solution_of_stokes_flow():
    force = force_by_definition(SWIMMER[0], POINTS)
    fx, fy = np.fft.fft2([force.real, force.imag])
    kx, ky = np.meshgrid(*[2 * np.pi * np.fft.fftfreq(128)] * 2)
    k2 = np.where((kx == 0) & (ky == 0), np.inf, kx**2 + ky**2)
    along = (kx * fx + ky * fy) / k2
    u, v = np.fft.ifft2([(fx - kx * along) / k2, (fy - ky * along) / k2]).real
    assert periodic_flow(SWIMMER, AXIS, AXIS, period=128) == pytest.approx(u + 1j * v, abs=1e-4)


def test_the_closed_form_is_the_limit_of_a_large_period():
    exact = flow_of(GAUSSIAN, SWIMMER, POINTS, 8)
    near, far = (
        np.abs(periodic_flow(SWIMMER, AXIS, AXIS, period=period) - exact).max()
        for period in (1024, 2048)
    )
    assert near / far == pytest.approx(4, rel=0.02)
    assert far < 0.002 * np.abs(exact).max()


def test_a_puller_draws_fluid_in_along_its_axis():
    ahead = plane([64, 64, 0, 8000, 0])[64, 100]
    assert ahead == pytest.approx(-8000 / (4 * np.pi * 36), rel=0.1)
    far = flow_of(GAUSSIAN, np.array([[0, 0, 0, 3.0, 500.0]]), np.array([400 + 0j]), 1)
    assert far[0] == pytest.approx(-3 / (4 * np.pi * 400) + 500 / (2 * np.pi * 400**2), rel=1e-3)


@given(st.floats(0, 360), st.floats(-2, 2), st.floats(-2, 2), st.complex_numbers(max_magnitude=2))
def test_the_squirmer_is_blakes_and_its_force_is_stokess(degrees, b1, b2, speed):
    points, centre, b = POINTS[::9, ::9], 60.5 + 61.25j, 5
    expected = blake(points, centre, degrees, b1, b2, b) + dragged_sphere(points, centre, speed, b)
    force = 6 * np.pi * b * speed / np.exp(1j * np.radians(degrees))
    swimmer = squirmer(centre, degrees, b1, b2, b, force_along=force.real, force_across=force.imag)
    assert np.nanmax(np.abs(swimmer.flow(points) - expected)) < 1e-12


@given(st.integers(2, 4), st.integers(0, 1000))
def test_swimmers_keep_their_distance(count, seed):
    centres = random_swimmers(count, np.random.default_rng(seed))[:, :2]
    assert ((centres >= MARGIN) & (centres <= 128 - MARGIN)).all()
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)[np.triu_indices(count, 1)]
    assert gaps.min() >= 2 * MARGIN


def test_algorithm_1_inverts_the_exact_force_of_the_closest_swimmers():
    truth = np.array([[44, 44, np.pi, 9600, 16000], [84, 44, 0.1, 6400, 12000]])
    found = swimmers_in(force_density(truth, POINTS, 8), POINTS)
    assert found == pytest.approx(truth, rel=1e-2)

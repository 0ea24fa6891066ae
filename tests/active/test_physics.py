import numpy as np
import pytest
from active import flows
from active.flows import AXIS, POINTS, blake, dragged_sphere, plane
from hypothesis import given
from hypothesis import strategies as st

from partiforce.active.cases import MARGIN, random_swimmers
from partiforce.active.kernels import FLOWS, GAUSSIAN, LONG, SPHERE, flow_of, force_density
from partiforce.active.kernels.multipoles import multipoles
from partiforce.active.kernels.plane import CIRCLE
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


NEAR = POINTS[3::9, 3::9] / 16 - 4 - 4j
SQUIRMERS = st.tuples(st.floats(0, 360), st.floats(0.1, 2), st.floats(-2, 2), st.floats(0.5, 1.5))


@given(SQUIRMERS, st.floats(0, 75))
def test_a_tilted_squirmer_is_blakes(own, tilt):
    flow = squirmer(0.1j, *own, tilt=np.sin(np.radians(tilt)) ** 2).flow(NEAR)
    assert np.nanmax(np.abs(flow - flows.tilted_blake(NEAR, 0.1j, *own, tilt))) < 1e-12


@given(SQUIRMERS, st.floats(1.1, 5))
def test_the_parallel_walls_image_is_blakes(own, radii):
    image = squirmer(0j, *own, wall=1 / radii).flow(NEAR) - squirmer(0j, *own).flow(NEAR)
    assert image == pytest.approx(flows.wall_flow(NEAR, 0j, *own, radii * own[3]), abs=1e-4)


@given(SQUIRMERS, st.floats(1.1, 5), st.floats(0, 6.3))
def test_nothing_slips_along_a_side_wall(own, radii, bearing):
    extras = {"force_along": 3, "force_across": -2, "torque": 5, "tilt": 0.2}
    swimmer = squirmer(0j, *own, side_wall=1 / radii, wall_bearing=bearing, **extras)
    towards = swimmer.heading * np.exp(1j * bearing)
    assert swimmer.flow(towards * (radii * own[3] + 1j * np.arange(-5, 5))) == pytest.approx(
        0, abs=1e-9
    )
    swimmer = squirmer(0j, *own, side_wall=1 / radii, wall_bearing=bearing)
    fluid = NEAR[(NEAR / towards).real < radii * own[3]]
    image = flows.wall_flow(fluid, 0j, *own, radii * own[3], flows.in_space(-towards))
    assert swimmer.flow(fluid) - squirmer(0j, *own).flow(fluid) == pytest.approx(image, abs=1e-3)


@given(SQUIRMERS)
def test_the_circle_is_blakes(own):
    degrees, b1, b2, b = own
    strengths = {"stresslet": 4 * np.pi * b * b2, "source_dipole": np.pi * b**2 * b1}
    swimmer = CIRCLE.swimmer(theta=np.radians(degrees), radius=b, **strengths)
    assert np.nanmax(np.abs(swimmer.flow(NEAR) - flows.blakes_circle(NEAR, 0j, *own))) < 1e-12
    assert [swimmer.measures["b1"], swimmer.measures["b2"]] == pytest.approx([b1, b2])


@pytest.mark.parametrize("kernel", [GAUSSIAN, CIRCLE, SPHERE], ids=lambda kernel: kernel.name)
def test_a_force_and_a_torque_have_their_far_fields(kernel):
    far, is_plane = 300 * np.exp(1j * np.arange(6)), kernel.dimension == 2
    spun = 1j * far / (4 * np.pi * 300**2 if is_plane else 8 * np.pi * 300**3)
    assert kernel.swimmer(torque=1).flow(far) == pytest.approx(spun, rel=1e-4)
    plane_force = far * (far.conj() * (1 + 2j)).real / (4 * np.pi * 300**2)  # and a uniform flow
    expected = plane_force if is_plane else flows.point_forces(far, (0, 1 + 2j))
    pushed = kernel.swimmer(force_along=1, force_across=2).flow(far)
    assert np.diff(pushed) == pytest.approx(np.diff(expected), rel=1e-4)


def test_a_window_gives_the_mean_over_its_fluid():
    expected = flows.through_windows(lambda at: blake(at, 0j, 30, 1, -2, 1), NEAR, 1.0, 80)
    flow = squirmer(0j, 30, 1, -2, 1, window=1.0).flow(NEAR)
    assert np.nanmax(np.abs(flow - expected)) < 0.01 * np.nanmax(np.abs(expected))


@pytest.mark.parametrize("kernel", [*FLOWS, *LONG[GAUSSIAN], *LONG[SPHERE]], ids=lambda k: k.name)
def test_the_jacobian_is_the_flows_derivative(kernel):
    swimmer = kernel.swimmer().freeing(radius=1.0, force_along=0.0, force_across=0.0)
    swimmer = swimmer.moved(np.linspace(0.1, 0.9, len(swimmer.free)))
    points = NEAR[~swimmer.covers(NEAR)]
    steps = 1e-6 * np.eye(len(swimmer.free))
    slopes = [
        (swimmer.moved(s).flow(points) - swimmer.moved(-s).flow(points)) / 2e-6 for s in steps
    ]
    assert swimmer.jacobian(points) == pytest.approx(np.array(slopes), rel=1e-4, abs=1e-5)


def test_the_multipoles_sum_to_any_forces_flow():
    rng, ring = np.random.default_rng(0), NEAR[np.abs(NEAR) > 2]
    places, forces = 0.15 * flows.noise(rng, (2, 4))
    series = multipoles("3d", 7).swimmer()
    terms = series.turned_flows(ring, np.zeros(1))[0].view(float).T
    flow = flows.point_forces(ring, *zip(places, forces, strict=True)).view(float)
    strengths = np.linalg.lstsq(terms, flow)[0]
    assert terms @ strengths == pytest.approx(flow, abs=1e-7)
    found = series.having(**dict(zip(series.strengths, strengths, strict=True))).measures
    torque = np.sum(places.conj() * forces).imag
    expected = [forces.sum().real, forces.sum().imag, torque]
    assert [found["force_x"], found["force_y"], found["torque"]] == pytest.approx(
        expected, abs=1e-4
    )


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

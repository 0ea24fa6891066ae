import numpy as np
import pytest
from active.flows import AXIS, POINTS, blake, dragged_sphere, noise, plane
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter, uniform_filter

from partiforce.active import infer
from partiforce.errors import InputError

PULLER = [60.3, 70.6, 40, 8000, 14000]
FOUR = [
    [25, 30, 10, 7000, 12000],
    [35, 95, 100, -9000, 15000],
    [90, 40, 200, 0, 14000],
    [100, 100, 300, 800, 1400],
]


def fit(field, points=POINTS, radius=8, **options):
    return infer(points.real, points.imag, field.real, field.imag, radius, **options)


def rows(found):
    return np.c_[found.x, found.y, found.theta, found.stresslet, found.source_dipole]


def scores(found, truth):
    """Each parameter's error, in standard errors."""
    errors = found.x_se, found.y_se, found.theta_se, found.stresslet_se, found.source_dipole_se
    return (rows(found) - truth) / np.transpose(errors)


@settings(max_examples=20)
@given(st.floats(20, 108), st.floats(20, 108), st.floats(1, 359), st.floats(-1e4, 1e4))
def test_any_one_swimmer_is_recovered(x, y, theta, stresslet):
    found = fit(plane([x, y, theta, stresslet, 14000]))
    assert rows(found)[:, :3] == pytest.approx(np.array([[x, y, theta]]), abs=0.01)
    assert found.stresslet == pytest.approx(stresslet, abs=4)  # 0.05% of a typical one
    assert found.source_dipole == pytest.approx(14000, rel=5e-4)
    assert not found.ambiguous.any()


def test_pullers_pushers_neutral_and_weak_swimmers_share_a_spoilt_field():
    rng = np.random.default_rng(0)
    channel = 3000 + 400 * (1 - (POINTS.imag / 64 - 1) ** 2)
    flow = plane(*FOUR) + channel + 0.3 * noise(rng)
    flow = np.where(rng.random(flow.shape) < 0.05, 5000 * noise(rng), flow)
    flow[rng.random(flow.shape) < 0.2] = np.nan
    found = fit(flow)
    assert np.abs(scores(found, FOUR)).max() < 4
    assert found.stresslet_se.max() < 10


@pytest.mark.parametrize("kind", ["independent", "shared", "growing with speed"])
def test_standard_errors_match_the_scatter(kind):
    rng, flow, points = np.random.default_rng(1), plane(PULLER)[::2, ::2], POINTS[::2, ::2]
    spoil = {
        "independent": lambda values: values,
        "shared": lambda values: 2 * uniform_filter(values, 2),
        "growing with speed": lambda values: 0.05 * np.abs(flow) * values,
    }[kind]
    fits = (fit(flow + spoil(noise(rng, flow.shape)), points, flow="2d") for _ in range(30))
    z = [scores(found, PULLER) for found in fits]
    assert np.sqrt(np.mean(np.square(z))) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize(("across", "down"), [(0.75, 4), (12, 12)])
def test_any_spacing_units_and_order_will_do(across, down):
    x, y = np.arange(0, 128, across), np.arange(0, 128, down)
    order = np.random.default_rng(2).permutation(len(x) * len(y))
    points, flow = (x + 1j * y[:, None]).ravel()[order], plane(PULLER, x=x, y=y).ravel()[order]
    found = fit(flow * 1e-7, points * 1e-6, 8e-6, viscosity=1e-3)
    assert rows(found)[0] == pytest.approx(
        PULLER * np.array([1e-6, 1e-6, 1, 1e-16, 1e-22]), 1e-3, 0
    )


def test_axes_and_masked_arrays_are_understood():
    flow = np.ma.masked_array(plane(PULLER), np.abs(POINTS - (60 + 70j)) < 12)
    flow.data[flow.mask] = 0
    assert rows(infer(AXIS, AXIS, flow.real, flow.imag, 8))[0] == pytest.approx(PULLER, rel=5e-4)


def test_close_swimmers_are_told_apart():
    pair = [[50, 60, 30, 8000, 14000], [70, 66, 250, -7000, 12000]]
    assert rows(fit(plane(*pair))) == pytest.approx(np.array(pair), rel=5e-4)


@pytest.mark.parametrize("level", [0, 0.5])
def test_a_bare_stresslet_has_an_ambiguous_direction(level):
    found = fit(plane([60, 70, 40, 8000, 0]) + level * noise(np.random.default_rng(3)))
    assert found.ambiguous.tolist() == [True]
    tensor = found.stresslet[0] * np.exp(2j * np.radians(found.theta[0]))
    assert tensor == pytest.approx(8000 * np.exp(2j * np.radians(40)), rel=0.005)


@pytest.mark.parametrize("b2", [-3, 0, 1.5])
@pytest.mark.parametrize("body", ["masked", "zero", "junk"])
def test_the_3d_fit_recovers_blakes_modes(b2, body):
    flow = blake(POINTS, 60.3 + 70.6j, 200, 0.9, b2, 8)
    within = {"masked": np.nan, "zero": 0, "junk": 2 * noise(np.random.default_rng(4))}[body]
    found = fit(np.where(np.isnan(flow), within, flow), flow="3d", viscosity=2)
    assert [*found.b1, *found.b2, *found.theta] == pytest.approx([0.9, b2, 200], rel=1e-3, abs=1e-4)
    assert found.source_dipole == pytest.approx(4 / 3 * np.pi * 2 * 8**3 * 0.9, rel=1e-3)


def test_the_force_on_a_heavy_squirmer_is_found():
    flow = blake(POINTS, 60 + 70j, 80, 1, -2, 8) + dragged_sphere(POINTS, 60 + 70j, 0.1 - 0.5j, 8)
    found = fit(flow, flow="3d", force=True)
    assert [*found.b1, *found.b2] == pytest.approx([1, -2], rel=1e-3)
    force = 6 * np.pi * 8 * np.array([0.1, -0.5])
    assert [*found.force_x, *found.force_y] == pytest.approx(force, rel=1e-3)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("degrees", [0, 35])
def test_two_opposite_point_forces_are_one_pusher(degrees, force):
    axis, centre, ahead = np.arange(-10, 10, 0.6), 0.2 - 0.1j, np.exp(1j * np.radians(degrees))
    points = axis + 1j * axis[:, None]
    flow = 0.1 * noise(np.random.default_rng(7), points.shape)
    for side in (1, -1):  # Oseen's tensor
        offsets, push = points - centre - side * ahead, side * 400 * ahead
        along = offsets * (push * offsets.conj()).real / np.abs(offsets) ** 2
        flow += (push + along) / (8 * np.pi * np.abs(offsets))
    flow[np.abs(points - centre) < 1.6] = np.nan
    found = fit(flow, points, 0.5, flow="3d", force=force)
    assert found.ambiguous.tolist() == [True]
    assert [*found.x, *found.y] == pytest.approx([0.2, -0.1], abs=0.02)
    assert np.sin(np.radians(found.theta - degrees)) == pytest.approx(0, abs=0.01)
    assert abs(found.stresslet + 800) < 4 * found.stresslet_se < 20


@pytest.mark.parametrize("length", [24, 48])
def test_a_long_swimmer_in_a_plane_is_one(length):
    # Stresslets in a line add up to a force at each end.
    along = (np.arange(40) - 19.5) / 40 * length * np.exp(1j * np.radians(60))
    flow = plane(*([64 + z.real, 64 + z.imag, 60, 200, 0] for z in along))
    found = fit(flow + 0.3 * noise(np.random.default_rng(8)))
    assert [*found.x, *found.y, *found.theta % 180] == pytest.approx([64, 64, 60], abs=0.1)
    assert found.stresslet == pytest.approx(8000, rel=0.003)


def test_two_squirmers_back_to_back_stay_two():
    flow = blake(POINTS, 54 + 64j, 180, 1, -2, 8) + blake(POINTS, 74 + 64j, 0, 1, -2, 8)
    found = fit(flow + 0.05 * noise(np.random.default_rng(9)), flow="3d")
    assert found.x == pytest.approx([54, 74], abs=0.1)


def eddies(size):
    dy, dx = np.gradient(gaussian_filter(noise(np.random.default_rng(5)).real, size, mode="wrap"))
    return dy - 1j * dx


@pytest.mark.parametrize("flow", ["2d", "3d"])
@pytest.mark.parametrize(
    "field",
    [
        0 * POINTS,
        np.nan * POINTS,
        POINTS.imag + 0j,
        noise(np.random.default_rng(6)),
        1j * (POINTS - 60 - 70j) / (64 + np.abs(POINTS - 60 - 70j) ** 2),
        eddies(12),
    ],
    ids=["rest", "empty", "shear", "noise", "vortex", "eddies"],
)
def test_no_swimmer_is_invented(field, flow):
    assert len(fit(field, radius=12, flow=flow)) == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"radius": -1}, "positive"),
        ({"radius": 8e-6}, "unit of x and y"),
        ({"force": True, "flow": "hele-shaw"}, "Hele-Shaw"),
        ({"flow": "3D!"}, "2d, 3d or hele-shaw"),
        ({"flow": "3d", "method": "cnn"}, "only 2d"),
        ({"points": POINTS.real * (1 + 1j) + 128 * POINTS.imag * (1 + 1j)}, "along a line"),
        ({"at": (200, 5)}, "outside the field"),
        ({"points": POINTS[1:]}, "matching shapes"),
    ],
)
def test_mistakes_are_named(options, words):
    with pytest.raises(InputError, match=words):
        fit(POINTS, **options)

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import references
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.spatial.transform import Rotation

from partiforce.errors import InputError
from partiforce.spheroid import resistance
from partiforce.spheroid.geometry import centre_height, major_axis, semi_axes
from partiforce.spheroid.stokes.scores import errors

DATASETS = Path(__file__).parents[2] / "resources/datasets"
ANGLES = st.floats(-360, 360)
GAPS, RATIOS = (st.floats(*span).map(lambda power: 10**power) for span in ((-8, 3), (-1, 1)))


def five(gap):
    """A sphere's resistances, as the references give them."""
    matrix = resistance(gap, 10, 20, 1).matrix / np.pi
    return matrix[0, 0] / 3, matrix[0, 5] / 2, matrix[5, 5], matrix[1, 1] / 3, matrix[4, 4]


def assert_alike(found, expected, tolerance=1e-9):
    sizes = np.sqrt(np.diag(expected[0]))
    assert (abs(found[0] - expected[0]) <= tolerance * np.outer(sizes, sizes)).all()
    assert (10 * tolerance * sizes * sizes.max() >= abs(found[1] - expected[1]).T).all()


def tensors(*case, change=None):
    found, change = resistance(*case), np.eye(3) if change is None else change
    both = np.kron(np.diag([1, np.linalg.det(change)]), change)  # a torque is a pseudovector
    strain = np.einsum("ia,jb,kc,abc->ijk", both, change, change, found.strain)
    return both @ found.matrix @ both.T, strain


@pytest.mark.parametrize(("height", "exact"), references.EXACT_SPHERE_RESISTANCES.items())
def test_the_exact_sphere(height, exact):
    assert five((height - 1) / 2) == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize("epsilon", [1e-4, 1e-6, 1e-8, 1e-11])
def test_a_sphere_near_contact(epsilon):
    assert five(epsilon / 2) == pytest.approx(references.sphere_near_contact(epsilon), rel=1e-3)


@pytest.mark.parametrize(("height", "speed", "spin"), references.FREE_SPHERE)
def test_a_free_sphere_in_shear(height, speed, spin):
    found = resistance((height - 1) / 2, 0, 0, 1)
    fluid = np.array([height / 2, 0, 0, 0, 0, -0.5])
    motion = fluid + np.linalg.solve(found.matrix, found.strain[:, 0, 1])
    assert motion[[0, 5]] / fluid[[0, 5]] == pytest.approx([speed, spin], rel=1e-3)


@pytest.mark.parametrize(("tilt", "drag"), references.HSU_GANATOS_DRAG.items())
def test_hsu_and_ganatoss_sliding_spheroid(tilt, drag):
    gap = 1.1 * semi_axes(2)[0] - centre_height(0, tilt, 2)
    near, alone = resistance([gap, np.inf], 0, tilt, 2).matrix[:, 0, 0]
    assert near / alone == pytest.approx(drag, rel=0.004)


@pytest.mark.parametrize("ratio", [1e-3, 0.1, 0.7, 1 - 1e-9, 1, 1.001, 2, 10, 1e3])
def test_oberbecks_and_jefferys_values_for_any_shape(ratio):
    c, a = semi_axes(ratio)

    def integral(axial, equatorial):
        def integrand(log):
            t = np.exp(log)
            return t / ((c * c + t) ** (0.5 + axial) * (a * a + t) ** (1 + equatorial))

        return quad(integrand, -45, 65, epsabs=0, epsrel=1e-12, limit=200)[0]

    chi, along, across = integral(0, 0), integral(1, 0), integral(0, 1)
    drags = [1 / (chi + c * c * along)] + [1 / (chi + a * a * across)] * 2
    torques = [1 / across / 3] + [(a * a + c * c) / (c * c * along + a * a * across) / 3] * 2
    found = resistance(np.inf, 0, 0, ratio)
    assert found.in_range
    assert found.matrix == pytest.approx(16 * np.pi * np.diag(drags + torques), rel=1e-8, abs=1e-12)

    # A free body turns as Jeffery's equation says.
    found, axis = resistance(np.inf, 25, 50, ratio), major_axis(25, 50)
    rate = np.array([[1, 2, -1], [2, 0.5, 3], [-1, 3, -1.5]])
    motion = np.linalg.solve(found.matrix, np.einsum("ijk,jk", found.strain, rate))
    turning = (ratio**2 - 1) / (ratio**2 + 1) * np.cross(axis, rate @ axis)
    assert motion == pytest.approx([0, 0, 0, *turning], abs=1e-7)


@pytest.mark.parametrize("ratio", [0.01, 0.2, 1, 5, 100])
def test_the_wall_reflects_as_one_over_the_height(ratio):
    far, alone = np.linalg.inv(resistance([1e5, np.inf], 30, 40, ratio).matrix[:, :3, :3])
    lorentz = 3 / (32 * np.pi) * np.diag([1, 2, 1])
    assert (alone - far) * 1e5 == pytest.approx(lorentz, abs=1e-4)


@given(st.floats(0, 90), RATIOS)
def test_the_squeezed_film_has_the_curvatures_of_the_nearest_point(tilt, ratio):
    c, a = semi_axes(ratio)
    reach = centre_height(0, tilt, ratio)
    along, across = reach**3 / (a * c) ** 2, reach / a**2
    cox = 12 * np.pi / (np.sqrt(along * across) * (along + across))
    assert 1e-10 * resistance(1e-10, 15, tilt, ratio).matrix[1, 1] == pytest.approx(cox, rel=1e-5)


@given(GAPS, ANGLES, ANGLES, RATIOS)
def test_the_symmetries(gap, alpha_h, alpha_v, ratio):
    own = tensors(gap, alpha_h, alpha_v, ratio)
    assert_alike(tensors(gap, alpha_h + 180, -alpha_v, ratio), own)
    assert_alike(tensors(gap, -alpha_h, alpha_v, ratio, change=np.diag([1, 1, -1])), own)
    turn = Rotation.from_euler("y", -alpha_h, degrees=True).as_matrix()
    assert_alike(tensors(gap, 0, alpha_v, ratio, change=turn), own)
    assert_alike(tensors(gap, alpha_h, 90, ratio), tensors(gap, 0, 90, ratio))
    assert_alike(tensors(gap, alpha_h, alpha_v, 1 + 1e-14), tensors(gap, 0, 0, 1))
    assert (own[1] == own[1].swapaxes(1, 2)).all()
    assert abs(np.einsum("ijj", own[1])).max() <= 1e-12 * max(abs(own[1]).max(), 1)


def test_a_million_matrices_are_symmetric_and_positive_definite():
    draw, count = np.random.default_rng(0), 100_000
    for batch in range(10):
        gap = 10 ** draw.uniform(-12, 4, count)
        gap[::10], gap[1::100], gap[2::100] = 1e-8, np.inf, 1e-300
        spread = 1 if batch else 2  # the first goes far beyond the fitted shapes
        ratio = 10 ** (spread * draw.uniform(-1.1, 1.1, count).clip(-1, 1))
        gap = np.maximum(gap, 0 if batch else 1e-8)
        matrix = resistance(gap, *draw.uniform(-180, 180, (2, count)), ratio).matrix
        assert (matrix == matrix.swapaxes(1, 2)).all()
        assert np.isfinite(np.linalg.cholesky(matrix)).all()


def test_it_keeps_its_scores_on_the_fresh_solves():
    names = "stokes_fresh", "stokes_fresh_edges", "stokes_space"
    *fresh, trained = (pd.read_csv(DATASETS / f"{name}.csv") for name in names)
    rows = pd.concat(fresh)
    assert rows.merge(trained, on=["gap", "alpha_v", "aspect_ratio"]).empty
    found = errors(
        {name: own.to_numpy(float) for name, own in rows.select_dtypes("number").items()}
    )
    assert np.quantile(found["matrix"], 0.95) < 0.002
    assert found["matrix"].max() < 0.01
    assert np.quantile(found["mobility"], 0.95) < 0.005
    assert np.quantile(found["fixed in shear"], 0.95) < 0.001


def test_inputs_broadcast_and_are_flagged_or_refused():
    found = resistance([[0.1], [1e-13], [1e4]], 0, 0, [0.1, 30])
    assert (found.matrix.shape, found.strain.shape) == ((3, 2, 6, 6), (3, 2, 6, 3, 3))
    named = [["", "aspect_ratio"], ["gap", "gap aspect_ratio"], ["", ""]]
    assert found.out_of_range.tolist() == named
    assert resistance([], 0, 0).matrix.shape == (0, 6, 6)
    for gap in 0, -1, np.nan:
        with pytest.raises(InputError, match="gap"):
            resistance(gap, 0, 0)

import numpy as np
import pytest
import references

from partiforce.spheroid.stokes import flows, solver
from partiforce.spheroid.stokes.lubrication import Film
from partiforce.spheroid.stokes.rows import solved_loads, solved_matrix
from partiforce.spheroid.stokes.shape import Shape
from partiforce.spheroid.stokes.study import STUDY
from partiforce.store import Store
from partiforce.sweep import sweep


def solved(gap, alpha_v, aspect_ratio, tolerance=1e-4):
    solution = solver.solve(gap, alpha_v, aspect_ratio, tolerance)
    assert solution.status == "ok"
    row = {"gap": gap, "alpha_v": alpha_v, "aspect_ratio": aspect_ratio, **solution.values}
    return {name: np.array([value], dtype=float) for name, value in row.items()}


@pytest.mark.parametrize(("height", "exact"), references.EXACT_SPHERE_RESISTANCES.items())
def test_the_exact_sphere(height, exact):
    matrix = solved_matrix(solved((height - 1) / 2, 40, 1))[0] / np.pi
    found = matrix[0, 0] / 3, matrix[0, 5] / 2, matrix[5, 5], matrix[1, 1] / 3, matrix[4, 4]
    assert found == pytest.approx(exact, rel=1e-4)


@pytest.mark.parametrize(("height", "force", "torque"), references.GOLDMAN_COX_BRENNER_SHEAR)
def test_a_sphere_fixed_in_shear(height, force, torque):
    loads = solved_loads(solved((height - 1) / 2, 0, 1), "shear_x")[0]
    assert (loads[0] / (3 * np.pi), -loads[5] * height / np.pi) == pytest.approx(
        (force, torque), rel=2e-4
    )


@pytest.mark.parametrize(("tilt", "drag"), references.HSU_GANATOS_DRAG.items())
def test_hsu_and_ganatoss_sliding_spheroid(tilt, drag):
    shape = Shape.tilted(2, tilt)
    near = solved_matrix(solved(1.1 * 2 * shape.across - shape.reach, tilt, 2))[0, 0, 0]
    alone = references.OBERBECK_ALONG * shape.cos**2 + references.OBERBECK_ACROSS * shape.sin**2
    assert near / (3 * np.pi * alone) == pytest.approx(drag, rel=0.004)


@pytest.mark.parametrize(("tilt", "ratio"), [(35, 2), (60, 0.5)])
def test_the_lubrication_terms_are_its_limit(tilt, ratio):
    film = Film.of(Shape.tilted(ratio, tilt))
    wide, thin = (solved(gap, tilt, ratio) for gap in (4e-4, 1e-4))
    inverse, log = 1 / 1e-4 - 1 / 4e-4, np.log(4)
    wedge = np.array(film.wedge) * log / inverse
    growth = film.added_to([np.zeros((3, 3))] * 2, inverse, log, log, wedge)
    for name, (block, load, flow) in flows.ENTRIES.items():
        if flow < 3:
            expected = pytest.approx(growth[block][load][flow], rel=0.02, abs=0.02)
            assert thin[name] - wide[name] == expected, name
    spread = thin["normal_by_spread"] - wide["normal_by_spread"]
    assert spread == pytest.approx(-2 * film.squeezing * log, rel=0.02)


@pytest.mark.parametrize("case", [(0.003, 85, 0.1), (0.02, 8, 10), (0.3, 50, 0.3)])
def test_its_error_estimate_is_not_too_small(case):
    rough, exact = solver.solve(*case, 0.01), solved(*case, 1e-5)
    for motion in sum(flows.MOTIONS, ()):
        name = flows.column(motion, motion)
        assert abs(rough.values[name] / exact[name] - 1) <= max(rough.error, 1e-8)


def test_a_tolerance_that_it_cannot_meet_is_reported(monkeypatch):
    monkeypatch.setattr(solver, "_LEVELS", 2)
    assert solver.solve(0.01, 80, 0.1, 1e-9).status == "unresolved"


@pytest.mark.parametrize("name", sum(flows.SHEARS + flows.CURVED, ()))
def test_the_flows_of_a_fixed_body_are_stokes_flows_that_stick_to_the_wall(name):
    shape, gap, steps = Shape.tilted(3, 25), 0.3, 1e-2 * np.eye(3)

    def flow(point):
        return np.array(flows.velocities(shape, gap, *point)[name], dtype=float)

    def gradient(field, point):  # exact for a cubic
        near, far = ([field(point + n * s) - field(point - n * s) for s in steps] for n in (1, 2))
        return (8 * np.array(near) - np.array(far)).T / 0.12

    def laplacian(point):
        return sum(flow(point + s) + flow(point - s) - 2 * flow(point) for s in steps) / 1e-4

    centre, anywhere = np.array([shape.lean, shape.reach, 0]), np.array([0.7, 1.1, -0.4])
    velocity, rate = flows.at_centre(name, gap + shape.reach)
    assert flow(centre) == pytest.approx(velocity)
    assert gradient(flow, centre) == pytest.approx(np.array(rate), abs=1e-9)
    assert not flow([0.4, -gap, 0.9]).any()
    assert np.trace(gradient(flow, anywhere)) == pytest.approx(0, abs=1e-9)
    forcing = gradient(laplacian, anywhere)  # a pressure can balance it only if it has no curl
    assert forcing == pytest.approx(forcing.T, abs=1e-6)


def test_its_rows_go_through_the_store(tmp_path):
    store = Store(tmp_path, STUDY, STUDY.settings())
    table = sweep([(0.5, 30, 2)], store, jobs=1)
    assert table["status"].tolist() == ["ok"]
    assert store.get((0.5, 30, 2)).values == solver.solve(0.5, 30, 2, 1e-4).values
    assert len(STUDY.group([STUDY.case((1, 0, 2)), STUDY.case((1, 9, 3))], STUDY.job_columns)) == 1

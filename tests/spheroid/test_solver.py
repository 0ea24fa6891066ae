import numpy as np
import pytest
import references

from partiforce.numerics import linear
from partiforce.spheroid import solver
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.geometry import DOMAINS, Body, Box
from partiforce.spheroid.study import STUDY
from partiforce.study import Settings

DEFAULT = Settings("large", 0.005)


def solved(shape, levels, settings=DEFAULT):
    rows = dict(solver.solve([STUDY.case((re_s, *shape)) for re_s in levels], settings))
    return [rows[re_s, *shape] for re_s in levels]


def coefficients(solution):
    return np.array([solution.values[name] for name in COEFFICIENTS])


def coarse(body, re_s, box=DOMAINS["large"]):
    return solver.Level(body, box, 1.0, with_lower_order=False).coefficients(re_s)[0]


@pytest.mark.parametrize(("height", "force", "torque"), references.GOLDMAN_COX_BRENNER_SHEAR)
def test_sphere_in_stokes_shear_of_goldman_cox_and_brenner(height, force, torque):
    # Theirs is the limit Re_s → 0. At the greatest height, Re_s = 0.01 already adds 0.3%.
    re_s = 1e-4
    (row,) = solved((height / 2 - 0.5, 0, 0, 1), [re_s])
    re = row.values["re"]
    assert row.values["cd"] * re / 24 == pytest.approx(force, rel=0.002)
    assert row.values["cm"] * re**2 / re_s / 8 == pytest.approx(torque, rel=0.002)


@pytest.mark.parametrize(("shape", "table"), references.PROTOTYPE_LOADS.items())
def test_the_prototypes_table(shape, table):
    for row, (re_s, theirs) in zip(solved(shape, table), table.items(), strict=True):
        assert row.status == "ok"
        allowed = [0.005 * theirs[0], *(max(0.01 * abs(value), 0.01) for value in theirs[1:])]
        assert (abs(coefficients(row) - theirs) <= allowed).all(), re_s


def test_sphere_with_inertia():
    gap = 0.5  # so that Re = Re_s
    slow, fast = solved((gap, 0, 0, 1), [10, 100])
    assert slow.values["cd"] == pytest.approx(references.zeng_cd(10, gap), rel=0.05)
    # Here that fit gives 1.358, 6% above OpenFOAM.
    assert fast.values["cd"] == pytest.approx(references.OPENFOAM_SPHERE_CD, rel=0.015)


@pytest.mark.parametrize(
    ("alpha_h", "factor"), [(0, references.OBERBECK_ALONG), (90, references.OBERBECK_ACROSS)]
)
def test_far_from_the_wall_stokes_drag_is_oberbeck_with_one_reflection(alpha_h, factor):
    (row,) = solved((5, alpha_h, 0, 2), [1e-4])
    height = row.values["re"] / 1e-4
    reflected = factor / (1 - 9 / 16 * factor * 0.5 / height)
    assert row.values["cd"] * row.values["re"] / 24 == pytest.approx(reflected, rel=0.003)


@pytest.mark.parametrize("gap", [0.1, 1.5])
def test_doubling_the_box_barely_moves_the_drag(gap):
    shape = (gap, 0, 90, 2)  # upright, so as to block the most
    doubled = solved(shape, [1, 50], Settings("doubled", 0.005))
    for row, other in zip(solved(shape, [1, 50]), doubled, strict=True):
        assert row.values["cd"] == pytest.approx(other.values["cd"], rel=0.001)


def test_the_papers_box_and_its_free_slip_top_each_raise_the_drag():
    body = Body(0.5, 0, 0, 2)
    sheared_top = coarse(body, 1, Box(15, 45, 20, 10, free_slip_top=False))[0]
    assert 1.003 < sheared_top / coarse(body, 1)[0] < 1.013
    free_slip_top = coarse(body, 1, DOMAINS["paper"])[0]
    assert free_slip_top > 1.001 * sheared_top
    assert free_slip_top == pytest.approx(references.OPENFOAM_SPHEROID_CD, rel=0.015)


def test_a_mirror_image_solved_afresh_negates_the_odd_loads():
    one, other = coarse(Body(0.2, 30, 45, 2), 5), coarse(Body(0.2, -30, 45, 2), 5)
    assert one * [1, 1, -1, 1, -1, -1] == pytest.approx(other, rel=0.003, abs=0.01)


def test_half_a_mesh_gives_the_loads_of_a_whole_one():
    half, whole = coarse(Body(0.2, 0, 45, 2), 5), coarse(Body(0.2, 1e-6, 45, 2), 5)
    assert half == pytest.approx(whole, rel=0.003, abs=0.01)


def test_superlu_gives_the_same_loads(monkeypatch):
    usual = coarse(Body(0.5, 0, 45, 2), 10)
    monkeypatch.setattr(linear, "find_spec", lambda name: None)
    assert coarse(Body(0.5, 0, 45, 2), 10) == pytest.approx(usual, rel=1e-4, abs=1e-4)


def test_a_row_is_refined_before_it_is_called_unresolved(monkeypatch):
    shape, hopeless = (0.5, 0, 0, 2), Settings("large", 1e-6)
    monkeypatch.setattr(solver, "FINENESSES", (0.8, 1.1))
    (first,) = solved(shape, [1], hopeless)
    monkeypatch.setattr(solver, "FINENESSES", (0.8, 1.1, 1.5))
    (refined,) = solved(shape, [1], hopeless)
    assert first.status == refined.status == "unresolved"
    assert "times its tolerance" in refined.message
    assert refined.error < first.error


def test_no_estimate_is_unchecked_and_no_solution_is_failed(monkeypatch):
    monkeypatch.setattr(solver, "FINENESSES", (0.8,))
    steady, wild = solved((0.5, 0, 0, 2), [1, 1e5])
    assert steady.status == "unchecked"
    assert np.isnan(steady.error)
    assert (wild.status, wild.values) == ("failed", {})

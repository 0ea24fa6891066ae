"""`fit` on made-up laws, which are the truth that its closures are checked against."""

import shutil
import subprocess
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import missing

from partiforce import spheroid, viscoelastic
from partiforce.cli import main
from partiforce.closures.own_rows import MAX_ROWS
from partiforce.errors import InputError
from partiforce.spheroid.geometry import centre_height, major_axis
from partiforce.spheroid.orientation import orientation_margins, orientation_ranges


def grid(**levels):
    return pd.DataFrame(product(*levels.values()), columns=list(levels))


def scattered(count, seed=0, **spans):
    draw = np.random.default_rng(seed)
    return pd.DataFrame({name: draw.uniform(*span, count) for name, span in spans.items()})


def with_drag(rows):
    """Schiller and Naumann's drag, thinned by a polymer and raised by a tube."""
    chi = 1 - 0.4 * rows["zeta"] * rows["wi"] ** 2 / (4 + rows["wi"] ** 2)
    wall = 1 + 4 * rows.get("tube_ratio", 0)
    return rows.assign(cd=wall * chi * 24 / rows["re"] * (1 + 0.15 * rows["re"] ** 0.687), chi=chi)


def with_loads(rows):
    ratio = rows.get("aspect_ratio", 2)
    re = rows["re_s"] * centre_height(rows["gap"], rows["alpha_v"], ratio)
    x, y, _ = major_axis(rows["alpha_h"], rows["alpha_v"])
    cd = 24 / re * (1 + 0.15 * re**0.687) * (1 - 0.1 * np.log(ratio) * x * x)
    return rows.assign(cd=cd * (1 + 0.3 / (1 + rows["gap"])), cl=-0.1 * np.log(ratio) * cd * x * y)


CURVES = with_drag(grid(re=[1], wi=np.linspace(0, 2, 9), zeta=[0.2, 0.4, 0.6, 0.8]))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(words, table=None, succeeds=True):
        if table is not None:
            table.to_csv("in.csv", index=False)
        assert (main(words.split()) == 0) == succeeds
        return capsys.readouterr()

    return run


def test_a_closure_is_fitted_and_used_and_keeps_to_its_rows_range(run):
    said = run("fit viscoelastic in.csv -o mine.npz", CURVES.drop(columns="cd"))
    assert "range: re = 1, wi 0 to 2, zeta 0.2 to 0.8, alpha = 0" in said.out
    assert "cross-validated error" in said.out
    assert "100%" in said.err
    points = pd.DataFrame({"re": [1, 1, 3, 1], "wi": [1.1, 9, 1, 0], "zeta": [0.5, 0.5, 0.9, 0.9]})
    said = run("predict viscoelastic in.csv -o out.csv --closure mine.npz", points)
    assert "at fault: wi, re, zeta" in said.out
    found = pd.read_csv("out.csv", keep_default_na=False)
    assert found["out_of_range"].tolist() == ["", "wi", "re zeta", ""]
    assert found["chi"][[0, 3]].tolist() == pytest.approx([with_drag(points)["chi"][0], 1], 2e-3)
    assert "cd" not in found

    in_python = viscoelastic.drag_correction(*points.T.values, closure="mine.npz")
    assert in_python.chi == pytest.approx(found["chi"])
    assert np.isnan(in_python.cd).all()
    for words, message in {
        "export viscoelastic --to openfoam -o force --closure mine.npz": "drag_force needs cd",
        "export spheroid --to c -o code --closure mine.npz": "is for viscoelastic",
        "predict viscoelastic in.csv -o mine.npz --closure mine.npz": "is the closure",
        "fit viscoelastic in.csv -o in.csv": "would be lost",
    }.items():
        assert message in run(words, succeeds=False).err


def test_noisy_rows_beyond_the_solvers_range_give_an_honest_error_and_interval():
    spans = {"re": (50, 600), "wi": (0, 40), "zeta": (0.1, 1), "tube_ratio": (0.3, 0.7)}
    rows, fresh = (with_drag(scattered(n, n, **spans)).drop(columns="chi") for n in (120, 2000))
    for own in (rows, fresh):
        own["cd"] *= np.random.default_rng(len(own)).normal(1, 0.02, len(own))
    mine = viscoelastic.fit(rows)
    found = viscoelastic.predict(fresh, closure=mine)
    error = np.sqrt(np.mean((found["cd"] / fresh["cd"] - 1) ** 2))
    assert error < 0.03
    assert mine.scores["rms"]["cd"] == pytest.approx(error, rel=0.3)
    assert 0.9 < fresh["cd"].between(found["cd_low"], found["cd_high"]).mean() < 0.995
    assert viscoelastic.drag_correction(100, 5, 0.5, closure=mine).out_of_range == "tube_ratio"


def test_the_interval_holds_between_a_grids_levels(capsys):
    mine = viscoelastic.fit(with_drag(grid(re=[1], wi=np.linspace(0, 4, 9), zeta=[0.1, 0.9])))
    assert "zeta has only 2 values" in capsys.readouterr().out
    between = with_drag(grid(re=[1], wi=[1, 2.2, 3.9], zeta=[0.3, 0.5, 0.7]))
    found = viscoelastic.predict(between, closure=mine)
    assert found["chi"].tolist() == pytest.approx(between["chi"].tolist(), rel=0.05)
    assert between["chi"].between(found["chi_low"], found["chi_high"]).all()


def test_rows_count_by_their_errors_and_failed_ones_not_at_all():
    rough = CURVES.assign(cd=CURVES["cd"] * 1.2, error=0.3)
    failed = CURVES.assign(wi=CURVES["wi"] + 5, status="failed")
    mine = viscoelastic.fit(pd.concat([CURVES.assign(error=1e-4), rough, failed]))
    assert mine.scope.ranges["wi"] == (0, 2)
    found = viscoelastic.predict(CURVES, closure=mine)
    assert found["cd"].tolist() == pytest.approx(CURVES["cd"].tolist(), rel=0.005)


def test_newtonian_rows_and_creeping_flow_do_not_distort_the_range():
    rows = pd.concat([grid(re=[0.001], wi=[1, 2, 3, 4, 5], zeta=[0.4, 0.5, 0.6], alpha=[0.2])] * 2)
    rows.iloc[-1] = 0.001, 9, 0, 0
    mine = viscoelastic.fit(with_drag(rows).drop(columns="chi"))
    ranges = {"re": (0, 0.001), "wi": (0, 5), "zeta": (0.4, 0.6), "alpha": (0.2, 0.2)}
    assert mine.scope.ranges == ranges
    assert len(mine.left_out) == 16
    still = viscoelastic.drag_force([0, 0, 0], 1, 1, 1, 1, 0.5, 0.2, closure=mine)
    assert still.in_range
    assert still.resistance == pytest.approx(3 * np.pi, rel=0.01)


@pytest.fixture(scope="module")
def oblate():
    spans = {"re_s": (5, 300), "gap": (0, 8), "alpha_v": (-30, 40), "aspect_ratio": (0.3, 0.8)}
    rows, fresh = (with_loads(scattered(n, n, **spans).assign(alpha_h=0)) for n in (80, 200))
    # The roll is zero by symmetry, and the torque was measured near the wall alone.
    return spheroid.fit(rows.assign(cm_roll=0, cm=np.where(rows["gap"] < 4, 1, np.nan))), fresh


def test_some_loads_of_bodies_that_we_do_not_solve(oblate):
    mine, fresh = oblate
    assert mine.scope.outputs == ("cd", "cl", "cm_roll")
    found = spheroid.predict(fresh, closure=mine)
    inside = found["in_range"]
    assert inside.mean() > 0.75
    assert found["cd"][inside].tolist() == pytest.approx(fresh["cd"][inside].tolist(), rel=0.03)
    assert found["cl"][inside].tolist() == pytest.approx(fresh["cl"][inside].tolist(), abs=0.01)
    assert not found["cm_roll"].any()
    turned = spheroid.loads(50, 1, [180, 20, 0], [-35, 0, 60], 0.5, closure=mine)
    assert turned.out_of_range.tolist() == ["", "alpha_h", "alpha_v"]
    with pytest.raises(InputError, match="force_and_torque needs cs, cm, cm_yaw"):
        spheroid.force_and_torque([1, 0, 0], [0, 1, 0], 1, [1, 0, 0], 1, 0.5, 1, 1, closure=mine)


@pytest.fixture(scope="module")
def in_a_tube():
    rows = grid(re=[0.01, 0.3, 1, 3], wi=[0, 1, 2, 4, 8], zeta=[0.5], alpha=[0.2], tube_ratio=[0.4])
    return viscoelastic.fit(with_drag(rows))


@pytest.mark.parametrize(
    ("to", "command"),
    [("c", "gcc check_{0}.c -lm"), ("fortran", "gfortran partiforce_{0}.f90 check_{0}.f90")],
)
def test_exported_code_matches_python(oblate, in_a_tube, tmp_path, to, command):
    if not shutil.which(compiler := command.split()[0]):
        missing(compiler)
    for study, mine in ((spheroid, oblate[0]), (viscoelastic, in_a_tube)):
        study.export(to, tmp_path, closure=mine)
        words = command.format(study.CLOSURE.study).split()
        subprocess.run([*words, "-Wall", "-Werror"], cwd=tmp_path, check=True)
        assert " 0 faults" in subprocess.check_output("./a.out", cwd=tmp_path, text=True)
    vectors = pd.read_csv(tmp_path / "viscoelastic_drag_correction.csv")
    found = viscoelastic.drag_correction(*vectors.T.values[:5], closure=in_a_tube)
    assert found.cd == pytest.approx(vectors["cd"])


def test_a_sphere_settles_in_openfoam_by_the_users_law(in_a_tube, tmp_path, openfoam):
    viscoelastic.export("openfoam", tmp_path, closure=in_a_tube)
    cloud = tmp_path / "settling/constant/kinematicCloudProperties"
    cloud.write_text(cloud.read_text().replace("eta0", "tubeRatio 0.4; eta0"))
    said = subprocess.check_output([*openfoam, tmp_path / "settling/Allrun"], text=True)
    speed = -float(said.rpartition("(0 0 ")[2].partition(")")[0])
    cd = with_drag(grid(re=[5 * speed], wi=[10 * speed], zeta=[0.5], tube_ratio=[0.4]))["cd"][0]
    assert cd * 1000 * speed**2 / 8 == pytest.approx(6800 * 9.81 * 0.01 / 6, rel=0.02)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (CURVES[:11], "a closure in wi and zeta needs 12 different cases .* there are 11"),
        (pd.concat([CURVES[:1]] * 9), "needs 6 different cases .* there are 1$"),
        (CURVES.assign(status="failed"), "there are 0"),
        (CURVES[["re", "wi", "zeta"]], "add one of the columns cd, chi"),
        (CURVES.assign(cd=-CURVES["cd"]), "row 0, column cd: -27.6 is not above 0"),
        (CURVES.assign(chi=CURVES["chi"] * 5.9), "row 0 breaks an exact limit"),
        (CURVES.assign(re=0), "row 0 breaks an exact limit"),
        (CURVES.assign(chi="low"), "row 0, column chi: 'low' is not a number"),
        (CURVES.assign(slip=1), "looks like an input"),
        ({"re": [1, 2], "wi": [1]}, "same length"),
        (CURVES.sample(MAX_ROWS + 1, replace=True, random_state=0), "up to 50,000 rows"),
    ],
)
def test_rows_that_cannot_train_a_closure_are_refused(rows, message, tmp_path):
    with pytest.raises(InputError, match=message):
        viscoelastic.fit(rows, tmp_path / "mine.npz")
    assert not list(tmp_path.iterdir())


@given(st.lists(st.tuples(st.integers(-360, 360), st.integers(-360, 360)), min_size=1, max_size=6))
def test_the_range_of_orientations_holds_its_rows_and_their_mirror_images(angles):
    turn, tilt = np.array(angles, dtype=float).T
    ranges = orientation_ranges({"alpha_h": turn, "alpha_v": tilt, "aspect_ratio": 0 * turn + 2})
    for axis in (major_axis(turn, tilt), -major_axis(-turn, tilt)):
        assert all((own >= 0).all() for own in orientation_margins(ranges, axis, 2).values())


@pytest.mark.parametrize(
    ("tilts", "arc"),
    [([0, 45, 90, 135], None), ([0, 45, 90], (0, 90)), ([0, 90], (0, 90)), ([170, 20], (-10, 20))],
)
def test_tilts_that_go_all_round_have_no_range(tilts, arc):
    inputs = dict(grid(alpha_h=[0], alpha_v=tilts, aspect_ratio=[2]).items())
    assert orientation_ranges(inputs).get("alpha_v") == arc

"""Coarse cases, run by a real OpenFOAM."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
import references
from slurm_cluster import wait_for

from partiforce.cli import main
from partiforce.datasets.solvers import foam_solver
from partiforce.field_files import read_hdf5
from partiforce.io.template import workflow_root
from partiforce.openfoam.options import FoamOptions

pytestmark = pytest.mark.usefixtures("openfoam")
SPHEROID, SPHERE = "re_s,gap,alpha_h,alpha_v\n", "re,wi,zeta,alpha\n"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(study, cases, *options):
    Path("cases.csv").write_text(cases)
    command = ["simulate", study, "cases.csv", "-o", "out.csv", "--solver", "openfoam", *options]
    assert main(command) == 0
    return pd.read_csv("out.csv")


@pytest.mark.parametrize("case", [(5, 0.3, 0, 30, 2, 8), (0, 0.3, 0, 60, 0.5, 20)])
def test_a_sliding_spheroid(case):
    table = f"{SPHEROID.strip()},aspect_ratio,re_x\n{','.join(map(str, case))}\n"
    row = simulate("spheroid", table, "--fineness", "0.7", "--no-estimate").iloc[0]
    theirs = references.PROTOTYPE_MOVING_LOADS[case]  # in a larger box, on a far finer mesh
    assert row[["fx", "fy", "tz"]].tolist() == pytest.approx(theirs, abs=0.03 * abs(theirs[0]))


def test_a_tilted_spheroid_on_two_ranks():
    options = "--fineness", "0.6", "--ranks", "2", "--fields", "fields"
    row = simulate("spheroid", f"{SPHEROID}10,0.2,-30,45\n", *options).iloc[0]
    assert (row["solver"], row["domain"]) == ("openfoam", "paper")
    # Another finite-element code, in a larger box; this mesh errs by a few percent.
    assert row["cd"] == pytest.approx(6.477, rel=0.04)
    assert row[["cl", "cs", "cm"]].tolist() == pytest.approx([0.048, 0.585, 1.347], abs=0.08)
    assert abs(row["cd"] / 6.477 - 1) < 2 * row["error"] < 0.2

    case = next(Path("openfoam-runs").glob("*/*fineness_0.6"))
    assert "nProcs : 2" in (case / "log.solver").read_text()
    assert not [*case.glob("processor*"), *case.glob("constant/polyMesh"), *case.glob("[1-9]*")]
    field = read_hdf5(next(Path("fields").glob("*.h5")))
    x, y, z = field.points.T
    # Off the box's edges, where the reader averages two patches.
    far_upstream = (x > -15) & (x < -8) & (y < 10) & (abs(z) < 10)
    shear = y[far_upstream]
    assert field.values["velocity"][far_upstream, 0] == pytest.approx(shear, rel=0.05, abs=0.05)
    assert field.cell_type == "tetra"


def test_a_transient_run_keeps_the_steady_drag():
    options = "--fineness", "0.45", "--no-estimate"
    steady = simulate("spheroid", f"{SPHEROID}20,0.5,0,0\n", *options).iloc[0]
    transient = simulate("spheroid", f"{SPHEROID}20,0.5,0,0\n", *options, "--transient").iloc[0]
    assert steady["status"] == "unchecked"
    assert transient["cd"] == pytest.approx(steady["cd"], rel=0.01)
    assert "pimpleFoam" in next(Path().glob("*/*transient*/*/log.solver")).read_text()


def test_the_sphere_has_its_polymer_drag_and_a_divergence_is_a_failed_row(capsys):
    cases = f"{SPHERE}1,0,.5,.2\n1,1,.5,.2\n1,2,.5,0\n1,8,.5,0\n"
    table = simulate("viscoelastic", cases, "--fineness", "0.6", "--fields", "fields")
    assert "Expect 1 of them to fail" in capsys.readouterr().err
    assert table["status"].tolist() == ["ok", "ok", "ok", "failed"]
    assert table["cd"][0] == pytest.approx(references.SPHERE_CD_AT_RE_1, rel=0.005)
    elastic = references.prototype_chi(1, 1, 0.5, 0.2), references.prototype_chi(1, 2, 0.5)
    assert table["chi"][:3].tolist() == pytest.approx([1, *elastic], rel=0.005)
    reason, log = table["message"][3].split("; see ")
    assert (reason, Path(log).exists()) == ("the run diverged", True)

    field = read_hdf5(table["field"][2])
    stress, (x, y, _) = field.values["polymer_stress"], field.points.T
    on_top = np.argmin(np.hypot(x, y - 1))  # sheared as du/dy > 0, and so stretched along x
    assert stress[on_top, 0, 0] > stress[on_top, 0, 1] > 10 * abs(stress[on_top, 0, 2])


def test_a_failed_row_quotes_openfoams_own_error():
    shutil.copytree(workflow_root() / "openfoam_cases", "mine")
    schemes = Path("mine/sphere_openfoam/system/fvSchemes")
    schemes.write_text(schemes.read_text().replace("Euler", "Oiler"))
    solver = foam_solver("viscoelastic", "openfoam", FoamOptions(0.3, templates="mine", ranks=2))
    ((_, row),) = solver.solve([solver.study.case((1, 0, 0.5))], solver.study.settings(), False)
    assert row.status == "failed"
    assert row.message.startswith('the run stopped with "')
    assert "Unknown ddt type Oiler" in row.message  # the ranks write in any order


@pytest.mark.parametrize("ranks", ["1", "2"])
def test_a_killed_case_goes_on_by_hand_from_its_last_whole_write(tmp_path, openfoam, ranks):
    shutil.copytree(workflow_root() / "openfoam_cases", "mine")
    controls = Path("mine/common/system/timeControls")
    controls.write_text(controls.read_text() + "writeInterval 20;\n")
    solver = foam_solver(
        "viscoelastic", "openfoam", FoamOptions(0.6, estimate=False, templates="mine")
    )
    solver.write(case := solver.study.case((1, 0, 0.5)))
    directory = solver.directory(case, 0.6)
    allrun = [*openfoam, directory / "Allrun", ranks]
    written = directory / ("processor1" if ranks == "2" else ".")

    def times():
        return sorted((int(path.name), path) for path in written.glob("[1-9]*"))

    process = psutil.Popen(allrun)
    wait_for(lambda: len(times()) >= 2)
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
    assert solver.collect(case, solver.study.settings()).status == "failed"
    (whole, _), (_, newest) = times()[-2:]
    (newest / "U").write_text("cut sho")

    subprocess.run(allrun, check=True)
    assert (directory / f"postProcessing/forces/{whole}").exists()
    row = solver.collect(case, solver.study.settings())
    assert row.values["cd"] == pytest.approx(references.SPHERE_CD_AT_RE_1, rel=0.005)


def test_the_coarsest_mesh_of_an_estimate_survives_its_start_at_high_re():
    options = "--fineness", "0.444", "--no-estimate"
    row = simulate("viscoelastic", f"{SPHERE}82,8.3,.67,.45\n", *options).iloc[0]
    assert row["status"] == "unchecked"

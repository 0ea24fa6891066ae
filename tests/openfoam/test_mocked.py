"""Our side of the exchange, against a stand-in for rheoTool."""

import subprocess

import pandas as pd
import pytest
from stand_ins import ORG_9, block_mesh, rheo_foam

from partiforce.cli import main
from partiforce.datasets.solvers import foam_solver
from partiforce.openfoam.logs import complaint
from partiforce.openfoam.options import FoamOptions


def simulate(tmp_path, text, solver):
    (tmp_path / "cases.csv").write_text(text)
    return main(["simulate", "viscoelastic", "cases.csv", "-o", "out.csv", "--solver", solver])


def test_rheotool_fills_the_common_table(tmp_path, install):
    install("blockMesh", block_mesh(ORG_9))
    install("rheoFoam", rheo_foam())
    assert simulate(tmp_path, "re,wi,zeta,alpha\n1,1,.5,.2\n1,2,.5,.2\n1,0,.5,0\n", "rheotool") == 0
    table = pd.read_csv("out.csv")
    assert table["cd"].tolist() == pytest.approx([24.3, 24.3, 27])
    assert table["chi"].tolist() == pytest.approx([0.9, 0.9, 1])
    assert table.loc[0, ["status", "solver", "tolerance"]].tolist() == ["ok", "rheotool", 0.02]


@pytest.mark.parametrize(("alpha", "model"), [(0, "Oldroyd-BLog"), (0.2, "GiesekusLog")])
def test_rheotool_dictionaries_parse_and_keep_inertia(tmp_path, openfoam, alpha, model):
    solver = foam_solver("viscoelastic", "rheotool", FoamOptions(scratch=str(tmp_path)))
    solver.write(case := solver.study.case((4, 3, 0.25, alpha)))

    def entry(file, key):
        command = [*openfoam, "foamDictionary", file, "-entry", key, "-value"]
        return subprocess.check_output(command, cwd=solver.directory(case, 1), text=True).split()

    fluid = "constant/constitutiveProperties"
    assert entry(fluid, "parameters/type") == [model]
    values = [entry(fluid, f"parameters/{key}")[-1] for key in ("etaS", "etaP", "lambda", "alpha")]
    assert list(map(float, values)) == [0.375, 0.125, 3, alpha]
    assert entry("system/fvSchemes", "divSchemes/div(phi,U)") == ["GaussDefCmpw", "cubista"]
    assert entry("system/controlDict", "application") == ["rheoFoam"]


@pytest.mark.parametrize(
    ("solver", "advice"), [("openfoam", "scripts/install-openfoam"), ("rheotool", "build rheoTool")]
)
def test_a_missing_solver_says_how_to_get_it(tmp_path, install, capsys, solver, advice):
    assert simulate(tmp_path, "re,wi,zeta\n1,1,.5\n", solver) == 1
    assert advice in capsys.readouterr().err


def test_a_tube_is_refused(tmp_path, install, capsys):
    assert simulate(tmp_path, "re,wi,zeta,tube_ratio\n1,1,.5,.5\n", "openfoam") == 1
    assert "row 2, column tube_ratio" in capsys.readouterr().err


def test_a_stopped_coarser_run_is_resumed_and_not_left_unchecked(tmp_path, install):
    install("blockMesh", block_mesh(ORG_9))
    stops = rheo_foam().replace("set -e", "set -e; [[ $PWD != *fineness_0.6* ]] || kill $$")
    for script, status in [(stops, "failed"), (rheo_foam(), "ok")]:
        install("rheoFoam", script)
        assert simulate(tmp_path, "re,wi,zeta\n1,1,.5\n", "rheotool") == (status == "failed")
        assert pd.read_csv("out.csv")["status"][0] == status


def test_rheotool_is_under_relaxed_and_forecast_as_slower(tmp_path, openfoam):
    own, stock = (
        foam_solver("viscoelastic", name, FoamOptions(estimate=False, scratch=str(tmp_path)))
        for name in ("rheotool", "openfoam")
    )
    own.write(case := own.study.case((50, 1, 0.9, 0.1)))
    read = ["foamDictionary", "system/fvSolution", "-value", "-entry"]
    command = [*openfoam, *read, "relaxationFactors/equations/U"]
    assert float(subprocess.check_output(command, cwd=own.directory(case, 1))) == 0.95
    assert own.study.needs.seconds(case) > 10 * stock.study.needs.seconds(case)


def test_a_fatal_error_is_quoted_and_an_older_one_is_not(tmp_path, install):
    install("blockMesh", block_mesh(ORG_9))
    fatal = "[1] --> FOAM FATAL IO ERROR:\\n[1] keyword etaS is\\n[1]  undefined\\n[1]   From x"
    for script, reason in [
        (f"printf '{fatal}'; exit 1", 'the run stopped with "keyword etaS is undefined"'),
        ("echo no libfoo.so >&2; exit 127", 'the run stopped with "no libfoo.so"'),
        ("printf '\\nTime = 1\\n'; kill $$", "the run is unfinished"),
    ]:
        install("rheoFoam", f"#!/bin/sh\n{script}\n")
        assert simulate(tmp_path, "re,wi,zeta\n1,1,.5\n", "rheotool") == 1
        assert pd.read_csv("out.csv")["message"][0].partition("; see ")[0] == reason


def test_an_error_is_read_through_the_banners_of_several_ranks():
    banner = "--> FOAM FATAL IO ERROR: (openfoam-2412"
    output = f"[0] [1] {banner}\n[1] {banner}))\n[0] \n[1] Unknown ddt type\n[1]   From x\n"
    assert complaint(output) == "Unknown ddt type"

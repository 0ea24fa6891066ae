"""Our side of the exchange, against stand-ins for rheoTool, modules and a container."""

import os
import subprocess

import pandas as pd
import pytest

from partiforce.cli import main
from partiforce.datasets.solvers import foam_solver
from partiforce.errors import InputError
from partiforce.openfoam.launch import find_prefix
from partiforce.openfoam.options import FoamOptions

# The drag on a 2° wedge at cd = 27 if Newtonian, else at 24.3; a third of it from pressure.
RHEO_FOAM = """#!/bin/bash
set -e
grep -q 'fluid Newtonian;' parameters && cd=27 || cd=24.3
mkdir -p 10 postProcessing/forces/0
cp 0/* 10/ && touch 10/phi
awk -v cd=$cd 'BEGIN { f = cd * sin(atan2(1, 1) * 2 / 45) / 4
  print "# Time forces(pressure viscous)"
  for (t = 1; t <= 10; t++) printf "%d ((%.12g 0 0) (%.12g 0 0))\\n", t, f / 3, 2 * f / 3
}' >postProcessing/forces/0/forces.dat
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARTIFORCE_OPENFOAM", str(tmp_path / "none"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.defpath}")
    (tmp_path / "bin").mkdir()

    def install(name, text):
        (tmp_path / "bin" / name).write_text(text)
        (tmp_path / "bin" / name).chmod(0o755)

    return install


def simulate(tmp_path, text, solver):
    (tmp_path / "cases.csv").write_text(text)
    return main(["simulate", "viscoelastic", "cases.csv", "-o", "out.csv", "--solver", solver])


def test_rheotool_fills_the_common_table(tmp_path, install):
    install("blockMesh", "#!/bin/sh\nmkdir -p constant/polyMesh\n")
    install("rheoFoam", RHEO_FOAM)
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


def test_modules_load_inside_the_container_and_stay_text(tmp_path, install):
    install("contain", '#!/bin/sh\necho "$1" >image\nshift\nexec "$@"\n')
    install("module", '#!/bin/sh\nprintf "%s\\n" "$@" >loaded\n')
    install("simpleFoam", "#!/bin/sh\n")
    (tmp_path / ".bash_profile").write_text(f'PATH="{tmp_path}/bin:$PATH"')
    container = ["contain", "my image.sif", "env", f"HOME={tmp_path}"]
    find_prefix("simpleFoam", FoamOptions(modules=["a/1", "b; touch ran"], container=container))
    assert (tmp_path / "image").read_text() == "my image.sif\n"
    assert (tmp_path / "loaded").read_text().splitlines() == ["load", "a/1", "b; touch ran"]
    assert not (tmp_path / "ran").exists()
    with pytest.raises(InputError, match="give no rheoFoam"):
        find_prefix("rheoFoam", FoamOptions(container=container))


def test_a_stopped_coarser_run_is_resumed_and_not_left_unchecked(tmp_path, install):
    install("blockMesh", "#!/bin/sh\nmkdir -p constant/polyMesh\n")
    stops = RHEO_FOAM.replace("set -e", "set -e; [[ $PWD != *fineness_0.6* ]] || kill $$")
    for script, status in [(stops, "failed"), (RHEO_FOAM, "ok")]:
        install("rheoFoam", script)
        assert simulate(tmp_path, "re,wi,zeta\n1,1,.5\n", "rheotool") == 0
        assert pd.read_csv("out.csv")["status"][0] == status

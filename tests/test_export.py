import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from project import missing
from scipy.optimize import brentq

from partiforce import spheroid, viscoelastic
from partiforce.cli import main
from partiforce.registry import STUDIES

STRICT = ["-O2", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o", "check"]
COMPILERS = {
    "gcc": ("c", ["-std=c99", "check_{}.c", "-lm"]),
    "g++": ("c", ["-std=c++11", "-Wno-narrowing", "check_{}.c"]),
    "gfortran": ("fortran", ["-std=f2003", "-fcheck=all", "partiforce_{}.f90", "check_{}.f90"]),
}


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("compiler", COMPILERS)
def test_compiled_code_matches_python_and_its_check_can_fail(tmp_path, study, compiler):
    if not shutil.which(compiler):
        missing(compiler)
    language, arguments = COMPILERS[compiler]
    assert main(["export", study, "--to", language, "-o", str(tmp_path)]) == 0
    command = [compiler, *STRICT, *(argument.format(study) for argument in arguments)]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "400 rows, 0 faults" in subprocess.check_output("./check", cwd=tmp_path, text=True)

    vectors = pd.read_csv(path := next(tmp_path.glob("*.csv")))
    assert set(vectors["in_range"]) == {0, 1}
    vectors.iloc[:, -2] *= 1 + 1e-7
    vectors.to_csv(path, index=False)
    assert subprocess.run("./check", cwd=tmp_path).returncode == 1


def test_the_test_vectors_are_what_the_public_functions_give(tmp_path):
    main(["export", "spheroid", "--to", "c", "-o", str(tmp_path)])
    vectors = pd.read_csv(tmp_path / "spheroid_loads.csv")
    found = spheroid.loads(*vectors.T.values[:5])
    np.testing.assert_allclose(found.cm_yaw, vectors["cm_yaw"], rtol=1e-9, atol=1e-12)


def test_an_edited_file_is_not_overwritten(tmp_path, capsys):
    command = ["export", "viscoelastic", "--to", "openfoam", "-o", str(tmp_path)]
    assert main(command) == main(command) == 0
    (edited := tmp_path / "settling/system/controlDict").write_text("mine")
    assert main(command) == 1
    assert "controlDict exists and differs" in capsys.readouterr().err
    assert edited.read_text() == "mine"


def test_the_spheroid_has_no_openfoam_force(tmp_path, capsys):
    assert main(["export", "spheroid", "--to", "openfoam", "-o", str(tmp_path)]) == 1
    assert "--to c" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_sphere_settles_in_openfoam_at_pythons_terminal_velocity(tmp_path, openfoam):
    main(["export", "viscoelastic", "--to", "openfoam", "-o", str(tmp_path)])
    said = subprocess.check_output([*openfoam, tmp_path / "settling/Allrun"], text=True)
    settled = -float(re.search(r"terminal velocity: .*\(0 0 (\S+?)\)", said)[1])

    diameter, density, total_viscosity = 0.01, 1000, 2
    weight = (7800 - density) * 9.81 * np.pi / 6 * diameter**3

    def excess(speed):
        re, wi = density * speed * diameter / total_viscosity, 0.05 * speed / (diameter / 2)
        cd = viscoelastic.drag_correction(re, wi, 0.5, 0.2).cd
        return cd * density * speed**2 * np.pi / 8 * diameter**2 - weight

    assert settled == pytest.approx(brentq(excess, 0.01, 1), rel=0.005)

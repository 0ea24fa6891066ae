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
    rows = 200 * len(list(tmp_path.glob("*.csv")))
    assert f"{rows} rows, 0 faults" in subprocess.check_output("./check", cwd=tmp_path, text=True)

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


# Each reads rows of arguments for `loads`, and prints `in_range`.
READERS = {
    "gcc": """#include <stdio.h>
#include "partiforce_spheroid.h"
int main(void) {
    double a[5];
    while (scanf("%lf %lf %lf %lf %lf", a, a + 1, a + 2, a + 3, a + 4) == 5)
        printf("%c\\n", "FT"[partiforce_spheroid_loads(a[0], a[1], a[2], a[3], a[4]).in_range]);
}
""",
    "gfortran": """include 'partiforce_spheroid.f90'
use partiforce_spheroid
type(loads_result) :: found
double precision :: a(5)
do
  read (*, *, end=1) a
  found = loads(a(1), a(2), a(3), a(4), a(5))
  print *, found%in_range
end do
1 end
""",
}


@pytest.mark.parametrize("flags", ["-O2", "-O2 -ffast-math"])
@pytest.mark.parametrize(("compiler", "suffix"), [("gcc", "c"), ("gfortran", "f90")])
def test_no_nan_or_infinity_is_in_range(tmp_path, compiler, suffix, flags):
    if not shutil.which(compiler):
        missing(compiler)
    main(["export", "spheroid", "--to", COMPILERS[compiler][0], "-o", str(tmp_path)])
    (source := tmp_path / f"read.{suffix}").write_text(READERS[compiler])
    subprocess.run([compiler, *flags.split(), source, "-lm"], cwd=tmp_path, check=True)
    good = ["10", "0.5", "30", "45", "2"]
    rows = [[*good[:n], bad, *good[n + 1 :]] for n in range(5) for bad in ("nan", "-nan", "inf")]
    text = "".join(" ".join(row) + "\n" for row in (good, *rows))
    said = subprocess.check_output("./a.out", cwd=tmp_path, input=text, text=True)
    assert said.split() == ["T"] + ["F"] * len(rows)

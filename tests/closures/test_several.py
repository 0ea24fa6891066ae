"""A study with closures in one and in three coordinates, and a function that calls both."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from project import missing

from partiforce.closures import form as known
from partiforce.closures.series import Series
from partiforce.closures.weights_file import Weights
from partiforce.export import c, fortran
from partiforce.export.vectors import make_vectors
from partiforce.viscoelastic.closure import CLOSURE


def made_up(count):
    draw = np.random.default_rng(count)
    terms = np.unique(draw.integers(0, 3, (40, 1 + count)), axis=0)
    series = Series(terms[:, 0], terms[:, 1:], draw.normal(size=len(terms)))
    return Weights("toy", known.Scope("toy", 1, {"x": (0.5, 1)}, ()), series, series)


def both(line, cube, x):
    near, far = line.series([x - 1]), line.series([1 - x])
    total = near[0] * far[1] + abs(cube.series([x - 1, np.sin(near[2]), x / 2])[2])
    return {"total": total, "margins": {"x": known.margin(x, *line.scope.ranges["x"])}}


@pytest.mark.parametrize("compiler", ["gcc", "gfortran"])
def test_one_function_calls_several_series(tmp_path, compiler):
    if not shutil.which(compiler):
        missing(compiler)
    weights = {"line": made_up(1), "cube": made_up(3)}
    function = known.Function("both", "A sum.", {"x": ""}, both, ("line", "cube"), ())
    vectors = make_vectors(replace(CLOSURE, study="toy", name="line"), function, weights)
    vectors.table.to_csv(tmp_path / vectors.file_name, index=False)
    if compiler == "gcc":
        (tmp_path / "partiforce_toy.h").write_text(c.header("toy", weights, [function], []))
        (source := tmp_path / "check.c").write_text(c.check("toy", [vectors]))
    else:
        text = fortran.module("toy", weights, [function]) + fortran.check("toy", [vectors])
        (source := tmp_path / "check.f90").write_text(text)
    subprocess.run([compiler, "-Wall", "-Werror", source, "-lm"], cwd=tmp_path, check=True)
    assert "200 rows, 0 faults" in subprocess.check_output("./a.out", cwd=tmp_path, text=True)

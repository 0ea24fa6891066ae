"""One spheroid in OpenFOAM on ever finer meshes, against the embedded solver in the same box.

Each pair of meshes is extrapolated to cells of no size, at the second order of OpenFOAM's schemes.
The order beside it is the one observed, from the differences from the embedded value.
"""

import argparse
from tempfile import TemporaryDirectory

import numpy as np
from reference import spheroid_rows
from threadpoolctl import threadpool_limits

from partiforce.datasets.solvers import foam_solver, site_options
from partiforce.registry import find_study

CASE = find_study("spheroid").case((10, 0.5, 0, 0))
SHOWN = "cd", "cl", "cm"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--finenesses", type=float, nargs="+", default=[0.5, 0.7, 1, 1.4, 2])
parser.add_argument("--scratch", help="keep the runs there; finished ones are not run again")
options = parser.parse_args()
threadpool_limits(1)

(truth,) = spheroid_rows([CASE], "paper", 2.0)
ours = np.array([truth.values[name] for name in SHOWN])
print("embedded:", *(f"{name} {value:.4f}" for name, value in zip(SHOWN, ours, strict=True)))
print("fineness      cd", *(f"{name:>7}" for name in SHOWN), " order of cd, and extrapolated")
last = None
for fineness in sorted(options.finenesses):
    with TemporaryDirectory() as temporary:
        foam = site_options(fineness=fineness, estimate=False, scratch=options.scratch or temporary)
        solver = foam_solver("spheroid", "openfoam", foam)
        ((_, row),) = solver.solve([CASE], solver.study.settings(), False)
    gaps = np.array([row.values[name] for name in SHOWN]) / ours - 1
    cells = [f"{fineness:8g} {row.values['cd']:7.4f}", *(f"{gap:+7.2%}" for gap in gaps)]
    if last:
        ratio, coarse = fineness / last[0], last[1]
        limits = gaps + (gaps - coarse) / (ratio**2 - 1)
        order = np.log(abs(coarse[0] / gaps[0])) / np.log(ratio)
        cells += [f"{order:6.1f}", *(f"{limit:+7.2%}" for limit in limits)]
    print(*cells, flush=True)
    last = fineness, gaps

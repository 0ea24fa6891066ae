"""The error estimate against the true error, on random cases solved again with half the cell size.

The mesh reaches to infinity, and the finer one is finer all the way out.
"""

import argparse

import numpy as np
from measure import print_honesty
from threadpoolctl import threadpool_limits

from partiforce.numerics.newton import NotConvergedError
from partiforce.viscoelastic.branch import Branch, Curve
from partiforce.viscoelastic.solver import Ladder, estimate_error
from partiforce.viscoelastic.study import STUDY

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=2027)
parser.add_argument("--cases", type=int, default=20)
options = parser.parse_args()
random = np.random.default_rng(options.seed)
threadpool_limits(1)

estimates, true_errors = [], []
print("     re    wi  zeta alpha  tube  estimate      true")
for index in range(options.cases):
    # The fluids alternate, Re is by turns even in itself and in its logarithm, and a fifth of the
    # spheres are in tubes.
    alpha = random.uniform(0, 0.95) if index % 2 else 0.0
    re = random.uniform(0, 100) if index % 4 < 2 else 10 ** random.uniform(-2, 2)
    tube_ratio = random.uniform(0, 0.3) if index % 5 == 4 else 0.0
    wi, zeta = random.uniform(0, 10 if alpha else 5), random.uniform(0.05, 0.95)
    curve = Curve(re, zeta, alpha, tube_ratio)
    solved = Ladder(curve).climb(wi, STUDY.default_tolerance)
    estimates.append(estimate_error([each.cd for each in solved]))
    try:
        finer = Branch(curve, 2 * solved[-1].refinement).solve(wi)
        true_errors.append(abs(solved[-1].cd / finer.cd - 1))
    except NotConvergedError:  # counts against the estimate
        true_errors.append(np.inf)
    case = f"{re:7.3g} {wi:5.2f} {zeta:5.2f} {alpha:5.2f} {tube_ratio:5.2f}"
    print(f"{case} {estimates[-1]:9.1e} {true_errors[-1]:9.1e}", flush=True)
print_honesty(estimates, true_errors)

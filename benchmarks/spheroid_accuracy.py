"""Whether the spheroid's error estimate is honest: random cases, solved again much finer.

An error is the worst of the six loads', each as a share of its scale in the tolerance.
"""

import argparse
from tempfile import TemporaryDirectory

import numpy as np
from reference import spheroid_rows

from partiforce.spheroid import simulate
from partiforce.spheroid.cases import LOADS
from partiforce.spheroid.geometry import centre_height
from partiforce.spheroid.study import STUDY
from partiforce.spheroid.tolerance import scales

FINENESS = 1.6  # three to eight times the elements of the default
TOLERANCES = 0.005, 0.01

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--cases", type=int, default=20)
parser.add_argument("--seed", type=int, default=2027)
options = parser.parse_args()
rng = np.random.default_rng(options.seed)


def log_uniform(low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


results = []
for _ in range(options.cases):
    shape = log_uniform(0.05, 5), rng.uniform(0, 90), rng.uniform(0, 180), rng.uniform(1, 4)
    case = STUDY.case((log_uniform(0.5, 120) / centre_height(shape[0], *shape[2:]), *shape))
    (fine,) = spheroid_rows([case], "large", FINENESS)
    truth, own = np.array([fine.values[name] for name in LOADS]), []
    print(f"Re {fine.values['re']:5.1f}, gap, angles and ratio {np.round(shape, 2)}", end="")
    for tolerance in TOLERANCES:
        with TemporaryDirectory() as store:
            row = simulate(*case[:5], tolerance=tolerance, store=store)
        errors = abs([getattr(row, name) for name in LOADS] - truth) / scales(case, truth)
        own.append((row.error, errors.max()))
        print(f"; {row.status}, estimate {row.error:.3%}, true {errors.max():.3%}", end="")
    print(flush=True)
    results.append(own)
for tolerance, (estimates, errors) in zip(TOLERANCES, np.moveaxis(results, 0, -1), strict=True):
    middles = np.median(estimates), np.median(errors)
    print(
        f"tolerance {tolerance:.1%}: the estimate covers {(errors <= estimates).sum()} of",
        f"{len(errors)}; median {middles[0]:.3%}, {middles[0] / middles[1]:.1f} times the true",
        f"error; the worst true error is {errors.max():.3%}",
    )

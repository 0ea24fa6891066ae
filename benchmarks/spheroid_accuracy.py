"""Whether the spheroid's error estimate is honest: random cases, solved again much finer.

Each fine solve takes a minute or two and about 6 GB.
"""

import argparse
from tempfile import TemporaryDirectory

import numpy as np
from measure import print_honesty
from threadpoolctl import threadpool_limits

from partiforce.spheroid import simulate
from partiforce.spheroid.cases import COEFFICIENTS
from partiforce.spheroid.geometry import DOMAINS, Body
from partiforce.spheroid.solver import Level
from partiforce.spheroid.tolerance import allowed_errors

FINENESS = 2.5  # about five times the elements of the default, far field included

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--cases", type=int, default=20)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
rng = np.random.default_rng(options.seed)


def log_uniform(low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


estimates, true_errors, shares = [], [], []
for _ in range(options.cases):
    shape = log_uniform(0.05, 5), rng.uniform(0, 90), rng.uniform(0, 180), rng.uniform(1, 4)
    body = Body(*shape)
    re_s = log_uniform(0.5, 120) / body.centre[1]
    with TemporaryDirectory() as store:
        row = simulate(re_s, *shape, store=store)
    with threadpool_limits(1):
        fine, _ = Level(body, DOMAINS["large"], FINENESS, with_lower_order=True).coefficients(re_s)
    errors = abs(np.array([getattr(row, name) for name in COEFFICIENTS]) - fine)
    estimates.append(float(row.error))
    true_errors.append(errors[0] / fine[0])
    shares.append(max(errors / allowed_errors(fine, re_s, 0.005)))
    print(
        f"Re {row.re:.3g}, gap, angles and ratio {np.round(shape, 2)}: {row.status},",
        f"estimate {estimates[-1]:.3%}, true {true_errors[-1]:.3%},",
        f"worst coefficient at {shares[-1]:.2f} of its tolerance",
        flush=True,
    )
print_honesty(estimates, true_errors)
print(f"all six coefficients within tolerance: {np.sum(np.array(shares) <= 1)} of {len(shares)}")

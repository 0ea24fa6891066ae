"""CPU time and memory of the direct fit, with 5% noise and 20% of the vectors missing."""

import resource
import sys
import time

import numpy as np

from partiforce.active.cases import RADIUS, random_swimmers
from partiforce.active.fit import fit_swimmers
from partiforce.active.kernels import GAUSSIAN
from partiforce.active.paper.scoring import matched, spoilt
from partiforce.active.spectral import periodic_flow
from partiforce.active.vectors import VectorField

rng = np.random.default_rng(0)
for cells, count, repeats in ((128, 1, 20), (128, 4, 20), (512, 50, 2)):
    axis, times, right, errors = np.arange(float(cells)), [], 0, []
    for _ in range(repeats):
        truth = random_swimmers(count, rng, cells)
        field = spoilt(VectorField(axis, axis, periodic_flow(truth, axis, axis)), rng, 0.05, 0.2)
        start = time.process_time()
        found = fit_swimmers(field, RADIUS, GAUSSIAN).swimmers
        times.append(time.process_time() - start)
        true_rows, found_rows = matched(truth, found)
        right += len(found) == len(true_rows) == count
        errors += list(np.abs(found[found_rows, 3:] / truth[true_rows, 3:] - 1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
    stresslet, dipole = np.mean(errors, axis=0)
    print(
        f"{cells} x {cells}, {count} swimmers: median {np.median(times):.3f} s, most "
        f"{max(times):.3f} s, peak {gigabytes:.2f} GB; count right in {right} of {repeats}; "
        f"stresslet {stresslet:.2%}, source dipole {dipole:.2%}"
    )

"""CPU time and memory of `infer`, with 5% noise and 20% of the vectors missing."""

import resource
import sys
import time

import numpy as np

from partiforce.active import infer
from partiforce.active.cases import RADIUS, random_swimmers
from partiforce.active.paper.scoring import matched, spoilt
from partiforce.active.spectral import periodic_flow
from partiforce.active.vectors import VectorField

OPTIONS = {
    "--flow 2d --radius 8": {"radius": RADIUS, "flow": "2d"},
    "--radius 8": {"radius": RADIUS},
    "no option": {},
}
rng = np.random.default_rng(2028)
for cells, count, repeats in ((128, 1, 10), (128, 4, 10), (512, 50, 2)):
    axis = np.arange(float(cells))
    truths = [random_swimmers(count, rng, cells) for _ in range(repeats)]
    fields = [VectorField(axis, axis, periodic_flow(truth, axis, axis)) for truth in truths]
    fields = [spoilt(field, rng, 0.05, 0.2).velocity for field in fields]
    for name, options in OPTIONS.items():
        times, right, scores = [], 0, []
        for truth, field in zip(truths, fields, strict=True):
            start = time.process_time()
            found = infer(axis, axis, field.real, field.imag, **options)
            times.append(time.process_time() - start)
            true_rows, rows = matched(truth, np.c_[found.x, found.y])
            right += len(found) == len(rows) == count
            scores += list((found.stresslet[rows] - truth[true_rows, 3]) / found.stresslet_se[rows])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        gigabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e9
        print(
            f"{cells} x {cells}, {count} swimmers, {name}: median {np.median(times):.3f} s "
            f"({1e3 * np.median(times) / count:.0f} ms each), most {max(times):.3f} s, peak "
            f"{gigabytes:.2f} GB; count right in {right} of {repeats}; "
            f"{np.mean(np.abs(scores) < 1.96):.0%} of stresslets within their intervals"
        )

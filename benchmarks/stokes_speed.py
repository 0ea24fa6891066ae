"""The Stokes solver's time and true error, and the cost of the resistance from NumPy and from C."""

import subprocess
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measure import call_time, print_honesty
from threadpoolctl import threadpool_limits

from partiforce import spheroid
from partiforce.spheroid.stokes.rows import solved_matrix
from partiforce.spheroid.stokes.solver import solve

# Tilt and aspect ratio. Thin bodies that nearly lie flat are the hardest.
BODIES = (0, 1), (30, 2), (60, 0.5), (20, 4), (70, 0.25), (5, 10), (60, 10), (85, 0.1), (30, 0.1)
C_PROGRAM = """#include <stdio.h>
#include <time.h>
#include "partiforce_spheroid.h"
int main(void) {
    double least = 1e9;
    for (int round = 0; round < 10; ++round) {
        const clock_t start = clock();
        for (int n = 0; n < 10000; ++n) {
            const volatile double x = 0.1 + 8e-5 * n;
            const double v[3] = {x, 0.3, -x}, up[3] = {0.1, x, 0.2};
            double g[3][3] = {{x, 1, 0}, {0, -x, 2}, {x, 0, 0}};
            const volatile partiforce_spheroid_%(name)s_result result =
                partiforce_spheroid_%(name)s(%(arguments)s);
        }
        least = fmin(least, 100.0 * (clock() - start) / CLOCKS_PER_SEC);
    }
    printf("%%.2f", least);
}
"""
C_CALLS = {
    "resistance": "x, 90 * x, 80 * x, 4 * x",
    "force_and_torque": "v, up, 3 * x, v, x, 4 * x, x, x",
    "force_in_flow": "v, up, 3 * x, v, g, up, v, x, 4 * x, x, x",
}


def solver(gap: float, tolerance: float) -> None:
    seconds, estimates, errors = [], [], []
    for tilt, ratio in BODIES:
        start = time.process_time()
        own = solve(gap, tilt, ratio, tolerance)
        seconds.append(time.process_time() - start)
        case = {"gap": gap, "alpha_v": tilt, "aspect_ratio": ratio}
        found, exact = (
            solved_matrix({name: np.array([value]) for name, value in (case | s.values).items()})[0]
            for s in (own, solve(gap, tilt, ratio, own.error / 2))
        )
        sizes = np.sqrt(np.diag(exact))
        estimates.append(max(own.error, 1e-8))  # a row has nine digits
        errors.append(max((abs(found - exact) / np.outer(sizes, sizes)).max(), 1e-9))
    print(f"gap {gap:g} to {tolerance:.2%}: median {np.median(seconds):.3f} s,", end=" ")
    print(f"most {max(seconds):.3f} s; worst error against a finer solve {max(errors):.1e}")
    print_honesty(estimates, errors)


def from_numpy(count: int) -> None:
    draw = np.random.default_rng(0)
    gap, ratio = 10 ** draw.uniform(-8, 2, count), 10 ** draw.uniform(-1, 1, count)
    angles = draw.uniform(0, 180, (2, count))
    axis, shear = draw.normal(size=(2, count, 3))
    given = axis, (0, 1, 0), 3 + gap, shear, 1, ratio, 1, 1
    for call in (
        partial(spheroid.resistance, gap, *angles, ratio),
        partial(spheroid.force_and_torque, *given, velocity=axis),
    ):
        print(f"{call.func.__name__} at {count}: {call_time(call)}")


def from_c(place: Path) -> None:
    spheroid.export("c", place)
    for name, arguments in C_CALLS.items():
        (place / "time.c").write_text(C_PROGRAM % {"name": name, "arguments": arguments})
        subprocess.run(["cc", "-O2", "time.c", "-lm"], cwd=place, check=True)
        print(f"{name} from C, at -O2: {subprocess.check_output(place / 'a.out', text=True)} µs")


if __name__ == "__main__":
    with threadpool_limits(1), TemporaryDirectory() as directory:
        solver(0.1, 1e-4)
        solver(0.001, 2e-3)
        for count in 1, 10, 1000, 10**6:
            from_numpy(count)
        from_c(Path(directory))

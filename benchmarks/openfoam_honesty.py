"""OpenFOAM's error estimate against its true error, on random cases at the default fineness.

The truth is the embedded solver's: for the spheroid solved here in the same box, and for the
sphere a shipped row. Cases that OpenFOAM fails have no estimate; they are shown, and replaced.
The estimate was chosen on other cases than the default seed's.
"""

import argparse
import os
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from reference import spheroid_rows
from threadpoolctl import threadpool_limits

from partiforce.datasets.shipped import SHIPPED
from partiforce.datasets.solvers import foam_solver, site_options
from partiforce.openfoam.solver import FoamSolver
from partiforce.spheroid.geometry import Body
from partiforce.study import Case

REFERENCE_FINENESS = 1.4  # within 0.1%, a tenth of OpenFOAM's error


def spheroids(solver: FoamSolver, random: np.random.Generator) -> Iterator[tuple[Case, float]]:
    """Even in the logarithms of Re, from 0.1 to 120, and of the gap; and in the rest."""
    while True:
        re, gap = np.exp(random.uniform(np.log([0.1, 0.05]), np.log([120, 5])))
        body = Body(*np.round([gap, *random.uniform([0, 0, 1], [90, 180, 4])], 2))
        re_s = float(f"{re / body.centre[1]:.3g}")
        case = solver.study.case((re_s, body.gap, body.alpha_h, body.alpha_v, body.aspect_ratio))
        if truth := spheroid_rows([case], "paper", REFERENCE_FINENESS)[0]:
            yield case, truth.values["cd"]


def spheres(solver: FoamSolver, random: np.random.Generator) -> Iterator[tuple[Case, float]]:
    """The closure's random test cases, but for those that OpenFOAM is slow to fail or to end."""
    rows = pd.read_csv(SHIPPED / "viscoelastic_fresh.csv").query("status == 'ok' and error < 2e-3")
    rows = rows.query("alpha >= 0.05 or wi < 4")
    for _, row in rows.sample(frac=1, random_state=random).iterrows():
        yield solver.study.case([row[name] for name in solver.study.inputs]), row["cd"]


def run(study: str, count: int, seed: int, scratch: str) -> None:
    solver = foam_solver(study, "openfoam", site_options(scratch=scratch))
    drawn = DRAWS[study](solver, np.random.default_rng(seed))
    estimates, errors = [], []
    print(*(f"{name[:8]:>8}" for name in solver.study.inputs), "estimate     true  CPU s")
    while len(errors) < count:
        case, truth = next(drawn)
        start = sum(os.times()[2:4])
        ((_, row),) = solver.solve([case], solver.study.settings(), False)
        print(*(f"{value:8.4g}" for value in case), end=" ")
        if np.isnan(row.error):
            print(f"{row.status}: {row.message.partition(';')[0]}", flush=True)
            continue
        estimates.append(row.error)
        errors.append(abs(error := row.values["cd"] / truth - 1))
        seconds = sum(os.times()[2:4]) - start
        print(f"{row.error:8.2%} {error:+8.2%} {seconds:6.0f} {row.status}", flush=True)
    ratios = np.divide(errors, estimates)
    print(f"{study}: the estimate covers the true error in {(ratios <= 1).sum()} of {count}")
    print(f"median estimate {np.median(estimates):.2%}, true {np.median(errors):.2%}")
    print(f"the true error is at most {ratios.max():.2f} times the estimate")


DRAWS = {"spheroid": spheroids, "viscoelastic": spheres}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", choices=DRAWS)
    parser.add_argument("--cases", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--scratch", help="keep the runs there; finished ones are not run again")
    options = parser.parse_args()
    threadpool_limits(1)
    with TemporaryDirectory() as temporary:
        for name in [options.study] if options.study else DRAWS:
            run(name, options.cases, options.seed, options.scratch or temporary)

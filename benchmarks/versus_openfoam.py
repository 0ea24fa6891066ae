"""The CPU time and the error of `partiforce simulate`, by the embedded solver and by OpenFOAM.

Each runs with its defaults, so start-up, meshing and error estimates count. The error is the worst
along the curve, against a much finer embedded solve in the same box.

With --meshes it times single meshes, three for each solver, without estimates or imports, and
writes results/benchmarks/versus_openfoam_<study>.png and .csv. No command runs that way.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from partiforce.datasets.solvers import foam_solver, site_options
from partiforce.numerics.workers import Workers
from partiforce.registry import find_study
from partiforce.reporting.plotting import MARKERS, PAGE_WIDTH, draw_to_files, label_plainly
from partiforce.spheroid.geometry import DOMAINS, Body
from partiforce.spheroid.solver import Level
from partiforce.study import Case
from partiforce.viscoelastic.solver.branch import Branch, Curve


def spheroid_drags(cases: list[Case], fineness: float, domain: str) -> list[float]:
    level = Level(Body.of(cases[0]), DOMAINS[domain], fineness, with_lower_order=False)
    return [level.coefficients(case.re_s)[0][0] for case in cases]


def sphere_corrections(cases: list[Case], refinement: float, _domain: str) -> list[float]:
    first = cases[0]
    branch = Branch(Curve(first.re, first.zeta, first.alpha, first.tube_ratio), refinement)
    return [branch.solve(case.wi).chi for case in cases]


@dataclass(frozen=True)
class Race:
    cases: list[Case]
    output: str
    goal: float
    embedded: Callable[[list[Case], float, str], list[float]]
    reference_mesh: float
    embedded_meshes: tuple[float, ...]
    openfoam_meshes: tuple[float, ...]


RACES = {
    "spheroid": Race(
        [find_study("spheroid").case((re_s, 0.2, 30, 45)) for re_s in (1, 5, 10, 20, 30, 50)],
        *("cd", 0.01, spheroid_drags, 2.0, (0.5, 0.7, 1.0), (0.7, 1.0, 1.2)),
    ),
    "viscoelastic": Race(
        [find_study("viscoelastic").case((1, wi, 0.5, 0.2)) for wi in np.arange(1, 9) / 2],
        *("chi", 0.002, sphere_corrections, 4.0, (0.5, 0.7, 1.0), (0.45, 0.7, 1.0)),
    ),
}


def time_embedded(race: Race, mesh: float, domain: str) -> tuple[list[float], float]:
    from partiforce.numerics.linear import direct_solver

    direct_solver()  # loads its library, which is an import like any other
    start = time.process_time()
    return race.embedded(race.cases, mesh, domain), time.process_time() - start


def time_openfoam(study: str, race: Race, mesh: float) -> tuple[list[float], float]:
    with TemporaryDirectory() as scratch:
        options = site_options(fineness=mesh, estimate=False, scratch=scratch)
        solver = foam_solver(study, "openfoam", options)
        start = sum(os.times()[2:4])
        rows = dict(solver.solve(race.cases, solver.study.settings(), False))
        seconds = sum(os.times()[2:4]) - start
    return [rows[case].values[race.output] for case in race.cases], seconds


def seconds_at(goal: float, runs: pd.DataFrame) -> float:
    """On the line between the meshes either side of the goal; the coarsest's, if it meets it."""
    runs = runs.sort_values("seconds")
    errors, seconds = np.log(runs["error"].to_numpy()), np.log(runs["seconds"].to_numpy())
    if not (meets := errors <= np.log(goal)).any():
        return np.nan
    pair = [meets.argmax(), max(meets.argmax() - 1, 0)]
    return float(np.exp(np.interp(np.log(goal), errors[pair], seconds[pair])))


def drawing(race: Race, table: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    figure = Figure(figsize=(PAGE_WIDTH / 2, 2.6))
    axes = figure.subplots()
    for marker, (solver, runs) in zip(MARKERS, table.groupby("solver"), strict=False):
        axes.loglog(runs["seconds"], 100 * runs["error"], marker=marker, label=solver)
    axes.axhline(100 * race.goal, color="k", linestyle="--", linewidth=0.7, label="goal")
    axes.set(xlabel="CPU time (s)", ylabel=f"worst error of {race.output} (%)")
    label_plainly(axes.xaxis)
    label_plainly(axes.yaxis)
    axes.legend()
    return figure, table


def reference_values(race: Race, domain: str) -> list[float]:
    with Workers(1) as worker:  # on one core, as in a sweep
        return worker.run(partial(time_embedded, race, race.reference_mesh, domain))[0]


def time_command(study: str, race: Race, solver: str) -> tuple[pd.DataFrame, float]:
    with TemporaryDirectory() as folder:
        cases, solved = Path(folder, "cases.csv"), Path(folder, "solved.csv")
        pd.DataFrame(race.cases, columns=find_study(study).inputs).to_csv(cases, index=False)
        command = ["partiforce", "simulate", study, cases, "-o", solved, "--solver", solver]
        start = sum(os.times()[2:4])
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return pd.read_csv(solved), sum(os.times()[2:4]) - start


def race_commands(study: str, race: Race) -> None:
    times = []
    for solver in ("embedded", "openfoam"):
        table, seconds = time_command(study, race, solver)
        error = max(abs(table[race.output] / reference_values(race, table["domain"][0]) - 1))
        estimate = table["error"].max()
        print(f"{study}, {solver}: {seconds:.1f} s, error {error:.2%}, estimated {estimate:.2%}")
        times.append(seconds)
    print(f"{study}: OpenFOAM takes {times[1] / times[0]:.1f} times the CPU", flush=True)


def race_meshes(study: str, race: Race) -> None:
    domain = foam_solver(study, "openfoam", site_options()).study.settings().domain
    reference = reference_values(race, domain)
    rows = []
    for solver, meshes, timer in [
        ("embedded", race.embedded_meshes, partial(time_embedded, race, domain=domain)),
        ("openfoam", race.openfoam_meshes, partial(time_openfoam, study, race)),
    ]:
        for mesh in meshes:
            with Workers(1) as worker:
                values, seconds = worker.run(partial(timer, mesh))
            error = np.max(abs(np.divide(values, reference) - 1))
            rows.append({"solver": solver, "mesh": mesh, "seconds": seconds, "error": error})
            print(f"{study}, {solver}, mesh {mesh}: {error:.3%} in {seconds:.2f} s", flush=True)
    table = pd.DataFrame(rows)
    stem = Path("results/benchmarks") / f"versus_openfoam_{study}"
    draw_to_files(partial(drawing, race, table), map(stem.with_suffix, (".png", ".csv")))
    ours, theirs = (seconds_at(race.goal, runs) for _, runs in table.groupby("solver"))
    print(f"{study} to {race.goal:.1%}: {ours:.2f} s against {theirs:.1f} s, {theirs / ours:.0f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", choices=RACES)
    parser.add_argument("--meshes", action="store_true")
    options = parser.parse_args()
    for name in [options.study] if options.study else RACES:
        (race_meshes if options.meshes else race_commands)(name, RACES[name])

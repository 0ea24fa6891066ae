"""The CPU time of `partiforce simulate`, by the embedded solvers and by OpenFOAM.

Start-up, meshing and error estimates count. An error is the worst along a curve, against a much
finer embedded solve in the same box.

The spheroid's curves are six Re_s on each of some random bodies. OpenFOAM's time is that of the
fineness at which its error of cd is just the goal, between the two runs either side of it.
"""

import argparse
import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from reference import sphere_corrections, spheroid_rows
from threadpoolctl import threadpool_limits

from partiforce.registry import find_study
from partiforce.spheroid.geometry import centre_height
from partiforce.study import Case

SHEARS = 1, 5, 10, 20, 30, 50
GIESEKUS = [find_study("viscoelastic").case((1, wi, 0.5, 0.2)) for wi in np.arange(1, 9) / 2]
REFERENCE_FINENESS = 1.2
FIRST_FINENESS, MIN_STEP, MAX_STEP, MAX_FINENESS = 0.7, 1.15, 1.6, 2.0  # of OpenFOAM's meshes


@dataclass(frozen=True)
class Run:
    seconds: float
    table: pd.DataFrame

    def error(self, output: str, truth: Sequence[float]) -> float:
        return float(np.max(abs(self.table[output].to_numpy() / truth - 1)))


def simulate(study: str, cases: list[Case], *options: object, source: Path | None = None) -> Run:
    """`source` is the `src` of another version."""
    inputs = pd.DataFrame(cases, columns=find_study(study).inputs)
    with TemporaryDirectory() as folder:
        inputs.loc[:, inputs.any()].to_csv(Path(folder, "cases.csv"), index=False)
        command = ["partiforce", "simulate", study, "cases.csv", "-o", "solved.csv", *options]
        environment = os.environ | ({"PYTHONPATH": str(source.absolute())} if source else {})
        start = sum(os.times()[2:4])
        subprocess.run(
            list(map(str, command)), cwd=folder, env=environment, check=True, capture_output=True
        )
        return Run(sum(os.times()[2:4]) - start, pd.read_csv(Path(folder, "solved.csv")))


def random_curves(seed: int) -> Iterator[list[Case]]:
    """Within the paper's gaps and angles, at aspect ratios up to 3, and with Re up to 120."""
    draw = np.random.default_rng(seed)
    while True:
        gap, *rest = draw.uniform([np.log(0.1), 0, 0, 1], [np.log(1.5), 90, 135, 3])
        shape = np.round([np.exp(gap), *rest], 2)
        if max(SHEARS) * centre_height(*shape[[0, 2, 3]]) <= 120:
            yield [find_study("spheroid").case((re_s, *shape)) for re_s in SHEARS]


def true_drags(cases: list[Case], domain: str) -> list[float]:
    return [row.values["cd"] for row in spheroid_rows(cases, domain, REFERENCE_FINENESS)]


class FoamSearch:
    """OpenFOAM's runs on one curve, by their fineness."""

    def __init__(self, cases: list[Case]) -> None:
        self._cases, self._truth = cases, true_drags(cases, "paper")
        self._runs: dict[float, tuple[float, float, float]] = {}

    def seconds(self, goal: float) -> tuple[float, float]:
        """With the error estimate, and without. If no mesh meets the goal, the finest's."""
        while fineness := self._next(goal):
            self._run(fineness)
        runs = np.log([self._runs[fineness] for fineness in sorted(self._runs)])
        meets = runs[:, 0] <= np.log(goal)
        first = meets.argmax() if meets.any() else len(runs) - 1
        pair = runs[[first, max(first - 1, 0) if meets.any() else first]]
        return tuple(np.exp([np.interp(np.log(goal), pair[:, 0], own) for own in pair.T[1:]]))

    def _next(self, goal: float) -> float | None:
        if not self._runs:
            return FIRST_FINENESS
        finest = max(self._runs)
        if min(error for error, *_ in self._runs.values()) <= goal or finest >= MAX_FINENESS:
            return None
        step = np.clip(1.05 * np.sqrt(self._runs[finest][0] / goal), MIN_STEP, MAX_STEP)
        return min(round(finest * step, 2), MAX_FINENESS)

    def _run(self, fineness: float) -> None:
        with TemporaryDirectory() as scratch:
            options = "--solver", "openfoam", "--fineness", fineness, "--scratch", scratch
            bare = simulate("spheroid", self._cases, *options, "--no-estimate")
            coarser = simulate("spheroid", self._cases, *options)  # finds the first mesh done
        error, seconds = bare.error("cd", self._truth), bare.seconds + coarser.seconds
        self._runs[fineness] = error, seconds, bare.seconds
        print(f"  OpenFOAM at fineness {fineness}: {seconds:.0f} s, {error:.2%}", flush=True)


def race_spheroids(bodies: int, seed: int, baseline: Path | None, *, foam: bool) -> None:
    rows = []
    for number, cases in zip(range(bodies), random_curves(seed), strict=False):
        print("gap, angles and aspect ratio:", *cases[0][1:5], flush=True)
        truth, row = true_drags(cases, "large"), {}
        runs = {"default": simulate("spheroid", cases)}
        runs["1%"] = simulate("spheroid", cases, "--tolerance", 0.01)
        if baseline:
            runs["baseline"] = simulate("spheroid", cases, source=baseline)
        for name, run in runs.items():
            row[name], statuses = run.seconds, ", ".join(run.table["status"].unique())
            print(f"  {name}: {run.seconds:.1f} s, {run.error('cd', truth):.2%}, {statuses}")
        if foam:
            search = FoamSearch(cases)
            row["OpenFOAM 1%"], row["without its estimate"] = search.seconds(0.01)
            if number == 0:
                whole, bare = (own / row["default"] for own in search.seconds(0.005))
                print(f"  to 0.5%, OpenFOAM takes {whole:.0f} times ours, or {bare:.0f} unchecked")
        rows.append(row)
    seconds = pd.DataFrame(rows)
    print(seconds.round(1).to_string())
    ours = {"baseline": "default", "OpenFOAM 1%": "1%", "without its estimate": "1%"}
    for name in seconds.columns.intersection(list(ours)):
        each, whole = seconds[name] / seconds[ours[name]], seconds[[name, ours[name]]].sum()
        spread = f"{each.min():.1f} to {each.max():.1f}"
        print(f"{name}: {whole.iloc[0] / whole.iloc[1]:.1f} times ours; by body, {spread}")


def race_viscoelastic() -> None:
    truth, seconds = sphere_corrections(GIESEKUS), []
    for solver in "embedded", "openfoam":
        run = simulate("viscoelastic", GIESEKUS, "--solver", solver)
        print(f"viscoelastic, {solver}: {run.seconds:.1f} s, {run.error('chi', truth):.2%}")
        seconds.append(run.seconds)
    print(f"viscoelastic: OpenFOAM takes {seconds[1] / seconds[0]:.1f} times the CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", choices=("spheroid", "viscoelastic"))
    parser.add_argument("--bodies", type=int, default=5)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--baseline", type=Path, help="the src of another version, to time too")
    parser.add_argument("--no-openfoam", action="store_false", dest="foam")
    options = parser.parse_args()
    threadpool_limits(1)
    if options.study != "viscoelastic":
        race_spheroids(options.bodies, options.seed, options.baseline, foam=options.foam)
    if options.study != "spheroid" and options.foam:
        race_viscoelastic()

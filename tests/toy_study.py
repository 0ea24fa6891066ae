"""A study that solves at once, and misbehaves on request. It notes each solve in $TOY_DIR."""

import os
import signal
import time
from pathlib import Path

from partiforce.study import Column, Solution, Study, Symmetry

RAISES, CRASHES, GIVES_UP, HANGS = 91.0, 92.0, 93.0, 94.0


def solve(chunk, settings, with_fields):
    directory = Path(os.environ["TOY_DIR"])
    for case in chunk:
        shape, speed = case
        is_mended = (directory / "mended").exists()
        if speed == RAISES and not is_mended:
            raise ZeroDivisionError("a bug")
        if speed == CRASHES and not is_mended:
            os.kill(os.getpid(), signal.SIGKILL)
        if speed == HANGS and not is_mended:
            (directory / "hanging").touch()
            time.sleep(120)
        if speed == GIVES_UP and not is_mended:
            yield case, Solution.failed("gave up")
            continue
        with (directory / "solves").open("a") as log:
            print(shape, speed, len(chunk), file=log)
        yield case, Solution({"even": shape * speed, "odd": shape + speed}, 0.001, "ok")


def canonical(case):
    return case.replace(shape=abs(case.shape)), case.shape < 0


TOY = Study(
    name="toy",
    columns=(Column("shape", -10, 10), Column("speed", 0, 100, default=1)),
    outputs=("even", "odd"),
    domains=("large", "small"),
    solve=solve,
    solver_version=1,
    chunk_columns=("shape",),
    job_columns=("shape",),
    symmetry=Symmetry(canonical, odd_outputs=("odd",)),
)

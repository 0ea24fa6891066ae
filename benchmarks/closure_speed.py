"""The closures' cost through each interface: the import, Python, the commands and C."""

import resource
import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from measure import call_time

from partiforce.registry import STUDIES, find_closure

COMMAND = Path(sys.executable).with_name("partiforce")
C_PROGRAM = """#include <stdio.h>
#include <time.h>
#include "partiforce_%(study)s.h"
int main(void) {
    double sum = 0;
    const clock_t start = clock();
    for (int n = 0; n < 200000; ++n) {
        const volatile double x = 0.1 + 4e-6 * n;
        const partiforce_%(study)s_%(name)s_result r = partiforce_%(study)s_%(name)s(%(arguments)s);
        sum += %(results)s;
    }
    printf("%%.2f", 5.0 * (clock() - start) / CLOCKS_PER_SEC);
    return sum != sum;
}
"""


def timed(*command: object) -> str:
    """The least CPU time of three runs, or of fewer if they are long."""
    times = []
    while len(times) < 3 and sum(times) < 10:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return f"{min(times):.2f} s"


def measure(study: str, place: Path) -> None:
    closure, draw = find_closure(study), np.random.default_rng(1)
    print(f"{study}: import {timed(sys.executable, '-c', f'import partiforce.{study}')}")
    public = import_module(f"partiforce.{study}")
    for count in (1, 10, 1000, 10**6):
        points = {
            name: draw.uniform(*closure.typical[name], count).round(4) for name in closure.inputs
        }
        given = [values.item() if count == 1 else values for values in points.values()]
        print(f"  at {count}: {call_time(partial(getattr(public, closure.name), *given))}")
    pd.DataFrame(points).to_csv(place / "in.csv", index=False)
    command = timed(COMMAND, "predict", study, place / "in.csv", "-o", place / "out.csv")
    print(f"  predict, {count} rows: {command}")

    for count in (50, 500, 5000):  # the shipped closure stands in for a user's results
        rows = {name: draw.uniform(*closure.typical[name], count) for name in closure.inputs}
        found = closure.predict(*rows.values())
        rows |= {name: found[name] for name in closure.outputs}
        pd.DataFrame(rows).to_csv(place / "in.csv", index=False)
        command = timed(COMMAND, "fit", study, place / "in.csv", "-o", place / "mine.npz")
        print(f"  fit to {count} rows: {command}")

    print(f"  export {timed(COMMAND, 'export', study, '--to', 'c', '-o', place)}")
    arguments = ", ".join(f"x * {closure.typical[name][1]}" for name in closure.inputs)
    results = " + ".join(f"r.{name}" for name in closure.outputs)
    names = {"study": study, "name": closure.name, "arguments": arguments, "results": results}
    (place / "time.c").write_text(C_PROGRAM % names)
    subprocess.run(["cc", "-O2", "time.c", "-lm"], cwd=place, check=True)
    print(f"  one call from C, at -O2: {subprocess.check_output(place / 'a.out', text=True)} µs")


if __name__ == "__main__":
    print(f"CPU times. --help {timed(COMMAND, '--help')}")
    with TemporaryDirectory() as directory:
        for name in STUDIES:
            measure(name, Path(directory))

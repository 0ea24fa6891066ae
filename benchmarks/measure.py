"""What the benchmarks share: the config's datasets, timers, and the test of honesty."""

import argparse
import resource
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml
from numpy.typing import ArrayLike

from partiforce.datasets.shipped import Dataset, configured_datasets
from partiforce.store import Store
from partiforce.study import Case, Settings, Study
from partiforce.sweep import sweep

CONFIG = Path(__file__).parents[1] / "config" / "config.yaml"


def datasets_of(study: str) -> dict[str, Dataset]:
    return configured_datasets(study, yaml.safe_load(CONFIG.read_bytes())[study])


def sweep_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--store", type=Path, help="keep the rows there; rows it has go untimed")
    return parser.parse_args()


def timed_sweep(
    study: Study, cases: Sequence[Case], settings: Settings, jobs: int, store: Path | None = None
) -> pd.DataFrame:
    """Solves the cases, and prints the time and the largest process so far."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    with TemporaryDirectory() as empty:
        table = sweep(cases, Store(store or Path(empty), study, settings), jobs=jobs)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    gigabytes = after.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    print(f"{len(cases)} cases: {table['status'].value_counts().to_dict()}")
    print(f"wall {wall:.1f} s with {jobs} jobs, CPU {cpu:.1f} s, peak {gigabytes:.2f} GB a process")
    return table


def call_time(call: Callable[[], object]) -> str:
    """The least CPU time of as many calls as fit in half a second, and of two at least."""
    times = []
    while len(times) < 2 or sum(times) < 0.5:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return f"{1e3 * min(times):.3g} ms" if min(times) < 1 else f"{min(times):.2f} s"


def print_honesty(estimates: ArrayLike, true_errors: ArrayLike) -> None:
    estimated, true = np.asarray(estimates), np.asarray(true_errors)
    print(f"true error below twice the estimate: {(true < 2 * estimated).sum()} of {len(true)}")
    ratio = np.median(estimated) / np.median(true)
    print(f"median estimate {np.median(estimated):.2e}, true {np.median(true):.2e}: {ratio:.1f}x")

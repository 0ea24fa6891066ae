"""Snakemake on this machine, for `scripts/run`: with all its cores, and safe to kill."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

import psutil
from snakemake.cli import main as snakemake

_STATE = Path(".snakemake")
_MIN_MEGABYTES = 4500  # what the largest job declares


def main(arguments: list[str]) -> None:
    megabytes = max(psutil.virtual_memory().total // 10**6, _MIN_MEGABYTES)
    runs = _STATE / "local-runs"
    runs.mkdir(parents=True, exist_ok=True)
    with (_STATE / "local-runs.lock").open("w") as lock:
        # A killed Snakemake leaves its locks, and refuses to start. This one dies with its holder.
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for killed in list(runs.iterdir()):
                subprocess.run([sys.executable, "-m", "snakemake", "--unlock"], capture_output=True)
                killed.unlink()
            fcntl.flock(lock, fcntl.LOCK_SH)
        except BlockingIOError:
            fcntl.flock(lock, fcntl.LOCK_SH)
        (own := runs / str(os.getpid())).touch()
        try:  # later options win
            snakemake(
                [
                    "--resources",
                    f"mem_mb={megabytes}",
                    "--cores",
                    "all",
                    "--rerun-incomplete",
                    *arguments,
                ]
            )
        finally:
            own.unlink()


if __name__ == "__main__":
    main(sys.argv[1:])

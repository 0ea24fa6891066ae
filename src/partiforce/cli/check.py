"""`partiforce check`."""

import argparse
from typing import Any

from partiforce.registry import SOLVERS


def add_parser(commands: Any) -> None:
    check = commands.add_parser("check", help="try this cluster or machine on tiny known cases")
    check.set_defaults(run=_run)
    add = check.add_argument
    add(
        "--solver",
        action="append",
        choices=SOLVERS,
        help="may be repeated (default: each one that is configured or found)",
    )
    add("--ranks", type=int, default=2, metavar="N", help="for OpenFOAM (default: 2; 1 for no MPI)")
    add("--local", action="store_true", help="solve here, even if there is a Slurm")
    add("--wait", type=float, default=15, metavar="MINUTES", help="for each job (default: 15)")


def _run(options: argparse.Namespace) -> None:
    from partiforce.cluster import check

    check(
        options.solver or (),
        ranks=options.ranks,
        local=options.local,
        wait=options.wait,
        report=lambda topic, finding: print(f"{topic:<22} {finding}", flush=True),
    )
    print("All is well.")

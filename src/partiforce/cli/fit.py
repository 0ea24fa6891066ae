"""`partiforce fit`."""

import argparse
from pathlib import Path
from typing import Any

from partiforce.registry import STUDIES, find_closure


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("fit", help="make a closure from your own table of results")
    parser.set_defaults(run=_run)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("table", type=Path, metavar="TABLE.csv", help="inputs, and some results")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MINE.npz")


def _run(options: argparse.Namespace) -> None:
    from partiforce.closures.own_fit import fit_table

    fit_table(find_closure(options.study), options.table, options.output)
    print(f"{options.output}: give it to predict or export with --closure")

"""`partiforce export`."""

import argparse
from pathlib import Path
from typing import Any

from partiforce.registry import EXPORT_TARGETS, STUDIES


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("export", help="write a closure as code for another solver")
    parser.set_defaults(run=_run)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--to", choices=EXPORT_TARGETS, required=True)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--closure", type=Path, metavar="MINE.npz", help="from `fit` (default: the shipped one)"
    )


def _run(options: argparse.Namespace) -> None:
    from partiforce.export.files import export

    for path in export(options.study, options.to, options.output, options.closure):
        print(path)

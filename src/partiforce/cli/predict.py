"""`partiforce predict`."""

import argparse
from pathlib import Path
from typing import Any

from partiforce.registry import STUDIES


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("predict", help="evaluate a closure at each row of a table")
    parser.set_defaults(run=_run)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("points", type=Path, metavar="POINTS.csv")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")


def _run(options: argparse.Namespace) -> None:
    from partiforce.closures.predict import predict_file

    inside = predict_file(options.study, options.points, options.output)["in_range"]
    print(f"{options.output}: {len(inside)} rows, {(~inside).sum()} outside the trained range")

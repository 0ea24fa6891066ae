"""`partiforce init`."""

import argparse
from pathlib import Path
from typing import Any


def add_parser(commands: Any) -> None:
    init = commands.add_parser("init", help="write the workflow, for use without a checkout")
    init.set_defaults(run=_run)
    init.add_argument("directory", type=Path, metavar="DIR")


def _run(options: argparse.Namespace) -> None:
    from partiforce.io.template import write_workflow

    write_workflow(options.directory)
    print(f"Wrote the workflow to {options.directory}. Run it there: snakemake --cores all demo")

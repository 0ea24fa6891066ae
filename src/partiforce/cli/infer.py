"""`partiforce infer`."""

import argparse
from pathlib import Path
from typing import Any


def add_parser(commands: Any) -> None:
    infer = commands.add_parser("infer", help="find the swimmers in measured flow fields")
    infer.set_defaults(run=_run)
    add = infer.add_argument
    add("fields", type=Path, nargs="+", metavar="FIELD", help="PIV exports, as text or HDF5")
    add("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    add("--radius", type=float, required=True, metavar="B", help="in the file's unit of length")
    add("--viscosity", type=float, metavar="ETA", help="in Pa s (default: results per unit of it)")
    add("--scale", type=float, metavar="M_PER_PIXEL", help="with --dt, gives results in SI")
    add("--dt", type=float, metavar="SECONDS", help="between the two images of a pair")
    add("--flow", choices=("2d", "3d"), default="2d", help="3d: the mid-plane of a squirmer")
    add("--force", action="store_true", help="in 3d, fit a force too: heavy or tethered cells")
    add("--method", choices=("fit", "cnn"), default="fit")
    add("--background", type=int, metavar="DEGREE", help="of its polynomial (default: 2 to 6)")
    add("--flip-v", action="store_true", help="for files whose v points against their y")
    add("--plot", type=Path, metavar="PNG", help="draw the data, the fit and the residual")


def _run(options: argparse.Namespace) -> None:
    from partiforce.active.frames import infer_files
    from partiforce.active.inference import InferOptions

    given = {
        key: value for key, value in vars(options).items() if key in InferOptions.__annotations__
    }
    table = infer_files(options.fields, options.output, InferOptions(**given), options.plot)
    print(f"{options.output}: {len(table)} row{'s' * (len(table) != 1)}")

"""`partiforce infer`."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any


def add_parser(commands: Any) -> None:
    infer = commands.add_parser("infer", help="find the swimmers in measured flow fields")
    infer.set_defaults(run=_run)
    add = infer.add_argument
    add("fields", type=Path, nargs="+", metavar="FIELD", help="PIV exports, as text, MAT or HDF5")
    add("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    add("--radius", type=float, metavar="B", help="in the file's unit of length (default: fitted)")
    add(
        "--radius-error",
        type=float,
        default=0.05,
        metavar="SHARE",
        help="its standard error, over it (default: 0.05; 0 holds it fixed)",
    )
    add("--viscosity", type=float, metavar="ETA", help="in Pa s (default: results per unit of it)")
    add(
        "--flow",
        choices=("auto", "2d", "3d", "hele-shaw"),
        default="auto",
        help="in a plane, in space, or between close plates (default: as the data say)",
    )
    add(
        "--at", type=float, nargs=2, metavar=("X", "Y"), help="give the multipoles about that place"
    )
    add("--force", action="store_true", help="fit a force even if the data do not call for one")
    add("--window", type=float, metavar="WIDTH", help="of PIV's windows (default: as the data say)")
    add("--method", choices=("fit", "cnn"), default="fit")
    add("--background", type=int, metavar="DEGREE", help="of its polynomial (default: 2 to 6)")
    add("--plot", type=Path, metavar="PNG", help="draw the data, the fit and the residual")
    add("--jobs", type=int, metavar="N", help="processes (default: as cores and memory allow)")
    add = infer.add_argument_group("what the files do not say").add_argument
    add("--units", nargs=2, metavar=("LENGTH", "VELOCITY"), help="such as mm mm/s, or px px/frame")
    add("--scale", type=float, metavar="M_PER_PIXEL", help="for files in pixels: results in SI")
    add("--dt", type=float, metavar="SECONDS", help="between two images, for velocities per frame")
    add(
        "--columns",
        nargs=4,
        default=(),
        metavar=("X", "Y", "U", "V"),
        help="each by its heading, or its number from 1",
    )
    add(
        "--valid",
        type=_codes,
        action="append",
        default=[],
        metavar="COLUMN=CODES",
        help="the values that mark good vectors, such as mask=1 or chc=1,5",
    )
    add("--flip-v", action="store_true", help="for files whose v points against their y")


def _codes(text: str) -> tuple[str, list[float]]:
    column, _, codes = text.rpartition("=")
    with suppress(ValueError):
        if column:
            return column, [float(code) for code in codes.split(",")]
    raise argparse.ArgumentTypeError("give a column and its good values, such as mask=1")


def _run(options: argparse.Namespace) -> None:
    from partiforce.active.frames import infer_files
    from partiforce.active.inference import InferOptions
    from partiforce.active.piv.table import Choices

    given = {
        key: value for key, value in vars(options).items() if key in InferOptions.__annotations__
    }
    choices = Choices(options.columns, dict(options.valid))
    table = infer_files(
        options.fields,
        options.output,
        InferOptions(**given),
        options.plot,
        choices=choices,
        jobs=options.jobs,
    )
    print(f"{options.output}: {len(table)} row{'s' * (len(table) != 1)}")

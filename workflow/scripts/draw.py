"""Draws figures/<study>/<name>.* with the function <name> of that study's figures module."""

from importlib import import_module
from pathlib import Path

import pandas as pd

from partiforce.logs import logged
from partiforce.plotting import draw_to_files

with logged(snakemake.log[0]):
    paths = [Path(path) for path in snakemake.output]
    drawing = getattr(import_module(f"partiforce.{paths[0].parent.name}.figures"), paths[0].stem)
    draw_to_files(drawing, pd.concat(map(pd.read_csv, snakemake.input), ignore_index=True), paths)

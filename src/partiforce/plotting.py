"""The one style of all figures: readable at page width, and safe for colour-blind readers."""

from collections.abc import Callable, Iterable
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from partiforce.files import atomic
from partiforce.tables import write_table

PAGE_WIDTH = 7.0  # inches
# Okabe & Ito's palette, each colour with a marker of its own.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#000000")
MARKERS = ("s", "^", "v", "D", "o", "P", "X")

# Takes a table, and returns its figure and the rows that it shows.
Drawing = Callable[[pd.DataFrame], tuple[Figure, pd.DataFrame]]


def label_plainly(axis: Axis) -> None:
    """Labels a short logarithmic axis 1, 2, 5, 10, ..."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(NullFormatter())


def draw_to_files(drawing: Drawing, table: pd.DataFrame, paths: Iterable[Path]) -> None:
    """Saves the figure in the format of each path; a .csv path gets the plotted data."""
    with mpl.rc_context():
        mpl.rc("font", size=8)
        mpl.rc("axes", prop_cycle=f"cycler(color={COLOURS})", titlesize=8)
        mpl.rc("axes.spines", top=False, right=False)
        mpl.rc("figure.constrained_layout", use=True)
        mpl.rc("legend", frameon=False)
        mpl.rc("lines", linewidth=1, markersize=3.5, markeredgewidth=0.7)
        mpl.rc("savefig", dpi=200)
        mpl.rc("pdf", fonttype=42)
        figure, shown = drawing(table)
        for path in paths:
            if path.suffix == ".csv":
                write_table(path, shown)
                continue
            with atomic(path) as draft:
                figure.savefig(draft)

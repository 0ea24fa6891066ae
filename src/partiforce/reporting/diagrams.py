"""Boxes and arrows, for the schematics."""

from itertools import pairwise

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.text import Text

from partiforce.reporting.plotting import COLOURS


class Diagram:
    """Positions run from 0 to 1 across the axes."""

    def __init__(self, axes: Axes) -> None:
        axes.set_axis_off()
        axes.set(xlim=(0, 1), ylim=(0, 1))
        self._axes = axes

    def box(self, x: float, y: float, text: str, colour: int = 0) -> Text:
        edge = COLOURS[colour]
        frame = {"boxstyle": "round,pad=0.4", "fc": to_rgba(edge, 0.15), "ec": edge}
        return self._axes.text(x, y, text, ha="center", va="center", fontsize=7, bbox=frame)

    def join(self, *boxes: Text) -> None:
        """An arrow from each box to the next: between their sides, or straight up or down."""
        for start, end in pairwise(boxes):
            (x0, y0), (x1, y1) = start.get_position(), end.get_position()
            leaves, arrives = ((1, 0.5), (0, 0.5)) if x0 != x1 else ((0.5, y1 > y0), (0.5, y1 < y0))
            arrow = {"arrowstyle": "-|>", "color": "0.3", "lw": 0.7, "shrinkA": 4, "shrinkB": 4}
            self._axes.annotate(
                "", arrives, leaves, xycoords=end, textcoords=start, arrowprops=arrow
            )

    def column(self, x: float, texts: list[str], colour: int = 0) -> list[Text]:
        """Boxes from top to bottom, evenly spaced."""
        heights = [1 - (number + 0.5) / len(texts) for number in range(len(texts))]
        return [self.box(x, y, text, colour) for y, text in zip(heights, texts, strict=True)]


def labels_of(*panels: Axes) -> pd.DataFrame:
    """What a schematic says, as its plotted data."""
    texts = [text.get_text() for axes in panels for text in axes.texts]
    return pd.DataFrame({"label": [" ".join(text.split()) for text in texts if text]})

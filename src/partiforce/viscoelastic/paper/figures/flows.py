"""The polymer's stress around the sphere."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import AsinhNorm
from matplotlib.patches import Circle

from partiforce.reporting.field_plots import Section
from partiforce.reporting.plotting import Drawn, page, say_missing
from partiforce.viscoelastic.paper.figures.style import levels
from partiforce.viscoelastic.paper.learners import FEATURES

_WINDOW = (-2.5, 8, 0, 3)
# The stress spans four decades between the wake's axis and the flow beside it.
_LEVELS = np.array([-0.3, -0.1, -0.03, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100])


def fig05(flows: pd.DataFrame) -> Drawn:
    """Oldroyd-B: Wi grows to the right, and ζ downwards."""
    return _stresses(flows.sort_values(["zeta", "wi"]))


def fig07(flows: pd.DataFrame) -> Drawn:
    """Giesekus: ζ grows to the right, and Re downwards."""
    return _stresses(flows.sort_values(["re", "zeta"]))


def fig08(flows: pd.DataFrame) -> Drawn:
    """Giesekus: α grows to the right."""
    return _stresses(flows.sort_values("alpha"))


def _stresses(flows: pd.DataFrame) -> Drawn:
    lines = math.ceil(len(flows) / 2)
    figure, panels = page(lines, 2, 0.9 + 1.25 * lines, sharex=True, sharey=True)
    shown, contours = [flows.loc[[], FEATURES]], None
    scale = AsinhNorm(0.03, _LEVELS[0], _LEVELS[-1])
    for axes, (number, case) in zip(panels.flat, flows.iterrows(), strict=False):
        axes.set_title(levels(flows.loc[[number]], *FEATURES))
        if case["status"] == "failed":
            say_missing(axes)
            continue
        section = Section(case["field"], _WINDOW, lambda values: values["polymer_stress"][:, 0])
        contours = section.draw(axes, levels=_LEVELS, norm=scale, extend="both")
        axes.add_patch(Circle((0, 0), 1, color="0.85"))
        shown.append(section.table("tau_xx").assign(**case[FEATURES]))
    for axes in panels[-1]:
        axes.set_xlabel("$x/a$")
    for axes in panels[:, 0]:
        axes.set_ylabel("$y/a$")
    if contours:
        bar: dict[str, Any] = {
            "location": "bottom",
            "ticks": _LEVELS,
            "format": "{x:g}",
            "aspect": 40,
        }
        figure.colorbar(contours, ax=panels, label=r"$\tau_{xx}\,a/(\eta_0 U)$", shrink=0.7, **bar)
    return figure, pd.concat(shown)

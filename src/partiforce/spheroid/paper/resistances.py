"""The Stokes resistance in the report. `weights` are named so that new ones remake each exhibit."""

from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.datasets.rows import solved_rows
from partiforce.reporting.plotting import COLOURS, Drawn, label_plainly, page
from partiforce.spheroid import resistance
from partiforce.spheroid.stokes.scores import errors

_MOTIONS = {"sliding": 0, "towards the wall": 1, "rolling": 5}
# Each aspect ratio, with the tilts at which it lies flat and stands upright.
_BODIES = {"sphere": (1, [0]), "rod, 10": (10, [0, 90]), "disc, 1/10": (0.1, [90, 0])}
_GAPS = 0.01, 0.3, np.inf


def resistances(weights: list[Path]) -> Drawn:
    figure, (above, below) = page(2, 3, 4.8)
    gaps, ratios = np.geomspace(1e-4, 100, 61), np.geomspace(0.1, 10, 41)
    curves = [
        (above, "gap", name, colour, style, {"gap": gaps, "alpha_v": tilt, "aspect_ratio": ratio})
        for (name, (ratio, tilts)), colour in zip(_BODIES.items(), COLOURS, strict=False)
        for tilt, style in zip(tilts, ("-", "--"), strict=False)
    ] + [
        (
            below,
            "aspect_ratio",
            f"gap {gap:g}".replace("inf", "∞"),
            colour,
            style,
            {"gap": gap, "alpha_v": tilt, "aspect_ratio": ratios},
        )
        for gap, colour in zip(_GAPS, COLOURS[3:], strict=False)
        for tilt, style in ((0, "-"), (90, "--"))
    ]
    shown = []
    for panels, along, name, colour, style, inputs in curves:
        rows = pd.DataFrame(inputs)
        matrix = resistance(rows["gap"], 0, rows["alpha_v"], rows["aspect_ratio"]).matrix
        for axes, (motion, place) in zip(panels, _MOTIONS.items(), strict=True):
            rows[motion] = matrix[:, place, place]
            label = name if style == "-" else None
            axes.loglog(rows[along], rows[motion], style, color=colour, label=label)
            axes.set(title=motion, xlabel="$G/D$" if along == "gap" else "aspect ratio")
            axes.set_ylabel(f"$R_{{{place + 1}{place + 1}}}$")
        shown.append(rows)
    for axes in below:
        label_plainly(axes.xaxis)
    above[1].legend()
    below[1].legend()
    return figure, pd.concat(shown)


def resistance_errors(
    weights: list[Path], fresh: pd.DataFrame, edges: pd.DataFrame
) -> pd.DataFrame:
    scores = []
    for cases, table in {"random": fresh, "edges": edges, "all": pd.concat([fresh, edges])}.items():
        rows = solved_rows(table).select_dtypes("number")
        for quantity, own in errors({str(key): rows[key].to_numpy(float) for key in rows}).items():
            median, most, worst = 100 * np.quantile(own, [0.5, 0.95, 1])
            scores.append((quantity, cases, len(rows), median, most, worst))
    return pd.DataFrame(scores, columns=["quantity", "cases", "count", "median", "95%", "worst"])

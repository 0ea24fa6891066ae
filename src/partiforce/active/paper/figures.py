"""The figures of losses and errors."""

from collections.abc import Mapping

import pandas as pd

from partiforce.active.paper.scoring import summary
from partiforce.reporting.plotting import Drawn, legend_above, look, page, say_missing

_COUNTS = {"one": "one swimmer", "four": "four swimmers", "mixed": "one to four"}
_METHODS = {"fit": "direct fit", "cnn": "network and Algorithm 1"}


def fig05(losses: pd.DataFrame) -> Drawn:
    return _histories(losses, _COUNTS)


def fig06(scores: pd.DataFrame) -> Drawn:
    """Histograms of each test field's RMSE of the force density."""
    clean = scores[scores["condition"] == "clean"]
    fields = clean.drop_duplicates(["dataset", "field"])[["dataset", "field", "force_rmse"]]
    figure, (panels,) = page(1, len(_COUNTS), 2.2, sharex=True)
    for axes, (name, title) in zip(panels, _COUNTS.items(), strict=True):
        errors = fields.loc[fields["dataset"] == name, "force_rmse"]
        axes.hist(errors, bins=40, range=(0, fields["force_rmse"].max()))
        axes.set(title=title, xlabel="RMSE of the force density")
    panels[0].set_ylabel("test fields")
    return figure, fields


def fig07(losses: pd.DataFrame) -> Drawn:
    return _histories(losses, {"coarse": "100 × 100", "fine": "200 × 200"})


def fig08(losses: pd.DataFrame) -> Drawn:
    return _histories(losses, {"one": "with ReLU", "linear": "without activations"})


def noise(scores: pd.DataFrame) -> Drawn:
    """Both methods against rising noise."""
    shown = {
        "stresslet_error_%": "mean error of the stresslet (%)",
        "source_dipole_error_%": "mean error of the source dipole (%)",
        "count_right_%": "fields with the right count (%)",
    }
    rows = summary(scores, ["method", "noise"])[["method", "noise", "fields", "missed", *shown]]
    figure, (panels,) = page(1, len(shown), 2.6)
    for axes, (column, label) in zip(panels, shown.items(), strict=True):
        for style, (method, own) in enumerate(rows.groupby("method", sort=False)):
            axes.plot(100 * own["noise"], own[column], label=_METHODS[str(method)], **look(style))
        axes.set(xscale="log", xlabel="noise (% of the rms speed)", ylabel=label)
        axes.xaxis.set_major_formatter("{x:g}")
    for axes in panels[:2]:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")
    panels[2].set_ylim(-3, 103)
    legend_above(figure)
    return figure, rows


def _histories(losses: pd.DataFrame, titles: Mapping[str, str]) -> Drawn:
    figure, (panels,) = page(1, len(titles), 2.4, sharey=True)
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        own = losses[losses["network"] == name]
        axes.set(title=title, xlabel="epoch")
        if own.empty:
            say_missing(axes, "not trained")
            continue
        for style, part in enumerate(("training", "validation")):
            axes.semilogy(own["epoch"], own[part], label=part, **look(style))
    panels[0].set_ylabel("mean squared error")
    legend_above(figure)
    return figure, losses[losses["network"].isin(titles)]

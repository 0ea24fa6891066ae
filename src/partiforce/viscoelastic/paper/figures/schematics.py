"""The set-up and the models, drawn from the config."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.patches import Circle

from partiforce.reporting.diagrams import Diagram, labels_of
from partiforce.reporting.plotting import COLOURS, Drawn, page
from partiforce.viscoelastic.solver.discretisation import Discretisation

_INPUTS = "$Re$\n$Wi$\n$\\zeta$\n$\\alpha$"
_REACH = 14  # radii that are shown


def fig01(domain: str) -> Drawn:
    """The half-plane that is solved, with the edges of the cells on the usual mesh."""
    figure, ((axes,),) = page(1, 1, 2.7)
    radial, angular = (axis.breaks for axis in Discretisation(1.0, 0.0).mesh.axes)
    lines: dict[str, Any] = {"edgecolor": "0.75", "fill": False, "linewidth": 0.4}
    for x in radial[:-1]:
        axes.add_patch(Circle((0, 0), 1 / (1 - x), **lines))
    for angle in angular:
        ends = np.outer([np.cos(angle), np.sin(angle)], [1, 2 * _REACH])
        axes.plot(*ends, color=lines["edgecolor"], linewidth=0.4)
    axes.add_patch(Circle((0, 0), 1, color=COLOURS[0], zorder=3))
    for y in (1, 2.5, 4, 5.5):
        axes.annotate("", (-6, y), (-7.8, y), arrowprops={"arrowstyle": "->"})
    label = {"bbox": {"facecolor": "white", "linewidth": 0}, "va": "center"}
    axes.text(-5.7, 3.25, "$U$", **label)
    axes.text(0, 1.8, "sphere, at rest", ha="center", **label)
    axes.text(8, 0.6, "axis of symmetry", **label)
    axes.text(8, 5.8, f"domain: {domain}", **label)
    axes.set(xlim=(-8, _REACH), ylim=(0, 6.5), aspect="equal", xlabel="$x/a$", ylabel="$y/a$")
    return figure, labels_of(axes)


def fig02(model: Mapping[str, Any], split: Mapping[str, Any], tune: Mapping[str, Any]) -> Drawn:
    """The network's inputs and output, and the folds that tune it."""
    figure, ((network, folds),) = page(1, 2, 2.6)
    diagram, sizes = Diagram(network), model["smote"]["network"].get("hidden_layer_sizes", [100])
    texts = [_INPUTS, *(f"{size}\nunits" for size in sizes), r"$\chi$"]
    places = np.linspace(0.05, 0.95, len(texts))
    diagram.join(
        *(
            diagram.box(x, 0.5, t, 2 if "units" in t else 6)
            for x, t in zip(places, texts, strict=True)
        )
    )
    count, kept = tune["folds"], 100 * (1 - split["test_share"])
    for fold in range(count):
        stretches = {
            "fitted": (0, kept),
            "validates": (fold * kept / count, kept / count),
            "test": (kept, 100 - kept),
        }
        for colour, (name, (start, length)) in zip(COLOURS, stretches.items(), strict=False):
            folds.barh(fold + 1, length, left=start, color=colour, label=None if fold else name)
    folds.set(xlabel="share of the rows (%)", ylabel="fold", ylim=(count + 0.6, 0.4), xlim=(0, 100))
    folds.set_yticks(range(1, count + 1))
    figure.legend(loc="outside upper right", ncols=3)
    return figure, labels_of(network)


def fig13(model: Mapping[str, Any]) -> Drawn:
    """The stack."""
    figure, ((axes,),) = page(1, 1, 2.2)
    diagram, own = Diagram(axes), model["smote"]

    def layers(learner: str) -> str:
        return "–".join(map(str, own[learner].get("hidden_layer_sizes", [100]))) + " units"

    def trees(learner: str) -> str:
        return f"{own[learner].get('n_estimators', 100)} trees"

    start = diagram.box(0.04, 0.5, _INPUTS, 6)
    meta = diagram.box(
        0.62, 0.5, f"meta-regressor\n{layers('meta')}\nfitted out of {model['folds']} folds", 2
    )
    texts = [f"RF\n{trees('forest')}", f"XGBoost\n{trees('xgboost')}", f"DNN\n{layers('network')}"]
    for learner in diagram.column(0.3, texts):
        diagram.join(start, learner, meta)
    diagram.join(meta, diagram.box(0.9, 0.5, "$\\chi$, with a\n95% interval", 6))
    return figure, labels_of(axes)

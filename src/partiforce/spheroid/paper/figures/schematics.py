"""The set-up and the models, drawn from the config."""

from collections.abc import Mapping
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Arc, Ellipse

from partiforce.reporting.diagrams import Diagram, labels_of
from partiforce.reporting.plotting import COLOURS, Drawn, page
from partiforce.spheroid.correlations.experts import EXPERTS
from partiforce.spheroid.geometry import DOMAINS, Body, Box, semi_axes

_INPUTS = "$Re$\n$G/D$\n$\\alpha_H$\n$\\alpha_V$"
_ANGLE = 35


def fig01(dataset: pd.DataFrame) -> Drawn:
    """The box that the dataset was solved in, and the body from the side and from above."""
    first = dataset.iloc[0]
    figure, ((whole, side, top),) = page(1, 3, 2.6, width_ratios=(1.5, 1, 1))
    _draw_box(whole, DOMAINS.get(first["domain"], DOMAINS["paper"]))
    body = Body(0.4, 0, _ANGLE, first["aspect_ratio"])
    height = body.centre[1]
    _draw_body(side, body, height, r"$\alpha_V$")
    side.axhline(0, color="k", linewidth=2)
    for y in np.linspace(0.4, 2, 5):
        side.annotate(
            "", (-1.6 + 0.35 * y, y), (-1.6, y), arrowprops={"arrowstyle": "->", "lw": 0.7}
        )
    side.text(-1.6, 2.15, "$U_x = Ky$")
    side.annotate(
        "",
        (-0.4, 0),
        (-0.4, body.gap),
        arrowprops={"arrowstyle": "<->", "shrinkA": 0, "shrinkB": 0},
    )
    side.text(-0.3, 0.12, "$G$")
    side.set(xlabel="$x/D$", ylabel="$y/D$", xlim=(-1.7, 1.4), ylim=(-0.1, 2.5))
    _draw_body(top, body, 0, r"$\alpha_H$")
    top.set(xlabel="$x/D$", ylabel="$z/D$", xlim=(-1.4, 1.4), ylim=(1.2, -1.2))
    return figure, labels_of(whole, side, top)


def _draw_box(axes: Axes, box: Box) -> None:
    def seen(x: float, y: float, z: float) -> tuple[float, float]:
        return x - 0.35 * z, y - 0.25 * z

    low, high = box.corners(half=False)
    for one, other in combinations(product(*zip(low, high, strict=True)), 2):
        if np.count_nonzero(np.subtract(one, other)) == 1:
            axes.plot(*zip(seen(*one), seen(*other), strict=True), color="0.5", linewidth=0.6)
    floor = [(low[0], low[2]), (high[0], low[2]), (high[0], high[2]), (low[0], high[2])]
    axes.fill(*np.transpose([seen(x, 0, z) for x, z in floor]), color="0.88")
    axes.plot(0, 0, "o", color=COLOURS[0])
    middle = (low[0] + high[0]) / 2
    for text, place in {
        "inlet": (low[0], box.height / 2, 0),
        "outlet": (high[0], box.height / 2, 0),
        "free slip" if box.free_slip_top else "shear stress": (middle, box.height, 0),
        "wall": (middle + 0.4 * high[0], 0, 0),
    }.items():
        axes.text(*seen(*place), text, ha="center", va="center")
    spans = (f"{a:g} ≤ ${name}/D$ ≤ {b:g}" for name, a, b in zip("xyz", low, high, strict=True))
    axes.text(0.5, -0.02, "\n".join(spans), transform=axes.transAxes, ha="center", va="top")
    axes.set_aspect("equal")
    axes.set_axis_off()


def _draw_body(axes: Axes, body: Body, height: float, symbol: str) -> None:
    major, minor = map(float, semi_axes(body.aspect_ratio))
    axes.add_patch(Ellipse((0, height), 2 * major, 2 * minor, angle=_ANGLE, alpha=0.4))
    for angle in np.radians([0, _ANGLE]):
        axes.plot([0, 1.3 * np.cos(angle)], [height, height + 1.3 * np.sin(angle)], "k--", lw=0.6)
    axes.add_patch(Arc((0, height), 1.8, 1.8, theta2=_ANGLE))
    axes.text(0.95, height + 0.3, symbol, va="center")
    axes.set_aspect("equal")


def fig04(model: Mapping[str, Any]) -> Drawn:
    """The first stage."""
    figure, ((whole, inside),) = page(1, 2, 3, width_ratios=(3, 1))
    diagram = Diagram(whole)
    output = _draw_mixture(diagram, _INPUTS, "$C_d$")
    law = r"loss: data + " + f"{model['physics_weight']:g} ×\n" + r"$\sin^2\alpha_H$ law"
    diagram.join(output, diagram.box(output.get_position()[0], 0.15, law, 4))
    recipe, layers = model["cd"], Diagram(inside)
    block = f"linear, {recipe['width']}\nGELU, dropout {recipe['dropout']:g}"
    layers.join(*layers.column(0.5, ["4 inputs", *[block] * recipe["depth"], "linear, 1"], 2))
    return figure, labels_of(whole, inside)


def fig05(model: Mapping[str, Any]) -> Drawn:
    """The second stage."""
    figure, ((whole, inside),) = page(1, 2, 3, width_ratios=(3, 2))
    _draw_mixture(Diagram(whole), _INPUTS + "\n$C_d$", "$C_l$ or $C_m$")
    layers = Diagram(inside)
    for x, target, symbol in ((0.25, "cl", "$C_l$"), (0.75, "cm", "$C_m$")):
        recipe = model[target]
        block = (
            f"{recipe['depth']} ×\nlinear, {recipe['width']}\nbatch norm\nleaky ReLU\n"
            f"dropout {recipe['dropout']:g}"
        )
        layers.join(*layers.column(x, ["5 inputs", block, f"linear, 1: {symbol}"], 2))
    return figure, labels_of(whole, inside)


def _draw_mixture(diagram: Diagram, inputs: str, result: str) -> Any:
    start, total = diagram.box(0.04, 0.5, inputs, 6), diagram.box(0.68, 0.5, "weighted\nsum", 6)
    colours = {**dict.fromkeys(EXPERTS, 3), "network (b)": 2, "gate, softmax": 0}
    for number, (name, colour) in enumerate(colours.items()):
        diagram.join(start, diagram.box(0.36, 0.92 - 0.168 * number, name, colour), total)
    diagram.join(total, output := diagram.box(0.9, 0.5, result, 6))
    return output

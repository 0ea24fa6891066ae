"""The paper's figures of flows: the modes, and the network at work on test fields."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from partiforce.active.cases import PARAMETERS, RADIUS, SOURCE_DIPOLES, STRESSLETS, WINDOW
from partiforce.active.cnn import read_network
from partiforce.active.flow_plots import draw_vectors, mark_swimmers
from partiforce.active.kernels import force_density
from partiforce.active.paper.datasets import read_part
from partiforce.active.paper.extraction import swimmers_in
from partiforce.active.spectral import periodic_flow
from partiforce.active.vectors import VectorField
from partiforce.numerics.arrays import Array
from partiforce.reporting.diagrams import Diagram
from partiforce.reporting.plotting import Drawn, page

_EXAMPLES = 4


def fig01(network: Mapping[str, Any]) -> Drawn:
    """The network's layers, over the flow of each mode and of their sum."""
    figure, (above, below) = page(2, 3, 3.3, height_ratios=(1, 2.6))
    for axes in above:
        axes.remove()
    layers = figure.add_subplot(below[0].get_gridspec()[0, :])
    layers.set_title("(a) channels at each point, between 3 × 3 convolutions", loc="left")
    diagram, texts = Diagram(layers), ["u, v\n2", *map(str, network["channels"]), "force\n2"]
    places = np.linspace(0.03, 0.97, len(texts))
    diagram.join(*(diagram.box(x, 0.5, text) for x, text in zip(places, texts, strict=True)))

    axis, stresslet, dipole = np.arange(WINDOW), np.mean(STRESSLETS), np.mean(SOURCE_DIPOLES)
    modes = {
        "(b) stresslet": (stresslet, 0),
        "(c) source dipole": (0, dipole),
        "(d) both": (stresslet, dipole),
    }
    swimmers = {
        name: np.array([[WINDOW / 2, WINDOW / 2, np.pi / 2, *own]]) for name, own in modes.items()
    }
    flows = {name: periodic_flow(own, axis, axis) for name, own in swimmers.items()}
    top = np.abs(list(flows.values())).max()
    for axes, (name, flow) in zip(below, flows.items(), strict=True):
        colours = draw_vectors(axes, VectorField(axis, axis, flow), flow, top)
        mark_swimmers(axes, swimmers[name], RADIUS)
        axes.set_title(name, loc="left")
    figure.colorbar(colours, ax=below, label="speed")
    return figure, _listed(swimmers)


def fig02(dataset: Path, model: Path) -> Drawn:
    """From the velocity to the force, and back, for the first test field."""
    part = read_part(dataset, "test", 1)
    field, truth = part.field(0), part.swimmers[0]
    force = read_network(model).force(field.velocity)
    found = swimmers_in(force, field.points)
    figure, (panels,) = page(1, 4, 2.7, sharex=True, sharey=True)
    true_force = force_density(truth, field.points, RADIUS)
    speeds, forces = np.abs(field.velocity).max(), np.abs(true_force).max()
    steps = (
        ("given flow", field.velocity, speeds, truth),
        ("true force", true_force, forces, None),
        ("network's force", force, forces, None),
        ("rebuilt flow", periodic_flow(found, field.x, field.y), speeds, found),
    )
    for axes, (title, values, top, swimmers) in zip(panels, steps, strict=True):
        colours = draw_vectors(axes, field, values, top, streamlines=swimmers is not None)
        if swimmers is not None:
            mark_swimmers(axes, swimmers, RADIUS)
        axes.set_title(title)
        figure.colorbar(
            colours,
            ax=axes,
            location="bottom",
            label="force density" if swimmers is None else "speed",
        )
    return figure, _listed({"true": truth, "inferred": found})


def fig03(dataset: Path, model: Path) -> Drawn:
    """The first test fields, over the flows rebuilt from what the method infers."""
    part, listed = read_part(dataset, "test", _EXAMPLES), {}
    figure, panels = page(2, len(part.swimmers), 4.0, sharex=True, sharey=True)
    top = np.linalg.norm(part.velocity, axis=1).max()
    for index, truth in enumerate(part.swimmers):
        field = part.field(index)
        found = swimmers_in(read_network(model).force(field.velocity), field.points)
        for axes, (kind, swimmers) in zip(
            panels[:, index], {"true": truth, "inferred": found}.items(), strict=True
        ):
            colours = draw_vectors(axes, field, periodic_flow(swimmers, field.x, field.y), top)
            mark_swimmers(axes, swimmers, RADIUS)
            axes.set_xlabel(_described(swimmers), fontsize=7)
            axes.set_ylabel(kind if index == 0 else "")
            listed[f"{kind} {index}"] = swimmers
    figure.colorbar(colours, ax=panels, label="speed", shrink=0.6)
    return figure, _listed(listed)


def fig04(dataset: Path, model: Path) -> Drawn:
    """As fig02; it is given the dataset of four swimmers."""
    return fig02(dataset, model)


def _described(swimmers: Array) -> str:
    if len(swimmers) != 1:
        return f"{len(swimmers)} swimmers"
    x, y, theta, stresslet, dipole = swimmers[0]
    return f"({x:.1f}, {y:.1f}), {np.degrees(theta):.0f}°\nS = {stresslet:.0f}, D = {dipole:.0f}"


def _listed(swimmers: Mapping[str, Array]) -> pd.DataFrame:
    rows = [(name, *swimmer) for name, own in swimmers.items() for swimmer in own]
    table = pd.DataFrame(rows, columns=["panel", *PARAMETERS])
    return table.assign(theta=np.degrees(table["theta"]))

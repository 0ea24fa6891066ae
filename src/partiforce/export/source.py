"""What the C and the Fortran source have in common."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from importlib.metadata import version
from importlib.resources import files
from string import Template

import numpy as np

from partiforce.closures.calling import Closure
from partiforce.closures.form import Function
from partiforce.closures.series import Series
from partiforce.export.tracing import Operand, Step
from partiforce.numerics.arrays import Array, Indices

_OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_WIDTH = 96


def filled(template: str, **values: object) -> str:
    text = files(__package__).joinpath("templates", template).read_text(encoding="utf-8")
    return Template(text).substitute(values)


def wrapped(items: Iterable[str], indent: str, joint: str = "\n") -> str:
    return joint.join(
        indent + line for line in textwrap.wrap(", ".join(items), _WIDTH - len(indent))
    )


def series_arrays(series: Series) -> dict[str, Array | Indices]:
    """The terms, group by group, numbered from 0."""
    shapes, groups, shape_of, group_of = series.layout
    order = np.argsort(group_of, kind="stable")
    return {
        **{f"shape_degree{axis + 1}": shapes[:, axis] for axis in range(3)},
        "group_channel": groups[:, 0],
        "group_degree": groups[:, 1],
        "group_start": np.searchsorted(group_of[order], np.arange(len(groups) + 1)),
        "term_shape": shape_of[order],
        "term_coefficient": series.coefficients[order],
    }


def module_values(closure: Closure, series: Series) -> dict[str, object]:
    shapes, groups, _, _ = series.layout
    return {
        "study": closure.study,
        "version": version("partiforce"),
        "trained_range": closure.trained_range,
        "shapes": len(shapes),
        "groups": len(groups),
        "channels": series.channels.max() + 1,
        "degree": series.degrees.max(),
    }


def description(function: Function, mark: str) -> str:
    meanings = [f"  {name}: {meaning}" for name, meaning in function.arguments.items() if meaning]
    return "\n".join(f"{mark} {line}" for line in (function.summary, *meanings))


def result_names(results: Iterable[str]) -> list[str]:
    """Those of whole arrays in place of their elements, and without the margin."""
    return [
        name for name in dict.fromkeys(re.sub(r"\[.*", "", n) for n in results) if name != "margin"
    ]


def expression(step: Step, spelt: Callable[[Operand], str], calls: Mapping[str, str]) -> str:
    """`calls` has the language's form of each function that it names otherwise than NumPy."""
    operands = [spelt(operand) for operand in step.operands]
    if step.operation in _OPERATORS:
        return f" {_OPERATORS[step.operation]} ".join(operands)
    return {"negative": "-{}", **calls}.get(step.operation, f"{step.operation}({{}})").format(
        *operands
    )

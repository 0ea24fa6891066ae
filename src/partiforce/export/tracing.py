"""Recording a formula's operations, by passing symbols through it in place of arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from partiforce.closures.form import Fitted, Function, Value, least
from partiforce.closures.weights_file import Weights

SERIES = "series of "
Operand = str | float  # a name, or a constant


@dataclass(frozen=True)
class Step:
    name: str
    operation: str  # a NumPy function's name, or SERIES and a closure's
    operands: tuple[Operand, ...]

    @property
    def closure(self) -> str:
        """That whose channels fill the array `name`, if this step is a series."""
        return self.operation.partition(SERIES)[2]


@dataclass
class Trace:
    """Elements of arrays are named as in C, such as `axis[0]`."""

    steps: dict[tuple[str, tuple[Operand, ...]], Step] = field(default_factory=dict)

    def record(self, operation: str, values: Sequence[Value]) -> "Symbol":
        key = operation, tuple(map(_operand, values))
        return Symbol(self, self.steps.setdefault(key, Step(f"t{len(self.steps)}", *key)).name)


class Symbol(NDArrayOperatorsMixin):
    def __init__(self, trace: Trace, name: str) -> None:
        self.trace, self.name = trace, name

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *values: Any, **_: Any) -> Any:
        neutral = {"add": 0, "multiply": 1}.get(ufunc.__name__)
        if any(_operand(value) == neutral for value in values):
            return self
        return self.trace.record(ufunc.__name__, values)


def traced(
    function: Function, weights: Mapping[str, Weights]
) -> tuple[list[Step], dict[str, Operand]]:
    """The steps that the results need, in order, and what each element of a result is.

    `weights` are by their closures' names. The result `margin` is the least of the margins.
    """
    trace = Trace()

    def fitted(closure: str) -> Fitted:
        def series(coordinates: Sequence[Value]) -> list[Symbol]:
            array = trace.record(SERIES + closure, coordinates).name
            channels = range(weights[closure].series.channel_count)
            return [Symbol(trace, f"{array}[{number}]") for number in channels]

        return Fitted(weights[closure].scope, series)

    def argument(name: str) -> Value:
        symbols = [Symbol(trace, element) for element in function.elements(name)]
        return np.array(symbols, dtype=object).reshape(function.shape(name)).tolist()

    computed = function.compute(*map(fitted, function.uses), *map(argument, function.arguments))
    computed["margin"] = least(*computed.pop("margins").values())
    results = {name: _operand(value) for name, value in function.flattened(computed).items()}
    needed, steps = set(map(whole, results.values())), []
    for step in reversed(trace.steps.values()):
        if step.name in needed:
            needed.update(map(whole, step.operands))
            steps.append(step)
    return steps[::-1], results


def whole(operand: Operand) -> str:
    """The array's name, in place of an element's."""
    return str(operand).partition("[")[0]


def _operand(value: Value) -> Operand:
    return value.name if isinstance(value, Symbol) else float(value)

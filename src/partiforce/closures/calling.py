"""Calling a closure on arrays of any shape."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.closures.form import Form, Function, SeriesCall, Value
from partiforce.closures.series import Weights
from partiforce.errors import InputError
from partiforce.io.weights import shipped_directory
from partiforce.numerics.arrays import Array
from partiforce.study import Column

_CHUNK = 4096  # points at a time, which bounds the memory
Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Closure:
    study: str
    name: str  # of the function that gives the coefficients
    summary: str
    trained_range: str
    typical: Mapping[str, tuple[float, float]]  # spans of the arguments, for test vectors
    columns: tuple[Column, ...]  # what makes physical sense, which is more than was trained
    outputs: tuple[str, ...]  # those that are fitted, and so have an interval
    form: Callable[..., Form]  # of the columns
    sums_of: Callable[[Mapping[str, Array]], Sequence[Array]]  # what solved rows make the sums
    dimensional: Function
    dimensional_columns: tuple[Column, ...]  # its scalar arguments
    # Of each sum at each solved row: what its error is measured against.
    sizes_of: Callable[[Mapping[str, Array]], ArrayLike] = lambda _: 1.0

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def functions(self) -> tuple[Function, Function]:
        def compute(series: SeriesCall, *inputs: Value) -> dict[str, Value]:
            form = self.form(*inputs)
            return {**form.results(form.sums(series)), "margin": form.margin}

        arguments = dict.fromkeys(self.inputs, "")
        return Function(self.name, self.summary, arguments, compute), self.dimensional

    def predict(self, *inputs: ArrayLike, weights: Weights | None = None) -> Columns:
        """The results, the ends of each output's 95% interval, and `in_range`."""
        weights = weights or shipped_weights(self.study)

        def compute(*chunk: Array) -> dict[str, Value]:
            form = self.form(*chunk)
            sums = np.array(form.sums(weights.series))
            spread = np.exp(weights.spread(form.coordinates))
            spread *= np.broadcast_arrays(spread[0], *form.error_units)[1:]
            ends = {"low": form.results([*sums - spread]), "high": form.results([*sums + spread])}
            bounds = {f"{name}_{end}": ends[end][name] for name in self.outputs for end in ends}
            return {**form.results([*sums]), **bounds, "margin": form.margin}

        return _in_chunks(compute, _checked(self.functions[0], self.columns, inputs))

    def predict_dimensional(self, *arguments: ArrayLike) -> Columns:
        series = shipped_weights(self.study).series
        checked = _checked(self.dimensional, self.dimensional_columns, arguments)
        return _in_chunks(lambda *chunk: self.dimensional.compute(series, *chunk), checked)


@cache
def shipped_weights(study: str) -> Weights:
    return Weights.read(shipped_directory(study) / "closure.npz")


def _checked(
    function: Function, columns: Sequence[Column], arguments: Sequence[ArrayLike]
) -> list[Array]:
    """Each argument with an axis for its components first, and then the shape that all share."""
    ranges, arrays = {column.name: column for column in columns}, []
    for name, argument in zip(function.arguments, arguments, strict=True):
        array, is_vector = np.asarray(argument, dtype=float), name in function.vectors
        if is_vector and array.shape[-1:] != (3,):
            raise InputError(f"{name} has the shape {array.shape}; its last axis must hold x, y, z")
        allowed = np.isfinite(array) & (True if is_vector else ranges[name].allows(array))
        if not allowed.all():
            at = np.argwhere(~allowed)[0].tolist()
            wanted = "finite" if is_vector else f"within {ranges[name].range}"
            raise InputError(f"{name}{at or ''}: {array[tuple(at)]:g} is not {wanted}")
        arrays.append(array if is_vector else array[..., None])
    shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    return [np.moveaxis(np.broadcast_to(a, (*shape, a.shape[-1])), -1, 0) for a in arrays]


def _in_chunks(compute: Callable[..., dict[str, Value]], arguments: Sequence[Array]) -> Columns:
    shape, count = arguments[0].shape[1:], arguments[0][0].size
    flat = [array.reshape(len(array), count) for array in arguments]
    results: Columns = {}
    for start in range(0, max(count, 1), _CHUNK):
        chunk = [array[:, start : start + _CHUNK] for array in flat]
        with np.errstate(divide="ignore"):  # a drag coefficient is infinite at Re = 0
            computed = compute(*(own[0] if len(own) == 1 else own for own in chunk))
        for name, value in computed.items():
            rows = np.transpose(value)
            if name not in results:
                results[name] = np.empty((count, *rows.shape[1:]))
            results[name][start : start + _CHUNK] = rows
    results["in_range"] = results.pop("margin") >= 0
    return {name: rows.reshape((*shape, *rows.shape[1:])) for name, rows in results.items()}

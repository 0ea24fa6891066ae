"""Calling a closure's function on arrays of any shape."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from partiforce.closures.form import Fitted, Function, Value
from partiforce.errors import InputError
from partiforce.numerics.arrays import Array

_CHUNK = 4096  # points at a time, which bounds the memory
Columns = dict[str, NDArray[Any]]


def checked(function: Function, arguments: Sequence[ArrayLike]) -> list[Array]:
    """Each argument with an axis for its components first, and then the shape that all share."""
    ranges, arrays = {column.name: column for column in function.columns}, []
    for name, argument in zip(function.arguments, arguments, strict=True):
        array, own = np.asarray(argument, dtype=float), function.shape(name)
        points, is_vector = array.shape[: array.ndim - len(own)], bool(own)
        if array.shape != points + own:
            axes = "last axis" if len(own) == 1 else f"last {len(own)} axes"
            raise InputError(f"{name} has the shape {array.shape}; its {axes} must hold x, y, z")
        allowed = np.isfinite(array) | (name in function.may_be_infinite)
        allowed &= True if is_vector else ranges[name].allows(array)
        if not allowed.all():
            at = np.argwhere(~allowed)[0].tolist()
            wanted = "finite" if is_vector else f"within {ranges[name].range}"
            raise InputError(f"{name}{at or ''}: {array[tuple(at)]:g} is not {wanted}")
        arrays.append(array.reshape(*points, math.prod(own)))
    shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    return [np.moveaxis(np.broadcast_to(a, (*shape, a.shape[-1])), -1, 0) for a in arrays]


def called(function: Function, fitted: Sequence[Fitted], arguments: Sequence[Array]) -> Columns:
    """Its results for these `checked` arguments."""

    def compute(*chunk: Array) -> dict[str, Value]:
        named = zip(function.arguments, chunk, strict=True)
        shaped = (own.reshape(*function.shape(name), own.shape[-1]) for name, own in named)
        return function.compute(*fitted, *shaped)

    return in_chunks(compute, arguments)


def in_chunks(compute: Callable[..., dict[str, Value]], arguments: Sequence[Array]) -> Columns:
    """The results, with `in_range` and `out_of_range` in place of the margins."""
    shape, count = arguments[0].shape[1:], arguments[0][0].size
    flat = [array.reshape(len(array), count) for array in arguments]
    results: Columns = {}
    faults = np.zeros(count, dtype=int)  # a bit for each margin
    for start in range(0, max(count, 1), _CHUNK):
        points = slice(start, start + _CHUNK)
        chunk = [array[:, points] for array in flat]
        with np.errstate(divide="ignore"):  # a drag coefficient is infinite at Re = 0
            computed = compute(*(own[0] if len(own) == 1 else own for own in chunk))
        margins = computed.pop("margins")
        for bit, margin in enumerate(margins.values()):
            faults[points] += np.logical_not(margin >= 0) * 2**bit
        for name, value in computed.items():
            rows = np.moveaxis(np.asarray(value), -1, 0)
            if name not in results:
                results[name] = np.empty((count, *rows.shape[1:]))
            results[name][points] = rows
    results |= {"in_range": faults == 0, "out_of_range": _named(faults, list(margins))}
    return {name: rows.reshape((*shape, *rows.shape[1:])) for name, rows in results.items()}


def _named(faults: NDArray[np.int_], names: Sequence[str]) -> NDArray[np.str_]:
    texts = [
        " ".join(name for bit, name in enumerate(names) if occurs and code >> bit & 1)
        for code, occurs in enumerate(np.bincount(faults, minlength=1))
    ]
    return np.array(texts)[faults]

"""From a PIV export's columns to its frames, with a record of how they were read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from partiforce.active.piv import columns, validity
from partiforce.active.piv.validity import FLAGS, Flag, placeholders
from partiforce.active.vectors import Complex, VectorField, gridded
from partiforce.errors import InputError
from partiforce.io.delimited import parse_numbers, read_numbers
from partiforce.numerics.arrays import Array, Indices, Mask

_UNWRITTEN = 1e9  # TSI writes 9.99e9 where it has no vector
_TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_GOOD_WORDS = ("valid", "ok", "good")


@dataclass(frozen=True)
class Choices:
    """What the user says of the columns, each by its heading or its number from 1."""

    vectors: Sequence[str] = ()  # x, y, u and v
    valid: Mapping[str, Sequence[float]] = field(default_factory=dict)  # the good vectors' codes


@dataclass(frozen=True)
class PivFrame(VectorField):
    number: float | None = None  # the file's own
    notes: tuple[str, ...] = ()  # how it was read


def frames_of(cells: pd.DataFrame, choices: Choices) -> Iterator[PivFrame]:
    """One frame, or one for each value of a column `frame`. The cells are text or numbers."""
    if cells.empty:
        raise InputError("there are no vectors under the header")
    table = _Table(cells, choices)
    measured, rules = table.measured()
    used = {*table.vectors, *rules, *table.frame_columns}
    read = (
        name if table.label(at).lower() == name else f"{name} (from {table.label(at)})"
        for name, at in zip("xyuv", table.vectors, strict=True)
    )
    spare = [table.label(at) for at in range(cells.shape[1]) if at not in used]
    notes = (
        f"read: {', '.join([*read, *map(table.label, table.frame_columns)])}",
        *(f"valid where {table.label(at)} is {rule}" for at, rule in rules.items()),
        *[f"not used: {', '.join(spare)}"] * bool(spare),
    )
    for number, rows in table.frames:
        grid = table.on_grid(rows, np.where(measured[rows], table.velocity[rows], np.nan))
        missing = placeholders(grid.velocity) & (grid.scatter is None)
        velocity = np.where(missing, np.nan, grid.velocity)
        zeros = {
            "zero vectors are left out, as they stand for missing ones": missing.any(),
            "zero vectors are kept where a slow flow was rounded to zero": (velocity == 0).any(),
        }
        said = (*notes, *(note for note, holds in zeros.items() if holds))
        yield PivFrame(grid.x, grid.y, velocity, *table.units, number, said, scatter=grid.scatter)


class _Table:
    def __init__(self, cells: pd.DataFrame, choices: Choices) -> None:
        self.cells, self.choices, self.headings = cells, choices, list(cells.columns)
        self.names, units = zip(*map(columns.name_and_unit, self.headings), strict=True)
        self.vectors = self._vector_columns()
        x_unit, y_unit, u_unit, v_unit = (units[at] for at in self.vectors)
        if x_unit != y_unit or u_unit != v_unit:
            raise InputError("x and y must share one unit, and u and v another")
        self.units: tuple[str, str] = x_unit, u_unit
        self.x, self.y, u, v = map(self._numbers, self.vectors)
        self.velocity = np.where(np.hypot(u, v) < _UNWRITTEN, u + 1j * v, np.nan)
        self.frame_columns = [at for at, name in enumerate(self.names) if name == "frame"][:1]
        for at in (*self.vectors[:2], *self.frame_columns):
            if (gaps := np.isnan(self._numbers(at))).any():
                raise InputError(f"row {cells.index[gaps][0]}: {self.label(at)} has no value")
        self.frames = self._frames()

    def label(self, position: int) -> str:
        return columns.label(self.headings, position)

    def on_grid(self, rows: Indices, values: Complex | Array) -> VectorField:
        try:
            return gridded(self.x[rows], self.y[rows], values.real, values.imag)
        except InputError as error:
            x, y = map(self.label, self.vectors[:2])
            raise InputError(f"{error} (x is read from {x}, and y from {y})") from error

    def measured(self) -> tuple[Mask, dict[int, str]]:
        """Which vectors every flag passes; and for each flag's column, what it passes."""
        given = {
            columns.find_column(self.headings, name): Flag(codes, "by --valid")
            for name, codes in self.choices.valid.items()
        }
        measured, rules = np.ones(len(self.cells), dtype=bool), {}
        for at, name in enumerate(self.names):
            may_flag = name in FLAGS and (
                at not in self.vectors if name else at > max(self.vectors)
            )
            if (may_flag or at in given) and (found := self._passed(at, given.get(at))):
                measured &= found[0]
                rules[at] = found[1]
        return measured, rules

    def _vector_columns(self) -> list[int]:
        if self.choices.vectors:
            found = [columns.find_column(self.headings, name) for name in self.choices.vectors]
            if len(set(found)) != 4:
                raise InputError("--columns must name four different columns: x, y, u and v")
            return found
        if any(self.names):
            return columns.named_vectors(self.headings)
        first = range(min(5, len(self.names)))
        return columns.unnamed_vectors([parse_numbers(self.cells, at) for at in first])

    def _numbers(self, position: int) -> Array:
        column = self.cells.iloc[:, position]
        return read_numbers(self.cells, position) if column.dtype == object else column.to_numpy()

    def _frames(self) -> list[tuple[float | None, Indices]]:
        if not self.frame_columns:
            return [(None, np.arange(len(self.cells)))]
        column = self._numbers(self.frame_columns[0])
        numbers, counts = np.unique(column, return_counts=True)
        rows = np.split(np.argsort(column, kind="stable"), np.cumsum(counts)[:-1])
        return list(zip((n if n % 1 else int(n) for n in numbers.tolist()), rows, strict=True))

    def _passed(self, position: int, given: Flag | None) -> tuple[Mask, str] | None:
        name, column = self.names[position], self.cells.iloc[:, position]
        if column.dtype != object:
            codes = column.to_numpy()
        else:
            words = {cell: cell.strip().lower() for cell in column.unique()}
            if not given and (good := [word for word in _GOOD_WORDS if word in words.values()]):
                return column.map(words).isin(good).to_numpy(), " or ".join(map(repr, good))
            digits = column.map({cell: _TRUTH.get(word, word) for cell, word in words.items()})
            try:
                codes = read_numbers(digits.astype(object).to_frame(), 0)
            except InputError:
                if given or name not in ("", "status"):
                    raise
                return None  # remarks of the user's own
        if np.isnan(codes).all():
            return None
        codes = np.nan_to_num(codes)  # people mark only the exceptions
        flag = given or self._flag(position, codes)
        return (np.isin(codes, flag.good), str(flag)) if flag else None

    def _flag(self, position: int, codes: Array) -> Flag | None:
        def on_grid(values: Array) -> tuple[Complex, Array]:
            rows = self.frames[0][1]
            velocity, same = (self.on_grid(rows, each[rows]) for each in (self.velocity, values))
            return velocity.velocity, same.velocity.real

        name, heading = self.names[position], self.headings[position].strip()
        if not validity.is_flag(name, codes):
            return None
        key = heading if heading.isalnum() else str(position + 1)
        has_data = np.isfinite(self.velocity) & (self.velocity != 0)
        named = validity.named_flag(name, codes, self.names)
        return named or validity.settled_flag(name, key, codes, has_data, on_grid)

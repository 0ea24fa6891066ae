"""The rows of a user's table that can train a closure, and the scope that they support."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from partiforce.closures.calling import Closure
from partiforce.closures.fitting import columns_of, numbered
from partiforce.closures.form import Scope
from partiforce.datasets.own_data import with_results
from partiforce.errors import InputError
from partiforce.io.case_tables import CaseTable
from partiforce.io.delimited import naming

MAX_ROWS = 50_000
_MAX_UNCOVERED = 0.125  # of a coordinate's span, at either end, by an output's own rows
_MAX_INEXACT = 0.2  # of a sum where the form makes it zero: more than any measurement's noise
_FEW_LEVELS = 3


@dataclass(frozen=True)
class OwnRows:
    rows: pd.DataFrame  # `row` is each one's number in the table
    scope: Scope
    notes: list[str]


def results_in(closure: Closure, given: CaseTable) -> dict[str, int]:
    """The positions of the columns to fit. A closure's results count only if there is no other."""
    found = given.find((*closure.outputs, "error", "status", "domain"))
    if own := {n: at for n, at in found.items() if at not in given.predicted.values()}:
        found = own if own.keys() & set(closure.outputs) else found
    if not found.keys() & set(closure.outputs):
        wanted = ", ".join(closure.outputs)
        raise InputError(
            f"{given.path}: there is no result to fit; add one of the columns {wanted}"
        )
    return found


def own_rows(closure: Closure, given: CaseTable, found: Mapping[str, int]) -> OwnRows:
    if (count := len(given.cells)) > MAX_ROWS:
        raise InputError(f"{given.path}: fit takes up to {MAX_ROWS:,} rows, not {count:,}")
    rows = with_results(given, found).assign(row=given.cells.index, dataset=given.path.stem)
    outputs = [name for name in closure.outputs if name in found]
    is_used = (rows["status"] != "failed") & rows[outputs].notna().any(axis=1)
    rows, notes = rows[is_used], []
    if unused := (~is_used).sum():
        notes.append(f"rows left out, as failed or without a result: {unused}")
    if not rows["error"].dropna().between(0, 1).all():
        notes.append("error is not used: it should be relative, from 0 to 1")
        rows = rows.assign(error=np.nan)
    elif rows["error"].notna().any():
        notes.append("rows count by their error, which is taken as relative: 0.01 is 1%")
    if len(domains := sorted(set(rows["domain"]) - {"not stated"})) > 1:
        notes.append(f"the rows mix the domains {', '.join(domains)}, whose results may differ")

    with naming(given.path):
        for name in set(closure.positive).intersection(outputs):
            for row, value in rows.loc[rows[name] <= 0, ["row", name]].itertuples(index=False):
                raise InputError(f"row {row}, column {name}: {value:g} is not above 0")
        rows = numbered(closure, rows)
        _check_count(closure, rows)
        scope = _scope(closure, rows, outputs)
        faults = {name: fault for name in outputs if (fault := _fault(closure, scope, rows, name))}
        reasons = [f"{name} is not fitted: {fault}" for name, fault in faults.items()]
        if not (outputs := [name for name in outputs if name not in faults]):
            raise InputError("; ".join(reasons))
        rows = numbered(closure, rows.dropna(subset=outputs, how="all"))
        scope = _scope(closure, rows, outputs)
        _check_sums(closure, scope, rows)
    return OwnRows(rows, scope, [*notes, *reasons, *_coarse_inputs(closure, rows)])


def _scope(closure: Closure, rows: pd.DataFrame, outputs: list[str]) -> Scope:
    assert closure.scope_of
    inputs = {own.name: rows[own.name].to_numpy() for own in closure.columns + closure.optional}
    return closure.scope_of(inputs, tuple(outputs))


def _varying(closure: Closure, rows: pd.DataFrame) -> list[str]:
    """The inputs that vary where they have an effect."""
    names = [own.name for own in closure.columns + closure.optional if rows[own.name].nunique() > 1]
    ranges = _scope(closure, rows, []).ranges if names else {}
    return [name for name in names if np.ptp(ranges.get(name, (0, 1))) > 0]


def _cases_needed(varying: int) -> int:
    """Twice the terms of a quadratic."""
    return (max(varying, 1) + 1) * (max(varying, 1) + 2)


def _check_count(closure: Closure, rows: pd.DataFrame) -> None:
    varying, count = _varying(closure, rows), rows["case"].nunique()
    if count < (needed := _cases_needed(len(varying))):
        inputs = " and ".join(filter(None, (", ".join(varying[:-1]), *varying[-1:])))
        raise InputError(
            f"too few rows: a closure in {inputs or 'one input'} needs {needed} different cases "
            f"with a result, and there are {count}"
        )


def _fault(closure: Closure, scope: Scope, rows: pd.DataFrame, output: str) -> str:
    """Why the output cannot share the range of all the rows, if it cannot."""
    has, needed = rows[output].notna().to_numpy(), _cases_needed(len(_varying(closure, rows)))
    if (count := rows["case"][has].nunique()) < needed:
        return f"it needs {needed} different cases, and has {count}"
    form = closure.form(scope, *(rows[name].to_numpy() for name in closure.inputs_of(scope)))
    is_short = any(
        max(x[has].min() - x.min(), x.max() - x[has].max()) > _MAX_UNCOVERED * np.ptp(x)
        for x in form.coordinates
    )
    if is_short or _varying(closure, rows[has]) != _varying(closure, rows):
        return "its rows cover only part of the range; fit them on their own"
    return ""


def _check_sums(closure: Closure, scope: Scope, rows: pd.DataFrame) -> None:
    """Refuses results that the form could not give, which are most likely defined otherwise."""
    columns = columns_of(closure, scope, rows)
    form = closure.form(scope, *(columns[name] for name in closure.inputs_of(scope)))
    with np.errstate(divide="ignore", invalid="ignore"):
        sums = closure.sums_of(columns)
    for total, unit in zip(sums, form.error_units, strict=True):
        for at in np.flatnonzero(np.isinf(total) | (unit == 0) & (abs(total) > _MAX_INEXACT)):
            row = rows.iloc[at]
            values = (f"{name} = {row[name]:g}" for name in (*closure.inputs, *scope.outputs))
            raise InputError(
                f"row {row['row']} breaks an exact limit, with {', '.join(values)}; "
                f"check the definitions: {closure.summary}"
            )


def _coarse_inputs(closure: Closure, rows: pd.DataFrame) -> Iterator[str]:
    for name in _varying(closure, rows):
        if (levels := rows[name].nunique()) <= _FEW_LEVELS:
            yield f"{name} has only {levels} values, and no row checks the closure between them"

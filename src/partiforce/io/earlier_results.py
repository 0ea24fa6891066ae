"""Telling the columns that an earlier run of ours wrote from a user's own of the same names.

Ours are a block: spelt as we spell them, in our order, with all of its records and only our words
in them. Whatever falls short of that is the user's, and is kept.
"""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

import pandas as pd

from partiforce.registry import SOLVERS
from partiforce.study import Status, Study

_RECORDS = ("error", "status", "message", "solver", "domain", "tolerance")  # in every release
_CELLS = {
    "status": "|".join(get_args(Status)),
    "solver": "|".join(SOLVERS),
    "solver_version": r"\d+([.,]0)?",
    "field": r".*\.h5",
    "in_range": r"[^\W\d]+|0|1",  # a spreadsheet translates True and False
    "out_of_range": r"[^\W\d].*",
}


def solved_columns(cells: pd.DataFrame, study: Study) -> dict[str, int]:
    """The position of each column that `simulate` wrote."""
    block = _block(cells, (*study.outputs, *_RECORDS), ("solver_version", "field"))
    return block if block.keys() >= set(_RECORDS) else {}


def predicted_columns(cells: pd.DataFrame, study: Study) -> dict[str, int]:
    """The position of each column that `predict` wrote."""
    bounds = [f"{name}_{end}" for name in study.outputs for end in ("low", "high")]
    reason = ("out_of_range",)  # on either side of in_range
    block = _block(cells, (*study.outputs, *bounds, *reason, "in_range"), reason)
    return block if block.keys() & bounds else {}


def _block(cells: pd.DataFrame, names: Sequence[str], later: Sequence[str]) -> dict[str, int]:
    """Runs back from the last of `names`, and on from it through any of `later`."""
    headings = list(cells.columns)
    ends = (at for at, heading in enumerate(headings) if heading == names[-1])
    blocks = (
        {
            **_in_order(cells, range(end, -1, -1), names[::-1]),
            **_in_order(cells, range(end + 1, len(headings)), later),
        }
        for end in ends
    )
    return max(blocks, key=len, default={})


def _in_order(
    cells: pd.DataFrame, positions: Iterable[int], names: Sequence[str]
) -> dict[str, int]:
    found = {}
    for position in positions:
        name = cells.columns[position]
        if name in names and _holds_our_words(cells.iloc[:, position], name):
            found[name] = position
            names = names[names.index(name) + 1 :]
    return found


def _holds_our_words(column: pd.Series, name: str) -> bool:
    # Cells are empty in the rows that were added since.
    words = (cell.strip() for cell in column.unique()) if name in _CELLS else ()
    return all(re.fullmatch(_CELLS[name], word) for word in words if word)

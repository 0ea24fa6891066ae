"""The tables of the report: both methods' accuracy, and the paper's claims."""

import numpy as np
import pandas as pd

from partiforce.active.paper.scoring import STRENGTHS, summary
from partiforce.reporting.claims import Claim, claims_table

_PAPERS_ERRORS = {"stresslet": 3.26, "source_dipole": 5.70}  # percent, for one swimmer
_DATASETS = {"one": "one swimmer", "four": "four swimmers", "mixed": "one to four swimmers"}
# Where the paper gives no number, these are our readings of its words.
_RIGHT_COUNT, _OVERFITTED, _LEARNT, _MUCH_WORSE = 99.0, 1.5, 5.0, 2.0


def accuracy(scores: pd.DataFrame) -> pd.DataFrame:
    return summary(scores, ["method", "condition", "dataset"])


def claims(scores: pd.DataFrame, losses: pd.DataFrame) -> pd.DataFrame:
    scored = summary(scores[scores["condition"] == "clean"], ["dataset"]).set_index("dataset")
    histories = losses.groupby("network")
    names = sorted({*losses["network"], *_DATASETS, "coarse", "fine", "linear", "dropout"})
    first, last = (ends.reindex(names) for ends in (histories.first(), histories.last()))

    listed = []
    for name, words in _DATASETS.items():
        for strength in STRENGTHS:
            ours, theirs = scored[f"{strength}_error_%"][name], _PAPERS_ERRORS[strength]
            statement = (
                f"With {words}, the {strength.replace('_', ' ')} errs by {theirs:.2f}% or less"
            )
            given = f"{theirs:.2f}%" if name == "one" else "shown by example"
            listed.append(Claim(statement, given, f"{ours:.2f}%", ours <= theirs))
    right = scored["count_right_%"]["mixed"]
    statement = f"The number of swimmers is found, in {_RIGHT_COUNT:g}% of fields or more"
    listed.append(Claim(statement, "stated", f"{right:.1f}%", right >= _RIGHT_COUNT))

    gap = (last["validation"] / last["training"])[list(_DATASETS)].max()
    statement = f"No overfitting: validation loss ends within {_OVERFITTED:g} times training loss"
    listed.append(Claim(statement, "fig. 5", f"at most {gap:.2f} times", gap <= _OVERFITTED))
    for name, cells in (("coarse", 100), ("fine", 200)):
        fall = first["training"][name] / last["training"][name]
        statement = f"It learns at {cells} × {cells}: the loss falls {_LEARNT:g} times or more"
        listed.append(Claim(statement, "fig. 7", f"{fall:.1f} times", fall >= _LEARNT))
    linear, dropout = (
        last["validation"][name] / last["validation"]["one"] for name in ("linear", "dropout")
    )
    statement = (
        f"Activations are needed: without them the loss is over {_MUCH_WORSE:g} times as high"
    )
    listed.append(
        Claim(statement, "fig. 8", f"{linear:.1f} times", np.greater(linear, _MUCH_WORSE))
    )
    statement = "Dropout of 0.2 helps: it lowers the validation loss, at equal training"
    listed.append(Claim(statement, "stated", f"{dropout:.1f} times as high", dropout < 1))
    return claims_table(listed)

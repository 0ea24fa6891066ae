"""A paper's claims, each beside what we measure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Claim:
    statement: str  # in our words
    theirs: str
    ours: str
    holds: bool | np.bool_ | None  # None if the data cannot tell


def claims_table(claims: Iterable[Claim]) -> pd.DataFrame:
    def outcome(claim: Claim) -> tuple[str, str]:
        if claim.holds is None or re.search(r"\bnan\b", claim.ours):
            return "this run lacks the cases", "not tested"
        return claim.ours, "yes" if claim.holds else "no"

    rows = [(claim.statement, claim.theirs, *outcome(claim)) for claim in claims]
    return pd.DataFrame(rows, columns=["claim", "the paper's", "ours", "holds"])

"""The symbols that the viscoelastic figures share."""

import pandas as pd

SYMBOLS = {"re": "$Re$", "wi": "$Wi$", "zeta": r"$\zeta$", "alpha": r"$\alpha$", "chi": r"$\chi$"}


def levels(rows: pd.DataFrame, *names: str) -> str:
    """The first row's values, for a title."""
    return ", ".join(f"{SYMBOLS[name]} = {rows[name].iloc[0]:g}" for name in names)

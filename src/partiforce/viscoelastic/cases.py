"""The viscoelastic study's inputs, their ranges, and the tolerance of each case."""

from partiforce.study import Case, Column

COLUMNS = (
    Column("re", 0, 100, excludes_low=True),
    Column("wi", 0, 10),
    Column("zeta", 0, 1, excludes_low=True, excludes_high=True),
    Column("alpha", 0, 1, default=0, excludes_high=True),
    Column("tube_ratio", 0, 0.5, default=0),
)

HIGH_WI = 5.0


def tolerance_factor(case: Case) -> float:
    """Oldroyd-B at high Wi is held to four times the tolerance that is set: 2% by default."""
    return 4.0 if case.alpha == 0 and case.wi > HIGH_WI else 1.0

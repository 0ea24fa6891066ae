"""The viscoelastic study's inputs and their ranges."""

from partiforce.study import Column

COLUMNS = (
    Column("re", 0, 100, excludes_low=True),
    Column("wi", 0, 10),
    Column("zeta", 0, 1, excludes_low=True, excludes_high=True),
    Column("alpha", 0, 1, default=0, excludes_high=True),
    Column("tube_ratio", 0, 0.5, default=0),
)

"""Which rows train, which test, and how the two fluids are balanced."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import MinMaxScaler

from partiforce.errors import InputError
from partiforce.numerics.splits import hold_out
from partiforce.viscoelastic.paper.learners import FEATURES

_NEIGHBOURS = 5


@dataclass(frozen=True)
class Protocol:
    """One repeat of one split of one set, `oldroyd_b` or `smote`.

    By `curve`, whole Wi curves are held out, and only the rest is balanced. By `row`, the paper's
    way, all rows are balanced and then split at random. By `whole`, none is held out.
    """

    rows: pd.DataFrame  # the solved rows of both fluids
    set_name: str
    by: str
    test_share: float
    seed: int
    balanced_rows: int

    @classmethod
    def configured(
        cls, rows: pd.DataFrame, set_name: str, by: str, settings: Mapping[str, Any], repeat: int
    ) -> "Protocol":
        if (rows["tube_ratio"] != 0).any():
            raise InputError("the paper's models are for an unbounded fluid, with tube_ratio 0")
        split = settings["split"]
        seed, share = split["seed"] + repeat, split["test_share"]
        return cls(rows[[*FEATURES, "chi"]], set_name, by, share, seed, settings["balanced_rows"])

    @cached_property
    def halves(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The training and the test rows, of both fluids."""
        rows = self.rows
        if self.by == "whole":
            return rows, rows[:0]
        if self.by == "row" and self.set_name == "smote":
            rows = self._balanced(rows)
        is_test = np.zeros(len(rows), dtype=bool)
        for fluid in rows.groupby(_is_giesekus(rows)).indices.values():
            groups = self._groups(rows.iloc[fluid])
            is_test[fluid] = hold_out(groups.tolist(), self.test_share, self.seed)
        return rows[~is_test], rows[is_test]

    @property
    def training(self) -> pd.DataFrame:
        return self._in_set(self.halves[0])

    @property
    def test(self) -> pd.DataFrame:
        return self._in_set(self.halves[1])

    def prepared(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Training rows as a learner gets them."""
        return self._balanced(rows) if self.set_name == "smote" and self.by != "row" else rows

    def folds(self, count: int) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """Of the training rows: those to learn from, prepared, and those kept back."""
        rows, groups = self.training, self._groups(self.training)
        if groups.nunique() < 2:
            raise InputError("cross-validation needs at least two training curves")
        folds = GroupKFold(min(count, groups.nunique()), shuffle=True, random_state=self.seed)
        for kept, held in folds.split(rows, groups=groups):
            yield self.prepared(rows.iloc[kept]), rows.iloc[held]

    def _in_set(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows if self.set_name == "smote" else rows[~_is_giesekus(rows)]

    def _groups(self, rows: pd.DataFrame) -> pd.Series:
        if self.by == "row":
            return pd.Series(range(len(rows)))
        return rows.groupby(["re", "zeta", "alpha"]).ngroup()

    def _balanced(self, rows: pd.DataFrame) -> pd.DataFrame:
        """As many rows of each fluid. Those made by SMOTE lie between neighbours, chi included."""
        fluid = _is_giesekus(rows).astype(int)
        counts = fluid.value_counts()
        if len(counts) < 2 or counts.min() < 2:
            return rows
        wanted = round(self.balanced_rows / 2 * len(rows) / len(self.rows))
        each = int(np.clip(wanted, counts.min(), counts.max()))
        scaler = MinMaxScaler().set_output(transform="pandas")
        more = SMOTE(
            sampling_strategy={counts.index[1]: each},
            k_neighbors=min(_NEIGHBOURS, counts.min() - 1),
            random_state=self.seed,
        )
        fewer = RandomUnderSampler(
            sampling_strategy={counts.index[0]: each}, random_state=self.seed
        )
        scaled, _ = fewer.fit_resample(*more.fit_resample(scaler.fit_transform(rows), fluid))
        return pd.DataFrame(scaler.inverse_transform(scaled), columns=rows.columns).round(9)


def _is_giesekus(rows: pd.DataFrame) -> pd.Series:
    return rows["alpha"] > 0

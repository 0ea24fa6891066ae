"""The viscoelastic paper's tables."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from partiforce.viscoelastic.paper import scoring
from partiforce.viscoelastic.paper.learners import META, NAMES, SINGLE

_LEARNERS = ("forest", "xgboost", "network")


def table01(tune: Mapping[str, Any]) -> pd.DataFrame:
    """The keywords of the installed libraries, and those that `tune` searches."""
    from partiforce.viscoelastic.paper.models import ESTIMATORS  # slow to import

    keywords = {learner: sorted(ESTIMATORS[learner]().get_params()) for learner in _LEARNERS}
    rows = [
        (NAMES[learner], ", ".join(own), len(own), ", ".join(tune[learner]))
        for learner, own in keywords.items()
    ]
    return pd.DataFrame(rows, columns=["model", "hyperparameters", "count", "searched"])


def table02(model: Mapping[str, Any]) -> pd.DataFrame:
    return _hyperparameters(model["oldroyd_b"], *_LEARNERS)


def table03(predictions: pd.DataFrame) -> pd.DataFrame:
    return _scores(predictions, ["test"], *SINGLE)


def table04(model: Mapping[str, Any]) -> pd.DataFrame:
    return _hyperparameters(model["smote"], *_LEARNERS)


table05 = table03  # of the other set's predictions


def table06(predictions: pd.DataFrame) -> pd.DataFrame:
    return _scores(predictions, ["blind Oldroyd-B"], *SINGLE)


def table07(predictions: pd.DataFrame) -> pd.DataFrame:
    return _scores(predictions, ["blind"], *SINGLE)


def table08(model: Mapping[str, Any]) -> pd.DataFrame:
    return _hyperparameters(model["smote"], "meta")


def table09(predictions: pd.DataFrame) -> pd.DataFrame:
    return _scores(predictions, ["test", "blind"], META, "DNN")


def transfer(predictions: pd.DataFrame) -> pd.DataFrame:
    """On the blind sets: trained on Oldroyd-B, trained on from there, and trained anew."""
    table = scoring.scores(predictions).reset_index().query("part == 'blind'")
    return table.sort_values("model", kind="stable")[["model", "set", "rmse", "rmse_spread"]]


def coverage(predictions: pd.DataFrame) -> pd.DataFrame:
    return scoring.coverage(predictions).reset_index()


def _hyperparameters(section: Mapping[str, Any], *learners: str) -> pd.DataFrame:
    listed = {
        NAMES[learner]: ", ".join(f"{key} = {value}" for key, value in section[learner].items())
        for learner in learners
    }
    return pd.DataFrame(listed.items(), columns=["model", "hyperparameters"])


def _scores(predictions: pd.DataFrame, parts: list[str], *models: str) -> pd.DataFrame:
    table = scoring.scores(predictions).reset_index()
    return table[table["part"].isin(parts) & table["model"].isin(models)]

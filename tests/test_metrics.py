import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_percentage_error, r2_score, root_mean_squared_error

from partiforce.numerics import metrics


def test_metrics_worked_by_hand():
    predicted, solved = np.array([1.0, 3.0, 4.0]), np.array([0.0, 3.0, 4.0])
    assert metrics.relative_error(predicted, solved) == pytest.approx(1 / 5)
    assert metrics.mean_squared_error(predicted, solved) == pytest.approx(1 / 3)
    assert metrics.correlation(predicted, solved) == pytest.approx(57 / np.sqrt(42 * 78))


def test_metrics_agree_with_scikit_learn():
    predicted, solved = np.random.default_rng(0).uniform(1, 2, (2, 50))
    ours = metrics.determination, metrics.root_mean_squared_error, metrics.mean_relative_error
    theirs = r2_score, root_mean_squared_error, mean_absolute_percentage_error
    for one, other in zip(ours, theirs, strict=True):
        assert one(predicted, solved) == pytest.approx(other(solved, predicted))


def test_normalised_errors_leave_out_the_rows_nearest_to_zero():
    solved = np.arange(40.0) - 0.01
    errors = metrics.normalised_errors(1.1 * solved, solved)
    assert np.isnan(errors[:2]).all()
    assert errors[2:] == pytest.approx(0.1)


def test_scores_are_averaged_over_the_repeats():
    rows = pd.DataFrame({"model": "a", "repeat": [0, 1], "solved": 0.0, "predicted": [1.0, 3.0]})
    table = metrics.over_repeats(rows, ["model"], {"rmse": metrics.root_mean_squared_error})
    assert table.loc["a"].tolist() == pytest.approx([2, np.sqrt(2)])

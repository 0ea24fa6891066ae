import numpy as np
import pytest

from partiforce import metrics


def test_metrics_worked_by_hand():
    predicted, solved = np.array([1.0, 3.0, 4.0]), np.array([0.0, 3.0, 4.0])
    assert metrics.relative_error(predicted, solved) == pytest.approx(1 / 5)
    assert metrics.mean_squared_error(predicted, solved) == pytest.approx(1 / 3)
    assert metrics.correlation(predicted, solved) == pytest.approx(57 / np.sqrt(42 * 78))

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from partiforce.datasets.rows import read_solved
from partiforce.errors import InputError
from partiforce.viscoelastic.paper import models, scoring, stacking, training, tuning
from partiforce.viscoelastic.paper.learners import FEATURES
from partiforce.viscoelastic.paper.protocols import Protocol

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
SHIPPED = Path(__file__).parents[2] / "resources/datasets"
ROWS = read_solved([SHIPPED / "oldroyd_b.csv", SHIPPED / "giesekus.csv"])
FEWER = ROWS[ROWS["wi"] % 1 == 0].reset_index(drop=True)
BLIND = read_solved([SHIPPED / "giesekus_blind.csv"])
SETTINGS = {"seed": 0, "balanced_rows": 21750, "folds": 3}
SETTINGS["split"] = {"by": "curve", "test_share": 0.2, "seed": 0, "repeats": 1}
SMALL = {
    "forest": {"n_estimators": 10},
    "xgboost": {"n_estimators": 40},
    "network": {"hidden_layer_sizes": [30, 10], "max_iter": 40, "learning_rate_init": 0.01},
}


def curves(rows):
    return set(rows[["re", "zeta", "alpha"]].itertuples(index=False, name=None))


def predictions(rows, learner, set_name="smote"):
    settings = {**SETTINGS, "hyperparameters": SMALL[learner]}
    return training.predictions(rows, BLIND, ("curve", set_name, learner), settings)


def stack(rows):
    single = pd.concat(predictions(rows, learner) for learner in SMALL)
    return stacking.stacked(single, SMALL["network"], 0)


@pytest.fixture(scope="module")
def stacked():
    return stack(FEWER)


def test_the_papers_protocol_balances_to_its_size_and_tests_on_made_rows():
    protocol = Protocol.configured(ROWS, "smote", "row", SETTINGS, 0)
    both = pd.concat([protocol.training, protocol.test])
    assert (both["alpha"] > 0).value_counts().tolist() == [10875, 10875]
    assert len(protocol.test) == 21750 / 5
    assert len(protocol.test.merge(ROWS[[*FEATURES, "chi"]])) < 0.8 * len(protocol.test)


@pytest.mark.parametrize("repeat", range(3))
def test_our_protocol_tests_and_validates_on_whole_solved_curves(repeat):
    protocol = Protocol.configured(ROWS, "smote", "curve", SETTINGS, repeat)
    assert len(protocol.training) + len(protocol.test) == len(ROWS)
    assert not curves(protocol.training) & curves(protocol.test)
    for kept, held in protocol.folds(3):
        assert (kept["alpha"] > 0).mean() == 0.5
        assert curves(held) <= curves(protocol.training)


def test_the_test_rows_reach_no_part_of_the_stack(stacked):
    spoilt = FEWER.copy()
    spoilt.loc[Protocol.configured(FEWER, "smote", "curve", SETTINGS, 0).test.index, "chi"] = 99
    columns = ["predicted", "low", "high"]
    pd.testing.assert_frame_equal(stack(spoilt)[columns], stacked[columns], check_exact=True)


def test_the_interval_holds_most_unseen_rows_and_is_narrower_than_their_spread(stacked):
    measured = scoring.coverage(stacked).loc["curve", "test"]
    assert 0.88 < measured["coverage"] < 1
    assert measured["width"] < FEWER["chi"].std()


@pytest.mark.parametrize("learner", SMALL)
def test_further_training_teaches_an_oldroyd_b_model_about_giesekus_fluids(learner):
    blind = predictions(FEWER, learner, "oldroyd_b").query("part == 'blind'")
    errors = (
        ((blind["predicted"] - blind["solved"]) ** 2).groupby(blind["model"], sort=False).mean()
    )
    before, transferred, replayed = np.sqrt(errors)
    assert max(transferred, replayed) < 0.8 * before


def test_the_search_prefers_the_better_candidate():
    tune = {"candidates": 2, "folds": 3, "xgboost": {"max_depth": [1, 5]}}
    settings = {**SETTINGS, "hyperparameters": SMALL["xgboost"], "tune": tune}
    assert tuning.search(FEWER, "smote", "xgboost", settings)["max_depth"].tolist() == [5, 1]


def test_a_misspelt_hyperparameter_is_refused():
    with pytest.raises(InputError, match="max_dept"):
        models.build("xgboost", {"max_dept": 3}, 0)
    with pytest.raises(InputError, match=r"RF: .*max_depth"):
        models.fit("forest", {"max_depth": -1}, 0, FEWER)

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from partiforce.datasets import read_dataset
from partiforce.errors import InputError
from partiforce.model_files import read_model, write_model
from partiforce.spheroid import models, scoring

SHIPPED = Path(__file__).parents[2] / "resources/datasets"
DATASET = read_dataset(SHIPPED / "spheroid.csv")
SPLIT = {"by": "geometry", "test_share": 0.2, "seed": 0}
SMALL = {"width": 32, "depth": 2, "dropout": 0.0, "steps": 300, "learning_rate": 0.01}
HYPERPARAMETERS = {"seed": 0, "physics_weight": 0.1, "cd": SMALL, "cl": SMALL, "cm": SMALL}


@pytest.fixture(scope="module")
def model():
    return models.train(scoring.split(DATASET, **SPLIT)[0], HYPERPARAMETERS)


def test_every_shipped_row_is_in_tolerance():
    for name, rows in [("spheroid", 720), ("spheroid_gaps", 17), ("spheroid_tilts", 7)]:
        table = read_dataset(SHIPPED / f"{name}.csv")
        assert table["status"].tolist() == ["ok"] * rows
        assert table["error"].max() <= 0.005


@pytest.mark.parametrize("seed", range(5))
def test_no_body_or_mirror_image_is_on_both_sides(seed):
    training, test = scoring.split(DATASET, **{**SPLIT, "seed": seed})
    assert len(training) + len(test) == 720
    assert not set(training["cd"]) & set(test["cd"])  # images share their drag exactly


def test_failed_rows_are_on_neither_side():
    table = DATASET.assign(status=np.where(DATASET["re_s"] == 50, "failed", "unresolved"))
    assert sum(map(len, scoring.split(table, **SPLIT))) == 600


def test_the_test_rows_do_not_reach_the_model(tmp_path, model):
    test = scoring.split(DATASET, **SPLIT)[1]
    spoilt = DATASET.copy()
    spoilt.loc[test.index, ["re", "cd", "cl", "cm"]] = 1e6
    spoilt.to_csv(tmp_path / "spoilt.csv", index=False)
    scoring.train_to_file(tmp_path / "spoilt.csv", tmp_path / "model", SPLIT, HYPERPARAMETERS)
    same = read_model(tmp_path / "model", models.PimoeDnn)
    pd.testing.assert_frame_equal(same.predict(test), model.predict(test), check_exact=True)


def test_the_model_beats_every_correlation_on_unseen_bodies(model):
    scores = scoring.scores(scoring.predictions(model, scoring.split(DATASET, **SPLIT)[1]))
    for _, rows in scores.groupby("coefficient"):
        errors = rows.set_index("model")["relative_error"]
        assert errors[models.NAME] < errors.drop(models.NAME).min() / 2


def test_the_physics_loss_draws_the_drag_to_the_sine_squared_law():
    training = DATASET[DATASET["alpha_h"].isin([0, 45])]

    def departure(weight):
        trained = models.train(training, {**HYPERPARAMETERS, "physics_weight": weight})
        cd = {h: trained.predict(training.assign(alpha_h=h))["cd"] for h in (0, 45, 90)}
        return np.linalg.norm(cd[45] - (cd[0] + cd[90]) / 2)

    assert departure(10) < departure(0) / 2


def test_a_cut_model_file_is_refused(tmp_path, model):
    path = tmp_path / "model.safetensors"
    write_model(path, model, HYPERPARAMETERS)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="not a model file"):
        read_model(path, models.PimoeDnn)

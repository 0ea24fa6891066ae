from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from partiforce.datasets.rows import read_dataset
from partiforce.errors import InputError
from partiforce.model_files import read_model, write_model
from partiforce.numerics.metrics import relative_error
from partiforce.spheroid.models import MultiStage
from partiforce.spheroid.paper import explanations, families, scoring
from partiforce.spheroid.paper.predictions import write_correlations
from partiforce.spheroid.paper.sine_squared import with_law
from partiforce.spheroid.paper.training import train

SHIPPED = Path(__file__).parents[2] / "resources/datasets"
DATASET = read_dataset(SHIPPED / "spheroid.csv")
SPLIT = {"test_share": 0.2, "seed": 0, "repeats": 1}
TRAINING, TEST = scoring.split(DATASET, "geometry", SPLIT, 0)
SMALL = {"width": 32, "depth": 2, "dropout": 0.0, "steps": 300, "learning_rate": 0.01}
HYPERPARAMETERS = {"seed": 0, "physics_weight": 0.1, "in_sphere_units": True, "cd": SMALL}


@pytest.fixture(scope="module")
def model():
    return train(TRAINING, {**HYPERPARAMETERS, "second": "MoE", "cl": SMALL, "cm": SMALL})


def test_every_shipped_row_is_in_tolerance():
    for name, rows in [("spheroid", 720), ("spheroid_gaps", 17), ("spheroid_tilts", 7)]:
        table = read_dataset(SHIPPED / f"{name}.csv")
        assert table["status"].tolist() == ["ok"] * rows
        assert table["error"].max() <= 0.005


@pytest.mark.parametrize("seed", range(5))
def test_no_body_or_mirror_image_is_on_both_sides(seed):
    training, test = scoring.split(DATASET, "geometry", SPLIT, seed)
    assert len(training) + len(test) == 720
    assert not set(training["cd"]) & set(test["cd"])  # images share their drag exactly


def test_failed_rows_are_on_neither_side():
    table = DATASET.assign(status=np.where(DATASET["re_s"] == 50, "failed", "unresolved"))
    assert sum(map(len, scoring.split(table, "geometry", SPLIT, 0))) == 600


def test_the_papers_split_does_put_images_on_both_sides():
    training, test = scoring.split(DATASET, "row", SPLIT, 0)
    assert len(test) == 144
    assert test["cd"].isin(training["cd"]).mean() > 0.2


def test_the_test_rows_reach_neither_stage(tmp_path):
    def trained(table, name):
        table.to_csv(dataset := tmp_path / f"{name}.csv", index=False)
        drag, lift = tmp_path / f"{name}-cd", tmp_path / f"{name}-cl"
        for target, before, directory in (("cd", [], drag), ("cl", [drag], lift)):
            settings = {"seed": 0, "physics_weight": 0.1, target: {**SMALL, "steps": 30}}
            family, outputs = ("geometry", "pimoe", target), (directory, tmp_path / "out.csv")
            families.train_family(dataset, before, family, SPLIT, settings, outputs)
        first, (*_, second) = families.load_family(drag)[0], families.load_family(lift)
        assert (first.value(TEST, "cd") == second.value(TEST, "cd")).all()
        return second.predict(TEST)

    spoilt = DATASET.copy()
    spoilt.loc[TEST.index, ["re", "cd", "cl", "cm"]] *= 0.5
    pd.testing.assert_frame_equal(trained(spoilt, "a"), trained(DATASET, "b"), check_exact=True)


def test_the_model_beats_every_correlation_on_unseen_bodies(tmp_path, model):
    write_correlations(SHIPPED / "spheroid.csv", "geometry", SPLIT, tmp_path / "out.csv")
    theirs = scoring.scores(pd.read_csv(tmp_path / "out.csv"))["relative_error"]
    for target, ours in model.predict(TEST).items():
        best = theirs.xs(target, level="coefficient").min()
        assert relative_error(ours, TEST[target]) < best / 2


def test_shap_values_add_up_to_each_output_less_its_mean(model):
    background = TRAINING[::60]
    table = pd.concat(explanations.explain(model, background, TEST[:3]))
    totals = table.groupby(["output", table.index]).agg({"shap": "sum", "output_value": "first"})
    mean = model.value(background, "cm").mean()
    own = totals.loc["prediction"]
    assert (own["output_value"] - own["shap"]).tolist() == pytest.approx([mean] * 3, abs=1e-4)
    # The gate's weights sum to 1, so no input moves their sum.
    assert totals.drop("prediction")["shap"].sum() == pytest.approx(0, abs=1e-5)


def test_the_sine_squared_law_joins_the_ends_of_each_curve():
    rows = with_law(DATASET.query("re_s == 1 and gap == 0.5 and alpha_v == 0")).set_index("alpha_h")
    ends = rows["cd"][0], rows["cd"][90]
    assert rows["law"][60] == pytest.approx(np.dot(ends, [0.25, 0.75]))


def test_a_model_stored_in_format_1_still_predicts_the_same():
    stored = Path(__file__).parents[1] / "stored/pimoe_dnn_v1"
    rows = pd.read_csv(stored.with_suffix(".csv"))
    predicted = read_model(stored.with_suffix(".safetensors"), MultiStage).predict(rows)
    np.testing.assert_allclose(predicted, rows[["cd", "cl", "cm"]], rtol=1e-4, atol=1e-5)


def test_the_physics_loss_draws_the_drag_to_the_sine_squared_law():
    training = DATASET[DATASET["alpha_h"].isin([0, 45])]

    def departure(weight):
        trained = train(training, {**HYPERPARAMETERS, "physics_weight": weight})
        cd = {h: trained.predict(training.assign(alpha_h=h))["cd"] for h in (0, 45, 90)}
        return np.linalg.norm(cd[45] - (cd[0] + cd[90]) / 2)

    assert departure(10) < departure(0) / 2


def test_a_cut_model_file_is_refused(tmp_path, model):
    path = tmp_path / "model.safetensors"
    write_model(path, model, HYPERPARAMETERS)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="not a model file"):
        read_model(path, MultiStage)

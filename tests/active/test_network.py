import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from active.flows import AXIS, noise, plane

from partiforce.active import infer
from partiforce.active.cnn import SERVED, read_network
from partiforce.active.paper import training
from partiforce.active.paper.datasets import read_part, write_dataset
from partiforce.active.paper.networks import ForceNetwork
from partiforce.active.paper.scoring import score_file, summary
from partiforce.active.paper.tables import claims
from partiforce.errors import InputError

RECIPE = {"seed": 11, "fields": 40, "cells": 128, "swimmers": [1, 2, 3, 4]}
TINY = {"channels": [8, 8, 8], "linear": False, "dropout": 0.05, "learning_rate": 0.01, "crop": 24}
TINY |= {"batch": 4, "steps": 30, "rounds": 4, "validation_crops": 16, "seed": 0}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    path = tmp_path_factory.mktemp("fields") / "mixed.h5"
    write_dataset(path, RECIPE)
    return path


def test_test_fields_are_unseen_even_by_a_larger_dataset(dataset, tmp_path):
    write_dataset(tmp_path / "small.h5", RECIPE | {"fields": 10})
    seen, again = (read_part(path, "train") for path in (dataset, tmp_path / "small.h5"))
    assert (len(seen.swimmers), len(read_part(dataset, "test").swimmers)) == (28, 6)
    np.testing.assert_array_equal(again.velocity, seen.velocity[:7])
    tested = np.vstack(read_part(tmp_path / "small.h5", "test").swimmers)
    assert not np.isin(tested[:, 3], np.vstack(seen.swimmers)[:, 3]).any()


def test_training_learns_and_a_stopped_run_ends_the_same(dataset, tmp_path, monkeypatch):
    def train(name):
        files = tmp_path / name / "a.safetensors", tmp_path / name / "a.csv"
        training.train_to_files(dataset, *files, TINY, tmp_path / "checkpoints")
        return read_network(files[0]).first.weight, pd.read_csv(files[1])

    weights, losses = train("whole")
    assert losses["validation"].iloc[-1] < losses["training"].iloc[0] / 2

    rounds, save = [], training._save

    def save_and_stop(*arguments):
        save(*arguments)
        rounds.append(len(arguments[-1]))
        if len(rounds) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "_save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        train("stopped")
    resumed, history = train("stopped")
    assert rounds == [1, 2, 3, 4]
    assert torch.equal(resumed, weights)
    assert history.equals(losses)


def test_without_activations_the_network_is_affine():
    network = ForceNetwork(TINY | {"linear": True}).eval()
    torch.nn.init.ones_(network.rest[-1].weight)
    flow = plane([60, 70, 30, 8000, 14000])
    even = network.force(flow) + network.force(-flow)
    assert even == pytest.approx(2 * network.force(0 * flow), abs=1e-3)
    assert np.abs(network.force(flow)).max() > 1


def test_the_shipped_weights_match_the_config():
    manifest = json.loads(SERVED.with_name("manifest.json").read_bytes())["sha256"]
    config = yaml.safe_load((Path(__file__).parents[2] / "config/config.yaml").read_bytes())[
        "active"
    ]
    ends = "losses.csv", "recipe.json"
    records = (f"{name}_{end}" for name in config["trainings"] for end in ends)
    assert set(manifest) == {SERVED.name, *records}


def test_both_methods_meet_their_targets_and_verdicts_follow_the_scores(dataset):
    scores = score_file(dataset, SERVED, {"clean": {}})
    fitted = score_file(dataset, None, {"clean": {}, "noisy": {"noise": 0.05, "missing": 0.2}})
    rows = summary(pd.concat([scores, fitted]), ["method", "condition"])
    assert (rows["count_right_%"] == 100).all()
    assert (rows["stresslet_error_%"] < [3.26, 0.05, 0.5]).all()
    assert (rows["source_dipole_error_%"] < [5.70, 0.05, 0.5]).all()

    scores = pd.concat(scores.assign(dataset=name) for name in ("one", "four", "mixed"))
    losses = pd.read_csv(SERVED.with_name("mixed_losses.csv"))
    worse = scores.assign(stresslet_error=0.1 * scores["stresslet"])
    assert [claims(each, losses)["holds"][0] for each in (scores, worse)] == ["yes", "no"]
    assert claims(scores, losses)["holds"].iloc[-1] == "not tested"


@pytest.mark.parametrize("sign", [1, -1])
def test_the_network_serves_other_units_spacings_and_pushers(sign):
    x = AXIS[::3]
    flow = 1e-3 * plane([60, 70, 30, sign * 8000, 14000], x=x, y=x) + 2
    found = infer(5 + x / 100, x / 100, flow.real, flow.imag, 0.08, method="cnn")
    assert [*found.x, *found.y, *found.theta] == pytest.approx([5.6, 0.7, 30], rel=0.02)
    assert [*found.stresslet, *found.source_dipole] == pytest.approx([sign * 0.08, 14e-4], rel=0.03)


@pytest.mark.parametrize("strengths", [(0, 14000), (8000, 0), (4000, 14000)])
def test_the_network_reports_no_swimmer_unlike_those_it_knows(strengths):
    flow = plane([60, 70, 30, *strengths])
    assert len(infer(AXIS, AXIS, flow.real, flow.imag, 8, method="cnn")) == 0


def test_the_network_refuses_coarse_noisy_and_patchy_fields():
    flow = plane([60, 70, 30, 8000, 14000])
    noisy, patchy = flow + noise(np.random.default_rng(0)), np.where(AXIS < 9, np.nan, flow)
    for words, field, radius in (
        ("to a radius", flow, 1.5),
        ("noise", noisy, 8),
        ("missing", patchy, 8),
    ):
        with pytest.raises(InputError, match=words):
            infer(AXIS, AXIS, field.real, field.imag, radius, method="cnn")

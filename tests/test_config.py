from pathlib import Path

import pytest
import yaml

from partiforce.errors import InputError
from partiforce.pipeline.config import checked_config, overlaid
from partiforce.pipeline.config_pages import pages

ROOT = Path(__file__).parents[1]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
GRID = {"re_s": [1], "gap": [1], "alpha_h": [0], "alpha_v": [0]}


def with_block(**changes):
    return {"spheroid": {"datasets": {"spheroid": [GRID, GRID | changes]}}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"solvr": "embedded"}, "at solvr: unknown key"),
        ({"solver": "magic"}, "at solver"),
        ({"spheroid": {"model": {"cd": {"widht": 3}}}}, r"spheroid\.model\.cd\.widht"),
        ({"spheroid": {"split": {"test_share": 20}}}, "test_share"),
        ({"spheroid": {"tolerance": "small"}}, "spheroid.tolerance: .* number"),
        ({"spheroid": {"datasets": {"mine": [GRID]}}}, "datasets must include spheroid"),
        (with_block(gap=[1, "wide"]), r"datasets\.spheroid\.1\.gap\.1: .* number"),
        (with_block(gap={"from": 1, "step": 1}), r"spheroid\.1\.gap\.to: .*required"),
        ({"active": {"trainings": {"one": {"dataset": "two"}}}}, "there is no dataset two"),
        ({"active": {"trainings": {"one": {"dropout": 2}}}}, r"trainings\.one\.dropout"),
    ],
)
def test_a_slip_in_the_config_is_named(change, message):
    with pytest.raises(InputError, match=message):
        checked_config(overlaid(CONFIG, change))


def test_numbers_that_were_read_as_text_are_numbers():
    network = {"tol": "1e-4", "hidden_layer_sizes": ["4"], "shuffle": "False", "solver": "adam"}
    changes = {
        "spheroid": {"tolerance": "5e-3", **with_block(re_s=["1e-2"])["spheroid"]},
        "openfoam": {"ranks": "4", "estimate": "false"},
        "viscoelastic": {"model": {"smote": {"network": network}}},
    }
    config = checked_config(overlaid(CONFIG, changes))
    assert config["spheroid"]["tolerance"] == 0.005
    assert config["spheroid"]["datasets"]["spheroid"][1]["re_s"] == [0.01]
    assert (config["openfoam"]["ranks"], config["openfoam"]["estimate"]) == (4, False)
    read = config["viscoelastic"]["model"]["smote"]["network"]
    assert [read[key] for key in network] == [1e-4, [4], False, "adam"]


def test_checking_changes_no_value():
    assert checked_config(CONFIG) == CONFIG


def test_the_schema_and_the_page_are_those_of_the_description():
    for path, text in pages(ROOT).items():
        assert path.read_text("utf-8") == text, "run python -m partiforce.pipeline.config_pages"


def test_an_overlay_merges_settings_and_replaces_datasets():
    base = {"study": {"datasets": {"a": [], "b": []}, "model": {"width": 1, "depth": 2}}}
    changes = {"study": {"datasets": {"a": [1]}, "model": {"width": 3}}}
    assert overlaid(base, changes) == {
        "study": {"datasets": {"a": [1]}, "model": {"width": 3, "depth": 2}}
    }

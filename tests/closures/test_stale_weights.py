"""The workflow refuses shipped closures that its recipes and tables would no longer give."""

import shutil
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from partiforce.datasets.blocks import read_yaml
from partiforce.datasets.shipped import SHIPPED, promote
from partiforce.errors import InputError
from partiforce.pipeline import closures
from partiforce.pipeline.runs import main_plan

ROOT = Path(__file__).parents[2]


@pytest.fixture
def plan(tmp_path, monkeypatch):
    for folder in ("resources", "config"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    return main_plan(read_yaml(Path("config/config.yaml")))


def test_the_shipped_closures_match_until_a_training_table_is_shipped_anew(plan):
    for study in plan.samples.fits:
        assert Path(closures.directory(plan, study), "closure.npz").exists()
    solved_anew = Path("anew.csv")
    solved_anew.write_text((SHIPPED / "spheroid_tilts.csv").read_text().replace(",ok,", "1,ok,"))
    promote(plan.shipped["spheroid_tilts"], solved_anew, SHIPPED)
    with pytest.raises(InputError, match="fitted with other rows of spheroid_tilts: run"):
        closures.directory(replace(plan), "spheroid")


def test_other_levels_are_refused_unless_a_solver_is_named(plan):
    config = deepcopy(plan.config)
    config["spheroid"]["datasets"]["spheroid"][0]["gap"] = [0.3]
    with pytest.raises(InputError, match="solved with other cases"):
        closures.directory(replace(plan, config=config), "spheroid")
    assert closures.directory(replace(plan, config={**config, "solver": "openfoam"}), "spheroid")


def test_the_workflow_refuses_a_changed_recipe_and_can_fit_it(project):
    table, recipes = "results/tables/spheroid/closure_decades.csv", project.path / SHIPPED
    text = (recipes / "closures.yaml").read_text(encoding="utf-8")
    (recipes / "closures.yaml").write_text(text.replace("folds: 10", "folds: 7"), encoding="utf-8")
    assert "spheroid.loads was fitted with other folds" in project.run(table, "-n", succeeds=False)
    assert {"spheroid/closure_fit", "viscoelastic/closure_fit"} <= project.jobs("weights")

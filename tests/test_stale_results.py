"""A result is made again when the contents of its data, weights, settings or code change."""

import os
import shutil
from zipfile import ZipFile

import pandas as pd
import pytest

from partiforce.errors import InputError
from partiforce.pipeline.fingerprints import code_digest

COMPARISON = "results/tables/viscoelastic/comparison.csv"
LONG_AGO = 1e9, 1e9


def backdate(path, content):
    path.write_bytes(content)
    os.utime(path, LONG_AGO)


@pytest.fixture
def package(project, tmp_path):
    """The project's own copy of the package, to edit."""
    site = shutil.copytree(project.environment["PYTHONPATH"], tmp_path / "site")
    project.environment = {**project.environment, "PYTHONPATH": str(site)}
    return site / "partiforce"


def test_a_result_follows_the_contents_of_all_that_decides_it(project, package):
    def reruns_only_while_changed(path, content):
        original = path.read_bytes()
        backdate(path, content)
        assert "viscoelastic/comparison" in project.jobs(COMPARISON), path
        backdate(path, original)

    own = project.path / "mine.csv"
    own.write_text("re,wi,zeta,alpha,chi\n1,2,0.5,0.3,0.9\n")
    project.edit("config.yaml", lambda c: c["viscoelastic"].update(compare={"mine": "mine.csv"}))
    project.run(COMPARISON)
    before = pd.read_csv(project.path / COMPARISON)["rmse"][0]

    weights = package / "viscoelastic/weights/closure.npz"
    with ZipFile(shutil.copy(weights, project.path / "other.npz"), "a") as other:
        other.comment = b"other weights"
    reruns_only_while_changed(weights, (project.path / "other.npz").read_bytes())
    code = package / "closures/series.py"  # in another folder, and several imports away
    reruns_only_while_changed(code, code.read_bytes() + b"EDITED = True\n")
    assert project.jobs(COMPARISON) == set()

    backdate(own, own.read_bytes().replace(b"0.9", b"1.0"))
    project.run(COMPARISON)
    assert pd.read_csv(project.path / COMPARISON)["rmse"][0] == pytest.approx(before + 0.1)


def test_a_table_follows_its_settings_and_enters_snakemakes_own_report(project):
    table = "results/tables/viscoelastic/table02.csv"
    project.run(table)
    project.run(table, "--report", "report.html")
    assert "table02" in (project.path / "report.html").read_text("utf-8")
    change = "viscoelastic={model: {oldroyd_b: {forest: {n_estimators: 7777}}}}"
    project.run(table, "--config", change, "openfoam={ranks: 4}", "spheroid={tolerance: 5e-3}")
    assert "7777" in (project.path / table).read_text()


def test_shipped_networks_are_refused_for_a_config_that_would_train_others(project):
    figure = "results/figures/active/fig05.png"
    assert project.jobs(figure) == {"active/fig05"}
    project.edit("config.yaml", lambda config: config["active"]["network"].update(crop=32))
    assert "was trained with other training crop" in project.run(figure, "-n", succeeds=False)
    assert "active_train" in project.planned(figure, "--config", "active={retrain: true}")


def test_a_module_that_is_missing_is_not_passed_over(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from partiforce.closures.gone import anything")
    with pytest.raises(InputError, match=r"no module partiforce\.closures\.gone"):
        code_digest(script)

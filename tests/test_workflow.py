"""The real workflow, run as a user without a checkout would: from the wheel, by `init`."""

import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
import yaml

ROOT = Path(__file__).parents[1]
TINY = {"width": 8, "steps": 20}
FIGURE = "results/figures/spheroid/fig07.png"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    place = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", place, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with ZipFile(next(place.glob("*.whl"))) as wheel:
        wheel.extractall(place / "site")
    return {**os.environ, "PYTHONPATH": str(place / "site")}


class Project:
    def __init__(self, path, environment):
        self.path, self.environment = path, environment
        program = "import partiforce.cli as cli; print(cli.__file__); cli.main(['init', '.'])"
        path.mkdir()
        assert environment["PYTHONPATH"] in self._python("-c", program)

    def _python(self, *arguments, succeeds=True):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.path,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def run(self, *arguments, succeeds=True):
        return self._python("-m", "snakemake", *arguments, "--cores", "2", succeeds=succeeds)

    def planned(self, *arguments):
        return set(re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, "-n"), re.MULTILINE))

    def edit(self, name, change):
        path = self.path / "config" / name
        config = yaml.safe_load(path.read_bytes())
        change(config)
        path.write_text(yaml.safe_dump(config))


@pytest.fixture
def project(tmp_path, installed):
    return Project(tmp_path / "my project", installed)


def test_the_demo_goes_from_solves_to_report(project):
    grid = {"re_s": [1, 2, 3, 4], "gap": [0.5], "alpha_h": [0], "alpha_v": [0, 45, 90]}
    model = dict.fromkeys(("cd", "cl", "cm"), TINY)
    smaller = {"datasets": {"spheroid": [grid]}, "model": model}
    project.edit("demo.yaml", lambda config: config["spheroid"].update(smaller))
    project.run("demo")

    table = pd.read_csv(project.path / "results/demo/datasets/embedded/spheroid.csv")
    assert table["status"].tolist() == ["ok"] * 12
    assert table["cd"][0] == pytest.approx(36.227, rel=0.005)
    report = (project.path / "results/demo/report.html").read_text(encoding="utf-8")
    assert report.count("data:image/png") >= 2
    assert "PIMoE–DNN" in report
    assert project.planned("demo") == set()

    job = next((project.path / "results/demo/datasets/embedded/jobs/spheroid").iterdir())
    job.write_text(job.read_text().replace(",ok,", ",failed,", 1))
    assert "solve" in project.planned("demo")


def test_a_figure_needs_no_sweep_and_follows_its_settings(project):
    def shrink(config):
        for name in ("cd", "cl", "cm"):
            config["spheroid"]["model"][name].update(TINY)

    project.edit("config.yaml", shrink)
    needed = {"spheroid_train", "spheroid_score", "spheroid_fig07"}
    assert project.planned(FIGURE) == needed
    project.run(FIGURE)
    assert (project.path / FIGURE).with_suffix(".pdf").exists()
    assert project.planned(FIGURE) == set()

    project.edit("config.yaml", lambda config: config["spheroid"]["model"].update(seed=1))
    assert project.planned(FIGURE) == needed
    assert "solve" in project.planned(FIGURE, "--config", "solver=embedded")
    assert "solve" not in project.planned("all")


def test_changed_levels_are_refused_until_promoted(project):
    def one_case(config):
        for study, section in config.items():
            if isinstance(section, dict):
                for grids in section["datasets"].values():
                    grids[:] = [{name: levels[:1] for name, levels in grids[0].items()}]
                    if study == "spheroid":
                        grids[0].update(gap=[0.5], alpha_h=[0])

    project.edit("config.yaml", one_case)
    assert "promote" in project.run(FIGURE, "-n", succeeds=False)
    project.run("promote")
    assert len(pd.read_csv(project.path / "resources/datasets/spheroid.csv")) == 1
    assert "spheroid_train" in project.planned(FIGURE)


def test_a_misspelt_config_key_is_refused(project):
    assert "solvr" in project.run("-n", "--config", "solvr=embedded", succeeds=False)

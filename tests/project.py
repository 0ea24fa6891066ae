"""The workflow as a user without a checkout has it: from the wheel, by `init`."""

import os
import re
import subprocess
import sys

import pytest
import yaml

from partiforce.pipeline.config import overlaid

TINY = {"width": 8, "steps": 20}


def shrink_models(config):
    """Every model of the first two studies, to what trains in a moment."""
    few = {
        "forest": {"n_estimators": 5},
        "xgboost": {"n_estimators": 5},
        "network": {"max_iter": 20},
    }
    changes = {
        "spheroid": {"model": dict.fromkeys(("cd", "cl", "cm"), TINY)},
        "viscoelastic": {"model": {"oldroyd_b": few, "smote": {**few, "meta": few["network"]}}},
    }
    for study in changes.values():
        study["split"] = {"repeats": 2, "paper_repeats": 1}
    config.update(overlaid(config, changes))


def missing(what):
    """CI installs everything, so there a skip is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


class Project:
    def __init__(self, path, environment):
        self.path, self.environment = path, environment
        program = "import partiforce.cli as cli; print(cli.__file__); exit(cli.main(['init', '.']))"
        path.mkdir()
        assert environment["PYTHONPATH"] in self._python("-c", program)

    def _python(self, *arguments, succeeds=True):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.path,
            env=self.environment,
            text=True,
            timeout=900,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def jobs(self, *arguments):
        """The logs of the jobs that would run."""
        return set(re.findall(r"^ +log: results/logs/(.*)\.log", self.run(*arguments, "-n"), re.M))

    def snakemake(self, *arguments, succeeds=True):
        return self._python("-m", "snakemake", *arguments, succeeds=succeeds)

    def run(self, *arguments, succeeds=True):
        return self.snakemake(*arguments, "--cores", "2", succeeds=succeeds)

    def planned(self, *arguments):
        return set(re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, "-n"), re.MULTILINE))

    def edit(self, name, change):
        path = self.path / "config" / name
        config = yaml.safe_load(path.read_bytes())
        change(config)
        path.write_text(yaml.safe_dump(config))

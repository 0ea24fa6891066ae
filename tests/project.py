"""The workflow as a user without a checkout has it: from the wheel, by `init`."""

import re
import subprocess
import sys

import yaml

TINY = {"width": 8, "steps": 20}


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
            timeout=400,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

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

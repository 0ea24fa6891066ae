"""The manual's examples, page by page. Workflow commands are planned, and not run.

Blocks marked `console` install things or take hours, and are left out.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from project import Project

from partiforce.pipeline.config import checked_config, overlaid

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PLAN_ONLY = 'snakemake() { python -m snakemake "$@" --cores 1 --dry-run >/dev/null; }\n'


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, installed):
    project = Project(tmp_path / "project", installed)
    path = f"{Path(sys.executable).parent}:{installed['PATH']}"
    options = {"cwd": project.path, "env": {**installed, "PATH": path}, "check": True}
    for language, text in blocks(page):
        if language == "python":
            subprocess.run([sys.executable, "-c", text], **options)
        elif language == "sh":
            script = PLAN_ONLY + text.replace("scripts/run", "snakemake")
            subprocess.run(["bash", "-ec", script], **options)
        elif language == "yaml":
            config = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
            checked_config(overlaid(config, yaml.safe_load(text)))
        elif language == "c":
            (project.path / "example.c").write_text(text)
            subprocess.run("cc example.c -lm && ./a.out", shell=True, **options)
        else:
            assert language in ("console", "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]

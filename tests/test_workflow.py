import re
import subprocess

import pandas as pd
import pytest
from project import TINY

FIGURE = "results/figures/spheroid/fig07.png"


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
        spheroid = {"re_s": [1], "gap": [0.5], "alpha_h": [0], "alpha_v": [0]}
        config["spheroid"]["datasets"] = {"spheroid": [spheroid]}
        sphere = {"re": [1], "wi": [1], "zeta": [0.5]}
        config["viscoelastic"]["datasets"] = {"oldroyd_b": [sphere], "giesekus": [sphere]}

    project.edit("config.yaml", one_case)
    assert "promote" in project.run(FIGURE, "-n", succeeds=False)
    project.run("promote")
    assert len(pd.read_csv(project.path / "resources/datasets/spheroid.csv")) == 1
    assert "spheroid_train" in project.planned(FIGURE)


def test_a_misspelt_config_key_is_refused(project):
    assert "solvr" in project.run("-n", "--config", "solvr=embedded", succeeds=False)


def test_cases_are_written_run_by_hand_and_collected(project, openfoam, tmp_path):
    def shrink(config):
        config["openfoam"].update(fineness=0.5, estimate=False)
        spheroid = {"re_s": [10], "gap": [0.5], "alpha_h": [0], "alpha_v": [0]}
        config["spheroid"]["datasets"] = {"spheroid": [spheroid]}
        sphere = {"re": [1], "wi": [1, 5], "zeta": [0.5]}
        config["viscoelastic"]["datasets"] = {"oldroyd_b": [sphere], "giesekus": [sphere]}

    project.edit("config.yaml", shrink)
    assert "no spaces" in project.run("cases", succeeds=False)
    project.edit("site.yaml", lambda site: site.update(scratch=str(tmp_path / "scratch")))
    assert "Expect 1 of them to fail" in project.run("cases")
    assert not list(tmp_path.glob("scratch/*/*/log.*"))

    (case,) = tmp_path.glob("scratch/*/re_1-wi_1-*")
    subprocess.run([*openfoam, case / "Allrun"], check=True)
    project.run("collect")
    table = pd.read_csv(project.path / "results/datasets/openfoam/collected/oldroyd_b.csv")
    assert table["status"].tolist() == ["unchecked", "failed"]
    assert table["chi"][0] == pytest.approx(0.9967, rel=0.005)


def test_the_full_sweeps_are_hundreds_of_jobs(project):
    said = project.run("datasets", "--config", "solver=rheotool", "-n", "--quiet", "rules")
    assert 100 < int(re.search(r"^solve +(\d+)", said, re.MULTILINE)[1]) < 1000
    assert "rheotool: 12120 viscoelastic cases" in said
    assert "openfoam: 576 spheroid cases" in said


def test_crosscheck_fails_on_a_mesh_too_coarse_for_its_limits(project, openfoam, tmp_path):
    def shrink(config):
        config["openfoam"].update(fineness=0.5, estimate=False)
        spheroid = {"re_s": [10], "gap": [0.5], "alpha_h": [0], "alpha_v": [0]}
        config["spheroid"]["crosscheck"] = [spheroid]
        config["viscoelastic"]["crosscheck"] = [{"re": [1], "wi": [1], "zeta": [0.5]}]

    project.edit("config.yaml", shrink)
    project.edit("site.yaml", lambda site: site.update(scratch=str(tmp_path / "scratch")))
    assert "disagree" in project.run("crosscheck", succeeds=False)
    assert pd.read_csv(project.path / "results/tables/viscoelastic/crosscheck.csv")["agrees"].all()
    ours = pd.read_csv(project.path / "results/datasets/embedded/spheroid_crosscheck.csv")
    assert ours["domain"].tolist() == ["paper"]

import os
import re
import shutil
import signal
import subprocess
import sys

import pandas as pd
import pytest
import references
from project import shrink_models
from slurm_cluster import wait_for

FIGURE = "results/figures/spheroid/fig07.png"


def test_a_figure_needs_no_sweep_and_follows_only_its_own_settings(project):
    def change(target, **settings):
        project.edit("config.yaml", lambda c: c["spheroid"]["model"][target].update(settings))

    project.edit("config.yaml", shrink_models)
    trainings = {f"spheroid/geometry/pimoe-{target}" for target in ("cd", "cl", "cm")}
    assert project.jobs(FIGURE) == {*trainings, "spheroid/geometry/correlations", "spheroid/fig07"}
    project.run(FIGURE)
    assert (project.path / FIGURE).with_suffix(".pdf").exists()
    assert project.planned(FIGURE) == set()

    change("cl", width=9)
    assert project.jobs(FIGURE) == {"spheroid/geometry/pimoe-cl", "spheroid/fig07"}
    change("cd", width=9)
    assert project.jobs(FIGURE) == {*trainings, "spheroid/fig07"}
    assert "solve" in project.planned(FIGURE, "--config", "solver=embedded")
    assert "solve" not in project.planned("all", "tune", "weights")


def test_a_users_table_stands_in_for_a_dataset_or_is_compared_with_ours(project):
    ours = pd.read_csv(project.path / "resources/datasets/giesekus.csv").query("wi in (1, 2)")
    theirs = ours[["re", "wi", "zeta", "alpha"]].assign(Chi=ours["chi"] + 0.02)
    theirs.to_csv(project.path / "my set.csv", sep=";", decimal=",", index=False)
    own = {"use": {"giesekus": "my set.csv"}, "compare": {"mine": "my set.csv"}}
    project.edit("config.yaml", lambda config: config["viscoelastic"].update(own))
    drawn, table = (
        "results/figures/viscoelastic/fig06",
        "results/tables/viscoelastic/comparison.csv",
    )
    project.run(f"{drawn}.png", table)
    assert set(pd.read_csv(project.path / f"{drawn}.csv")["solver"]) == {"own"}
    assert pd.read_csv(project.path / table)["rmse"].tolist() == pytest.approx([0.02])

    project.edit("config.yaml", lambda config: config["viscoelastic"].update(use={"gi": "x.csv"}))
    assert "there is no dataset gi" in project.run("-n", succeeds=False)


def test_a_killed_training_run_then_the_same_command_gives_the_same_table(project):
    project.edit("config.yaml", shrink_models)
    target = "results/models/spheroid/geometry/dnn-cl.csv"
    command = [sys.executable, "-m", "partiforce.pipeline.run_workflow", target]
    options = {"cwd": project.path, "env": project.environment}
    subprocess.run(command, check=True, **options)
    whole = (project.path / target).read_text()

    shutil.rmtree(project.path / "results")
    process = subprocess.Popen(command, start_new_session=True, **options)
    wait_for(lambda: list(project.path.glob("results/models/*/*/dnn-cd/0-*")), seconds=120)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert not (project.path / target).exists()
    subprocess.run(command, check=True, **options)
    assert (project.path / target).read_text() == whole


def test_changed_levels_are_refused_until_promoted(project):
    def one_case(config):
        spheroid = {"re_s": [1], "gap": [0.5], "alpha_h": [0], "alpha_v": [0]}
        config["spheroid"]["datasets"] = {"spheroid": [spheroid]}
        sphere = {"re": [1], "wi": [1], "zeta": [0.5]}
        config["viscoelastic"]["datasets"] = {"oldroyd_b": [sphere], "giesekus": [sphere]}

    project.edit("config.yaml", one_case)
    assert "promote" in project.run(FIGURE, "-n", succeeds=False)
    assert not [job for job in project.jobs("promote") if "space" in job or "fresh" in job]
    project.run("promote")
    assert len(pd.read_csv(project.path / "resources/datasets/spheroid.csv")) == 1
    assert "spheroid_train" in project.planned(FIGURE)


def test_python_may_lie_on_a_path_with_a_space(project, tmp_path):
    (tmp_path / "my env").symlink_to(sys.prefix)
    python = tmp_path / "my env" / os.path.relpath(sys.executable, sys.prefix)
    command = [python, "-m", "snakemake", "--cores", "1", "results/tables/spheroid/table01.csv"]
    subprocess.run(command, cwd=project.path, env=project.environment, check=True)
    assert "cases,720" in (project.path / command[-1]).read_text()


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
    assert table["chi"][0] == pytest.approx(references.prototype_chi(1, 1, 0.5), rel=0.005)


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

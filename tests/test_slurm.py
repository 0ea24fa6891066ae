"""`snakemake --profile slurm`, and `partiforce check`, on real clusters of one node."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import open_mpi
import pandas as pd
import pytest
import references
import slurm_cluster
from project import Project, missing, shrink_models
from slurm_cluster import ACCOUNT, wait_for

from partiforce.cluster import check
from partiforce.errors import InputError
from partiforce.io.template import workflow_root

pytestmark = pytest.mark.usefixtures("openfoam")
QUICK_POLLS = "--slurm-init-seconds-before-status-checks", "2"
with_accounting = pytest.mark.parametrize("slurm", ["accounting"], indirect=True)


@pytest.fixture(scope="module")
def slurm(request, tmp_path_factory):
    """The directory of a private cluster's commands."""
    accounting = getattr(request, "param", None) == "accounting"
    if not slurm_cluster.is_installed(accounting=accounting):
        missing("Slurm (the packages that .ci/run names)")
    with slurm_cluster.cluster(tmp_path_factory.mktemp("slurm"), accounting=accounting) as commands:
        yield commands


@pytest.fixture(scope="module")
def on_open_mpi(tmp_path_factory):
    """A set-up script."""
    if not open_mpi.is_installed():
        missing("Open MPI (the packages openmpi-bin and libopenmpi-dev) or conda's OpenFOAM")
    return str(open_mpi.build(tmp_path_factory.mktemp("open_mpi")))


@pytest.fixture
def project(tmp_path, installed, slurm, monkeypatch):
    environment = {**installed, "PATH": f"{slurm}:{installed['PATH']}"}
    project = Project(tmp_path / "project", environment)
    monkeypatch.chdir(project.path)
    monkeypatch.setenv("PATH", environment["PATH"])
    # The default partition is down, so a job runs only if the site's setting reaches it.
    set_site(project, partition="main")
    return project


def set_site(project, **settings):
    project.edit("site.yaml", lambda site: site.update(settings))


def ask(*command):
    return subprocess.check_output(command, text=True).split()


def submit(project, *arguments, **options):
    return project.snakemake("--profile", "slurm", *QUICK_POLLS, *arguments, **options)


def test_openfoam_runs_from_case_directories_to_figures(project):
    def shrink(config):
        config["openfoam"].update(fineness=0.4, estimate=False)
        levels = {"re_s": [5, 10, 15, 20], "gap": [0.5], "alpha_h": [0], "alpha_v": [0, 45, 90]}
        config["spheroid"]["datasets"] = {"spheroid": [levels]}
        curve = {"re": [1], "wi": [0, 1], "zeta": [0.5]}
        fluids = {"oldroyd_b": [curve], "giesekus": [{**curve, "alpha": [0.2]}]}
        config["viscoelastic"]["datasets"] = fluids
        shrink_models(config)

    project.edit("config.yaml", shrink)
    figures = "results/figures/spheroid/fig07.png", "results/figures/viscoelastic/drag.png"
    said = submit(project, *figures, "--config", "solver=openfoam")
    assert said.index("core-hours") < said.index("has been submitted")
    table = pd.read_csv(project.path / "results/datasets/openfoam/spheroid.csv")
    assert table["status"].tolist() == ["unchecked"] * 12
    assert table["cd"][3] == pytest.approx(references.PROTOTYPE_ALIGNED_CD[10], rel=0.08)
    assert all((project.path / figure).exists() for figure in figures)
    rest = project.run("--config", "solver=openfoam", "-n")
    assert "results/datasets/openfoam/spheroid.csv" in rest.partition("rule report_page")[2]
    for name in ("spheroid", "oldroyd_b", "giesekus"):  # the closures' samples alone stay shipped
        assert f"resources/datasets/{name}.csv" not in rest


def test_check_names_a_partition_that_will_not_serve(project):
    for partition, words in [(None, "PartitionDown"), ("absent", "nvalid partition")]:
        set_site(project, partition=partition)
        with pytest.raises(InputError, match=f"{words}.* in config/site.yaml"):
            check(["embedded"])
    assert not ask("squeue", "--noheader")
    assert not [*project.path.glob("partiforce-check-*")]


@pytest.mark.parametrize(
    ("slurm", "solver", "ranks"),
    [("no accounting", "embedded", 1), ("accounting", "openfoam", 2)],
    indirect=["slurm"],
)
def test_a_cancelled_job_then_the_same_command_gives_the_full_table(
    project, on_open_mpi, solver, ranks
):
    def shrink(config):
        config["openfoam"].update(fineness=0.6, estimate=False, ranks=ranks)
        levels = {"re_s": [1, 5, 10, 50], "gap": [0.5], "alpha_h": [0], "alpha_v": [0]}
        config["spheroid"]["datasets"] = {"spheroid": [levels]}

    def stored():
        return {path: path.stat().st_mtime for path in project.path.glob("*store/*/*/[!.]*.json")}

    project.edit("config.yaml", shrink)
    set_site(project, account=ACCOUNT, setup=on_open_mpi)
    command = f"results/datasets/{solver}/spheroid.csv", "--config", f"solver={solver}"
    with ThreadPoolExecutor() as background:
        first = background.submit(submit, project, *command, succeeds=False)
        wait_for(lambda: stored() or first.done(), seconds=300)
        assert not first.done(), first.result()
        job, cores, account = ask("squeue", "-ho", "%i %C %a")
        ask("scancel", job)
        said = first.result()
    assert (int(cores), account) == (ranks, ACCOUNT)
    assert ("status command is not 'sacct'" in said) == (solver == "embedded")
    kept = stored()
    assert 0 < len(kept) < 4

    submit(project, *command)
    table = pd.read_csv(project.path / command[0])
    assert table["cd"][[0, 2, 3]].tolist() == pytest.approx(
        [*references.PROTOTYPE_ALIGNED_CD.values()], rel=0.05
    )
    assert not (table["status"] == "failed").any()
    assert stored().items() > kept.items()


@with_accounting
def test_check_says_what_it_found(project, on_open_mpi):
    set_site(project, account="absent", setup=on_open_mpi, gpu={"partition": "cards"})
    with pytest.raises(InputError, match=r"account absent.*Invalid account"):
        check(["openfoam"])
    set_site(project, account=ACCOUNT)
    found = check(["openfoam"])
    assert found["Slurm"].endswith("followed by sacct")
    assert found["GPU"].endswith("partition cards, gres gpu:1")
    assert found["openfoam"].startswith("openfoam.com's 2412 from the site's setup")
    assert found["openfoam job"].endswith(f"partition main, account {ACCOUNT}")
    assert "Open MPI" in found["openfoam MPI"]
    assert found["openfoam viscoelastic"].endswith("on 2 ranks")


@with_accounting
def test_training_alone_gets_the_gpu(project):
    def shrink(config):
        config["active"].update(fields=10, trainings={"mixed": {"dataset": "mixed"}})
        config["active"]["network"].update(channels=[4, 4], steps=2, rounds=1, validation_crops=2)

    project.edit("config.yaml", shrink)
    set_site(project, gpu={"partition": "cards"})  # and no account, so that it takes the default
    submit(project, "results/weights/active/mixed.safetensors")
    jobs = ask("squeue", "--states=all", "-ho", "%k|%P|%b")
    dataset, training = (job.split("|")[1:] for job in sorted(jobs) if "active_" in job)
    assert dataset == ["main", "N/A"]
    assert (training[0], training[1][-5:]) == ("cards", "gpu:1")


def test_only_light_rules_run_on_the_login_node_and_the_rest_name_their_needs():
    text = "".join(path.read_text("utf-8") for path in workflow_root().glob("workflow/rules/*.smk"))
    rules = dict(re.findall(r"^rule (\w+):\n((?: .*\n)+)", text, re.MULTILINE))
    submitted = {name for name, rule in rules.items() if "script:" in rule}
    submitted -= {name for name, rule in rules.items() if "localrule: True" in rule}
    assert submitted >= {"solve", "flows", "spheroid_explain", "spheroid_train", "closure"}
    for name in submitted:
        assert all(need in rules[name] for need in ("resources.queue(", "mem_mb=", "runtime="))


def test_gathering_a_table_never_solves(tmp_path, installed):
    def shrink(config):
        config["viscoelastic"]["datasets"]["oldroyd_b"] = [{"re": [1], "wi": [0], "zeta": [0.5]}]

    project = Project(tmp_path / "project", installed)
    project.edit("config.yaml", shrink)
    project.run(table := "results/datasets/embedded/oldroyd_b.csv")
    shutil.rmtree(project.path / "partiforce-store")
    assert "add --forcerun solve" in project.run(table, "--forcerun", "tabulate", succeeds=False)

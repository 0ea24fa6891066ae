import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
import references
from toy_study import GIVES_UP, HANGS, TOY

from partiforce.cli import main
from partiforce.datasets import solvers


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(tmp_path, text, *options):
    (tmp_path / "cases.csv").write_text(text)
    return main(["simulate", "spheroid", "cases.csv", "-o", "out.csv", *options])


def test_a_table_is_solved_and_its_output_can_be_fed_back(tmp_path):
    assert simulate(tmp_path, "run;Re_s;gap;alpha_h;alpha_v\n07;1;0,5;0;0\nb;1;0,5;180;0\n") == 0
    first = (tmp_path / "out.csv").read_text()
    table = pd.read_csv(tmp_path / "out.csv", dtype={"run": str})
    assert table["run"].tolist() == ["07", "b"]
    assert table["cd"].tolist() == pytest.approx(
        [references.PROTOTYPE_ALIGNED_CD[1]] * 2, rel=0.005
    )
    assert table.loc[0, ["status", "solver", "domain"]].tolist() == ["ok", "embedded", "large"]
    assert table.loc[0, "solver_version"] >= 1

    assert simulate(tmp_path, first) == 0
    assert (tmp_path / "out.csv").read_text() == first


@pytest.mark.parametrize(
    ("last_row", "options", "message"),
    [
        ("1,x,0,0", [], "row 3, column gap"),
        ("1,1,0,0", ["--domain", "tiny"], "domain 'tiny' is not one of"),
        ("1,1,0,0", ["--tolerance", "5"], "tolerance is 5"),
        ("1,1,0,0", ["-o", "."], "is a directory"),
        ("1,1,0,0", ["-o", "cases.csv/out.csv"], "cases.csv"),
        ("1,1,0,0", ["--store", "cases.csv"], "cases.csv"),
    ],
)
def test_a_mistake_gets_one_line_before_any_solve(tmp_path, capsys, last_row, options, message):
    assert simulate(tmp_path, f"re_s,gap,alpha_h,alpha_v\n1,1,0,0\n{last_row}\n", *options) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.name for path in tmp_path.iterdir()] == ["cases.csv"]


def test_a_setting_in_a_column_is_not_ignored(tmp_path, capsys):
    assert simulate(tmp_path, "re_s,gap,alpha_h,alpha_v,domain\n1,1,0,0,paper\n") == 1
    assert "--domain" in capsys.readouterr().err


def test_the_users_columns_outlast_any_runs_over_their_own_file(capsys):
    mine = Path("mine.csv")
    mine.write_text("Rig 2, May\nre,wi,zeta,Cd,chi,error,status\n1,0,0.5,27.90,1.01,0.4,done\n")
    seen = {}
    for command in ("predict", "predict", "simulate", "simulate", "predict", "simulate"):
        assert main([command, "viscoelastic", "mine.csv", "-o", "mine.csv"]) == 0
        title, header, row = mine.read_text().splitlines()
        assert title == "Rig 2, May"
        assert row.split(",")[5:9] == ["27.90", "1.01", "0.4", "done"]
        assert seen.setdefault(command, header.split(",")[9:]) == header.split(",")[9:]
    assert header.split(",")[5:11] == [
        "Cd",
        "chi_given",
        "error_given",
        "status_given",
        "cd",
        "chi",
    ]
    assert "your column error is kept as error_given" in capsys.readouterr().out


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """`simulate spheroid` solves the toy study."""
    monkeypatch.setenv("TOY_DIR", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setattr(solvers, "study_with", lambda *_: TOY)


def test_it_fails_if_no_row_is_solved(toy, tmp_path, capsys):
    assert simulate(tmp_path, f"shape,speed\n1,{GIVES_UP}\n") == 1
    assert "no row was solved; the first says: gave up" in capsys.readouterr().err
    assert simulate(tmp_path, f"shape,speed\n1,{GIVES_UP}\n1,2\n") == 0


def test_a_place_for_the_fields_is_checked_before_the_work(toy, tmp_path, capsys):
    assert simulate(tmp_path, "shape,speed\n1,2\n", "--fields", "cases.csv") == 1
    assert "cannot write in the directory cases.csv" in capsys.readouterr().err
    assert not (tmp_path / "solves").exists()


def test_ctrl_c_says_how_many_rows_are_kept(toy, tmp_path):
    Path("cases.csv").write_text(f"shape,speed\n1,2\n-1,2\n1,{HANGS}\n")
    program = """if True:
        import signal, sys, toy_study
        from partiforce.cli import main
        from partiforce.datasets import solvers
        signal.signal(signal.SIGINT, signal.default_int_handler)
        solvers.study_with = lambda *_: toy_study.TOY
        sys.exit(main("simulate spheroid cases.csv -o out.csv".split()))
    """
    command = [sys.executable, "-c", program]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while run.poll() is None and not Path("hanging").exists():
        time.sleep(0.05)
    os.killpg(run.pid, signal.SIGINT)  # as a terminal does
    said = run.communicate(timeout=60)[1]
    assert run.returncode == 130
    assert "interrupted; 2 of 3 rows are solved and kept in partiforce-store" in said
    assert "Traceback" not in said


def test_init_overwrites_nothing(tmp_path, capsys):
    assert main(["init", "mine"]) == 0
    (tmp_path / "mine/config/config.yaml").write_text("edited")
    assert main(["init", "mine"]) == 1
    assert "already holds" in capsys.readouterr().err
    assert (tmp_path / "mine/config/config.yaml").read_text() == "edited"


def test_importing_a_study_loads_only_numpy():
    program = "import sys, partiforce.spheroid, partiforce.viscoelastic; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "scipy", "netgen", "torch", "matplotlib"} & set(loaded)

import subprocess
import sys

import pandas as pd
import pytest

from partiforce.cli import main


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
    assert table["cd"].tolist() == pytest.approx([36.227] * 2, rel=0.005)
    assert table.loc[0, ["status", "solver", "domain"]].tolist() == ["ok", "embedded", "large"]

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


def test_init_overwrites_nothing(tmp_path, capsys):
    assert main(["init", "mine"]) == 0
    (tmp_path / "mine/config/config.yaml").write_text("edited")
    assert main(["init", "mine"]) == 1
    assert "already holds" in capsys.readouterr().err
    assert (tmp_path / "mine/config/config.yaml").read_text() == "edited"


def test_importing_a_study_loads_only_numpy():
    program = "import sys, partiforce.spheroid, partiforce.viscoelastic; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pandas", "scipy", "ngsolve", "torch", "matplotlib"} & set(loaded)

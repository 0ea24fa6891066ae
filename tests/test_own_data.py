from pathlib import Path

import pytest

from partiforce.datasets.own_data import read_own_dataset
from partiforce.datasets.rows import read_dataset
from partiforce.errors import InputError
from partiforce.reporting.comparison import compared, comparison

GIESEKUS = read_dataset(Path(__file__).parents[1] / "resources/datasets/giesekus.csv")


def read(tmp_path, text, study="viscoelastic", required=("chi",), name="mine.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_own_dataset(tmp_path / name, study, required)


def test_a_spreadsheets_table_becomes_a_dataset(tmp_path):
    table = read(tmp_path, "\ufeffMy runs\nRe; Wi ;ζ;χ\n1;2;0,5;1,01\n\n1;3;0,5;\n")
    assert table["chi"][0] == 1.01
    assert table["status"].tolist() == ["unchecked", "failed"]
    assert table.loc[0, ["alpha", "solver", "domain"]].tolist() == [0, "own", "not stated"]


def test_the_fields_names_are_read_and_reported(tmp_path, capsys):
    table = read(tmp_path, "Re,Wi,ζ,mobility,C_D,drag correction,rig\n1,5,0.5,0.3,20,0.76,b\n")
    assert table.loc[0, ["alpha", "cd", "chi"]].tolist() == [0.3, 20, 0.76]
    said = capsys.readouterr().out
    for words in ("alpha (from mobility)", "taken: tube_ratio = 0", "not used: rig"):
        assert words in said


def test_a_users_results_come_before_a_closures_beside_them(tmp_path):
    text = "re,wi,zeta,chi_given,chi,chi_low,chi_high,in_range\n1,2,0.5,1.2,1,1,1,True\n"
    assert read(tmp_path, text)["chi"][0] == 1.2


def test_re_is_worked_out_for_the_spheroid(tmp_path):
    text = "re_s,gap,alpha_h,alpha_v,aspect_ratio,cd\n10,0.5,0,0,1,5\n"
    assert read(tmp_path, text, "spheroid", ["cd"])["re"][0] == 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("re,wi,zeta\n1,1,0.5\n", "column chi is missing"),
        ("re,wi,zeta,chi\n1,1,0.5,high\n", "row 2, column chi"),
        ("re,wi,zeta,chi,Chi\n1,1,0.5,1,2\n", "chi appears twice"),
        ("re,wi,zeta,chi,status\n1,1,0.5,1,good\n", "status 'good'"),
        ("re,wi,zeta,chi,slip\n1,1,0.5,1,0.1\n", "'slip' looks like an input"),
        ("re,wi,zeta,chi,alpha\n1,1,0.5,1\n", "row 2 has only 4 cells"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_each_row_meets_our_solve_or_else_the_closure(tmp_path):
    ours = GIESEKUS.query("re == 1 and wi == 2 and zeta == 0.5 and alpha == 0.3")["chi"].item()
    # The second is the prototype's value. The last is in a tube, where we have neither.
    rows = f"1,2,0.5,0.3,0,{ours + 0.01}\n1,2,0.5,0.2,0,0.8861\n1,2,0.5,0.2,0.5,0.7\n"
    own = read(tmp_path, "re,wi,zeta,alpha,tube_ratio,chi\n" + rows, name="$\\x$.csv")
    table = comparison("viscoelastic", own, GIESEKUS).set_index("reference")
    assert table["rows"].tolist() == [1, 1]
    assert table["rmse"]["solved rows"] == pytest.approx(0.01)
    assert table["rmse"]["closure"] < 0.002
    compared("viscoelastic", own, GIESEKUS)[0].savefig(tmp_path / "its name is no formula.png")

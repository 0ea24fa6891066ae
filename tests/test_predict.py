import pandas as pd
import pytest

from partiforce import spheroid
from partiforce.cli import main

CLEAN = "re_s,gap,alpha_h,alpha_v,run\n10,0.5,30,45,07\n1000.5,0.5,30,45,b\n"


@pytest.fixture
def predict(tmp_path):
    def run(text, study="spheroid"):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        failed = main(["predict", study, str(tmp_path / "in.csv"), "-o", str(tmp_path / "out.csv")])
        return None if failed else (tmp_path / "out.csv").read_text(encoding="utf-8")

    return run


def test_rows_keep_their_order_and_columns_and_an_output_can_be_fed_back(predict, tmp_path, capsys):
    first = predict(CLEAN)
    assert "1 outside the trained range" in capsys.readouterr().out
    table = pd.read_csv(tmp_path / "out.csv", dtype={"run": str})
    assert table["run"].tolist() == ["07", "b"]
    assert table["in_range"].tolist() == [True, False]
    assert table["cs_high"][0] == pytest.approx(spheroid.loads(10, 0.5, 30, 45).cs_high, rel=1e-6)
    assert predict(first) == first


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy points\n\n Re_s ;Gap;alpha_H;alpha_V;run\n"
        "10;0,5;30;45;07\n;;;;\n1000,5;0,5;30;45;b\n",
        CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    ],
)
def test_a_table_as_people_save_it_gives_the_same(predict, text):
    assert predict(text) == predict(CLEAN)


def test_a_solved_tables_old_results_are_replaced(predict):
    solved = "re,wi,zeta,tube_ratio,cd,chi,error,status,message,solver,domain,tolerance\n"
    header = predict(solved + "1,1,0.5,0,9,9,0,ok,,embedded,infinite,0.005\n", "viscoelastic")
    inputs, results = "re,wi,zeta,alpha,tube_ratio", "cd,chi,cd_low,cd_high,chi_low,chi_high"
    assert header.startswith(f"{inputs},{results},in_range,out_of_range\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("re,wi,zeta,tube_ratio\n1,1,0.5,0.2\n", "tube_ratio = 0 only"),
        ("re,wi,zeta,alpa\n1,1,0.5,0.2\n", "rename column 'alpa'"),
        ("re,wi,zeta\n1,1,50\n", "row 2, column zeta"),
        ("re,wi,zeta\n1,1e999,0.5\n", "column wi"),
        ('re,wi,zeta\n"1,200",1,0.5\n', "may mark thousands"),
    ],
)
def test_what_it_cannot_honour_gets_one_line(predict, tmp_path, capsys, text, message):
    assert predict(text, "viscoelastic") is None
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out.csv").exists()

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partiforce.errors import InputError
from partiforce.io import case_tables
from partiforce.io.csv_files import write_table
from partiforce.spheroid.study import STUDY

HEADER = "re_s,gap,alpha_h,alpha_v"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "cases.csv"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return case_tables.read_cases(path, STUDY)

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n1.5,0.2,30,-45\n",
        f"\ufeff{HEADER}\r\n1.5,0.2,30,-45\r\n",
        f"{HEADER}\r1.5,0.2,30,-45",
        "re_s;gap;alpha_h;alpha_v\n1,5;0,2;30;-45\n",
        "sep=;\nre_s;gap;alpha_h;alpha_v;;\n1,5;,2;30;\N{MINUS SIGN}45;;\n;;;;;\n",
        f'{HEADER}\n"1,5","0,2",30,-45\n',
        "Re_s\tGap\tALPHA_H\talpha V\n1.5\t0.2\t30\t-45\n",
        " re_s , gap , α_H (deg), α_V [°]\n 1.5 , 2E-1 , +30. , -45 \n",
        "re_s  gap  alpha_h  alpha_v\n  1.5   0.2  30  -45  \n",
        f"Runs for the gap study, May\n\n{HEADER}\n\n1.5,0.2,30,-45\n,,,\n",
        "alpha_v,aspect_ratio,gap,re_s,alpha_h\n-45,,0.2,1.5,30\n",
    ],
)
def test_tables_as_people_save_them(read, text):
    table = read(text)
    assert table.cases == [(1.5, 0.2, 30, -45, 2)]
    assert table.extras.columns.empty


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}\n1,0.5,0,0\n\n1,abc,0,0\n", "row 4, column gap: 'abc' is not a number"),
        (f"title\n{HEADER}\n1,0.5,,0\n", "row 3, column alpha_h: the cell is empty"),
        (f"{HEADER}\n1,0.5,0\n", "row 2, column alpha_v: the cell is empty"),
        (f"{HEADER}\nnan,0.5,0,0\n", "row 2, column re_s: 'nan' is not a number"),
        (f"{HEADER}\n1,0.01,0,0\n", "row 2, column gap: 0.01 is outside 0.05 <= gap <= 5"),
        (f"{HEADER}\n0.001,1,0,0\n", "row 2, column re_s: 0.001 is outside"),
        (f"{HEADER}\n60,1.5,0,90\n", "row 2, column re_s: it gives Re = 137.62"),
        (f"{HEADER},aspect_ratio\n1,1,0,0,0.5\n", "column aspect_ratio: 0.5 is outside"),
        (f"{HEADER}\n1,5,0,2,30,45\n", "row 2 has more cells"),
        (f"{HEADER},aspect_ration\n1,1,0,0,3\n", "rename column 'aspect_ration'"),
        (f"{HEADER},AR\n1,1,0,0,3\n", "rename column 'AR'"),
        (f"{HEADER},aspect\n1,1,0,0,3\n", "rename column 'aspect'"),
        (f"{HEADER},GAP\n1,1,0,0,3\n", "column gap appears twice"),
        ("re,gap,alpha_h,alpha_v\n1,1,0,0\n", "column re_s is missing"),
        (f'{HEADER},note\n1,1,0,0,"open\n2,1,0,0,x\n', "quote"),
        (f"{HEADER}\n", "no cases"),
        ("1,1,0,0\n", "no header"),
        ("", "no header"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_other_encodings_and_huge_files_are_refused(read, monkeypatch):
    with pytest.raises(InputError, match="UTF-8"):
        read(f"{HEADER}\n1,1,0,0\n", "utf-16")
    monkeypatch.setattr(case_tables, "MAX_MEGABYTES", 1e-5)
    with pytest.raises(InputError, match="limit"):
        read(f"{HEADER}\n1,1,0,0\n")


def test_extra_columns_stay_as_typed_and_old_results_go(read):
    table = read(f'id,{HEADER},CD,status,note\n007,1,1,0,0,9.9,ok,"a, b\nc"\n')
    assert table.extras.to_dict("list") == {"id": ["007"], "note": ["a, b\nc"]}


def test_text_never_becomes_a_formula(tmp_path):
    table = pd.DataFrame({"=A1": ["=1+1", "@x", "-2+3", "-4.5", "-", "a"], "x": -1.0})
    write_table(tmp_path / "out.csv", table)
    written = pd.read_csv(tmp_path / "out.csv")
    assert written["'=A1"].tolist() == ["'=1+1", "'@x", "'-2+3", "-4.5", "-", "a"]
    assert (written["x"] == -1).all()


@given(
    case=st.tuples(
        st.floats(0.01, 10), st.floats(0.05, 5), st.floats(-360, 360), st.floats(-360, 360)
    ),
    separator=st.sampled_from(";\t|"),
    point=st.sampled_from(".,"),
)
def test_numbers_are_read_exactly(read, case, separator, point):
    row = separator.join(repr(value).replace(".", point) for value in case)
    assert read(f"{HEADER.replace(',', separator)}\n{row}").cases == [(*case, 2)]

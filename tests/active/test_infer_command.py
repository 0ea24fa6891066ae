import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from active.flows import POINTS, SAMPLES, blake, dragged_sphere, plane

from partiforce.active import parallel, series
from partiforce.active.paper.datasets import read_part, write_dataset
from partiforce.cli import main

PUSHER = [60.0, 70.0, 40.0, -8000.0, 14000.0]
COLUMNS = ["x", "y", "theta", "stresslet", "source_dipole"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, flow, header="x,y,u,v"):
    columns = [
        part[::-2, ::2].ravel() for each in (POINTS, flow) for part in (each.real, each.imag)
    ]
    np.savetxt(name, np.transpose(columns), "%.7g", ",", header=header, comments="")


def run(arguments):
    assert main(["infer", *arguments.split(), "-o", "out.csv"]) == 0
    return pd.read_csv("out.csv")


def test_frames_share_one_table_and_each_has_a_plot(capsys):
    save("=a.csv", plane(PUSHER))
    save("b.csv", POINTS.imag + 1j)
    save("c.csv", plane(PUSHER, [100, 30, 0, 7000, 12000]))
    table = run("=a.csv b.csv c.csv --radius 8 --plot fit.png")
    assert table["frame"].tolist() == [0, 2, 2]
    assert table["file"].tolist() == ["'=a.csv", "c.csv", "c.csv"]
    assert table[COLUMNS].iloc[1].tolist() == pytest.approx(PUSHER, rel=5e-4)
    assert set(table["units"]) == {"as in the file, per unit viscosity"}
    assert re.search("b.csv, frame 1: .* does not explain", capsys.readouterr().out)
    assert sorted(map(str, Path().glob("*.png"))) == [f"fit-000{n}.png" for n in range(3)]


def test_a_header_and_a_scale_give_the_same_si():
    save("um.csv", plane(PUSHER), "x [µm],y [µm],u [mm/s],v [mm/s]")
    save("px.csv", plane(PUSHER).conj())
    expected = PUSHER * np.array([1e-6, 1e-6, 1, 2e-12, 2e-18])
    for given in (
        "um.csv",
        "px.csv --units px px/frame --scale 1e-6 --dt 1e-3 --flip-v",
        "px.csv --units px px/ms --scale 1e-6 --flip-v",
        "px.csv --units µm mm/s --flip-v",
    ):
        (row,) = run(f"{given} --radius 8 --viscosity 2e-3").to_dict("records")
        assert [row[name] for name in COLUMNS] == pytest.approx(expected, rel=5e-4, abs=0)
        assert row["units"] == "SI"


def test_it_says_how_it_read_a_file(capsys):
    Path("a.csv").write_text("x,y,Vx,Vy,keep,snr\n0,0,1,1,7,3\n1,0,1,1,7,3\n0,1,1,1,2,3\n")
    run("a.csv a.csv --radius 0.5 --valid keep=7 --units mm mm --dt 0.5")
    assert capsys.readouterr().out.splitlines()[1:6] == [
        "  read: x, y, u (from Vx), v (from Vy)",
        "  valid where keep is 7 (by --valid)",
        "  not used: snr",
        "  units: mm and mm (from --units), divided by --dt 0.5 s; results: SI, per unit viscosity",
        "a.csv, frame 1: 2 x 2 vectors, 2 valid; no swimmer is reported: "
        "the model does not explain this field",
    ]


def test_a_files_own_frame_numbers_are_kept():
    save("a.csv", plane(PUSHER))
    pd.concat(pd.read_csv("a.csv").assign(frame=n) for n in (107, 100)).to_csv("b.csv")
    assert run("b.csv --radius 8")["frame"].tolist() == [100, 107]


def test_a_bad_file_costs_no_other_frame(capsys):
    save("a.csv", plane(PUSHER))
    Path("cut.csv").write_text(Path("a.csv").read_text() + "0,0")
    assert main(shlex.split("infer a.csv cut.csv a.csv --radius 8 -o out.csv")) == 1
    assert pd.read_csv("out.csv")["frame"].tolist() == [0, 2]
    assert re.search(r"cut.csv: row 4098 .*out.csv has the 2 finished", capsys.readouterr().err)
    assert main(shlex.split("infer cut.csv --radius 8 -o out.csv")) == 1
    assert len(pd.read_csv("out.csv")) == 2


def test_ctrl_c_keeps_the_finished_frames(monkeypatch, capsys):
    def read(path, choices, whole=series.read_frames):
        yield from whole(path, choices)
        raise KeyboardInterrupt

    save("a.csv", plane(PUSHER))
    monkeypatch.setattr(series, "read_frames", read)
    assert main(shlex.split("infer a.csv a.csv --radius 8 -o out.csv")) == 130
    assert "out.csv has the 1 finished frame" in capsys.readouterr().err
    assert len(pd.read_csv("out.csv")) == 1


def test_a_dataset_is_a_series_of_frames():
    write_dataset(Path("a.h5"), {"seed": 0, "fields": 7, "cells": 64, "swimmers": [1]})
    truth = read_part(Path("a.h5"), "test").swimmers[0]
    table = run("a.h5 --radius 8")
    assert table["frame"].tolist() == list(range(7))
    assert table[COLUMNS[3:]].iloc[-1].tolist() == pytest.approx(truth[0, 3:], rel=5e-4)


def test_a_wrong_radius_is_pointed_out(capsys):
    save("a.csv", plane(PUSHER))
    run("a.csv --radius 9.5")
    assert "check --radius" in capsys.readouterr().out


def test_files_sort_as_numbers_and_swimmers_keep_their_ids(capsys):
    for step, number in enumerate((8, 9, 10, 11)):  # they pass one another in x; one is lost once
        other = [[95 - 14 * step, 30, 180, 7000, 12000]] * (number != 10)
        save(f"run{number}.csv", plane([40 + 14 * step, 90, 0, -8000, 14000], *other))
    table = run("run10.csv run11.csv run8.csv run9.csv --radius 8 --flow 2d")
    assert table["file"].unique().tolist() == [f"run{n}.csv" for n in (8, 9, 10, 11)]
    assert table["id"].tolist() == [0, 1, 0, 1, 0, 1, 0]
    assert (table["id"] == (table["stresslet"] > 0)).all()
    assert "in the order of the numbers" in capsys.readouterr().out


def test_processes_give_the_same_table(monkeypatch):
    for number in range(3):
        save(f"{number}.csv", plane([40 + 9 * number, *PUSHER[1:]]))
    alone = run("0.csv 1.csv 2.csv --radius 8 --flow 2d --jobs 1")
    monkeypatch.setattr(parallel, "_ALONE_SECONDS", -1)
    pd.testing.assert_frame_equal(run("0.csv 1.csv 2.csv --radius 8 --flow 2d --jobs 2"), alone)


def test_every_measure_is_in_si(capsys):
    heavy = blake(POINTS, 60 + 70j, 80, 1, -2, 8) + dragged_sphere(POINTS, 60 + 70j, -0.2j, 8)
    save("a.csv", heavy.conj(), "x [µm],y [µm],u [mm/s],v [mm/s]")
    (row,) = run("a.csv --viscosity 2e-3 --plot a.png").to_dict("records")
    expected = {"radius": 8e-6, "b1": 1e-3, "b2": -2e-3, "force_y": -6 * np.pi * 2e-3 * 8e-6 * 2e-4}
    assert {name: row[name] for name in expected} == pytest.approx(expected, rel=1e-3, abs=0)
    assert (row["model"], row["v_reversed"], row["radius_from"]) == ("sphere + force", True, "fit")
    assert "torque" not in row
    assert re.search(
        r"ahead of \w+ by \d+ in BIC; ahead of sphere.* in BIC\n  v was reversed",
        capsys.readouterr().out,
    )


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="PARTIFORCE_PIV_SAMPLES names no directory")
def test_a_starfish_larva_is_pointed_to_and_has_a_steady_weight(capsys):
    first, second, *_ = sorted(SAMPLES.glob("starfish/*.csv"))
    assert run(str(first)).empty
    place = re.search(r"rejected .* (--at \S+ \S+)", capsys.readouterr().out)[1]
    table = run(f"{first} {second} {place} --flow 3d")
    assert table["v_reversed"].all()  # as its source says
    assert (table["explained"] > 0.7).all()
    assert abs(table["force_y"].diff()[1]) < 2 * table["force_y_se"].max() < table["force_y"].min()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.csv absent.csv -o out.csv", "absent.csv: No such file"),
        ("a.csv -o a.csv", "an input"),
        ("a.csv -o out.csv --plot fit.doc", "must end in"),
        ("a.csv -o out.csv --scale 1 --dt 1", "a.csv: the file names no units"),
        ("a.csv -o out.csv --scale 1 --dt 1 --units px px/s", "by the time twice"),
        ("a.csv -o out.csv --units in in/s", "not understood"),
        ("a.csv -o out.csv --jobs 0", "--jobs must be"),
        ("a.csv -o out.csv --at 500 5", "a.csv: --at lies outside the field"),
        ("a.csv -o a.csv/out.csv", "Not a directory"),
        ("a.csv -o out.csv --valid mask=1", "not exactly one of the columns"),
    ],
)
def test_a_mistake_gets_one_line_and_no_table(capsys, arguments, words):
    save("a.csv", plane(PUSHER))
    assert main(["infer", "--radius", "8", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert not Path("out.csv").exists()


def test_the_fit_needs_only_the_base_install():
    save("a.csv", plane(PUSHER))
    program = """if True:
        import sys, partiforce.active
        assert not {"pandas", "scipy"} & set(sys.modules)
        from partiforce.cli import main
        assert main("infer a.csv --radius 8 -o out.csv".split()) == 0
        assert not {"torch", "h5py", "matplotlib", "yaml"} & set(sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_manuals_examples_run(capsys):
    page = (Path(__file__).parents[2] / "docs/piv.md").read_text(encoding="utf-8")
    for language, code in re.findall(r"```(python|sh)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            exec(code, {})
        else:
            assert all(main(shlex.split(line)[1:]) == 0 for line in code.splitlines())
    assert len(pd.read_csv("swimmers.csv")) == 2

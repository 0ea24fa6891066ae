import os
from pathlib import Path

import h5py
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partiforce.active.frames import infer_files
from partiforce.active.inference import InferOptions
from partiforce.active.piv.files import read_frames
from partiforce.active.piv.text import parse
from partiforce.active.piv.units import conversion
from partiforce.errors import InputError

SAMPLES = Path(os.environ.get("PARTIFORCE_PIV_SAMPLES", Path(__file__).parents[3] / "shared/piv"))
X, Y = [0.5, 1.5, 2.5], [2.0, 4.0]
EXPECTED = np.array([[1.5 - 1j, 2.5 - 2j, np.nan], [4.5 - 4j, 5.5 - 5j, 6.5 - 6j]])


def body(good, bad):
    """The lines of EXPECTED, with y descending."""
    return "".join(
        (bad if np.isnan(w) else good).format(x=x, y=y, u=w.real, v=w.imag) + "\n"
        for y, row in zip(Y[::-1], EXPECTED[::-1], strict=True)
        for x, w in zip(X, row, strict=True)
    )


PLAIN = "x,y,u,v\n" + body("{x},{y},{u},{v}", "{x},{y},,")
SPACED = body("{x} {y} {u} {v}", "{x} {y} nan nan")
PIVLAB = (
    "PIVlab, ASCII chart output\nFRAME: 1, filenames: A: a.png & B: b.png, xy (px -> m): 1, uv: 2\n"
    "x [m],y [m],u [m/s],v [m/s],Vector type [-],simple shear [1/s]\n"
)
FILES = {
    "plain": (PLAIN, ""),
    "absent row": ("x,y,u,v\n" + body("{x},{y},{u},{v}", ""), ""),
    "spreadsheet": (
        "Run 3;;;\n;;;\n X ; Y ;U;V\n" + PLAIN[8:].replace(",", ";").replace(".", ",") + ";;;\n",
        "",
    ),
    "quoted commas": (
        "x,y,u,v\n" + body('"{x}","{y}","{u}","{v}"', '"{x}","{y}",NA,NA').replace(".", ","),
        "",
    ),
    "reordered": (
        "note,v_um_s,u_um_s,y_um,x_um\n" + body("a b,{v},{u},{y},{x}", ",,,{y},{x}"),
        "um um/s",
    ),
    "openpiv": (
        "# x\ty\tu\tv\tflags\tmask\n" + body("{x}\t{y}\t{u}\t{v}\t0\t0", "{x}\t{y}\t9\t9\t2\t0"),
        "",
    ),
    "openpiv mask": ("# x y u v mask\n" + body("{x} {y} {u} {v} 0", "{x} {y} 9 9 True"), ""),
    "openpiv bare": (body(" {x}  {y} {u} {v} 51.2 0", " {x}  {y} 9 9 1.1 1"), ""),
    "pivlab": (PIVLAB + body("{x},{y},{u},{v},1,7", "{x},{y},9,9,2,7"), "m m/s"),
    "pivlab spaced": (
        "x [px] y [px] u [px/frame] v [px/frame] Vector type [-]\n"
        + body("{x} {y} {u} {v} 3", "{x} {y} 9 9 0"),
        "pixel pixel/frame",
    ),
    "pivlab bare": (body("{x},{y},{u},{v},1", "{x},{y},9,9,0"), ""),
    "davis 8": (
        '#DaVis 8.1 2D-vector 32 3 2 "position" "mm" "position" "mm" "velocity" "m/s"\n'
        + body("{x}\t{y}\t{u}\t{v}", "{x}\t{y}\t0\t-0").replace(".", ","),
        "mm m/s",
    ),
    "davis 10": (
        "x [mm];y [mm];Velocity u [m/s];Velocity v [m/s];Velocity |V| [m/s]\n"
        + body("{x};{y};{u};{v};1", "{x};{y};0;0;0"),
        "mm m/s",
    ),
    "tsi": (
        'TITLE="C:\\a.vec" VARIABLES="X mm", "Y mm", "U m/s", "V m/s", "CHC", DATASETAUXDATA A="b" '
        "ZONE I=3, J=2, F=POINT\n" + body("{x}, {y}, {u}, {v}, 1", "{x}, {y}, 9, 9, -1"),
        "mm m/s",
    ),
    "tecplot": (
        'VARIABLES = "X"\n"Y"\n"Z"\n"Vx"\n"Vy"\n"isValid"\nZONE T="I=9"\n I=3, J=2\n'
        + body("{x} {y} 3 {u} {v} 1", "{x} {y} 3 9 9 0"),
        "",
    ),
    "tecplot block": (
        "VARIABLES = X, Y, U, V\nZONE I=3 J=2 DATAPACKING=BLOCK\n0.5 1.5 2.5 0.5 1.5\n2.5\n"
        "2 2 2 4 4 4\n1.5 2.5 0 4.5 5.5 6.5\n-1 -2 0\n-4 -5 -6\n",
        "",
    ),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_every_format_gives_the_same_field(tmp_path, name, saved):
    text, units = FILES[name]
    (tmp_path / "a").write_text(text, **saved)
    (field,) = read_frames(tmp_path / "a")
    assert (field.x, field.y) == (pytest.approx(X), pytest.approx(Y))
    np.testing.assert_array_equal(field.velocity, EXPECTED)
    assert f"{field.length_unit} {field.velocity_unit}".strip() == units


@given(st.permutations(SPACED.splitlines()))
def test_rows_come_in_any_order(lines):
    np.testing.assert_array_equal(parse("\n".join(lines))[0].velocity, EXPECTED)


def test_zones_and_a_frame_column_give_frames():
    zones = "VARIABLES=x y u v\nZONE I=3, J=2\n{}ZONE I=3, J=2\n{}"
    numbered = [body(f"{n} {{x}} {{y}} {n} {{v}}", "") for n in (1, 2)]
    assert len(parse(zones.format(SPACED, SPACED))) == 2
    frames = parse("frame x y u v\n" + "".join(numbered))
    assert [frame.velocity[0, 0] for frame in frames] == [1 - 1j, 2 - 1j]


def test_rounded_positions_find_their_nodes():
    rows = (f"{x / 3:.2f} {y / 7:.3f} {x} {y}" for x in range(1, 31) for y in range(1, 5) if x != 9)
    (field,) = parse("\n".join(rows))
    assert field.steps == pytest.approx([1 / 7, 1 / 3], rel=2e-3)
    assert field.velocity[2, 19] == 20 + 3j


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no table"),
        ("x,y,u,v\n", "no vectors"),
        (PLAIN.replace("x,y,u,v", "row,col,a,b"), "not all among row, col"),
        (PLAIN.replace("5.5", "5.5o"), "line 3, column u: '5.5o' is not a number"),
        (PLAIN.replace("-5.0", "-5,0"), "line 3 has more cells"),
        (PLAIN.replace(",", ";").replace("5.5", "5,500"), "line 3, column u: '5,500' has a comma"),
        (PLAIN + PLAIN[8:], "share a position"),
        (PLAIN.replace("\n2.5,", "\n2.9,"), "uneven"),
        (PLAIN.replace("x,y", "x [mm],y [m]"), "share one unit"),
        (FILES["tsi"][0].rsplit("\n", 2)[0], "cut short"),
        ("0 0 1 1\n1 1 1 1\n" + "".join(f"{n} {n} 1 1\n" for n in range(2, 3000)), "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse(text)


def test_large_binary_and_foreign_files_are_refused(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.write(PLAIN.encode() * 100)
        file.truncate(200_000_000)
    (tmp_path / "utf16").write_text(PLAIN, encoding="utf-16")
    h5py.File(tmp_path / "foreign", "w").close()
    (tmp_path / "cut").write_bytes((tmp_path / "foreign").read_bytes()[:100])
    causes = {"large": "limit", "utf16": "UTF-8", "foreign": "not of format", "cut": "damaged"}
    for name, words in causes.items():
        with pytest.raises(InputError, match=words):
            list(read_frames(tmp_path / name))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (("mm", "m/s", None, None), (1e-3, 1, "SI")),
        (("um", "um/ms", None, None), (1e-6, 1e-3, "SI")),
        (("pixel", "pixel", 2e-6, 0.5), (2e-6, 4e-6, "SI")),
        (("pixel", "m/s", 2e-6, None), (2e-6, 1, "SI")),
        (("mm", "mm", None, 0.5), (1e-3, 2e-3, "SI")),
        (("pixel", "pixel/frame", None, None), (1, 1, "pixel and frame")),
        (("", "", 2e-6, None), "need --dt"),
        (("mm", "m/s", 2e-6, 1), "--scale does not apply"),
        (("mm", "", None, None), "both"),
        (("in", "ft/s", None, None), "not understood"),
    ],
)
def test_units_lead_to_si_or_to_a_message(given, expected):
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            conversion(*given)
    else:
        assert tuple(vars(conversion(*given)).values()) == pytest.approx(expected)


# The valid vectors were counted with awk.
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="PARTIFORCE_PIV_SAMPLES names no directory")
@pytest.mark.parametrize(
    ("name", "shape", "valid", "unit"),
    [
        ("davis8_decimal_comma.txt", (64, 64), 1566, "mm"),
        ("openpiv_5col_karman.txt", (15, 42), 614, ""),
        ("openpiv_5col_small.txt", (8, 10), 78, ""),
        ("openpiv_6col_nan.txt", (32, 40), 565, ""),
        ("openpiv_6col_tip_vortex.txt", (63, 79), 4977, ""),
        ("openpiv_old_noheader.txt", (22, 30), 660, ""),
        ("tecplot_cropped.dat", (20, 289), 5780, ""),
        ("tsi_cavity_pixel.vec", (43, 41), 1500, "pixel"),
        ("tsi_soapfilm_mm.vec", (63, 63), 3616, "mm"),
    ],
)
def test_real_exports_are_read_and_show_no_swimmer(tmp_path, capsys, name, shape, valid, unit):
    (field,) = read_frames(SAMPLES / name)
    assert (field.velocity.shape, np.isfinite(field.velocity).sum()) == (shape, valid)
    assert field.length_unit == unit
    assert infer_files([SAMPLES / name], tmp_path / "o.csv", InferOptions(4 * field.steps[1])).empty
    assert "the model does not explain this field" in capsys.readouterr().out

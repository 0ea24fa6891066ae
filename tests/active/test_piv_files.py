import h5py
import numpy as np
import pytest
from active.flows import SAMPLES
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from partiforce.active.frames import infer_files
from partiforce.active.inference import InferOptions
from partiforce.active.piv import text as piv_text
from partiforce.active.piv.files import read_frames
from partiforce.active.piv.table import Choices
from partiforce.active.piv.units import conversion, named_units
from partiforce.errors import InputError

X, Y = [0.5, 1.5, 2.5], [2.0, 4.0]
EXPECTED = np.array([[1.5 - 1j, 2.5 - 2j, np.nan], [4.5 - 4j, 5.5 - 5j, 6.5 - 6j]])


def parse(text, *vectors, **valid):
    return list(piv_text.read_frames(text.splitlines(keepends=True), Choices(vectors, valid)))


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
    "davis 10 title": (
        '#DaVis 10.x 2C vector field 4 3 2 "x [mm]";"y [mm]";"Vx [m/s]";"Vy [m/s]"\n'
        + body("{x};{y};{u};{v}", "{x};{y};0;0"),
        "mm m/s",
    ),
    "davis 10 through a spreadsheet": (
        '"#DaVis 10.x 2C vector field 4 3 2 ""x [mm]""",y [mm],Vx [m/s],Vy [m/s]\n' + PLAIN[8:],
        "mm m/s",
    ),
    "bare under a date": ("Taken on 5 3 2024\n" + SPACED, ""),
    "davis stereo": (
        '#DaVis 8.1 3D-vector 32 3 2 "position" "mm" "position" "mm" "velocity" "m/s"\n'
        + body("{x}\t{y}\t0\t{u}\t{v}\t0.2", "{x}\t{y}\t0\t0\t0\t0"),
        "mm m/s",
    ),
    "davis tecplot": (
        'TITLE = "B1"\nVARIABLES = "x [mm]", "y [mm]", "Velocity u [m/s]", "Velocity v [m/s]", '
        '"Vorticity w_z (dv/dx - du/dy) [1/s]", "zone, near", "isValid"\nZONE I=3, J=2, F=POINT\n'
        + body("{x} {y} {u} {v} 7 7 1", "{x} {y} 9 9 7 7 0"),
        "mm m/s",
    ),
    "interpolated": ("x,y,u,v,chc\n" + body("{x},{y},{u},{v},2", "{x},{y},9,9,5"), ""),
    "pivlab tecplot": (
        "# PIVlab\n# x [m] y [m] u [m/s] v [m/s] isNaN? vorticity [1/s]\n"
        'TITLE = "frame: 1"\nVARIABLES = "x", "y", "u", "v", "isNaN", "vorticity"\n'
        'ZONE I=3, J=2, K=1, F=POINT, T="1"\n' + body("{x} {y} {u} {v} 0 7", "{x} {y} 9 9 1 0"),
        "m m/s",
    ),
    "dantec tecplot": (
        'TITLE="a"\nVARIABLES= "x" "y" "x (pix)[pix]" "y (pix)[pix]" "x (mm)[mm]" "y (mm)[mm]" '
        '"U pix[pix]" "V pix[pix]" "U[m/s]" "V[m/s]" "Std dev (U)[m/s]" "Status"\n'
        'ZONE T="Data" I=3 J=2 F=POINT\n'
        + body("1 1 8 8 {x} {y} 7 7 {u} {v} 7 0", "1 1 8 8 {x} {y} 7 7 9 9 7 16")
        + 'DATASETAUXDATA A="1"\nDATASETAUXDATA B="2"\n',
        "mm m/s",
    ),
    "status in words": (
        '>>*DATA*<<\n"X (m)[m]","Y (m)[m]","Status[-]","U[m/s]","V[m/s]"\n'
        + body('{x},{y},"Valid",{u},{v}', '{x},{y},"Rejected",9,9'),
        "m m/s",
    ),
    "speed": ("x,y,V,u,v\n" + body("{x},{y},7,{u},{v}", "{x},{y},,,"), ""),
    "speed beside Vx": ("x,y,V,Vx,Vy\n" + body("{x},{y},7,{u},{v}", "{x},{y},,,"), ""),
    "bare with z": (body("{x} {y} 2 {u} {v} 1", "{x} {y} 2 nan nan 1"), ""),
    "index": (",x,y,u,v\n" + body("1,{x},{y},{u},{v}", "0,{x},{y},,"), ""),
    "only the bad marked": ("x,y,u,v,mask\n" + body("{x},{y},{u},{v},", "{x},{y},9,9,1"), ""),
    "row of units": (PLAIN[:8] + "[um],[um],[um/s],[um/s]\n" + PLAIN[8:], "um um/s"),
    "savetxt": ("# x y u v\n" + body("{x},{y},{u},{v}", "{x},{y},nan,nan"), ""),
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
    assert [frame.number for frame in frames] == [1, 2]


def test_columns_in_doubt_are_asked_for_and_can_be_named():
    both = "x,y,u,v,Ux,Uy\n" + body("{x},{y},{u},{v},0.1,0.2", "{x},{y},,,,")
    with pytest.raises(InputError, match=r"'u' and 'v', or 'Ux' and 'Uy'.*--columns"):
        parse(both)
    indexed = "".join(f"{i} {j} {2 * i} {2 * j} {i * j} 5.5\n" for i in range(3) for j in range(3))
    with pytest.raises(InputError, match=r"column 3 looks more like a position"):
        parse(indexed)
    assert parse(indexed, *"3456")[0].velocity[2, 1] == 2 + 5.5j
    other = "note,px,py,dx,dy\n" + body("a,{x},{y},{u},{v}", "b,{x},{y},,")
    for frames in (
        parse(both, *"xyuv"),
        parse(both, *"1234"),
        parse(other, "px", "py", "dx", "dy"),
    ):
        np.testing.assert_array_equal(frames[0].velocity, EXPECTED)
    assert parse(both, *"xyuv")[0].notes == ("read: x, y, u, v", "not used: Ux, Uy")
    for names, words in (("xyuw", "'w' is not exactly one of"), ("xyuu", "four different")):
        with pytest.raises(InputError, match=words):
            parse(both, *names)


GRID = np.arange(24.0) + 1j * np.arange(24.0)[:, None]
FLOW = 3 + np.sin(GRID.real / 5) + 1j * np.cos(GRID.imag / 5)


def saved(flow, *flags, header="x y u v mask", digits="%.7g"):
    columns = (GRID.real, GRID.imag, flow.real, flow.imag, *flags)
    rows = np.transpose([np.ravel(column) for column in columns])
    return f"{header}\n" + "".join(" ".join(digits % n for n in row) + "\n" for row in rows)


@pytest.mark.parametrize("name", ["mask", "flag", "status", ""])
@pytest.mark.parametrize("good", [0, 1])
@pytest.mark.parametrize("bad", ["strewn", "a body", "zeros"])
def test_a_mask_is_settled_from_the_data_whichever_way_it_goes(name, good, bad):
    is_bad = {
        "strewn": np.random.default_rng(0).random(GRID.shape) < 0.25,
        "a body": np.abs(GRID - 12 - 12j) < 3,
        "zeros": GRID.real > 5,
    }[bad]
    flow = np.where(is_bad, (bad != "zeros") * 0.3 * FLOW, FLOW)
    (field,) = parse(saved(flow, is_bad != good, header=name and f"x y u v {name}"))
    np.testing.assert_array_equal(np.isnan(field.velocity), is_bad)
    assert field.notes[1].startswith(f"valid where {name or 'column 5'} is {good}")


def test_a_mask_that_the_data_cannot_settle_is_asked_about():
    text = saved(FLOW, right := GRID.real > 8)
    with pytest.raises(InputError, match=r"62% .* --valid mask=1 .* --valid mask=0"):
        parse(text)
    for code in (0, 1):
        (field,) = parse(text, mask=[code])
        np.testing.assert_array_equal(np.isfinite(field.velocity), right == code)
    (field,) = parse(saved(FLOW, 0 * right, right, header="# x y u v flags mask"))
    np.testing.assert_array_equal(np.isnan(field.velocity), right)


def test_a_rounded_zero_is_data_and_one_in_a_quick_flow_is_not():
    distance = np.abs(GRID - 12 - 12j)
    flow = np.where(distance < 2, 0, 0.01 * np.exp(-distance / 1.5))
    (field,) = parse(saved(flow + 0j, header="x y u v", digits="%.4f"))
    assert np.mean(field.velocity == 0) > 0.5
    np.testing.assert_array_equal(np.isnan(field.velocity), distance < 2)


def test_pivlabs_mat_files_hold_one_frame_or_a_series(tmp_path):
    x, y = np.meshgrid(X, Y)
    raw, kinds = np.nan_to_num(EXPECTED, nan=9), np.where(np.isnan(EXPECTED), 2, 1)
    original = {"x": x, "y": y, "u_original": raw.real, "v_original": raw.imag}
    one = {**original, "typevector_original": 2 - kinds, "u_filtered": [], "v_filtered": []}
    checked = {"u_filtered": raw.real, "v_filtered": raw.imag, "typevector_filtered": kinds}
    series = {name: np.empty((3, 1), dtype=object) for name in (*one, *checked)}
    for row, frame in enumerate((one, {}, {**original, "typevector_original": x**0, **checked})):
        for name, cells in series.items():
            cells[row, 0] = np.asarray(frame.get(name, []))
    own = {"x": X, "y": Y, "u": EXPECTED.real, "v": EXPECTED.imag}
    for variables, numbers in ((one, [None]), (series, [1, 3]), (own, [None])):
        savemat(tmp_path / "a.mat", {**variables, "units": "[px] respectively [px/frame]"})
        frames = list(read_frames(tmp_path / "a.mat"))
        assert [frame.number for frame in frames] == numbers
        for frame in frames:
            np.testing.assert_array_equal(frame.velocity, EXPECTED)
            assert (frame.length_unit, frame.velocity_unit) == ("pixel", "pixel/frame")


@pytest.mark.parametrize("digits", ["%.7g", "%.0f"])
def test_scattered_vectors_are_all_kept_where_they_are(digits):
    x, y = np.random.default_rng(0).uniform(1, 900, (2, 200))
    rows = (
        f"{digits % a} {digits % b} {digits % b} {digits % a} {n % 10 > 0:d}"
        for n, (a, b) in enumerate(zip(x, y, strict=True))
    )
    (field,) = parse("x y u v valid\n" + "\n".join(rows))
    known = np.isfinite(field.velocity)
    points = np.append(field.points[known], field.scatter.other_points)
    velocity = np.append(field.velocity[known], field.scatter.other_velocity)
    assert field.valid == len(points) == 180
    np.testing.assert_array_equal(velocity, 1j * points.conj())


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
        (PLAIN.replace("5.5", "5.5o"), "row 3, column u: '5.5o' is not a number"),
        (PLAIN.replace("-5.0", "-5,0"), "row 3 has more cells"),
        (PLAIN.replace(",", ";").replace("5.5", "5,500"), "row 3, column u: .* may mark thousands"),
        (PLAIN.replace(",-5.0", ""), "row 3 has only 3 cells"),
        (PLAIN.replace("\n1.5,4.0", "\n,4.0"), "row 3: x has no value"),
        ("#N/" + SPACED.replace("0.5", "A", 1), "row 1: column 1 has no value"),
        (SPACED.replace("4.5", "4.5o"), "row 1, column 3: '4.5o' is not a number"),
        ('"1,000.5",1,"1,200.5",1\n', "row 1, column 1: '1,000.5' is not a number"),
        (PLAIN + PLAIN[8:], "share a position"),
        (PLAIN.replace("\n2.5,", "\n2.9,"), "uneven"),
        (PLAIN.replace("x,y", "x [mm],y [m]"), "share one unit"),
        (FILES["tsi"][0].rsplit("\n", 2)[0], "cut short"),
        ("0 0 1 1\n1 1 1 1\n" + "".join(f"{n} {n} 1 1\n" for n in range(2, 3000)), "a line"),
        ("".join(f"{n**0.5} {n % 7.3} 1 1\n" for n in range(200)) + "1e7 0 1 1", "limit"),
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
    savemat(tmp_path / "session", {"resultslist": np.ones((30, 30))}, appendmat=False)
    savemat(tmp_path / "ragged", dict.fromkeys("xyu", FLOW.real) | {"v": X}, appendmat=False)
    (tmp_path / "half").write_bytes((tmp_path / "ragged").read_bytes()[:400])
    causes = {"large": "limit", "utf16": "UTF-8", "foreign": "not of format", "cut": "damaged"}
    causes |= {"session": "no variable x", "ragged": "of one shape", "half": "damaged"}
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
        (("pixel", "pixel/s", 2e-6, None), (2e-6, 2e-6, "SI")),
        (("pixel", "pixel/s", 2e-6, 0.5), "by the time twice"),
        (("pixel", "pixel", 2e-6, None), "need --dt"),
        (("", "", 2e-6, 0.5), "names no units.*--units"),
        (("mm", "m/s", 2e-6, 1), "--scale does not apply"),
        (("mm", "", None, None), "only position or velocity"),
        (("in", "ft/s", None, None), "not understood"),
    ],
)
def test_units_lead_to_si_or_to_a_message(given, expected):
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            conversion(*given)
    else:
        assert tuple(vars(conversion(*given)).values()) == pytest.approx(expected)


def test_given_units_fill_in_and_never_overrule():
    for own in (("", ""), ("pixel", ""), ("pixel", "pixel"), ("a.u.", "a.u.")):
        assert named_units(own, ["px", "px/frame"]) == ("pixel", "pixel/frame")
    with pytest.raises(InputError, match="contradicts"):
        named_units(("mm", "m/s"), ["mm", "mm/s"])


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

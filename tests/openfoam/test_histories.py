import numpy as np
import pytest

from partiforce.openfoam import histories

COM_HEADER = "# CofR : (0 0 0)\n# Time\ttotal_x total_y total_z\tpressure_x pressure_y pressure_z\n"
OLD_COM_HEADER = "# Time\t(total_x total_y total_z)\t(pressure_x pressure_y pressure_z)\n"


def write(case, name, text):
    path = case / "postProcessing" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize(
    "files",
    [
        {"force": f"{COM_HEADER}1 1 2 3 9 9 9\n", "moment": f"{COM_HEADER}1 4 5 6 9 9 9\n"},
        {
            "force": f"{OLD_COM_HEADER}1 (1 2 3) (9 9 9)\n",
            "moment": f"{OLD_COM_HEADER}1 (4 5 6) (9 9 9)\n",
        },
        {
            "forces": "# Time forces(pressure viscous) moments(pressure viscous)\n"
            "1 ((0.5 1 1) (0.5 1 2)) ((3 3 3) (1 2 3))\n"
        },
        {
            "forces": "# Time forces(pressure viscous porous) moments(pressure viscous porous) "
            "localForces(pressure,viscous,porous) localMoments(pressure,viscous,porous)\n"
            f"1 ((0.5 1 1) (0.5 1 1) (0 0 1)) ((3 3 3) (1 2 3) (0 0 0)) {'(9 9 9) ' * 6}\n"
        },
    ],
)
def test_each_layout_gives_the_totals(tmp_path, files):
    for name, text in files.items():
        write(tmp_path, f"forces/0/{name}.dat", text)
    assert histories.read_loads(tmp_path).tolist() == [[1, 1, 2, 3, 4, 5, 6]]


def test_restarts_merge_in_numeric_order_and_the_later_run_wins(tmp_path):
    for name, rows in {
        "0/surfaceFieldValue.dat": "1 1\n20 1\n21 1\n22 1\n",
        "20/surfaceFieldValue.dat": "21 2\n22 2\n100 2\n101 2\n102 2\n103 2\n",
        "20/surfaceFieldValue_20.dat": "21 3\n100 3\n101 3\n",
        "100/surfaceFieldValue.dat": "101 4\n102 4e",
        "101/surfaceFieldValue.dat": "",
    }.items():
        write(tmp_path, f"polymer/{name}", f"# Time value\n{rows}")
    merged = histories.read_integral(tmp_path, "polymer")
    assert merged.tolist() == [[1, 1], [20, 1], [21, 3], [100, 3], [101, 4]]


def test_no_history_and_a_diverged_one_are_errors(tmp_path):
    with pytest.raises(histories.HistoryError, match="no history"):
        histories.read_loads(tmp_path)
    with pytest.raises(histories.HistoryError, match="not finite"):
        histories.settled(np.array([[1, 1], [2, np.nan]]), window=5)

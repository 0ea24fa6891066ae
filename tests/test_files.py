import pytest

from partiforce.io.files import atomic, write_text


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "table.csv"
    write_text(path, "old")

    def write_half():
        with atomic(path) as draft:
            draft.write_text("ne")
            raise OSError("no space left")

    with pytest.raises(OSError, match="no space"):
        write_half()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]

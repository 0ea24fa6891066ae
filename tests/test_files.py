import os
import stat

import pytest

from partiforce.errors import InputError
from partiforce.io.files import atomic, check_writable, write_text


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


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_link_is_followed_and_its_files_mode_kept(tmp_path, mode):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    link.symlink_to(real.name)
    write_text(link, "old")
    real.chmod(mode)
    write_text(link, "new")
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("new", mode)


def test_a_read_only_file_is_refused(tmp_path):
    write_text(path := tmp_path / "table.csv", "old")
    path.chmod(0o444)
    for attempt in (check_writable, lambda path: write_text(path, "new")):
        with pytest.raises(InputError, match="read-only"):
            attempt(path)
    assert path.read_text() == "old"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text(pipe, "rows")
        assert reader.read() == "rows"
    assert pipe.is_fifo()

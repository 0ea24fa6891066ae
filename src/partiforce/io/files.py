"""Writing files so that no reader meets half of one."""

import os
import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from partiforce.errors import InputError

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yields a temporary path, which replaces `path` if the block ends well.

    It needs no locks, only a rename within one directory, which shared file systems keep atomic.
    As a plain write would, it follows a link, keeps a file's mode, and refuses a read-only file.
    """
    old = _replaceable(path)
    if old and not stat.S_ISREG(old.st_mode):
        yield from _into_stream(path)
        return
    real = _followed(path)
    real.parent.mkdir(parents=True, exist_ok=True)
    draft = real.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        if old:
            draft.touch(0o600)  # the old file may be private
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if old:
            _inherit(draft, old)
        draft.replace(real)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):  # such as a full disk
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def check_writable(target: Path) -> None:
    """Fails before the work rather than after it."""
    old = _replaceable(target)
    if old and not os.access(target, os.W_OK):
        raise InputError(f"{target} is read-only; name another file to write")
    if not old or stat.S_ISREG(old.st_mode):
        check_directory(_followed(target).parent)


def check_directory(directory: Path) -> None:
    """Makes it if need be, and fails unless files can be made in it."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=directory).close()
    except OSError as error:
        reason = "it is a file" if directory.is_file() else error.strerror
        raise InputError(f"cannot write in the directory {directory}: {reason}") from error


def write_text(path: Path, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def _replaceable(path: Path) -> os.stat_result | None:
    """The status of the file that is there, if any."""
    try:
        old = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(old.st_mode):
        raise InputError(f"{path} is a directory; give the name of a file to write")
    if not old.st_mode & _WRITABLE:
        raise InputError(f"{path} is read-only; name another file to write")
    return old


def _followed(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path


def _inherit(draft: Path, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # the group must be one of ours, and only root can give a file away
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(PermissionError):  # some file systems have no modes
        draft.chmod(stat.S_IMODE(old.st_mode))


def _into_stream(path: Path) -> Iterator[Path]:
    """A pipe or a device, such as /dev/null, is written to and never replaced."""
    with TemporaryDirectory() as directory:
        yield (draft := Path(directory, path.name))
        with draft.open("rb") as written, path.open("wb") as stream:
            shutil.copyfileobj(written, stream)

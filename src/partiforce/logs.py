"""A job's messages, kept in its log."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from partiforce.errors import InputError


@contextmanager
def logged(path: str) -> Iterator[None]:
    """Sends what the block prints to the log. An error also shows on the terminal."""
    with Path(path).open("w", encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
        try:
            yield
        except InputError as error:
            print(error)
            sys.exit(f"partiforce: {error}")
        except Exception:
            traceback.print_exc()
            raise

"""A job's messages, kept in its log."""

import gc
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from partiforce.errors import InputError


@contextmanager
def logged(path: str, *, echo: bool = False) -> Iterator[None]:
    """Sends what the block prints to the log; with `echo`, or on an error, to the terminal too."""
    with Path(path).open("w", encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
        try:
            yield
        except (InputError, OSError) as error:
            print(error)
            sys.exit(f"partiforce: {error}")
        except Exception:
            traceback.print_exc()
            raise
    gc.freeze()  # the job is over, and collecting PyTorch's objects would take half a second
    if echo:
        print(Path(path).read_text(encoding="utf-8"), end="")

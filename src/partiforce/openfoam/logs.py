"""Why a run ended early, in OpenFOAM's own words."""

import re
import textwrap
from pathlib import Path

_TAIL_BYTES = 20_000
_MAX_QUOTE = 400
_RANK = re.compile(r"^(?:\[\d+\] ?)+", re.M)  # begins each line of an error in a parallel run
_FATAL = re.compile(r"FOAM FATAL (?:IO )?ERROR.*\n((?s:.*?))(?:^\s*From |FOAM exiting|\Z)", re.M)
# Ranks that fail together write their banners into one another's errors.
_RULE_OR_BANNER = re.compile(r"^[-=\s]*$|^.*FOAM FATAL.*$", re.M)


def last_log(directory: Path) -> Path:
    """The log of the step that ran last."""
    steps = [path for path in directory.rglob("log.*") if path.name != "log.Allrun"]
    return max(steps, key=lambda path: path.stat().st_mtime_ns, default=directory / "log.Allrun")


def has_diverged(directory: Path) -> bool:
    """Whether the floating-point trap, rather than a kill, ended the last run."""
    return "sigFpe::sigHandler" in _last_output(directory)


def why_unfinished(directory: Path) -> str:
    if has_diverged(directory):
        return "the run diverged"
    output = _last_output(directory)
    # A program that was killed at its work leaves only its progress.
    was_working = "\nTime = " in output or "\nCreate time" in output
    if output.strip() and (_FATAL.search(output) or not was_working):
        return f'the run stopped with "{complaint(output)}"'
    return "the run is unfinished"


def complaint(output: str) -> str:
    """OpenFOAM's fatal error if there is one, else how the output begins; on one line."""
    output = _RANK.sub("", output)
    fatal = _FATAL.search(output)
    return textwrap.shorten(_RULE_OR_BANNER.sub("", fatal[1] if fatal else output), _MAX_QUOTE)


def _last_output(directory: Path) -> str:
    """Logs are added to at each restart, under a line that Allrun writes."""
    log = last_log(directory)
    tail = log.read_bytes()[-_TAIL_BYTES:] if log.exists() else b""
    return tail.decode(errors="replace").rpartition("Allrun starts:\n")[2]

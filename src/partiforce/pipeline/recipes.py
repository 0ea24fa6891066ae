"""Whether shipped weights were made as the config now says."""

from collections.abc import Iterator, Mapping
from typing import Any


def changed_keys(was: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    """Those that either lacks, or that differ. A key within a section follows that one's name."""
    for key in {**was, **now}:
        old, new = was.get(key), now.get(key)
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            yield from (f"{key} {inner}" for inner in changed_keys(old, new))
        elif old != new:
            yield key

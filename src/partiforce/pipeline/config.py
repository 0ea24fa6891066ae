"""The workflow's config: checking it, and what its jobs need to know before they run."""

import ast
import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any


def overlaid(config: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The config with the changes merged in. A changed list of tables replaces the old whole."""
    merged = dict(config)
    for key, value in changes.items():
        merges = isinstance(value, Mapping) and key not in ("datasets", "use", "compare")
        merged[key] = overlaid(config.get(key, {}), value) if merges else value
    return merged


def code_digest(*modules: str) -> str:
    """A checksum that makes a rule follow modules of the package, such as "spheroid/models".

    A study's module brings in those of the same study that it imports at its top.
    """
    sources: dict[str, bytes] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        path = files("partiforce").joinpath(f"{module}.py")
        if module not in sources and path.is_file():
            sources[module] = path.read_bytes()
            study = module.partition("/")[0]
            pending += [name for name in _imports(sources[module]) if name.startswith(f"{study}/")]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:16]


@cache
def _imports(source: bytes) -> list[str]:
    """What may be modules of the package: `from partiforce.a import b` gives a and a/b."""
    names = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            parent = node.module.removeprefix("partiforce.").replace(".", "/")
            names += [parent, *(f"{parent}/{alias.name}" for alias in node.names)]
    return names

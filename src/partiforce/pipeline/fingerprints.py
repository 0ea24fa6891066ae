"""Checksums that make a result follow the contents of its code and of its source files.

Snakemake alone sees neither an edit to an imported module, nor an input replaced by an older file.
"""

import ast
import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import partiforce
from partiforce.errors import InputError
from partiforce.io import weights

_PACKAGE = Path(partiforce.__file__).parent
_NAMED_OBJECT = re.compile(r"(partiforce(?:\.\w+)+):\w+")  # as the registry names them


def follow_contents(rules: Iterable[Any], but_not_the_code_of: Sequence[str]) -> None:
    """Gives each rule that makes a file a param, `contents`, which changes when it is stale."""
    rules = list(rules)

    @cache
    def is_made(path: str) -> bool:
        return any(rule.is_producer(path) for rule in rules)

    def contents(rule: Any) -> Callable[[Any], str]:
        follows_code = rule.script and rule.name not in but_not_the_code_of
        scripts = [Path(str(rule.basedir), rule.script).resolve()] if follows_code else []

        def of_job(wildcards: Any) -> str:
            inputs = map(str, rule.expand_input(dict(wildcards.items()))[0])
            sources = [Path(path) for path in inputs if not is_made(path)]
            return code_digest(*scripts) + _digest(path for path in sources if path.is_file())

        return of_job

    for rule in rules:
        if rule.output:
            rule.set_params(contents=contents(rule))


@cache
def code_digest(*files: Path) -> str:
    """Of these files, all in the package that they can reach, and the weights which that serves."""
    reached: set[Path] = set()
    pending = list(files)
    while pending:
        if (path := pending.pop()) not in reached:
            reached.add(path)
            pending += _imported(path)
    if Path(weights.__file__) in reached:
        folders = {folder / "weights" for path in reached for folder in path.parents[:2]}
        shipped = (folder for folder in folders if folder.is_relative_to(_PACKAGE))
        reached.update(path for folder in shipped for path in folder.glob("[!.]*"))
    return _digest(sorted(reached, key=lambda path: (path not in files, path.parts)))


def module_file(name: str) -> Path:
    if not (path := _find(name)):
        raise InputError(f"there is no module {name}")
    return path


def _find(name: str) -> Path | None:
    stem = _PACKAGE.parent.joinpath(*name.split("."))
    return next(filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py")), None)


@cache
def _imported(path: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (module := node.module):
            inner = (f"{module}.{alias.name}" for alias in node.names)
            names += [name if _find(name) else module for name in inner]
        elif isinstance(node, ast.Constant) and (named := _NAMED_OBJECT.fullmatch(str(node.value))):
            names.append(named[1])
    return [module_file(name) for name in names if name.partition(".")[0] == "partiforce"]


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(_file_digest, paths))).hexdigest()[:16]


@cache
def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()

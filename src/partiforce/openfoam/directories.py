"""Case directories: written from templates, started from a neighbour, and trimmed."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from partiforce.errors import InputError
from partiforce.io.template import workflow_root
from partiforce.openfoam.recipe import Parameter, Setup

_WORD = re.compile(r"[A-Za-z][\w-]*")
_TIME = re.compile(r"\d[\d.e+-]*")


def template_layers(templates: str | None, names: Sequence[str]) -> list[Path]:
    root = workflow_root() / "openfoam_cases" if templates is None else Path(templates).absolute()
    for layer in (layers := [root / name for name in ("common", *names)]):
        if not layer.is_dir():
            raise InputError(f"the case template {layer} is missing")
    return layers


def template_digest(layers: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for layer in layers:
        for path in sorted(filter(Path.is_file, layer.rglob("*"))):
            digest.update(path.relative_to(layer).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def write_case(directory: Path, layers: Sequence[Path], setup: Setup) -> None:
    """Writes a case that stands alone. One that is there already is left as it is."""
    if directory.exists():
        return
    draft = directory.with_name(f".{directory.name}")
    shutil.rmtree(draft, ignore_errors=True)
    for layer in layers:
        shutil.copytree(layer, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for script in draft.glob("All*"):
        script.chmod(0o755)
    entries = "".join(f"{name} {_entry(value)};\n" for name, value in setup.parameters.items())
    for name, text in {**setup.files, "parameters": entries}.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_text(text, encoding="utf-8")
    if setup.start:
        write_case(draft / "start", layers, setup.start)
    draft.rename(directory)


def _entry(value: Parameter) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"({' '.join(map(_entry, value))})"
    if not isinstance(value, str):
        return f"{value:.12g}"
    if not _WORD.fullmatch(value):
        raise ValueError(f"{value!r} is not a plain word")
    return value


def is_finished(directory: Path) -> bool:
    return (directory / "finished").exists()


def latest_time(directory: Path) -> Path | None:
    """The last fields written; None if the case is trimmed or has not started."""
    return max(_times(directory), key=lambda path: float(path.name), default=None)


def _times(directory: Path) -> list[Path]:
    return [path for path in directory.iterdir() if _TIME.fullmatch(path.name)]


def warm_start(directory: Path, neighbour: Path) -> None:
    """Gives a case that has not started the mesh and the flow of a finished one."""
    fields = latest_time(neighbour)
    if (directory / "prepared").exists() or is_finished(directory) or fields is None:
        return
    if (start := directory / "start").exists():
        # Its forces are wanted, so it is skipped only if the neighbour's is the same flow.
        twins = [case for case in (neighbour / "start", neighbour) if _is_twin(case, start)]
        if not twins:
            warm_start(start, neighbour)
            return
        shutil.copytree(twins[0] / "postProcessing", start / "postProcessing", dirs_exist_ok=True)
    shutil.copytree(directory / "0.orig", directory / "0", dirs_exist_ok=True)
    for field in filter(Path.is_file, fields.iterdir()):
        shutil.copyfile(field, directory / "0" / field.name)
    mesh = "constant/polyMesh"
    shutil.copytree(neighbour / mesh, directory / mesh, dirs_exist_ok=True)
    (directory / "prepared").touch()


def _is_twin(one: Path, other: Path) -> bool:
    return one.exists() and (one / "parameters").read_bytes() == (other / "parameters").read_bytes()


def trim(directory: Path) -> None:
    """Leaves a finished case its dictionaries, logs and force histories."""
    for case in filter(Path.exists, (directory, directory / "start")):
        for bulky in (*_times(case), case / "constant/polyMesh", case / "constant/triSurface"):
            shutil.rmtree(bulky, ignore_errors=True)

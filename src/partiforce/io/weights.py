"""The weights that ship inside the package, and their manifest."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from partiforce.io.files import atomic, write_text

FORMAT_VERSION = 1


def shipped_directory(study: str) -> Path:
    return Path(__file__).parents[1] / study / "weights"


def promote(paths: Iterable[Path], directory: Path) -> None:
    """Copies the files there, and lists the checksum of each file that the directory then holds."""
    for path in paths:
        with atomic(directory / path.name) as draft:
            shutil.copyfile(path, draft)
    held = sorted(path for path in directory.glob("[!.]*") if path.name != "manifest.json")
    checksums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in held}
    manifest = {"format_version": FORMAT_VERSION, "sha256": checksums}
    write_text(directory / "manifest.json", json.dumps(manifest, indent=2) + "\n")

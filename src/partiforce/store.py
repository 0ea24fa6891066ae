"""Solved rows, one small file each, so that any number of machines can share them."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from partiforce.files import write_text
from partiforce.study import Case, Settings, Solution, Study

DEFAULT_STORE = Path("partiforce-store")
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Store:
    """The rows of one study under one set of settings."""

    root: Path
    study: Study
    settings: Settings

    @property
    def tag(self) -> str:
        """Tells the files made under these settings from those made under others."""
        return _digest(self.study.how(self.settings))[:8]

    def get(self, case: Case) -> Solution | None:
        """The stored row; None if there is none, or if its file is damaged."""
        try:
            record = json.loads(self._path(self._key(case)).read_bytes())
            row = record["row"]
            return Solution(**row) if record["sha256"] == _digest(row) else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def is_solved(self, case: Case) -> bool:
        solution = self.get(case)
        return solution is not None and solution.status != "failed"

    def put(self, case: Case, solution: Solution) -> None:
        key = self._key(case)
        row = {
            "values": {name: float(value) for name, value in solution.values.items()},
            "error": float(solution.error),
            "status": solution.status,
            "message": solution.message,
        }
        record = {"format_version": FORMAT_VERSION, "key": key, "row": row, "sha256": _digest(row)}
        write_text(self._path(key), json.dumps(record))

    def _key(self, case: Case) -> dict[str, Any]:
        inputs = dict(zip(self.study.inputs, (float(value) + 0.0 for value in case), strict=True))
        return {**inputs, **self.study.how(self.settings)}

    def _path(self, key: dict[str, Any]) -> Path:
        name = _digest(key)
        return self.root / self.study.name / name[:2] / f"{name[2:32]}.json"


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

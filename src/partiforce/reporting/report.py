"""One self-contained HTML page of claims, datasets, figures and tables."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

import jinja2
import pandas as pd

from partiforce.datasets.rows import read_dataset
from partiforce.io.files import write_text
from partiforce.study import Status


def write_report(
    target: Path,
    template: Path,
    title: str,
    studies: Mapping[str, Mapping[str, Any]],
) -> None:
    """Each study names its `datasets`, and its `exhibits` with their captions.

    Those are PNG figures and CSV tables. The tables named `claims` come first.
    """
    sections = [
        {
            "name": study,
            "datasets": _cells(pd.DataFrame(_summary(Path(path)) for path in parts["datasets"])),
            "exhibits": [_exhibit(Path(path), text) for path, text in parts["exhibits"].items()],
        }
        for study, parts in studies.items()
    ]
    page = jinja2.Template(
        template.read_text(encoding="utf-8"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    write_text(target, page.render(title=title, sections=sections))


def _summary(path: Path) -> dict[str, Any]:
    table = read_dataset(path)
    return {
        "dataset": path.stem,
        **{name: ", ".join(map(str, table[name].unique())) for name in ("solver", "domain")},
        "rows": len(table),
        **{status: (table["status"] == status).sum() for status in get_args(Status)},
        "median error of cd (%)": 100 * table["error"].median(),
        "largest (%)": 100 * table["error"].max(),
    }


def _exhibit(path: Path, caption: str) -> dict[str, Any]:
    exhibit = {"name": path.stem, "caption": caption, "file": "/".join(path.parts[-3:])}
    if path.suffix == ".csv":
        return {**exhibit, "table": _cells(pd.read_csv(path))}
    return {**exhibit, "png": base64.b64encode(path.read_bytes()).decode()}


def _cells(table: pd.DataFrame) -> dict[str, Any]:
    """The header and the rows as text. A column <name>_spread joins its mean, after a ±."""
    texts = table.map(_text)
    for name in table.columns:
        if (spread := f"{name}_spread") in table:
            texts[name] += table[spread].map(lambda v: f" ± {v:.2g}" if pd.notna(v) else "")
            del texts[spread]
    header = [re.sub("^paper ", "paper's ", name.replace("_", " ")) for name in texts.columns]
    return {"header": header, "rows": texts.to_numpy().tolist()}


def _text(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    return f"{cell:.5g}" if isinstance(cell, float) else str(cell)

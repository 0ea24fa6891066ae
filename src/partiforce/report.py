"""One self-contained HTML page of datasets, figures and tables."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import jinja2
import pandas as pd

from partiforce.datasets import read_dataset
from partiforce.files import write_text
from partiforce.study import Status


def write_report(
    target: Path,
    template: Path,
    title: str,
    studies: Mapping[str, Mapping[str, Sequence[str]]],
) -> None:
    """Each study names its `datasets` and its `exhibits`: PNG figures and CSV tables.

    An exhibit's caption is the file <study>/<its name>.txt, beside the template.
    """
    sections = [
        {
            "name": study,
            "datasets": _html(pd.DataFrame(_summary(Path(path)) for path in parts["datasets"])),
            "exhibits": [
                _exhibit(Path(path), template.parent / study) for path in parts["exhibits"]
            ],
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
        **{name: ", ".join(table[name].unique()) for name in ("solver", "domain")},
        "rows": len(table),
        **{status: (table["status"] == status).sum() for status in get_args(Status)},
        "median error of cd": f"{table['error'].median():.3%}",
        "largest": f"{table['error'].max():.3%}",
    }


def _exhibit(path: Path, captions: Path) -> dict[str, str]:
    caption = (captions / f"{path.stem}.txt").read_text(encoding="utf-8")
    if path.suffix == ".csv":
        return {"caption": caption, "table": _html(pd.read_csv(path))}
    return {"caption": caption, "png": base64.b64encode(path.read_bytes()).decode()}


def _html(table: pd.DataFrame) -> str:
    named = table.rename(columns=lambda name: name.replace("_", " "))
    return named.to_html(index=False, border=0, na_rep="", float_format=lambda v: f"{v:.4g}")

"""Datasets: their cases from the config, and the manifest of the shipped ones."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from partiforce.datasets.designs import Block, cases_of
from partiforce.datasets.rows import read_dataset, with_defaults
from partiforce.errors import InputError
from partiforce.io.files import write_text
from partiforce.registry import STUDIES, find_study
from partiforce.study import Case, Settings, Study

FORMAT_VERSION = 1

SHIPPED = Path("resources/datasets")
_REMAKE = "run the workflow's `promote` target to ship it anew, or add --config solver=embedded"


@dataclass(frozen=True)
class Dataset:
    """The recipe of one table."""

    name: str
    study: Study
    settings: Settings
    cases: list[Case]

    @property
    def how(self) -> dict[str, Any]:
        return {"study": self.study.name, **self.study.how(self.settings)}

    def cases_digests(self) -> Iterator[str]:
        """The cases' checksum; then those it had before each unused optional input was added."""
        for inputs in zip(*map(self.study.earlier_inputs, self.cases), strict=False):
            values = [[case.inputs[name] for name in inputs[0]] for case in self.cases]
            yield hashlib.sha256(json.dumps(values).encode()).hexdigest()


def all_datasets(config: Mapping[str, Any]) -> dict[str, Dataset]:
    """Every study's datasets, for the embedded solvers."""
    datasets: dict[str, Dataset] = {}
    for study in STUDIES:
        own = configured_datasets(study, config[study])
        for name in own.keys() & datasets.keys():
            raise InputError(f"two studies in the config have a dataset named {name}")
        datasets |= own
    return datasets


def configured_datasets(study_name: str, section: Mapping[str, Any]) -> dict[str, Dataset]:
    """The datasets in a study's section of the config."""
    study = find_study(study_name)
    settings = study.settings(section.get("domain"), section.get("tolerance"))
    return {
        name: make_dataset(name, study, study.settings(tolerance=own["tolerance"]), own["cases"])
        if isinstance(own, Mapping)
        else make_dataset(name, study, settings, own)
        for name, own in section["datasets"].items()
    }


def make_dataset(name: str, study: Study, settings: Settings, grids: Sequence[Block]) -> Dataset:
    return Dataset(name, study, settings, cases_of(grids, study, name))


def promote(dataset: Dataset, source: Path, shipped: Path) -> None:
    """Copies a solved table into the shipped set, and enters it in the manifest."""
    table = with_defaults(read_dataset(source), dataset.study)
    cases = list(table[list(dataset.study.inputs)].astype(float).itertuples(index=False, name=None))
    solved_as = table[list(asdict(dataset.settings))].to_dict("records")
    expected = [dataset.study.record(case, dataset.settings) for case in dataset.cases]
    if cases != dataset.cases or solved_as != expected:
        raise InputError(f"{source} does not hold the config's cases and settings")
    target = shipped / f"{dataset.name}.csv"
    write_text(target, source.read_text(encoding="utf-8"))
    entry = {
        **dataset.how,
        "cases_sha256": next(dataset.cases_digests()),
        "sha256": checksum(target),
        "rows": len(table),
        "statuses": table["status"].value_counts().sort_index().to_dict(),
    }
    entries = dict(sorted({**_manifest(shipped), dataset.name: entry}.items()))
    manifest = {"format_version": FORMAT_VERSION, "datasets": entries}
    write_text(shipped / "manifest.json", json.dumps(manifest, indent=2) + "\n")


def shipped_path(dataset: Dataset, shipped: Path) -> Path:
    """The shipped table, provided that it is the one the config describes."""
    path, entry = shipped / f"{dataset.name}.csv", _manifest(shipped).get(dataset.name)
    if entry is None or not path.exists():
        raise InputError(f"{path} is not shipped: {_REMAKE}")
    changed = [key for key, now in dataset.how.items() if entry[key] != now]
    changed += ["cases"] * (entry["cases_sha256"] not in dataset.cases_digests())
    if changed:
        raise InputError(f"{path} was solved with other {' and '.join(changed)}: {_REMAKE}")
    if entry["sha256"] != checksum(path):
        raise InputError(f"{path} does not match its checksum: restore it, or {_REMAKE}")
    return path


def shipped_checksum(dataset: Dataset, shipped: Path) -> str:
    """Of the table that `shipped_path` accepts."""
    return str(_manifest(shipped)[shipped_path(dataset, shipped).stem]["sha256"])


def _manifest(shipped: Path) -> dict[str, Any]:
    path = shipped / "manifest.json"
    try:
        return json.loads(path.read_bytes())["datasets"] if path.exists() else {}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: restore it, or remove it and promote") from error


def checksum(path: Path) -> str:
    # Of the text, so that a checkout with other line endings still matches.
    return hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()

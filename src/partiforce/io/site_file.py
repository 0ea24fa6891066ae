"""The file that describes a user's cluster or machine."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from partiforce.errors import InputError
from partiforce.io.template import workflow_root

SITE_FILE = Path("config/site.yaml")


def checked(config: Mapping[str, Any], schema: Path, name: str = "config") -> Mapping[str, Any]:
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema.read_bytes()))
    if error := jsonschema.exceptions.best_match(validator.iter_errors(config)):
        where = ".".join(map(str, error.absolute_path)) or "the top level"
        raise InputError(f"{name}, at {where}: {error.message}")
    return config


def read_site(path: Path) -> dict[str, Any]:
    """The settings of this cluster or machine, without those left empty."""
    try:
        site = yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error
    checked(site, workflow_root() / "workflow/schemas/site.schema.yaml", str(path))
    return {key: value for key, value in site.items() if value is not None}

"""The site's file: where the solvers are, and what to ask of its cluster."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import Field, model_validator

from partiforce.datasets.blocks import Section, checked, read_yaml

SITE_FILE = Path("config/site.yaml")

_Text = Annotated[str, Field(min_length=1)]
_SOFTWARE = {"modules", "setup", "container"}


class _SiteSection(Section):
    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("expected lines of `key: value`")
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}


class Software(_SiteSection):
    modules: list[_Text] = Field(default_factory=list)
    """Loaded in a login shell, outside any container."""
    setup: _Text | None = None
    """A script that is sourced after the modules."""
    container: list[str] = Field(default_factory=list)
    """Put before each of OpenFOAM's programs."""
    mpirun: list[str] = Field(default_factory=list)
    """The launcher, to be followed by the number of ranks."""


class Queue(_SiteSection):
    account: _Text | None = None
    partition: _Text | None = None


class Gpu(Queue):
    gres: str = Field("gpu:1", pattern=r"^gpu(:[\w.]+)?(:\d+)?$")
    """As sbatch takes it."""


class Site(Software, Queue):
    scratch: _Text | None = None
    """For the case directories."""
    gpu: Gpu | None = None
    openfoam: Software = Software()
    rheotool: Software = Software()

    def queue(self, *, gpu: bool = False) -> dict[str, str]:
        """What to ask of Slurm, by sbatch's names; with `gpu`, for a job that can use one."""
        request = self.model_dump(include={"account", "partition"}, exclude_none=True)
        return request | (self.gpu.model_dump(exclude_none=True) if gpu and self.gpu else {})

    def software(self, solver: str) -> dict[str, Any]:
        """The solver's settings. If its section names any software, the common one is not added."""
        own: dict[str, Any] = getattr(self, solver).plain()
        shared = {"mpirun"} if own.keys() & _SOFTWARE else {"mpirun", *_SOFTWARE}
        return {k: v for k, v in (self.model_dump(include=shared) | own).items() if v}


class _TextLoader(yaml.SafeLoader):
    """Leaves all but an empty value as text: to YAML, account 0123 is 83 and partition no False."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [rule for rule in rules if rule[0].endswith((":null", ":merge"))]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def read_site(path: Path = SITE_FILE) -> Site:
    """The settings of this cluster or machine; the defaults where there is no file."""
    given = read_yaml(path, _TextLoader) if path.exists() else None
    return checked(Site, {} if given is None else given, str(path))

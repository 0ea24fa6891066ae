"""How a YAML file lists cases, and the checking of such files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from partiforce.errors import InputError

Count = Annotated[int, Field(ge=1)]
Seed = Annotated[int, Field(ge=0)]
Tolerance = Annotated[float, Field(gt=0, le=0.1)]
Name = Annotated[str, Field(pattern=r"^\w+$")]


class Section(BaseModel):
    """It refuses an unknown key. A number may come as text, as Snakemake's YAML gives `5e-3`."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
    )

    def plain(self) -> dict[str, Any]:
        """The keys that were given, as dictionaries and lists."""
        return self.model_dump(by_alias=True, exclude_unset=True)


class Span(Section):
    low: float = Field(alias="from")
    high: float = Field(alias="to")
    step: Annotated[float, Field(gt=0)] | None = None
    """Makes the span a list of levels, both ends included."""
    power: Annotated[float, Field(ge=0)] = 1
    """A sample is even in this power of the input; 0 is the logarithm."""


class Sample(Section):
    curves: Count
    """For each combination of the listed levels."""
    points: Count
    """On each curve."""
    ends: bool = False
    """Whether two of the points are the ends of the curve."""
    skip: Annotated[int, Field(ge=0)] = 0
    """Curves of Sobol's sequence to leave out at its start."""
    seed: Seed | None = None
    """Draws the curves at random, and not from Sobol's sequence."""
    at_most: dict[str, float] = Field(default_factory=dict)
    """Ends a curve where a derived quantity, such as `Re`, reaches this."""

    @model_validator(mode="after")
    def _has_room_for_its_ends(self) -> Self:
        if self.ends and self.points < 2:
            raise ValueError("a curve with both ends needs two points")
        return self


class Block(Section):
    """Each other key is an input, with its levels or its span."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=True)  # a gap may be `.inf`
    __pydantic_extra__: dict[str, Annotated[list[float], Field(min_length=1)] | Span]

    sample: Sample | None = None


Blocks = Annotated[list[Block], Field(min_length=1)]
_Model = TypeVar("_Model", bound=BaseModel)


def checked(model: type[_Model], given: object, source: str) -> _Model:
    try:
        return model.model_validate(given)
    except ValidationError as refusal:
        # Of the forms that a key may take, the one that got furthest is the one that was meant.
        error = max(refusal.errors(), key=lambda error: len(_keys(error, given)))
        where = ".".join(_keys(error, given)) or "the top level"
        reason = "unknown key" if error["type"] == "extra_forbidden" else error["msg"]
        raise InputError(f"{source}, at {where}: {reason.removeprefix('Value error, ')}") from None


def read_yaml(path: Path, loader: type[yaml.SafeLoader] = yaml.SafeLoader) -> Any:
    try:
        return yaml.load(path.read_bytes(), loader)
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from error


def _keys(error: Mapping[str, Any], given: Any) -> list[str]:
    """The way to the error, without the names that pydantic gives to the members of a union."""
    keys: list[str] = []
    for key in error["loc"]:
        held = range(len(given)) if isinstance(given, list) else given
        if isinstance(held, Mapping | range) and key in held:
            keys, given = [*keys, str(key)], given[key]
    return [*keys, str(error["loc"][-1])] if error["type"] == "missing" else keys

"""The frames of a series of PIV files: in order, numbered, and with their units."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from partiforce.active.inference import InferOptions
from partiforce.active.piv.files import read_frames
from partiforce.active.piv.table import Choices, PivFrame
from partiforce.active.piv.units import Conversion, conversion, named_units
from partiforce.errors import InputError


@dataclass(frozen=True)
class Frame:
    path: Path
    number: float
    field: PivFrame
    units: Conversion


@dataclass(frozen=True)
class Fault:
    path: Path
    cause: str


def in_number_order(paths: Sequence[Path]) -> list[Path]:
    """Files whose names differ only in their numbers change places so that those ascend: a shell
    puts run10 before run2. Any other order stays as it was given."""
    alike = defaultdict(list)
    for path in sorted(paths, key=lambda path: [*map(int, re.findall("[0-9]+", str(path)))]):
        alike[_pattern(path)].append(path)
    return [alike[_pattern(path)].pop(0) for path in paths]


def frames_in(
    paths: Sequence[Path], options: InferOptions, choices: Choices | None
) -> Iterator[Frame | Fault]:
    """A frame keeps the number that its file gives it; the others count from 0."""
    place = 0
    for path in paths:
        first = place
        try:
            for field in read_frames(path, choices):
                yield _frame(path, place if field.number is None else field.number, field, options)
                place += 1
            if place == first:
                raise InputError("the file has no frames")
        except (InputError, OSError) as error:
            place += 1  # so that the later files keep their numbers
            yield Fault(path, str(getattr(error, "strerror", None) or error))


def _pattern(path: Path) -> str:
    return re.sub("[0-9]+", "0", str(path))


def _frame(path: Path, number: float, field: PivFrame, options: InferOptions) -> Frame:
    own = field.length_unit, field.velocity_unit
    length, speed = named_units(own, options.units)
    units = conversion(length, speed, options.scale, options.dt)
    name = units.name + ("" if options.viscosity else ", per unit viscosity")
    if length:
        source = "the file" if own == (length, speed) else "--units"
        divided = f", divided by --dt {options.dt:g} s" if options.dt else ""
        note = f"units: {length} and {speed} (from {source}){divided}; results: {name}"
    else:
        note = f"units: none named (--units names them, for results in SI); results: {name}"
    field = field.with_v_reversed() if options.flip_v else field
    field = replace(field, length_unit=length, velocity_unit=speed, notes=(*field.notes, note))
    return Frame(path, number, field, replace(units, name=name))

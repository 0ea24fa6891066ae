"""`partiforce infer`: from PIV files to one table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.active.fit import Fit
from partiforce.active.inference import InferOptions, find_swimmers, swimmer_table
from partiforce.active.piv.files import read_frames
from partiforce.active.piv.units import conversion
from partiforce.active.vectors import VectorField
from partiforce.errors import InputError
from partiforce.io.csv_files import write_table

_POOR_MISFIT = 0.05


@dataclass(frozen=True)
class Frame:
    field: VectorField
    fit: Fit
    table: pd.DataFrame


def infer_files(
    paths: Sequence[Path],
    output: Path,
    options: InferOptions,
    plot: Path | None = None,
    say: Callable[[str], None] = print,
) -> pd.DataFrame:
    """Frames are numbered from 0, in the order given. With several, each plot has its number."""
    for target in filter(None, (output, plot)):
        if target.is_dir() or any(target.exists() and target.samefile(path) for path in paths):
            raise InputError(f"{target} is a directory or an input; name another file to write")
    for path in paths:
        path.stat()  # a mistyped name stops the run before any work is done
    if plot:
        from partiforce.active.flow_plots import check_format, plot_fit

        check_format(plot)

    tables: list[pd.DataFrame] = []
    for path in paths:
        for frame, is_last in _with_ends(_frames(path, options)):
            number = len(tables)
            tables.append(frame.table.assign(frame=number, file=str(path)))
            say(f"{path}, frame {number}: {_summary(frame)}")
            if plot:
                is_alone = is_last and number == 0 and len(paths) == 1
                name = plot if is_alone else plot.with_stem(f"{plot.stem}-{number:04}")
                plot_fit(name, frame.field, frame.fit, options.radius)
    if not tables:
        raise InputError(f"{paths[0]}: the file has no frames")
    table = pd.concat(tables, ignore_index=True)
    table = table[["frame", *table.columns.drop("frame")]]
    write_table(output, table)
    return table


def _frames(path: Path, options: InferOptions) -> Iterator[Frame]:
    try:
        for field in read_frames(path):
            units = conversion(field.length_unit, field.velocity_unit, options.scale, options.dt)
            if options.flip_v:
                field = replace(field, velocity=field.velocity.conj())
            fit = find_swimmers(field, options)
            table = swimmer_table(fit, options, units.length, units.speed)
            viscosity = "" if options.viscosity else ", per unit viscosity"
            yield Frame(field, fit, table.assign(units=units.name + viscosity))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _with_ends(frames: Iterator[Frame]) -> Iterator[tuple[Frame, bool]]:
    """Each frame, and whether it is the last."""
    return ((frame, after is None) for frame, after in pairwise(chain(frames, [None])) if frame)


def _summary(frame: Frame) -> str:
    field, count = frame.field, len(frame.table)
    units = f"in {field.length_unit} and {field.velocity_unit}" if field.length_unit else "no units"
    valid = np.isfinite(field.velocity).sum()
    read = f"{len(field.x)} x {len(field.y)} vectors, {valid} valid, {units}"
    if not valid:
        return f"{read}; every vector is missing, zero, masked or flagged"
    if not count:
        return f"{read}; no swimmer is reported: the model does not explain this field"
    notes = [read, f"{count} swimmer{'s' * (count > 1)}"]
    if ambiguous := frame.table["ambiguous"].sum():
        notes.append(f"{ambiguous} of ambiguous direction")
    if (misfit := frame.table["misfit"].max()) > _POOR_MISFIT:
        notes.append(f"a misfit of {misfit:.0%} may bias the strengths: check --radius and --flow")
    if frame.fit.rejected:
        notes.append(f"the model does not explain the flow at {frame.fit.rejected} more place(s)")
    return "; ".join(notes)

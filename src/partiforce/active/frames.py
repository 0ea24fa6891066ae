"""`partiforce infer`: from PIV files to one table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from partiforce.active.fit import Fit
from partiforce.active.inference import InferOptions, find_swimmers, swimmer_table
from partiforce.active.piv.files import read_frames
from partiforce.active.piv.table import Choices, PivFrame
from partiforce.active.piv.units import check_units, conversion, named_units, spelled
from partiforce.errors import InputError
from partiforce.io.csv_files import write_table
from partiforce.io.files import check_directory, check_writable

_POOR_MISFIT = 0.05


@dataclass(frozen=True)
class Frame:
    path: Path
    number: float
    field: PivFrame
    fit: Fit
    table: pd.DataFrame


def infer_files(
    paths: Sequence[Path],
    output: Path,
    options: InferOptions,
    plot: Path | None = None,
    say: Callable[[str], None] = print,
    choices: Choices | None = None,
) -> pd.DataFrame:
    """Writes the swimmers of every frame to `output`, and returns them.

    A frame keeps the number that its file gives it; the others count from 0, in the order given.
    A bad file stops no other. Its fault is raised once the finished frames are written.
    """
    _check(paths, output, options, plot)
    tables: list[pd.DataFrame] = []
    faults: list[str] = []
    notes: tuple[str, ...] = ()
    plots = _Plots(plot, options.radius) if plot else None
    try:
        for frame in _frames(paths, options, choices):
            if isinstance(frame, str):
                faults.append(frame)
                if len(paths) > 1:
                    say(frame)
                continue
            tables.append(frame.table)
            say(f"{frame.path}, frame {frame.number}: {_summary(frame)}")
            if frame.field.notes != notes:
                notes = frame.field.notes
                say("\n".join(f"  {note}" for note in notes))
            if plots:
                plots.add(frame)
    except KeyboardInterrupt as stop:
        stop.add_note(_kept(len(tables), output))
        raise
    finally:
        if tables:
            table = pd.concat(tables, ignore_index=True)
            write_table(output, table)
    if plots:
        plots.finish(is_series=len(paths) > 1 or bool(faults))
    if faults:
        more = [f"{len(faults)} of {len(paths)} files have faults"] * (len(faults) > 1)
        kept = [_kept(len(tables), output)] * bool(tables)
        raise InputError("; ".join([faults[0], *more, *kept]))
    return table


class _Plots:
    """A lone frame's plot has the name that was given. In a series, each has its frame's number."""

    def __init__(self, path: Path, radius: float) -> None:
        self.path, self.radius, self.uses = path, radius, Counter[float]()
        self.first: Frame | None = None  # waits until it is known whether others follow

    def add(self, frame: Frame) -> None:
        if self.first or self.uses:
            self.finish(is_series=True)
            self._draw(frame, self._numbered(frame))
        else:
            self.first = frame

    def finish(self, is_series: bool) -> None:
        if self.first:
            self._draw(self.first, self._numbered(self.first) if is_series else self.path)
        self.first = None

    def _numbered(self, frame: Frame) -> Path:
        self.uses[frame.number] += 1  # two files may give their frames the same numbers
        repeat = f"-{self.uses[frame.number]}" * (self.uses[frame.number] > 1)
        return self.path.with_stem(f"{self.path.stem}-{frame.number:04}{repeat}")

    def _draw(self, frame: Frame, path: Path) -> None:
        from partiforce.active.flow_plots import plot_fit

        plot_fit(path, frame.field, frame.fit, self.radius)


def _check(paths: Sequence[Path], output: Path, options: InferOptions, plot: Path | None) -> None:
    """A mistake in the command stops the run before any work is done."""
    for path in paths:
        path.stat()
    for target in filter(None, (output, plot)):
        if target.is_dir() or any(target.exists() and target.samefile(path) for path in paths):
            raise InputError(f"{target} is a directory or an input; name another file to write")
    if options.units:
        check_units(*map(spelled, options.units))
    if plot:
        from partiforce.active.flow_plots import check_format

        check_format(plot)
        check_directory(plot.parent)
    check_writable(output)


def _frames(
    paths: Sequence[Path], options: InferOptions, choices: Choices | None
) -> Iterator[Frame | str]:
    """Each frame as it is finished, and the fault of each bad file."""
    place = 0
    for path in paths:
        first = place
        try:
            for field in read_frames(path, choices):
                number = place if field.number is None else field.number
                yield _analysed(path, number, field, options)
                place += 1
            if place == first:
                raise InputError("the file has no frames")
        except (InputError, OSError) as error:
            place += 1  # so that the later files keep their numbers
            yield f"{path}: {getattr(error, 'strerror', None) or error}"


def _analysed(path: Path, number: float, field: PivFrame, options: InferOptions) -> Frame:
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
    velocity = field.velocity.conj() if options.flip_v else field.velocity
    field = replace(
        field,
        velocity=velocity,
        length_unit=length,
        velocity_unit=speed,
        notes=(*field.notes, note),
    )
    fit = find_swimmers(field, options)
    table = swimmer_table(fit, options, units.length, units.speed)
    table.insert(0, "frame", number)
    return Frame(path, number, field, fit, table.assign(units=name, file=str(path)))


def _kept(frames: int, output: Path) -> str:
    if not frames:
        return "no frame was finished"
    return f"{output} has the {frames} finished frame{'s' * (frames > 1)}"


def _summary(frame: Frame) -> str:
    field, count = frame.field, len(frame.table)
    valid = np.isfinite(field.velocity).sum()
    read = f"{len(field.x)} x {len(field.y)} vectors, {valid} valid"
    if not valid:
        return f"{read}; every vector is missing, zero, masked or flagged (see --valid)"
    if not count:
        return f"{read}; no swimmer is reported: the model does not explain this field"
    notes = [read, f"{count} swimmer{'s' * (count > 1)}"]
    if frame.fit.joined:
        notes.append(f"{frame.fit.joined} long, and fitted as two opposite forces")
    if rows := frame.fit.doubtful_rows:
        notes.append(f"{rows} close row(s) of them may each be one long swimmer: check --radius")
    if ambiguous := frame.table["ambiguous"].sum():
        notes.append(f"{ambiguous} of ambiguous direction")
    if (misfit := frame.table["misfit"].max()) > _POOR_MISFIT:
        notes.append(f"a misfit of {misfit:.0%} may bias the strengths: check --radius and --flow")
    if frame.fit.rejected:
        notes.append(f"the model does not explain the flow at {frame.fit.rejected} more place(s)")
    return "; ".join(notes)

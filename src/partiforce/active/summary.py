"""What `infer` says of each frame."""

from collections import Counter
from collections.abc import Iterator

from partiforce.active.findings import Finding, Findings
from partiforce.active.inference import InferOptions
from partiforce.active.vectors import VectorField

_MAX_LISTED = 5  # of the warnings, and of the rejected places


def headline(field: VectorField, findings: Findings) -> str:
    read = f"{len(field.x)} x {len(field.y)} vectors, {field.valid} valid"
    read = f"{field.valid} scattered vectors" if field.scatter else read
    if not field.valid:
        return f"{read}; every vector is missing, zero, masked or flagged (see --valid)"
    if not (count := len(findings.swimmers)):
        return f"{read}; no swimmer is reported: the model does not explain this field"
    notes = [read, f"{count} swimmer{'s' * (count > 1)}"]
    if ambiguous := sum(each.ambiguous for each in findings.swimmers):
        notes.append(f"{ambiguous} of ambiguous direction")
    return "; ".join(notes)


def remarks(findings: Findings, options: InferOptions) -> Iterator[str]:
    """Which model won, and all that the user should know of the swimmers and the other places."""
    swimmers = findings.swimmers
    if swimmers:
        yield _choice(findings)
    if findings.v_reversed:
        given = "--flip-v was undone" if options.flip_v else "v was reversed"
        yield f"{given}: only then does the flow fit"
    if unknown := sum(each.radius_from == "unknown" for each in swimmers):
        yield f"the flow does not fix the radius of {unknown}: b1, b2 and speed need --radius"
    for each in swimmers:
        if each.radius_from == "series":
            yield (
                f"at {_place(each)}: the multipoles explain {each.explained:.0%} of the flow "
                f"beyond the background, outside a radius of {each.size:.3g}"
            )
    yield from _listed([f"warning at {_place(s)}: {text}" for s in swimmers for text in s.warnings])
    places = [
        "" if each.place is None else f" at ({each.place.real:.4g}, {each.place.imag:.4g})"
        for each in findings.rejected
    ]
    pairs = zip(places, findings.rejected, strict=True)
    yield from _listed([f"rejected{at}: {each.reason}; {each.advice}" for at, each in pairs])


def _choice(findings: Findings) -> str:
    counts = Counter(each.model for each in findings.swimmers)
    models = ", ".join(name + f" ({n})" * (len(counts) > 1) for name, n in counts.most_common())
    margins = (
        f"{'ahead of' if margin >= 0 else 'but behind'} {name} by {abs(margin):.0f} in BIC"
        for name, margin in findings.margins.items()
    )
    return "; ".join([f"model: {models}, in {findings.swimmers[0].flow} flow", *margins])


def _place(swimmer: Finding) -> str:
    return f"({swimmer.values['x']:.4g}, {swimmer.values['y']:.4g})"


def _listed(lines: list[str]) -> list[str]:
    more = len(lines) - _MAX_LISTED
    return lines if more < 2 else [*lines[:_MAX_LISTED], f"and {more} more like those"]

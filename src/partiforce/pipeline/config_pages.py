"""Writes the config's schema and its table of keys: python -m partiforce.pipeline.config_pages"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from partiforce.io.files import write_text
from partiforce.pipeline.settings import Config

_START, _END = "<!-- keys: made from pipeline/settings.py -->\n", "<!-- end of keys -->\n"
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_KINDS = {
    "array": "list",
    "boolean": "true or false",
    "integer": "integer",
    "number": "number",
    "object": "mapping",
    "string": "text",
}
Schema = Mapping[str, Any]


def pages(root: Path) -> dict[Path, str]:
    schema, readme = Config.model_json_schema(), root / "config/README.md"
    before, _, rest = readme.read_text(encoding="utf-8").partition(_START)
    tables = _tables(schema, schema["$defs"])
    return {
        root / "workflow/schemas/config.schema.json": json.dumps(schema, indent=1) + "\n",
        readme: before + _START + tables + _END + rest.partition(_END)[2],
    }


def _tables(schema: Schema, classes: Schema) -> str:
    """One for the top level, and one for each section."""
    rows: dict[str, list[str]] = {}
    for key, own in _keys(schema, classes, "", {}):
        section, _, name = key.rpartition(".") if "." not in key else key.partition(".")
        default = f"`{json.dumps(own['default'])}`" if own.get("default") is not None else ""
        meaning = " ".join(own["description"].split())
        rows.setdefault(section, []).append(f"| `{name}` | {_kind(own)} | {default} | {meaning} |")
    header = "| key | value | default | meaning |\n|---|---|---|---|\n"
    return (
        "".join(
            f"\n## {section or 'The top level'}\n\n{header}" + "\n".join(own) + "\n"
            for section, own in rows.items()
        )
        + "\n"
    )


def _keys(
    schema: Schema, classes: Schema, parent: str, seen: dict[str, str]
) -> Iterator[tuple[str, Schema]]:
    """Each described key by its path. A class that recurs is described at its first place."""
    for name, own in schema["properties"].items():
        key = parent + name
        if "description" in own:
            yield key, own
        if isinstance(entry := own.get("additionalProperties"), Mapping) or (
            entry := next(iter(own.get("patternProperties", {}).values()), None)
        ):
            key, own = f"{key}.NAME", entry
        if "$ref" not in own:
            continue
        if (first := seen.setdefault(own["$ref"], key)) != key:
            yield key, {"type": "object", "description": f"As `{first}`."}
        else:
            yield from _keys(classes[own["$ref"].rpartition("/")[2]], classes, f"{key}.", seen)


def _kind(schema: Schema) -> str:
    if "anyOf" in schema:
        return _kind(schema["anyOf"][0])
    if choices := [schema["const"]] if "const" in schema else schema.get("enum"):
        return ", ".join(f"`{choice}`" for choice in choices)
    bounds = (f"{sign} {schema[key]:g}" for key, sign in _BOUNDS.items() if key in schema)
    return f"{_KINDS[schema['type']]} {', '.join(bounds)}".strip()


if __name__ == "__main__":
    for path, text in pages(Path()).items():
        write_text(path, text)

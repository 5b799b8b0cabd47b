"""Cards, units and boards as typed data, pinned by hash."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnwright.core.errors import Refusal
from turnwright.core.values import Json

MAX_PROBLEMS_SHOWN = 8
_REASONS = {
    "extra_forbidden": "there is no such key. Check its spelling against `turnwright cards GAME --output FILE`",
    "int_type": "write a whole number, without quotes",
    "missing": "this key is missing",
    "union_tag_invalid": "there is no effect '{tag}'. Choose from {expected_tags}",
    "union_tag_not_found": "name its effect",
}


class Fields(BaseModel):
    """A group of fields inside an entry, such as a cost, or an effect with its parameters."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_max_length=2000, allow_inf_nan=False)


class Entry(Fields):
    """One card, unit, character or board."""

    origin: Literal["published", "house"] = Field("house", description="The designer's own, or house content.")


class Content(Fields):
    """A game's whole card set. Each field is a section: a `dict` from id to `Entry`."""


C = TypeVar("C", bound=Content)


def load_content(model: type[C], folder: Path) -> C:
    """The stock set, from every TOML file in a folder."""
    data: Json = {}
    for path in sorted(folder.glob("*.toml")):
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            data.setdefault(section, {}).update(entries)
    return parse_content(model, data, folder.name)


def parse_content(model: type[C], data: Json, source: str) -> C:
    """Tables are read in the order of their keys, so that a set plays the same however it was stored."""
    try:
        # JSON's strict mode takes arrays for tuples, but not `true` or "2" for a number.
        return model.model_validate_json(json.dumps(data, sort_keys=True, default=str), strict=True)
    except ValidationError as error:
        problems = [_problem(found, data) for found in error.errors()]
        raise Refusal("\n".join(f"{source}: {problem}" for problem in problems[:MAX_PROBLEMS_SHOWN])) from None


def _problem(found: Any, data: Any) -> str:
    """In the words of someone who edits a card file, and at the place as the file spells it."""
    place = []
    for part in found["loc"]:
        if isinstance(data, dict) and part not in data and data.get("effect") == part:
            continue
        place.append(f"#{part + 1}" if isinstance(part, int) else part)
        with suppress(LookupError, TypeError):
            data = data[part]
    reason = _REASONS.get(found["type"], "").format(**found.get("ctx", {})) or found["msg"]
    if found["type"] != "extra_forbidden" and not isinstance(found["input"], dict | list):
        reason += f" (found {json.dumps(found['input'], ensure_ascii=False)[:40]})"
    return ": ".join(filter(None, [".".join(place), reason.removeprefix("Value error, ").replace("Input", "it", 1)]))


def content_data(content: Content | None) -> Json | None:
    return None if content is None else content.model_dump(mode="json")

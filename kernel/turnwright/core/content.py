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
    "bool_type": "write true or false",
    "dict_type": "write a table of names and values",
    "enum": "choose from {expected}",
    "extra_forbidden": "there is no such key. Check its spelling against an exported card file",
    "finite_number": "write a number",
    "float_type": "write a number, without quotes",
    "greater_than": "use more than {gt}",
    "greater_than_equal": "use {ge} or more",
    "int_type": "write a whole number, without quotes",
    "less_than": "use less than {lt}",
    "less_than_equal": "use {le} or less",
    "list_type": "write a list",
    "literal_error": "choose from {expected}",
    "missing": "fill this in",
    "model_type": "write a table of names and values",
    "multiple_of": "use a multiple of {multiple_of}",
    "string_pattern_mismatch": "it can't be written that way. See how the other entries write it",
    "string_too_long": "make it shorter: the limit on characters is {max_length}",
    "string_too_short": "make it longer: it needs {min_length} or more characters",
    "string_type": "write text, in quotes",
    "too_long": "list at most {max_length}",
    "too_short": "list at least {min_length}",
    "tuple_type": "write a list",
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
        causes = [found for found in error.errors() if not _is_side_effect(found)] or error.errors()
        problems = [_problem(found, data) for found in causes]
        raise Refusal("\n".join(f"{source}: {problem}" for problem in problems[:MAX_PROBLEMS_SHOWN])) from None


def _is_side_effect(found: Any) -> bool:
    """Pydantic doesn't count a list's wrong items, and so also calls a list too short that isn't."""
    return bool(found["type"] == "too_short" and len(found["input"]) >= found["ctx"]["min_length"])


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

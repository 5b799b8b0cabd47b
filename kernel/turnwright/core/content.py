"""Cards, units and boards as typed data, pinned by hash."""

import json
import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnwright.core.errors import Refusal
from turnwright.core.values import Json

MAX_PROBLEMS_SHOWN = 8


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
        problems = [_problem(found) for found in error.errors()]
        raise Refusal("\n".join(f"{source}: {problem}" for problem in problems[:MAX_PROBLEMS_SHOWN])) from None


def _problem(found: Any) -> str:
    place = ".".join(f"#{part + 1}" if isinstance(part, int) else part for part in found["loc"])
    reason = found["msg"].removeprefix("Value error, ")
    if found["type"] == "extra_forbidden":
        reason = "there is no such key. Check its spelling against `turnwright cards GAME --output FILE`"
    elif not isinstance(found["input"], dict | list):
        reason += f" (found {str(found['input'])[:40]!r})"
    return f"{place}: {reason}" if place else reason


def content_data(content: Content | None) -> Json | None:
    return None if content is None else content.model_dump(mode="json")

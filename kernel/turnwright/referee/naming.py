"""The log numbers its seats. Reading it joins the players' names, and needs no plugin."""

import json
import re
from collections.abc import Sequence
from typing import Any

from turnwright.core.records import standing_entries
from turnwright.core.values import Json

_SEAT = re.compile(r"<seat (\d{1,3})>")


def with_names(data: Any, names: Sequence[str]) -> Any:
    """Put players' names in place of `who(seat)`, anywhere in some JSON."""
    if isinstance(data, str):
        return _SEAT.sub(lambda found: names[int(found[1]) % len(names)], data) if "<seat " in data else data
    # One pass over the text is several times quicker than a walk over a board's marks.
    escaped = [json.dumps(name)[1:-1] for name in names]
    return json.loads(with_names(json.dumps(data), escaped))


def named_result(result: Json | None, names: Sequence[str]) -> Json | None:
    if result is None:
        return None
    return {**result, "seats": [{"player": name, **seat} for name, seat in zip(names, result["seats"], strict=True)]}


def visible_events(entries: Sequence[Json], seat: int | None, names: Sequence[str], over: bool = False) -> list[Json]:
    """What one seat, or a spectator, may read. Once the match is `over`, that is everything.

    An event is `undone` if one of these entries took it back.
    """
    standing = {entry["version"] for entry in standing_entries(entries)}
    return [
        {
            "version": entry["version"],
            "text": with_names(event["text"], names),
            "undone": entry["version"] not in standing,
        }
        for entry in entries
        for event in entry["events"]
        if over or "to" not in event or seat in event["to"]
    ]

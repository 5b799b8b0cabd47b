"""What the template of a match's position needs, for a player, a spectator or a replay."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from turnwright.host import LEAVINGS, Json, merged_events
from turnwright_web.common.board import board_picture
from turnwright_web.common.tabletop import Layout

from .models import Match

EVENTS_SHOWN = 12
SENTENCES_BY_THE_BOARD = 3


def _merged(events: Sequence[Json], new_from: int) -> list[Json]:
    """A merged sentence is new if its last part is."""
    told: list[Json] = []
    for undone, run in groupby(events, lambda event: event["undone"]):
        same = list(run)
        old = merged_events(event["text"] for event in same if event["version"] < new_from)
        for at, text in enumerate(merged_events(event["text"] for event in same)):
            told.append({"text": text, "undone": undone, "is_new": old[at : at + 1] != [text]})
    return told


def position_context(
    match: Match, shown: Json, events: Sequence[Json], new_from: int, changed: Collection[str] = ()
) -> dict[str, Any]:
    """Events of version `new_from` and later are marked, and the last few of them go beside the board."""
    told = _merged(events, new_from)
    latest = [event["text"] for event in told if event["is_new"] and not event["undone"]]
    table = shown["tabletop"]
    return {
        "match": match,
        "shown": shown,
        "seats": [{**seat, "left": LEAVINGS.get(seat["left"])} for seat in shown["seats"]],
        "has_scores": any(seat["score"] for seat in (match.outcome or shown)["seats"]),
        "layout": table and Layout(table, changed),
        "picture": None if table else board_picture(shown["board"]),
        "events": told[-max(len(latest), EVENTS_SHOWN) :][::-1],
        "latest": latest[-SENTENCES_BY_THE_BOARD:],
    }

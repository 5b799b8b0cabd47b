"""The record of a match: a header, and a chain of entries in which each hash covers the one before.

Nothing here needs the game's plugin.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any

from turnwright.core.values import Json, ranks_by

FORMAT = 1


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def entry_hash(entry: Json, previous_hash: str) -> str:
    return digest([previous_hash, {key: value for key, value in entry.items() if key != "hash"}])


def chained(entry: Json, previous_hash: str) -> Json:
    return {**entry, "hash": entry_hash(entry, previous_hash)}


def standing_entries(entries: Iterable[Json]) -> list[Json]:
    """The entries that no undo or rewind has taken back, with the rewinds that did it."""
    standing: list[Json] = []
    for entry in entries:
        while entry["kind"] == "rewind" and standing and standing[-1]["version"] > entry["to"]:
            standing.pop()
        standing.append(entry)
    return standing


def result_of(
    reason: str,
    merits: Sequence[Any],
    scores: Sequence[int | None],
    teams: Sequence[int],
    roles: Sequence[str],
    *,
    nobody_wins: bool = False,
) -> Json:
    """Sides are numbered from 0 and ranked as sides: two teams of two finish 1, 1, 2, 2.

    Where nobody wins, the ranks start at 2.
    """
    sides = list(dict.fromkeys(zip(teams, merits, strict=True)))
    places = [place + nobody_wins for place in ranks_by([merit for _, merit in sides])]
    numbers = [sides.index(side) for side in zip(teams, merits, strict=True)]
    seats = zip(numbers, scores, roles, strict=True)
    return {"reason": reason, "seats": [{"rank": places[n], "score": s, "side": n, "role": r} for n, s, r in seats]}


def ruling_entry(last: Json, result: Json) -> Json:
    """An organiser's decision, which ends the match without its plugin."""
    entry = {
        "version": last["version"] + 1,
        "kind": "ruling",
        "counter": last["counter"] + len(last["chance"]),
        "chance": [],
        "events": [{"text": "An organiser decides the result."}],
        "result": result,
    }
    return chained(entry, last["hash"])


def record_of(header: Json, names: Sequence[str], entries: Sequence[Json], seed: str) -> Json:
    result = entries[-1].get("result")
    return {"header": header, "players": list(names), "entries": list(entries), "result": result, "seed": seed}

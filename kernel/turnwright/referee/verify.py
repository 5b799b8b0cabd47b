"""Reading a record, and checking its chain, its dice and its moves."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnwright.core import records
from turnwright.core.chance import KeyedChance, seed_hash
from turnwright.core.errors import Refusal, Unplayable
from turnwright.core.records import digest
from turnwright.core.rules import rules_from
from turnwright.core.values import Json
from turnwright.kit.cardfiles import read_text_file
from turnwright.referee.position import replay

MAX_RECORD_BYTES = 50_000_000
_EXPORT_AGAIN = "Export the match again."


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True)


class _Event(_Shape):
    text: str


class _Placing(_Shape):
    rank: int
    score: int | float | None
    side: int
    role: str


class _Result(_Shape):
    reason: str
    seats: list[_Placing]


class _Entry(_Shape):
    version: int
    kind: Literal["start", "move", "resign", "stand-in", "rewind", "ruling"]
    counter: int
    chance: list[Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=2, max_length=2)]]
    events: list[_Event]
    hash: str
    to: int = 0


class _HouseRule(_Shape):
    name: str


class _Header(_Shape):
    game: str
    title: str
    rules_version: int
    options: dict[str, Any]
    house_rules: list[_HouseRule]
    content: dict[str, Any] | None
    content_hash: str
    seats: list[dict[str, Any]]
    seed_hash: str


class _Record(_Shape):
    header: _Header
    players: list[str] = Field(min_length=1)
    entries: list[_Entry] = Field(min_length=1)
    result: _Result
    seed: str


def read_record(path: Path) -> Json:
    """A record whose shape, chain and dice are sound. None of that needs the game's plugin."""
    text = read_text_file(path, MAX_RECORD_BYTES)
    try:
        record: Json = json.loads(text)
        _check_without_the_game(record)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{path} is cut short or isn't a record: its JSON breaks at {place}. {_EXPORT_AGAIN}") from None
    except (RecursionError, ValueError):
        raise Refusal(f"{path} is not a match record: its values are nested too deeply or too large.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}", remedy=refusal.remedy) from None
    return record


def verify_record(record: Json) -> None:
    """Check everything, and replay every move that stands. A refusal names the first place that is wrong."""
    _check_without_the_game(record)
    rules = rules_from(record["header"])
    try:
        for _ in replay(rules, record["seed"], record["entries"]):
            pass
    except Unplayable as error:
        made, now = record["header"]["rules_version"], rules.game.rules_version
        why = "" if made == now else f" It was played under rules version {made}, and version {now} is installed."
        raise Refusal(f"{error}{why}") from None


def _check_without_the_game(record: Json) -> None:
    _check_shape(record)
    header, entries = record["header"], record["entries"]
    if seed_hash(record["seed"]) != header["seed_hash"]:
        raise Refusal("The seed was altered: it doesn't match the hash that was published at the start.")
    if digest(header["content"]) != header["content_hash"]:
        raise Refusal("The cards in the header were altered: they don't match their hash.")
    chance, previous = KeyedChance(record["seed"]), digest(header)
    for version, entry in enumerate(entries):
        place = f"Version {version}" + (f" (the move {str(entry['move'])[:60]!r})" if "move" in entry else "")
        if entry["version"] != version or (entry["kind"] == "start") != (version == 0):
            raise Refusal(f"Version {version} is missing or out of order. {_EXPORT_AGAIN}")
        counter, chance.drawn = chance.counter, []
        for number, (face, sides) in enumerate(entry["chance"], 1):
            if (true_face := chance.roll(sides)) != face:
                raise Refusal(
                    f"{place} was altered: its die or draw {number} is {face}, but the seed gives {true_face}."
                )
        if entry["counter"] != counter or records.entry_hash(entry, previous) != entry["hash"]:
            raise Refusal(f"{place if version else 'The header or version 0'} was altered: it doesn't match its hash.")
        if entry["kind"] == "rewind" and not 0 <= entry.get("to", -1) < version:
            raise Refusal(f"{place} rewinds to a version that doesn't come before it.")
        previous = entry["hash"]
    if "result" not in entries[-1]:
        raise Refusal(f"The record is cut short after version {len(entries) - 1}. {_EXPORT_AGAIN}")
    if entries[-1]["result"] != record["result"]:
        raise Refusal(f"The result was altered: it is not the one that version {len(entries) - 1} gave.")


def _check_shape(record: Any) -> None:
    header = record.get("header") if isinstance(record, dict) else None
    if not isinstance(header, dict) or not isinstance(header.get("format"), int):
        raise Refusal("This is not a match record.", remedy="export-record")
    if header["format"] != records.FORMAT:
        raise Refusal(f"This record has format {header['format']!r}, and this version reads {records.FORMAT}. Upgrade.")
    try:
        _Record.model_validate(record)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"It is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}. {_EXPORT_AGAIN}") from None
    if not len(record["players"]) == len(header["seats"]) == len(record["result"]["seats"]):
        raise Refusal(f"Its players, seats and result don't agree in number. {_EXPORT_AGAIN}")


def record_text(record: Json) -> str:
    """JSON with one entry to a line, so that a difference between two records shows at its move."""
    entries = ",\n".join(json.dumps(entry) for entry in record["entries"])
    rest = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items() if key != "entries")
    return f'{{\n{rest}"entries": [\n{entries}\n]}}\n'

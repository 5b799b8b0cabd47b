"""Card files: TOML that lists what a set changes from the stock one."""

import difflib
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import tomli_w

from turnwright.core.content import content_data
from turnwright.core.errors import Refusal
from turnwright.core.game import Game
from turnwright.core.plugins import no_such
from turnwright.core.rules import read_content, stock_content
from turnwright.core.values import Json
from turnwright.kit.text import decode

MAX_CARD_FILE_BYTES = 1_000_000
MAX_NESTING = 12
MAX_ENTRIES_IN_A_SECTION = 200
ENTRY_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
_PLAIN_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "−": "-"})


def read_text_file(path: Path, most_bytes: int = MAX_CARD_FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > most_bytes:
        raise Refusal(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB. Check that it is the right file.")
    return decode(raw).text


def stock_data(game: Game) -> Json:
    data = content_data(stock_content(game))
    if data is None:
        raise Refusal(f"{game.title} has no cards or other content to show or change.")
    return data


def parse_card_file(game: Game, text: str, source: str) -> Json:
    """The whole set that a file describes, checked."""
    if not text.strip():
        raise Refusal(f"{source} is empty. Export a card set to get a file to edit.")
    changes = parse_toml(unicodedata.normalize("NFC", text), source)
    if (named := str(changes.pop("game", game.id)).strip().lower()) != game.id:
        raise Refusal(f"{source} is a card set for {named}, not for {game.id}.")
    data = stock_data(game)
    for section, entries in changes.items():
        if section not in data:
            raise Refusal(f"{source}: {no_such('section', section, data)}")
        if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
            raise Refusal(f"{source}: {section}: write each entry as a table, such as [{section}.my-entry].")
        for name, change in entries.items():
            _change_entry(data[section], name, change, f"{source}: {section}.{name}")
        if len(data[section]) > MAX_ENTRIES_IN_A_SECTION:
            raise Refusal(f"{source}: {section}: a section holds at most {MAX_ENTRIES_IN_A_SECTION} entries.")
    try:
        return content_data(read_content(game, data, source)) or {}
    except Refusal as refusal:
        raise Refusal(f"{refusal}{_misspelt_ids(stock_data(game), data)}") from None


def _misspelt_ids(stock: Json, data: Json) -> str:
    """A misspelt id reads as a new entry that lacks its fields, which would be a puzzling thing to be told."""
    return "".join(
        f"\n{section}.{name} is read as a new entry. Did you mean {near}?"
        for section, entries in data.items()
        for name in sorted(entries.keys() - stock[section].keys())
        for near in difflib.get_close_matches(name, stock[section], n=1)
    )


def parse_toml(text: str, source: str) -> Json:
    if len(text) > MAX_CARD_FILE_BYTES:
        raise Refusal(f"{source} is larger than the limit of {MAX_CARD_FILE_BYTES / 1e6:g} MB.")
    try:
        try:
            changes = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            changes = tomllib.loads(text.translate(_PLAIN_PUNCTUATION))  # As a word processor leaves it.
        if _depth(changes) <= MAX_NESTING:
            return changes
    except ValueError as error:
        raise Refusal(f"{source} is not valid TOML: {error}. Correct that place and try again.") from None
    except RecursionError:
        pass
    raise Refusal(f"{source} is nested more than {MAX_NESTING} deep, which no such file needs.")


def _depth(value: Any) -> int:
    if isinstance(value, dict | list):
        return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0


def _change_entry(entries: Json, name: str, change: Json, place: str) -> None:
    remove, replace = change.pop("remove", False), change.pop("replace", False)
    if not (isinstance(remove, bool) and isinstance(replace, bool)):
        raise Refusal(f"{place}: remove and replace take true or false.")
    if name not in entries and (remove or not ENTRY_ID.fullmatch(name)):
        raise Refusal(f"{place}: {no_such('entry', name, entries)} A new id is lower-case letters, digits and hyphens.")
    if remove:
        del entries[name]
    else:
        entries[name] = _edited(entries.get(name), change, replace)


def _edited(stock: Json | None, change: Json, replace: bool) -> Json:
    """A published entry that has been changed is house content from then on."""
    entry: Json = change if replace else _merged(stock, change)
    unchanged = stock is not None and _without_none(entry) == _without_none(stock)
    return entry if unchanged else {**entry, "origin": "house"}


def _merged(stock: Any, change: Any) -> Any:
    """Tables merge key by key, unless they name another effect. Anything else is replaced whole."""
    if not (isinstance(stock, dict) and isinstance(change, dict)):
        return change
    if change.get("effect", stock.get("effect")) != stock.get("effect") and isinstance(change.get("effect"), str):
        return change
    return {**stock, **{key: _merged(stock.get(key), value) for key, value in change.items()}}


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def card_file_text(game: Game, data: Json | None = None) -> str:
    """A file that `parse_card_file` reads back as this set, or as the stock set."""
    stock = stock_data(game)
    document: Json = {"game": game.id}
    for section, entries in (data or stock).items():
        document[section] = {name: {"remove": True} for name in stock[section] if name not in entries}
        for name, entry in entries.items():
            written = _without_none(entry)
            merges = _without_none(_merged(stock[section].get(name), written)) == written
            document[section][name] = written if merges else {"replace": True, **written}
    advice = (
        f"# Cards for {game.title}. Play with them: turnwright play {game.id} --cards THIS-FILE\n"
        "# You may delete whatever you don't change. To take an entry out, give it `remove = true`.\n\n"
    )
    return advice + tomli_w.dumps(document)

"""The form for one entry, built from its shape. The game's own models then judge what was typed."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from turnwright.host import Json, Refusal

from .differences import in_words, label_of
from .shapes import Shape

ROOT = "entry"
MOST_ROWS = 500
LONG_TEXT = 30
_PLACE = re.compile(r"([\w#.-]+): (.*)", re.DOTALL)
_OMITTED: Any = object()
_REWORDED = {
    "this key is missing": "fill this in",
    ", without quotes": "",
    " after validation": "",
    " (found null)": "",
    "String should": "it should",
    "Tuple should": "it should",
}


class Pairs(list[tuple[Any, Any]]):
    """A table of names and values while it is being typed, when a name may still be blank or repeated."""


class Reader:
    """Turns a posted form into an entry. What can't be read stays as it was typed, for the models to refuse."""

    def __init__(self, posted: Mapping[str, Any]) -> None:
        self.posted = posted
        self.verb, _, self.target = str(posted.get("rows", "")).partition(" ")

    def read(self, shape: Shape, name: str = ROOT) -> Any:
        value = self._read(shape, name)
        return None if value is _OMITTED else value

    def _read(self, shape: Shape, name: str) -> Any:
        typed = str(self.posted.get(name, "")).replace("\0", "").replace("\r\n", "\n")
        match shape.kind:
            case "fixed":
                return shape.schema.get("const")
            case "flag":
                return bool(typed)
            case "text":
                return typed.strip()
            case "choice":
                return next((choice for choice in shape.schema["enum"] if str(choice) == typed), _OMITTED)
            case "number":
                return _number(typed) if typed.strip() else _OMITTED
            case "numbers":
                return [_number(word) for word in re.split(r"[\s,;]+", typed) if word]
            case "lines":
                # Leading spaces stay, since the rows of a map may be indented.
                return [line.rstrip() for line in typed.split("\n") if line.strip()]
            case "group":
                values = {key: self._read(part, f"{name}.{key}") for key, part in shape.fields.items()}
                return {key: value for key, value in values.items() if value is not _OMITTED}
            case "either":
                chosen = _count(typed, len(shape.options) - 1)
                return self._read(shape.options[chosen], f"{name}.{chosen}")
            case "list":
                rows = [self.read(shape.item(at), f"{name}.{at}") for at in range(_count(typed, MOST_ROWS))]
                return self._rearranged(name, rows, lambda: shape.item(len(rows)).blank())
            case "map":
                pairs = [
                    (self.read(shape.key, f"{name}.{at}.key"), self.read(shape.value, f"{name}.{at}.value"))
                    for at in range(_count(typed, MOST_ROWS))
                ]
                return Pairs(self._rearranged(name, pairs, lambda: ("", shape.value.blank())))
        try:
            return json.loads(typed)
        except (ValueError, RecursionError):
            return _OMITTED

    def _rearranged(self, name: str, rows: list[Any], new_row: Any) -> list[Any]:
        """After the button that was pressed, if it is one of this list's."""
        if (self.verb, self.target) == ("add", name):
            return [*rows, new_row()]
        for at in range(len(rows)):
            if self.target == f"{name}.{at}" and self.verb == "remove":
                return rows[:at] + rows[at + 1 :]
            if self.target == f"{name}.{at}" and self.verb == "raise" and at:
                return [*rows[: at - 1], rows[at], rows[at - 1], *rows[at + 1 :]]
        return rows


def _number(typed: str) -> Any:
    text = typed.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,18}(\.0*)?", text):
        return int(text.partition(".")[0])
    return float(text) if re.fullmatch(r"[+-]?\d{0,18}\.\d{1,20}", text) else typed


def _count(typed: str, most: int) -> int:
    return min(int(typed), most) if re.fullmatch(r"\d{1,6}", typed) else 0


def finished(value: Any) -> Any:
    """What `Reader` read, as plain data."""
    if isinstance(value, Pairs):
        names = [name for name, _ in value if name not in ("", None)]
        for name in names:
            if names.count(name) > 1:
                raise Refusal(f"{name} is listed twice. Remove one of the two.")
        if any(name in ("", None) and item is not None for name, item in value):
            raise Refusal("A row has a value but no name. Name it or remove it.")
        return {str(name): finished(item) for name, item in value if name in names}
    if isinstance(value, dict):
        return {key: finished(item) for key, item in value.items()}
    return [finished(item) for item in value] if isinstance(value, list) else value


@dataclass
class Control:
    """One input, or a group of them, as the template draws it."""

    shape: Shape
    name: str
    label: str
    help: str = ""
    value: Any = ""
    parts: list["Control"] = field(default_factory=list)
    # What an error message calls it, within its entry.
    place: str = ""
    errors: list[str] = field(default_factory=list)
    shown: bool = True
    # In a list's later rows, which need no hints of their own.
    repeated: bool = False
    suggestions: str = ""

    @property
    def kind(self) -> str:
        return self.shape.kind

    @property
    def hint(self) -> str:
        schema = (self.shape.item(0) if self.kind == "numbers" else self.shape).schema
        limits = f"{schema['minimum']} to {schema['maximum']}." if {"minimum", "maximum"} <= schema.keys() else ""
        layout = {"lines": "One on each line.", "numbers": "Put commas between them."}.get(self.kind, "")
        return "" if self.repeated else " ".join(filter(None, (self.help, limits, layout)))

    @property
    def is_count(self) -> bool:
        """Whether a phone's keypad of digits alone is enough."""
        return self.shape.schema.get("type") == "integer" and self.shape.schema.get("minimum", -1) >= 0

    @property
    def has_lines(self) -> bool:
        return "\n" in self.value

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(str(choice), in_words(choice)) for choice in self.shape.schema["enum"]]

    @property
    def is_long(self) -> bool:
        schema = self.shape.schema
        return len(self.value) > LONG_TEXT or ("pattern" not in schema and schema.get("maxLength", 0) > 4 * LONG_TEXT)

    @property
    def line_count(self) -> int:
        return max(2, min(20, str(self.value).count("\n") + 2))

    @property
    def can_grow(self) -> bool:
        schema = self.shape.schema
        return len(self.parts) < int(schema.get("maxItems") or schema.get("maxProperties") or MOST_ROWS)

    @property
    def can_shrink(self) -> bool:
        return len(self.parts) > int(self.shape.schema.get("minItems", 0))

    @property
    def can_reorder(self) -> bool:
        return self.kind == "list" and "prefixItems" not in self.shape.schema

    def walk(self) -> Iterator["Control"]:
        yield self
        for part in self.parts:
            if part.shown:
                yield from part.walk()


class Builder:
    """Makes the controls for an entry of a card set."""

    def __init__(self, cards: Json) -> None:
        self.suggested = _sections_named_by_fields(cards)

    def entry(self, shape: Shape, value: Any) -> Control:
        root = self._control(shape, value, ROOT, "", "", spare=False)
        root.parts = [part for part in root.parts if part.name != f"{ROOT}.origin"]
        return root

    def _control(self, shape: Shape, value: Any, name: str, label: str, place: str, spare: bool) -> Control:
        """A `spare` control belongs to an option that isn't chosen."""
        control = Control(shape, name, label, shape.help, place=place)

        def part(inner: Shape, item: Any, suffix: object, label: str, step: object) -> Control:
            return self._control(inner, item, f"{name}.{suffix}", label, f"{place}.{step}".lstrip("."), spare)

        match shape.kind:
            case "group":
                given = value if isinstance(value, dict) else {}
                for key, inner in shape.fields.items():
                    if inner.kind != "fixed":
                        control.parts.append(part(inner, given.get(key, inner.blank()), key, label_of(key), key))
                        control.parts[-1].suggestions = self.suggested.get(key, "")
            case "list":
                rows = enumerate(value if isinstance(value, list) else [])
                control.parts = [part(shape.item(at), row, at, f"{label} {at + 1}", f"#{at + 1}") for at, row in rows]
                for row in control.parts[1:]:
                    for inside in row.walk():
                        inside.repeated = True
            case "map":
                for at, (key, item) in enumerate(value.items() if isinstance(value, dict) else value or ()):
                    pair = [part(shape.key, key, f"{at}.key", "Name", key)]
                    pair[0].suggestions = self.suggested.get(name.rpartition(".")[2], "")
                    pair.append(part(shape.value, item, f"{at}.value", "Value", key))
                    control.parts.append(Control(_PAIR, f"{name}.{at}", f"{label} {at + 1}", parts=pair))
            case "either":
                self._add_options(control, value, spare)
            case "lines" | "numbers":
                control.value = ("\n" if shape.kind == "lines" else ", ").join(map(str, value or ()))
            case "flag":
                control.value = bool(value)
            case "other":
                control.value = json.dumps(value)
            case _:
                control.value = "" if value is None else str(value)
        return control

    def _add_options(self, control: Control, value: Any, spare: bool) -> None:
        options = control.shape.options
        chosen = next((at for at, option in enumerate(options) if option.fits(value)), 0)
        control.value = chosen
        for at, option in enumerate(options):
            given, name = value if at == chosen else option.blank(), f"{control.name}.{at}"
            if spare and at != chosen:
                # Options within options are endless if an effect can hold effects. Saving brings these up.
                built = Control(_NOTHING, name, option.name)
            else:
                built = self._control(option, given, name, option.name, control.place, spare or at != chosen)
            built.shown = at == chosen
            control.parts.append(built)


_PAIR = Shape({"type": "object", "properties": {}}, {})
_NOTHING = Shape({"type": "null"}, {})


def _sections_named_by_fields(cards: Json) -> dict[str, str]:
    """Fields whose values or keys are only ever the ids of one section, so that those ids can be offered."""
    seen: dict[str, set[str]] = {}

    def note(value: Any) -> None:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, dict) and isinstance(key, str) and item and value is not cards:
                seen.setdefault(key, set()).update(item)
            if isinstance(item, dict | list):
                note(item)
            elif isinstance(item, str) and isinstance(key, str) and item:
                seen.setdefault(key, set()).add(item)

    note(cards)
    return {key: section for key, texts in seen.items() for section, entries in cards.items() if texts <= set(entries)}


def place_errors(root: Control, problems: list[str], entry: str) -> list[str]:
    """Puts each problem of the form `section.id.field: reason` beside its field, and returns the others."""
    controls = {control.place: control for control in root.walk() if control.kind != "fixed"}
    others = []
    for problem in problems:
        found = _PLACE.fullmatch(problem)
        place = found[1].removeprefix(f"{entry}.") if found and found[1].startswith(f"{entry}.") else ""
        while place and place not in controls:
            place = place.rpartition(".")[0]
        if found and place:
            controls[place].errors.append(_sentence(found[2]))
        else:
            others.append(_sentence(found[2]) if found and found[1] == entry else problem)
    return others


def _sentence(reason: str) -> str:
    """The kernel words its reasons for someone who edits a file."""
    for in_a_file, on_a_form in _REWORDED.items():
        reason = reason.replace(in_a_file, on_a_form)
    return reason[:1].upper() + reason[1:].rstrip(".") + "."

"""The types of a game's entries, read from the JSON Schema of its content models."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from turnwright.host import Game, Json, Refusal, stock_content

from .differences import in_words, label_of

Kind = Literal[
    "fixed", "choice", "flag", "number", "text", "lines", "numbers", "group", "union", "list", "map", "other"
]
DEEPEST = 10  # An effect that can hold effects has no end.


@dataclass(frozen=True)
class Schema:
    """The type of one value. `name` is that of the model's field which holds it."""

    json: Json
    definitions: Json
    name: str = ""
    depth: int = 0

    def inner(self, json: Json, name: str = "") -> "Schema":
        """What a field says of itself, such as its description, outranks what its model says."""
        if "$ref" in json:
            json = {**self.definitions[json["$ref"].rpartition("/")[2]], **json}
        return Schema(json, self.definitions, name or self.name, self.depth + 1)

    @property
    def kind(self) -> Kind:
        json, type_ = self.json, self.json.get("type")
        if self.depth > DEEPEST:
            return "other"
        if "const" in json or type_ == "null":
            return "fixed"
        if "enum" in json:
            return "choice"
        if "oneOf" in json or "anyOf" in json:
            return "union"
        if type_ == "object":
            is_map = isinstance(json.get("additionalProperties"), dict) or "patternProperties" in json
            return "group" if "properties" in json else "map" if is_map else "other"
        if type_ == "array":
            simple: dict[Kind, Kind] = {"text": "lines", "number": "numbers"}
            return "list" if "prefixItems" in json else simple.get(self.item(0).kind, "list")
        plain: dict[Any, Kind] = {"boolean": "flag", "integer": "number", "number": "number", "string": "text"}
        return plain.get(type_, "other")

    @property
    def help(self) -> str:
        json = self.item(0).json if self.kind == "numbers" else self.json
        limits = f" {json['minimum']} to {json['maximum']}." if {"minimum", "maximum"} <= json.keys() else ""
        return f"{self.json.get('description', '')}{limits}".replace("`", "").strip()

    @property
    def fields(self) -> dict[str, "Schema"]:
        return {name: self.inner(json, name) for name, json in self.json.get("properties", {}).items()}

    @property
    def options(self) -> list["Schema"]:
        return [self.inner(json) for json in self.json.get("oneOf") or self.json["anyOf"]]

    @property
    def key(self) -> "Schema":
        return self.inner({"type": "string", "minLength": 1, **self.json.get("propertyNames", {})})

    @property
    def value(self) -> "Schema":
        patterned = self.json.get("patternProperties", {})
        return self.inner(next(iter(patterned.values())) if patterned else self.json["additionalProperties"])

    def item(self, at: int) -> "Schema":
        leading = self.json.get("prefixItems", ())
        return self.inner(leading[at] if at < len(leading) else self.json.get("items", {}))

    @property
    def option_label(self) -> str:
        """What to call this among a union's options."""
        if self.kind == "fixed":
            return label_of(in_words(self.json.get("const")))
        if self.kind == "group":
            return label_of(str(next(iter(constants(self.fields).values()), self.json.get("title", "details"))))
        return {"number": "A number", "text": "Text", "flag": "Yes or no", "choice": "One of"}.get(self.kind, "A list")

    def fits(self, value: Any) -> bool:
        if self.kind in ("fixed", "choice"):
            return value in self.json.get("enum", [self.json.get("const")])
        if self.kind == "group":
            is_tagged = isinstance(value, dict) and constants(self.fields).items() <= value.items()
            return is_tagged and value.keys() <= self.fields.keys()
        types = {"flag": (bool,), "number": (int, float), "text": (str,), "map": (dict, tuple)}
        return type(value) in types.get(self.kind, (list,))


def constants(fields: dict[str, Schema]) -> Json:
    """The fields that have only one value, such as the name of an effect."""
    return {name: field.json.get("const") for name, field in fields.items() if field.kind == "fixed"}


@cache
def sections(game: Game) -> dict[str, Schema]:
    """Each is a map, whose `value` is the type of its entries."""
    stock = stock_content(game)
    if stock is None:
        raise Refusal(f"{game.title} has no cards or other content to change.")
    json = stock.model_json_schema(by_alias=False)
    return {name: field for name, field in Schema(json, json.get("$defs", {})).fields.items() if field.kind == "map"}

"""The shapes of a game's cards, read from the JSON Schema of its content models."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from turnwright.host import Content, Json, Refusal, plugins, stock_content

from .differences import in_words, label_of

Kind = Literal[
    "fixed", "choice", "flag", "number", "text", "lines", "numbers", "group", "either", "list", "map", "other"
]
DEEPEST = 10


@dataclass(frozen=True)
class Shape:
    schema: Json
    definitions: Json
    depth: int = 0

    def inner(self, schema: Json) -> "Shape":
        """What a field says of itself, such as its description, outranks what its model says."""
        if "$ref" in schema:
            schema = {**self.definitions[schema["$ref"].rpartition("/")[2]], **schema}
        return Shape(schema, self.definitions, self.depth + 1)

    @property
    def kind(self) -> Kind:
        schema, type_ = self.schema, self.schema.get("type")
        if self.depth > DEEPEST:
            return "other"
        if "const" in schema or type_ == "null":
            return "fixed"
        if "enum" in schema:
            return "choice"
        if "oneOf" in schema or "anyOf" in schema:
            return "either"
        if type_ == "object":
            is_map = isinstance(schema.get("additionalProperties"), dict) or "patternProperties" in schema
            return "group" if "properties" in schema else "map" if is_map else "other"
        if type_ == "array":
            simple: dict[Kind, Kind] = {"text": "lines", "number": "numbers"}
            return "list" if "prefixItems" in schema else simple.get(self.item(0).kind, "list")
        plain: dict[Any, Kind] = {"boolean": "flag", "integer": "number", "number": "number", "string": "text"}
        return plain.get(type_, "other")

    @property
    def help(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def fields(self) -> dict[str, "Shape"]:
        return {name: self.inner(schema) for name, schema in self.schema.get("properties", {}).items()}

    @property
    def options(self) -> list["Shape"]:
        return [self.inner(schema) for schema in self.schema.get("oneOf") or self.schema["anyOf"]]

    @property
    def key(self) -> "Shape":
        return self.inner({"type": "string", **self.schema.get("propertyNames", {})})

    @property
    def value(self) -> "Shape":
        patterned = self.schema.get("patternProperties", {})
        return self.inner(next(iter(patterned.values())) if patterned else self.schema["additionalProperties"])

    def item(self, at: int) -> "Shape":
        leading = self.schema.get("prefixItems", ())
        return self.inner(leading[at] if at < len(leading) else self.schema.get("items", {}))

    @property
    def tags(self) -> Json:
        """The fixed fields by which one kind of group is told from another, such as its effect."""
        return {name: field.schema.get("const") for name, field in self.fields.items() if field.kind == "fixed"}

    @property
    def name(self) -> str:
        """What to call this among the options of an `either`."""
        if self.kind == "fixed":
            return label_of(in_words(self.schema.get("const")))
        if self.kind == "group":
            return label_of(str(next(iter(self.tags.values()), self.schema.get("title", "details"))))
        return {"number": "A number", "text": "Text", "flag": "Yes or no", "choice": "One of"}.get(self.kind, "A list")

    def fits(self, value: Any) -> bool:
        if self.kind in ("fixed", "choice"):
            return value in self.schema.get("enum", [self.schema.get("const")])
        if self.kind == "group":
            tagged = isinstance(value, dict) and all(value.get(name) == tag for name, tag in self.tags.items())
            return tagged and value.keys() <= self.fields.keys()
        types = {"flag": (bool,), "number": (int, float), "text": (str,), "map": (dict,)}
        return type(value) in types.get(self.kind, (list,))

    def blank(self) -> Any:
        """What a new one starts as."""
        if "default" in self.schema:
            return self.schema["default"]
        match self.kind:
            case "fixed":
                return self.schema.get("const")
            case "group":
                return {name: field.blank() for name, field in self.fields.items()}
            case "either":
                return self.options[0].blank()
            case "list":
                return [self.item(at).blank() for at in range(self.schema.get("minItems", 0))]
        return None


@dataclass(frozen=True)
class Section:
    name: str
    help: str
    entry: Shape

    @property
    def title(self) -> str:
        return label_of(self.name)


def sections(game: str) -> dict[str, Section]:
    found = plugins.find_game(game)
    stock = stock_content(found)
    if stock is None:
        raise Refusal(f"{found.title} has no cards or other content to change.")
    return _sections(type(stock))


@cache
def _sections(model: type[Content]) -> dict[str, Section]:
    schema = model.model_json_schema(by_alias=False)
    whole = Shape(schema, schema.get("$defs", {}))
    return {name: Section(name, shape.help, shape.value) for name, shape in whole.fields.items() if shape.kind == "map"}

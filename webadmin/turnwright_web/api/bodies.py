"""Reading requests strictly: JSON within limits, of the right types, with no field that we would ignore."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import serializers
from rest_framework.parsers import BaseParser

from turnwright_web.api.errors import Malformed, TooLarge

LARGEST_BODY = 2 * 1024 * 1024
DEEPEST_NESTING = 8
LARGEST_NUMBER = 2**31 - 1
_TOO_DEEP = f"JSON can be nested {DEEPEST_NESTING} deep at most."
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TYPES: dict[type, tuple[str, tuple[type, ...]]] = {
    serializers.CharField: ("text", (str,)),
    serializers.DateField: ("a date, as text", (str,)),
    serializers.IntegerField: ("a whole number", (int,)),
    serializers.FloatField: ("a number", (int, float)),
    serializers.BooleanField: ("true or false", (bool,)),
}


class LimitedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        raw = stream.read(LARGEST_BODY + 1)
        if len(raw) > LARGEST_BODY:
            raise TooLarge(f"A request's body can have {LARGEST_BODY:,} bytes at most.")
        try:
            body = json.loads(raw)
        except RecursionError:
            raise Malformed(_TOO_DEEP) from None
        except ValueError as error:
            raise Malformed(f"The body isn't JSON: {str(error)[:200]}.") from None
        if not isinstance(body, dict):
            raise Malformed("The body must be a JSON object.")
        check_storable(body)
        return body


def check_storable(value: object, depth: int = 0) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise Malformed("Text can't hold a NUL or half a surrogate pair.")
    if isinstance(value, float) and not math.isfinite(value):
        raise Malformed("Numbers must be finite.")
    if isinstance(value, dict | list | tuple):
        if depth == DEEPEST_NESTING:
            raise Malformed(_TOO_DEEP)
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            check_storable(part, depth + 1)


class Body(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict):
            problems = {name: self._problem(name, value) for name, value in data.items()}
            if any(problems.values()):
                raise serializers.ValidationError({name: problem for name, problem in problems.items() if problem})
        return super().to_internal_value(data)

    def _problem(self, name: str, value: object) -> str | None:
        if name not in self.fields:
            return f"There is no such field. The fields are: {', '.join(self.fields) or 'none'}."
        field, values = self.fields[name], [value]
        if isinstance(field, serializers.ListField) and isinstance(value, list):
            field, values = field.child, value
        elif isinstance(field, serializers.DictField) and isinstance(value, dict):
            field, values = field.child, list(value.values())
        wanted, types = _TYPES.get(type(field), ("", ()))
        # The fields themselves would take 7 for text, and "yes" for true.
        if types and any(each is not None and type(each) not in types for each in values):
            return f"Give {wanted}."
        return None


def whole_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(**{"min_value": 0, "max_value": LARGEST_NUMBER, **options})


def name_list(most: int, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=200), max_length=most, default=list, **options)


def read(body: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    checked = body(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)

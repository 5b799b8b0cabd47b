"""Copying and saving, derived from the types of a state's fields."""

import dataclasses
import enum
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any

from turnwright.core.errors import GameFault

_ATOMS = (int, float, str, bool, type(None))


def dump(kind: Any, value: Any) -> Any:
    return _adapter(kind).dump_python(value, mode="json", warnings="error")


def load(kind: Any, data: Any) -> Any:
    return _adapter(kind).validate_python(data)


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


@cache
def copier(kind: Any) -> Callable[[Any], Any]:
    """A function that copies what can change and shares what can't.

    It is compiled from the type, as `dataclasses` compiles `__init__`, which makes it about ten times `deepcopy`.
    """
    names: dict[str, Any] = {}
    copy: Callable[[Any], Any] = eval(f"lambda value: {_copying(kind, 'value', names)}", names)
    return copy


def _copying(kind: Any, value: str, names: dict[str, Any]) -> str:
    """An expression for a copy of `value`, or `value` itself where it can be shared."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind in _ATOMS or origin is typing.Literal or (isinstance(kind, type) and issubclass(kind, enum.Enum)):
        return value
    if origin in (list, dict) or (origin is tuple and parts[-1:] == (...,)):
        item = _copying(parts[-1] if origin is dict else parts[0], "item", names)
        if item == "item":
            return value if origin is tuple else f"{value}.copy()"
        if origin is dict:
            return f"{{key: {item} for key, item in {value}.items()}}"
        return f"{'tuple' if origin is tuple else ''}([{item} for item in {value}])"
    if origin in (tuple, typing.Union, types.UnionType) and all(_copying(p, value, names) == value for p in parts):
        return value
    if origin is tuple:
        return "(" + "".join(f"{_copying(part, f'{value}[{at}]', names)}, " for at, part in enumerate(parts)) + ")"
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and type(None) in parts:
        present = next(part for part in parts if part is not type(None))
        return f"(None if {value} is None else {_copying(present, value, names)})"
    if isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return _copying_fields(kind, value, names)
    raise GameFault(
        f"A state can't hold {kind!r}. Use dataclasses, named tuples, lists, dicts, tuples, enums, "
        "numbers, text and None, with the type of every item given."
    )


def _copying_fields(kind: Any, value: str, names: dict[str, Any]) -> str:
    hints = typing.get_type_hints(kind)
    is_dataclass = dataclasses.is_dataclass(kind)
    fields = [field.name for field in dataclasses.fields(kind)] if is_dataclass else kind._fields
    copies = {field: _copying(hints[field], f"{value}.{field}", names) for field in fields}
    frozen = not is_dataclass or vars(kind)["__dataclass_params__"].frozen
    if frozen and all(copy == f"{value}.{field}" for field, copy in copies.items()):
        return value
    name = f"kind{len(names)}"
    names[name] = kind
    by_keyword = is_dataclass and any(field.kw_only for field in dataclasses.fields(kind))
    return f"{name}({', '.join(f'{field}={copy}' if by_keyword else copy for field, copy in copies.items())})"

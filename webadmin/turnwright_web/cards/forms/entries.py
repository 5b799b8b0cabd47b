"""An entry's form, built from its schema. Fields read what was typed, and the game's own models then judge it."""

# django-jsonform 2.23 can't draw a Warcraft faction, whose deck is a `dict[str, int]`, and it lists a Homestead
# character's abilities as "Option 1" to "Option 7".

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from django import forms

from turnwright.host import Json

from ..differences import in_words, label_of
from ..schema import Schema, constants

MOST_ROWS = 500
LONG_TEXT = 30
DEEPEST_PREVIEW = 5  # A deeper union shows an option's fields only once it is chosen and sent.

Children = list[tuple[str, forms.BoundField]]
"""A form's fields, each with the step by which the game's refusals name it."""


def field_for(schema: Schema, label: str, initial: Any, data: Any, prefix: str) -> forms.Field:
    """The form field for a value. `data` and `prefix` are for the sub-form of one that has parts."""
    common = {"label": label, "initial": initial, "required": False, "template_name": "common/field.html"}
    field: forms.Field
    match schema.kind:
        case "group":
            field = NestedField(GroupForm(schema.fields, data=data, initial=initial, prefix=prefix), label)
        case "union":
            field = NestedField(UnionForm(schema, label, data, initial, prefix), label)
        case "list" | "map":
            formset = MapFormSet if schema.kind == "map" else ListFormSet
            field = NestedField(formset(schema, label, data, initial, prefix), label)
        case "flag":
            field = forms.BooleanField(**common)
        case "choice":
            values = {str(value): value for value in schema.json["enum"]}
            choices = [(text, in_words(value)) for text, value in values.items()]
            field = forms.TypedChoiceField(choices=choices, coerce=values.get, empty_value=values.get(""), **common)
        case "number":
            field = ParsedField(_number, **common | {"required": "default" not in schema.json})
            is_count = schema.json["type"] == "integer" and schema.json.get("minimum", -1) >= 0
            field.widget.attrs |= {"class": "number", "inputmode": "numeric" if is_count else "text"}
        case "numbers":
            field = ParsedField(_numbers, **common)
            field.initial = ", ".join(map(str, initial)) if isinstance(initial, list) else initial
            field.help_text = "Put commas between them."
        case "lines":
            lines = initial or []
            widget = forms.Textarea({"rows": min(20, len(lines) + 2), "wrap": "off", "spellcheck": "false"})
            field = ParsedField(_lines, widget=widget, **common | {"initial": "\n".join(lines)})
            field.help_text = "One on each line."
        case "text":
            field = ParsedField(str.strip, **common | {"required": bool(schema.json.get("minLength"))})
            field.widget.attrs["list"] = f"ids-{schema.name}"
            if initial and ("\n" in initial or len(initial) > LONG_TEXT):
                field.widget = forms.Textarea({"rows": 2})
        case _:
            field = ParsedField(json.loads, **common | {"initial": json.dumps(initial)})
            field.widget.attrs["readonly"] = True
            field.help_text = "This can be changed only in a card file."
    field.help_text = f"{schema.help} {field.help_text}".strip()
    return field


def _number(text: str) -> float | None:
    """A whole number becomes an `int`, which a model's `float` takes too."""
    number = forms.DecimalField(required=False, max_digits=40).clean(text.strip().replace("−", "-"))
    return None if number is None else int(number) if number == int(number) else float(number)


def _numbers(text: str) -> list[float | None]:
    return [_number(word) for word in re.split(r"[\s,;]+", text) if word]


def _lines(text: str) -> list[str]:
    """Leading spaces stay, since the rows of a map may be indented."""
    return [line.rstrip() for line in text.split("\n") if line.strip()]


class ParsedField(forms.Field):
    """Text that a function turns into the value."""

    def __init__(self, parse: Callable[[str], Any], **kwargs: Any) -> None:
        super().__init__(error_messages={"required": "Fill this in."}, **kwargs)
        self.parse = parse

    def to_python(self, value: str | None) -> Any:
        with suppress(ValueError, RecursionError):
            return self.parse((value or "").replace("\0", "").replace("\r\n", "\n"))
        raise forms.ValidationError("This can't be read.")


class NestedField(forms.Field):
    """A sub-form or a formset, as one field of its parent."""

    def __init__(self, form: "GroupForm | UnionForm | ListFormSet", label: str) -> None:
        super().__init__(label=label, required=False, template_name="cards/forms/nested.html")
        self.form = form

    def clean(self, value: Any) -> Any:
        if not self.form.is_valid():
            raise forms.ValidationError([])  # The messages are beside the sub-form's own fields.
        return self.form.value()


def _value(field: forms.BoundField) -> Any:
    """Cleaned, or as it was typed where that fails, so that it can be shown again."""
    if isinstance(field.field, NestedField):
        return field.field.form.value()
    return field.data if field.errors else field.form.cleaned_data[field.name]


class GroupForm(forms.Form):
    """A model's fields. It also holds one row of a list, or one option of a union."""

    template_name = "cards/forms/group.html"

    def __init__(self, schemas: dict[str, Schema], label: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.constants = constants(schemas)
        for name, schema in schemas.items():
            if name not in self.constants:
                initial = self.initial.get(name, schema.json.get("default"))
                data = self.data if self.is_bound else None
                self.fields[name] = field_for(schema, label or label_of(name), initial, data, self.add_prefix(name))
        self.initial = {}  # Each field has its own, as text.

    def value(self) -> Json:
        """A number or a choice that was left empty takes its default."""
        given = (field for field in self if isinstance(field.field, NestedField) or _value(field) is not None)
        return self.constants | {field.name: _value(field) for field in given}

    def children(self) -> Children:
        return [(field.name, field) for field in self]


class UnionForm(forms.Form):
    """A choice between types, such as effects, with a sub-form for each. Only the chosen one is bound."""

    template_name = "cards/forms/union.html"

    def __init__(self, schema: Schema, label: str, data: Any, initial: Any, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        options = {str(at): option for at, option in enumerate(schema.options)}
        fitting = next((at for at, option in options.items() if option.fits(initial)), "0")
        choices = [(at, option.option_label) for at, option in options.items()]
        widget = forms.Select({"aria-label": label, "data-options": True})
        self.fields["choice"] = forms.ChoiceField(choices=choices, initial=fitting, widget=widget)
        self.chosen = self["choice"].value() if self["choice"].value() in options else fitting
        self.options = {
            at: GroupForm(
                {"item": option} if at == self.chosen or schema.depth <= DEEPEST_PREVIEW else {},
                option.option_label,
                data=data if at == self.chosen else None,
                initial={"item": initial} if at == fitting else None,
                prefix=self.add_prefix(at),
            )
            for at, option in options.items()
        }

    def is_valid(self) -> bool:
        return super().is_valid() and self.options[self.chosen].is_valid()

    def value(self) -> Any:
        return self.options[self.chosen].value().get("item")

    def children(self) -> Children:
        return [("", field) for field in self.options[self.chosen]]


class ListFormSet(forms.BaseFormSet[GroupForm]):
    """A list's rows. Its buttons are named `rows`, and add, remove or raise one without saving."""

    template_name = "cards/forms/rows.html"
    # What `formset_factory` would set.
    form, renderer, extra, absolute_max = GroupForm, None, 0, MOST_ROWS
    can_order = can_delete = validate_min = validate_max = False

    def __init__(self, schema: Schema, label: str, data: Any, initial: Any, prefix: str) -> None:
        missing = {"missing_management_form": "Fill this in."}
        super().__init__(data, prefix=prefix, initial=self.rows_of(initial or ()), error_messages=missing)
        self.schema, self.label = schema, label
        self.min_num = schema.json.get("minItems", 0)
        self.max_num = schema.json.get("maxItems") or schema.json.get("maxProperties") or MOST_ROWS
        self.can_raise = schema.kind == "list" and "prefixItems" not in schema.json

    def rows_of(self, value: Any) -> list[Json]:
        return [{"item": item} for item in value]

    def get_form_kwargs(self, index: Any) -> Json:
        label = f"{self.label} {index + 1}"
        return {"schemas": {"item": self.schema.item(index)}, "label": label, "empty_permitted": False}

    def rows(self) -> list[Json]:
        """After the button that was pressed, if it is one of this list's."""
        rows, button = [form.value() for form in self], self.data.get("rows")
        if button == f"add {self.prefix}":
            rows.append({})
        for at, form in enumerate(self):
            if button == f"remove {form.prefix}":
                del rows[at]
            if button == f"raise {form.prefix}":
                rows.insert(at - 1, rows.pop(at))
        return rows

    def value(self) -> Any:
        return [row.get("item") for row in self.rows()]

    def children(self) -> Children:
        return [(f"#{number}", field) for number, form in enumerate(self, 1) for field in form]


class MapFormSet(ListFormSet):
    """Names and their values. While rows are being rearranged it is pairs, as a name may be blank or repeated."""

    def rows_of(self, value: Any) -> list[Json]:
        return [{"name": name, "value": item} for name, item in (value.items() if isinstance(value, dict) else value)]

    def get_form_kwargs(self, index: Any) -> Json:
        return {"schemas": {"name": self.schema.key, "value": self.schema.value}, "empty_permitted": False}

    def clean(self) -> None:
        names = [_value(form["name"]) for form in self]
        if repeated := [name for name in names if name and names.count(name) > 1]:
            raise forms.ValidationError(f"{repeated[0]} is listed twice. Remove one of the two.")

    def value(self) -> Any:
        pairs = tuple((row.get("name"), row.get("value")) for row in self.rows())
        return pairs if "rows" in self.data else dict(pairs)

    def children(self) -> Children:
        return [(str(_value(form["name"])), field) for form in self for field in form]


class EntryForm(forms.Form):
    """`version` is the digest of the entry as it was when the form was opened. Only a new entry has an `id`."""

    version = forms.CharField(widget=forms.HiddenInput, required=False)
    id = forms.CharField(required=False, help_text="What players type: lower-case letters, digits and hyphens.")

    def __init__(self, schema: Schema, name: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.name = name
        if name:
            del self.fields["id"]
        schemas = {key: field for key, field in schema.fields.items() if key != "origin"}
        self.group = GroupForm(schemas, data=kwargs.get("data"), initial=self.initial["entry"], prefix="entry")
        self.is_removal = bool(name) and "remove" in self.data
        self.fields["entry"] = forms.Field(required=False) if self.is_removal else NestedField(self.group, "")

    def clean_id(self) -> None:
        self.name = "-".join(self.cleaned_data["id"].lower().split())

    def add_problem(self, section: str, problem: str) -> None:
        """Puts one of the game's `section.id.field: reason` lines beside its field, or else above the form."""
        place, reason = found.groups() if (found := re.fullmatch(r"(\S+): (.*)", problem)) else ("", problem)
        reason = re.sub(r"`|, without quotes| \(found .*\)$", "", reason).rstrip(".")
        sentence, own = f"{reason[:1].upper()}{reason[1:]}.", f"{section}.{self.name}"
        fields = dict(_walk(self.group, own))
        if within := [known for known in fields if f"{place}.".startswith(f"{known}.")]:
            field = fields[max(within, key=len)]
            field.form.add_error(field.name, sentence)
            self.add_error("entry", forms.ValidationError([]))
        elif place in ("", own):
            self.add_error(None, sentence)
        else:
            self.add_error(None, f"{place.replace('_', ' ').replace('.', ' › ').capitalize()}: {reason}.")


def _walk(form: GroupForm | UnionForm | ListFormSet, place: str) -> Iterator[tuple[str, forms.BoundField]]:
    for step, field in form.children():
        inner = f"{place}.{step}" if step else place
        yield inner, field
        if isinstance(field.field, NestedField):
            yield from _walk(field.field.form, inner)


def suggested_ids(cards: Json) -> dict[str, list[str]]:
    """For each field whose values or keys are only ever the ids of one section, that section's ids."""
    seen: dict[str, set[str]] = {}

    def note(name: Any, value: Any) -> None:
        if value and isinstance(name, str) and isinstance(value, str | dict):
            seen.setdefault(name, set()).update([value] if isinstance(value, str) else value)
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                note(key, item)

    note("", list(cards.values()))
    return {name: list(ids) for name, texts in seen.items() for ids in cards.values() if texts <= set(ids)}

"""Fields and small forms that several pages use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from turnwright.host import Refusal
from turnwright_web.common import names
from turnwright_web.common.forms import DATE_INPUT
from turnwright_web.common.parsing import LONGEST_TEXT, parse_number

from ..services import players

MOST_NAMES = 2000
# The page offers the known players in a datalist called "names".
NAME_INPUT = forms.TextInput({"list": "names", "autocomplete": "off"})


@contextmanager
def as_field_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        # A ValidationError without parameters leaves a per cent sign alone.
        raise forms.ValidationError(str(refusal)) from None


class NumberField(forms.Field):
    """Takes a decimal comma too, and keeps text that isn't a number so that it can be corrected."""

    widget = forms.TextInput({"class": "number", "autocomplete": "off"})

    def __init__(self, what: str = "This", **options: Any) -> None:
        self.what = what
        super().__init__(**options)

    def prepare_value(self, value: Any) -> Any:
        return names.figure(value) if isinstance(value, int | float) else value

    def to_python(self, value: Any) -> Any:
        text = self.prepare_value(value) or ""
        with as_field_error():
            return parse_number(text, self.what) if text.strip() else None


class DayField(forms.DateField):
    widget = DATE_INPUT


class GameField(forms.CharField):
    """A typed game. The page offers the known ones in a datalist called "games"."""

    widget = forms.TextInput({"list": "games", "autocomplete": "off"})


class NamesField(forms.Field):
    """Players' names, one on each line."""

    widget = forms.Textarea({"rows": 5})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        lines = [line for line in (self.prepare_value(value) or "").splitlines() if names.tidy(line)]
        if len(lines) > MOST_NAMES:
            raise forms.ValidationError(f"Give {MOST_NAMES:,} names at most at a time.")
        with as_field_error():
            return [self.read(line) for line in lines]

    def read(self, line: str) -> Any:
        return players.checked_name(line)


@cache
def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes into the log.")
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

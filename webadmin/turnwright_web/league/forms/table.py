"""The form of a season's Table tab: its columns in order, its points formula and its qualifying minimum."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from turnwright.host import listing
from turnwright_web.common import names
from turnwright_web.common.forms import EditConflict
from turnwright_web.common.parsing import LONGEST_TEXT, parse_int
from turnwright_web.competition import Column, formulas
from turnwright_web.competition.columns import MOST_COLUMNS, ready_made, split_tiebreaks

from ..models import Season
from ..services import standings
from ..services.season_checks import LONGEST_LABEL, MOST_ROUNDS
from .fields import as_field_error

# More than a table can have, so that a form with too many still shows them all.
_MOST_ROWS = 5 * MOST_COLUMNS


class FormulaField(forms.CharField):
    widget = forms.Textarea({"rows": 2, "class": "formula", "autocapitalize": "off", "spellcheck": "false"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_TEXT, **options)

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class ColumnForm(forms.Form):
    use_required_attribute = False

    label = forms.CharField(max_length=LONGEST_LABEL)
    formula = FormulaField(help_text="Such as sum(score), or mean(place).")
    lowest = forms.BooleanField(label="The lowest comes first", required=False)

    def __init__(self, number: int, column: Column | None = None, *, is_checked: bool = True) -> None:
        prefix, self.column, self._is_checked = f"column-{number}", column, is_checked
        data = {f"{prefix}-{name}": getattr(column, name) for name in self.base_fields} if column else None
        super().__init__(data, prefix=prefix)

    def clean_formula(self) -> str:
        formula: str = self.cleaned_data["formula"]
        if self._is_checked:
            with as_field_error():
                formulas.parse(formula, formulas.Level.SEASON)
        return formula


class TableForm(forms.Form):
    """Its buttons move and remove columns in the form alone, so that nothing needs a script or is saved early."""

    points_formula = FormulaField(
        required=False,
        help_text="Optional. What each side earns in a result, such as 2 * beaten. It replaces the points in Settings.",
    )
    minimum_games = forms.IntegerField(
        label="Games needed for a rank", min_value=0, max_value=MOST_ROUNDS, help_text="Those with fewer come last."
    )
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, season: Season, **kwargs: Any) -> None:
        self._stored = standings.scoring(season).all_columns
        self._stored_rest = {"points_formula": season.points_formula, "minimum_games": season.minimum_games}
        self._version = hashlib.sha256(repr((self._stored, self._stored_rest)).encode()).hexdigest()
        super().__init__(**{**kwargs, "initial": {**self._stored_rest, "version": self._version}})
        self.columns = _rearranged(_typed_columns(kwargs["data"]), kwargs["data"]) if self.is_bound else self._stored
        # Columns that are left alone may need a plugin that has gone, and the rest can still be saved.
        is_changed = self.columns != self._stored
        self.rows = [ColumnForm(number, one, is_checked=is_changed) for number, one in enumerate(self.columns)]
        self.new_row = ColumnForm(len(self.rows))

    @property
    def offered(self) -> dict[Column, str]:
        """The ready-made columns that the table doesn't have, each with its summary."""
        taken = {names.key_of(column.label) for column in self.columns}
        return {column: summary for column, summary in ready_made().items() if names.key_of(column.label) not in taken}

    def clean_points_formula(self) -> str:
        formula: str = self.cleaned_data["points_formula"]
        if formula and formula != self.initial["points_formula"]:
            with as_field_error():
                formulas.parse(formula, formulas.Level.POINTS)
        return formula

    def clean(self) -> None:
        if not self.rows:
            raise forms.ValidationError("A table needs a column. Add one below.")
        if any(row.errors for row in self.rows):
            raise forms.ValidationError("Nothing was saved. Please correct what is marked below.")

    def settings(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in self._stored_rest}
        if self.columns == self._stored:
            return typed
        own, tiebreaks = split_tiebreaks(self.columns)
        columns = [{"label": one.label, "formula": one.formula, "lowest": one.lowest} for one in own]
        return {**typed, "columns": columns, "tiebreaks": tiebreaks}

    def refuse_if_stale(self) -> None:
        """A form that says what is stored is no conflict, so it can be sent twice."""
        if self.cleaned_data["version"] != self._version and self.settings() != self._stored_rest:
            formula, minimum = self._stored_rest.values()
            raise EditConflict(
                "Someone else changed the table while you had it open. "
                f"Its columns are now {listing(column.label for column in self._stored)}, "
                f"its points formula is {formula or 'empty'}, and the games needed for a rank are {minimum}.",
                self._version,
            )


def _typed_columns(data: QueryDict) -> list[Column]:
    """Those in the form, and then the ready-made ones that are ticked."""
    typed = []
    for number in range(_MOST_ROWS):
        label, formula, lowest = (str(data.get(f"column-{number}-{name}", "")) for name in ColumnForm.base_fields)
        typed.append(Column(names.tidy(label), names.tidy(formula), bool(lowest)))
    return typed + [column for column in ready_made() if column.label in data.getlist("add")]


def _rearranged(columns: list[Column], data: Mapping[str, Any]) -> list[Column]:
    """After the button that was pressed, if any. Blank rows go."""
    pressed = {button: parse_int(data.get(button)) for button in ("up", "remove")}
    if (number := pressed["up"]) and number < len(columns):
        columns.insert(number - 1, columns.pop(number))
    return [one for at, one in enumerate(columns) if at != pressed["remove"] and (one.label or one.formula)]

"""The forms for uploading a file, correcting how it is read, and exporting."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from turnwright_web.league.admin.forms.fields import DayField, as_field_error
from turnwright_web.league.models import Season

from .reading import limits
from .reading.plays import DATE_ORDERS, DECIMALS, LAYOUTS, ROLES, SEPARATORS

MATCH_PREFIX = "match:"


def _open_season() -> "forms.ModelChoiceField[Season]":
    return forms.ModelChoiceField(Season.objects.filter(closed_at=None), required=False, empty_label="No season")


def _game() -> forms.CharField:
    offered = forms.TextInput({"list": "games", "autocomplete": "off"})
    return forms.CharField(max_length=100, required=False, widget=offered, help_text="Only if the file names none.")


def _detected(label: str, options: Mapping[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Detect"), *options.items()], required=False)


class ContentsField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> UploadedFile | None:
        file: UploadedFile | None = super().clean(data, initial)
        with as_field_error():
            limits.check_size((file and file.size) or 0)
        return file


class UploadForm(forms.Form):
    file = ContentsField(help_text="CSV, TSV or xlsx, a BG Stats export, BoardGameGeek plays, or a Turnwright export.")
    season = _open_season()
    game = _game()


class RosterForm(forms.Form):
    pasted = forms.CharField(
        label="Paste names",
        required=False,
        widget=forms.Textarea({"rows": 8, "placeholder": "Ada Lovelace, ada@example.org\nBo <bo@example.org>\nCy"}),
        help_text="One person a line, with an e-mail address if you have it. Cells copied from a spreadsheet work too.",
    )
    file = ContentsField(label="Or choose a file", required=False)
    season = _open_season()

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["pasted"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Either paste the names or choose a file.")
        return self.cleaned_data


class CorrectionsForm(forms.Form):
    """Besides these fields, the page posts a role for each column and a match for each new name."""

    season = _open_season()
    game = _game()
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    layout = _detected("Layout", LAYOUTS)
    date_order = _detected("Date order", DATE_ORDERS)
    lowest_wins = _detected("Which score wins", {"highest": "The highest", "lowest": "The lowest"})
    header_row = forms.IntegerField(min_value=0, max_value=10**7, required=False, help_text="0 if there is none.")
    played = DayField(label="Date", required=False, help_text="For results that have none.")
    separator = _detected("Separator", {name: name.capitalize() for name in SEPARATORS})
    decimal = _detected("Decimal mark", DECIMALS)
    encoding = forms.CharField(max_length=40, required=False, help_text="Such as windows-1252, if accents look wrong.")

    def offer_sheets(self, sheets: list[str]) -> None:
        if len(sheets) > 1:
            self.fields["sheet"].widget.choices = [("", "Detect"), *((name, name) for name in sheets)]
        else:
            del self.fields["sheet"]

    def corrections(self, before: Mapping[str, Any]) -> dict[str, Any]:
        """All that is set now, as an upload stores it."""
        given = dict(self.cleaned_data)
        given["season"] = given["season"] and given["season"].pk
        given["played"] = given["played"] and given["played"].isoformat()
        given["roster"] = before.get("roster")
        posted = {key[len(MATCH_PREFIX) :]: self.data[key] for key in self.data if key.startswith(MATCH_PREFIX)}
        matches = {**before.get("matches", {}), **posted}
        given["matches"] = {
            name: meant.strip() for name, meant in matches.items() if meant.strip() and "\0" not in name + meant
        }
        if all(given[choice] == before.get(choice, "") for choice in ("sheet", "separator")):
            given["columns"] = self._columns(before.get("columns", {}))
        return without_blanks(given)

    def _columns(self, fixed: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """A role that the organiser has touched keeps just the columns now shown with it. The rest are detected."""
        shown = self.data.get("shown_roles", "").split()
        now = [self.data.get(f"column_{number}", role) for number, role in enumerate(shown, 1)]
        changed = [
            (number, old, new) for number, (old, new) in enumerate(zip(shown, now, strict=True), 1) if old != new
        ]
        if not changed:
            return dict(fixed)
        touched = ({role for _, *roles in changed for role in roles} | set(fixed)) & set(ROLES)
        columns = {role: [f"#{n}" for n, own in enumerate(now, 1) if own == role] for role in sorted(touched)}
        by_hand = {*fixed.get("ignore", ()), *(f"#{number}" for number, *_ in changed)}
        return columns | {"ignore": [column for column in columns.get("ignore", ()) if column in by_hand]}


def without_blanks(corrections: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in corrections.items() if value not in (None, "", {})}


class ExportForm(forms.Form):
    season = forms.ModelChoiceField(Season.objects.all(), required=False, empty_label="The whole league")
    file = forms.ChoiceField(
        label="What to export",
        initial="results.xlsx",
        widget=forms.RadioSelect,
        choices=[
            ("results.xlsx", "Results and standings, for Excel (xlsx)"),
            ("results.csv", "Results (CSV)"),
            ("standings.csv", "Standings (CSV)"),
            ("league.json", "Players, seasons and results, for another Turnwright site (JSON)"),
        ],
    )

"""The forms for uploading a file, correcting how it is read, and exporting."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from turnwright_web.league.forms.fields import DayField, GameField, as_field_error
from turnwright_web.league.models import Season

from .models import Upload
from .reading import limits
from .reading.plays import DATE_ORDERS, DECIMALS, LAYOUTS, ROLES, SEPARATORS, SLASHES, Answer, Reading
from .services import offers, uploads
from .services.planning import ACTIONS, Plan

# Django takes a thousand fields in one form.
MOST_COLUMNS, MOST_NAMES, ROWS_A_PAGE = 450, 400, 50
_MATCH_PREFIX = "match:"
_ABOUT_ROWS = ("decisions", "accept_changes", "move")
# Each form takes its own copy of these.
_OPEN_SEASON = forms.ModelChoiceField(Season.objects.filter(closed_at=None), required=False, empty_label="No season")
_GAME = GameField(max_length=100, required=False, help_text="Only if the file names none.")


def _detected(label: str, options: Mapping[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Detect"), *options.items()], required=False)


class ContentsField(forms.FileField):
    def validate(self, value: UploadedFile | None) -> None:
        super().validate(value)
        with as_field_error():
            limits.check_size((value and value.size) or 0)


class UploadForm(forms.Form):
    file = ContentsField(help_text="A spreadsheet, TRF, PGN, or an export of BG Stats, BoardGameGeek or Turnwright.")
    season = _OPEN_SEASON
    game = _GAME

    def save(self, user: User) -> Upload:
        data = self.cleaned_data
        return uploads.store(data["file"].name, data["file"].read(), user, data["season"], game=data["game"])


class RosterForm(forms.Form):
    pasted = forms.CharField(
        label="Paste names",
        required=False,
        widget=forms.Textarea({"rows": 8, "placeholder": "Ada Lovelace, ada@example.org\nBo <bo@example.org>\nCy"}),
        help_text="One person a line, with an e-mail address if you have it. Cells copied from a spreadsheet work too.",
    )
    file = ContentsField(label="Or choose a file", required=False)
    season = _OPEN_SEASON

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["pasted"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Either paste the names or choose a file.")
        return self.cleaned_data

    def save(self, user: User) -> Upload:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        name, contents = (file.name, file.read()) if file else ("a pasted roster", pasted.encode())
        return uploads.store(name, contents, user, self.cleaned_data["season"], roster=True)


class CorrectionsForm(forms.Form):
    """How to read an upload. Besides these fields, the page posts a role for each column and a match for each name."""

    version = forms.CharField(widget=forms.HiddenInput, required=False)
    season = _OPEN_SEASON
    game = _GAME
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    layout = _detected("Layout", LAYOUTS)
    date_order = _detected("Date order", DATE_ORDERS)
    lowest_wins = _detected("Which score wins", {"highest": "The highest", "lowest": "The lowest"})
    header_row = forms.IntegerField(min_value=0, max_value=10**7, required=False, help_text="0 if there is none.")
    played = DayField(label="Date", required=False, help_text="For results that have none.")
    separator = _detected("Separator", {name: name.capitalize() for name in SEPARATORS})
    decimal = _detected("Decimal mark", DECIMALS)
    encoding = forms.CharField(max_length=40, required=False, help_text="Such as windows-1252, if accents look wrong.")
    slash = _detected("Ada/Bo is", SLASHES)
    afresh = forms.BooleanField(label="Pass over what is remembered for these headings", required=False)
    accept_changes = forms.BooleanField(label="Correct every changed result", required=False)
    move = forms.BooleanField(label="Move them all into this season", required=False)

    def __init__(self, upload: Upload, data: Any = None) -> None:
        super().__init__(data, initial={**upload.corrections, "version": upload.version})
        self.stored = upload.corrections
        self.has_advanced_choices = bool(set(self.stored) - {"season", "game", "matches", "columns", *_ABOUT_ROWS})

    def offer_choices(self, reading: Reading, plan: Plan | None) -> None:
        """Sets what depends on the file: its sheets, and the rows for its columns and its names."""
        sheets = reading.sheets or ["", *filter(None, [self.stored.get("sheet")])]
        if len(sheets) > 1:
            self.fields["sheet"].widget.choices = [("", "Detect"), *((name, name) for name in sheets)]
        else:
            del self.fields["sheet"]
        numbered = enumerate(reading.columns[:MOST_COLUMNS], 1)
        self.columns = [(column, self.data.get(f"column_{number}", column.role)) for number, column in numbered]
        self.first_rows = list(zip(*(column.examples for column, _ in self.columns), strict=True))
        matches, similar = self._matches(), plan.similar if plan else {}
        names = list(dict.fromkeys([*matches, *similar, *(plan.new_players if plan else ())]))[:MOST_NAMES]
        rows = [{"name": name, "meant": matches.get(name, ""), "like": similar.get(name)} for name in names]
        self.similar_names = [row for row in rows if row["meant"] or row["like"]]
        self.other_names = [row for row in rows if not (row["meant"] or row["like"])]

    def corrections(self) -> dict[str, Any]:
        """All that is set now, as an upload stores it."""
        before, given = self.stored, {**self.cleaned_data, "version": None, "matches": self._matches()}
        given["season"] = given["season"] and given["season"].pk
        given["played"] = given["played"] and given["played"].isoformat()
        given["roster"] = before.get("roster")
        if all(given[choice] == before.get(choice, "") for choice in ("sheet", "separator")):
            given["columns"] = self._columns(before.get("columns", {}))
            given["decisions"] = self._decisions()
        return uploads.without_blanks(given)

    def with_answer(self, answer: Answer) -> dict[str, Any]:
        """The corrections, with one of the readings that were offered."""
        if "lowest_wins" in answer:
            answer = {**answer, "lowest_wins": "lowest" if answer["lowest_wins"] else "highest"}
        return uploads.without_blanks(offers.combined(self.corrections(), answer))

    def _decisions(self) -> dict[str, str]:
        """What was chosen for single rows: on this page of them, and on others before."""
        posted = {key[4:]: self.data[key] for key in self.data if re.fullmatch(r"row:[\w-]{1,40}", key)}
        changed = {number: action for number, action in posted.items() if action != self.data.get(f"was:{number}")}
        return {
            number: action
            for number, action in {**self.stored.get("decisions", {}), **changed}.items()
            if action in ACTIONS
        }

    @property
    def reading_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("season", "game", *_ABOUT_ROWS)]

    def _matches(self) -> dict[str, str]:
        posted = {key.removeprefix(_MATCH_PREFIX): self.data[key] for key in self.data if key.startswith(_MATCH_PREFIX)}
        matches = {**self.stored.get("matches", {}), **posted}
        return {name: meant.strip() for name, meant in matches.items() if meant.strip() and "\0" not in name + meant}

    def _columns(self, fixed: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """The columns of each role that has been set by hand. The other roles are left to be detected."""
        shown = self.data.get("shown_roles", "").split()
        now = [self.data.get(f"column_{number}", role) for number, role in enumerate(shown, 1)]
        changed = [
            (number, old, new) for number, (old, new) in enumerate(zip(shown, now, strict=True), 1) if old != new
        ]
        if not changed:
            return dict(fixed)
        touched = ({role for _, *roles in changed for role in roles} | set(fixed)) & set(ROLES)
        if not fixed:  # Any remembered columns are replaced, so all that is shown must stand.
            touched |= set(self.data.get("chosen_roles", "").split()) & set(ROLES)
        columns = {role: [f"#{n}" for n, own in enumerate(now, 1) if own == role] for role in sorted(touched)}
        by_hand = {*fixed.get("ignore", ()), *(f"#{number}" for number, *_ in changed)}
        return columns | {"ignore": [column for column in columns.get("ignore", ()) if column in by_hand]}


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
            ("report.trf", "A season's two-player games, as FIDE's tournament report (TRF)"),
        ],
    )

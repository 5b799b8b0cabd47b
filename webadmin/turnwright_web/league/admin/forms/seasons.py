"""The forms that set a season up."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django import forms

from turnwright_web import competition
from turnwright_web.common import names
from turnwright_web.common.parsing import LONGEST_TEXT, parse_number

from ...models import Playoff, Season
from ...services import seasons
from .fields import DayField, GameField, NumberField, as_field_error, zone_choices

_HOUR = timedelta(hours=1)
LATER_TABLES = {
    "void": "Void those tables, so that they can be paired again",
    "keep": "Keep them. The reason is shown with the play-off",
}
_TIEBREAKS = [f"tiebreak_{number}" for number in range(1, len(competition.TIEBREAKS) + 1)]
_SECTIONS = {
    "Dates": ("starts_on", "ends_on", "timezone"),
    "Points": ("win_points", "draw_points", "loss_points", "place_points", "best_of"),
    "Byes and absences": ("bye_points", "requested_bye_points", "missed_round_points"),
    "Tie-breaks, in order": _TIEBREAKS,
    "Online play": ("online", "move_deadline", "reminder_before", "on_expiry"),
}


def _size(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, max_value=seasons.LARGEST_TABLE, **{"min_value": 2, **options})


class HoursField(NumberField):
    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(value / _HOUR if isinstance(value, timedelta) else value)

    def clean(self, value: Any) -> Any:
        hours = super().clean(value)
        return None if hours is None else _HOUR * max(-1e6, min(hours, 1e6))


class SeasonForm(forms.Form):
    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="Such as Winter 2027.")
    game = GameField(required=False, help_text="Any game, installed or not. You can add more later. Empty takes all.")
    format = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=[
            (Season.Format.SWISS, "Swiss: each round, players meet others with about as many points"),
            (Season.Format.ROUND_ROBIN, "Round robin: everyone meets everyone once"),
            (Season.Format.DOUBLE_ROUND_ROBIN, "Double round robin: everyone meets everyone twice"),
            (Season.Format.OPEN, "Open play: people play whom they like, and you record it"),
        ],
    )
    smallest_table = _size("Fewest at a table")
    largest_table = _size("Most at a table")
    team_size = _size("Players in a team", min_value=1, help_text="Leave it at 1 if the game deals the teams.")
    planned_rounds = forms.IntegerField(
        label="Number of rounds", required=False, min_value=1, help_text="Leave it empty to decide as you go."
    )

    starts_on = DayField(label="First day", required=False)
    ends_on = DayField(label="Last day", required=False)
    timezone = forms.ChoiceField(label="Time zone", choices=zone_choices)

    win_points = NumberField(label="Win")
    draw_points = NumberField(label="Draw", help_text="A shared first place.")
    loss_points = NumberField(label="Loss")
    place_points = forms.CharField(
        label="Or points by place",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text="One line for each table size, such as 5 3 2 1 for four and 5 3 1 for three.",
    )
    best_of = forms.IntegerField(
        label="Results that count", required=False, min_value=1, help_text="Each player's best so many. Empty is all."
    )
    bye_points = NumberField(label="Assigned bye", required=False, help_text="Empty is a win.")
    requested_bye_points = NumberField(label="Requested bye")
    missed_round_points = NumberField(label="Missed round")

    online = forms.BooleanField(label="Tables are played online, unless you say otherwise", required=False)
    move_deadline = HoursField(label="Hours for each move", required=False, help_text="Empty is no limit.")
    reminder_before = HoursField(label="Remind so many hours before", required=False)
    on_expiry = forms.ChoiceField(label="When time runs out", choices=Season.Expiry.choices)

    def __init__(self, data: Any, season: Season) -> None:
        initial = {setting: getattr(season, setting) for setting in seasons.SETTINGS}
        initial["place_points"] = "\n".join(" ".join(map(names.figure, ladder)) for ladder in season.place_points)
        super().__init__(data, initial=initial | dict(zip(_TIEBREAKS, season.tiebreaks, strict=False)))
        self.is_new = season.pk is None
        if not self.is_new:
            del self.fields["game"]
        for number, name in enumerate(_TIEBREAKS):
            choices = [("", "—"), *competition.TIEBREAKS.items()]
            self.fields[name] = forms.ChoiceField(label="Then" if number else "First", choices=choices, required=False)

    @property
    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if not any(field.name in section for section in _SECTIONS.values())]

    @property
    def sections(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """Each with whether it is unfolded."""
        for title, section in _SECTIONS.items():
            yield title, [self[name] for name in section], not self.is_new or bool(self.errors)

    def clean_place_points(self) -> list[list[float]]:
        def numbers(line: str) -> list[str]:
            """With spaces between the numbers, a comma inside one is its decimal point."""
            return re.split(r",?[\s;]+", line) if re.search(r"[\s;]", line) else line.split(",")

        lines = [line.strip(" ,;\t") for line in self.cleaned_data["place_points"].splitlines() if line.strip()]
        with as_field_error():
            return [[parse_number(text, "A place's points") for text in numbers(line)] for line in lines]

    def settings(self) -> dict[str, Any]:
        typed = {**self.cleaned_data, "tiebreaks": list(filter(None, map(self.cleaned_data.get, _TIEBREAKS)))}
        return {setting: typed[setting] for setting in seasons.SETTINGS}


class PlayoffForm(forms.Form):
    cut = forms.IntegerField(label="Players in the play-off", min_value=2, help_text="The top so many of the table.")
    table_size = _size("Players at a table")
    advance = _size("Who advance from each table", min_value=1, initial=1)
    ties = forms.ChoiceField(label="If a table is tied", choices=Playoff.Ties.choices)
    chosen = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    reason = forms.CharField(required=False, widget=forms.HiddenInput, max_length=LONGEST_TEXT)

    def ask_for_a_decision(self, choices: list[tuple[int, str]]) -> None:
        self["chosen"].label, self["reason"].label = "Who goes through", "How that was decided"
        self.fields["chosen"].widget = forms.CheckboxSelectMultiple(choices=choices)
        self.fields["reason"].widget = forms.TextInput()


class TablesInDoubtForm(forms.Form):
    decision = forms.ChoiceField(choices=LATER_TABLES, widget=forms.RadioSelect)
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes into the log.")

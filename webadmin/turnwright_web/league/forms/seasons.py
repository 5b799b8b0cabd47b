"""The forms for a season's settings, its rounds, its play-off and the season after it."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import forms

from turnwright.host import decode
from turnwright_web.common import names
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.parsing import LONGEST_TEXT, parse_int, parse_number
from turnwright_web.competition import registry

from .. import rules_file
from ..models import Bye, Enrolment, Player, Playoff, Round, Season
from ..services import attendance, games, schedules, seasons, teams
from ..services.season_checks import LARGEST_TABLE, MOST_ROUNDS
from ..services.teams import Entrant
from .fields import GameField, NumberField, as_field_error, zone_choices

LATER_TABLES = {
    "void": "Void those tables, so that they can be paired again",
    "keep": "Keep them. The reason is shown with the play-off",
}
_HOUR = timedelta(hours=1)


class HoursField(NumberField):
    def prepare_value(self, value: Any) -> Any:
        return super().prepare_value(value / _HOUR if isinstance(value, timedelta) else value)

    def to_python(self, value: Any) -> Any:
        hours = super().to_python(value)
        return None if hours is None else _HOUR * max(-1e6, min(hours, 1e6))


class PlacePointsField(forms.Field):
    """A line of points for each table size."""

    widget = forms.Textarea({"rows": 2, "maxlength": LONGEST_TEXT})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(" ".join(map(names.figure, ladder)) for ladder in value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[list[float]]:
        def numbers(line: str) -> list[str]:
            """With spaces between the numbers, a comma inside one is its decimal point."""
            return re.split(r",?[\s;]+", line) if re.search(r"[\s;]", line) else line.split(",")

        typed = self.prepare_value(value) or ""
        lines = [line.strip(" ,;\t") for line in typed.splitlines() if line.strip()]
        if len(typed) > LONGEST_TEXT:
            raise forms.ValidationError(f"Give {LONGEST_TEXT:,} characters at most.")
        with as_field_error():
            return [[parse_number(text, "A place's points") for text in numbers(line)] for line in lines]


class TiebreaksField(forms.MultiValueField):
    """A list to choose from for the first tie-break, one for the second, and so on."""

    def __init__(self, **options: Any) -> None:
        choices = [("", "—"), *((name, one.label) for name, one in registry.tiebreaks().items())]
        numbers = range(1, len(choices))
        selects = [forms.Select({"aria-label": f"Tie-break {number}"}, choices) for number in numbers]
        fields = [forms.ChoiceField(choices=choices) for _ in numbers]
        super().__init__(fields, widget=forms.MultiWidget(selects), **options)

    def prepare_value(self, value: Any) -> list[str]:
        return [*(value or ()), *[""] * len(self.fields)][: len(self.fields)]

    def compress(self, data_list: list[str]) -> list[str]:
        return list(filter(None, data_list))


class SeasonForm(VersionedForm, forms.ModelForm[Season]):
    """It has the settings that `SeasonAdmin` names. One that a request leaves out stays as it is."""

    place_points = PlacePointsField(
        label="Or points by place",
        required=False,
        help_text="One line for each table size, such as 5 3 2 1 for four and 5 3 1 for three.",
    )

    class Meta:
        model = Season
        fields = ["name"]
        labels = {"move_deadline": "Hours for each move", "reminder_before": "Remind so many hours before"}
        help_texts = {"name": "Such as Winter 2027."}
        widgets = {"format": forms.RadioSelect, "timezone": forms.Select(choices=zone_choices())}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        formats = {name: f"{one.label}: {one.summary}" for name, one in registry.pairing_systems().items()}
        formats.setdefault(self["format"].initial, f"{self['format'].initial}: its plugin is missing")
        self.fields["format"].choices = formats  # type: ignore[attr-defined]
        if self.is_bound:
            self._fill_in_omissions()

    def _fill_in_omissions(self) -> None:
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        for setting in self.visible_fields():
            if setting.initial is not None and setting.field.widget.value_omitted_from_data(data, {}, setting.name):
                data[setting.name] = str(setting.field.prepare_value(setting.initial))
        self.data = data

    def _get_validation_exclusions(self) -> set[str]:
        """The service checks the format, and lets a season keep one whose plugin has gone."""
        return {*super()._get_validation_exclusions(), "format"}  # type: ignore[misc]


class NewSeasonForm(SeasonForm):
    """`SeasonAdmin` gives each form the `starting_settings` of the preset that its address names."""

    starting_settings: dict[str, Any] = {}

    game = GameField(required=False, help_text="Optional. Any game, installed or not. Empty takes all.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "initial": self.starting_settings})


class ScratchSeasonForm(NewSeasonForm):
    tiebreaks = TiebreaksField(label="The first decides first", required=False)


class RulesFileField(forms.FileField):
    """Gives the file's text, once it has been read as rules."""

    widget = forms.FileInput({"accept": ".toml"})

    def clean(self, data: Any, initial: Any = None) -> Any:
        if not (upload := super().clean(data, initial)):
            return ""
        raw = upload.read(rules_file.LARGEST_FILE + 1)
        with as_field_error():
            rules_file.read(raw, upload.name)
            return decode(raw).text


class SeasonFromFileForm(forms.Form):
    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="Such as Winter 2027.")
    game = GameField(required=False, help_text="Optional. The file may name its own games.")
    file = RulesFileField(label="Rules file")


class ApplyRulesForm(forms.Form):
    """A browser sends a file only once, so `text` carries it through the question."""

    file = RulesFileField(label="Rules file", required=False)
    text = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        if self.errors:
            return
        self.cleaned_data["text"] = text = self.cleaned_data["file"] or self.cleaned_data["text"]
        self.data = {"text": text}
        if not text:
            self.add_error("file", "Choose a rules file.")


class PairForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    game = GameField(required=False)
    team_size = forms.IntegerField(label="Players in a team", min_value=1, max_value=LARGEST_TABLE // 2)

    def __init__(self, season: Season, **kwargs: Any) -> None:
        number, titles = seasons.rounds_published(season) + 1, games.titles()
        draft = season.rounds.filter(published_at=None).first()
        played = list(season.games.values_list("game", flat=True))
        initial = {"number": number, "game": draft.game if draft else schedules.game_in_turn(season, number)}
        super().__init__(**{**kwargs, "initial": {**initial, "team_size": (draft or season).team_size}})
        if played:
            widget = forms.HiddenInput if len(played) == 1 else forms.Select
            self.fields["game"] = forms.ChoiceField(choices=[(game, titles[game]) for game in played], widget=widget)
        if season.largest_table < 4 or season.lasting_teams or hasattr(season, "playoff"):
            self.fields["team_size"].widget = forms.HiddenInput()
        excused = season.byes.filter(round_number=number, kind=Bye.Kind.REQUESTED).select_related("player")
        self.excused = teams.as_entrants(season, (bye.player for bye in excused))
        entries = Enrolment.objects.filter(season=season, withdrawn_after=None, player__name_removed=False)
        expected = Player.everything.filter(pk__in=entries.values("player")).exclude(pk__in=excused.values("player"))
        listed = [] if hasattr(season, "playoff") else teams.as_entrants(season, expected)
        self.entrants = {one.pk: one.name for one in sorted(listed, key=lambda one: one.players[0].key)}
        tonight = attendance.tonight(season)
        self.checked_in = len(tonight.checked_in)
        self.absent = {one.pk for one in listed if not any(tonight.is_expected(each.pk) for each in one.players)}
        if draft:  # The organiser's own ticks stand, except for those who have spoken since.
            self.absent = (set(draft.absent) - tonight.checked_in) | (self.absent & tonight.left)
        if self.is_bound:
            # Plain tick boxes, since a widget for each of a thousand entrants takes a second to render.
            self.absent = self.entrants.keys() - set(map(parse_int, kwargs["data"].getlist("here")))


class RoundTimesForm(VersionedForm, forms.ModelForm[Round]):
    class Meta:
        model = Round
        fields = ["starts_at", "due_at"]
        widgets = dict.fromkeys(fields, forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"))
        help_texts = {"due_at": "The projector counts down to this. Late results are still taken."}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """A clock that was started by hand has seconds, which the browser's field leaves out."""
        initial = super().get_initial_for_field(field, field_name)
        return initial.replace(second=0) if isinstance(initial, datetime) else initial


def _ticked_players(ticked: list[str] | None) -> list[Player]:
    return list(Player.everything.filter(pk__in=list(map(parse_int, ticked or ()))))


class TieForm(forms.Form):
    """A base for forms whose service may meet a tie that only an organiser can decide. Until then it is hidden."""

    chosen = forms.Field(label="Who goes through", required=False, widget=forms.MultipleHiddenInput)
    reason = forms.CharField(label="How that was decided", required=False, widget=forms.HiddenInput)

    def clean_chosen(self) -> list[Player]:
        return _ticked_players(self.cleaned_data["chosen"])

    def ask_for_a_decision(self, level: Iterable[Entrant]) -> None:
        self.fields["chosen"].widget = forms.CheckboxSelectMultiple(choices=[(one.pk, one.name) for one in level])
        self.fields["reason"].widget = forms.TextInput()


class PlayoffForm(TieForm, VersionedForm, forms.ModelForm[Playoff]):
    class Meta:
        model = Playoff
        fields = ["cut", "table_size", "advance", "ties"]

    def __init__(self, season: Season, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if season.lasting_teams:
            self.fields["cut"].label, self.fields["table_size"].label = "Teams in the play-off", "Teams at a table"
            self.fields["advance"].label = "Teams that advance from each table"


class NextSeasonForm(TieForm):
    field_order = ["name", "up", "down", "chosen", "passed_over"]

    name = forms.CharField(max_length=names.LONGEST_NAME, help_text="Such as Spring 2027.")
    up = forms.IntegerField(label="How many go up from each division", min_value=0, max_value=MOST_ROUNDS)
    down = forms.IntegerField(label="How many go down from each division", min_value=0, max_value=MOST_ROUNDS)

    passed_over = forms.Field(
        label="Who is below it",
        required=False,
        widget=forms.MultipleHiddenInput,
        help_text="Needed only if one tie spans both lines: tick who goes up above, and who goes down here.",
    )

    def __init__(self, season: Season, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "initial": {"up": season.promoted, "down": season.relegated}})
        self.fields["chosen"].label = "Who is above the line"
        if not season.has_divisions:
            del self.fields["up"], self.fields["down"]

    def clean_passed_over(self) -> list[Player]:
        return _ticked_players(self.cleaned_data["passed_over"])

    def ask_for_a_decision(self, level: Iterable[Entrant]) -> None:
        super().ask_for_a_decision(level)
        self.fields["passed_over"].widget = self.fields["chosen"].widget


class TablesInDoubtForm(forms.Form):
    decision = forms.ChoiceField(choices=LATER_TABLES, widget=forms.RadioSelect)
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes into the log.")

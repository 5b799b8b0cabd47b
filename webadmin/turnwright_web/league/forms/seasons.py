"""The forms for a season's settings, its entrants, its rounds and its play-off."""

import re
from datetime import timedelta
from typing import Any

from django import forms

from turnwright_web.common import names
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.parsing import LONGEST_TEXT, parse_int, parse_number
from turnwright_web.competition import registry

from ..models import Bye, Enrolment, Player, Playoff, Season
from ..services import games, seasons
from ..services.season_checks import LARGEST_TABLE
from ..services.teams import Entrant
from .fields import GameField, NamesField, NumberField, as_field_error, zone_choices

LATER_TABLES = {
    "void": "Void those tables, so that they can be paired again",
    "keep": "Keep them. The reason is shown with the play-off",
}
_HOUR = timedelta(hours=1)
_MOST_OFFERED = 150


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
    game = GameField(required=False, help_text="Any game, installed or not. You can add more later. Empty takes all.")
    place_points = PlacePointsField(
        label="Or points by place",
        required=False,
        help_text="One line for each table size, such as 5 3 2 1 for four and 5 3 1 for three.",
    )
    tiebreaks = TiebreaksField(label="The first decides first", required=False)

    class Meta:
        model = Season
        fields = seasons.SETTINGS
        labels = {"move_deadline": "Hours for each move", "reminder_before": "Remind so many hours before"}
        help_texts = {"name": "Such as Winter 2027."}
        widgets = {"format": forms.RadioSelect, "timezone": forms.Select(choices=zone_choices())}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        formats = {name: f"{one.label}: {one.summary}" for name, one in registry.pairing_systems().items()}
        self.fields["format"].choices = formats  # type: ignore[attr-defined]


class EnrolForm(forms.Form):
    names = NamesField(required=False, help_text="One name on each line. A name that is new creates the player.")
    known = forms.ModelMultipleChoiceField(
        Player.objects.none(), label="Or tick known players", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, season: Season, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        others = Player.objects.filter(name_removed=False, demo=season.demo).exclude(enrolments__season=season)
        self.fields["known"].queryset = others  # type: ignore[attr-defined]
        if not self.is_bound and not 0 < others.count() <= _MOST_OFFERED:
            del self.fields["known"]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["names"] or self.cleaned_data["known"]):
            raise forms.ValidationError("Type at least one name.")


class WithdrawForm(forms.Form):
    reason = forms.CharField(required=False, max_length=LONGEST_TEXT, help_text="Optional. It goes into the log.")


class ByeForm(forms.Form):
    round_number = forms.IntegerField(label="Round", min_value=1)


class AdjustmentForm(forms.Form):
    points = NumberField("Points", help_text="Put a minus sign before a penalty.")
    reason = forms.CharField(max_length=LONGEST_TEXT)


class PairForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    game = GameField(required=False)
    team_size = forms.IntegerField(label="Players in a team", min_value=1, max_value=LARGEST_TABLE // 2)

    def __init__(self, season: Season, **kwargs: Any) -> None:
        published, titles = seasons.rounds_published(season), games.titles()
        draft = season.rounds.filter(published_at=None).first()
        played = list(season.games.values_list("game", flat=True))
        in_turn = played[published % len(played)] if played else ""
        initial = {"number": published + 1, "game": draft.game if draft else in_turn}
        super().__init__(**{**kwargs, "initial": {**initial, "team_size": (draft or season).team_size}})
        if played:
            widget = forms.HiddenInput if len(played) == 1 else forms.Select
            self.fields["game"] = forms.ChoiceField(choices=[(game, titles[game]) for game in played], widget=widget)
        if season.largest_table < 4 or hasattr(season, "playoff"):
            self.fields["team_size"].widget = forms.HiddenInput()
        self.excused = season.byes.filter(round_number=published + 1, kind=Bye.Kind.REQUESTED).select_related("player")
        entries = Enrolment.objects.filter(season=season, withdrawn_after=None, player__name_removed=False)
        entries = entries.exclude(player__in=self.excused.values("player")).order_by("player__key")
        self.entrants = {} if hasattr(season, "playoff") else dict(entries.values_list("player", "player__name"))
        self.absent = set(draft.absent if draft else ())
        if self.is_bound:
            # Plain tick boxes, since a widget for each of a thousand entrants takes a second to render.
            self.absent = self.entrants.keys() - set(map(parse_int, kwargs["data"].getlist("here")))


class PlayoffForm(forms.ModelForm[Playoff]):
    chosen = forms.Field(label="Who goes through", required=False, widget=forms.MultipleHiddenInput)
    reason = forms.CharField(label="How that was decided", required=False, widget=forms.HiddenInput)

    class Meta:
        model = Playoff
        fields = ["cut", "table_size", "advance", "ties"]

    def clean_chosen(self) -> list[Player]:
        return list(Player.everything.filter(pk__in=list(map(parse_int, self.cleaned_data["chosen"] or ()))))

    def ask_for_a_decision(self, level: list[Entrant]) -> None:
        self.fields["chosen"].widget = forms.CheckboxSelectMultiple(choices=[(one.pk, one.name) for one in level])
        self.fields["reason"].widget = forms.TextInput()


class TablesInDoubtForm(forms.Form):
    decision = forms.ChoiceField(choices=LATER_TABLES, widget=forms.RadioSelect)
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes into the log.")

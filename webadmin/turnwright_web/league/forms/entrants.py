"""The forms of a season's Players tab."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple

from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.names import LONGEST_NAME
from turnwright_web.common.parsing import LONGEST_TEXT

from ..models import Enrolment, Group, Player, Season
from ..services import enrolments, groups, players, teams
from ..templatetags.league import group_noun
from .fields import NamesField, NumberField

_MOST_TICK_BOXES = 150


class LineupsField(NamesField):
    """Gives the names on each line: one, or those of a lasting team."""

    def read(self, line: str) -> list[str]:
        return [players.checked_name(name) for name in teams.split_lineup(line)]


class EnrolForm(forms.Form):
    names = NamesField(required=False, help_text="One name on each line. A name that is new creates the player.")
    known = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label="Or tick known players",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those players has gone, or can't enter this season. Choose again."},
    )
    # The page offers the season's groups in a datalist called "groups".
    group = forms.CharField(
        required=False,
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "groups", "autocomplete": "off"}),
        help_text="Optional. They all go in it, and a name that is new creates it.",
    )
    field_order = ["names", "group"]

    def __init__(self, season: Season, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        known: Any = self.fields["known"]
        eligible = Player.objects.filter(name_removed=False, demo=season.demo)
        known.queryset = eligible.exclude(enrolments__season=season)
        if (offered := known.queryset.count()) > _MOST_TICK_BOXES:
            known.label = "Or search for known players"
            known.widget = AutocompleteSelectMultiple(Enrolment.player.field, admin.site, {"data-width": "100%"})
            known.queryset = eligible  # The search also finds those who are in already, which does no harm.
        if season.lasting_teams or not (offered or self.is_bound):
            del self.fields["known"]
        if season.team_size > 1:
            hint = self.fields["names"].help_text
            if season.lasting_teams:
                hint = "One team on each line, with slashes, as in Ada/Bo. A name that is new creates the player."
            self.fields["names"] = LineupsField(required=False, help_text=hint)
        self.fields["group"].label = group_noun(season).capitalize()
        if not season.grouping and not self.data.get("group"):
            del self.fields["group"]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["names"] or self.cleaned_data.get("known")):
            raise forms.ValidationError("Type at least one name.")

    @property
    def lineups(self) -> list[list[str]]:
        return [[line] if isinstance(line, str) else line for line in self.cleaned_data["names"]]


class GroupForm(VersionedForm):
    name = forms.CharField(max_length=LONGEST_NAME)
    tier = forms.IntegerField(
        min_value=1, max_value=groups.LOWEST_TIER, help_text="1 is the top. Several divisions can share a tier."
    )

    def __init__(self, group: Group, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "initial": {"name": group.name, "tier": group.tier}})
        if not group.season.has_divisions:
            del self.fields["tier"]


class FixedTableForm(VersionedForm):
    number = forms.IntegerField(
        label="Always at table",
        required=False,
        min_value=1,
        max_value=enrolments.MOST_TABLES,
        help_text="Leave it empty for any table.",
    )


class WithdrawForm(forms.Form):
    reason = forms.CharField(required=False, max_length=LONGEST_TEXT, help_text="Optional. It goes into the log.")


class ByeForm(forms.Form):
    round_number = forms.IntegerField(label="Round", min_value=1)


class AdjustmentForm(forms.Form):
    points = NumberField("Points", help_text="Put a minus sign before a penalty.")
    reason = forms.CharField(max_length=LONGEST_TEXT)

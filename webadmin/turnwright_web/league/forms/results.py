"""One form for a whole result: its facts, and a row for each person."""

import secrets
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django import forms
from django.db.models import Q

from turnwright.host import Refusal, listing
from turnwright_web.common import names
from turnwright_web.common.parsing import LONGEST_TEXT

from .. import entries
from ..actors import By
from ..entries import Bot, Guest, Member, ResultInput, SideInput
from ..models import Result, Season, Table
from ..services import games, results, score_order, teams
from .fields import NAME_INPUT, DayField, GameField, NumberField

FEWEST_ROWS = 4
_DECIMAL_INPUT = forms.TextInput({"class": "number", "autocomplete": "off", "inputmode": "decimal"})


class PersonForm(forms.Form):
    name = forms.CharField(required=False, widget=NAME_INPUT)
    score = NumberField("A score", required=False, widget=_DECIMAL_INPUT)
    place = NumberField("A place", required=False, widget=_DECIMAL_INPUT)
    kind = forms.ChoiceField(
        label="Is",
        required=False,
        choices=[("", "A player"), ("new", "New here"), ("guest", "A guest"), ("bot", "A bot")],
    )
    finish = forms.ChoiceField(
        required=False, choices=[("", "Played"), ("resigned", "Resigned"), ("forfeit", "No-show")]
    )
    team = forms.CharField(required=False, max_length=40)
    faction = forms.CharField(required=False, max_length=names.LONGEST_NAME)
    is_unknown = False

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[name] for name in ("kind", "finish", "team", "faction")]

    @property
    def shows_details(self) -> bool:
        return self.is_unknown or bool(self.errors.get("name")) or any(field.value() for field in self.details)

    def has_changed(self) -> bool:
        return any(str(field.value() or "").strip() for field in self)

    def clean(self) -> None:
        if self.has_changed() and not self.cleaned_data.get("name") and self.cleaned_data.get("kind") != "guest":
            self.add_error("name", "Give a name, or mark this row as a guest.")


People = forms.formset_factory(
    PersonForm, extra=0, max_num=entries.MOST_PLAYERS, absolute_max=entries.MOST_PLAYERS + 1, validate_max=True
)


class ResultForm(forms.ModelForm[Result]):
    """`ResultAdmin` gives each form the `table` and the `season` that its address names."""

    table: Table | None = None
    season_asked: Season | None = None

    season = forms.ModelChoiceField(Season.objects.none(), required=False, empty_label="None: a friendly game")
    game = GameField(required=False, help_text="Any game, installed or not. A season with one game fills it in.")
    day = DayField(required=False, help_text="Leave it empty for today.")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    lowest_wins = forms.NullBooleanField(label="Which score wins", required=False, widget=forms.Select)
    reason = forms.CharField(label="Reason for the correction", max_length=LONGEST_TEXT)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # Tells a form that is sent twice from two games that ended alike.
    nonce = forms.CharField(required=False, widget=forms.HiddenInput, initial=secrets.token_hex)

    class Meta:
        model = Result
        fields = ["season", "game", "lowest_wins", "note"]
        widgets = {"note": forms.TextInput({"maxlength": LONGEST_TEXT})}

    def __init__(self, data: Any = None, files: Any = None, instance: Result | None = None, **_: Any) -> None:
        # Validating changes the instance, so the result as it stood is kept apart.
        self.result = result = copy(instance)
        season, table = self.season_asked, self.table
        game = result.game if result else table.round.game if table else ""
        initial: dict[str, Any] = {"season": season, "game": games.titles().get(game, game)}
        rows = _rows_of_result(result) if result else _rows_of_table(table) if table else [{}] * FEWEST_ROWS
        if result:
            local = result.played_at.astimezone(results.zone_of(season))
            initial |= {"day": local.date(), "time": local.time().replace(second=0, microsecond=0)}
            initial["version"] = result.version
        super().__init__(data, instance=instance, initial={"lowest_wins": result and result.lowest_wins, **initial})
        self.people = People(data, initial=None if data else rows, prefix="people")
        choices = Season.objects.filter(Q(closed_at=None) | Q(pk=season.pk if season else None))
        self.fields["season"].queryset = choices  # type: ignore[attr-defined]
        self.fields["season"].disabled = table is not None
        if table and table.round.game:
            self.fields["game"].disabled, self.fields["game"].help_text = True, ""
        usual = [] if result else [("", "As usual for the game")]
        self.fields["lowest_wins"].widget.choices = [*usual, ("False", "The highest"), ("True", "The lowest")]
        if result is None:
            del self.fields["reason"]
            lowest = sorted(score_order.lowest_games(season).values())
            exceptions = f", but the lowest in {listing(lowest)}" if lowest else ""
            self.fields["lowest_wins"].help_text = f"Usually the highest{exceptions}. A choice here is remembered."

    @property
    def lasting_teams(self) -> list[str]:
        return [team.name for team in _lasting_teams(self.season_asked).values()]

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.people.is_valid()])

    def entry(self, by: By) -> ResultInput:
        """Creates those who are marked as new, so call it in the transaction that saves the result."""
        facts = self.cleaned_data
        sides: dict[object, list[tuple[Member, dict[str, Any]]]] = {}
        for number, row in enumerate(self.people):
            if row.has_changed():
                team = sides.setdefault(names.key_of(row.cleaned_data["team"]) or number, [])
                team += [(member, row.cleaned_data) for member in self._members(row, facts["season"], by)]
        base = results.as_entry(self.result) if self.result else ResultInput([], table=self.table)
        return replace(
            base,
            sides=[_side(team) for team in sides.values()],
            game=facts["game"],
            played=self._played(),
            season=facts["season"],
            lowest_wins=facts["lowest_wins"] if "lowest_wins" in self.changed_data else None,
            note=facts["note"],
        )

    def _members(self, row: PersonForm, season: Season | None, by: By) -> Sequence[Member]:
        """A row names one person, or a whole lasting team."""
        name, kind = row.cleaned_data["name"], row.cleaned_data["kind"]
        if kind in ("guest", "bot"):
            return [Guest(name) if kind == "guest" else Bot(name)]
        if team := _lasting_teams(season).get(names.key_of(name)):
            return team.players
        typed = teams.split_lineup(name) if season and season.lasting_teams else [name]
        try:
            return [results.member(one, season, by=by, new=kind == "new") for one in typed]
        except Refusal:
            row.is_unknown = True
            raise

    def _played(self) -> datetime | date | None:
        day, time = self.cleaned_data["day"], self.cleaned_data["time"]
        if self.result and (day, time) == (self.initial["day"], self.initial["time"]):
            return self.result.played_at
        today = datetime.now(results.zone_of(self.cleaned_data["season"])).date()
        return datetime.combine(day or today, time) if time else day


def _lasting_teams(season: Season | None) -> dict[str, teams.Entrant]:
    """By the key of each team's name."""
    known = teams.entrants(season) if season and season.lasting_teams else {}
    return {names.key_of(team.name): team for team in known.values()}


def _side(team: list[tuple[Member, dict[str, Any]]]) -> SideInput:
    """Team-mates give their score and place once, or each the same."""

    def shared(fact: str) -> Any:
        given = {row[fact] for _, row in team if row[fact] not in (None, "")}
        if len(given) > 1:
            raise Refusal(f"Team {team[0][1]['team']} has more than one {fact}. A team shares one.")
        return given.pop() if given else None

    if len({row["finish"] for _, row in team}) > 1:
        raise Refusal(
            f"Team {team[0][1]['team']} resigns or is a no-show only if all its members are. Mark them all alike."
        )
    factions = dict.fromkeys(row["faction"] for _, row in team if row["faction"])
    finish, members = team[0][1]["finish"], [member for member, _ in team]
    return SideInput(
        members, shared("place"), shared("score"), ", ".join(factions), finish == "forfeit", finish == "resigned"
    )


def _rows_of_side(members: Sequence[Member], number: int, lasting: Iterable[teams.Entrant]) -> list[dict[str, Any]]:
    """One row for a lasting team, and otherwise one for each person."""
    if team := next((team for team in lasting if set(team.players) == set(members)), None):
        return [{"name": team.name}]
    return [
        {
            "name": member.name,
            "kind": {Guest: "guest", Bot: "bot"}.get(type(member), ""),
            "team": number if len(members) > 1 else "",
        }
        for member in members
    ]


def _rows_of_table(table: Table) -> list[dict[str, Any]]:
    lasting = _lasting_teams(table.round.season).values()
    return [row for number, side in enumerate(table.sides, 1) for row in _rows_of_side(side, number, lasting)]


def _rows_of_result(result: Result) -> list[dict[str, Any]]:
    """Places that follow from the scores are left empty, so that correcting a score is enough."""
    sides = results.sides_of(result)
    try:
        implied = entries.ranked([replace(side, place=None) for side in sides], lowest_wins=result.lowest_wins)
    except Refusal:
        implied = []
    lasting = _lasting_teams(result.season).values()
    return [
        {
            **row,
            "score": side.score,
            "place": None if implied == sides else side.place,
            "finish": "forfeit" if side.forfeit else "resigned" if side.resigned else "",
            "faction": side.faction,
        }
        for number, side in enumerate(sides, 1)
        for row in _rows_of_side(side.members, number, lasting)
    ]

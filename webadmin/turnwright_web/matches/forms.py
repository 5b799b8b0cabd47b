"""The forms on which an organiser rules on a match."""

from collections.abc import Sequence
from typing import Any

from django import forms

from turnwright.host import listing
from turnwright_web.common.parsing import LARGEST_SCORE, LONGEST_TEXT
from turnwright_web.league.actors import By
from turnwright_web.league.services import result_warnings

from .services import rulings
from .models import Match


class Ruling(forms.Form):
    title: str
    explanation: str
    done: str
    warnings: Sequence[str] = ()
    """What to ask about before the ruling, once carried out, is kept."""

    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes in the league's log.")
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, match: Match, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.match = match
        self.fields["version"].initial = match.version

    def carry_out(self, by: By) -> None:
        raise NotImplementedError


class Rewind(Ruling):
    title, done = "Rewind", "The match is rewound."
    explanation = (
        "The match goes back to just after an earlier version, and the players carry on from there with new dice. "
        "They will remember any secret that they have seen since."
    )

    to = forms.IntegerField(label="Back to version", min_value=0, help_text="The log below gives each version.")
    field_order = ["to"]

    def carry_out(self, by: By) -> None:
        given = self.cleaned_data
        rulings.rewind(self.match.pk, given["to"], by=by, reason=given["reason"], version=given["version"])


class Adjudicate(Ruling):
    title, done = "Adjudicate", "The match is decided, and its result counts."
    explanation = (
        "The match ends with the places that you give, and its result counts like any other. "
        "Players who tie share a place, and so do team-mates."
    )

    def __init__(self, match: Match, *args: Any, **kwargs: Any) -> None:
        super().__init__(match, *args, **kwargs)
        self.seats, most = range(len(match.names)), int(LARGEST_SCORE)
        self.asks_for_teams = len(self.seats) > 2 and rulings.roles_of(match) is None
        if self.asks_for_teams:
            self.explanation += " The game's plugin can't say who they are, so give team-mates one team number."
        for seat in self.seats:
            self.fields[f"place_{seat}"] = forms.IntegerField(label="Place", min_value=1, max_value=len(self.seats))
            self.fields[f"score_{seat}"] = forms.IntegerField(
                label="Score", required=False, min_value=-most, max_value=most
            )
            if self.asks_for_teams:
                self.fields[f"team_{seat}"] = forms.IntegerField(label="Team", required=False, min_value=1)

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        team_mates = rulings.known_team_mates(self.match)
        return [
            (
                f"{name}, with {listing(team_mates[seat])}" if team_mates[seat] else name,
                [self[key] for key in self.fields if key.endswith(f"_{seat}")],
            )
            for seat, name in enumerate(self.match.names)
        ]

    def carry_out(self, by: By) -> None:
        given = self.cleaned_data
        match = rulings.adjudicate(
            self.match.pk,
            [given[f"place_{seat}"] for seat in self.seats],
            scores=[given[f"score_{seat}"] for seat in self.seats],
            teams=[given.get(f"team_{seat}") for seat in self.seats],
            by=by,
            reason=given["reason"],
            version=given["version"],
        )
        assert match.result
        self.done = f"The match is decided, and its result counts: {match.result.summary}."
        self.warnings = list(result_warnings.about(match.result, is_new=False))


class Void(Ruling):
    title, done = "Void", "The match is void."
    explanation = "The match ends without a result, and can't be resumed. Its table, if it has one, is open again."

    def carry_out(self, by: By) -> None:
        rulings.void(self.match.pk, by=by, reason=self.cleaned_data["reason"])


class RestartClock(Ruling):
    title, done = "Restart the clock", "The clock is restarted."
    explanation = "Whoever must act gets the season's full time for a move again."

    def carry_out(self, by: By) -> None:
        rulings.restart_clock(self.match.pk, by=by, reason=self.cleaned_data["reason"])


class RecordResult(Ruling):
    title, done = "Record the result", "The result is recorded."
    explanation = "The league is offered the result again, as the match ended."

    def carry_out(self, by: By) -> None:
        rulings.record_result(self.match.pk, by=by, reason=self.cleaned_data["reason"])


RULINGS: dict[str, type[Ruling]] = {
    "rewind": Rewind,
    "adjudicate": Adjudicate,
    "void": Void,
    "clock": RestartClock,
    "result": RecordResult,
}

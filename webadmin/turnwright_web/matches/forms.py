"""The forms on which an organiser rules on a match."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.admin.helpers import ActionForm

from turnwright.host import listing
from turnwright_web.common.parsing import LARGEST_SCORE, LONGEST_TEXT

from .models import Match
from .services import rulings


class RulingForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="It goes in the league's log.")
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, match: Match, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.match = match


class RulingActionForm(ActionForm):
    """The bar above the list. The reason isn't required here, since Django would say that no action was chosen."""

    reason = forms.CharField(label="Reason:", required=False, widget=forms.TextInput({"maxlength": LONGEST_TEXT}))


class RewindForm(RulingForm):
    to = forms.IntegerField(label="Back to version", min_value=0, help_text="The log below gives each version.")
    field_order = ["to"]


class AdjudicateForm(RulingForm):
    def __init__(self, match: Match, **kwargs: Any) -> None:
        super().__init__(match, **kwargs)
        self.seats, most = range(len(match.names)), int(LARGEST_SCORE)
        self.asks_for_teams = len(self.seats) > 2 and rulings.roles_of(match) is None
        for seat in self.seats:
            self.fields[f"place_{seat}"] = forms.IntegerField(label="Place", min_value=1, max_value=len(self.seats))
            self.fields[f"score_{seat}"] = forms.IntegerField(
                label="Score", required=False, min_value=-most, max_value=most
            )
            if self.asks_for_teams:
                self.fields[f"team_{seat}"] = forms.IntegerField(label="Team", required=False, min_value=1)

    def rows(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        """Each seat's heading and fields."""
        team_mates = rulings.known_team_mates(self.match)
        for seat, name in enumerate(self.match.names):
            heading = f"{name}, with {listing(team_mates[seat])}" if team_mates[seat] else name
            yield heading, [field for field in self if field.name.endswith(f"_{seat}")]

    def ruling(self) -> dict[str, Any]:
        """What was typed, as the arguments of `rulings.adjudicate`."""
        given = self.cleaned_data
        columns = {f"{key}s": [given.get(f"{key}_{seat}") for seat in self.seats] for key in ("place", "score", "team")}
        return {**columns, "reason": given["reason"], "version": given["version"]}

"""The members' forms."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal

from turnwright.host import Refusal
from turnwright_web.common import names
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.parsing import parse_int
from turnwright_web.league.entries import SideInput
from turnwright_web.league.forms.fields import NumberField
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.services import games, score_order

NO_SHOW = "no-show"


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=names.LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words", "autofocus": True}),
        help_text="If someone else here has it too, add an initial.",
    )


class MailForm(VersionedForm, forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["email", "wants_mail"]
        labels = {"email": "Your e-mail address"}


class ReportForm(forms.Form):
    """A score, a place or both for each side."""

    # Tells a form that is sent twice from two games that ended alike.
    nonce = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex)
    # Who was listed, since an organiser may reseat the table while the form is open.
    seating = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, sides: Sequence[Sequence[Player]], season: Season, table: Table | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._sides = sides
        self.initial["seating"] = " ".join("/".join(str(player.pk) for player in side) for side in sides)
        if self.is_bound and self.data.get("seating") != self.initial["seating"]:
            raise Refusal("Nothing was saved, because that table has been reseated. Report it again.")
        places = [(str(place), ordinal(place)) for place in range(1, len(sides) + 1)]
        for number in range(len(sides)):
            score = NumberField("A score", label="Score", required=False)
            score.widget.attrs["inputmode"] = "decimal"
            choices = [("", "By score"), *places, (NO_SHOW, "Didn’t come")]
            self.fields[f"score{number}"] = score
            self.fields[f"place{number}"] = forms.ChoiceField(label="Place", choices=choices, required=False)
        game = table.round.game if table else ""
        played = [game] if game else list(season.games.values_list("game", flat=True))
        if len(played) > 1:
            titles = games.titles()
            self.fields["game"] = forms.ChoiceField(
                choices=[("", ""), *((one, titles.get(one, one)) for one in played)]
            )
        elif not played:
            self.fields["game"] = forms.CharField(required=False, max_length=names.LONGEST_NAME)
        self.lowest_wins = len(played) == 1 and score_order.lowest_wins(played[0], season)

    @property
    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        named = enumerate(" / ".join(map(str, side)) for side in self._sides)
        return [(name, self[f"score{number}"], self[f"place{number}"]) for number, name in named]

    def sides(self) -> list[SideInput]:
        def side(number: int) -> SideInput:
            place, score = self.cleaned_data[f"place{number}"], self.cleaned_data[f"score{number}"]
            return SideInput(self._sides[number], parse_int(place), score, forfeit=place == NO_SHOW)

        return [side(number) for number in range(len(self._sides))]

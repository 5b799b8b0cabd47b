"""The members' forms."""

import secrets
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal

from turnwright.host import Refusal, is_bot, plugins
from turnwright_web.common import names
from turnwright_web.common.forms import VersionedForm
from turnwright_web.common.parsing import parse_int
from turnwright_web.league.entries import SideInput
from turnwright_web.league.forms.fields import NumberField
from turnwright_web.league.models import Player, Season, Table
from turnwright_web.league.services import games, score_order

NO_SHOW = "no-show"
BOTS = {"bot:greedy": "A bot", "bot:search:200": "A stronger, slower bot"}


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


class NewMatchForm(forms.Form):
    game = forms.ChoiceField()
    opponent = forms.ChoiceField(label="Against", help_text="A player is asked to accept. A bot starts at once.")
    third = forms.ChoiceField(label="A third player", required=False)
    fourth = forms.ChoiceField(label="A fourth", required=False)
    season = forms.ChoiceField(label="It counts for", required=False)
    nonce = forms.CharField(widget=forms.HiddenInput, max_length=64, initial=secrets.token_hex)

    def __init__(self, *, player: Player, **options: Any) -> None:
        super().__init__(**options)
        self.player = player
        others = Player.objects.filter(name_removed=False).exclude(pk=player.pk).order_by("key")
        rivals = [*BOTS.items(), *others.values_list("name", "name")]
        own = Season.objects.filter(closed_at=None, enrolments__player=player).values_list("name", "name")
        choices = {
            "game": [(game.id, game.title) for game, _ in plugins.games()],
            "opponent": rivals,
            **dict.fromkeys(("third", "fourth"), (("", "Nobody"), *rivals)),
            "season": [("", "Nothing: it is a friendly"), *own],
        }
        for name, listed in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = listed

    def seats(self) -> list[str]:
        """A table of bots is filled to the game's usual size."""
        rivals = [rival for name in ("opponent", "third", "fourth") if (rival := self.cleaned_data[name])]
        game = plugins.find_game(self.cleaned_data["game"])
        if all(map(is_bot, rivals)):
            rivals += rivals[:1] * ((game.usual_players or game.min_players) - 1 - len(rivals))
            rivals = rivals if game.max_players > 1 else []
        return [self.player.name, *rivals]

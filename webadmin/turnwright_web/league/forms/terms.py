"""The forms for a season's games: their options, house rules and cards, and which score wins."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from turnwright.host import all_options, plugins
from turnwright_web.cards.forms.options import option_fields
from turnwright_web.cards.models import CardSet
from turnwright_web.common.forms import VersionedForm

from ..models import SeasonGame
from ..services import games, score_order, seasons
from .fields import GameField, NumberField


class AddGameForm(forms.Form):
    game = GameField(label="Add a game", help_text="Any game, installed or not.")


def _published_sets(game: str) -> QuerySet[CardSet]:
    found = games.plugin(game)
    return CardSet.objects.filter(game=found.id if found else game).exclude(published_at=None)


def _card_set_field(game: str, **options: Any) -> "forms.ModelChoiceField[CardSet]":
    return forms.ModelChoiceField(_published_sets(game), required=False, empty_label="The stock cards", **options)


class TermsForm(VersionedForm):
    """Its fields come from the plugin's options and the installed house rules."""

    def __init__(self, row: SeasonGame, **kwargs: Any) -> None:
        initial = {f"option-{name}": value for name, value in row.options.items()}
        initial |= {"house_rules": row.house_rules, "card_set": row.card_set, "weight": row.weight}
        initial["lowest_wins"] = score_order.lowest_wins(row.game, row.season)
        super().__init__(**{**kwargs, "initial": initial})
        self.row, found = row, games.plugin(row.game)
        self.options = all_options(found) if found else ()
        if found and found.content:
            self.fields["card_set"] = _card_set_field(row.game, label="Cards")
        if found:
            card_sets = dict.fromkeys([row.card_set, None, *_published_sets(row.game)])
            self.fields |= {f"option-{name}": field for name, field in option_fields(found, list(card_sets)).items()}
        rules = [rule for rule in plugins.house_rules() if found and (found.id in rule.games or not rule.games)]
        if rules:
            choices = [(rule.name, f"{rule.name}: {rule.summary}") for rule in rules]
            self.fields["house_rules"] = forms.MultipleChoiceField(
                choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
        if not found:
            self.fields["lowest_wins"] = forms.BooleanField(label="The lowest score wins", required=False)
        self.fields["weight"] = NumberField(
            "A weight", required=False, help_text="At 2, this game earns double points, in past results too."
        )

    def terms(self) -> seasons.Terms:
        typed = self.cleaned_data
        given = [(option, typed[f"option-{option.name}"]) for option in self.options]
        weight = typed["weight"] if "weight" in self.data else self.row.weight
        return seasons.Terms(
            self.row.game,
            {option.name: value for option, value in given if value != option.default},
            typed.get("house_rules", ()),
            typed.get("card_set"),
            typed.get("lowest_wins", self.row.lowest_wins),
            1 if weight is None else weight,
        )


class ScoreOrderForm(VersionedForm):
    lowest_wins = forms.BooleanField(label="The lowest score wins", required=False)


class SwitchForm(forms.Form):
    from_round = forms.IntegerField(min_value=1)

    def __init__(self, row: SeasonGame, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial["from_round"] = seasons.rounds_published(row.season) + 1
        self.fields["card_set"] = _card_set_field(row.game, label="Play with")

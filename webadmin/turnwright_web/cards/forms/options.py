"""Form fields for a game's options. One that names entries is a list, which the card sets supply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django import forms

from turnwright import lab
from turnwright.host import Game, Json, Option, Refusal, all_options, cardfiles, listing, named_ids, rules_for

from ..differences import label_of
from ..models import CardSet

NOT_SET = "Not set"

Choices = list[tuple[str, str]]


def option_fields(game: Game, card_sets: Sequence[CardSet | None]) -> dict[str, forms.Field]:
    """A field for each option, by its name. None among the sets stands for the stock cards.

    A field cleans to the value as it is stored, and to the option's default if it is left out. The lists hold the
    entries of all the sets, so the caller still has the game check the options against the set that is chosen.
    """
    has_lists = any(option.section for option in game.options)
    contents = {
        card_set.name if card_set else "the stock cards": card_set.data if card_set else cardfiles.stock_data(game)
        for card_set in (card_sets if has_lists else ())
    }
    return {option.name: _field(game, option, contents) for option in all_options(game)}


def _field(game: Game, option: Option, contents: dict[str, Json]) -> forms.Field:
    common: dict[str, Any] = {
        "label": label_of(option.name),
        "help_text": option.help,
        "initial": option.default,
        "required": False,
    }
    if option.default is False:
        return forms.BooleanField(**common)
    if option.default is True:  # An unticked box can't be told from one that was left out.
        common |= {"choices": [(True, "Yes"), (False, "No")], "empty_value": True}
        return forms.TypedChoiceField(coerce=lambda text: text == "True", **common)
    if isinstance(option.default, int):
        return _NumberField(min_value=option.low, max_value=option.high, **common)
    if option.section:
        choices, respell = _entry_choices(option, contents), partial(_respelled, game, option, contents)
        if option.per_seat:
            return _PerSeatField(choices, game.max_players, respell, **common)
        return _EntryField(respell, choices=choices, **common)
    if option.choices:
        words = dict.fromkeys([option.default, *option.choices])
        return _ChoiceField(choices=[(word, word or NOT_SET) for word in words], **common)
    return _TextField(**common)


def _entry_choices(option: Option, contents: dict[str, Json]) -> Choices:
    """The default and the option's words, then the first set's entries, then those that only other sets have."""
    labels = {word: word or NOT_SET for word in (*named_ids(option, option.default), *option.words)}
    sections = {set_name: content.get(option.section, {}) for set_name, content in contents.items()}
    first_set = next(iter(sections), None)
    for entry_id in dict.fromkeys(entry_id for section in sections.values() for entry_id in section):
        holders = [set_name for set_name, section in sections.items() if entry_id in section]
        name = sections[holders[0]][entry_id].get("name")
        label = f"{entry_id}: {name}" if name else entry_id
        labels[entry_id] = label if first_set in holders else f"{label} (in {listing(holders)})"
    return list(labels.items())


def _respelled(game: Game, option: Option, contents: dict[str, Json], value: str) -> str:
    """A value as the lists spell it. One stored from the command line may be as loose as "Night Elf, orc"."""
    if value != option.default:
        given = {option.name: value}
        for content in contents.values():
            with suppress(Refusal):
                seats = lab.smallest_table(game.id, given, content)
                return str(rules_for(game.id, seats, given, (), content).options[option.name])
    return value


class _NumberField(forms.IntegerField):
    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        return self.initial if number is None else number


class _TextField(forms.CharField):
    def clean(self, value: Any) -> Any:
        return self.initial if value is None else super().clean(value)


class _ChoiceField(forms.ChoiceField):
    def clean(self, value: Any) -> Any:
        is_left_out = value is None or (value == "" and not self.valid_value(""))
        return self.initial if is_left_out else super().clean(value)


class _EntryField(_ChoiceField):
    def __init__(self, respell: Callable[[str], str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.respell = respell

    def prepare_value(self, value: Any) -> Any:
        return self.respell(value) if value and not self.valid_value(value) else value


class _PerSeatSelects(forms.MultiWidget):
    template_name = "cards/forms/per_seat.html"

    def decompress(self, value: str | None) -> list[str]:
        return value.split(",") if value else []


class _PerSeatField(forms.MultiValueField):
    """A list for each seat. It cleans to their ids between commas, without the empty seats at the end."""

    def __init__(self, choices: Choices, seats: int, respell: Callable[[str], str], **kwargs: Any) -> None:
        defaults = kwargs["initial"].split(",")[:seats]
        defaults += [""] * (seats - len(defaults))
        if "" in defaults:
            choices = list({"": NOT_SET, **dict(choices)}.items())
        lists = [_ChoiceField(choices=choices, initial=default, required=False) for default in defaults]
        super().__init__(lists, widget=_PerSeatSelects([field.widget for field in lists]), **kwargs)
        self.respell = respell

    def prepare_value(self, value: Any) -> Any:
        return self.respell(value) if isinstance(value, str) else value

    def compress(self, data_list: list[str]) -> str:
        ids = ",".join(data_list).rstrip(",")
        if ids and "" in ids.split(","):
            raise forms.ValidationError("Choose for each seat in order, from seat 1, or for none of them.")
        return ids or str(self.initial)

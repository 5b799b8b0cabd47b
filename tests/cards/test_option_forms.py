"""Options are chosen from lists that the card sets supply, and a playtest plays what was chosen."""

import json
import re

import pytest
from django import forms
from django.utils.html import strip_tags

from tests.cards.helpers import inputs
from tests.cards.test_sets import text, url
from tests.matches.helpers import work
from tests.support.toy import toy_with
from turnwright import Option
from turnwright.core import plugins
from turnwright.core.errors import Refusal
from turnwright.core.game import all_options
from turnwright.core.records import digest
from turnwright.core.rules import rules_for
from turnwright.kit.cardfiles import stock_data
from turnwright_web.cards import schema
from turnwright_web.cards.differences import options_in_words
from turnwright_web.cards.forms.entries import EntryForm
from turnwright_web.cards.forms.options import option_fields
from turnwright_web.cards.models import Playtest
from turnwright_web.cards.services import sets

pytestmark = pytest.mark.django_db
GAMES = ["warcraft", "homestead", "vankor-wars", "warrior-owls", "tree-hunters"]
COMMAND_LINE = re.compile(r"`|--\w|\w=\w|[a-z],[a-z]|\dT\d|[Tt]he option [a-z]")


def with_copy(game, section, original, **changes):
    """A draft called Spring, with a copy of a stock entry under the id `fresh`."""
    draft = sets.draft(game, "Spring", by=None)
    entry = {**draft.data[section][original], **changes}
    return sets.put_entry(draft, section, "fresh", entry, by=None, was=digest(None))


def form_of(game, card_sets=(None,), data=None, initial=None):
    form = forms.Form(data, initial=initial)
    form.fields.update(option_fields(plugins.find_game(game) if isinstance(game, str) else game, card_sets))
    return form


def cleaned(game, data):
    form = form_of(game, data=data)
    assert form.is_valid(), form.errors
    return form.cleaned_data


@pytest.mark.parametrize(
    ("game", "section", "original", "changes", "chosen", "option", "before", "after"),
    [
        ("warcraft", "maps", "triad", {"standard": False}, {"map": "fresh"}, "map", "triad", "fresh"),
        ("warcraft", "scenarios", "captives", {}, {"scenario": "fresh"}, "scenario", "", "fresh"),
        (
            "warcraft",
            "factions",
            "orc",
            {"name": "Naga", "letter": "Z"},
            {"factions_0": "fresh", "factions_1": "human"},
            "factions",
            "",
            "fresh,human",
        ),
        ("vankor-wars", "cities", "vankor", {}, {"city": "fresh"}, "city", "vankor", "fresh"),
        ("warrior-owls", "trees", "oak", {}, {"tree": "fresh"}, "tree", "oak", "fresh"),
        (
            "homestead",
            "characters",
            "billy",
            {"name": "Calamity"},
            {"characters_0": "fresh", "characters_1": "earp"},
            "characters",
            "choose,earp",
            "fresh,earp",
        ),
    ],
)
def test_a_new_entry_is_offered_in_a_playtest_and_plays(
    admin_client, game, section, original, changes, chosen, option, before, after
):
    address = url("new_playtest", with_copy(game, section, original, **changes).pk)
    page = admin_client.get(address).text
    assert '<option value="fresh">' in page
    typed = {f"option-{name}": value for name, value in chosen.items()}
    admin_client.post(address, {**inputs(page), "count": 1, "option-round-limit": 3, **typed})
    work()
    playtest = Playtest.objects.get()
    findings, report = json.loads(playtest.findings), text(admin_client.get(url("playtest", playtest.pk)))
    assert (findings["options"][option], findings["compared"]["options"][option]) == (before, after)
    assert findings["crashes"] == findings["compared"]["crashes"] == 0
    assert f"{option} is {before or 'not set'} with Stock cards and {after} with Spring" in report
    if "name" in changes:
        assert f"{changes['name']} wins" in report


@pytest.mark.parametrize("game", GAMES)
def test_fields_that_are_left_alone_or_left_out_give_the_defaults(game):
    defaults = {option.name: option.default for option in all_options(plugins.find_game(game))}
    assert cleaned(game, inputs(str(form_of(game)))) == cleaned(game, {}) == defaults


def test_a_flag_that_is_on_by_default_stays_on_unless_it_is_turned_off():
    game = toy_with(options=[Option("fog", True, "Hides the board.")])
    posts = [{}, inputs(str(form_of(game))), inputs(str(form_of(game, initial={"fog": False})))]
    assert [cleaned(game, data)["fog"] for data in posts] == [True, True, False]


@pytest.mark.parametrize(
    ("game", "name", "stored", "meant"),
    [
        ("homestead", "characters", "billy,earp", "billy,earp"),
        ("homestead", "characters", "random", "random,random"),
        ("warcraft", "factions", "Night Elf, orc,human", "night-elf,orc,human"),
        ("warcraft", "map", "Triad", "triad"),
        ("warcraft", "scenario", "none", ""),
    ],
)
def test_a_stored_value_is_shown_as_what_it_means(game, name, stored, meant):
    assert cleaned(game, inputs(str(form_of(game, initial={name: stored}))))[name] == meant


def test_an_entry_outside_the_first_set_says_which_set_has_it():
    spring = with_copy("warrior-owls", "trees", "oak")
    assert dict(form_of("warrior-owls", [None, spring]).fields["tree"].choices)["fresh"] == "fresh (in Spring)"
    assert dict(form_of("warrior-owls", [spring, None]).fields["tree"].choices)["fresh"] == "fresh"


def test_seats_are_filled_in_order_and_only_from_the_lists():
    assert "in order" in form_of("warcraft", data={"factions_1": "orc"}).errors["factions"][0]
    assert list(form_of("warcraft", data={"factions_0": "naga", "map": "moon"}).errors) == ["factions", "map"]


@pytest.mark.parametrize("game", GAMES)
def test_no_form_of_a_game_reads_like_the_command_line(game):
    found = plugins.find_game(game)
    words = [f"{field.label} {field.help_text}" for field in form_of(game)]
    for name, section in schema.sections(found).items():
        entry = next(iter(stock_data(found)[name].values()))
        words += [section.help, strip_tags(str(EntryForm(section.value, "", initial={"entry": entry}).group))]
    assert [text for text in words if COMMAND_LINE.search(text)] == []


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("homestead", {"characters": "billy,earp,starr"}),
        ("homestead", {"characters": "zorro"}),
        ("warcraft", {"factions": "orc,orc"}),
        ("warcraft", {"scenario": "captives", "target": 9}),
        ("tree-hunters", {"first-player": 3}),
        ("tree-hunters", {"births": "soon, later"}),
        ("vankor-wars", {"city": "oz"}),
        ("warrior-owls", {"tree": "elm"}),
    ],
)
def test_a_game_refuses_options_in_words_that_suit_a_form(game, options):
    with pytest.raises(Refusal) as refusal:
        rules_for(game, 2, options)
    assert not COMMAND_LINE.search(str(refusal.value))


def test_chosen_options_are_listed_in_words():
    chosen = {"round-limit": 5, "factions": "orc,human", "map": "", "teams": False}
    assert options_in_words(chosen) == "round limit 5; factions orc, human; teams no"

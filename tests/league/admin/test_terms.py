"""A season's options are checked against the card sets that it will play with."""

import pytest

from tests.league import helpers as h
from tests.league.pages import text
from turnwright import Refusal
from turnwright.core.records import digest
from turnwright_web.cards.services import sets
from turnwright_web.common.site import admin_url
from turnwright_web.league.services import seasons

pytestmark = pytest.mark.django_db


def set_with_a_copy(game, section, original):
    draft = sets.draft(game, "Ours", by=None)
    entry = {**draft.data[section][original], **({"standard": False} if section == "maps" else {})}
    return sets.publish(sets.put_entry(draft, section, "new-one", entry, by=None, was=digest(None)), by=None)


@pytest.mark.parametrize(
    ("game", "section", "original", "field"),
    [
        ("warcraft", "maps", "duel", "map"),
        ("vankor-wars", "cities", "vankor", "city"),
        ("warrior-owls", "trees", "oak", "tree"),
        ("homestead", "characters", "earp", "characters_0"),
    ],
)
def test_a_new_entry_is_offered_in_the_seasons_terms_and_plays(organiser, game, section, original, field):
    cards = set_with_a_copy(game, section, original)
    season = h.season("A B", format="swiss", online=True, games=[seasons.Terms(game)])
    url, choice = admin_url("league_season_terms", season.games.get().pk), {f"option-{field}": "new-one"}
    assert '<option value="new-one">' in text(organiser.get(url))
    assert organiser.post(url, choice).context["form"].errors
    organiser.post(url, choice | {"card_set": cards.pk})
    match = h.pair(season).tables.get().matches.get()
    assert match.header["options"][field.removesuffix("_0")].startswith("new-one")


def test_cards_are_not_switched_to_a_set_that_lacks_the_seasons_map():
    terms = seasons.Terms("warcraft", {"map": "new-one"}, card_set=set_with_a_copy("warcraft", "maps", "duel"))
    season = h.season("A B", format="swiss", games=[terms])
    with pytest.raises(Refusal, match="has tables to play with the stock cards"):
        seasons.switch_cards(season, "warcraft", None, 3, by=None)


def test_a_new_sets_map_can_be_chosen_once_the_old_sets_tables_are_played():
    season = h.season("A B", format="swiss", games=[seasons.Terms("warcraft")])
    round, terms = h.pair(season), seasons.Terms("warcraft", {"map": "new-one"})
    seasons.switch_cards(season, "warcraft", set_with_a_copy("warcraft", "maps", "duel"), 2, by=None)
    with pytest.raises(Refusal, match="has tables to play with the stock cards"):
        seasons.set_game(season, terms, by=None)
    h.play(round)
    seasons.set_game(season, terms, by=None)
    assert h.pair(season, again=True).tables.get().card_set.name == "Ours"

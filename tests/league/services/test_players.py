"""Names, aliases, merges, removal and logins."""

import pytest
from django.apps import apps
from django.core import serializers

from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.league.actors import player_of
from turnwright_web.league.models import Player, Result
from turnwright_web.league.services import enrolments, merges, players, removals, results, seasons, traces

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["zoë strauß", "  ZOË   STRAUSS ", "Zoe\u0308\u00a0Strauß", "\ufeffZoë Strauß"])
def test_a_name_matches_however_it_is_cased_spaced_or_composed(typed):
    zoe = h.player("Zoë Strauß")
    assert players.get(typed) == zoe
    with pytest.raises(Refusal, match="already a player called Zoë Strauß"):
        players.create(typed, by=None)


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "Ada\x1b[31m", "Ada\0", "\u202eadA", "BOT:random"])
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(Refusal):
        players.get_or_create(name, by=None)


def test_a_renamed_player_keeps_the_old_name_as_an_alias():
    ada = players.update(h.player("Ada"), by=None, name="Ada L")
    assert players.get("ada") == ada
    with pytest.raises(Refusal, match="Ada is another name of Ada L"):
        players.update(h.player("Bo"), by=None, aliases=["Ada"])
    players.update(ada, by=None, name="Ada")
    assert [alias.name for alias in ada.aliases.all()] == ["Ada L"]


def test_a_player_with_results_cannot_be_deleted():
    h.record("A=1 B=0")
    with pytest.raises(Refusal, match="A has 1 result, so can't be deleted"):
        removals.delete(h.player("A"), by=None)
    h.season("C")
    removals.delete(h.player("C"), by=None)
    assert players.find("C") is None


def test_a_removed_name_is_nowhere_in_the_database_and_the_results_stay():
    season = h.season("Marigold Bo")
    marigold, user = h.player("Marigold"), h.login("Marigold")
    players.update(marigold, by=None, name="Goldie Hart", email="gh@example.org", aliases=["Mags"])
    merges.merge(h.player("Marygold"), marigold, by=None)
    result = h.record("Marigold=3 Bo=1", season, by=user, note="MARIGOLD brought cake")
    results.dispute(result, by=h.player("Bo"), reason="Mags miscounted")
    results.confirm(result, by=None)
    enrolments.adjust(season, marigold, 1, by=None, reason="Goldie Hart hosted")
    ratings = list(h.elo().values())

    cleared = {note.text: "" for note in traces.Traces(marigold).notes()}
    assert sorted(cleared) == ["Goldie Hart hosted", "MARIGOLD brought cake", "Mags miscounted"]
    assert removals.remove_name(marigold, by=None, edits=removals.Edits(cleared)) == []
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    dump = serializers.serialize("json", rows).casefold()
    assert [word for word in ("marigold", "marygold", "goldie", "mags", "gh@") if word in dump] == []
    assert h.points(season) == {f"Former player {marigold.pk}": 4, "Bo": 0}
    assert list(h.elo().values()) == ratings
    user.refresh_from_db()
    assert not user.is_active


def test_a_merged_name_and_login_lead_to_the_keeper_until_the_merge_is_undone():
    user, duplicate, keeper = h.login("Se7en"), h.player("Se7en"), h.player("Seven")
    merges.merge(duplicate, keeper, by=None)
    assert players.get("se7en") == player_of(user) == keeper
    assert list(Player.objects.all()) == [keeper]
    merges.undo(duplicate, by=None)
    assert players.get("se7en") == player_of(user) == duplicate


def test_undoing_a_merge_returns_corrected_results_and_leaves_newer_ones():
    season, duplicate = h.season("Se7en A"), h.player("Se7en")
    old = h.record("Se7en=2 A=1", season)
    merges.merge(duplicate, h.player("Seven"), by=None)
    h.correct(old, "Seven=1 A=1")
    h.record("Seven=5 A=1", season)
    merges.undo(duplicate, by=None)
    assert h.points(season) == {"Seven": 3, "Se7en": 1, "A": 1}


def test_merges_are_undone_in_reverse_order():
    h.record("A=1 X=0")
    a, b, c = map(h.player, "ABC")
    merges.merge(a, b, by=None)
    merges.merge(b, c, by=None)
    assert players.get("A") == c
    with pytest.raises(Refusal, match="Undo that merge first"):
        merges.undo(a, by=None)
    merges.undo(b, by=None)
    merges.undo(a, by=None)
    assert Result.objects.get().summary == "1. A (1), 2. X (0)"


def test_a_merge_neither_doubles_a_round_nor_changes_a_closed_table():
    season = h.season("A B C D", format="swiss")
    h.arranged(season, "A B", "C D")
    with pytest.raises(Refusal, match="both have a seat or a bye in round 1"):
        merges.merge(h.player("A"), h.player("C"), by=None)
    seasons.close(h.season("X Y", name="Autumn"), by=None)
    with pytest.raises(Refusal, match="Autumn, which is closed"):
        merges.merge(h.player("X"), h.player("Y"), by=None)

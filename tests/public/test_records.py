"""A player's record by game, faction and seat."""

from dataclasses import replace

from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as h
from tests.matches.helpers import start
from turnwright_web.league.services import results, seasons
from turnwright_web.matches.services import playing
from turnwright_web.public import records


def rows(name):
    return [
        (one.label, one.tally["win"], one.tally["draw"], one.tally["loss"])
        for game in records.by_game(h.player(name))
        for one in (game.whole, *game.by_faction, *game.by_seat)
    ]


def as_faction(faction, text):
    entry = h.entry(text, game="Root")
    results.record(replace(entry, sides=[replace(entry.sides[0], faction=faction), *entry.sides[1:]]), by=None)


def test_it_counts_confirmed_results_by_faction_and_by_the_seat_that_was_paired(db):
    winter = h.season("Ada Bo", format="swiss", games=[seasons.Terms("Go")])
    for table, scores in (("Ada Bo", "Ada=1 Bo=0"), ("Bo Ada", "Ada=1 Bo=1"), ("Bo Ada", "Ada! Bo=1")):
        h.arranged(winter, table)
        h.record(scores, winter)
    h.arranged(winter, "Ada Bo")
    results.void(h.record("Ada=1 Bo=0", winter), by=None, reason="Wrong")
    h.record("Ada=1 Bo=0", winter, by=h.player("Ada"))
    as_faction("Cats", "Ada/Cy=2 Bo=1")
    as_faction("cats", "Ada=0 Bo=1")
    assert rows("Ada") == [
        *(("Go", 1, 1, 1), ("Seat 1", 1, 0, 0), ("Seat 2", 0, 1, 1)),
        *(("Root", 1, 0, 1), ("As Cats", 1, 0, 1)),
    ]


def test_an_online_match_gives_its_seat(db, install, client):  # noqa: F811
    ada, bo = h.player("Ada"), h.player("Bo")
    playing.resign(start("Ada Bo"), ada)
    assert rows("Bo")[-1] == ("Seat 2", 1, 0, 0)
    assert "Seat 2" in client.get(f"/players/{bo.pk}/").text

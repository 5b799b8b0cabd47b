"""The city as data, and its picture."""

from collections import Counter
from pathlib import Path

import pytest

import turnwright as tw
from turnwright.testing import Trial, check_game


@pytest.mark.parametrize(("seats", "trios"), [(2, 5), (3, 4), (4, 3)])
def test_two_players_have_five_trios_each_three_have_four_and_four_have_three(seats, trios):
    for player in Trial("vankor-wars", seats).view()["players"]:
        assert Counter(player["in_play"].values()) == {"small": trios, "medium": trios, "large": trios}


def test_the_stock_city_is_14_by_14_with_a_6_by_6_quarter_and_looks_the_same_from_all_sides():
    rows = [row.split() for row in Trial("vankor-wars").match.content.cities["vankor"].rows]
    assert [list(column) for column in zip(*reversed(rows), strict=True)] == rows
    assert len(rows) == 14
    assert [row[4:10] for row in rows[4:10]] == [[":"] * 6] * 6
    assert sum(row.count(":") for row in rows) == 36


@pytest.mark.parametrize("seats", [2, 4])
def test_where_the_symmetry_allows_every_camp_has_the_same_way_to_go(seats):
    tables = Trial("vankor-wars", seats).match.tables
    costs = [sum(size * tables.walk[square] for size, square in camp) for camp in tables.starts]
    assert len(set(costs)) == 1


def test_the_first_player_is_random_and_play_goes_clockwise():
    trial = Trial("vankor-wars", 4, picks=[2])
    assert [trial.match.seat] + [trial.play("end").match.seat for _ in range(4)] == [2, 3, 0, 1, 2]


def city(rows='"E...", "....", "..::"', camps='{ smalls = "c3" }, { larges = "D3" }'):
    return {
        "options": {"city": "Mine", "round-limit": 5},
        "cards": f"[cities.mine]\nrows = [{rows}]\ntwo_players = [{camps}]",
    }


@pytest.mark.parametrize(
    "rows",
    ['"E...", "....", "..::"', '"EEEE", "wgww", "Eg::", "gg#g"', ", ".join(['"Egww::' + "g" * 14 + '"'] * 20)],
    ids=["tiny", "crowded", "largest"],
)
def test_a_players_own_city_conforms(rows):
    camps = {"camps": '{ smalls = "e3", larges = "e4" }, { mediums = "f3, f4" }'} if len(rows) > 100 else {}
    assert check_game("vankor-wars", 2, matches=1, **city(rows, **camps)) > 0


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        (city('"E..?", "....", "..::"'), r"cities.mine: row 1 has '\?'"),
        (city('"E...", "...", "..::"'), "row 2 has 3 squares"),
        (city('"", "", ""'), "row 1 has 0 squares"),
        (city('"....", "....", "..::"'), "it has no exit"),
        (city('"....", ".E..", "..::"'), "exit at b2 is not on the edge"),
        (city('"E...", "####", "..::"'), "walls cut c3 off"),
        (city('"....", "....", ".E::"'), "c3 is next to an exit"),
        (city(camps=""), "nobody can start here"),
        (city(camps='{ smalls = "c3" }'), "give 2 camps, not 1"),
        (city(camps='{ smalls = "c3" }, {}'), "from 1 to 30 pieces"),
        (city(camps='{ smalls = "c3" }, { smalls = "c3" }'), "two pieces start on c3"),
        (city(camps='{ smalls = "c3" }, { smalls = "c2" }'), "c2 is outside the noble quarter"),
        (city(camps='{ smalls = "c3" }, { smalls = "k9" }'), "no square 'k9'"),
        ({**city(), "seats": 3}, "no start for 3 players"),
        ({"options": {"city": "atlantis"}}, "no city 'atlantis'. Set the city to vankor"),
    ],
)
def test_a_city_that_cannot_be_played_is_refused_with_the_place(settings, reason):
    with pytest.raises(tw.Refusal, match=reason):
        Trial("vankor-wars", **settings)


def test_the_board_shows_terrain_pieces_owners_dice_and_points(yard):
    lines = yard("Se5 Lg2 Me9", "Md3 Se9 Le9", roll=(6, 1, 4), captures="SL").play("move g2 h2").board().splitlines()
    assert [line[:30].rstrip() for line in lines[:6]] == [
        "    a  b  c  d  e  f  g  h  i",
        " 1 ███[E] ·  ·  ·  ·  ·  ·  ·",
        " 2 [E] ·  ·  ·  ·  ·  ·  L1 ·",
        " 3  ·  ·  · oM2 o  ·  ·  ·  ·",
        " 4  ·  ·  ·  ·  ·  ·  ·  ·  ·",
        " 5  ·  ·  · ███+S1 ·  :  :  ·",
    ]
    assert lines[1].endswith("Dice  [6] [1] [4]")
    assert lines[2].endswith("8 points left to spend")
    assert lines[-2:] == ["1 P0: 2 in play; captured LS; on exits e9 M", "2 P1: 1 in play; on exits e9 LS"]


def test_the_city_in_the_readme_can_be_played():
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    cards = readme.split("```toml")[1].split("```")[0]
    assert check_game("vankor-wars", 2, options={"city": "lane", "round-limit": 5}, cards=cards, matches=1) > 0

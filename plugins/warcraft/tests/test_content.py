import re
from pathlib import Path

import pytest

import turnwright as tw
from turnwright.testing import Trial, check_game
from turnwright_warcraft import GAME

README = Path(__file__).parents[1] / "README.md"
HOMES = '{ piece = "homeland", at = "a3", turn = 5 }, { piece = "homeland", at = "d3", turn = 2 }'


def own_map(pieces, players=2, more=""):
    return f"[maps.mine]\nplayers = {players}\npieces = [{pieces}]\n{more}"


def test_the_readmes_map_is_played_on():
    (cards,) = re.findall(r"```toml\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    assert check_game(GAME, 2, options={"map": "narrows", "round-limit": 3}, cards=cards, matches=1)
    assert "*4" in Trial(GAME, 2, options={"map": "narrows"}, cards=cards).board()


@pytest.mark.parametrize(("turn", "mine"), list(enumerate(["e3", "d4", "c4", "c3", "c2", "d2"])))
def test_a_piece_turns_clockwise_about_its_anchor(turn, mine):
    wheel = '{ terrain = "town", points = 9 }, { path = "e", terrain = "mine" }'
    wheel += "".join(f', {{ path = "{way}" }}' for way in ("se", "sw", "w", "nw", "ne"))
    pieces = f'{{ piece = "wheel", at = "d3", turn = {turn} }}, {{ piece = "homeland", at = "g3", turn = 2 }}'
    cards = own_map(pieces, more=f"[pieces.wheel]\nhexes = [{wheel}]")
    assert Trial(GAME, 2, options={"map": "mine"}, cards=cards).view()["hexes"][mine]["terrain"] == "mine"


def test_the_largest_map_fits_eighty_columns():
    spots = [f"{column}{row}" for column in "abcdefghi" for row in range(1, 13)]
    pieces = ", ".join(f'{{ piece = "{"keep" if at in ("a1", "i12") else "shrine"}", at = "{at}" }}' for at in spots)
    cards = own_map(pieces, more='[pieces.keep]\nhexes = [{ terrain = "town", points = 3 }]')
    board = Trial(GAME, 2, options={"map": "mine"}, cards=cards).board()
    assert max(map(len, board.splitlines())) <= 80
    assert set(spots) <= set(re.findall(r"\|([a-i]\d+)", board))
    assert board.count("mmmwww|") == 2


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (
            own_map(HOMES + ', { piece = "shrine", at = "b3" }'),
            "maps.mine: piece #3 (shrine at b3) overlaps piece #1 (homeland at a3) at b3",
        ),
        (own_map(HOMES, players=3), "for 3 players but has 2 towns (a3 and d3)"),
        (own_map(HOMES.replace("d3", "g3")), "the town at g3 can't be reached on foot from the town at a3"),
        (own_map(HOMES + ', { piece = "shrine", at = "h9" }'), "h9, of piece #3 (shrine at h9), is cut off"),
        (own_map(HOMES + ', { piece = "swamp", at = "b2" }'), "piece #3 (swamp at b2) is not among the pieces"),
        (own_map(HOMES + ', { piece = "shrine", at = "z9" }'), "(shrine at z9) must lie at a hex from a1 to i12"),
        (own_map(HOMES + ', { piece = "grove", at = "a1", turn = 3 }'), "(grove at a1) reaches beyond a1 to i12"),
        (own_map(HOMES, more='walls = [{ between = "b3", and_hex = "c3" }]'), "town at d3 can't be reached"),
        (own_map(HOMES, more='walls = [{ between = "a3", and_hex = "d3" }]'), "wall between a3 and d3"),
        (own_map(HOMES), "The map mine has too few points: with cards and upgrades a side can hold 12"),
        (own_map(HOMES, more="standard = true"), "is also standard for 2 players"),
        ("[setups.standard]\ntarget = 27", "maps.duel: only 26 points can be held"),
        ('[pieces.odd]\nhexes = [{ path = "north" }]', "pieces.odd: hex #1: 'north' is no direction"),
        ('[pieces.odd]\nhexes = [{ path = "e" }, { path = "ne se" }]', "hexes #1 and #2 lie in the same place"),
        ("[units.melee]\nremove = true", "units.melee: this section has exactly"),
        ("[units.melee]\nsupply = 2", "starts with 3 of units.melee"),
        ("[cards.fast]\nremove = true", "factions.human: there is no card 'fast'"),
        ("[factions.orc.deck]\nfast = -1", "factions.orc: a deck has from 0 to 20"),
        ('[factions.orc]\nletter = "H"', "its letter H also marks"),
        ("[setups.standard.units]\nranged = 1", "room for 3 units, not 4"),
        ('[scenarios.captives]\ngoals = ["a3", "b4"]', "scenarios.captives: its goal a3"),
        ('[scenarios.elf-gate]\nguards = [{ at = "a1", melee = 1 }]', "'a1' is not a hex of the map"),
    ],
)
def test_a_set_that_cannot_be_played_is_refused_by_name(cards, reason):
    with pytest.raises(tw.Refusal, match=re.escape(reason)):
        Trial(GAME, 2, options={"map": "mine"}, cards=cards)


def test_edited_prices_and_cards_are_obeyed(table):
    game = table(cards="[units.melee]\ngold = 4\n[cards.resources.does]\namount = 7").hold(0, "resources")
    assert game.start("spend").play("play resources lumber", "train melee").purse(0) == (1, 11)

from collections import Counter

import pytest

import turnwright as tw
from turnwright.testing import Trial
from turnwright_warcraft import GAME

OWN_CARDS = {
    "human": ["call-to-arms", "dispel-magic", "invisibility", "polymorph"],
    "orc": ["devour", "ensnare", "envenomed-spears", "pillage"],
    "night-elf": ["faerie-fire", "marksmanship", "moon-glaive", "renew"],
    "undead": ["cripple", "curse", "summon-building", "web"],
}
FAST_CARDS = {"human": 2, "orc": 2, "night-elf": 7, "undead": 4}
TOP_LEVELS = {"human": [3, 3, 3], "orc": [4, 3, 2], "night-elf": [2, 4, 3], "undead": [3, 3, 3]}


def test_a_player_starts_with_the_published_forces(table):
    player = table(keep_cards=True).trial.view()["players"][0]
    assert (player["gold"], player["lumber"], player["cards_in_hand"], player["cards_in_deck"]) == (5, 5, 3, 18)
    assert (player["pieces"]["melee"], player["pieces"]["worker"]) == ({"a3": 3}, {"a3": 3})
    assert player["buildings"] == {"melee": 1, "ranged": 0, "flying": 0, "worker": 1}
    assert player["reserve"] == {"melee": 7, "ranged": 7, "flying": 4, "worker": 5, "captive": 0, "outpost": 2}


def test_each_faction_has_its_deck_and_its_top_levels(table):
    game = table(",".join(OWN_CARDS), keep_cards=True)
    for player in game.players:
        fast = FAST_CARDS[player.faction]
        shared = {"victory-point": 3, "fast": fast, "resources": 8 - fast, "town-portal": 2}
        assert Counter(player.deck + player.hand) == shared | dict.fromkeys(OWN_CARDS[player.faction], 2)
        strengths = game.match.tables.factions[player.faction].strengths
        assert list(strengths) == [tuple(range(2, top + 2)) for top in TOP_LEVELS[player.faction]]


def test_the_four_player_map_has_the_published_hexes(four):
    hexes = four.trial.view()["hexes"].values()
    terrain = Counter(hex["terrain"] for hex in hexes)
    assert [terrain[kind] for kind in ("town", "mine", "forest", "mountain")] == [4, 9, 9, 4]
    assert Counter(hex["points"] for hex in hexes if hex["points"]) == {3: 4, 2: 5, 1: 4}
    assert len(four.match.content.maps["crossroads"].pieces) == 13


@pytest.mark.parametrize("name", ["duel", "triad", "crossroads", "elf-gate", "captives"])
def test_every_town_has_a_mine_and_a_forest_beside_it_and_is_as_far_from_the_points(name):
    layout = GAME.content().layout(name)
    prospects = set()
    for town in layout.towns:
        assert {"mine", "forest"} <= {layout.terrain[hex] for hex in layout.neighbours[town]}
        walks = layout.walks_from(town)
        prospects.add(tuple(sorted((steps, layout.points[hex]) for hex, steps in walks.items() if layout.points[hex])))
    assert len(prospects) == 1


def test_factions_and_the_first_player_are_dealt_by_lot():
    openings = [Trial(GAME, 3, seed=seed).state for seed in range(20)]
    assert all(len({player.faction for player in state.players}) == 3 for state in openings)
    assert {state.players[0].faction for state in openings} == set(OWN_CARDS)
    assert {state.first for state in openings} == {0, 1, 2}


def test_teams_are_alliance_against_horde_to_thirty_points(table):
    game = table("human,night-elf,orc,undead", teams=True)
    assert [role.team for role in GAME.hooks.roles(game.match)] == [0, 0, 1, 1]
    assert (game.trial.view()["target"], table().trial.view()["target"]) == (30, 15)
    dealt = Trial(GAME, 4, options={"teams": True}).state.players
    assert {dealt[0].faction, dealt[2].faction} in ({"human", "night-elf"}, {"orc", "undead"})


def test_everyone_does_each_phase_in_turn_and_the_first_player_passes_left(table):
    game = table("human,orc,undead")
    for first, second, third in ((0, 1, 2), (1, 2, 0)):
        steps = [step for step in GAME.hooks.turn_phases(game.match) if step[0] not in ("start-move", "sieges")]
        phases = ("move", "harvest", "deploy", "spend")
        assert steps == [(phase, seat) for phase in phases for seat in (first, second, third)]
        game.finish_round()


def test_options_are_read_as_people_type_them():
    trial = Trial(GAME, 2, options={"factions": " Night Elf , ORC,", "scenario": "Captives"})
    assert [player.faction for player in trial.state.players] == ["night-elf", "orc"]
    assert Trial(GAME, 2, options=trial.match.options).match.options == trial.match.options


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (2, {"factions": "human,human"}, "2 different factions"),
        (3, {"factions": "human,orc"}, "3 different factions"),
        (2, {"factions": "human,naga"}, "no faction 'naga'"),
        (3, {"teams": True}, "for four players"),
        (2, {"map": "crossroads"}, "for 4 players, not 2"),
        (2, {"map": "/etc/passwd"}, "choose the card set that has it"),
        (2, {"target": 27}, "a side can hold 26"),
        (2, {"scenario": "elf-gate"}, "for 3 players, not 2"),
        (2, {"scenario": "moon"}, "captives or elf-gate"),
        (2, {"scenario": "captives", "factions": "human,orc"}, "orc or night-elf"),
        (2, {"scenario": "captives", "map": "duel"}, "its own map"),
    ],
)
def test_options_that_do_not_go_together_are_refused(seats, options, reason):
    with pytest.raises(tw.Refusal, match=reason):
        Trial(GAME, seats, options=options)
